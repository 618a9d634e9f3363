//! AGENTS.md from a `.faf` document.

mod commands;
mod facts;
mod key_files;
mod markdown;
mod merge;
mod sections;

use std::collections::BTreeMap;

use super::yaml::{self, NO_BREAK_SPACE};
use crate::failure::Failure;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Minimal,
    Full,
}

pub struct Options<'a> {
    pub detail: Detail,
    /// Set where the document is a draft: each command that CI runs, and the `file:line` where it does.
    pub drafted: Option<&'a BTreeMap<String, String>>,
}

pub struct Rendered {
    pub markdown: String,
    pub notes: Vec<String>,
}

pub fn render(text: &str, options: &Options) -> Result<Rendered, Failure> {
    Ok(Rendered { markdown: markdown_of(text, options.detail)?, notes: Vec::new() })
}

/// Apart from [`render`], so that a module which never merges holds no Markdown parser.
pub fn merge(existing: &str, text: &str, options: &Options) -> Result<Rendered, Failure> {
    let rendered = render(text, options)?;
    Ok(Rendered { markdown: merge::merge(existing, &rendered.markdown)?, ..rendered })
}

fn markdown_of(text: &str, detail: Detail) -> Result<String, Failure> {
    let tree = yaml::parse(text)?;
    // The score must misread no-break indentation as the official one does. Nothing asks that here.
    if tree.no_break_line().is_some() {
        return sections::render(&yaml::parse(&text.replace(NO_BREAK_SPACE, " "))?, detail);
    }
    sections::render(&tree, detail)
}
