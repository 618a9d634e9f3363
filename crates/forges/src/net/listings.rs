//! Reads the JSON in which forges list a repository's files.
//!
//! Gitea and GitLab send `[PATH]`, github.com sends `{ "paths": [PATH] }`, and GitHub's API sends
//! `{ "tree": [{ "path", "type", "mode" }], "truncated" }`. Paths go straight into the listing's buffer, since a JSON tree
//! of 100,000 entries would take several times the memory.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use repository::links::KnownLinks;
use repository::{Coverage, Listing};
use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// A larger repository is probed by name.
const MOST_PATHS: usize = 100_000;
/// Git's mode for a symbolic link.
const LINK_MODE: &str = "120000";

pub enum Listed {
    All(Listing, KnownLinks),
    TooMany,
}

/// `None` for an answer of a shape that we do not know.
pub fn parse(json: &str) -> Option<Listed> {
    let ((listing, links), is_truncated) = if json.trim_start().starts_with('[') {
        (serde_json::from_str::<Entries<Path>>(json).ok()?.into_parts(), false)
    } else {
        let Wrapped { paths, tree, truncated } = serde_json::from_str(json).ok()?;
        (paths.map(Entries::into_parts).or(tree.map(Entries::into_parts))?, truncated)
    };
    let count = listing.paths().len();
    match count {
        // Git has no commit without files in practice, so an empty list is some other answer.
        0 => None,
        _ if is_truncated || count > MOST_PATHS => Some(Listed::TooMany),
        _ => Some(Listed::All(listing.finish(Coverage::Complete), links)),
    }
}

#[derive(Deserialize)]
struct Wrapped<'a> {
    #[serde(borrow)]
    paths: Option<Entries<Path<'a>>>,
    #[serde(borrow)]
    tree: Option<Entries<TreeEntry<'a>>>,
    #[serde(default)]
    truncated: bool,
}

trait Entry {
    /// `None` for a folder or a submodule.
    fn file(&self) -> Option<&str>;

    /// `None` if it does not say.
    fn is_link(&self) -> Option<bool> {
        None
    }
}

#[derive(Deserialize)]
struct Path<'a>(#[serde(borrow)] Cow<'a, str>);

impl Entry for Path<'_> {
    fn file(&self) -> Option<&str> {
        Some(&self.0)
    }
}

#[derive(Deserialize)]
struct TreeEntry<'a> {
    #[serde(borrow)]
    path: Cow<'a, str>,
    r#type: &'a str,
    mode: Option<&'a str>,
}

impl Entry for TreeEntry<'_> {
    fn file(&self) -> Option<&str> {
        (self.r#type == "blob").then_some(&self.path)
    }

    fn is_link(&self) -> Option<bool> {
        self.mode.map(|mode| mode == LINK_MODE)
    }
}

/// An array of `E`, gathered as it is read. It is its own visitor.
struct Entries<E> {
    listing: Listing,
    links: KnownLinks,
    entry: PhantomData<E>,
}

impl<E> Entries<E> {
    fn into_parts(self) -> (Listing, KnownLinks) {
        (self.listing, self.links)
    }
}

impl<'de, E: Entry + Deserialize<'de>> Deserialize<'de> for Entries<E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let links = KnownLinks { is_complete: true, ..KnownLinks::default() };
        deserializer.deserialize_seq(Self { listing: Listing::default(), links, entry: PhantomData })
    }
}

impl<'de, E: Entry + Deserialize<'de>> Visitor<'de> for Entries<E> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list of files")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(entry) = entries.next_element::<E>()? {
            if let Some(path) = entry.file()
                && self.listing.paths().len() <= MOST_PATHS
            {
                self.listing.push(path);
                match entry.is_link() {
                    Some(true) => _ = self.links.said.insert(path.into(), true),
                    Some(false) => {}
                    None => self.links.is_complete = false,
                }
            }
        }
        Ok(self)
    }
}
