//! Runs this crate on a Git checkout, and prints the result as JSON.
//!
//!     cargo run -p instructions --example checkout -- read CHECKOUT [PATH]...
//!     cargo run -p instructions --example checkout -- check CHECKOUT

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::process::Command;

use repository::{Coverage, Exists, File, Flaw, Listing, Repository, Stop, TEXT_BYTES, Waiting, links};
use serde_json::{Value, json};

/// Answers as a forge would: a file is there only in the run after it was asked for, and a link is its target's path.
struct Checkout {
    listing: Listing,
    arrived: BTreeMap<String, String>,
    asked: RefCell<BTreeSet<String>>,
}

impl Checkout {
    fn stored(&self, paths: &[String]) -> Result<Vec<File<'_>>, Waiting> {
        let file = |path: &String| match self.arrived.get(path) {
            _ if !self.listing.lists(path) => Ok(File::Absent),
            Some(text) if text.len() > TEXT_BYTES => Ok(File::Unreadable(Flaw::TooLarge)),
            Some(text) => Ok(File::decoded(text, true)),
            None => {
                self.asked.borrow_mut().insert(path.clone());
                Err(Waiting)
            }
        };
        // All are asked for, also after the first that is missing.
        let files: Vec<_> = paths.iter().map(file).collect();
        files.into_iter().collect()
    }

    fn fetch(&mut self, root: &Path, paths: impl IntoIterator<Item = String>) {
        for path in paths {
            let link = root.join(&path).read_link().map(|target| target.to_string_lossy().into_owned());
            let bytes = || std::fs::read(root.join(&path)).unwrap_or_default();
            let text = link.unwrap_or_else(|_| String::from_utf8_lossy(&bytes()).into_owned());
            self.arrived.insert(path, text);
        }
    }
}

impl Repository for Checkout {
    fn listing(&self) -> &Listing {
        &self.listing
    }

    fn read_and_probe(
        &self,
        paths: &[String],
        names: &[String],
    ) -> Result<(Vec<File<'_>>, Vec<Exists>), Waiting> {
        let files = self.read_with_targets(paths)?.into_iter().map(|(_, file)| file);
        Ok((files.collect(), names.iter().map(|name| Ok(self.listing.lists(name))).collect()))
    }

    fn read_with_targets(&self, paths: &[String]) -> Result<Vec<(String, File<'_>)>, Waiting> {
        links::follow(paths, self.stored(paths)?, &self.listing, &links::KnownLinks::default(), |targets| {
            self.stored(targets)
        })
    }
}

fn run(command: &str, checkout: &Checkout, paths: &[String]) -> Result<Value, Stop> {
    if command == "check" {
        let check = instructions::check(checkout, |_, _| None)?;
        return Ok(json!({ "stale": check.stale, "checked": check.checked, "notes": check.notes }));
    }
    let found = instructions::read(checkout, paths, instructions::room::DEFAULT_BYTES)?;
    Ok(
        json!({ "instructions": found.files, "unread": found.unread, "others": found.others, "notes": found.notes }),
    )
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [command, root, paths @ ..] = arguments.as_slice() else {
        panic!("Usage: read|check CHECKOUT [PATH]...")
    };
    let listed = Command::new("git").args(["-C", root, "ls-files", "-z"]).output().expect("git runs").stdout;
    let listing = Listing::of(String::from_utf8_lossy(&listed).split_terminator('\0'), Coverage::Complete);

    let mut checkout = Checkout { listing, arrived: BTreeMap::new(), asked: RefCell::default() };
    checkout.fetch(Path::new(root), instructions::likely_paths(""));
    for rounds in 1.. {
        match run(command, &checkout, paths) {
            Ok(result) => {
                let requests = checkout.arrived.len() + 1;
                return println!("{:#}", json!({ "result": result, "rounds": rounds, "requests": requests }));
            }
            Err(Stop::Waiting) => checkout.fetch(Path::new(root), checkout.asked.take()),
            Err(Stop::Failed(failure)) => panic!("{}", failure.message),
        }
    }
}
