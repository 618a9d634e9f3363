//! Runs the readers, groups what they find into the parts of the repository, and tells which part is the main one.
//!
//! The main project is the one that the repository is about. Size alone does not tell: a front end often has more
//! files than the server that it belongs to. So a project at the root counts for several times its size, and a front
//! end in a folder of its own for a fraction. Where most of the code is in a language that no part builds, the main
//! project is one that has no reader, and no other part stands in for it.

use std::cmp::Reverse;

use repository::path::{self, is_within};
use syntax::globs::Globs;

use crate::ci::{self, Job};
use crate::docs::Docs;
use crate::ecosystems::Ecosystem;
use crate::files::Files;
use crate::findings::{Aspect, Members, Offer, Project, Purpose};
use crate::folder::Folder;
use crate::languages::Language;
use crate::layout;
use crate::survey::{Manifest, Survey};

const MOST_PARTS: usize = 4;
/// How many times its size a project at the root counts for, and the size of a front end is divided by.
const ROOT_WEIGHT: usize = 4;

/// What is installed and tested as one: a project, or a workspace with its members.
pub struct Part {
    pub ecosystem: &'static Ecosystem,
    pub root: Project,
    /// The members that were read, the largest first.
    pub members: Vec<Project>,
    /// The product's source files that it builds. Zero where they are not listed.
    pub source_count: usize,
    /// At most one part is, and that is the first.
    pub is_main: bool,
}

impl Part {
    /// The project in `folder`, be it the root or a member.
    pub fn project_in(&self, folder: &str) -> Option<&Project> {
        self.projects().find(|project| project.folder == folder)
    }

    /// The member in `folder`, if there is one, and else the root.
    pub fn leading_project(&self, folder: &str) -> &Project {
        self.project_in(folder).unwrap_or(&self.root)
    }

    pub fn projects(&self) -> impl Iterator<Item = &Project> {
        [&self.root].into_iter().chain(&self.members)
    }

    /// Whether it only provides the tools for another part, as most Nix flakes do. Such parts come last.
    pub fn is_only_a_shell(&self) -> bool {
        self.root.is_auxiliary && self.ecosystem.label == "nix"
    }

    /// Whether it has a third or more of the code that it and `main` have together.
    pub fn is_a_half_beside(&self, main: &Part) -> bool {
        self.source_count * 2 >= main.source_count
    }

    fn has_member(&self, manifest: &Manifest) -> bool {
        let root = &self.root.folder;
        self.ecosystem == manifest.ecosystem
            && is_within(manifest.folder, root)
            && match &self.root.members {
                Members::None => false,
                Members::AllBelow => true,
                Members::Globs { globs, .. } => {
                    Globs::new(globs).name(manifest.folder[root.len()..].trim_start_matches('/'))
                        == Some(true)
                }
            }
    }

    /// Its claim to be the main project, in source files.
    fn weight(&self, scope: &str) -> usize {
        let states = |aspect| self.projects().flat_map(|it| &it.facts).any(|fact| fact.aspect == aspect);
        let is_a_front_end = self.ecosystem.label == "js" && self.project_in(scope).is_none()
            || self.members.iter().any(|member| path::name_of(&member.folder) == "frontend")
                && self.ecosystem.languages.contains(&Language::TypeScript);
        match self.project_in(scope) {
            Some(project) if !project.is_auxiliary => self.source_count * ROOT_WEIGHT,
            _ if is_a_front_end && !states(Aspect::Backend) => self.source_count.div_ceil(ROOT_WEIGHT),
            _ => self.source_count,
        }
    }

    /// Whether an ordinary job of CI runs its tests: a test command's program and verb, whatever the options.
    fn is_tested_by_ci(&self, jobs: &[Job]) -> bool {
        let tests = self.root.offers.iter().filter(|offer| offer.purpose == Purpose::Test);
        let mut lines = tests.flat_map(Offer::lines);
        lines.any(|line| {
            let start: Vec<&str> = line.split(' ').take(2).filter(|word| !word.starts_with('-')).collect();
            let runs_it = |step: &ci::Step| start.iter().all(|word| step.words.iter().any(|it| it == word));
            ci::steps(jobs).any(|(_, step)| {
                !step.is_special && is_within(&step.folder, &self.root.folder) && runs_it(step)
            })
        })
    }

