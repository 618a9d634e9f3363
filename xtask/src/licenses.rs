//! The licences of the crates and npm packages that `dist/` is built from.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::Value;

use crate::shell::{Run, command, script};
use crate::wasm::{self, Package};

/// Each distinct licence text once, under the packages that carry it.
pub fn text() -> Result<String> {
    let mut texts: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for package in wasm::shipped_crates()?.into_iter().chain(npm_packages()?) {
        for text in texts_of(&package)? {
            texts.entry(text).or_default().push(format!("{} ({})", package.name, package.license));
        }
    }
    let rule = "-".repeat(78);
    let sections: String = texts
        .iter()
        .map(|(text, names)| format!("\n{rule}\n{}\n{rule}\n\n{text}\n", names.join("\n")))
        .collect();
    Ok(format!(
        "faf-webmcp is built from the Rust standard library (MIT OR Apache-2.0) and these packages.\n{sections}"
    ))
}

fn npm_packages() -> Result<Vec<Package>> {
    let folders = command(script("npm")).args(["ls", "--omit=dev", "--all", "--parseable"]).read()?;
    // The first line is this project.
    let packages = folders.lines().skip(1).map(|folder| {
        let manifest: Value = serde_json::from_slice(&fs::read(Path::new(folder).join("package.json"))?)?;
        let field = |name: &str| manifest[name].as_str().unwrap_or_default().to_string();
        let credit = field("author");
        Ok(Package { name: field("name"), license: field("license"), credit, folder: folder.into() })
    });
    packages.collect()
}

fn texts_of(Package { license, credit, folder, .. }: &Package) -> Result<Vec<String>> {
    let named = |path: &PathBuf, word: &str| {
        path.file_name().is_some_and(|name| name.to_string_lossy().to_uppercase().contains(word))
    };
    let mut files = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|path| path.is_file() && named(path, "LICENSE"));
    // Where the choice is ours, take MIT.
    if !license.contains(" AND ") && files.iter().any(|path| named(path, "MIT")) {
        files.retain(|path| named(path, "MIT"));
    }
    if files.is_empty() {
        return Ok(vec![format!(
            "The package has no licence file. Its manifest says {license}, by {credit}."
        )]);
    }
    files.iter().map(|file| Ok(fs::read_to_string(file)?.trim().into())).collect()
}
