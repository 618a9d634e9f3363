//! The six questions of `human_context`, and their answers as YAML.

use super::yaml::{self, Node, Value, write};
use crate::failure::{Code, Failure};

pub const SECTION: &str = "human_context";
pub const KEYS: [&str; 6] = ["who", "what", "why", "where", "when", "how"];

/// A `human_context:` section with all six keys.
pub fn fragment(answers: [&str; 6]) -> String {
    let mut out = format!("{SECTION}:\n");
    for (key, answer) in KEYS.into_iter().zip(answers) {
        write::field(&mut out, 2, key, answer);
    }
    out
}

/// `document` with one answer set, and every other line as it was.
pub fn with_answer(document: &str, key: &str, answer: &str) -> Result<String, Failure> {
    let mut lines: Vec<String> = document.split_inclusive('\n').map(String::from).collect();
    if let Some(last) = lines.last_mut().filter(|line| !line.ends_with('\n')) {
        last.push('\n');
    }
    let tree = if document.trim().is_empty() { None } else { Some(yaml::parse(document)?) };
    let root = tree.as_ref().map(|tree| tree.root());
    let indent_of = |node: Node| node.column() as usize - 1;
    let first_key = |node: Node<'_>| node.pairs().next().map(|(key, _)| indent_of(key));
    let mut text = String::new();
    let replaced = match root.and_then(|root| pair(root, SECTION)) {
        Some((heading, section)) => {
            write::field(&mut text, first_key(section).unwrap_or(indent_of(heading) + 2), key, answer);
            match pair(section, key) {
                Some((old, _)) => old.line() as usize - 1..end_of_block(&lines, old),
                None => end_of_block(&lines, heading)..end_of_block(&lines, heading),
            }
        }
        None => {
            let indent = root.and_then(first_key).unwrap_or(0);
            text = format!("{}{SECTION}:\n", " ".repeat(indent));
            write::field(&mut text, indent + 2, key, answer);
            let last = root.and_then(|root| root.pairs().last());
            let end = last.map_or(lines.len(), |(key, _)| end_of_block(&lines, key));
            end..end
        }
    };
    let edited = (replaced.start <= replaced.end && replaced.end <= lines.len()).then(|| {
        lines.splice(replaced, [text]);
        lines.concat()
    });
    edited.filter(|edited| is_only_change(root, edited, key, answer)).ok_or_else(|| {
        Code::InvalidInput
            .because("`human_context` is not written one key to a line. Edit it in the text instead.")
    })
}

fn pair<'t>(mapping: Node<'t>, name: &str) -> Option<(Node<'t>, Node<'t>)> {
    mapping.pairs().find(|(key, _)| key.text() == Some(name))
}

/// The index after the last line that belongs to `key`.
fn end_of_block(lines: &[String], key: Node) -> usize {
    let mut end = key.line() as usize;
    for (index, line) in lines.iter().enumerate().skip(end) {
        let content = line.trim_start();
        let column = line.len() - content.len() + 1;
        let is_item = column == key.column() as usize && content.starts_with("- ");
        if content.is_empty() || content.starts_with('#') && column <= key.column() as usize {
            continue;
        } else if column > key.column() as usize || is_item {
            end = index + 1;
        } else {
            break;
        }
    }
    end
}

/// Editing by lines is wrong for flow style and aliases, so the outcome is read back before it is trusted.
fn is_only_change(before: Option<Node>, edited: &str, key: &str, answer: &str) -> bool {
    fn rest<'t>(mapping: Option<Node<'t>>, but: &str) -> Vec<(&'t str, Value<'t>)> {
        let fields = mapping.into_iter().flat_map(Node::fields);
        fields.filter(|(name, _)| *name != but).map(|(name, node)| (name, node.value())).collect()
    }
    let Ok(tree) = yaml::parse(edited) else { return false };
    let section = tree.root().get(SECTION);
    section.and_then(|section| section.get(key)?.text()) == Some(answer)
        && rest(before, SECTION) == rest(Some(tree.root()), SECTION)
        && rest(before.and_then(|root| root.get(SECTION)), key) == rest(section, key)
}
