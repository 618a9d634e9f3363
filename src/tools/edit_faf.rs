use serde::Serialize;

use super::input::{Input, URL, YAML};
use super::score_faf::Score;
use super::{Param, Shape, Tool, json};
use crate::faf::score::Scorecard;
use crate::faf::{six_ws, yaml};
use crate::failure::Code;
use crate::source::net::{Context, Stop};

pub const TOOL: Tool = Tool {
    name: "edit_faf",
    title: "Edit a .faf file",
    description: "Sets values in a .faf file, keeps every other byte, and returns the new text with its score. \
                  It writes nowhere.",
    params: &[
        YAML,
        URL,
        Param {
            name: "set",
            description: "Paths such as \"human_context.who\", each to its new text.",
            shape: Shape::Edits,
        },
    ],
    untrusted: true,
    run,
};

#[derive(Serialize)]
struct Edited<'a> {
    #[serde(flatten)]
    score: Score,
    yaml: &'a str,
}

fn run(input: &Input, context: &Context) -> Result<String, Stop> {
    let document = input.document_or_draft(context)?;
    let mut text = document.text.to_string();
    for (path, value) in input.edits("set") {
        let (Some(key), Some(answer)) = (path.strip_prefix("human_context."), value.as_str()) else {
            return Err(Code::InvalidInput.because("Only the six Ws can be set.").into());
        };
        text = six_ws::with_answer(&text, key, answer)?;
    }
    let score = Score::new(&Scorecard::of(&yaml::parse(&text)?), document.source.as_deref());
    Ok(json(&Edited { score, yaml: &text }))
}
