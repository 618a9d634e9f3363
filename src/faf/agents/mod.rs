//! AGENTS.md from a `.faf` document.

mod commands;
mod facts;
mod key_files;
mod markdown;
mod merge;
mod sections;

pub use merge::merge;

use super::yaml::{self, NO_BREAK_SPACE};
use crate::failure::Failure;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Minimal,
    Full,
}

pub fn render(text: &str, detail: Detail) -> Result<String, Failure> {
    let tree = yaml::parse(text)?;
    // The score must misread no-break indentation as the official one does. Nothing asks that here.
    if tree.no_break_line().is_some() {
        return sections::render(&yaml::parse(&text.replace(NO_BREAK_SPACE, " "))?, detail);
    }
    sections::render(&tree, detail)
}
