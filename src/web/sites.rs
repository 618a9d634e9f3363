//! The exports for the user's sites. `extension/shared/rules.ts` gives each its types.

use wasm_bindgen::prelude::wasm_bindgen;

use super::{ours, outcome};
use crate::sites::address::Site;
use crate::sites::document::{Document, ResponseHead};
use crate::sites::list::{List, Standing};
use crate::tools::json;

#[wasm_bindgen]
pub fn site(text: &str) -> String {
    outcome(Site::parse(text))
}

#[wasm_bindgen]
pub fn read_list(stored: &str) -> String {
    outcome(List::read(stored))
}

#[wasm_bindgen]
pub fn set_site(stored: &str, origin: &str, setting: &str) -> String {
    outcome(List::read(stored).and_then(|mut list| list.set(origin, ours(setting)).map(|()| list)))
}

#[wasm_bindgen]
pub fn standing(setting: &str, is_granted: bool) -> String {
    json(&Standing::of(ours(setting), is_granted))
}

#[wasm_bindgen]
pub fn judge(origin: &str, document: &str, seen: &str) -> String {
    json(&ours::<Document>(document).judge(origin, ours::<Option<ResponseHead>>(seen).as_ref()))
}

#[wasm_bindgen]
pub fn judge_probe(origin: &str, document: &str, answer: &str) -> String {
    json(&ours::<Document>(document).judge_probe(origin, &ours(answer)))
}
