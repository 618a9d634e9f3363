//! Gives one text to the tree, the renderer, link rewriting and the manifest readers.
#![no_main]

use faf_webmcp::faf::agents::{self, Detail};
use faf_webmcp::faf::{draft, notes, score::Scorecard, six_ws, yaml};
use faf_webmcp::source::{net::Context, policy};
use faf_webmcp::{sites::address::Site, tools, url::Url};
use pulldown_cmark::{Event, HeadingLevel, Parser, Tag};
use serde_json::{Value, json};

fn document(text: &str) {
    let Ok(tree) = yaml::parse(text) else { return };
    let card = Scorecard::of(&tree);
    notes::notes(&card);
    _ = six_ws::with_answer(text, "who", "a");
    // The kernel expands aliases without bound, and its YAML 1.1 parser has three more line breaks.
    if !text.contains(['*', '\u{85}', '\u{2028}', '\u{2029}'])
        && let Ok(official) = faf_kernel::score(text)
    {
        assert_eq!((official.populated, official.active), (card.all().populated, card.all().active));
    }
    let Ok(markdown) = agents::render(text, Detail::Full) else { return };
    for (event, range) in Parser::new(&markdown).into_offset_iter() {
        let is_injected = match event {
            Event::Start(Tag::Heading { level, .. }) => {
                range.start > 0 && (level != HeadingLevel::H2 || !markdown[..range.start].ends_with("\n\n"))
            }
            Event::Start(Tag::Link { .. } | Tag::Image { .. } | Tag::BlockQuote(_) | Tag::Emphasis) => true,
            _ => matches!(event, Event::Html(_) | Event::InlineHtml(_) | Event::Rule),
        };
        assert!(!is_injected, "{markdown}");
    }
    if let Ok(once) = agents::merge(text, &markdown) {
        assert_eq!(agents::merge(&once, &markdown), Ok(once.clone()));
    }
}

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

libfuzzer_sys::fuzz_target!(|text: &str| {
    document(text);
    link(text.lines().next().unwrap_or_default());
    for name in ["package.json", "Cargo.toml", "pyproject.toml", "go.mod"] {
        if let Ok(findings) = draft::draft(&vec![(name.into(), text), ("Makefile".into(), text)]) {
            yaml::parse(&findings.to_yaml()).unwrap();
        }
    }
});
