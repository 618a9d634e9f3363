//! `package.json`, with npm, pnpm, Yarn or Bun.

mod language;
mod manager;
mod scripts;

use serde_json::Value;

use super::folder::{Folder, Manifest, entries, strings, unparsed};
use super::{Ecosystem, Findings, dependencies, workspace};
use crate::faf::yaml;
use crate::failure::Failure;

const MANIFEST: &str = "package.json";
const PNPM_WORKSPACE: &str = "pnpm-workspace.yaml";
const TSCONFIG: &str = "tsconfig.json";

pub const ECOSYSTEM: Ecosystem = Ecosystem {
    manifests: &[MANIFEST],
    reads: &[PNPM_WORKSPACE, TSCONFIG],
    probes: &manager::LOCK_FILES,
    read,
};

/// Frameworks that compile away, and so are development dependencies, with the program that builds with each.
const COMPILED: [(&str, &str); 5] =
    [("@sveltejs/kit", "vite"), ("svelte", "vite"), ("astro", "astro"), ("nuxt", "nuxt"), ("next", "next")];

fn read(folder: Folder, findings: &mut Findings) -> Result<(), Failure> {
    let root = folder.manifest(MANIFEST)?;
    let (file, data) = (root.path.as_str(), &root.data);
    let (globs, globs_file) = workspace_globs(folder, &root)?;
    let has_code = has_entry(data) || !data["dependencies"].is_null();
    // Beside another language's project, a manifest with no code only holds that project's tooling.
    if has_code || !globs.is_empty() || !findings.has("project.main_language") {
        findings.identity(folder, file, &|name| data[name].clone());
        // Dependencies alone may be no more than another language's stylesheets.
        let is_assets = folder.dir.is_empty()
            && globs.is_empty()
            && !has_entry(data)
            && findings.has("project.main_language");
        if let Some(language) = language::of(folder, data).filter(|&name| name == "TypeScript" || !is_assets)
        {
            findings.add("project.main_language", language, file);
        }
        for (key, name) in [("node", "Node.js "), ("bun", "Bun ")] {
            if let Some(versions) = data["engines"][key].as_str() {
                findings.add("stack.runtime", &[name, versions].concat(), file);
            }
        }
        record_dependencies(&root, findings);
    }

    let scripts = scripts::everyday(data);
    match manager::of(folder, data) {
        Some((manager, evidence)) => {
            findings.add("stack.pkg_manager", manager, &evidence);
            findings.command(folder, "install", &[manager, " install"].concat(), &evidence);
            for script in scripts {
                // `bun test` is Bun's own runner, not the script.
                let run = if matches!(script, "test" | "start") && manager != "bun" { " " } else { " run " };
                findings.command(folder, script, &[manager, run, script].concat(), file);
            }
        }
        None => {
            let listed = if scripts.is_empty() {
                String::new()
            } else {
                format!(" Its scripts include: {}.", scripts.join(", "))
            };
            let warning = "neither a `packageManager` field nor a lock file names exactly one";
            findings.warn(&format!("The package manager for {file} is unknown: {warning}.{listed}"), file);
        }
    }

    if !globs.is_empty() {
        let tools = [names(&data["devDependencies"]), names(&data["dependencies"])].concat();
        dependencies::record(findings, "tool", &tools, file);
        if tools.iter().any(|name| name == "@changesets/cli") {
            findings.add("monorepo.versioning_strategy", "Changesets", file);
        }
        for member in workspace::members(folder, &globs, MANIFEST, &globs_file, findings) {
            record_dependencies(&member.manifest(MANIFEST)?, findings);
        }
    }
    Ok(())
}

fn has_entry(data: &Value) -> bool {
    ["main", "exports", "bin"].iter().any(|key| !data[key].is_null())
}

fn names(table: &Value) -> Vec<String> {
    let is_own = |version: &Value| version.as_str().is_some_and(|version| version.starts_with("workspace:"));
    entries(table).filter(|(_, version)| !is_own(version)).map(|(name, _)| name.into()).collect()
}

fn record_dependencies(manifest: &Manifest, findings: &mut Findings) {
    let data = &manifest.data;
    let programs = scripts::build_programs(data);
    let is_dev = |name: &str| !data["devDependencies"][name].is_null();
    let mut used = names(&data["dependencies"]);
    used.extend(
        names(&data["peerDependencies"])
            .into_iter()
            .filter(|name| data["peerDependenciesMeta"][name]["optional"] != true),
    );
    // A published package that builds with one of these is using it for its demo.
    let is_app = !has_entry(data);
    let compiled = COMPILED
        .iter()
        .filter(|(name, program)| is_app && is_dev(name) && programs.iter().any(|run| run == program));
    used.extend(compiled.map(|(name, _)| (*name).into()));
    if is_app
        && is_dev("tailwindcss")
        && COMPILED.iter().any(|(_, program)| programs.iter().any(|run| run == program))
    {
        used.push("tailwindcss".into());
    }
    dependencies::record(findings, "npm", &used, &manifest.path);
    dependencies::record(findings, "run", &programs, &manifest.path);
}

/// The globs, and the file that has them.
fn workspace_globs(folder: Folder, root: &Manifest) -> Result<(Vec<String>, String), Failure> {
    let says_something =
        |text: &&str| text.lines().any(|line| !line.trim().is_empty() && !line.trim().starts_with('#'));
    if let Some(text) = folder.text(PNPM_WORKSPACE).filter(says_something) {
        let path = folder.path(PNPM_WORKSPACE);
        let tree = yaml::parse(text).map_err(|failure| {
            unparsed(&path, failure.line.unwrap_or(1) as usize, "it is not a YAML mapping")
        })?;
        let packages = tree.root().get("packages").into_iter().flat_map(|list| list.children());
        let globs = packages.filter_map(|glob| glob.text()).filter(|glob| glob.len() < 256 && *glob != ".");
        return Ok((globs.take(1000).map(String::from).collect(), path));
    }
    let field = &root.data["workspaces"];
    Ok((strings(field).chain(strings(&field["packages"])).map(String::from).collect(), root.path.clone()))
}
