//! The module's exports, and its one call into the browser.
//!
//! Values cross as JSON text, which is also how they cross Chrome's ports. An export that can fail returns
//! a `Failure` in place of its value. The small module for pages has only `call`.

#[cfg(feature = "whole")]
mod calls;
#[cfg(feature = "whole")]
mod sites;
#[cfg(feature = "whole")]
mod values;
#[cfg(feature = "whole")]
mod views;

use wasm_bindgen::prelude::wasm_bindgen;

use crate::context::Context;
use crate::net::{Outgoing, Step};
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

/// A step as JSON: `{ "done": RESULT }`, `{ "needs": [REQUEST] }` or `{ "elsewhere": true }`.
fn tagged(step: Step) -> String {
    match step {
        Step::Done(result) => ["{\"done\":", &result, "}"].concat(),
        Step::Needs(requests) if cfg!(feature = "whole") => {
            let outgoing: Vec<_> = requests.into_iter().map(Outgoing::of).collect();
            ["{\"needs\":", &json(&outgoing), "}"].concat()
        }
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
