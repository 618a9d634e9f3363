use serde::Serialize;

use super::input::Input;
use super::{Param, Tool, json};
use crate::context::{Context, Stop};
use crate::faf::six_ws::{self, KEYS};

pub const TOOL: Tool = Tool {
    name: "fill_6ws",
    title: "Fill in the six Ws",
    description: "Turns the six Ws of a project into the human_context section of a .faf file, and lists those \
                  still blank. Ask the user for any that you do not know.",
    params: &[
        Param::text("who", "Who is it for?"),
        Param::text("what", "What does it do?"),
        Param::text("why", "Why does it exist?"),
        Param::text("where", "Where does it run?"),
        Param::text("when", "When is it used, or due?"),
        Param::text("how", "How is it built or used?"),
    ],
    untrusted: false,
    run,
};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SixWs {
    yaml: String,
    missing: Vec<&'static str>,
}

fn run(input: &Input, _: &Context) -> Result<String, Stop> {
    Ok(json(&SixWs {
        yaml: six_ws::fragment(KEYS.map(|key| input.text(key).unwrap_or_default())),
        missing: KEYS.into_iter().filter(|key| input.text(key).is_none()).collect(),
    }))
}
