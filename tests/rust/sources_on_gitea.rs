//! Gitea, whose listing leaves out what it takes for vendored.

use serde_json::{Value, json};

use crate::common::repo::*;
use crate::common::*;

fn repo() -> Repo {
    Repo::with(&[
        ("README.md", ""),
        ("AGENTS.md", "Root.\n@deps/RULES.md\n"),
        ("deps/RULES.md", "deps\n"),
        (".github/LLM_POLICY.md", "policy\n"),
        (".github/instructions/c/a.instructions.md", "---\napplyTo: \"**/*.c\"\n---\nc\n"),
        ("lib/cache/AGENTS.md", "cache\n"),
        ("lib/cache/a.c", ""),
    ])
    .branch(
        "next",
        &[("README.md", ""), ("AGENTS.md", "next\n"), ("lib/AGENTS.md", "lib\n"), ("lib/a.c", "")],
    )
}

#[track_caller]
fn paths(result: &Value) -> Vec<&str> {
    let files = result["instructions"].as_array().unwrap_or_else(|| panic!("{result}"));
    files.iter().map(|file| text(&file["path"])).collect()
}

#[test]
fn hidden_instructions_imports_and_rules_are_given() {
    let repo = repo();
    let result = GITEA
        .open("", |request| repo.serve(request))
        .call("read_agents_md", json!({ "paths": ["lib/cache/a.c"] }))
        .result;
    assert_eq!(
        paths(&result),
        [
            ".github/LLM_POLICY.md",
            "AGENTS.md",
            "deps/RULES.md",
            "lib/cache/AGENTS.md",
            ".github/instructions/c/a.instructions.md"
        ]
    );
    assert_eq!(result["notes"], json!([]));
}

#[test]
fn rules_in_hidden_folders_apply_and_a_hidden_folder_is_listed_by_name() {
    let files = [
        ("README.md", ""),
        (".claude/rules/cache/a.md", "a\n"),
        ("deps/.claude/rules/b.md", "b\n"),
        ("deps/b.c", ""),
    ];
    let repo = Repo::with(&files);
    let mut browser = GITEA.open("", |request| repo.serve(request));
    let result = browser.call("read_agents_md", json!({ "paths": "deps/b.c" })).result;
    assert_eq!((paths(&result), &result["notes"]), (vec![files[1].0, files[2].0], &json!([])));
    let mut browser = GITEA.open("", |request| repo.serve(request));
    assert_eq!(
        browser.call("list_files", json!({ "glob": "deps/*.c" })).result["paths"],
        json!(["deps/b.c"])
    );
}

#[test]
fn only_a_file_that_may_be_hidden_is_asked_for_by_name() {
    let files = [
        ("README.md", ""),
        ("app/build.gradle", "plugins { id 'java' }\n"),
        ("app/gradlew", ""),
        ("app/src/main/java/App.java", ""),
    ];
    let repo = Repo::with(&files);
    let outcome = GITEA.open("", |request| repo.serve(request)).call("emit_agents_md", json!({}));
    assert_has(text(&outcome.result["markdown"]), &["./gradlew test"]);
    let asked = outcome.urls().join(" ");
    for needless in ["Makefile", ".tool-versions", "__init__.py", "mise", "rules"] {
        assert!(!asked.contains(needless), "{needless} in {asked}");
    }
}

#[test]
fn signing_out_makes_no_file_absent_and_signing_in_again_works_at_once() {
    let (repo, is_signed_in) = (repo(), std::cell::Cell::new(false));
    let mut browser =
        GITEA.open("", |request| if is_signed_in.get() { repo.serve(request) } else { status(404) });
    let mut call = |signed_in, tool, input| {
        is_signed_in.set(signed_in);
        browser.call(tool, input).result
    };
    let hidden = || json!({ "paths": ["lib/cache/AGENTS.md"] });
    assert_fails(&call(false, "read_agents_md", json!({})), "not_found", &["sign in"]);
    assert!(paths(&call(true, "read_agents_md", json!({}))).contains(&"AGENTS.md"));
    assert_fails(&call(false, "read_files", hidden()), "fetch_failed", &["sign-in may have ended"]);
    assert_eq!(call(true, "read_files", hidden())["files"][0]["text"], "cache\n");
}

