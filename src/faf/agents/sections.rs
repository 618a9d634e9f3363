//! Which facts go in which section of AGENTS.md.

use super::commands::{self, Purpose};
use super::facts::{Fact, Item, Reader, distinct};
use super::markdown::Markdown;
use super::{Detail, key_files};
use crate::faf::slots::SLOTS;
use crate::faf::yaml::Tree;
use crate::faf::{alike_any, six_ws};
use crate::failure::Failure;
use crate::limits::RESULT_BYTES;

type Paths = &'static [&'static [&'static str]];

const NAME: Paths = &[&["project", "name"], &["name"], &["project_name"], &["content", "name"]];
const GOAL: Paths = &[
    &["project", "goal"],
    &["project", "description"],
    &["goal"],
    &["project_goal"],
    &["instant_context", "what_building"],
    &["content", "description"],
    &["context", "purpose"],
];
const SUMMARY: [(&str, Paths); 3] = [
    (
        "Language",
        &[
            &["project", "main_language"],
            &["project", "language"],
            &["instant_context", "main_language"],
            &["stack", "main_language"],
            &["content", "language"],
        ],
    ),
    ("Type", &[&["project", "type"], &["type"]]),
    ("Version", &[&["project", "version"], &["content", "version"]]),
];
const COMMANDS: Paths = &[&["commands"], &["instant_context", "commands"]];
const KEY_FILES: Paths = &[&["key_files"], &["instant_context", "key_files"], &["context", "key_files"]];
const CONVENTIONS: Paths = &[&["conventions"], &["ai_instructions", "working_style"], &["preferences"]];
const GUARDRAILS: Paths = &[&["ai_instructions", "warnings"], &["constraints"]];
const TECH_STACK: Paths = &[&["tech_stack"], &["instant_context", "tech_stack"]];

/// How an assistant should talk, which says nothing of the code.
const CHAT_STYLE: &[&str] = &[
    "code_first",
    "communication",
    "explanation_level",
    "explanations",
    "response_style",
    "tone",
    "verbosity",
];
/// How the key of a convention on commits and pull requests starts.
const COMMIT_KEYS: &[&str] = &["commit", "branch", "pull_request", "pr_", "review"];
/// Copies of other sections that generators put in `stack`.
const NOT_STACK: &[&str] = &["main_language", "target_user", "core_problem", "mission_purpose"];
/// A generator's bookkeeping in `human_context`.
const NOT_CONTEXT: &[&str] = &["context_score", "total_prd_score", "success_rate"];

pub fn render(tree: &Tree, detail: Detail) -> Result<String, Failure> {
    let mut facts = Reader::new(tree.root());
    let mut md = Markdown::default();
    let language = heading(&mut md, &mut facts)?;

    let mut listed = facts.items(COMMANDS)?;
    listed.extend(facts.at(&["instant_context", "setup"])?.map(|fact| ("setup", fact)));
    let listed = commands::collect(distinct(listed));
    for (title, purpose) in [("Setup & build", Purpose::Setup), ("Run the tests", Purpose::Verify)] {
        let script = commands::script(&listed, purpose);
        if !script.is_empty() {
            title_line(&mut md, title).script(&script);
        }
    }
    if detail == Detail::Full {
        let files = distinct(facts.items(KEY_FILES)?);
        if !files.is_empty() {
            key_files::write(title_line(&mut md, "Where things live"), files, 0);
        }
        let (mut commits, conventions): (Vec<_>, Vec<_>) = without(facts.items(CONVENTIONS)?, CHAT_STYLE)
            .into_iter()
            .partition(|(key, _)| is_about_commits(key));
        if let Some(branch) = facts.at(&["project", "default_branch"])? {
            commits.insert(0, ("Default branch", branch));
        }
        section(&mut md, "Conventions", conventions);
        section(&mut md, "Guardrails", facts.items(GUARDRAILS)?);
        section(&mut md, "Security & secrets", facts.items(&[&["security"]])?);
        section(&mut md, "Commit & PR", commits);
    }
    section(&mut md, "Stack", stack(&mut facts, language)?);
    section(&mut md, "6Ws", human_context(&mut facts)?);
    md.raw("\ncompiled from application/vnd.faf+yaml\n");
    tree.within_budget()?;
    if md.out.len() > RESULT_BYTES { Err(Failure::result_too_large()) } else { Ok(md.out) }
}

/// Returns the language that it showed.
fn heading(md: &mut Markdown, facts: &mut Reader) -> Result<String, Failure> {
    let name = match facts.first(NAME)? {
        None => facts.at(&["project"])?.filter(|project| project.text().is_some()),
        name => name,
    };
    md.raw("# AGENTS.md");
    if let Some(name) = name {
        md.raw(" — ").text(&name.plain());
    }
    md.raw("\n");
    if let Some(goal) = facts.first(GOAL)? {
        md.raw("\n").text(&goal.plain()).raw("\n");
    }
    let (mut separator, mut language) = ("\n", String::new());
    for (label, paths) in SUMMARY {
        let Some(value) = facts.first(paths)?.as_ref().map(Fact::plain) else { continue };
        md.raw(separator).label(label).raw(" ").text(&value);
        separator = " · ";
        if label == "Language" {
            language = value;
        }
    }
    md.raw(if separator == "\n" { "" } else { "\n" });
    Ok(language)
}

fn title_line<'m>(md: &'m mut Markdown, title: &str) -> &'m mut Markdown {
    md.raw("\n## ").raw(title).raw("\n\n")
}

fn section(md: &mut Markdown, title: &str, items: Vec<Item>) {
    if !items.is_empty() {
        title_line(md, title).bullets(&distinct(items), 0);
    }
}

fn without<'t>(mut items: Vec<Item<'t>>, keys: &[&str]) -> Vec<Item<'t>> {
    items.retain(|(key, _)| !alike_any(key, keys));
    items
}

fn is_about_commits(key: &str) -> bool {
    COMMIT_KEYS.iter().any(|start| key.get(..start.len()).is_some_and(|key| key.eq_ignore_ascii_case(start)))
}

fn stack<'t>(facts: &mut Reader<'t>, language: String) -> Result<Vec<Item<'t>>, Failure> {
    let mut items = without(facts.items(&[&["stack"], &["monorepo"]])?, NOT_STACK);
    for (key, _) in &mut items {
        if let Some(slot) = SLOTS.iter().find(|slot| slot.resembles(key)) {
            *key = slot.label;
        }
    }
    // A one-line summary, worth showing only where it names something new.
    if let Some(summary) = facts.first(TECH_STACK)? {
        let known = items.iter().fold(language, |known, (_, fact)| known + " " + &fact.plain());
        let text = summary.plain();
        if let Fact::Map(named) = summary {
            items.extend(named);
        } else if text.split([',', '/']).take(32).any(|name| !known.contains(name.trim())) {
            items.push(("Built with", summary));
        }
    }
    Ok(items)
}

/// The six in their usual order, then whatever else the section holds.
fn human_context<'t>(facts: &mut Reader<'t>) -> Result<Vec<Item<'t>>, Failure> {
    let mut rest = without(facts.items(&[&[six_ws::SECTION]])?, NOT_CONTEXT);
    let mut items = Vec::new();
    for name in six_ws::KEYS {
        items.extend(rest.extract_if(.., |(key, _)| key.eq_ignore_ascii_case(name)));
    }
    items.extend(rest);
    Ok(items)
}
