//! Puts our text into someone's AGENTS.md, between faf-cli's markers, and touches nothing else.

use std::ops::Range;

use crate::failure::{Code, Failure};

const START: &str = "<!-- faf:start -->";
const END: &str = "<!-- faf:end -->";

pub(super) fn is_marker(line: &str) -> bool {
    line == START || line == END
}

pub fn merge(existing: &str, ours: &str) -> Result<String, Failure> {
    let body = existing.trim_start_matches('\u{feff}');
    let bom = &existing[..existing.len() - body.len()];
    let newline = if body.split_inclusive('\n').next().is_some_and(|line| line.ends_with("\r\n")) {
        "\r\n"
    } else {
        "\n"
    };
    let ours = ours.replace('\n', newline);
    Ok(match between_markers(body)? {
        Some(old) => [bom, &body[..old.start], &ours, &body[old.end..]].concat(),
        None => [bom, START, newline, &ours, END, newline, newline, body].concat(),
    })
}

fn between_markers(text: &str) -> Result<Option<Range<usize>>, Failure> {
    let unpaired = |line: usize, what: &str| {
        Code::InvalidInput.because(format!(
            "`existing` has {what} on line {line}. Leave one {START} with one {END} after it, or neither."
        ))
    };
    let (mut offset, mut open, mut found, mut fence) = (0, None, None, None);
    for (index, line) in text.split_inclusive('\n').enumerate() {
        let next = offset + line.len();
        // Four spaces make a code block, where a marker is someone's example.
        let content = if line.starts_with("    ") || line.starts_with('\t') { "" } else { line.trim() };
        match (content, open, fence) {
            (_, None, Some(opening)) => fence = (!closes(opening, content)).then_some(opening),
            (START, None, _) if found.is_none() => open = Some((index + 1, next)),
            (START, ..) => return Err(unpaired(index + 1, "a second start marker")),
            (END, Some((_, start)), _) => (found, open) = (Some(start..offset), None),
            (END, ..) => return Err(unpaired(index + 1, "an end marker with no start")),
            (_, None, None) => fence = opens(content),
            _ => {}
        }
        offset = next;
    }
    open.map_or(Ok(found), |(line, _)| Err(unpaired(line, "a start marker with no end")))
}

/// The run of backticks or tildes with which `line` opens a fenced block.
fn opens(line: &str) -> Option<&str> {
    let mark = line.chars().next().filter(|c| matches!(c, '`' | '~'))?;
    let info = line.trim_start_matches(mark);
    let run = &line[..line.len() - info.len()];
    (run.len() >= 3 && !(mark == '`' && info.contains('`'))).then_some(run)
}

fn closes(opening: &str, line: &str) -> bool {
    line.starts_with(opening) && opens(line) == Some(line)
}