#[test]
fn a_path_that_is_not_from_the_root_is_pointed_out() {
    let repo = repo();
    let input = json!({ "paths": ["/home/me/r/lib/a.c"] });
    let result = GITEA.open("", |request| repo.serve(request)).call("read_agents_md", input).result;
    assert_has(&result["notes"].to_string(), &["starts in no folder"]);
}

#[test]
fn a_link_into_a_hidden_folder_is_followed() {
    let files = [("AGENTS.md", ".github/instructions/all.md"), (".github/instructions/all.md", "all\n")];
    let repo = Repo { links: &["AGENTS.md"], ..Repo::with(&files) };
    let result = GITEA.open("", |request| repo.serve(request)).call("read_agents_md", json!({})).result;
    assert_eq!(result["instructions"][0]["text"], "all\n");
}

#[test]
fn a_hidden_folder_can_be_reached_by_a_link_of_either_kind() {
    let files =
        [("README.md", ""), ("deps/a/b.c", ""), ("src/cache/AGENTS.md", "cache\n"), ("src/ln", "cache")];
    let repo = Repo { links: &["src/ln"], ..Repo::with(&files) };
    let call = |tool, input| GITEA.open("", |request| repo.serve(request)).call(tool, input).result;
    let url = format!("{}/src/branch/main/deps", GITEA.root);
    assert_eq!(call("read_agents_md", json!({ "url": url }))["instructions"], json!([]));
    assert_eq!(call("read_files", json!({ "paths": ["src/ln/AGENTS.md"] }))["files"][0]["text"], "cache\n");
    let result = call("read_agents_md", json!({ "paths": ["src/ln/a.c"] }));
    assert_eq!(result["instructions"][0]["text"], "cache\n", "{result}");
}

#[test]
fn a_broken_link_is_not_taken_for_a_text() {
    let repo =
        Repo { links: &["AGENTS.md"], ..Repo::with(&[("README.md", ""), ("AGENTS.md", ".cursorrules")]) };
    let result = GITEA.open("", |request| repo.serve(request)).call("read_agents_md", json!({})).result;
    assert_eq!(result["instructions"], json!([]));
    assert_has(&result["notes"].to_string(), &["AGENTS.md", "link"]);
}

#[test]
fn a_file_tree_that_fails_fails_the_call_and_one_that_is_missing_costs_a_note() {
    let repo = repo();
    let read = |code| {
        let serve = |request: &forges::net::Request| {
            if request.url.contains("tree-view") { status(code) } else { repo.serve(request) }
        };
        GITEA.open("/src/branch/main/lib/cache", serve).call("read_agents_md", json!({})).result
    };
    assert_fails(&read(502), "fetch_failed", &["tree-view", "502"]);
    assert_eq!(paths(&read(404)), ["AGENTS.md", "deps/RULES.md", "lib/cache/AGENTS.md"]);
    assert_has(text(&read(404)["notes"][0]), &["`.github`"]);

    let serve = |request: &forges::net::Request| {
        if request.url.contains("tree-view") { status(404) } else { repo.serve(request) }
    };
    let in_hidden_folder = json!({ "paths": ["deps/a.c"] });
    let result = GITEA.open("", serve).call("read_agents_md", in_hidden_folder).result;
    assert!(!result["notes"].to_string().contains("starts in no folder"), "{result}");
}

#[test]
fn every_page_of_a_branch_means_that_branch() {
    let repo = repo();
    let raw_page = |forge: Forge| Forge { clues: &[("pre", "text")], ..forge };
    for (forge, route, expected) in [
        (GITEA, "/_new/next/lib", &["AGENTS.md", "lib/AGENTS.md"][..]),
        (GITEA, "/find/branch/next", &["AGENTS.md"]),
        (raw_page(GITEA), "/raw/branch/next/lib/a.c", &["AGENTS.md", "lib/AGENTS.md"]),
        (raw_page(GITLAB), "/-/raw/next/lib/a.c", &["AGENTS.md", "lib/AGENTS.md"]),
    ] {
        let result =
            forge.open(route, |request| repo.serve(request)).call("read_agents_md", json!({})).result;
        assert_eq!(
            (paths(&result), text(&result["instructions"][0]["text"])),
            (expected.into(), "next\n"),
            "{route}"
        );
    }
}
