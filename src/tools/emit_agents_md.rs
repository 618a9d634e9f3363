use serde::Serialize;

use super::input::{Input, URL, YAML};
use super::{Param, Shape, Tool, json};
use crate::faf::agents::{self, Detail, Options, Rendered};
use crate::source::net::{Context, Stop};

pub const TOOL: Tool = Tool {
    name: "emit_agents_md",
    title: "Write AGENTS.md",
    description: "Returns a project's AGENTS.md from its .faf file: how to build and test it, where \
                  things live, its conventions and guardrails. With no input, reads this page's own project. \
                  Call it before working on a repository.",
    params: &[
        YAML,
        URL,
        Param {
            name: "detail",
            description: "\"minimal\" keeps only the commands, stack and 6Ws. The default is \"full\".",
            shape: Shape::OneOf(&["minimal", "full"]),
        },
        Param::text("existing", "The current AGENTS.md. Only its faf block is replaced."),
    ],
    untrusted: true,
    run,
};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct AgentsMd {
    markdown: String,
    notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
}

fn run(input: &Input, context: &Context) -> Result<String, Stop> {
    let document = input.document(context)?;
    let detail = if input.text("detail") == Some("minimal") { Detail::Minimal } else { Detail::Full };
    let options = Options { detail, drafted: None };
    let rendered = match input.text("existing") {
        Some(existing) => agents::merge(existing, &document.text, &options),
        None => agents::render(&document.text, &options),
    };
    let Rendered { markdown, notes } = rendered.map_err(|failure| document.blame(failure))?;
    Ok(json(&AgentsMd { markdown, notes, source: document.source.clone() }))
}
