//! Writes Markdown in which a value can only ever be text.

use std::borrow::Cow;

use super::facts::{Fact, Item};
use super::merge::is_marker;
use crate::limits::RESULT_BYTES;

/// A list of texts up to this long reads better on one line.
const INLINE_LIST_BYTES: usize = 100;

/// Lowercase keys that are not written with one capital.
const ACRONYMS: &[&str] =
    &["ai", "api", "ci", "cli", "css", "db", "ffi", "iac", "mcp", "orm", "pr", "sdk", "ui", "url"];

#[derive(Default)]
pub struct Markdown {
    pub out: String,
}

impl Markdown {
    /// Our own words, which need no escaping.
    pub fn raw(&mut self, text: &str) -> &mut Self {
        self.out.push_str(text);
        self
    }

    /// A value on one line. Only what CommonMark would act on is escaped, and `code` stays code.
    pub fn text(&mut self, text: &str) -> &mut Self {
        let flat = flatten(text);
        let bytes = flat.as_bytes();
        let digits = bytes.iter().take_while(|b| b.is_ascii_digit()).count();
        let strikes = flat.matches('~').nth(1).is_some();
        let (mut copied, mut at) = (0, 0);
        while at < bytes.len() {
            if !bytes[at].is_ascii_punctuation() {
                at += 1;
                continue;
            }
            let (before, after) = (at.checked_sub(1).map(|at| bytes[at]), bytes.get(at + 1).copied());
            let is = |byte: Option<u8>, test: fn(&u8) -> bool| byte.as_ref().is_some_and(test);
            let escape = match bytes[at] {
                b'`' => match code_span_end(&flat, at) {
                    Some(end) => {
                        at = end;
                        continue;
                    }
                    None => true,
                },
                b'<' => !matches!(after, Some(b' ')) && !starts_comparison(&flat[at + 1..]),
                b'&' => starts_entity(&flat[at + 1..]),
                b'\\' => after.is_none_or(|b| b.is_ascii_punctuation()),
                b'*' => before != Some(b' ') || after != Some(b' '),
                b'_' => !is(before, u8::is_ascii_alphanumeric) || !is(after, u8::is_ascii_alphanumeric),
                b'~' => strikes,
                b']' => matches!(after, Some(b'(' | b'[')),
                b'#' => at == 0 || after.is_none() && !is(before, u8::is_ascii_alphanumeric),
                b'>' | b'-' | b'+' | b'=' | b'[' => at == 0,
                b'.' | b')' => at > 0 && at == digits && matches!(after, None | Some(b' ')),
                _ => false,
            };
            if escape {
                self.out.push_str(&flat[copied..at]);
                // Not every renderer honours a backslash before `<`, and that one must never open a tag.
                let is_angle = bytes[at] == b'<';
                self.out.push_str(if is_angle { "&lt;" } else { "\\" });
                copied = at + usize::from(is_angle);
            }
            at += 1;
        }
        self.raw(&flat[copied..])
    }

    pub fn code(&mut self, text: &str) -> &mut Self {
        let flat = flatten(text);
        let ticks = "`".repeat(longest_backtick_run(&flat) + 1);
        let pad = if ticks.len() > 1 { " " } else { "" };
        self.raw(&ticks).raw(pad).raw(&flat).raw(pad).raw(&ticks)
    }

    /// A shell block whose fence is longer than any that `script` holds.
    pub fn script(&mut self, script: &str) {
        let fence = "`".repeat(longest_backtick_run(script).max(2) + 1);
        self.raw(&fence).raw("sh\n");
        for line in script.lines().flat_map(|line| line.split('\r')) {
            self.raw(line).raw(if is_marker(line.trim()) { " # not a marker\n" } else { "\n" });
        }
        self.raw(&fence).raw("\n");
    }

    /// `commit_style` and `commitStyle` as `**Commit style:**`.
    pub fn label(&mut self, key: &str) -> &mut Self {
        self.raw("**").text(&humanize(key)).raw(":**")
    }

    pub fn bullets(&mut self, items: &[Item], depth: usize) {
        for (key, fact) in items {
            self.bullet(key, fact, depth);
        }
    }

