//! `read_files` and `list_files`.

use serde_json::{Value, json};

use crate::common::repo::{FORGES, GITEA, GITHUB, PULL, Repo, commit};
use crate::common::*;

fn on_github(files: &[(&str, &str)], tool: &str, input: Value) -> Value {
    let repo = Repo::with(files);
    GITHUB.open("", |request| repo.serve(request)).call(tool, input).result
}

#[test]
fn after_read_agents_md_any_files_take_one_round_on_every_forge() {
    let files =
        [("AGENTS.md", "Root\n"), ("docs/a b.md", "A\n"), ("lib/cache/b.c", "B\n"), ("link.md", "AGENTS.md")];
    for forge in FORGES {
        let repo = Repo { links: &["link.md"], ..Repo::with(&files) };
        let mut browser = forge.open("", |request| repo.serve(request));
        browser.call("read_agents_md", json!({}));
        let paths = ["./docs/a b.md", "lib/cache/b.c", "link.md", "docs/a b.md"];
        let Outcome { result, rounds } = browser.call("read_files", json!({ "paths": paths }));
        let expected = [("docs/a b.md", "A\n"), ("lib/cache/b.c", "B\n"), ("link.md", "Root\n")];
        assert_eq!(
            result["files"],
            json!(expected.map(|(path, text)| json!({ "path": path, "text": text })))
        );
        assert_eq!(rounds.len(), 1, "{}", forge.root);
    }
}

#[test]
fn a_strangers_commit_is_read_only_when_ref_names_it() {
    let repo = Repo::with(&[("a.md", "Ours\n")]).branch(PULL, &[("a.md", "Theirs\n"), ("b.md", "")]);
    let mut browser = GITHUB.open(&format!("/blob/{}/a.md", commit(1)), |request| repo.serve(request));
    assert_eq!(browser.call("read_files", json!({ "paths": ["a.md"] })).result["files"][0]["text"], "Ours\n");
    assert_eq!(browser.call("list_files", json!({})).result["paths"], json!(["a.md"]));
    let named = browser.call("read_files", json!({ "paths": ["a.md"], "ref": commit(1) })).result;
    assert_eq!(named["files"][0]["text"], "Theirs\n");
}

#[test]
fn a_file_with_no_text_costs_only_itself() {
    let large = "x\n".repeat(150_000);
    let repo =
        Repo::with(&[("a.md", "A\n"), ("b.png", "\0"), ("c.txt", &large), ("d/e", ""), ("f.md", "F\n")]);
    let serve = |request: &forges::net::Request| {
        if request.url.ends_with("f.md") { status(502) } else { repo.serve(request) }
    };
    let paths = ["gone.md", "b.png", "c.txt", "d", "f.md", "a.md"];
    let result = GITEA.open("", serve).call("read_files", json!({ "paths": paths })).result;
    assert_eq!(result["files"], json!([{ "path": "a.md", "text": "A\n" }]));
    let notes = [
        "`gone.md` is no file",
        "`b.png` is not a text",
        "`c.txt` is over",
        "`d` is a folder",
        "`f.md` could not",
    ];
    assert_has(&result["notes"].to_string(), &notes);
    assert_fails(
        &GITEA.open("", serve).call("read_files", json!({ "paths": ["f.md"] })).result,
        "fetch_failed",
        &["502"],
    );
}

#[test]
fn a_long_file_comes_whole_over_several_calls() {
    for (whole, max_bytes) in [("A line with \"é\".\r\n".repeat(5000), None), ("é😀".repeat(20), Some(3))]
    {
        let (mut joined, mut offset) = (String::new(), json!(0));
        while !offset.is_null() {
            let input = json!({ "paths": ["a.md", "b.md"], "offset": offset, "max_bytes": max_bytes });
            let result = on_github(&[("a.md", &whole), ("b.md", "Second\n")], "read_files", input);
            let part = text(&result["files"][0]["text"]);
            offset = result["files"][0]["next_offset"].clone();
            assert!(result.to_string().len() < 36_000 && (max_bytes.is_some() || part.ends_with('\n')));
            assert!(offset.is_null() || result["unread"] == json!(["b.md"]));
            joined += part;
        }
        assert_eq!(joined, whole);
    }
}

