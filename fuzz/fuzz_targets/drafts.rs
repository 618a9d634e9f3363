//! Gives one text to each reader of manifests.
#![no_main]

use faf_webmcp::faf::{draft, yaml};
use faf_webmcp::repository::given::Given;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for name in ["package.json", "Cargo.toml", "pyproject.toml", "go.mod"] {
        if let Ok(Some(draft)) = draft::draft(&Given::new(vec![(name, text), ("Makefile", text)]), "") {
            yaml::parse(&draft.yaml).unwrap();
        }
    }
});
