//! The one step that chooses between findings, and turns them into facts.

mod choice;
mod ci_lines;
mod commands;
pub mod housekeeping;
mod identity;
mod key_files;
mod naming;
mod one_test;
mod preparation;
mod pruning;
mod record;
mod stack;
mod targets;
mod workspaces;

use facts::{Aspect, Evidence, ProjectFacts, Stated};

use crate::ci::{self, Job};
use crate::files::Files;
use crate::folder::Folder;
use crate::languages::Language;
use crate::parts::Part;
use crate::survey::Survey;
use crate::{runners, task_lists};

/// Manifests of ecosystems that have no reader.
#[rustfmt::skip]
const UNKNOWN_MANIFESTS: &[&str] = &[
    "*.nimble", "*.rockspec", "DESCRIPTION", "Makefile.PL", "Project.toml", "build.xml", "deps.edn",
    "dune-project", "gleam.toml", "project.clj", "rebar.config", "shard.yml",
];

pub fn facts(
    files: &Files,
    jobs: &[Job],
    survey: &Survey,
    parts: &[Part],
    repository_name: Option<&str>,
) -> Option<ProjectFacts> {
    let scope = Folder { files, jobs, path: survey.scope, workspace: None };
    let shells = parts.iter().filter(|part| part.ecosystem.label == "nix" && part.root.folder == scope.path);
    let parts = &parts[..parts.partition_point(|part| !part.is_only_a_shell())];
    let mut facts = ProjectFacts {
        folder: scope.path.into(),
        language: language(scope, survey, parts),
        task_lists: task_lists::all(files),
        ..ProjectFacts::default()
    };
    let has_code = !files.is_complete || survey.own.total() > 0;
    let idle = if has_code { commands::add(&mut facts, scope, parts) } else { Vec::new() };
    // A part beside the main one that gave no command says nothing of the product. A real half of it may
    // have none only for the reason that its warning gives.
    let is_telling = |(index, part): &(usize, &Part)| {
        let is_a_half_in_doubt = !part.root.warnings.is_empty() && part.is_a_half_beside(&parts[0]);
        part.is_main || !files.is_complete || !idle.contains(index) || is_a_half_in_doubt
    };
    let telling: Vec<&Part> = parts.iter().enumerate().filter(is_telling).map(|(_, part)| part).collect();
    stack::add(&mut facts, scope, survey, &telling);
    for name in UNKNOWN_MANIFESTS.iter().filter_map(|pattern| scope.matching(pattern).into_iter().next()) {
        files.note_unused(&scope.path_of(&name), "is a kind of manifest that is not understood");
    }
    facts.notes = files.notes();
    if facts.language.is_none() && facts.commands.is_empty() && parts.is_empty() && facts.notes.is_empty() {
        return None;
    }

    identity::add(&mut facts, scope, survey, parts, repository_name);
    for (provider, file) in ci::providers(files) {
        record::state(&mut facts, Aspect::CiService, provider, file);
    }
    let members = workspaces::add(&mut facts, scope, survey, parts);
    key_files::add(&mut facts, scope, &telling, &members);
    for Part { root, .. } in shells {
        root.warnings
            .iter()
            .for_each(|warning| record::warn(&mut facts, warning, Evidence::file(&root.file)));
    }
    housekeeping::add(&mut facts, Folder { path: "", ..scope });
    if files.lists_everything() && has_code && !survey.has_web_files {
        record::rule_out(&mut facts, Aspect::Css, Evidence::Listing);
    }
    Some(facts)
}

fn language(scope: Folder, survey: &Survey, parts: &[Part]) -> Option<Stated> {
    let (language, file) = if scope.files.is_complete {
        let overall = survey.main_language()?;
        // A build system at the root may serve a little C, beside a product in some language that has no reader.
        let has_reader = parts.iter().any(|part| part.ecosystem.languages.contains(&overall.0));
        let speaks_for_all = |main: &&Part| {
            main.is_main && (has_reader || main.source_count * 5 >= survey.product.of(&[overall.0]))
        };
        let is_built_by_make = matches!(overall.0, Language::C | Language::Cpp) && runners::compiles_c(scope);
        let main = parts.first().filter(|main| speaks_for_all(main) && !is_built_by_make);
        main.and_then(|main| survey.main_language_among(main.ecosystem.languages)).unwrap_or(overall)
    } else {
        let project = parts.first()?.leading_project(scope.path);
        (project.language?, project.file.as_str())
    };
    record::stated(language.name(), Evidence::file(file))
}
