//! The exports that only the popup and the workbench use.

use wasm_bindgen::prelude::wasm_bindgen;

use super::ours;
use crate::source::forge::editor::Editor;
use crate::tools::json;

#[wasm_bindgen]
pub fn commit_link(editor: &str, path: &str, text: &str, exists: bool) -> String {
    json(&ours::<Editor>(editor).link(path, text, exists))
}
