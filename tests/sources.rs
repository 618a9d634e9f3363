//! Which addresses are read for a link or a page, and what each answer means.

mod common;
use common::*;
use faf_webmcp::source::net::{Fault, Response};
use serde_json::{Value, json};

const RAW: &str = "GET https://raw.githubusercontent.com/";

fn tried(input: Value, page: Option<&str>) -> Vec<String> {
    let (result, rounds) = online("score_faf", input, page, |_| status(404));
    assert_fails(&result, "not_found", &["draft_faf"]);
    rounds.concat().iter().map(|request| request.replace(RAW, "").replace("GET ", "")).collect()
}

fn answered(response: Response) -> Value {
    online("score_faf", json!({ "url": "https://faf.one/a.faf" }), None, |_| response.clone()).0
}

#[test]
fn every_spelling_of_a_repository_means_its_default_branch() {
    for url in [
        "o/r",
        "github.com/o/r",
        "www.github.com/o/r/",
        " https://GitHub.com/o/r.git ",
        "http://github.com/o/r?tab=readme#top",
        "git@github.com:o/r.git",
        "git+https://github.com/o/r.git",
        "https://github.com/o/r/issues/3",
    ] {
        assert_eq!(tried(json!({ "url": url }), None), ["o/r/HEAD/project.faf", "o/r/HEAD/.faf"], "{url}");
    }
}

#[test]
fn a_link_can_name_a_folder_a_file_or_the_well_known_paths() {
    let tried = |url| tried(json!({ "url": url }), None);
    assert_eq!(tried("github.com/o/r/tree/v1/a%20b"), ["o/r/v1/a%20b/project.faf", "o/r/v1/a%20b/.faf"]);
    assert_eq!(tried("github.com/o/r/blob/main/x.faf#L3"), ["o/r/main/x.faf"]);
    assert_eq!(tried("github.com/o/r/raw/refs/heads/main/x.yaml"), ["o/r/refs/heads/main/x.yaml"]);
    assert_eq!(
        tried("https://raw.githubusercontent.com/o/mcp/main/"),
        ["o/mcp/main/project.faf", "o/mcp/main/.faf"]
    );
    assert_eq!(
        tried("faf.one"),
        [
            "https://faf.one/.well-known/faf",
            "https://faf.one/.well-known/project.faf",
            "https://faf.one/project.faf"
        ]
    );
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
    ] {
        assert_fails(&call("score_faf", json!({ "url": url })), "invalid_url", &["refused"]);
    }
}

#[test]
fn the_final_address_is_checked_again() {
    for landed in ["https://example.test/a", "https://faf.one/mcp"] {
        assert_fails(
            &answered(Response { final_url: Some(landed.into()), ..ok("a: b") }),
            "invalid_url",
            &["after a redirect"],
        );
    }
    assert_eq!(
        answered(Response { final_url: Some("https://faf.one/b".into()), ..ok("a: b") })["source"],
        "https://faf.one/b"
    );
}

#[test]
fn a_github_page_means_the_file_shown_else_its_folder_then_the_root() {
    let tried = |path: &str| {
        tried(json!({}), Some(&format!("https://github.com/o/r{path}")))
            .into_iter()
            .filter(|url| !url.ends_with("/.faf"))
            .collect::<Vec<_>>()
    };
    assert_eq!(tried("/pulls"), ["o/r/HEAD/project.faf"]);
    assert_eq!(tried("/commit/abc123"), ["o/r/abc123/project.faf"]);
    assert_eq!(tried("/blob/main/a/x.faf"), ["o/r/main/a/x.faf"]);
    assert_eq!(tried("/blob/main/a/b/x.rs"), ["o/r/main/a/b/project.faf", "o/r/main/project.faf"]);
    assert_eq!(
        tried("/tree/fix/typo/a"),
        ["o/r/fix/typo/a/project.faf", "o/r/fix/project.faf", "o/r/fix/typo/project.faf"]
    );
    assert_fails(
        &online("score_faf", json!({}), Some("https://github.com/"), |_| unreachable!()).0,
        "not_found",
        &["repository"],
    );
}

#[test]
fn any_other_page_means_its_own_origin() {
    assert_eq!(
        tried(json!({}), Some("http://localhost:5173/a/b.faf?x#y")),
        ["http://localhost:5173/a/b.faf?x"]
    );
    assert_eq!(tried(json!({}), Some("https://a.test/x?y"))[2], "https://a.test/project.faf");
}

#[test]
fn a_static_hosts_403_does_not_hide_a_later_file_and_is_reported_if_there_is_none() {
    let on =
        |serve: &dyn Fn(&str) -> Response| online("score_faf", json!({}), Some("https://a.test/"), serve).0;
    assert_eq!(
        on(&|url| if url.contains("well-known") { status(403) } else { ok("a: b") })["source"],
        "https://a.test/project.faf"
    );
    assert_fails(&on(&|_| status(403)), "fetch_failed", &["403"]);
}

#[test]
fn each_kind_of_answer_has_its_error() {
    let fault = |fault| answered(Response { fault: Some(fault), ..ok("") });
    assert_fails(&fault(Fault::Timeout), "fetch_failed", &["10 seconds"]);
    assert_fails(&fault(Fault::Cancelled), "fetch_failed", &["cancelled"]);
    assert_fails(&fault(Fault::TooLarge), "too_large", &["256 KiB"]);
    assert_fails(&fault(Fault::NotUtf8), "invalid_yaml", &["UTF-8"]);
    assert_fails(&answered(status(500)), "fetch_failed", &["500"]);
    assert_fails(
        &answered(Response { headers: vec![("retry-after".into(), "60".into())], ..status(429) }),
        "fetch_failed",
        &["rate limit", "60 seconds"],
    );
    assert_fails(&answered(ok("\n<!DOCTYPE html>")), "not_found", &["https://faf.one/a.faf"]);
    assert_eq!(answered(ok("a: b: c"))["source"], "https://faf.one/a.faf");
}
