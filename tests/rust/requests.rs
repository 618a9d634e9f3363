//! What is reused between calls, and how many requests a site may cause.

use crate::common::repo::{RAW, Repo, commit};
use crate::common::*;
use forges::net::{Outgoing, Request, Via, Wanted};
use serde_json::json;
use tools::calls::Step;

const PAGE: &str = "https://github.com/o/r";

fn project() -> Repo {
    Repo::with(&[
        ("AGENTS.md", "Be kind.\n"),
        ("src/a/b.rs", ""),
        ("project.faf", "project: {name: a}\ncommands: {test: make}\n"),
        ("Cargo.toml", "[package]\nname = \"a\"\n"),
    ])
}

/// The same repository under every name, with no listing, which is when a call takes the most requests.
fn any_repository(request: &Request) -> Answer {
    let github =
        Repo { broken: Some(status(403)), ..Repo::with(&[("Cargo.toml", "[package]\nname = \"a\"\n")]) };
    let (start, rest) = request.url.split_once("/o/r").unwrap();
    github.serve(&Request {
        url: format!("{start}/o/r{}", rest.trim_start_matches(char::is_numeric)),
        ..request.clone()
    })
}

#[test]
fn a_second_call_makes_at_most_one_request() {
    let github = project();
    for input in [json!({}), json!({ "url": "o/r" })] {
        let mut browser = Browser::new(|request| github.serve(request));
        browser.visit(
            if input == json!({}) { "https://github.com/o/r/tree/main/src/a" } else { "https://a.test/" },
            &[],
        );
        let mut count = |tool| browser.call(tool, input.clone()).urls().len();
        assert!(count("read_agents_md") > 1);
        assert_eq!(["read_agents_md", "score_faf", "emit_agents_md", "edit_faf"].map(count), [0, 1, 0, 0]);
    }
}

#[test]
fn nothing_is_reused_after_a_navigation_or_thirty_seconds() {
    let github = project();
    let mut browser = Browser::new(|request| github.serve(request));
    let first = browser.visit(PAGE, &[]).call("score_faf", json!({})).urls();
    assert_eq!(browser.visit(PAGE, &[]).call("score_faf", json!({})).urls(), first);
    browser.now = 29_000.0;
    assert!(browser.call("score_faf", json!({})).urls().is_empty());
    browser.now = 30_000.0;
    assert_eq!(browser.call("score_faf", json!({})).urls(), first);
}

#[test]
fn an_expired_answer_is_dropped_without_a_call() {
    let github = project();
    let mut browser = Browser::new(|request| github.serve(request));
    let first = browser.visit(PAGE, &[]).call("score_faf", json!({})).urls();
    // The calls' own clock stands still, so they would reuse whatever is left.
    browser.calls.drop_expired(29_000.0);
    assert!(browser.call("score_faf", json!({})).urls().is_empty());
    browser.calls.drop_expired(30_000.0);
    assert_eq!(browser.call("score_faf", json!({})).urls(), first);
}

#[test]
fn one_origins_answers_are_not_served_to_another() {
    let github = project();
    let mut browser = Browser::new(|request| github.serve(request));
    let first = browser.call("score_faf", json!({ "url": "o/r" })).urls();
    browser.surroundings.site = Some("https://b.test".into());
    assert_eq!(browser.call("score_faf", json!({ "url": "o/r" })).urls(), first);
}

