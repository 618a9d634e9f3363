use std::collections::BTreeMap;

use serde::Serialize;

use super::input::Input;
use super::{Param, Shape, Tool, json};
use crate::faf::draft;
use crate::faf::score::Scorecard;
use crate::faf::yaml;
use crate::repository::given::Given;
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
    confirmed: BTreeMap<String, String>,
    notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
}

fn run(input: &Input, context: &Context) -> Result<String, Stop> {
    let (source, files) = match input.files("files") {
        Some(files) => (None, files.into_iter().map(|(path, text)| (path.into(), text)).collect()),
        None => repository::fetch(input.text("url"), context).map(|(folder, files)| (Some(folder), files))?,
    };
    let given = Given::new(files.iter().map(|(path, text)| (path.as_str(), *text)).collect());
    let Some(draft::Draft { yaml, evidence, confirmed, notes }) = draft::draft(&given, "")? else {
        return Err(repository::no_manifest(source.as_deref().unwrap_or("`files`")).into());
    };
    let tree = yaml::parse(&yaml)?;
    let card = Scorecard::of(&tree);
    let (score, gaps) = (card.all().score, card.gaps());
    Ok(json(&Draft { yaml: yaml.clone(), score, gaps, evidence, confirmed, notes, source }))
}
