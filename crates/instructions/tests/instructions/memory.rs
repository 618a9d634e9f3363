//! A repository in memory that answers as a forge does: in rounds, and with a link as its target's path.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use failure::{Code, Failure};
use instructions::Instructions;
use instructions::room::DEFAULT_BYTES;
use repository::{Coverage, Exists, File, Flaw, Listing, Presence, Repository, Stop, TEXT_BYTES, Waiting};
use repository::{links, path};

pub type Files<'a> = [(&'a str, &'a str)];

#[derive(Default)]
pub struct Memory {
    files: BTreeMap<String, String>,
    listing: Listing,
    failing: Vec<String>,
    asked: RefCell<BTreeSet<String>>,
    /// The paths that were fetched in each round.
    pub rounds: RefCell<Vec<BTreeSet<String>>>,
}

impl Memory {
    pub fn listed(files: &[(impl AsRef<str>, impl AsRef<str>)]) -> Self {
        let listing = Listing::of(files.iter().map(|(path, _)| path.as_ref()), Coverage::Complete);
        let files = files.iter().map(|(path, text)| (path.as_ref().into(), text.as_ref().into())).collect();
        Self { files, listing, ..Self::default() }
    }

    pub fn unlisted(files: &[(impl AsRef<str>, impl AsRef<str>)]) -> Self {
        Self { listing: Listing::default(), ..Self::listed(files) }
    }

    /// As Gitea lists.
    pub fn filtered(files: &Files) -> Self {
        Self::hiding(files, |path| path.split('/').any(|name| matches!(name, "cache" | "deps" | ".github")))
    }

    pub fn hiding(files: &Files, hides: fn(&str) -> bool) -> Self {
        let shown = files.iter().map(|&(path, _)| path).filter(|path| !hides(path));
        Self { listing: Listing::of(shown, Coverage::Filtered(Rc::new(hides))), ..Self::listed(files) }
    }

    pub fn failing(mut self, path: &str) -> Self {
        self.failing.push(path.into());
        self
    }

    /// Runs `call` again until nothing is awaited.
    pub fn run<T>(&self, call: impl Fn(&Self) -> Result<T, Stop>) -> Result<T, Failure> {
        loop {
            match call(self) {
                Ok(result) => {
                    assert_eq!(self.asked.take(), BTreeSet::new(), "a result came before all its files");
                    return Ok(result);
                }
                Err(Stop::Failed(failure)) => return Err(failure),
                Err(Stop::Waiting) => {
                    assert!(!self.asked.borrow().is_empty(), "it waits for nothing");
                    self.rounds.borrow_mut().push(self.asked.take());
                }
            }
        }
    }

    pub fn try_read(&self, paths: &[impl AsRef<str>], max_bytes: usize) -> Result<Instructions, Failure> {
        let paths: Vec<String> = paths.iter().map(|path| path.as_ref().into()).collect();
        self.run(|memory| instructions::read(memory, &paths, max_bytes))
    }

    pub fn read(&self, paths: &[&str]) -> Instructions {
        self.try_read(paths, DEFAULT_BYTES).unwrap()
    }

    pub fn requests(&self) -> Vec<String> {
        self.rounds.borrow().iter().flatten().cloned().collect()
    }

    fn stored(&self, paths: &[String]) -> Result<Vec<File<'_>>, Waiting> {
        let files: Vec<_> = paths.iter().map(|path| self.stored_at(path)).collect();
        files.into_iter().collect()
    }

    fn stored_at(&self, path: &str) -> Result<File<'_>, Waiting> {
        assert!(path.is_empty() || path::is_plain(path), "{path} could leave the repository");
        let path = &match links::through_folder(path, &self.listing, |link| self.stored_at(link))? {
            Ok(path) => path,
            Err(failure) => return Ok(File::Unknown(failure)),
        };
        if self.listing.presence(path) == Presence::Absent {
            return Ok(File::Absent);
        }
        if !self.rounds.borrow().iter().any(|round| round.contains(path)) {
            self.asked.borrow_mut().insert(path.into());
            return Err(Waiting);
        }
        Ok(match self.files.get(path) {
            _ if self.failing.iter().any(|failing| failing == path) => {
                File::Unknown(Code::FetchFailed.because("The host answered 502."))
            }
            Some(text) if text.len() > TEXT_BYTES => File::Unreadable(Flaw::TooLarge),
            Some(text) => File::decoded(text, true),
            None => File::Absent,
        })
    }
}

impl Repository for Memory {
    fn listing(&self) -> &Listing {
        &self.listing
    }

    fn read_and_probe(
        &self,
        paths: &[String],
        names: &[String],
    ) -> Result<(Vec<File<'_>>, Vec<Exists>), Waiting> {
        let (files, probed) = (self.read_with_targets(paths), self.stored(names));
        Ok((files?.into_iter().map(|(_, file)| file).collect(), probed?.iter().map(File::exists).collect()))
    }

    fn read_with_targets(&self, paths: &[String]) -> Result<Vec<(String, File<'_>)>, Waiting> {
        links::follow(paths, self.stored(paths)?, &self.listing, &links::KnownLinks::default(), |targets| {
            self.stored(targets)
        })
    }
}

pub fn paths_of(found: &Instructions) -> Vec<&str> {
    found.files.iter().map(|file| file.path.as_str()).collect()
}

/// The files at `expected` must be given, in that order.
#[track_caller]
pub fn assert_gives(files: &Files, paths: &[&str], expected: &[&str]) -> Instructions {
    let found = Memory::listed(files).read(paths);
    assert_eq!(paths_of(&found), expected, "{:?}", found.notes);
    found
}

/// [`assert_gives`], with a listing and without one.
#[track_caller]
pub fn assert_always_gives(files: &Files, paths: &[&str], expected: &[&str]) -> Instructions {
    assert_eq!(paths_of(&Memory::unlisted(files).read(paths)), expected, "with no listing");
    assert_gives(files, paths, expected)
}

#[track_caller]
pub fn assert_notes(notes: &[String], words: &[&str]) {
    let has_all = |note: &String| words.iter().all(|word| note.contains(word));
    assert!(notes.iter().any(has_all), "no note has {words:?}: {notes:?}");
}
