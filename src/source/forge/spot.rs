//! A ref and a path as an address has them: run together, with nothing to say where one ends.
//!
//! `fix/typo/src` may be the folder `typo/src` on the branch `fix`, or `src` on `fix/typo`.

use std::ops::RangeInclusive;

use super::{Forge, Survey, is_commit};
use crate::context::{Context, Stop};
use crate::net::{Exchange, Wanted};
use crate::repository::{File, Listing};

/// Where the listing has the rest of the path, one of these is taken for the whole ref without asking.
const USUAL_BRANCHES: &[&str] = &["main", "master"];
/// Nearly every repository has one of these at its root.
pub const USUAL_FILES: [&str; 3] = ["README.md", ".gitignore", "LICENSE"];
/// Dependabot's branches have the most slashes: one for each folder above the manifest, and a few more.
const MOST_NAMES_IN_REF: usize = 10;

#[derive(Clone)]
pub struct Spot {
    pub names: Vec<String>,
    /// How many of the names the ref may take.
    pub lengths: RangeInclusive<usize>,
    /// The address says that the last name is a file. Without that it may still be one.
    pub is_file: bool,
}

impl Spot {
    /// The root, at a ref whose whole name is known.
    pub fn exact(reference: &str) -> Self {
        let names: Vec<String> = reference.split('/').map(String::from).collect();
        Self { lengths: names.len()..=names.len(), names, is_file: false }
    }

    /// The first `shortest` of `names` are surely part of the ref. `None` if there are fewer.
    pub fn joined(names: &[&str], shortest: usize, is_file: bool) -> Option<Self> {
        let last = *names.get(shortest - 1)?;
        let is_file = is_file && names.len() > shortest;
        let longest = (names.len() - usize::from(is_file)).min(MOST_NAMES_IN_REF);
        let longest = if last == "HEAD" || is_commit(last) { shortest } else { longest };
        Some(Self {
            names: names.iter().map(|&name| name.into()).collect(),
            lengths: shortest..=longest,
            is_file,
        })
    }

    pub fn with_path(mut self, path: &[&str]) -> Self {
        self.names.extend(path.iter().map(|&name| name.to_string()));
        self
    }

    pub fn shortest(&self) -> usize {
        *self.lengths.start()
    }

    pub fn is_exact(&self) -> bool {
        self.lengths.start() == self.lengths.end()
    }

    pub fn reference(&self, length: usize) -> String {
        self.names[..length].join("/")
    }

    pub fn path(&self, length: usize) -> String {
        self.names[length..].join("/")
    }

    /// As much as could be the ref.
    pub fn longest_reference(&self) -> String {
        self.reference(*self.lengths.end())
    }

    /// For a forge that, asked to list a ref with a path after it, lists the whole of that ref.
    pub fn survey<'c>(
        &self,
        forge: &dyn Forge,
        listing: &'c Exchange,
        context: &'c Context,
    ) -> Result<Survey<'c>, Stop> {
        Ok(Survey {
            reference_length: self.reference_length(forge, listing.listing(), context)?,
            listing,
            commit: None,
        })
    }

    /// Git allows no branch `a/b` beside a branch `a`. So the ref is the shortest start under which a file is found.
    pub fn reference_length(
        &self,
        forge: &dyn Forge,
        listing: Option<&Listing>,
        context: &Context,
    ) -> Result<usize, Stop> {
        let is_usual = USUAL_BRANCHES.contains(&self.names[self.shortest() - 1].as_str());
        let rest = self.path(self.shortest());
        if self.is_exact() || is_usual && listing.is_none_or(|listing| listing.has_file_or_folder(&rest)) {
            return Ok(self.shortest());
        }
        let lengths: Vec<usize> = self.lengths.clone().collect();
        let witnesses: Vec<&str> =
            listing.map_or(USUAL_FILES.into(), |listing| listing.paths().take(1).collect());
        let mut requests = Vec::new();
        for &length in &lengths {
            // The last route is the one that reaches the most.
            let route = forge.routes(&self.reference(length)).pop().expect("a forge has a route");
            requests.extend(witnesses.iter().map(|path| route.request(path, Wanted::Existence)));
        }
        let mut found = None;
        for (index, exchange) in context.fetch(&requests)?.into_iter().enumerate() {
            if found.is_none() && exchange.file()? != File::Absent {
                found = Some(lengths[index / witnesses.len()]);
            }
        }
        Ok(found.unwrap_or(lengths[0]))
    }
}
