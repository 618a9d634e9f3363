//! The module's exports, and its one call into the browser.
//!
//! Values cross as JSON text, which is also how they cross Chrome's ports. An export that can fail returns
//! a `Failure` in place of its value. The small module for pages has only `call`.

#[cfg(feature = "whole")]
mod calls;
#[cfg(feature = "whole")]
mod sites;
#[cfg(feature = "whole")]
mod views;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::context::Context;
use crate::net::Step;
use crate::tools::{Invocation, json};
use crate::url::Url;

impl Url {
    pub fn parse(text: &str) -> Option<Self> {
        let url = web_sys::Url::new(text).ok()?;
        Some(Self {
            protocol: url.protocol(),
            has_credentials: !url.username().is_empty() || !url.password().is_empty(),
            hostname: url.hostname(),
            port: url.port(),
            pathname: url.pathname(),
            search: url.search(),
            hash: url.hash(),
        })
    }
}

#[cfg(feature = "whole")]
fn outcome(result: Result<impl serde::Serialize, crate::failure::Failure>) -> String {
    result.map_or_else(|failure| json(&failure), |value| json(&value))
}

/// What the extension's own code sends is well formed, or it is a bug that must not pass quietly.
#[cfg(feature = "whole")]
fn ours<'a, T: serde::Deserialize<'a>>(text: &'a str) -> T {
    serde_json::from_str(text).expect("the extension sends what the generated types describe")
}

/// A step as JSON: `{ "done": RESULT }`, `{ "needs": [REQUEST] }` or `{ "elsewhere": true }`.
fn tagged(step: Step) -> String {
    match step {
        Step::Done(result) => ["{\"done\":", &result, "}"].concat(),
        Step::Needs(requests) if cfg!(feature = "whole") => ["{\"needs\":", &json(&requests), "}"].concat(),
        _ => "{\"elsewhere\":true}".into(),
    }
}

/// A panic would otherwise reach the host as a bare trap. This way it is an exception that says where and why.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// Runs a tool with no page and no network.
#[wasm_bindgen]
pub fn call(tool: &str, input: &str, yaml: Option<String>) -> String {
    tagged(Step::of(Invocation { tool, input, yaml }.run(&Context::default()), true))
}
