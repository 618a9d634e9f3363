//! Whether a path that is named is provably absent.
//!
//! People write paths from the root, from the file's own folder, from a workspace's member or from wherever they last
//! stood. So a path counts as found if it leads somewhere from any folder at all. It counts as absent only if it is
//! surely a path in this repository, which `net/http` and `origin/main` are not: its first name must be a real folder.

use std::collections::{BTreeMap, BTreeSet};

use repository::{Listing, Presence, path};

use super::Problem;
use super::files::Document;
use super::ignored::{self, Ignored};
use super::index::Index;
use super::references::{Form, Mention, Reference, Target};
use super::wording;
use crate::conventions::depth;
use crate::glob::TooSlow;
use crate::notes::Notes;
use crate::reader::Reader;

/// Requests for paths of which the listing can say nothing.
const MOST_PROBES: usize = 30;
/// The folders from which one path is tried.
const MOST_STARTS: usize = 8;
/// A folder with one of these is a workspace's member, or a project of its own.
const MANIFESTS: &[&str] =
    &["package.json", "Cargo.toml", "pyproject.toml", "go.mod", "pubspec.yaml", "composer.json"];

pub struct Paths<'r> {
    listing: &'r Listing,
    index: Index<'r>,
    ignored: Ignored,
    probed: BTreeSet<String>,
    /// With no listing, the folders at the root in which a request has found a file.
    proven: BTreeSet<String>,
}

impl<'r> Paths<'r> {
    pub fn new(listing: &'r Listing) -> Self {
        let (probed, proven) = Default::default();
        Self { listing, index: Index::of(listing), ignored: Ignored::default(), probed, proven }
    }

