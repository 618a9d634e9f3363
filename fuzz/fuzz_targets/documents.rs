//! Gives one text to the tree, the score and the renderer.
#![no_main]

use faf_webmcp::faf::agents::{self, Detail, Options, Rendered};
use faf_webmcp::faf::{notes, score::Scorecard, yaml};
use pulldown_cmark::{Event, HeadingLevel, Parser, Tag};

fn document(text: &str) {
    let Ok(tree) = yaml::parse(text) else { return };
    let card = Scorecard::of(&tree);
    notes::notes(&card);
    // The kernel expands aliases without bound, and its YAML 1.1 parser has three more line breaks.
    if !text.contains(['*', '\u{85}', '\u{2028}', '\u{2029}'])
        && let Ok(official) = faf_kernel::score(text)
    {
        assert_eq!((official.populated, official.active), (card.all().populated, card.all().active));
    }
    let options = Options { detail: Detail::Full, drafted: None };
    let Ok(Rendered { markdown, .. }) = agents::render(text, &options) else { return };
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
    if let Ok(once) = agents::merge(text, text, &options) {
        assert_eq!(agents::merge(&once.markdown, text, &options).unwrap().markdown, once.markdown);
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| document(text));
