//! The exports for the user's sites. `extension/shared/rules.ts` gives each its types.

use wasm_bindgen::prelude::wasm_bindgen;

use super::{ours, outcome};
use crate::sites::address::Site;
use crate::sites::headers::Permits;
use crate::sites::list::List;
use crate::sites::plan::Plan;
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
pub fn plan(stored: &str) -> String {
    outcome(List::read(stored).map(|list| Plan::of(&list)))
}

#[wasm_bindgen]
pub fn set_site(stored: &str, origin: &str, setting: &str) -> String {
    outcome(List::read(stored).and_then(|mut list| list.set(origin, ours(setting)).map(|()| list)))
}

#[wasm_bindgen]
pub fn permits(origin: &str, headers: &str, allow: &str) -> String {
    json(&Permits::of(origin, &ours::<Vec<_>>(headers), &ours::<Vec<_>>(allow)))
}