    /// Whether CI runs one of its build or test commands, in any spelling.
    fn is_run_by_ci(&self, jobs: &[Job]) -> bool {
        let offers =
            self.root.offers.iter().filter(|it| matches!(it.purpose, Purpose::Build | Purpose::Test));
        let lines = offers.flat_map(Offer::lines);
        let programs: Vec<&str> = lines.filter_map(|line| line.split(' ').next()).collect();
        let mut here = ci::steps(jobs).filter(|(_, step)| step.folder == self.root.folder);
        here.any(|(_, step)| {
            programs.contains(&step.words[0].as_str()) && does_more_than_install(&step.words)
        })
    }
}

/// Whether the README shows one of the part's build or test commands.
fn is_in_readme(part: &Part, files: &Files, scope: &str) -> bool {
    let readme = Docs::of(files, scope).readme;
    let offers = part.root.offers.iter().filter(|it| matches!(it.purpose, Purpose::Build | Purpose::Test));
    // A program and its first word: `cargo test`, or `cmake -S`.
    let starts = offers.filter_map(|offer| {
        offer.line.match_indices(' ').nth(1).map_or(Some(&*offer.line), |(end, _)| offer.line.get(..end))
    });
    starts.filter(|start| start.contains(' ')).any(|start| readme.contains(start))
}

/// `go install` and `cargo install` fetch a tool for any project.
fn does_more_than_install(words: &[String]) -> bool {
    !words.get(1).is_some_and(|verb| matches!(verb.as_str(), "install" | "mod" | "version" | "--version"))
}

/// The parts that the draft describes, the main one first.
pub fn read(files: &Files, jobs: &[Job], survey: &Survey, manifests: &[Manifest]) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    for manifest in manifests {
        let ecosystem = manifest.ecosystem;
        let folder = Folder { files, jobs, path: manifest.folder, workspace: None };
        let source_count = survey.source_count(ecosystem, folder.path);
        let read = |folder| (ecosystem.read)(folder).map(|project| Project { source_count, ..project });
        if let Some(part) = parts.iter_mut().rfind(|part| part.has_member(manifest)) {
            let member = (ecosystem.read)(Folder { workspace: Some(&part.root.folder), ..folder });
            part.members.extend(member.map(|member| Project { source_count, ..member }));
        } else if let Some(root) = read(folder) {
            let is_around =
                |it: &&mut Part| it.ecosystem == ecosystem && is_within(folder.path, &it.root.folder);
            match parts.iter_mut().rfind(is_around) {
                Some(outer) if folder.path != survey.scope && is_piece_of(&root, outer) => continue,
                // A manifest that only holds tooling does not build the files of a project inside it.
                Some(outer) if outer.root.is_auxiliary => {
                    outer.source_count = outer.source_count.saturating_sub(source_count);
                }
                _ => {}
            }
            parts.push(Part { ecosystem, root, members: Vec::new(), source_count, is_main: false });
        }
    }
    parts
        .retain(|part| is_within(&part.root.folder, survey.scope) || part.project_in(survey.scope).is_some());
    choose(parts, files, jobs, survey)
}

/// Whether a project inside another of its kind, and no member of it, is a sample, a tool or just one of its folders.
fn is_piece_of(inner: &Project, outer: &Part) -> bool {
    // A workspace that leaves a project out has said so itself.
    let is_left_out = matches!(outer.root.members, Members::Globs { .. });
    let installs = |project: &Project| project.offers.iter().any(|offer| offer.purpose == Purpose::Install);
    // As with `src/manage.py`, or a `requirements.txt` that repeats the root's dependencies.
    let relies_on_outer = installs(&outer.root)
        && (!installs(inner) || inner.file.ends_with(".txt") && !outer.root.is_auxiliary);
    let is_minor = !outer.root.is_auxiliary && inner.source_count * 2 < outer.source_count;
    is_left_out || relies_on_outer || is_minor && !layout::is_named_like_a_part(&inner.folder)
}

