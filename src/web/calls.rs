//! The exports for a call that may fetch. `extension/shared/run.ts` drives them.

use std::cell::RefCell;

use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use super::tagged;
use super::values::{from_js, parsed};
use crate::net::{Calls, Exchange};
use crate::tools::Invocation;

thread_local!(static CALLS: RefCell<Calls> = RefCell::default());

#[wasm_bindgen(unchecked_return_type = "{ done: object } | { needs: Rust.Outgoing[] }")]
pub fn step_call(
    id: u32,
    #[wasm_bindgen(unchecked_param_type = "Rust.Surroundings")] surroundings: &JsValue,
    now: f64,
    tool: &str,
    input: &str,
    yaml: Option<String>,
) -> JsValue {
    let invocation = Invocation { tool, input, yaml };
    parsed(&tagged(CALLS.with_borrow_mut(|calls| calls.step(id, invocation, from_js(surroundings), now))))
}

/// The body comes as bytes, since the glue reserves three times a string's length once it meets a letter such as é.
#[wasm_bindgen]
pub fn receive(
    id: u32,
    #[wasm_bindgen(unchecked_param_type = "Rust.FetchRequest")] request: &JsValue,
    #[wasm_bindgen(unchecked_param_type = "Rust.FetchResponse")] response: &JsValue,
    body: Vec<u8>,
) {
    let text = String::from_utf8(body).expect("the host encodes the body as UTF-8");
    let exchange = Exchange::new(from_js(request), from_js(response), text);
    CALLS.with_borrow_mut(|calls| calls.receive(id, exchange));
}

#[wasm_bindgen]
pub fn end_call(id: u32) {
    CALLS.with_borrow_mut(|calls| calls.end(id));
}
