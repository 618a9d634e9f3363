//! Reads one file at a time, and still takes few round trips.
//!
//! A file that has not arrived does not stop the caller, who goes on to ask for whatever else it can. So the code
//! that follows imports is a plain walk, and each run of it asks for everything that is known to be needed.

use std::collections::BTreeSet;

use repository::{Exists, File, Listing, Repository, Waiting, links};

pub struct Reader<'r> {
    repository: &'r dyn Repository,
    /// The paths that have not arrived.
    awaited: BTreeSet<String>,
}

pub struct Arrived<'r> {
    /// The path that it was really read from, which differs for a symbolic link.
    pub target: String,
    pub file: File<'r>,
}

impl<'r> Reader<'r> {
    pub fn new(repository: &'r dyn Repository) -> Self {
        Self { repository, awaited: BTreeSet::new() }
    }

    pub fn listing(&self) -> &'r Listing {
        self.repository.listing()
    }

    pub fn hides_links(&self) -> bool {
        self.repository.hides_links()
    }

    /// `None` if the file has been asked for, and will be there in the next run.
    pub fn read(&mut self, path: &str) -> Option<Arrived<'r>> {
        let arrived =
            self.repository.read_with_targets(&[path.into()]).ok().and_then(|mut files| files.pop());
        if arrived.is_none() {
            self.awaited.insert(path.into());
        }
        arrived.map(|(target, file)| Arrived { target, file })
    }

    /// Where `path` is stored, which differs if a folder on the way is a symbolic link. `None` if that link has not
    /// arrived. If it could not be fetched, this is `path`, and reading that fails in the same way.
    pub fn stored_at(&mut self, path: &str) -> Option<String> {
        let read_link = |link: &str| Ok(self.repository.read(&[link.into()])?.remove(0));
        let Ok(stored_at) = links::through_folder(path, self.listing(), read_link) else {
            self.awaited.insert(path.into());
            return None;
        };
        Some(stored_at.unwrap_or_else(|_| path.into()))
    }

    /// Whether `path` exists. `None` if the answer will be there in the next run.
    pub fn probe(&mut self, path: &str) -> Option<Exists> {
        let exists = self.repository.probe(&[path.into()]).ok().and_then(|mut answers| answers.pop());
        if exists.is_none() {
            self.awaited.insert(path.into());
        }
        exists
    }

    pub fn awaits(&self, path: &str) -> bool {
        self.awaited.contains(path)
    }

    /// Whether everything that was asked for has arrived.
    pub fn finish(&self) -> Result<(), Waiting> {
        if self.awaited.is_empty() { Ok(()) } else { Err(Waiting) }
    }
}
