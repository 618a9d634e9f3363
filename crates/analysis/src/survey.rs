//! What the listing alone shows: the folder to draft, its languages and its manifests.

use std::collections::BTreeMap;

use super::ecosystems::{ECOSYSTEMS, Ecosystem, Nesting};
use super::files::Files;
use super::languages::{self, Language, Tally};
use super::layout::{self, Role, Roles};
use repository::path;
use repository::path::is_within;
use syntax::globs::name_fits;

/// No real path is longer, and what is derived from a path repeats it.
const LONGEST_PATH: usize = 512;
/// Parents of the user's folder that are searched for its project.
const MOST_PARENTS: usize = 16;

/// A folder that has one or more manifests of an ecosystem.
#[derive(Clone, Copy)]
pub struct Manifest<'a> {
    pub ecosystem: &'static Ecosystem,
    pub folder: &'a str,
    pub role: Role,
}

pub struct Survey<'a> {
    /// The folder that the draft describes: the nearest one with a project, at or above the user's.
    pub scope: &'a str,
    /// The user's.
    folder: &'a str,
    /// Those above the scope, outermost first, then those in it.
    pub manifests: Vec<Manifest<'a>>,
    /// The product's source files in the scope, in byte order.
    sources: Vec<(&'a str, Language)>,
    pub product: Tally,
    /// The product's, with its tests, examples and tools.
    pub own: Tally,
    /// One file of those, for a project that keeps all its code in a folder such as `scripts`.
    first_own: Option<&'a str>,
    pub has_web_files: bool,
}

impl<'a> Survey<'a> {
    pub fn of(files: &Files<'a>, folder: &'a str) -> Self {
        let mut manifests = manifests_at_and_above(files, folder);
        let has_manifest_below = || {
            let names: Vec<&str> = files.under(folder).iter().map(|file| path::name_of(file)).collect();
            ECOSYSTEMS.iter().any(|ecosystem| ecosystem.has_manifest_among(&names))
        };
        let scope = match manifests.last() {
            Some(nearest) => nearest.folder,
            None if folder.len() <= LONGEST_PATH && !folder.is_empty() && has_manifest_below() => folder,
            None => "",
        };
        let has_root_project = !manifests.is_empty() || !files.under(&path::join(scope, "src")).is_empty();
        manifests.retain(|manifest| manifest.folder != scope);
        let (product, own) = (Tally::new(), Tally::new());
        let mut survey = Self {
            scope,
            folder,
            manifests,
            sources: Vec::new(),
            product,
            own,
            first_own: None,
            has_web_files: false,
        };
        survey.walk(files, has_root_project);
        // MATLAB's files end in `.m` too, and they come with no headers.
        if survey.own.of(&[Language::Header]) * 4 < survey.own.of(&[Language::ObjectiveC]) {
            survey.own.forget(Language::ObjectiveC);
            survey.sources.retain(|(_, language)| *language != Language::ObjectiveC);
        }
        languages::settle_components(&mut survey.sources);
        survey.sources.iter().for_each(|&(_, language)| survey.product.add(language));
        survey
    }

    /// The one pass over every path in the scope.
    fn walk(&mut self, files: &Files<'a>, has_root_project: bool) {
        let scope_length = if self.scope.is_empty() { 0 } else { self.scope.len() + 1 };
        let mut roles = Roles::new(has_root_project);
        let mut meanings = BTreeMap::new();
        for &file in files.under(self.scope).iter().filter(|file| file.len() <= LONGEST_PATH) {
            let (folder, name) = (path::folder_of(file), path::name_of(file));
            let role = roles.of(folder.get(scope_length..).unwrap_or_default());
            let (stem, extension) = split_at_last_dot(name).unwrap_or((name, ""));
            let meaning = meanings.entry(extension).or_insert_with(|| Meaning::of(extension));
            self.has_web_files |= meaning.is_for_the_web;
            if role == Role::Foreign {
                continue;
            }
            let is_source =
                !layout::is_not_source(stem) && !(extension == "ts" && layout::is_translation(stem));
            if let Some(language) = meaning.language.filter(|_| is_source) {
                self.own.add(language);
                self.first_own.get_or_insert(file);
                if role == Role::Product {
                    self.sources.push((file, language));
                }
            }
            for &(pattern, ecosystem) in &meaning.manifests {
                if name_fits(pattern, name) && !self.was_just_found(ecosystem, folder) {
                    self.manifests.push(Manifest { ecosystem, folder, role });
                }
            }
        }
    }

