//! The zip, the licences that go in it, and the size budgets.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{DateTime, System, ZipWriter};

use crate::wasm::{self, Crate};

/// Sorted names, one date and one mode, so that the same files give the same bytes.
pub fn zip() -> Result<()> {
    let path = format!("target/faf-webmcp-{}.zip", faf_webmcp::VERSION);
    let options = SimpleFileOptions::default()
        // Levels above 9 are rounds of Zopfli.
        .compression_level(Some(14))
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(0o644);
    let mut zip = ZipWriter::new(File::create(&path)?);
    for file in files_in(Path::new("dist"))? {
        zip.start_file_from_path(file.strip_prefix("dist")?, options)?;
        zip.write_all(&fs::read(&file)?)?;
    }
    zip.finish()?;
    // docs/performance.md says why this is not the 450 KB that was aimed for.
    within_budget("WASM module", &["dist/faf.wasm"], 600_000)?;
    within_budget("Script in an enabled page", &["dist/content.js", "dist/page.js"], 12_000)?;
    within_budget(&path, &[&path], 300_000)
}

fn within_budget(what: &str, files: &[&str], budget: u64) -> Result<()> {
    let bytes = files.iter().map(|file| Ok(fs::metadata(file)?.len())).sum::<Result<u64>>()?;
    println!("{what}: {bytes} bytes (budget {budget})");
    ensure!(bytes <= budget, "{what} is over its budget");
    Ok(())
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        files.extend(if path.is_dir() { files_in(&path)? } else { vec![path] });
    }
    files.sort();
    Ok(files)
}

/// Each distinct licence text once, under the packages that carry it.
pub fn third_party_licenses() -> Result<String> {
    let polyfill = "@mcp-b/webmcp-polyfill";
    let mut packages = wasm::shipped_crates()?;
    packages.push(Crate {
        name: polyfill.into(),
        license: "MIT".into(),
        folder: Path::new("node_modules").join(polyfill),
    });
    let mut texts: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for Crate { name, license, folder } in packages {
        let named = |path: &PathBuf, word: &str| {
            path.file_name().is_some_and(|n| n.to_string_lossy().to_uppercase().contains(word))
        };
        let mut files: Vec<_> =
            files_in(&folder)?.into_iter().filter(|path| named(path, "LICENSE")).collect();
        // Where the choice is ours, take MIT.
        if !license.contains(" AND ") && files.iter().any(|path| named(path, "MIT")) {
            files.retain(|path| named(path, "MIT"));
        }
        ensure!(!files.is_empty(), "{name} has no licence file");
        for file in files {
            texts
                .entry(fs::read_to_string(file)?.trim().into())
                .or_default()
                .push(format!("{name} ({license})"));
        }
    }
    let rule = "-".repeat(78);
    let sections: String = texts
        .iter()
        .map(|(text, names)| format!("\n{rule}\n{}\n{rule}\n\n{text}\n", names.join("\n")))
        .collect();
    Ok(format!(
        "faf-webmcp includes the Rust standard library (MIT OR Apache-2.0) and these packages.\n{sections}"
    ))
}
