//! Lines that are only `@path`, which coding agents replace with that file.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag};

/// The paths as written, in order. A line in a code block or an HTML comment is not an import.
pub fn of(markdown: &str) -> Vec<&str> {
    let markdown = markdown.trim_start_matches('\u{feff}');
    let (mut imports, mut offset) = (Vec::new(), 0);
    for line in markdown.split_inclusive('\n') {
        let path = line
            .trim()
            .strip_prefix('@')
            .filter(|path| !path.is_empty() && !path.contains(char::is_whitespace));
        imports.extend(path.map(|path| (offset + line.find('@').unwrap_or(0), path)));
        offset += line.len();
    }
    if imports.is_empty() {
        return Vec::new();
    }
    let literal = literal_blocks(markdown);
    let is_literal = |at: usize| {
        literal.get(literal.partition_point(|block| block.end <= at)).is_some_and(|block| block.contains(&at))
    };
    imports.into_iter().filter(|(at, _)| !is_literal(*at)).map(|(_, path)| path).collect()
}

fn literal_blocks(markdown: &str) -> Vec<Range<usize>> {
    let is_literal = |event: &Event, range: &Range<usize>| match event {
        Event::Start(Tag::CodeBlock(_)) => true,
        Event::Start(Tag::HtmlBlock) => markdown[range.clone()].trim_start().starts_with("<!--"),
        _ => false,
    };
    let events = Parser::new(markdown).into_offset_iter();
    events.filter(|(event, range)| is_literal(event, range)).map(|(_, range)| range).collect()
}