    /// A folder's second manifest may also come after a subfolder's, so this does not catch every repeat.
    fn was_just_found(&self, ecosystem: &Ecosystem, folder: &str) -> bool {
        self.manifests.last().is_some_and(|last| last.ecosystem == ecosystem && last.folder == folder)
    }

    /// The product's source files in `folder` that `ecosystem` builds.
    pub fn source_count(&self, ecosystem: &Ecosystem, folder: &str) -> usize {
        if is_within(self.scope, folder) {
            return self.product.of(ecosystem.languages);
        }
        self.sources_in(folder).iter().filter(|(_, language)| ecosystem.languages.contains(language)).count()
    }

    /// `folder` is below the scope.
    fn sources_in(&self, folder: &str) -> &[(&'a str, Language)] {
        let prefix = [folder, "/"].concat();
        let rest = &self.sources[self.sources.partition_point(|(file, _)| *file < prefix.as_str())..];
        &rest[..rest.partition_point(|(file, _)| file.starts_with(&prefix))]
    }

    /// The language of most source files in the user's folder, where that is below the scope.
    pub fn language_in_view(&self) -> Option<Language> {
        let mut tally = Tally::new();
        self.sources_in(self.folder).iter().for_each(|&(_, language)| tally.add(language));
        tally.main_language(&self.own).filter(|_| self.folder != self.scope)
    }

    /// Whether the product is small enough for its manifest to tell all about it. A larger one has leftovers there,
    /// and dependencies that serve only one corner.
    pub fn is_small(&self) -> bool {
        const MOST_SOURCE_FILES: usize = 50;
        self.product.total() <= MOST_SOURCE_FILES
    }

    /// Whether a project with `count` source files is worth a place in the draft.
    pub fn is_sizeable(&self, count: usize) -> bool {
        count * 20 >= self.product.total() || count >= 50
    }

    /// The language of most of the product's source files, and one of them.
    pub fn main_language(&self) -> Option<(Language, &'a str)> {
        self.commonest_in(&self.product).or_else(|| self.own.main_language(&self.own).zip(self.first_own))
    }

    /// As [`Self::main_language`], of only these languages.
    pub fn main_language_among(&self, languages: &[Language]) -> Option<(Language, &'a str)> {
        self.commonest_in(&self.product.only(languages))
    }

    fn commonest_in(&self, tally: &Tally) -> Option<(Language, &'a str)> {
        let main = tally.main_language(&self.own)?;
        let example = self.sources.iter().find(|(_, language)| *language == main).or(self.sources.first())?;
        Some((main, example.0))
    }
}

/// Outermost first.
fn manifests_at_and_above<'a>(files: &Files, folder: &'a str) -> Vec<Manifest<'a>> {
    let parents: Vec<&str> = path::upwards(folder).filter(|parent| parent.len() <= LONGEST_PATH).collect();
    let mut found: Vec<Manifest> = Vec::new();
    for &folder in parents.iter().rev().take(MOST_PARENTS) {
        let mut names = files.names_in(folder);
        // Inside a project, this alone is what its docs or tests need.
        names.retain(|name| {
            *name != "requirements.txt" || found.is_empty() || layout::role_of(folder) == Role::Product
        });
        for ecosystem in ECOSYSTEMS {
            let is_fragment = ecosystem.nesting == Nesting::Fragment
                && found.iter().any(|outer| outer.ecosystem == ecosystem);
            if !is_fragment && ecosystem.has_manifest_among(&names) {
                found.push(Manifest { ecosystem, folder, role: Role::Product });
            }
        }
    }
    found
}

/// As `rsplit_once`, but several times as quick on short names. It runs for each path of a listing.
fn split_at_last_dot(text: &str) -> Option<(&str, &str)> {
    let index = text.bytes().rposition(|byte| byte == b'.')?;
    Some((&text[..index], &text[index + 1..]))
}

/// What a file's extension tells.
#[derive(Default)]
struct Meaning {
    language: Option<Language>,
    is_for_the_web: bool,
    /// The names of manifests that have this extension.
    manifests: Vec<(&'static str, &'static Ecosystem)>,
}

impl Meaning {
    fn of(extension: &str) -> Self {
        const FOR_THE_WEB: &[&str] =
            &["html", "css", "scss", "less", "js", "jsx", "ts", "tsx", "vue", "svelte"];
        let mut manifests = Vec::new();
        for ecosystem in ECOSYSTEMS {
            for &pattern in ecosystem.manifests {
                if split_at_last_dot(pattern).map_or("", |(_, own)| own) == extension {
                    manifests.push((pattern, ecosystem));
                }
            }
        }
        let language = Language::of_extension(extension);
        Self { language, is_for_the_web: FOR_THE_WEB.contains(&extension), manifests }
    }
}
