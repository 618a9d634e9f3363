//! What a repository's own settings ask of a contributor: submodules to fetch, generated files to leave alone, hooks
//! that check a commit, and what a pull request needs.

use facts::{Convention, Evidence, ProjectFacts};
use syntax::shell;

use super::record;
use crate::folder::Folder;

const SUBMODULES: &str = ".gitmodules";
const ATTRIBUTES: &str = ".gitattributes";
/// Paths that one sentence names.
const MOST_NAMED: usize = 5;

/// A convention, the files that each show it, and its sentence, in which `{}` stands for the file. Of two rows for one
/// convention, the first that fits counts.
#[rustfmt::skip]
const SIGNS: &[(Convention, &[&str], &str)] = &[
    (Convention::CommitHooks, &[".pre-commit-config.yaml"], "`pre-commit run` runs those in `{}`"),
    (Convention::CommitHooks, &["lefthook.yml", ".lefthook.yml", "lefthook.yaml"], "Lefthook runs those in `{}`"),
    (Convention::CommitHooks, &[".husky/pre-commit"], "Husky runs `{}`"),
    (
        Convention::CommitMessages,
        &[
            "commitlint.config.js", "commitlint.config.cjs", "commitlint.config.mjs", "commitlint.config.ts",
            ".commitlintrc", ".commitlintrc.js", ".commitlintrc.json", ".commitlintrc.yml",
        ],
        "commitlint checks them by `{}`",
    ),
    (Convention::Changesets, &[".changeset/config.json"], "describe a change for the changelog in a file in `.changeset/`"),
    (
        Convention::PullRequestTemplate,
        &[
            ".github/pull_request_template.md", ".github/PULL_REQUEST_TEMPLATE.md", "PULL_REQUEST_TEMPLATE.md",
            "docs/pull_request_template.md", ".gitea/pull_request_template.md", ".gitlab/merge_request_templates/Default.md",
        ],
        "`{}`",
    ),
];

/// The files whose text [`add`] uses. `root` is the repository's.
pub fn paths(root: Folder) -> Vec<String> {
    // Asking now lets the first round trip settle any of these that the listing hides.
    for (_, names, _) in SIGNS {
        root.first_of(names);
    }
    vec![SUBMODULES.into(), ATTRIBUTES.into()]
}

pub fn add(facts: &mut ProjectFacts, root: Folder) {
    for (convention, names, sentence) in SIGNS {
        let is_new = facts.conventions.iter().all(|(known, _)| known != convention);
        if let Some(file) = root.first_of(names).filter(|_| is_new) {
            record::convention(facts, *convention, &sentence.replace("{}", file), Evidence::file(file));
        }
    }
    if let Some(named) = some_of(submodules(root.text_or_empty(SUBMODULES))) {
        let warning = format!("`git submodule update --init --recursive` fetches the submodules: {named}.");
        record::warn(facts, &warning, Evidence::file(SUBMODULES));
    }
    let mut generated = generated(root.text_or_empty(ATTRIBUTES));
    generated.retain(|pattern| !is_left_behind(pattern, root));
    if let Some(named) = some_of(generated) {
        let warning = format!("Marked as generated, so change their source and not them: {named}.");
        record::warn(facts, &warning, Evidence::file(ATTRIBUTES));
    }
}

fn submodules(settings: &str) -> Vec<&str> {
    let values = settings.lines().filter_map(|line| line.split_once('='));
    let paths = values.filter(|(key, _)| key.trim() == "path").map(|(_, path)| path.trim());
    paths.filter(|path| shell::is_plain(path)).collect()
}

/// The patterns that are marked `linguist-generated`. Everyone knows that of a lock file.
fn generated(attributes: &str) -> Vec<&str> {
    let pattern_of = |line| {
        let mut words = str::split_whitespace(line);
        let pattern = words.next()?;
        words.any(|word| matches!(word, "linguist-generated" | "linguist-generated=true")).then_some(pattern)
    };
    let is_worth_naming = |pattern: &&str| {
        shell::is_plain(&pattern.replace('*', "a")) && !pattern.contains("lock") && !pattern.ends_with(".sum")
    };
    attributes.lines().filter_map(pattern_of).filter(is_worth_naming).collect()
}

/// Whether a pattern names a file or a folder that is not seen to be there. One without a slash fits in any folder.
fn is_left_behind(pattern: &str, root: Folder) -> bool {
    let path = pattern.trim_start_matches('/').trim_end_matches("/**");
    let is_one_path = pattern.contains('/') && !path.contains('*');
    is_one_path && root.files.is_complete && !root.files.is_listed(path) && !root.has_folder(path)
}

/// The first few, each as code. `None` if there are none.
fn some_of(paths: Vec<&str>) -> Option<String> {
    let named: Vec<String> = paths.iter().take(MOST_NAMED).map(|path| format!("`{path}`")).collect();
    let rest = match paths.len() - named.len() {
        0 => String::new(),
        count => format!(" and {count} more"),
    };
    (!named.is_empty()).then(|| named.join(", ") + &rest)
}
