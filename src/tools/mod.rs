//! The tools. Each file holds one: its descriptor, its result and what it does.

pub mod draft_faf;
pub mod edit_faf;
pub mod emit_agents_md;
pub mod fill_6ws;
mod input;
pub mod inspect;
pub mod score_faf;

use serde::Serialize;

use crate::failure::{Code, Failure, excerpt};
use crate::limits::RESULT_BYTES;
use crate::source::net::{Context, Stop};
use input::Input;
pub use input::{Param, Shape};

/// What agents are offered.
pub const TOOLS: &[&Tool] =
    &[&score_faf::TOOL, &emit_agents_md::TOOL, &fill_6ws::TOOL, &draft_faf::TOOL, &edit_faf::TOOL];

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

/// Runs a tool on its JSON input. Returns JSON: an object, which is the result or a [`Failure`], or an
/// array of the requests to make before calling again.
pub fn call(name: &str, input: &str, context: &Context) -> String {
    call_with_yaml(name, input, None, context)
}

/// [`call`] with the `yaml` parameter apart from the others, which spares escaping it and reading it back.
pub fn call_with_yaml(name: &str, input: &str, yaml: Option<String>, context: &Context) -> String {
    let run = || {
        let tool = TOOLS.iter().chain(&[&inspect::TOOL]).find(|tool| tool.name == name).copied();
        let tool =
            tool.ok_or_else(|| Code::InvalidInput.because(format!("No tool is named `{}`.", excerpt(name))))?;
        let result = (tool.run)(&Input::parse(input, yaml, tool.params)?, context)?;
        if result.len() > RESULT_BYTES { Err(Failure::result_too_large().into()) } else { Ok(result) }
    };
    run().unwrap_or_else(|stop| match stop {
        Stop::Needs(requests) => json(&requests),
        Stop::Failed(failure) => json(&failure),
    })
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results are plain data with string keys")
}