#[test]
fn bad_input_is_refused() {
    for (tool, input, words) in [
        ("read_files", json!({}), "Pass `paths`"),
        ("read_files", json!({ "paths": vec!["a"; 21] }), "up to 20"),
        ("read_files", json!({ "paths": ["../x/HEAD/a.md"] }), "leaves the repository"),
        ("read_files", json!({ "paths": ["a.md"], "offset": 99 }), "`offset`"),
        ("list_files", json!({ "glob": "*.{a" }), "not valid"),
    ] {
        assert_fails(&on_github(&[("a.md", "A\n")], tool, input), "invalid_input", &[words]);
    }
}

#[test]
fn a_site_is_asked_only_for_markdown_and_faf_files() {
    let mut browser = Browser::new(|request| ok(&format!("{}\n", request.url)));
    let paths = ["account", "api/me.json", "api/.md", "a.md/b", "me?x=.md", "docs/a.md", "project.faf"];
    let outcome = browser.visit("https://a.test/", &[]).call("read_files", json!({ "paths": paths }));
    let asked = ["me%3Fx%3D.md", "docs/a.md", "project.faf"].map(|path| format!("https://a.test/{path}"));
    assert_eq!(outcome.urls(), asked);
    assert_has(&outcome.result["notes"].to_string(), &["`account` is left out"]);
}

#[test]
fn a_sites_redirect_does_not_lead_past_that_rule() {
    let mut browser = Browser::new(|_| {
        let (response, body) = ok("Private\n");
        (forges::net::Response { redirected_to: Some("https://a.test/account".into()), ..response }, body)
    });
    let result =
        browser.visit("https://a.test/", &[]).call("read_files", json!({ "paths": ["go.md"] })).result;
    assert_eq!(result["files"], json!([]));
    assert_has(&result["notes"].to_string(), &["`go.md` is left out"]);
}

#[test]
fn a_glob_or_a_folder_chooses_the_paths() {
    let files = ["a.md", "docs.txt", "docs/b.md", "docs/old/c.md", "docs/old/d.txt"].map(|path| (path, ""));
    for (glob, expected) in [
        ("", json!(["a.md", "docs.txt", "docs/"])),
        ("docs/", json!(["docs/b.md", "docs/old/"])),
        ("*.md", json!(["a.md", "docs/b.md", "docs/old/c.md"])),
        ("docs/*.md", json!(["docs/b.md"])),
        ("/docs/**/*.{txt,rs}", json!(["docs/old/d.txt"])),
        ("none", json!([])),
    ] {
        let result = on_github(&files, "list_files", json!({ "glob": glob }));
        assert_eq!((&result["paths"], &result["complete"]), (&expected, &json!(true)), "{glob}");
    }
    let shown = on_github(&files, "list_files", json!({ "url": "o/r/docs/old" }));
    assert_eq!(shown["paths"], json!(["docs/old/c.md", "docs/old/d.txt"]));
}

#[test]
fn a_list_says_what_it_leaves_out() {
    for (length, given) in [(1, 300..301), (900, 20..30)] {
        let paths: Vec<String> = (0..500).map(|n| format!("{}{n}", "a".repeat(length))).collect();
        let files: Vec<_> = paths.iter().map(|path| (path.as_str(), "")).collect();
        let result = on_github(&files, "list_files", json!({}));
        assert!(given.contains(&result["paths"].as_array().unwrap().len()) && result["total"] == 500);
        assert_has(text(&result["notes"][0]), &["of 500"]);
    }
    let repo = Repo::with(&[("a.md", ""), ("lib/cache/b.md", "")]);
    let limited = Repo { broken: Some(status(403)), ..repo.clone() };
    for (forge, repo, words) in [(GITEA, repo, "vendored"), (GITHUB, limited, "could not be listed")] {
        let result = forge
            .open("", |request| repo.serve(request))
            .call("list_files", json!({ "glob": "*.md" }))
            .result;
        assert_eq!(result["complete"], false);
        assert_has(&result["notes"].to_string(), &[words]);
    }
}

#[test]
fn a_link_to_a_folder_is_listed_and_read_through() {
    let files = [("api", "services/api"), ("services/api/a.md", "A\n"), ("services/api/b.c", "")];
    for (glob, expected) in [
        ("api/", json!(["services/api/a.md", "services/api/b.c"])),
        ("api/*.md", json!(["services/api/a.md"])),
    ] {
        let result = on_github(&files, "list_files", json!({ "glob": glob }));
        assert_eq!(result["paths"], expected);
        assert_has(&result["notes"].to_string(), &["`api` is a link"]);
    }
    assert_eq!(on_github(&files, "read_files", json!({ "paths": ["api/a.md"] }))["files"][0]["text"], "A\n");
}