fn choose(parts: Vec<Part>, files: &Files, jobs: &[Job], survey: &Survey) -> Vec<Part> {
    let (shells, parts): (Vec<Part>, Vec<Part>) = parts.into_iter().partition(Part::is_only_a_shell);
    let mut parts = without_rivals(parts, |part| {
        [part.is_tested_by_ci(jobs), part.is_run_by_ci(jobs), is_in_readme(part, files, survey.scope)]
    });
    let in_view = survey.language_in_view();
    let is_in_view = |part: &Part| {
        part.project_in(survey.scope).is_some()
            && in_view.is_some_and(|it| part.ecosystem.languages.contains(&it))
    };
    parts.sort_by_cached_key(|part| {
        (
            !is_in_view(part),
            Reverse(part.weight(survey.scope)),
            part.root.is_auxiliary,
            !part.root.folder.is_empty(),
        )
    });
    let commonest = survey.main_language().map_or(0, |(language, _)| survey.product.of(&[language]));
    let mut kept: Vec<Part> = Vec::new();
    for mut part in parts {
        let is_at_the_root = part.project_in(survey.scope).is_some_and(|project| !project.is_auxiliary);
        part.is_main = kept.is_empty()
            && (is_at_the_root && part.source_count > 0
                || is_in_view(&part)
                || part.weight(survey.scope).max(part.source_count.div_ceil(2)) * 2 >= commonest);
        if !files.is_complete || matters(&part, files, jobs, survey) {
            kept.push(part);
        }
    }
    kept.truncate(MOST_PARTS);
    kept.extend(shells.into_iter().filter(|shell| shell.root.folder == survey.scope));
    kept
}

/// Whether a part is worth a place in the draft.
fn matters(part: &Part, files: &Files, jobs: &[Job], survey: &Survey) -> bool {
    if part.project_in(survey.scope).is_some() {
        // A manifest with no source files of its own may still build the assets, or hold every task.
        let mut tasks = part.root.offers.iter().filter(|offer| offer.is_task);
        let is_all_there_is = survey.own.total() == 0 && part.root.identity.name.is_some();
        return part.source_count > 0
            || is_all_there_is
            || tasks.any(|offer| matches!(offer.purpose, Purpose::Build | Purpose::Test))
            || part.is_main && survey.own.of(part.ecosystem.languages) > 0;
    }
    let is_vouched_for = layout::is_named_like_a_part(&part.root.folder)
        || part.is_run_by_ci(jobs)
        || is_in_readme(part, files, survey.scope);
    part.source_count * 5 >= survey.product.total() || is_vouched_for && survey.is_sizeable(part.source_count)
}

/// Of two ways to build the same files, such as Maven and Gradle side by side, keeps one. `backing` tells whether CI
/// tests with a part, whether it runs it at all, and whether the README shows it.
fn without_rivals(mut parts: Vec<Part>, backing: impl Fn(&Part) -> [bool; 3]) -> Vec<Part> {
    let are_rivals = |a: &Part, b: &Part| {
        a.root.folder == b.root.folder
            && a.ecosystem.languages.iter().any(|it| b.ecosystem.languages.contains(it))
    };
    parts.sort_by_cached_key(|part| {
        (
            !part.ecosystem.replaces_others,
            Reverse(backing(part)),
            part.root.is_auxiliary,
            part.ecosystem.position(),
        )
    });
    let mut kept: Vec<Part> = Vec::new();
    for part in parts {
        if !kept.iter().any(|earlier| are_rivals(&part, earlier)) {
            kept.push(part);
        }
    }
    kept.sort_by_key(|part| part.ecosystem.position());
    kept
}
