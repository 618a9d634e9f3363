//! YAML in and out.

mod diagnose;
mod parse;
mod tree;
pub mod write;

pub use parse::parse;
pub use tree::{Node, Tree, Value};

/// What a word processor or a web page leaves where a space was. To YAML it is a letter.
pub const NO_BREAK_SPACE: char = '\u{a0}';