#[test]
fn a_listed_path_cannot_leave_the_repository() {
    let github = Repo::with(&[
        ("../../other/HEAD/package.json", "{}"),
        ("package.json", r#"{"workspaces": ["**", "../../other/HEAD"]}"#),
        ("..\\x/AGENTS.md", "a"),
        ("AGENTS.md", "@..\\x/AGENTS.md\n"),
    ]);
    for tool in ["draft_faf", "read_agents_md"] {
        let urls = Browser::new(|request| github.serve(request)).call(tool, json!({ "url": "o/r" })).urls();
        assert!(urls.len() > 1 && !urls.concat().contains(".."), "{urls:?}");
    }
}

#[test]
fn a_failure_is_not_reused() {
    let (github, is_down) = (project(), std::cell::Cell::new(true));
    let mut browser = Browser::new(|request| if is_down.get() { status(500) } else { github.serve(request) });
    assert_fails(&browser.call("score_faf", json!({ "url": "o/r" })).result, "fetch_failed", &["500"]);
    is_down.set(false);
    assert_eq!(browser.call("read_agents_md", json!({ "url": "o/r" })).result["notes"], json!([]));
}

#[test]
fn twenty_repositories_fit_in_a_minute_one_by_one_or_all_at_once() {
    let input = |index| json!({ "url": format!("o/r{index}") });
    let mut browser = Browser::new(any_repository);
    for index in 0..20 {
        browser.now += 3000.0;
        assert_eq!(browser.call("read_agents_md", input(index)).result["generated"]["drafted"], true);
    }
    let mut browser = Browser::new(any_repository);
    let started: Vec<_> = (0..20).map(|index| browser.start("read_agents_md", &input(index))).collect();
    for (index, call) in started.into_iter().enumerate() {
        assert_eq!(
            browser.finish(call, "read_agents_md", &input(index)).result["generated"]["drafted"],
            true
        );
    }
}

#[test]
fn a_flood_is_refused_and_the_calls_that_started_finish() {
    let input = |index| json!({ "url": format!("o/r{index}") });
    let mut browser = Browser::new(any_repository);
    let started: Vec<_> = (0..200).map(|index| browser.start("draft_faf", &input(index))).collect();
    let mut requests = 0;
    for (index, call) in started.into_iter().enumerate() {
        let Outcome { result, rounds } = browser.finish(call, "draft_faf", &input(index));
        requests += rounds.concat().len();
        if index < 24 {
            assert!(result["yaml"].is_string(), "{result}");
        } else {
            assert_fails(&result, "fetch_failed", &["rate limit", "30 seconds"]);
            assert!(rounds.is_empty());
        }
    }
    for index in 200..400 {
        requests += browser.call("draft_faf", input(index)).urls().len();
    }
    assert!((600..1200).contains(&requests), "{requests}");
    assert!(browser.visit("https://b.test/", &[]).call("draft_faf", input(400)).result["yaml"].is_string());
    browser.now = 30_000.0;
    assert!(browser.visit("https://a.test/", &[]).call("draft_faf", input(400)).result["yaml"].is_string());
}

#[test]
fn a_listing_over_the_limit_or_truncated_falls_back_to_probing() {
    let read = |github: Repo| {
        Browser::new(|request| github.serve(request)).call("read_agents_md", json!({ "url": "o/r" })).result
    };
    let mut github = project();
    github.refs[0]
        .1
        .extend((4..100_000).map(|index| (format!("src/{}/{index}.rs", index % 300), String::new())));
    assert_eq!(read(github.clone())["notes"], json!([]));
    github.refs[0].1.push(("one-more".into(), String::new()));
    let truncated = ok(r#"{"tree": [{"path": "a", "type": "blob"}], "truncated": true}"#);
    for result in [read(github), read(Repo { broken: Some(truncated), ..project() })] {
        assert_eq!(result["instructions"][0]["text"], "Be kind.\n");
        assert_has(text(&result["notes"][0]), &["incomplete"]);
    }
}

#[test]
fn only_a_page_s_own_requests_carry_cookies_and_its_probe_does_not() {
    let options = |via| Outgoing::of(Request::new("https://a.test/x".into(), via, Wanted::File), 0).options;
    assert_eq!(options(Via::Worker).credentials, "omit");
    let page = options(Via::Page);
    assert_eq!([page.credentials, page.mode, page.redirect], ["same-origin", "same-origin", "manual"]);
    let probe = Outgoing::probe("https://a.test/x".into(), &[]).options;
    assert_eq!([probe.method, probe.credentials, probe.redirect], ["HEAD", "omit", "manual"]);
    assert_eq!([page.referrer_policy, probe.referrer_policy], ["no-referrer"; 2]);
}

#[test]
fn twelve_calls_at_once_share_one_listing() {
    let (github, input) = (project(), json!({ "url": "o/r" }));
    let mut browser = Browser::new(|request| github.serve(request));
    let started: Vec<_> = (0..12).map(|_| browser.start("read_agents_md", &input)).collect();
    let first = started[0].0;
    for (_, step) in &started[1..] {
        assert!(
            matches!(step, Step::Needs(round) if round.requests.is_empty() && round.other_calls[0] == first)
        );
    }
    let outcomes: Vec<_> =
        started.into_iter().map(|call| browser.finish(call, "read_agents_md", &input)).collect();
    assert!(outcomes.iter().all(|outcome| outcome.result == outcomes[0].result));
    assert_eq!(outcomes.iter().flat_map(Outcome::urls).filter(|url| url.contains("/git/trees/")).count(), 1);
}

#[test]
fn a_call_asks_for_itself_when_the_one_that_it_waited_for_is_cancelled() {
    let (github, input) = (project(), json!({ "url": "o/r" }));
    let mut browser = Browser::new(|request| github.serve(request));
    let (cancelled, waiting) =
        (browser.start("read_agents_md", &input), browser.start("read_agents_md", &input));
    browser.calls.end(cancelled.0);
    assert_eq!(
        browser.finish(waiting, "read_agents_md", &input).result["instructions"][0]["text"],
        "Be kind.\n"
    );
}

#[test]
fn a_call_has_one_deadline_and_says_so() {
    let mut browser = Browser::new(|_| fault(forges::net::Fault::Timeout));
    browser.round_ms = 15_000.0;
    let outcome = browser.visit(PAGE, &[]).call("read_agents_md", json!({}));
    assert_eq!(outcome.rounds.len(), 1);
    assert_fails(&outcome.result, "fetch_failed", &["timed out, after 15 seconds"]);
}

#[test]
fn a_later_round_gets_only_the_time_that_is_left() {
    let github = project();
    let mut browser = Browser::new(|request| github.serve(request));
    let (id, _) = browser.start("read_agents_md", &json!({ "url": "o/r" }));
    browser.now = 11_000.0;
    let Step::Needs(round) = browser.step(id, "read_agents_md", &json!({ "url": "o/r" })) else { panic!() };
    assert_eq!(round.requests[0].timeout_ms, 4000);
}

#[test]
fn the_workbench_always_reads_afresh() {
    let github = project();
    let mut browser = Browser::new(|request| github.serve(request));
    let first = browser.call("open_project", json!({ "url": "o/r" })).urls();
    assert_eq!(browser.call("open_project", json!({ "url": "o/r" })).urls(), first);
    // The raw host keeps a branch's files for minutes, but a commit's never change.
    assert!(first.contains(&format!("{RAW}{}/AGENTS.md", commit(0))), "{first:?}");
}
