//! `Cargo.toml`.

use serde_json::Value;

use super::folder::{Folder, Manifest, entries, strings};
use super::{Ecosystem, Findings, dependencies, workspace};
use crate::failure::Failure;

const MANIFEST: &str = "Cargo.toml";

pub const ECOSYSTEM: Ecosystem = Ecosystem { manifests: &[MANIFEST], reads: &[], probes: &[], read };

/// A procedural macro runs inside the compiler.
const NOT_FOR_MACROS: [&str; 5] =
    ["stack.framework", "stack.css", "stack.ui_library", "stack.state", "stack.hosting"];

fn read(folder: Folder, findings: &mut Findings) -> Result<(), Failure> {
    let root = folder.manifest(MANIFEST)?;
    let (file, shared) = (root.path.as_str(), &root.data["workspace"]);
    findings.identity(folder, file, &|name| match &root.data["package"] {
        package if package.is_null() || package[name]["workspace"] == true => shared["package"][name].clone(),
        package => package[name].clone(),
    });
    findings.add("project.main_language", "Rust", file);
    findings.add("stack.pkg_manager", "Cargo", file);
    findings.add("stack.build", "Cargo", file);

    let excluded = strings(&shared["exclude"]).map(|glob| format!("!{glob}"));
    let mut globs: Vec<String> = strings(&shared["members"]).map(String::from).collect();
    // Its author chose what plain `cargo test` covers, perhaps since the rest does not build everywhere.
    let scope = if globs.is_empty() || !shared["default-members"].is_null() { "" } else { " --workspace" };
    findings.command(folder, "build", &["cargo build", scope].concat(), file);
    findings.command(folder, "test", &["cargo test", scope].concat(), file);

    record_dependencies(&root, shared, findings);
    if !globs.is_empty() {
        globs.extend(excluded);
        findings.add("stack.monorepo_tool", "Cargo workspaces", file);
        for member in workspace::members(folder, &globs, MANIFEST, file, findings) {
            record_dependencies(&member.manifest(MANIFEST)?, shared, findings);
        }
    } else if root.data["lib"]["proc-macro"] == true && folder.dir.is_empty() {
        NOT_FOR_MACROS.into_iter().for_each(|key| findings.ignore(key, file));
    }
    Ok(())
}

/// An optional dependency is an integration that the crate offers, not what it is built on.
fn record_dependencies(manifest: &Manifest, workspace: &Value, findings: &mut Findings) {
    let mut names = Vec::new();
    for (key, own) in entries(&manifest.data["dependencies"]).filter(|(_, own)| own["optional"] != true) {
        let inherited = if own["workspace"] == true { &workspace["dependencies"][key] } else { own };
        let name = inherited["package"].as_str().unwrap_or(key);
        // A workspace's own crates are the project, not its stack.
        if inherited["path"].is_null() {
            let features = strings(&own["features"]).chain(strings(&inherited["features"])).take(64);
            names.extend(
                features
                    .map(|feature| [name, "/", feature].concat())
                    .chain([name.into()])
                    .filter(|name| name.len() < 64),
            );
        }
    }
    dependencies::record(findings, "cargo", &names, &manifest.path);
}
