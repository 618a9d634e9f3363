//! The official 33-slot scorer as WASM. Only the benchmark uses it.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn score_faf(yaml: &str) -> Result<String, String> {
    faf_kernel::score(yaml).map(|result| result.to_json())
}
