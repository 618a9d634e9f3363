//! `pyproject.toml`: PEP 621, Poetry, uv and PDM.

use serde_json::Value;

use super::folder::{Folder, Manifest, entries, strings};
use super::{Ecosystem, Findings, dependencies, workspace};
use crate::failure::Failure;

const MANIFEST: &str = "pyproject.toml";

pub const ECOSYSTEM: Ecosystem = Ecosystem {
    manifests: &[MANIFEST],
    reads: &[],
    probes: &[MANAGERS[0].lock, MANAGERS[1].lock, MANAGERS[2].lock],
    read,
};

struct Manager {
    name: &'static str,
    program: &'static str,
    lock: &'static str,
    install: &'static str,
    /// Keys of its `[tool]` table that show that it manages the project. Its build backend reads others.
    keys: &'static [&'static str],
}

const MANAGERS: [Manager; 3] = [
    Manager {
        name: "uv",
        program: "uv",
        lock: "uv.lock",
        install: "uv sync",
        keys: &[
            "default-groups",
            "dev-dependencies",
            "index",
            "package",
            "required-version",
            "sources",
            "workspace",
        ],
    },
    Manager {
        name: "Poetry",
        program: "poetry",
        lock: "poetry.lock",
        install: "poetry install",
        keys: &["dependencies", "dev-dependencies", "group", "package-mode", "requires-poetry"],
    },
    Manager {
        name: "PDM",
        program: "pdm",
        lock: "pdm.lock",
        install: "pdm install",
        keys: &["dev-dependencies", "resolution", "scripts", "source"],
    },
];

/// A command, the package that provides it, and its line.
const CHECKS: [(&str, &str, &str); 2] = [("test", "pytest", "pytest"), ("lint", "ruff", "ruff check")];

/// A requirement's name as PEP 503 compares it.
fn package(requirement: &str) -> String {
    let name = requirement.trim().split(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c)).next();
    name.unwrap_or_default().to_ascii_lowercase().replace(['_', '.'], "-")
}

fn read(folder: Folder, findings: &mut Findings) -> Result<(), Failure> {
    let root = folder.manifest(MANIFEST)?;
    let (file, project, tool) = (root.path.as_str(), &root.data["project"], &root.data["tool"]);
    let (poetry, shared) = (&tool["poetry"], &tool["uv"]["workspace"]);
    let is_project =
        [project, poetry, shared, &root.data["build-system"]].iter().any(|table| !table.is_null());
    // Repositories in any language keep linter settings here.
    if !is_project && ["Cargo.toml", "go.mod", "package.json"].iter().any(|name| folder.has(name)) {
        return Ok(());
    }
    findings.identity(folder, file, &|name| match &project[name] {
        Value::Null => poetry[name].clone(),
        // The older form of `license`, which may also hold a whole licence.
        Value::Object(_) => project[name]["text"].as_str().filter(|text| text.len() < 64).into(),
        value => value.clone(),
    });
    findings.add("project.main_language", "Python", file);
    if let Some(versions) = project["requires-python"].as_str().or(poetry["dependencies"]["python"].as_str())
    {
        findings.add("stack.runtime", &["Python ", versions].concat(), file);
    }
    let backend = root.data["build-system"]["build-backend"].as_str().and_then(|path| path.split('.').next());
    dependencies::record(findings, "backend", &[backend.unwrap_or_default().into()], file);

    let manager = manager(folder, tool);
    match &manager {
        Some((manager, file)) => {
            findings.add("stack.pkg_manager", manager.name, file);
            findings.command(folder, "install", manager.install, file);
        }
        None => findings.warn(
            &format!(
                "The Python package manager is unknown: neither {file} nor a lock file names exactly one."
            ),
            file,
        ),
    }
    for (name, package, line) in CHECKS {
        if let Some(runner) =
            runner(&root.data, manager.as_ref().map(|(manager, _)| manager.program), package)
        {
            findings.command(folder, name, &(runner + line), file);
        }
    }

    record_dependencies(&root, findings);
    let excluded = strings(&shared["exclude"]).map(|glob| format!("!{glob}"));
    let globs: Vec<String> = strings(&shared["members"]).map(String::from).chain(excluded).collect();
    if !globs.is_empty() {
        findings.add("stack.monorepo_tool", "uv workspaces", file);
        for member in workspace::members(folder, &globs, MANIFEST, file, findings) {
            record_dependencies(&member.manifest(MANIFEST)?, findings);
        }
    }
    Ok(())
}

