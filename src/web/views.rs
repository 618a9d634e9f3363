//! The exports that only the popup and the workbench use.

use wasm_bindgen::prelude::wasm_bindgen;

use super::outcome;
use crate::faf::six_ws;

#[wasm_bindgen]
pub fn with_answer(document: &str, key: &str, answer: &str) -> String {
    outcome(six_ws::with_answer(document, key, answer))
}
