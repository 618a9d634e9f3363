//! The exports that only the popup and the workbench use.

use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use super::values::{from_js, to_js};
use crate::source::forge::editor::Editor;

#[wasm_bindgen(unchecked_return_type = "Rust.CommitLink")]
pub fn commit_link(
    #[wasm_bindgen(unchecked_param_type = "Rust.ForgeEditor")] editor: &JsValue,
    path: &str,
    text: &str,
    exists: bool,
) -> JsValue {
    to_js(&from_js::<Editor>(editor).link(path, text, exists))
}
