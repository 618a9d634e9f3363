//! The exports that only the popup and the workbench use.

use wasm_bindgen::prelude::wasm_bindgen;

use super::outcome;
use crate::faf::edit;

#[wasm_bindgen]
pub fn with_answer(document: &str, key: &str, answer: &str) -> String {
    outcome(edit::set(document, &[(&format!("human_context.{key}"), edit::Value::Text(answer))]))
}
