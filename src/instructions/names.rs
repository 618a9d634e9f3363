//! What instruction files are called.

use crate::repository::{Listing, path};

/// A folder's instructions are the first of these that it has.
pub const IN_ANY_FOLDER: &[&str] = &["AGENTS.md", "CLAUDE.md", "GEMINI.md"];
/// Tried after those. The lower-case names are the same files to a checkout on macOS or Windows.
const AT_ROOT: &[&str] = &[".claude/CLAUDE.md", ".github/copilot-instructions.md", ".cursorrules"];
const AT_ROOT_IF_LISTED: &[&str] = &["agents.md", "Agents.md", "claude.md", "Claude.md"];

/// Where a project keeps its policies and its contributing guide.
const COMMUNITY_FOLDERS: &[&str] = &["", ".github", "docs"];
const USUAL_POLICIES: &[&str] = &["AI_POLICY.md", ".github/AI_POLICY.md"];
/// Folders of rule files for one agent or editor, and how those files' names end.
const RULE_FOLDERS: &[(&str, &str)] =
    &[(".github/instructions/", ".instructions.md"), (".cursor/rules/", ".mdc"), (".claude/rules/", ".md")];
/// Instructions in these are some other project's.
const FOREIGN_FOLDERS: &[&str] = &["node_modules", "vendor", "third_party"];

/// The paths that may hold a folder's instructions, in the order that they count.
pub fn candidates(folder: &str, listing: Option<&Listing>) -> Vec<String> {
    let at_root =
        if folder.is_empty() { [AT_ROOT, listing.map_or(&[], |_| AT_ROOT_IF_LISTED)] } else { [&[][..]; 2] };
    let paths =
        IN_ANY_FOLDER.iter().chain(at_root.into_iter().flatten()).map(|name| path::join(folder, name));
    paths.filter(|path| listing.is_none_or(|listing| listing.has(path))).collect()
}

/// Files on whether and how a project takes contributions made with AI.
pub fn policies(listing: Option<&Listing>) -> Vec<String> {
    match listing {
        Some(listing) => {
            community_files(listing).filter(|path| is_policy(path)).take(3).map(String::from).collect()
        }
        None => USUAL_POLICIES.iter().map(|&path| path.into()).collect(),
    }
}

/// The contributing guide, then every instruction file, those nearest the root first.
pub fn all(listing: &Listing) -> Vec<&str> {
    const DEEPEST: usize = 8;
    let is_guide = |path: &&str| words(path).is_some_and(|words| words == ["contributing"]);
    let is_foreign = |path: &str| path.split('/').any(|name| FOREIGN_FOLDERS.contains(&name));
    let found = listing.paths().filter(|path| is_instructions(path) && !is_foreign(path));
    // A CLAUDE.md beside an AGENTS.md is nearly always a link to it, so those go last.
    let is_twin = |path: &str| {
        let first = path::join(path::folder_of(path), IN_ANY_FOLDER[0]);
        first != path && listing.has(&first)
    };
    let rank = |path: &str| if is_twin(path) { DEEPEST + 1 } else { path.matches('/').count().min(DEEPEST) };
    let mut ranked = vec![Vec::new(); DEEPEST + 2];
    found.for_each(|path| ranked[rank(path)].push(path));
    community_files(listing).filter(is_guide).chain(ranked.concat()).collect()
}

fn is_instructions(path: &str) -> bool {
    let is_rule = |(folder, ending): &(&str, &str)| path.starts_with(folder) && path.ends_with(ending);
    IN_ANY_FOLDER.contains(&path::name_of(path))
        || AT_ROOT.contains(&path)
        || RULE_FOLDERS.iter().any(is_rule)
}

fn community_files(listing: &Listing) -> impl Iterator<Item = &str> {
    let directly_in = |folder: &&'static str| {
        let folder = *folder;
        listing.under(folder).filter(move |path| path::folder_of(path) == folder)
    };
    COMMUNITY_FOLDERS.iter().flat_map(directly_in)
}

/// Such as `AI_POLICY.md`, `LLM-usage-policy.rst` or `AI_CONTRIBUTIONS.md`.
pub fn is_policy(path: &str) -> bool {
    let Some(words) = words(path) else { return false };
    let has = |any: &[&str]| words.iter().any(|word| any.contains(&word.as_str()));
    // Under `docs`, a page on "AI usage" is more likely about the product.
    let is_rule = has(&["policy", "contributing", "contribution", "contributions"])
        || !path.starts_with("docs/") && has(&["usage", "guidelines"]);
    has(&["ai", "llm", "llms", "genai"]) && is_rule
}

/// The lower-case words in a prose file's name.
fn words(path: &str) -> Option<Vec<String>> {
    let name = path::name_of(path);
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, "txt"));
    let is_prose = matches!(extension, "md" | "rst" | "txt" | "adoc");
    is_prose.then(|| stem.split(['_', '-', '.']).map(str::to_ascii_lowercase).collect())
}
