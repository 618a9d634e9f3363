//! A folder is named only for what it holds.

use crate::support::*;

#[test]
fn a_folder_without_code_is_not_the_source() {
    listed(json!({ "go.mod": "module a", "cmd/a.go": "", "lib/README.md": "" }))
        .has(json!({ "key_files": ["cmd/ — source"] }));
}

#[test]
fn a_folder_without_tests_is_not_the_tests() {
    listed(json!({ "go.mod": "module a", "a.go": "", "spec/a.md": "", "tests/main.go": "", "e2e/a_test.go": "" }))
        .has(json!({ "key_files": ["e2e/ — tests"] }));
}

#[test]
fn tests_need_not_be_in_a_language_that_products_are_written_in() {
    for file in ["test/a.bats", "test/a.t", "test/a.feature"] {
        listed(json!({ "go.mod": "module a", "a.go": "", file: "" }))
            .has(json!({ "key_files": ["test/ — tests"] }));
    }
}
