//! The user's sites: what one is, the stored list, Chrome's setup for them, and what a page's headers allow.

pub mod address;
pub mod document;
pub mod headers;
pub mod list;
pub mod sender;
pub mod setup;
