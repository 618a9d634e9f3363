//! Parser events to a [`Tree`], with the checks that the parser leaves to its caller.

use std::borrow::Cow;
use std::ops::ControlFlow;

use yaml_events::{Event, ScalarStyle, Span, Tag};

use super::tree::{Entry, Kind, Tree, Value};
use super::{NO_BREAK_SPACE, diagnose, lines};
use crate::failure::Failure;
use crate::limits::DEPTH;

/// YAML's own limit for an ordinary key. Longer ones, which aliases could repeat at will, are not compared.
const KEY_BYTES: usize = 1024;

/// Reads the one document in `text`, whose top level must be a mapping.
pub fn parse(text: &str) -> Result<Tree<'_>, Failure> {
    let text = text.trim_start_matches('\u{feff}');
    let mut builder = Builder {
        entries: Vec::with_capacity(text.len() / 8 + 8),
        open: Vec::with_capacity(8),
        children: Vec::with_capacity(128),
        ..Builder::default()
    };
    let mut checked = Ok(());
    yaml_events::each(text, DEPTH + 1, &mut |event, span| match builder.take(text, event, span) {
        Ok(()) => ControlFlow::Continue(()),
        Err(failure) => {
            checked = Err(failure);
            ControlFlow::Break(())
        }
    })
    .map_err(|error| diagnose::syntax(text, &error, builder.sound_until(text)))?;
    checked?;
    let tree = Tree::new(builder.entries, builder.no_break_line, text.len());
    if tree.entries.is_empty() {
        return Err(diagnose::empty());
    }
    match tree.root().value() {
        Value::Mapping => Ok(tree),
        _ => Err(diagnose::not_a_mapping(text, tree.root())),
    }
}

#[derive(Default)]
struct Builder<'a> {
    entries: Vec<Entry<'a>>,
    /// Each open collection, and where its children start in `children`.
    open: Vec<(usize, usize)>,
    children: Vec<u32>,
    /// The entry of each anchor id.
    anchors: Vec<u32>,
    no_break_line: Option<u32>,
    last_line: u32,
    /// Scratch space for finding duplicate keys.
    keys: Vec<u64>,
}

impl<'a> Builder<'a> {
    fn take(&mut self, source: &str, event: &mut Event<'a>, span: &Span) -> Result<(), Failure> {
        let at = &span.start;
        let (kind, text, anchor, tag) = match event {
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                let kind = scalar_kind(value, style.is_plain(), tag.as_deref());
                // A stray `---` makes an empty document, which says nothing.
                if kind == Kind::Null && self.open.is_empty() {
                    return Ok(());
                }
                match tag.as_deref() {
                    Some(tag) if is_local(tag) => {
                        (Kind::Plain, as_typed(source, span, value, *style), *anchor_id, Some(tag))
                    }
                    tag => (kind, std::mem::take(value), *anchor_id, tag),
                }
            }
            Event::SequenceStart { anchor_id, tag, .. } => {
                (Kind::Sequence, Cow::default(), *anchor_id, tag.as_deref())
            }
            Event::MappingStart { anchor_id, tag, .. } => {
                (Kind::Mapping, Cow::default(), *anchor_id, tag.as_deref())
            }
            Event::Alias { anchor_id, .. } => {
                (Kind::Alias(self.anchors[*anchor_id]), Cow::default(), 0, None)
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => return self.close(source),
            _ => return Ok(()),
        };
        let (index, line, column) = (self.entries.len(), at.line() as u32, at.col() as u32 + 1);
        match self.open.last() {
            None if index > 0 => return Err(diagnose::second_document(source, line, column)),
            Some(&(parent, first))
                if kind == Kind::Plain
                    && text.starts_with(NO_BREAK_SPACE)
                    && self.entries[parent].kind == Kind::Mapping
                    && (self.children.len() - first).is_multiple_of(2) =>
            {
                self.no_break_line.get_or_insert(line);
            }
            _ => {}
        }
        if anchor != 0 {
            self.anchors.resize(self.anchors.len().max(anchor + 1), 0);
            self.anchors[anchor] = index as u32;
        }
        self.last_line = span.end.line() as u32;
        let tagged = tag.is_some_and(is_local);
        self.entries.push(Entry { kind, tagged, text, line, column, end: index as u32 + 1 });
        self.children.push(index as u32);
        if matches!(kind, Kind::Sequence | Kind::Mapping) {
            if self.open.len() == DEPTH {
                return Err(diagnose::too_deep().at(line, column));
            }
            self.open.push((index, self.children.len()));
        }
        Ok(())
    }

    /// The line of the bracket that was opened last and is still open, or else where the last node ends.
    fn sound_until(&self, source: &str) -> u32 {
        let starts_bracket = |entry: &&Entry| {
            let line = lines(source).nth(entry.line as usize - 1).unwrap_or_default();
            matches!(line.chars().nth(entry.column as usize - 1), Some('[' | '{'))
        };
        let innermost = self.open.last().map(|&(index, _)| &self.entries[index]);
        innermost.filter(starts_bracket).map_or(self.last_line, |entry| entry.line)
    }

