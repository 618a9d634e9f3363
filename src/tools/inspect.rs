//! What the popup and the workbench show of a document. It is not offered to agents.

use serde::Serialize;

use super::input::{Input, URL, YAML};
use super::score_faf::Score;
use super::{Tool, json};
use crate::faf::score::Scorecard;
use crate::faf::slots::{SLOTS, SlotState};
use crate::faf::yaml;
use crate::failure::Failure;
use crate::source::net::{Context, Stop};

pub const TOOL: Tool =
    Tool { name: "inspect", title: "", description: "", params: &[YAML, URL], untrusted: true, run };

/// Has the text even where that does not parse, so that a person can mend it.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Inspection {
    yaml: String,
    score: Option<Score>,
    slots: Vec<SlotView>,
    failure: Option<Failure>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SlotView {
    path: &'static str,
    label: &'static str,
    state: SlotState,
    /// Null for a list or a mapping.
    text: Option<String>,
}

fn run(input: &Input, context: &Context) -> Result<String, Stop> {
    let document = input.document(context)?;
    let mut inspection =
        Inspection { yaml: document.text.to_string(), score: None, slots: Vec::new(), failure: None };
    match yaml::parse(&document.text) {
        Ok(tree) => {
            let card = Scorecard::of(&tree);
            inspection.score = Some(Score::new(&card, document.source.as_deref()));
            for ((slot, state), entry) in SLOTS.iter().zip(card.states).zip(card.entries) {
                let text = match entry {
                    Some((_, node)) if node.children().next().is_some() => None,
                    _ => Some(entry.and_then(|(_, node)| node.text()).unwrap_or_default().into()),
                };
                inspection.slots.push(SlotView { path: slot.path, label: slot.label, state, text });
            }
        }
        Err(failure) => inspection.failure = Some(document.blame(failure)),
    }
    Ok(json(&inspection))
}
