//! Gives one text to the tools as a link, as a page's address, and as every answer from the network.
//! No request may leave the fetch policy, and cookies may go only to the repository shown.
#![no_main]

use faf_webmcp::context::Surroundings;
use faf_webmcp::net::{Calls, Exchange, Request, Response, Step, Via};
use faf_webmcp::source::{page::Page, policy};
use faf_webmcp::{sites::address::Site, tools::Invocation, url::Url};
use serde_json::{Value, json};

const SHOWN: &str = "https://github.com/o/r/";

fn check(request: &Request) {
    let url = Url::parse(&request.url).unwrap();
    match request.via {
        Via::Page => assert!(url.href().starts_with(SHOWN) && url.search.is_empty(), "{}", request.url),
        _ if url.hostname == policy::API_HOST => assert!(url.pathname.starts_with("/repos/")),
        _ => assert_eq!(policy::check(&url), Ok(())),
    }
}

fn run(tool: &str, input: &Value, page: String, answer: &str) {
    let page = Some(Page { url: page, ..Page::default() });
    let (mut calls, input) = (Calls::default(), input.to_string());
    let surroundings = Surroundings { site: Some("https://github.com".into()), page, folder: None };
    while let Step::Needs(requests) =
        calls.step(1, Invocation { tool, input: &input, yaml: None }, surroundings.clone(), 0.0)
    {
        for request in requests {
            check(&request);
            calls.receive(
                1,
                Exchange::new(request, Response { status: 200, ..Response::default() }, answer.into()),
            );
        }
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (link, answer) = text.split_once('\n').unwrap_or((text, ""));
    _ = Site::parse(link);
    for tool in ["score_faf", "read_agents_md"] {
        run(tool, &json!({ "url": link }), SHOWN.into(), answer);
        if let Some(page) =
            Url::parse(&format!("{SHOWN}{link}")).filter(|page| page.href().starts_with(SHOWN))
        {
            run(tool, &json!({}), page.href(), answer);
        }
    }
    run("read_agents_md", &json!({ "paths": [link] }), SHOWN.into(), answer);
});