    fn close(&mut self, source: &str) -> Result<(), Failure> {
        let Some((index, first)) = self.open.pop() else { return Ok(()) };
        self.entries[index].end = self.entries.len() as u32;
        if self.entries[index].kind == Kind::Mapping
            && let Some((earlier, later)) = self.duplicate_key(first)
        {
            let key = resolve(&self.entries, later);
            let (earlier, later) = (&self.entries[earlier], &self.entries[later]);
            return Err(diagnose::duplicate_key(source, &key.text, earlier.line, later.line, later.column));
        }
        self.children.truncate(first);
        Ok(())
    }

    /// The first key in the text that repeats an earlier one of the mapping, and that earlier one.
    fn duplicate_key(&mut self, first: usize) -> Option<(usize, usize)> {
        let entries = &self.entries;
        let key = |packed: u64| resolve(entries, packed as u32 as usize);
        if !may_repeat(entries, &self.children[first..]) {
            return None;
        }
        // Sorting by hash, then position, brings equal keys together without comparing their text.
        self.keys.clear();
        self.keys.extend(self.children[first..].iter().step_by(2).filter_map(|&index| {
            let key = resolve(entries, index as usize);
            let text = (matches!(key.kind, Kind::Plain | Kind::Quoted) && key.text.len() <= KEY_BYTES)
                .then_some(&key.text)?;
            Some(u64::from(hash(text)) << 32 | u64::from(index))
        }));
        self.keys.sort_unstable();
        let repeats = self.keys.chunk_by(|a, b| a >> 32 == b >> 32).filter_map(|run| {
            run.iter().enumerate().skip(1).find_map(|(n, &later)| {
                let earlier = run[..n].iter().find(|&&earlier| same_key(key(earlier), key(later)))?;
                Some((*earlier as u32 as usize, later as u32 as usize))
            })
        });
        repeats.min_by_key(|&(_, later)| later)
    }
}

fn resolve<'e, 'a>(entries: &'e [Entry<'a>], index: usize) -> &'e Entry<'a> {
    match entries[index].kind {
        Kind::Alias(target) => &entries[target as usize],
        _ => &entries[index],
    }
}

/// False where a mapping's keys all differ in length or at an end, as in nearly every real one.
fn may_repeat(entries: &[Entry], pairs: &[u32]) -> bool {
    let mut seen = [0u64; 16];
    for pair in pairs.chunks_exact(2) {
        let key = entries[pair[0] as usize].text.as_bytes();
        // An alias has no text of its own.
        let (Some(&first), Some(&last)) = (key.first(), key.last()) else { return true };
        let print = (key.len() * 131 + usize::from(first) * 29 + usize::from(last)) % 1024;
        if seen[print / 64] & 1 << (print % 64) != 0 {
            return true;
        }
        seen[print / 64] |= 1 << (print % 64);
    }
    false
}

/// FNV-1a.
fn hash(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

/// `1` and `"1"` are different keys; `a` and `"a"` are the same.
fn same_key(a: &Entry, b: &Entry) -> bool {
    let typed = |text: &str| {
        matches!(text, "true" | "false") || text.bytes().all(|b| b.is_ascii_digit() || b == b'.' || b == b'-')
    };
    a.text == b.text && a.tagged == b.tagged && (a.kind == b.kind || !typed(&a.text))
}

fn scalar_kind(text: &str, plain: bool, tag: Option<&Tag>) -> Kind {
    match tag {
        Some(tag) if tag.core_suffix() == Some("null") => Kind::Null,
        Some(tag) if !is_local(tag) => Kind::Quoted,
        _ if !plain => Kind::Quoted,
        _ if matches!(text, "" | "~" | "null" | "Null" | "NULL") => Kind::Null,
        _ => Kind::Plain,
    }
}

/// A tagged scalar with its tag, since whoever writes `! grep x` or `!important` hardly means one.
fn as_typed<'a>(source: &str, span: &Span, value: &str, style: ScalarStyle) -> Cow<'a, str> {
    let tag = span.tag_span().and_then(|tag| tag.slice(source)).unwrap_or("!");
    let value = match style {
        ScalarStyle::SingleQuoted { .. } | ScalarStyle::DoubleQuoted { .. } => {
            span.slice(source).unwrap_or(value)
        }
        ScalarStyle::Plain { implicit: true, .. } => "",
        _ => value,
    };
    [tag, if value.is_empty() { "" } else { " " }, value].concat().into()
}

fn is_local(tag: &Tag) -> bool {
    let (handle, suffix) = tag.parts();
    if handle.is_empty() { suffix } else { handle }.starts_with('!')
}
