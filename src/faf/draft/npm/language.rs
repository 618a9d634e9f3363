//! TypeScript or JavaScript. Many JavaScript packages keep `typescript` only to check or publish types.

use serde_json::Value;

use super::super::folder::{Folder, entries};
use super::TSCONFIG;

/// Folders that hold a compiler's output. `lib` holds either that or the source.
const OUTPUT: &[&str] = &["dist", "distribution", "build", "out", "esm", "cjs", "es"];

/// Packages that are there to compile TypeScript.
const COMPILERS: [&str; 3] = ["typescript", "tsup", "tsdown"];

/// `None` where the signs disagree.
pub fn of(folder: Folder, data: &Value) -> Option<&'static str> {
    let mut paths = Vec::new();
    for key in ["main", "module", "exports", "bin", "types", "typings"] {
        collect(&data[key], &mut paths);
    }
    let is_types = |path: &&str| [".d.ts", ".d.mts", ".d.cts"].iter().any(|end| path.ends_with(end));
    let (types, code): (Vec<&str>, Vec<&str>) =
        paths.into_iter().filter(|path| !path.ends_with(".json")).partition(is_types);
    let is_under = |path: &str, folders: &[&str]| {
        path.split('/').any(|name| folders.iter().any(|folder| name.split('-').next() == Some(folder)))
    };
    let is_typescript = |path: &&str| path.ends_with(".ts") || path.ends_with(".tsx");

    let has_compiler = folder.has(TSCONFIG)
        || ["dependencies", "devDependencies"]
            .iter()
            .any(|key| COMPILERS.iter().any(|name| !data[key][name].is_null()));
    let checks_javascript = folder.text(TSCONFIG).unwrap_or_default().lines().any(|line| {
        !line.trim_start().starts_with('/') && line.replace(' ', "").contains("\"checkJs\":true")
    });
    let builds = entries(&data["scripts"]).any(|(name, script)| {
        let emits = script.as_str().is_some_and(|script| script.contains("tsc") && name.starts_with("pre"));
        name.starts_with("build") || name.starts_with("compile") || emits
    });
    let runs_output = code.iter().any(|path| is_under(path, OUTPUT));
    let types_are_output = types.iter().all(|path| is_under(path, OUTPUT) || is_under(path, &["lib"]));

    if code.iter().any(is_typescript) {
        Some("TypeScript")
    } else if code.iter().any(|path| is_under(path, &["src", "source"])) && !runs_output {
        Some("JavaScript")
    } else if has_compiler
        && !checks_javascript
        && types_are_output
        && (code.is_empty() || runs_output && !types.is_empty())
    {
        Some("TypeScript")
    } else if !has_compiler
        && (types.is_empty() && (builds || !runs_output) || !runs_output && !types_are_output)
    {
        Some("JavaScript")
    } else {
        (!builds && !runs_output && !code.is_empty() && !data["scripts"].is_null()).then_some("JavaScript")
    }
}

fn collect<'a>(value: &'a Value, paths: &mut Vec<&'a str>) {
    paths.extend(value.as_str());
    entries(value).for_each(|(_, value)| collect(value, paths));
}
