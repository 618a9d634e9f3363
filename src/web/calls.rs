//! The exports for a call that may fetch. `extension/engine/run.ts` drives them.

use std::cell::RefCell;

use forges::net::Exchange;
use tools::calls::{Calls, Step};
use tools::{Invocation, json};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use super::values::{from_js, parsed};

thread_local!(static CALLS: RefCell<Calls> = RefCell::default());

#[wasm_bindgen(unchecked_return_type = "{ done: object } | { needs: Rust.Round }")]
pub fn step_call(
    id: u32,
    #[wasm_bindgen(unchecked_param_type = "Rust.Surroundings")] surroundings: &JsValue,
    now: f64,
    tool: &str,
    input: &str,
    yaml: Option<String>,
) -> JsValue {
    let invocation = Invocation { tool, input, yaml: yaml.as_deref() };
    parsed(&match CALLS.with_borrow_mut(|calls| calls.step(id, invocation, from_js(surroundings), now)) {
        Step::Done(result) => format!(r#"{{"done":{result}}}"#),
        Step::Needs(round) => format!(r#"{{"needs":{}}}"#, json(&round)),
    })
}

#[wasm_bindgen]
pub fn receive(
    id: u32,
    #[wasm_bindgen(unchecked_param_type = "Rust.FetchRequest")] request: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Rust.FetchResponse")] response: &JsValue,
    body: &[u8],
) {
    let exchange = Exchange::new(from_js(request), from_js(response), body);
    CALLS.with_borrow_mut(|calls| calls.receive(id, exchange));
}

#[wasm_bindgen]
pub fn end_call(id: u32) {
    CALLS.with_borrow_mut(|calls| calls.end(id));
}

#[wasm_bindgen]
pub fn drop_expired(now: f64) {
    CALLS.with_borrow_mut(|calls| calls.drop_expired(now));
}