/// The one that has a lock file or, with none, the one that is configured, and the file that shows it.
fn manager(folder: Folder, tool: &Value) -> Option<(&'static Manager, String)> {
    let is_configured =
        |manager: &Manager| entries(&tool[manager.program]).any(|(key, _)| manager.keys.contains(&key));
    let any_lock = MANAGERS.iter().any(|manager| folder.has(manager.lock));
    let mut found = MANAGERS
        .iter()
        .filter(|manager| if any_lock { folder.has(manager.lock) } else { is_configured(manager) });
    let manager = found.next().filter(|_| found.next().is_none())?;
    Some((manager, folder.path(if any_lock { manager.lock } else { MANIFEST })))
}

/// What goes before a command from `wanted`, if the project uses that package.
fn runner(data: &Value, manager: Option<&str>, wanted: &str) -> Option<String> {
    let (tool, groups) = (&data["tool"], &data["dependency-groups"]);
    let lists = |list: &Value| strings(list).any(|requirement| package(requirement) == wanted);
    let holding =
        |table| entries(table).filter(|(_, list)| lists(list)).map(|(name, _)| name).collect::<Vec<_>>();
    let (in_groups, in_extras) = (holding(groups), holding(&data["project"]["optional-dependencies"]));
    let always = lists(&data["project"]["dependencies"]);
    let poetry = &tool["poetry"];
    let required_groups = entries(&poetry["group"]).filter(|(_, group)| group["optional"] != true);
    let in_poetry = required_groups
        .map(|(_, group)| &group["dependencies"])
        .chain([&poetry["dev-dependencies"], &poetry["dependencies"]])
        .any(|table| !table[wanted].is_null() && table[wanted]["optional"] != true);
    let option = |flag: &str, names: &[&str]| {
        let name = names.iter().find(|name| name.starts_with("test")).or(names.first())?;
        (package(name).len() == name.len() && !name.starts_with('-'))
            .then(|| format!("uv run {flag} {name} "))
    };
    let managed = match manager {
        Some("uv") => {
            let defaults = &tool["uv"]["default-groups"];
            let mut synced: Vec<&str> =
                if defaults.is_null() { vec!["dev"] } else { strings(defaults).take(16).collect() };
            let included = synced.iter().flat_map(|name| groups[name].as_array().into_iter().flatten());
            synced.extend(
                included.filter_map(|item| item["include-group"].as_str()).take(16).collect::<Vec<_>>(),
            );
            let is_synced = in_groups.iter().any(|name| defaults == "all" || synced.contains(name));
            let plain =
                (always || is_synced || lists(&tool["uv"]["dev-dependencies"])).then(|| "uv run ".into());
            plain.or(option("--group", &in_groups)).or(option("--extra", &in_extras))
        }
        Some("poetry") => (always || in_poetry).then(|| "poetry run ".into()),
        Some(_) => {
            let is_installed =
                always || !in_groups.is_empty() || !holding(&tool["pdm"]["dev-dependencies"]).is_empty();
            is_installed.then(|| "pdm run ".into())
        }
        None => None,
    };
    // The bare program assumes no manager.
    let is_used =
        always || in_poetry || !in_groups.is_empty() || !in_extras.is_empty() || !tool[wanted].is_null();
    managed.or(is_used.then(String::new))
}

fn record_dependencies(manifest: &Manifest, findings: &mut Findings) {
    let poetry = entries(&manifest.data["tool"]["poetry"]["dependencies"])
        .filter(|(_, spec)| spec["optional"] != true);
    let requirements = strings(&manifest.data["project"]["dependencies"]).chain(poetry.map(|(name, _)| name));
    dependencies::record(findings, "pypi", &requirements.map(package).collect::<Vec<_>>(), &manifest.path);
}
