//! Notes on facts that are in the file under a name, or in a place, that does not count.

use super::{Note, some_of};
use crate::faf::score::Scorecard;
use crate::faf::slots::{self, SECTIONS, SLOTS, SlotState};
use crate::faf::yaml::Node;
use crate::faf::{alike, alike_any};
use crate::failure::excerpt;

/// Other words that people use for a slot.
const SYNONYMS: &[(&str, &[&str])] = &[
    ("project.goal", &["description", "purpose"]),
    ("project.main_language", &["language"]),
    ("stack.framework", &["frameworks"]),
    ("stack.build", &["build_tool", "build_system"]),
    ("stack.cicd", &["ci"]),
];

/// Top-level keys that generators use for something else than the slot of that name.
const NOT_SLOTS: &[&str] = &["state", "build", "api", "cache", "search", "storage", "admin"];

/// Enough to explain any real file, and a bound on the work for a huge one.
const KEYS_EXAMINED: usize = 200;

fn says_something(node: Node) -> bool {
    SlotState::of(node) != SlotState::Empty
}

pub fn near_misses(card: &Scorecard) -> Option<Note> {
    let sections = card.top.iter().copied().take(KEYS_EXAMINED).filter_map(|(key, value)| {
        let section = SECTIONS.iter().find(|&&section| key != section && alike(key, section))?;
        Some((value, (key, *section)))
    });
    let slots = card.others.iter().take(KEYS_EXAMINED).filter_map(|&(section, key, value)| {
        let synonym_of = SYNONYMS.iter().find(|(_, words)| alike_any(key, words)).map(|(path, _)| *path);
        let mut candidates = card.empty_slots().filter(|slot| slot.section == section);
        let name = candidates.find_map(|slot| {
            slot.names().find(|name| alike(key, name)).or((synonym_of == Some(slot.path)).then_some(slot.key))
        })?;
        says_something(value).then_some((value, (key, name)))
    });
    let (line, list) =
        some_of(sections.chain(slots), 4, |(key, name)| format!("`{}` should be `{name}`", excerpt(key)))?;
    Some(Note::at(line, format!("Keys count only when spelled exactly: {list}.")))
}

pub fn misplaced(card: &Scorecard) -> Option<Note> {
    let slot_for = |key: &str, value: Node| {
        let index = slots::named(key).filter(|&index| card.states[index] == SlotState::Empty)?;
        says_something(value).then_some(&SLOTS[index])
    };
    let top_level = card.top.iter().copied().take(KEYS_EXAMINED).filter_map(|(key, value)| {
        Some((value, (["", "", key], slot_for(key, value).filter(|_| !NOT_SLOTS.contains(&key))?)))
    });
    let instant = card.get("instant_context").into_iter().flat_map(Node::fields);
    let other_section = instant
        .map(|(key, value)| ("instant_context", key, value))
        .chain(card.others.iter().copied())
        .take(KEYS_EXAMINED)
        .filter_map(|(section, key, value)| Some((value, (["", section, key], slot_for(key, value)?))));
    let nested = card
        .get("stack")
        .into_iter()
        .flat_map(Node::fields)
        .flat_map(|(parent, node)| node.fields().map(move |(key, value)| (parent, key, value)))
        .take(KEYS_EXAMINED)
        // `stack.framework` is the front end's.
        .filter(|&(parent, key, _)| (parent, key) != ("backend", "framework"))
        .filter_map(|(parent, key, value)| {
            Some((
                value,
                (["stack", parent, key], slot_for(key, value).filter(|slot| slot.section == "stack")?),
            ))
        });
    let (line, list) = some_of(nested.chain(top_level).chain(other_section), 3, |(path, slot)| {
        format!("`{}` does not fill `{}`", excerpt(path.join(".").trim_start_matches('.')), slot.path)
    })?;
    Some(Note::at(line, format!("A slot counts only in its own place: {list}.")))
}
