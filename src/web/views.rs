//! The exports that only the popup and the workbench use.

use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use super::values::{from_js, to_js};
use crate::chat::Answer;
use forges::forge::Editor;

#[wasm_bindgen(unchecked_return_type = "Rust.CommitLink")]
pub fn commit_link(
    #[wasm_bindgen(unchecked_param_type = "Rust.ForgeEditor")] editor: &JsValue,
    path: &str,
    exists: bool,
) -> JsValue {
    to_js(&from_js::<Editor>(editor).link(path, exists))
}

#[wasm_bindgen]
pub fn markdown_for_chat(
    #[wasm_bindgen(unchecked_param_type = "Rust.ReadInstructions")] answer: &JsValue,
) -> String {
    from_js::<Answer>(answer).to_markdown()
}
