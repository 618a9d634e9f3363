use std::collections::BTreeMap;

use serde::Serialize;

use super::input::Input;
use super::{Param, Shape, Tool, json};
use crate::faf::draft::{self, Files};
use crate::faf::score::Scorecard;
use crate::faf::yaml;
use crate::source::net::{Context, Stop};
use crate::source::repository;

pub const TOOL: Tool = Tool {
    name: "draft_faf",
    title: "Draft a project.faf",
    description: "Drafts a first project.faf from a repository's package.json, Cargo.toml, \
                  pyproject.toml or go.mod. With no input, reads the GitHub repository on \
                  this page. Pass the draft to emit_agents_md.",
    params: &[
        Param::text("url", "A GitHub repository, or a folder in one."),
        Param {
            name: "files",
            description: "For a local project, paths to their text: manifests, Makefile, and lock files as \"\".",
            shape: Shape::Files,
        },
    ],
    untrusted: true,
    run,
};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Draft {
    yaml: String,
    score: u32,
    gaps: Vec<&'static str>,
    evidence: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
}

fn run(input: &Input, context: &Context) -> Result<String, Stop> {
    let (source, files) = match input.files("files") {
        Some(files) => (None, relative(files)),
        None => repository::fetch(input.text("url"), context).map(|(folder, files)| (Some(folder), files))?,
    };
    let findings = draft::draft(&files)?;
    if findings.is_empty() {
        return Err(repository::no_manifest(source.as_deref().unwrap_or("`files`")).into());
    }
    let text = findings.to_yaml();
    let tree = yaml::parse(&text)?;
    let card = Scorecard::of(&tree);
    let (score, gaps, mut evidence) = (card.all().score, card.gaps(), BTreeMap::new());
    evidence.extend(findings.evidence());
    Ok(json(&Draft { yaml: text.clone(), score, gaps, evidence, source }))
}

/// Callers write `./package.json`, `app\package.json` or a full path. The root is the folder that they all share.
fn relative<'a>(given: Vec<(&str, &'a str)>) -> Files<'a> {
    let normal = |path: &str| {
        path.split(['/', '\\']).filter(|name| !matches!(*name, "" | ".")).collect::<Vec<_>>().join("/")
    };
    let mut files: Files = given.into_iter().map(|(path, text)| (normal(path), text)).collect();
    let first = files[0].0.clone();
    let shared = files
        .iter()
        .map(|(path, _)| path.bytes().zip(first.bytes()).take_while(|(a, b)| a == b).count())
        .min();
    let root =
        first.as_bytes()[..shared.unwrap_or(0)].iter().rposition(|&b| b == b'/').map_or(0, |slash| slash + 1);
    files.iter_mut().for_each(|(path, _)| drop(path.drain(..root)));
    files
}