    /// The references to paths that are provably absent.
    pub fn problems<'a, 't>(
        &mut self,
        document: &Document,
        references: &'a [Reference<'t>],
        reader: &mut Reader,
        notes: &mut Notes,
    ) -> Result<Vec<(&'a Reference<'t>, Problem)>, TooSlow> {
        let mentions = references.iter().filter_map(|reference| match &reference.target {
            Target::Path(mention) => Some((reference, mention)),
            Target::Task(_) => None,
        });
        let mut missing = Vec::new();
        // For each tree, how many more of its entries are found than are missing.
        let mut trees: BTreeMap<usize, isize> = BTreeMap::new();
        for (reference, mention) in mentions {
            let is_found = self.index.has_anywhere(without_dots(&mention.path))?;
            if let Form::Drawn { tree, .. } = mention.form {
                *trees.entry(tree).or_default() += if is_found { 1 } else { -1 };
            }
            if !is_found && !ignored::is_made(&mention.path) {
                missing.push((reference, mention));
            }
        }
        // A tree that is mostly missing shows some other project, or a pattern to follow.
        missing.retain(|(_, mention)| !matches!(mention.form, Form::Drawn { tree, .. } if trees[&tree] < 2));

        if self.listing.is_missing() {
            missing.iter().for_each(|(_, mention)| self.prove_folder(mention, reader, notes));
        }

        let mut problems = Vec::new();
        for (reference, mention) in missing {
            let places = self.places(mention, document)?;
            if !places.iter().any(|place| self.is_plausible(mention, place)) {
                continue;
            }
            let mut is_absent = true;
            for place in &places {
                is_absent &= !self.ignored.may_hold(place, reader, notes, &mut self.index.effort)?;
                is_absent &= self.is_absent(place, reader, notes);
            }
            if is_absent {
                problems.push((reference, self.problem(&mention.path, &places[0], reader)?));
            }
        }
        Ok(problems)
    }

    /// Whether `folder`, where a command runs, is one whose files are all listed. A submodule, a sibling checkout or
    /// a build's folder has tasks of its own.
    pub fn is_own_folder(&mut self, folder: &str) -> Result<bool, TooSlow> {
        let name = path::name_of(folder);
        let is_it = |found: &str| path::name_of(found) == name && self.listing.lists_folder(found);
        Ok(folder.is_empty() || !ignored::is_made(folder) && self.index.namesakes(folder)?.any(is_it))
    }

    /// The whole paths that `mention` could mean. None if it may be no path of this repository.
    fn places(&mut self, mention: &Mention, document: &Document) -> Result<Vec<String>, TooSlow> {
        let own_folder = path::folder_of(&document.path);
        let first = mention.path.split('/').next().unwrap_or_default();
        let mut starts: Vec<&str> = match mention.form {
            Form::Link if path::resolve(own_folder, &mention.path).is_none() => Vec::new(),
            Form::Link => vec![own_folder, &document.folder, ""],
            Form::Drawn { .. } if first == mention.path => vec![&document.folder],
            Form::Code if self.listing.is_missing() => {
                Vec::from_iter(self.proven.contains(first).then_some(""))
            }
            Form::Drawn { .. } | Form::Code => {
                let found: Vec<&str> = self.index.namesakes(first)?.collect();
                self.index.effort.spend(found.len() * 64)?;
                let folders = found
                    .into_iter()
                    .filter(|it| path::name_of(it) == first && self.listing.lists_folder(it));
                folders
                    .map(path::folder_of)
                    .filter(|folder| self.could_start_at(folder, mention, document))
                    .collect()
            }
        };
        if self.may_start_in_hidden_member(mention, &starts, document) {
            return Ok(Vec::new());
        }
        let drawn_folder = self.drawn_folder(mention, document).filter(|_| !starts.is_empty());
        starts.extend(drawn_folder.as_deref());
        starts.sort_by_key(|start| (!path::is_within(&document.folder, start), start.len()));
        starts.dedup();
        Ok(starts
            .into_iter()
            .take(MOST_STARTS)
            .filter_map(|start| path::resolve(start, &mention.path))
            .collect())
    }

    /// Where a path could start in one member of a workspace, it could as well start in a member that the listing
    /// hides, such as `packages/cache`.
    fn may_start_in_hidden_member(&self, mention: &Mention, starts: &[&str], document: &Document) -> bool {
        let is_member = |start: &&str| !path::is_within(&document.folder, start);
        mention.form == Form::Code && !self.listing.is_complete() && starts.iter().any(is_member)
    }

    /// The real folder that stands above the tree in which `mention` is drawn.
    fn drawn_folder(&self, mention: &Mention, document: &Document) -> Option<String> {
        let Form::Drawn { top, .. } = &mention.form else { return None };
        let mut folders = [&document.folder, ""].into_iter().filter_map(|start| path::resolve(start, top));
        folders.find(|folder| !folder.is_empty() && self.listing.lists_folder(folder))
    }

    /// With no listing, a file that a request finds shows that its first name is one of the repository's folders.
    fn prove_folder(&mut self, mention: &Mention, reader: &mut Reader, notes: &mut Notes) {
        let is_file_in_code = mention.form == Form::Code && path::extension(&mention.path).is_some();
        if is_file_in_code && self.probe(&mention.path, reader, notes) == Presence::Present {
            self.proven.extend(mention.path.split('/').next().map(String::from));
        }
    }

    /// Whether `mention` looks like a path that this repository once had, at `place`.
    fn is_plausible(&self, mention: &Mention, place: &str) -> bool {
        if mention.form == Form::Link || !self.listing.has_all_own_files() {
            return true;
        }
        let parts =
            path::upwards(place).take_while(|part| !part.is_empty() && !self.listing.lists_folder(part));
        let missing: Vec<&str> = parts.map(path::name_of).collect();
        // One that is mostly unknown here is some other project's.
        let is_mostly_found = 2 * missing.len() <= depth(&mention.path) + 1;
        // What follows the dot in `pkg/json.Encode` is a function.
        let is_kind_of_file =
            path::extension(place).is_none_or(|extension| self.index.has_extension(extension));
        is_mostly_found && is_kind_of_file && !missing.iter().any(|name| wording::is_generic(name))
    }

    /// Whether someone who writes in `document` could have started `mention` from `folder`.
    fn could_start_at(&self, folder: &str, mention: &Mention, document: &Document) -> bool {
        if mention.form == Form::Code {
            let is_member = || MANIFESTS.iter().any(|name| self.listing.lists(&path::join(folder, name)));
            return path::is_within(&document.folder, folder) || is_member();
        }
        // Of a folder that is drawn and missing, only the folder itself is reported.
        let parent = path::join(folder, path::folder_of(&mention.path));
        path::is_within(&parent, &document.folder) && self.listing.lists_folder(&parent)
    }

    fn is_absent(&mut self, place: &str, reader: &mut Reader, notes: &mut Notes) -> bool {
        // A file on the way is a symbolic link, or a submodule.
        if path::upwards(place).any(|part| self.listing.lists(part)) || self.listing.lists_folder(place) {
            return false;
        }
        // A request cannot tell a folder from nothing.
        if path::extension(place).is_none() {
            return !self.listing.may_have_folder(place);
        }
        match self.listing.presence(place) {
            Presence::Unknown => self.probe(place, reader, notes) == Presence::Absent,
            presence => presence == Presence::Absent,
        }
    }

    fn probe(&mut self, place: &str, reader: &mut Reader, notes: &mut Notes) -> Presence {
        if self.probed.len() == MOST_PROBES && !self.probed.contains(place) {
            let limit =
                "The listing is partial, and there were too many paths to ask for. Some were not checked.";
            if !notes.limits.iter().any(|said| said == limit) {
                notes.limits.push(limit.into());
            }
            return Presence::Unknown;
        }
        self.probed.insert(place.into());
        match reader.probe(place) {
            Some(Ok(true)) => Presence::Present,
            Some(Ok(false)) => Presence::Absent,
            Some(Err(failure)) => {
                notes.unknown(place, &failure);
                Presence::Unknown
            }
            None => Presence::Unknown,
        }
    }

    /// `place` is the likeliest meaning of `path`.
    fn problem(&mut self, path: &str, place: &str, reader: &Reader) -> Result<Problem, TooSlow> {
        let kind = if path::extension(path).is_some() { "file" } else { "file or folder" };
        let suggestion = self.index.suggestion(path, place)?.map(String::from);
        let sentence = if reader.hides_links() {
            format!("This {kind} is missing, or is a symbolic link, which Chrome hides.")
        } else {
            format!("The repository has no such {kind}.")
        };
        Ok(Problem { sentence, suggestion })
    }
}

fn without_dots(mut path: &str) -> &str {
    while let Some(rest) = path.strip_prefix("./").or(path.strip_prefix("../")) {
        path = rest;
    }
    path
}
