//! The module's exports, and its one call into the browser.
//!
//! Values cross as JSON text, which is also how they cross Chrome's ports. An export that can fail returns
//! a `Failure` in place of its value. `extension/shared/rules.ts` gives each its types.

mod sites;
mod views;

use std::cell::RefCell;

use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::Failure;
use crate::source::meter::Meter;
use crate::source::net::Context;
use crate::tools::{self, json};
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

fn outcome(result: Result<impl Serialize, Failure>) -> String {
    result.map_or_else(|failure| json(&failure), |value| json(&value))
}

/// What the extension's own code sends is well formed, or it is a bug that must not pass quietly.
fn ours<'a, T: serde::Deserialize<'a>>(text: &'a str) -> T {
    serde_json::from_str(text).expect("the extension sends what the generated types describe")
}

#[wasm_bindgen]
pub fn call(tool: &str, input: &str, yaml: Option<String>, context: Option<String>) -> String {
    tools::call_with_yaml(
        tool,
        input,
        yaml,
        &context.map_or(Context { offline: true, ..Context::default() }, |context| ours(&context)),
    )
}

#[wasm_bindgen]
pub fn spend(site: &str, requests: usize, now: f64) -> String {
    thread_local!(static METER: RefCell<Meter> = RefCell::default());
    outcome(METER.with_borrow_mut(|meter| meter.spend(site, requests, now)))
}
