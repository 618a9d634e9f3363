//! The user's sites: what one is, the stored list, and what a page's response headers allow.

pub mod address;
pub mod document;
pub mod headers;
pub mod list;
