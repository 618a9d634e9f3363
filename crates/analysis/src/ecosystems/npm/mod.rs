//! JavaScript and TypeScript: `package.json`, with npm, pnpm, Yarn or Bun.

mod language;
mod manager;
mod scripts;
mod stack;

use manager::Manager;

use super::prelude::*;
use crate::{layout, tasks};
use syntax::globs::Globs;

const MANIFEST: &str = "package.json";
const PNPM_WORKSPACE: &str = "pnpm-workspace.yaml";

pub static ECOSYSTEM: Ecosystem = Ecosystem {
    label: "js",
    languages: &[Language::TypeScript, Language::JavaScript, Language::Component],
    manifests: &[MANIFEST],
    reads: &[PNPM_WORKSPACE],
    probes: &["package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb", "tsconfig.json"],
    programs: &["npm", "npx", "pnpm", "yarn", "bun", "node"],
    options: Options {
        alone: &[
            "--frozen-lockfile",
            "--immutable",
            "--legacy-peer-deps",
            "--no-audit",
            "--no-fund",
            "--run",
        ],
        with_value: &[],
    },
    read,
    ..Ecosystem::BASE
};

fn read(folder: Folder) -> Option<Project> {
    let mut project = Project::new(folder, MANIFEST);
    let manifest = folder.parsed(MANIFEST);
    project.identity = Identity::from_fields(&|key| manifest[key].text());
    project.stock_license = Some("ISC");
    project.language = language::of(folder, manifest);
    // `npm init` writes a `main` such as `index.js`, whether or not there is such a file.
    let is_stock = |main: &str| folder.files.is_complete && !main.contains('/') && !folder.has(main);
    let has_stock_entry = manifest["main"].text().is_some_and(is_stock) && !manifest.has("files");
    project.is_auxiliary = !has_entry(manifest) || has_stock_entry;
    project.state_runtime("Node.js", manifest["engines"]["node"].text());
    project.state_runtime("Bun", manifest["engines"]["bun"].text());
    stack::state(&mut project, manifest, folder.is_member());
    let mut written_by_hand = entry_points(manifest);
    written_by_hand.retain(|path| !text::has_word(path, &["dist", "build", "static", "min"]));
    project.add_entry_points(folder, &written_by_hand);
    project.add_entry_points(folder, &["src/index.ts", "src/main.ts", "src/main.tsx"]);

    if folder.has(PNPM_WORKSPACE) {
        let globs = folder.parsed(PNPM_WORKSPACE)["packages"].texts();
        project.set_members(&globs, &[], &folder.path_of(PNPM_WORKSPACE));
    } else {
        let globs = manifest["workspaces"]["packages"].or(&manifest["workspaces"]).texts();
        project.set_members(&globs, &[], &folder.path_of(MANIFEST));
    }
    if matches!(project.members, Members::Globs { .. }) {
        stack::state_workspace_tools(&mut project, manifest);
    }

    match manager::of(folder.root()) {
        Some((manager, evidence)) => {
            project.state_from(Aspect::PackageManager, manager.name, &evidence);
            offer_commands(&mut project, folder, manager, &evidence);
        }
        None if folder.is_member() => {}
        None => project.warnings.push(unknown_manager(&project.file, manifest)),
    }
    Some(project)
}

fn has_entry(manifest: &Value) -> bool {
    ["main", "exports", "bin"].iter().any(|key| manifest[key].exists())
}

/// The files that the package's users load or run, as far as its first few exports.
fn entry_points(manifest: &Value) -> Vec<&str> {
    let exports = manifest["exports"]["."].or(&manifest["exports"]);
    let mut paths = Vec::new();
    for value in [&manifest["main"], &manifest["module"], exports, &manifest["bin"]] {
        paths.extend(value.text());
        paths.extend(value.entries().iter().take(4).filter_map(|(_, path)| path.text()));
    }
    paths.retain(|path| !path.contains(".d.") && !path.ends_with(".json"));
    paths
}

fn offer_commands(project: &mut Project, folder: Folder, manager: &Manager, evidence: &str) {
    if !folder.is_member() {
        // Where the peers of its dependencies conflict, npm stops without this.
        let has_conflicts =
            folder.ci_always_passes(manager.name, &["ci", "i", "install"], "--legacy-peer-deps");
        let install = [manager.name, " install"].concat();
        project
            .offer(
                Install,
                &[install.as_str(), if has_conflicts { " --legacy-peer-deps" } else { "" }].concat(),
            )
            .also_written(&[&install])
            .also_written(manager.other_installs)
            .shown_by(evidence);
    }
    let run = [manager.name, " run"].concat();
    let all = &folder.parsed(MANIFEST)["scripts"];
    for (name, script) in all.entries() {
        let is_shorthand = manager.shorthands.contains(&name.as_str());
        let runners = match is_shorthand {
            true => vec![manager.name, &run],
            // `bun test` and `bun build` are Bun's own tools, not the scripts.
            false if matches!(name.as_str(), "test" | "build") && manager.name == "bun" => vec![run.as_str()],
            false => vec![run.as_str(), manager.name],
        };
        let is_worth_following = tasks::suggested_by(name).is_some() && project.offers.len() < 100;
        let script = if is_worth_following {
            scripts::with_called(all, name, |_| true)
        } else {
            script.text_or_empty().into()
        };
        tasks::offer_script(project, &runners, name, &script);
    }
    if lacks_tests(folder) {
        project.doubt_tests();
    }
    for runner in manager.test_runners {
        project.offer(Test, runner).claim(Claim::Unproven);
    }
    let members = folder.read_below(MANIFEST).into_iter().filter(|path| *path != project.file);
    let tested_members = members.filter(|path| folder.files.parsed(path)["scripts"].has("test")).count();
    if let Some(line) = manager.test_all_members
        && let Members::Globs { globs, .. } = &project.members
        && tested_members > 1
        && !has_end_to_end_member(folder, globs)
    {
        project.offer(Test, line).claim(Claim::Fallback);
    }
}

/// Whether, of many files, none is named like a test. The `test` script is then a template's.
fn lacks_tests(folder: Folder) -> bool {
    const MANY_FILES: usize = 100;
    let files = folder.files.under(folder.path);
    folder.files.is_complete
        && files.len() > MANY_FILES
        && !files.iter().any(|file| layout::looks_like_a_test(file))
}

/// Its tests would be run with those of the other members, and they need the whole product running.
fn has_end_to_end_member(folder: Folder, globs: &[String]) -> bool {
    let globs = Globs::new(globs);
    let packages =
        folder.files.under(folder.path).iter().filter_map(|file| file.strip_suffix("/package.json"));
    let mut named = packages.filter(|package| text::has_word(package, &["e2e", "cypress", "playwright"]));
    named.any(|package| globs.name(package[folder.path.len()..].trim_start_matches('/')) == Some(true))
}

fn unknown_manager(file: &str, manifest: &Value) -> String {
    let mut scripts = vec!["build", "dev", "start", "test", "lint", "typecheck"];
    scripts.retain(|name| manifest["scripts"].has(name));
    let listed = if scripts.is_empty() {
        String::new()
    } else {
        format!(" Its scripts include: {}.", scripts.join(", "))
    };
    let reason = "its `packageManager` field and lock files do not settle on npm, pnpm, Yarn or Bun";
    format!("The package manager for {file} is unknown: {reason}.{listed}")
}
