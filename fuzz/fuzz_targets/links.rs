//! Gives one text to the tools as a link and as a page's address.
#![no_main]

use faf_webmcp::source::{net::Context, policy};
use faf_webmcp::{sites::address::Site, tools, url::Url};
use serde_json::{Value, json};

fn link(text: &str) {
    _ = Site::parse(text);
    for tool in ["score_faf", "draft_faf"] {
        let on_page = Context { page: Some(format!("https://github.com/{text}")), ..Context::default() };
        for (input, context) in [(json!({ "url": text }), Context::default()), (json!({}), on_page)] {
            let step: Value = serde_json::from_str(&tools::call(tool, &input.to_string(), &context)).unwrap();
            for request in step.as_array().into_iter().flatten() {
                assert_eq!(policy::check(&Url::parse(request["url"].as_str().unwrap()).unwrap()), Ok(()));
            }
        }
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| link(text));
