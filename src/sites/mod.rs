//! The user's sites: what one is, the stored list, and what a site's responses permit.

pub mod address;
pub mod headers;
pub mod list;
pub mod plan;
