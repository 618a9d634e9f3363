//! Reads the JSON in which forges list a repository's files.
//!
//! Gitea and GitLab send `[PATH]`, github.com sends `{ "paths": [PATH] }`, and GitHub's API sends
//! `{ "tree": [{ "path", "type" }], "truncated" }`. Paths go straight into the listing's buffer, since a JSON tree
//! of 100,000 entries would take several times the memory.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::limits::LISTED_PATHS;
use crate::repository::Listing;

/// `None` unless this is a whole listing, in a known shape, within the limit.
pub fn parse(json: &str) -> Option<Listing> {
    let listing = if json.trim_start().starts_with('[') {
        serde_json::from_str::<Entries<Path>>(json).ok()?.0
    } else {
        let Wrapped { paths, tree, truncated } = serde_json::from_str(json).ok()?;
        paths.map(|paths| paths.0).or(tree.map(|tree| tree.0)).filter(|_| !truncated)?
    };
    // Git has no commit without files in practice, so an empty list is some other answer.
    let has_files = listing.paths().len() > 0;
    has_files.then(|| listing.finish(true))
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
}

impl Entry for TreeEntry<'_> {
    fn file(&self) -> Option<&str> {
        (self.r#type == "blob").then_some(&self.path)
    }
}

/// An array of `E`, gathered as it is read. It is its own visitor.
struct Entries<E>(Listing, PhantomData<E>);

impl<'de, E: Entry + Deserialize<'de>> Deserialize<'de> for Entries<E> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self(Listing::default(), PhantomData))
    }
}

impl<'de, E: Entry + Deserialize<'de>> Visitor<'de> for Entries<E> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list of files")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(entry) = entries.next_element::<E>()? {
            let Some(path) = entry.file() else { continue };
            if self.0.paths().len() == LISTED_PATHS {
                return Err(A::Error::custom("too many files"));
            }
            self.0.push(path);
        }
        Ok(self)
    }
}