    pub fn bullet(&mut self, key: &str, fact: &Fact, depth: usize) {
        // Indentation multiplies with depth. The caller refuses a result this long.
        if self.out.len() > RESULT_BYTES {
            return;
        }
        match fact {
            Fact::List(facts) if key.is_empty() => {
                return facts.iter().for_each(|fact| self.bullet("", fact, depth));
            }
            Fact::Map(items) if key.is_empty() && items.len() == 1 => return self.bullets(items, depth),
            // A record in a list: its first field leads, and the others stand under it.
            Fact::Map(items) if key.is_empty() => {
                self.bullets(&items[..1], depth);
                let leads = items[0].1.text().is_some();
                return self.bullets(&items[1..], depth + usize::from(leads));
            }
            _ => self.raw(&"  ".repeat(depth)).raw("- "),
        };
        if !key.is_empty() {
            self.label(key);
        }
        match (one_line(fact), fact) {
            (Some(line), _) => _ = self.raw(if key.is_empty() { "" } else { " " }).text(&line).raw("\n"),
            (None, Fact::Map(items)) => self.raw("\n").bullets(items, depth + 1),
            (None, _) => self.raw("\n").bullet("", fact, depth + 1),
        }
    }
}

/// A text, or a short list of texts joined by commas.
fn one_line<'t>(fact: &Fact<'t>) -> Option<Cow<'t, str>> {
    match fact {
        Fact::Text(text) => Some((*text).into()),
        Fact::List(facts) => {
            let line = facts.iter().map(Fact::text).collect::<Option<Vec<_>>>()?.join(", ");
            (line.len() <= INLINE_LIST_BYTES).then_some(line.into())
        }
        Fact::Map(_) => None,
    }
}

/// Each run of white space and control characters as one space.
pub fn flatten(text: &str) -> Cow<'_, str> {
    let mut previous = b' ';
    let is_flat = |&byte: &u8| {
        (byte.is_ascii_graphic() || byte == b' ' && previous != b' ').then(|| previous = byte).is_some()
    };
    if text.as_bytes().iter().all(is_flat) && !text.ends_with(' ') {
        return text.into();
    }
    let mut out = String::with_capacity(text.len());
    for word in text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()) {
        out.extend([if out.is_empty() { "" } else { " " }, word]);
    }
    out.into()
}

fn humanize(key: &str) -> String {
    let is_identifier = key.starts_with(|c: char| c.is_ascii_lowercase())
        && key.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'_');
    if !is_identifier {
        return key.into();
    }
    let mut spaced = String::new();
    for (index, c) in key.char_indices() {
        let starts_word = c.is_ascii_uppercase() && key[..index].ends_with(|c: char| c.is_ascii_lowercase());
        let is_acronym = key[index + 1..].starts_with(|c: char| c.is_ascii_uppercase());
        spaced.push_str(if starts_word { "_" } else { "" });
        spaced.push(if starts_word && !is_acronym { c.to_ascii_lowercase() } else { c });
    }
    let words = spaced
        .split('_')
        .map(|word| if ACRONYMS.contains(&word) { word.to_ascii_uppercase() } else { word.into() });
    let mut label = words.collect::<Vec<_>>().join(" ");
    label[..1].make_ascii_uppercase();
    label
}

fn longest_backtick_run(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

/// Where the span ends that a lone backtick opens at `at` and a lone backtick closes.
fn code_span_end(text: &str, at: usize) -> Option<usize> {
    let (inside, after) = text[at + 1..].split_once('`')?;
    let is_simple = !inside.is_empty() && !text[..at].ends_with('`') && !after.starts_with('`');
    (is_simple && !inside.contains("<!--")).then_some(text.len() - after.len())
}

/// `<5ms` and `<= 3` open nothing, unless they go on to be an e-mail autolink.
fn starts_comparison(rest: &str) -> bool {
    rest.starts_with(|c: char| c.is_ascii_digit() || c == '=')
        && rest.split([' ', '<']).next().is_some_and(|word| !word.contains('@'))
}

fn starts_entity(rest: &str) -> bool {
    let name = rest.bytes().take_while(|b| b.is_ascii_alphanumeric() || *b == b'#').count();
    name > 0 && rest[name..].starts_with(';')
}
