//! A document's commands, sorted into setting up and checking.

use super::facts::{Fact, Item, take_text};
use super::markdown::flatten;

/// The words that place a command, in the order that commands are shown.
const ORDER: &[(Purpose, &[&str])] = &[
    (Purpose::Setup, &["install", "setup", "bootstrap", "deps", "sync"]),
    (Purpose::Setup, &["build", "compile"]),
    (Purpose::Setup, &["dev", "develop"]),
    (Purpose::Setup, &["start", "serve"]),
    (Purpose::Verify, &["test", "tests", "pytest", "jest", "vitest", "e2e", "coverage"]),
    (Purpose::Verify, &["lint", "clippy", "eslint", "vet"]),
    (Purpose::Verify, &["check", "checks", "typecheck", "verify", "validate", "audit", "mypy"]),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Setup,
    Verify,
}

pub struct Command<'t> {
    /// The keys above it, such as `backend test`.
    label: String,
    line: &'t str,
    note: String,
    /// Its row in [`ORDER`], or the length of that table.
    rank: usize,
}

/// Splits `pnpm test — needs no network` at the dash, unless that is inside quotes.
fn split_note(text: &str) -> (&str, &str) {
    if text.contains('\n') {
        return (text, "");
    }
    let mut quote = None;
    for (index, c) in text.char_indices() {
        match (quote, c) {
            (None, '"' | '\'') => quote = Some(c),
            (Some(open), _) if open == c => quote = None,
            (None, ' ') if text[index..].starts_with(" — ") => {
                return (text[..index].trim_end(), &text[index + " — ".len()..]);
            }
            _ => {}
        }
    }
    (text, "")
}

pub fn collect(items: Vec<Item<'_>>) -> Vec<Command<'_>> {
    let mut commands = Vec::new();
    for (key, fact) in items {
        walk(key.into(), fact, &mut commands);
    }
    commands
}

fn walk<'t>(mut label: String, fact: Fact<'t>, out: &mut Vec<Command<'t>>) {
    // Every command under a key repeats it, so its length is bounded.
    label = label.chars().take(60).collect();
    let mut items = match fact {
        Fact::Text(text) => {
            let (line, note) = split_note(text);
            return out.push(Command::new(label, line, note.into()));
        }
        Fact::List(facts) => return facts.into_iter().for_each(|fact| walk(label.clone(), fact, out)),
        Fact::Map(items) => items,
    };
    let has_note =
        |items: &[Item]| items.iter().any(|(key, _)| matches!(*key, "name" | "description" | "note"));
    let names: &[&str] =
        if has_note(&items) { &["command", "cmd", "run", "script"] } else { &["command", "cmd"] };
    let Some(line) = take_text(&mut items, names) else {
        return items.into_iter().for_each(|(key, fact)| walk([&label, key].join(" "), fact, out));
    };
    let label = [&label, take_text(&mut items, &["name"]).unwrap_or_default()].join(" ");
    let (line, note) = split_note(line);
    let description = take_text(&mut items, &["description", "note"]).unwrap_or_default();
    let mut notes: Vec<String> = [note, description].map(String::from).into();
    notes.extend(items.iter().map(|(key, fact)| format!("{key}: {}", fact.plain())));
    notes.retain(|note| !note.is_empty());
    out.push(Command::new(label, line, notes.join("; ")));
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty())
}

impl<'t> Command<'t> {
    fn new(label: String, line: &'t str, note: String) -> Self {
        let label = flatten(&label).into_owned();
        let row = |word: &str| ORDER.iter().position(|(_, known)| crate::faf::alike_any(word, known));
        let rank = words(if label.is_empty() { line } else { &label }).take(8).find_map(row);
        let rank = rank.or_else(|| row("check").filter(|_| line.contains(" --check")));
        Self { rank: rank.unwrap_or(ORDER.len()), label, line, note }
    }

    fn comment(&self) -> String {
        // `npm run build  # build` says nothing twice.
        let is_said = words(&self.label).all(|word| words(self.line).any(|said| said == word));
        let label = if is_said && self.label.is_ascii() { "" } else { &self.label };
        let separator = if label.is_empty() || self.note.is_empty() { "" } else { " — " };
        flatten(&[label, separator, &self.note].concat()).into()
    }
}

/// The commands for one purpose as lines of shell.
pub fn script(commands: &[Command], purpose: Purpose) -> String {
    let purpose_of = |rank: usize| ORDER.get(rank).map_or(Purpose::Setup, |(purpose, _)| *purpose);
    let ranks = (0..=ORDER.len()).filter(|&rank| purpose_of(rank) == purpose);
    let mut out = String::new();
    for command in ranks.flat_map(|rank| commands.iter().filter(move |command| command.rank == rank)) {
        let comment = command.comment();
        let parts = match command.line {
            line if comment.is_empty() => [line, "", "", ""],
            // After a here-document's last line or a backslash, a comment would change the command.
            line if line.contains(['\n', '\r']) || line.ends_with('\\') => ["# ", &comment, "\n", line],
            line => [line, "  # ", &comment, ""],
        };
        out.extend(parts);
        out.push('\n');
    }
    out
}
