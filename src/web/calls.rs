//! The exports for a call that may fetch. `extension/shared/run.ts` drives them.

use std::cell::RefCell;

use wasm_bindgen::prelude::wasm_bindgen;

use super::{ours, tagged};
use crate::net::{Calls, Exchange};
use crate::tools::{Invocation, json};

thread_local!(static CALLS: RefCell<Calls> = RefCell::default());

#[wasm_bindgen]
pub fn step_call(
    id: u32,
    tool: &str,
    input: &str,
    yaml: Option<String>,
    surroundings: &str,
    now: f64,
) -> String {
    let invocation = Invocation { tool, input, yaml };
    tagged(CALLS.with_borrow_mut(|calls| calls.step(id, invocation, ours(surroundings), now)))
}

/// The body comes as bytes, since the glue reserves three times a string's length once it meets a letter such as é.
#[wasm_bindgen]
pub fn receive(id: u32, request: &str, response: &str, body: Vec<u8>) -> String {
    let text = String::from_utf8(body).expect("the host encodes the body as UTF-8");
    let exchange = Exchange::new(ours(request), ours(response), text);
    json(&CALLS.with_borrow_mut(|calls| calls.receive(id, exchange)))
}

#[wasm_bindgen]
pub fn end_call(id: u32) {
    CALLS.with_borrow_mut(|calls| calls.end(id));
}
