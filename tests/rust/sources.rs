//! Which project a link or a page means, and what each answer from the network means.

use crate::common::repo::{GITEA, RAW, Repo};
use crate::common::*;
use forges::net::{Fault, Response};
use serde_json::{Value, json};

const FAF: &str = "project: {name: a}\n";
const DEPENDABOT: &str = "dependabot/npm_and_yarn/packages/api/left-pad-1.3.0";

fn monorepo() -> Repo {
    let files = [
        ("README.md", "# Title\n\ntext: more: text\n"),
        ("project.faf", FAF),
        ("docs/a b.md", ""),
        ("docs/other.faf", FAF),
        ("packages/api/package.json", "{}"),
        ("packages/api/project.faf", FAF),
        ("packages/api/src/index.ts", ""),
        ("projects/web/.faf", FAF),
        ("src/lib.rs", ""),
    ];
    let branches = ["next", "JIRA-123/fix", "feature/docs", DEPENDABOT, "refs/pull/7/head"];
    branches.into_iter().fold(Repo::with(&files), |github, name| github.branch(name, &files))
}

/// With a listing, with a rate limit, and with answers of an unknown shape.
fn conditions(github: Repo) -> [Repo; 4] {
    [None, Some(status(403)), Some(status(429)), Some(ok(r#"{"paths": [{"name": "a"}]}"#))]
        .map(|broken| Repo { broken, ..github.clone() })
}

fn by_link(github: &Repo, tool: &str, url: &str) -> Outcome {
    Browser::new(|request| github.serve(request)).call(tool, json!({ "url": url }))
}

fn on_page(github: &Repo, tool: &str, path: &str) -> Outcome {
    Browser::new(|request| github.serve(request))
        .visit(&format!("https://github.com/o/r{path}"), &[])
        .call(tool, json!({}))
}

/// The ref and the path of the file that was read.
#[track_caller]
fn file_read(Outcome { result, .. }: &Outcome) -> String {
    let source = result["source"].as_str().unwrap_or_else(|| panic!("{result}"));
    source.replace(RAW, "").replace("https://github.com/o/r/raw/", "")
}

fn answered(answer: Answer) -> Value {
    Browser::new(|_| answer.clone()).call("score_faf", json!({ "url": "https://faf.one/a.faf" })).result
}

#[test]
fn each_spelling_of_a_link_names_what_it_says() {
    for github in conditions(monorepo()) {
        for (url, file) in [
            ("o/r", "HEAD/project.faf"),
            ("github:o/r", "HEAD/project.faf"),
            ("www.github.com/o/r/", "HEAD/project.faf"),
            (" https://GitHub.com/o/r.git ", "HEAD/project.faf"),
            ("http://github.com/o/r?tab=readme#top", "HEAD/project.faf"),
            ("git@github.com:o/r.git", "HEAD/project.faf"),
            ("ssh://git@github.com:22/o/r.git", "HEAD/project.faf"),
            ("git+https://github.com/o/r.git", "HEAD/project.faf"),
            ("https://github.com/o/r/issues/3", "HEAD/project.faf"),
            ("https://github.com/o/r/projects/1", "HEAD/project.faf"),
            ("o/r#next", "next/project.faf"),
            ("git+ssh://git@github.com/o/r.git#JIRA-123/fix", "JIRA-123/fix/project.faf"),
            ("git+ssh://git@github.com:o/r.git#next", "next/project.faf"),
            ("o/r/packages/api", "HEAD/packages/api/project.faf"),
            ("o/r/projects/web", "HEAD/projects/web/.faf"),
            ("github.com/o/r/packages/api", "HEAD/packages/api/project.faf"),
            ("github:o/r/packages/api/src#next", "next/packages/api/project.faf"),
            ("https://raw.githubusercontent.com/o/r/next/packages/api/", "next/packages/api/project.faf"),
            ("https://raw.githubusercontent.com/o/r/next/README.md", "next/project.faf"),
            ("github.com/o/r/raw/refs/heads/next/docs/other.faf", "refs/heads/next/docs/other.faf"),
        ] {
            let outcome = by_link(&github, "score_faf", url);
            assert_eq!(file_read(&outcome), file, "{url}");
            assert!(!outcome.has_sent_cookies());
        }
    }
}

#[test]
fn a_page_and_its_link_give_the_nearest_file_on_any_branch() {
    for github in conditions(monorepo()) {
        let private = Repo { is_private: true, ..github.clone() };
        for (path, file) in [
            ("", "HEAD/project.faf"),
            ("/pulls", "HEAD/project.faf"),
            ("/blob/main/README.md", "main/project.faf"),
            ("/blob/main/docs/a%20b.md#L3", "main/project.faf"),
            ("/blob/main/docs/other.faf", "main/docs/other.faf"),
            ("/blob/main/packages/api/package.json", "main/packages/api/project.faf"),
            ("/blob/main/packages/api/src/index.ts", "main/packages/api/project.faf"),
            ("/tree/JIRA-123/fix/src", "JIRA-123/fix/project.faf"),
            ("/tree/JIRA-123%2Ffix/packages/api", "JIRA-123/fix/packages/api/project.faf"),
            ("/tree/feature/docs", "feature/docs/project.faf"),
            ("/tree/feature/docs/docs", "feature/docs/project.faf"),
            (
                &format!("/tree/{DEPENDABOT}/packages/api/src"),
                &format!("{DEPENDABOT}/packages/api/project.faf"),
            ),
            ("/compare/main...next", "next/project.faf"),
            ("/pull/7/files", "refs/pull/7/head/project.faf"),
        ] {
            assert_eq!(file_read(&on_page(&github, "score_faf", path)), file, "{path}");
            assert_eq!(file_read(&on_page(&private, "score_faf", path)), file, "private {path}");
            assert_eq!(
                file_read(&by_link(&github, "score_faf", &format!("github.com/o/r{path}"))),
                file,
                "link {path}"
            );
        }
    }
}

#[test]
fn a_link_to_a_file_is_one_request() {
    for url in [
        "github.com/o/r/blob/JIRA-123/fix/docs/other.faf",
        &format!("{RAW}main/project.faf"),
        "o/r/project.faf",
    ] {
        let outcome = by_link(&monorepo(), "score_faf", url);
        assert_eq!((outcome.urls().len(), &outcome.result["populated"]), (1, &json!(1)), "{url}");
    }
}

#[test]
fn a_file_at_any_depth_takes_one_or_two_rounds_and_at_most_four() {
    let github = monorepo();
    for path in ["", "/tree/JIRA-123/fix/packages/api/src"] {
        assert_eq!(on_page(&github, "score_faf", path).rounds.len(), 2);
    }
    assert_eq!(by_link(&github, "score_faf", "o/r/packages/api/src").rounds.len(), 1);
    assert_eq!(by_link(&github, "score_faf", &format!("o/r/tree/{DEPENDABOT}/src")).rounds.len(), 4);
}

#[test]
fn a_link_that_names_nothing_is_never_read_as_the_root() {
    let github = monorepo();
    assert_fails(
        &by_link(&github, "score_faf", "o/r/apps/nope").result,
        "not_found",
        &["no file or folder `apps/nope`"],
    );
    assert_fails(&by_link(&github, "score_faf", "o/r#nope").result, "not_found", &["branch"]);
    for url in ["o/r#semver:^1", "o/r#a/../b", "github.com/o/r/tree/main/a%2F..%2F..%2Fb", "o/r/a%5C..%5Cb"] {
        assert_fails(&call("score_faf", json!({ "url": url })), "invalid_url", &["refused"]);
    }
}

#[test]
fn not_found_claims_only_what_is_known() {
    let bare = Repo::with(&[("README.md", "")]);
    let known = on_page(&bare, "score_faf", "").result;
    assert_fails(&known, "not_found", &["No .faf file", "read_agents_md"]);
    assert!(!text(&known["message"]).contains("private"));
    for tool in ["score_faf", "emit_agents_md", "read_agents_md", "draft_faf", "edit_faf"] {
        let outcome = by_link(&Repo { is_private: true, ..monorepo() }, tool, "o/r");
        assert_fails(&outcome.result, "not_found", &["may be private"]);
        assert!(outcome.urls().len() <= 8 && !text(&outcome.result["message"]).contains("draft_faf"));
    }
    let home =
        Browser::new(|_| unreachable!()).visit("https://github.com/", &[]).call("score_faf", json!({}));
    assert_fails(&home.result, "not_found", &["not part of a repository"]);
}

#[test]
fn the_session_serves_only_the_repository_shown() {
    let github = Repo { is_private: true, ..monorepo() };
    let mut browser = Browser::new(|request| github.serve(request));
    for url in ["o/r/packages/api", "git@github.com:O/R.git", "https://github.com/o/r/blob/next/project.faf"]
    {
        assert_eq!(
            browser
                .visit("https://github.com/o/r/issues", &[])
                .call("score_faf", json!({ "url": url }))
                .result["populated"],
            1
        );
    }
    for page in
        ["https://github.com/o/other", "https://github.com/o/r2", "https://github.com/", "https://a.test/o/r"]
    {
        let outcome = browser.visit(page, &[]).call("score_faf", json!({ "url": "o/r" }));
        assert_fails(&outcome.result, "not_found", &["may be private"]);
        assert!(!outcome.has_sent_cookies());
    }
}

#[test]
fn a_repository_that_the_page_calls_private_is_read_from_the_page_alone() {
    for github in conditions(Repo { is_private: true, ..monorepo() }) {
        let mut browser = Browser::new(|request| github.serve(request));
        browser.visit("https://github.com/o/r", &[("nwo", "o/r"), ("public", "false")]);
        let outcome = browser.call("score_faf", json!({}));
        assert_eq!((outcome.rounds.len(), &outcome.result["populated"]), (2, &json!(1)));
        assert!(outcome.urls().iter().all(|url| url.starts_with("https://github.com/o/r")));
    }
}

#[test]
fn the_session_takes_over_from_a_rate_limited_raw_host() {
    let github = monorepo();
    let mut browser =
        Browser::new(
            |request| if request.url.starts_with(RAW) { status(429) } else { github.serve(request) },
        );
    assert_fails(&browser.call("score_faf", json!({ "url": "o/r" })).result, "fetch_failed", &["rate limit"]);
    assert_eq!(
        browser.visit("https://github.com/o/r", &[]).call("score_faf", json!({})).result["populated"],
        1
    );
}

#[test]
fn a_failed_request_is_not_an_absent_file() {
    for github in conditions(Repo::with(&[("package.json", "{}"), ("README.md", "")])) {
        for code in [429, 500] {
            let mut browser = Browser::new(|request| {
                if request.url.ends_with("/package.json") { status(code) } else { github.serve(request) }
            });
            assert_fails(
                &browser.call("draft_faf", json!({ "url": "o/r" })).result,
                "fetch_failed",
                &["package.json"],
            );
        }
    }
    let github = monorepo();
    let mut browser =
        Browser::new(
            |request| if request.url.starts_with(RAW) { status(404) } else { github.serve(request) },
        );
    assert_fails(&browser.call("score_faf", json!({ "url": "o/r" })).result, "fetch_failed", &["listing"]);
}

#[test]
fn a_repository_with_no_faf_is_drafted_with_or_without_a_listing() {
    let files = [
        ("package.json", r#"{"name": "r", "scripts": {"test": "vitest"}}"#),
        ("pnpm-lock.yaml", ""),
        ("index.js", ""),
        ("CLAUDE.md", "Be kind.\n"),
    ];
    for github in conditions(Repo::with(&files)) {
        let result = on_page(&github, "emit_agents_md", "").result;
        assert_eq!(result["drafted"], true);
        assert_has(text(&result["markdown"]), &["pnpm install", "test"]);
        assert_has(text(&result["notes"][0]), &["instructions of its own", "CLAUDE.md"]);
        assert_eq!(result["notes"].to_string().contains("incomplete"), github.broken.is_some());
    }
}

#[test]
fn a_link_outside_the_policy_causes_no_request() {
    for url in [
        "http://faf.one/a",
        "https://faf.one:8443/a",
        "https://ide.faf.one/a",
        "https://faf.one.example/a",
        "https://faf.one./a",
        "https://faf.one@example.test/a",
        "https://user@faf.one/a",
        "https://example.test\\@faf.one/a",
        "https://faf.one/mcp",
        "https://faf.one/a/MCP-x/b",
        "https://faf.one/%6d%43p",
        "https://faf.one/a%2Fmcp",
        "https://faf.one/%256dcp",
        "https://faf.one/a/../mcp",
        "https://faf.one/m\tcp",
        "file:///a.faf",
        "javascript:alert(1)",
        "https://github.com/o",
        "https://github.com:444/o/r",
        "https://github.com.example/o/r",
        "https://github.com/settings/profile",
        "two words",
        "https://api.github.com/repos/o/r",
        "https://gitlab.com/o/r",
        "git@gitlab.com:o/r.git",
        "gitlab:o/r",
    ] {
        assert_fails(&call("score_faf", json!({ "url": url })), "invalid_url", &["refused"]);
    }
}

#[test]
fn the_final_address_is_checked_again() {
    let landing =
        |landed: &str| answered((Response { redirected_to: Some(landed.into()), ..ok("").0 }, FAF.into()));
    for landed in ["https://example.test/a", "https://faf.one/mcp", "https://api.github.com/a"] {
        assert_fails(&landing(landed), "invalid_url", &["after a redirect"]);
    }
    assert_eq!(landing("https://faf.one/b")["source"], "https://faf.one/b");
}

#[test]
fn a_token_in_a_link_is_sent_and_never_shown() {
    let url = format!("{RAW}main/project.faf?token=SECRET");
    for answer in [ok(FAF), ok("a: b: c"), status(404), status(500)] {
        let outcome = Browser::new(|_| answer.clone()).call("score_faf", json!({ "url": url }));
        assert_eq!(outcome.urls(), [url.as_str()]);
        assert!(!outcome.result.to_string().contains("SECRET"));
    }
}

#[test]
fn each_kind_of_answer_has_its_error() {
    assert_fails(&answered(fault(Fault::Timeout)), "fetch_failed", &["15 seconds"]);
    assert_fails(&answered(fault(Fault::Cancelled)), "fetch_failed", &["cancelled"]);
    assert_fails(&answered(fault(Fault::TooLarge)), "too_large", &["256 KiB"]);
    assert_fails(&answered(ok("\0\u{1}")), "invalid_yaml", &["not a text file"]);
    assert_fails(&answered(status(500)), "fetch_failed", &["500"]);
    let limited = Response { headers: vec![("retry-after".into(), "60".into())], ..status(429).0 };
    assert_fails(&answered((limited, Vec::new())), "fetch_failed", &["rate limit", "60 seconds"]);
    assert_fails(&answered(ok("\n<!DOCTYPE html>")), "not_found", &["https://faf.one/a.faf"]);
    assert_eq!(answered(ok("a: b: c"))["source"], "https://faf.one/a.faf");
}

#[test]
fn a_person_is_not_told_to_call_a_tool() {
    let github = Repo::with(&[("README.md", "")]);
    let mut browser = Browser::new(|request| github.serve(request));
    browser.surroundings.site = None;
    for url in ["o/r", "faf.one", "https://a.test/"] {
        let result = browser.call("score_faf", json!({ "url": url })).result;
        assert!(!text(&result["message"]).contains(['_', '`']), "{result}");
    }
}

#[test]
fn githubs_own_pages_are_no_repositories() {
    for path in ["mcp/github/server", "repos/x", "user-attachments/assets/1", "Settings/profile"] {
        let url = format!("https://github.com/{path}");
        let page = Browser::new(|_| unreachable!()).visit(&url, &[]).call("read_agents_md", json!({})).result;
        assert_fails(&page, "not_found", &["not part of a repository"]);
        assert_fails(&call("read_agents_md", json!({ "url": url })), "invalid_url", &["does not name"]);
    }
}

#[test]
fn a_file_in_another_encoding_is_read_but_never_edited() {
    let utf_16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows_1252 = |text: &str| [b"# caf\xe9\n", text.as_bytes()].concat();
    let github = Repo::with(&[
        ("AGENTS.md", "Be kind.\n"),
        ("requirements.txt", "django\n"),
        ("app.py", ""),
        ("a/.faf", FAF),
    ]);
    for encode in [&utf_16 as &dyn Fn(&str) -> Vec<u8>, &windows_1252] {
        let mut browser = Browser::new(|request| match github.serve(request) {
            (response, text) if request.url.starts_with(RAW) => {
                (response, encode(str::from_utf8(&text).unwrap()))
            }
            answer => answer,
        });
        let mut call = |tool, url| browser.call(tool, json!({ "url": url })).result;
        assert_has(text(&call("read_agents_md", "o/r")["instructions"][0]["text"]), &["Be kind."]);
        assert_has(text(&call("draft_faf", "o/r")["yaml"]), &["Django"]);
        assert_eq!(call("score_faf", "o/r/a")["populated"], 1);
        assert_fails(&call("edit_faf", "o/r/a"), "invalid_yaml", &["Save it as UTF-8"]);
        assert_fails(&call("open_project", "o/r/a"), "invalid_yaml", &["Save it as UTF-8"]);
        assert_eq!(call("open_project", "o/r")["agents"]["problem"], "AGENTS.md is not UTF-8 text.");
    }
}

#[test]
fn a_link_to_a_folder_is_followed_and_a_list_of_paths_is_no_link() {
    let files = [
        ("docs", "site/docs"),
        ("site/docs/a.md", "../b.md"),
        ("site/b.md", "A\n"),
        (".gitignore", "/target"),
    ];
    let input = json!({ "url": "o/r", "paths": ["docs/a.md", ".gitignore"] });
    let github = Repo { links: &["docs", "site/docs/a.md"], ..Repo::with(&files) };
    let result = Browser::new(|request| github.serve(request)).call("read_files", input).result;
    assert_eq!([&result["files"][0]["text"], &result["files"][1]["text"]], ["A\n", "/target"], "{result}");
}

#[test]
fn where_the_forge_says_which_files_are_links_nothing_is_guessed() {
    let files = [
        ("entry.txt", "main.py"),
        ("interpreter", "/usr/bin/python3"),
        (".dockerignore", "main.py"),
        ("main.py", "pass\n"),
    ];
    let repo = Repo { links: &[".dockerignore"], ..Repo::with(&files) };
    let serve = |request: &forges::net::Request| repo.serve(request);
    for (mut browser, url) in [(Browser::new(serve), "o/r"), (GITEA.open("", serve), GITEA.root)] {
        let input = json!({ "url": url, "paths": ["entry.txt", "interpreter", ".dockerignore"] });
        let result = browser.call("read_files", input).result;
        let texts = [0, 1, 2].map(|index| &result["files"][index]["text"]);
        assert_eq!(texts, ["main.py", "/usr/bin/python3", "pass\n"], "{result}");
    }
}

#[test]
fn a_page_whose_name_is_not_utf_8_is_still_in_its_repository() {
    assert_eq!(
        file_read(&on_page(&monorepo(), "score_faf", "/blob/main/packages/api/caf%E9.txt")),
        "main/packages/api/project.faf"
    );
}
