//! A file that a listing hides is asked for, and never taken for absent.

use crate::support::*;

const HIDDEN: &[&str] = &[".github", "gradlew", "deps", ".golangci.yml"];

#[test]
fn a_hidden_workflow_and_wrapper_are_found_in_the_same_round_trip() {
    let files =
        json!({ "build.gradle": "", "gradlew": "", "A.java": "", CI: workflow(&["./gradlew check"]) });
    let tree = Tree::hiding(HIDDEN, files);
    let draft = tree.draft("");
    draft.has(json!({ "commands.test": "./gradlew check", "stack.cicd": "GitHub Actions" }));
    assert_eq!((tree.rounds.borrow().len(), draft.notes.len()), (1, 0));
}

#[test]
fn any_other_hidden_file_that_a_reader_asks_about_is_found() {
    Tree::hiding(HIDDEN, json!({ "go.mod": "module a", "a.go": "", ".golangci.yml": "" }))
        .draft("")
        .has(json!({ "commands.lint": "golangci-lint run" }));
}

#[test]
fn a_project_in_a_hidden_folder_is_drafted_from_there() {
    let files = json!({ "go.mod": "module a", "a.go": "", "deps/b/Cargo.toml": "[package]\nname = 'b'" });
    let tree = Tree::hiding(HIDDEN, files);
    tree.draft("deps/b").has(json!({ "project.name": "b", "commands.test": "(cd deps/b && cargo test)" }));
    tree.draft("deps/c").has(json!({ "project.name": "a" }));
}

#[test]
fn nothing_is_ruled_out_for_lack_of_files_that_may_be_hidden() {
    let files = json!({ "go.mod": "module a", "a.go": "" });
    listed(files.clone()).has(json!({ "stack.css": "slotignored", "stack.workspaces": "slotignored" }));
    Tree::hiding(HIDDEN, files).draft("").has(json!({ "stack.css": "", "stack.workspaces": "" }));
}

#[test]
fn what_a_listing_cannot_show_is_not_stated() {
    let files = json!({
        "package.json": { "private": true, "workspaces": ["packages/*"] },
        "packages/a/package.json": { "name": "a" },
        "packages/a/index.js": "",
        "packages/b/package.json": { "name": "b" },
        "packages/deps/package.json": { "name": "deps" },
        ".gitattributes": "db/gone.rb linguist-generated\npackages/a/index.js linguist-generated\n",
    });
    Tree::hiding(HIDDEN, files).draft("").has(json!({
        "monorepo.packages_count": "",
        "ai_instructions.warnings": ["Marked as generated, so change their source and not them: `packages/a/index.js`."],
    }));
}
