//! The tools. Each file holds one: its descriptor, its result and what it does.

pub mod draft_faf;
pub mod edit_faf;
pub mod emit_agents_md;
pub mod fill_6ws;
mod input;
pub mod inspect;
pub mod open_project;
pub mod read_agents_md;
pub mod score_faf;

use serde::Serialize;

use crate::context::{Context, Stop, Surroundings, in_whole_module};
use crate::failure::{Code, Failure, excerpt};
use crate::limits::RESULT_BYTES;
use crate::net::Step;
use input::Input;
pub use input::{Param, Shape};

/// What agents are offered.
pub const TOOLS: &[&Tool] = &[
    &read_agents_md::TOOL,
    &score_faf::TOOL,
    &emit_agents_md::TOOL,
    &fill_6ws::TOOL,
    &draft_faf::TOOL,
    &edit_faf::TOOL,
];
/// What only the popup and the workbench call.
const VIEW_TOOLS: &[&Tool] = &[&inspect::TOOL, &open_project::TOOL];

pub struct Tool {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    pub params: &'static [Param],
    /// Whether the result can carry text from a file.
    pub untrusted: bool,
    run: fn(&Input, &Context) -> Result<String, Stop>,
}

impl Tool {
    /// The WebMCP descriptor, less its `execute`.
    pub fn descriptor(&self) -> serde_json::Value {
        let properties: serde_json::Map<_, _> =
            self.params.iter().map(|param| (param.name.into(), param.schema())).collect();
        serde_json::json!({
            "name": self.name,
            "title": self.title,
            "description": self.description,
            "inputSchema": { "type": "object", "properties": properties, "additionalProperties": false },
            "annotations": { "readOnlyHint": true, "untrustedContentHint": self.untrusted },
        })
    }
}

/// One call of a tool, as the host passes it.
pub struct Invocation<'a> {
    pub tool: &'a str,
    /// JSON.
    pub input: &'a str,
    /// The `yaml` parameter, if it comes apart from the others, which spares escaping it and reading it back.
    pub yaml: Option<String>,
}

impl Invocation<'_> {
    /// The result as JSON.
    pub fn run(self, context: &Context) -> Result<String, Stop> {
        let tool = find(self.tool)?;
        let result = (tool.run)(&Input::parse(self.input, self.yaml, tool.params)?, context)?;
        if result.len() > RESULT_BYTES { Err(Failure::result_too_large().into()) } else { Ok(result) }
    }
}

fn find(name: &str) -> Result<&'static Tool, Stop> {
    if let Some(tool) = TOOLS.iter().find(|tool| tool.name == name) {
        return Ok(tool);
    }
    in_whole_module()?;
    let tool = VIEW_TOOLS.iter().find(|tool| tool.name == name).copied();
    tool.ok_or_else(|| Code::InvalidInput.because(format!("No tool is named `{}`.", excerpt(name))).into())
}

/// Runs a tool where there is no page and no network. Returns the result or the [`Failure`], as JSON.
pub fn call(tool: &str, input: &str) -> String {
    let context = Context { surroundings: Some(Surroundings::default()), ..Context::default() };
    match Step::of(Invocation { tool, input, yaml: None }.run(&context), true) {
        Step::Done(result) => result,
        _ => json(&Code::Unavailable.because("There is no network here. Pass the text itself.")),
    }
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results are plain data with string keys")
}
