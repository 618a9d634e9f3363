//! Where each coding agent looks for instructions. To support another agent, add its rows to [`CONVENTIONS`].

use repository::{Listing, path};

pub struct Convention {
    /// Finishes the sentence "These are instructions for …".
    pub agent: &'static str,
    /// The file or the folder of rules, from the folder that it governs.
    pub path: &'static str,
    pub reach: Reach,
    pub rank: Rank,
    /// Whether the agent replaces `@path` with that file.
    pub has_imports: bool,
    /// Set if `path` is a folder of rules.
    pub rules: Option<Rules>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    AnyFolder,
    RootOnly,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rank {
    /// Codex, Claude Code, Copilot or Cursor loads it.
    Main,
    /// It counts only where no main file applies.
    Fallback,
}

/// How an agent tells from a rule's front matter when to load it.
pub struct Rules {
    /// How the files' names end.
    pub endings: &'static [&'static str],
    /// The key that holds the globs of the files that a rule is for.
    pub globs: &'static str,
    /// A key, a value, and when a rule that has them is loaded, whatever its globs are.
    pub switches: &'static [(&'static str, &'static str, Loaded)],
    pub with_no_globs: Loaded,
    /// An ending that the agent drops from a glob. Claude Code reads `db/**` as `db`, which matches at any depth.
    pub dropped_ending: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loaded {
    Always,
    OnRequest,
}

use Loaded::{Always, OnRequest};
use Rank::{Fallback, Main};
use Reach::{AnyFolder, RootOnly};

/// In the order in which one folder's files are given.
pub const CONVENTIONS: &[Convention] = &[
    file("every agent", "AGENTS.md", AnyFolder, Main).with_imports(),
    file("Codex, in place of AGENTS.md", "AGENTS.override.md", AnyFolder, Main).with_imports(),
    file("Claude Code", "CLAUDE.md", AnyFolder, Main).with_imports(),
    file("Claude Code", ".claude/CLAUDE.md", AnyFolder, Main).with_imports(),
    file("Claude Code", "CLAUDE.local.md", AnyFolder, Main).with_imports(),
    file("Copilot", ".github/copilot-instructions.md", RootOnly, Main),
    folder("Claude Code", ".claude/rules", AnyFolder, Main, CLAUDE_RULES).with_imports(),
    folder("Copilot", ".github/instructions", RootOnly, Main, COPILOT_RULES),
    folder("Cursor", ".cursor/rules", AnyFolder, Main, CURSOR_RULES),
    file("Gemini CLI", "GEMINI.md", AnyFolder, Fallback).with_imports(),
    file("every agent", ".claude/AGENTS.md", RootOnly, Fallback).with_imports(),
    file("Cursor", ".cursorrules", RootOnly, Fallback),
    file("Cline", ".clinerules", RootOnly, Fallback),
    file("Windsurf", ".windsurfrules", RootOnly, Fallback),
    file("Zed", ".rules", RootOnly, Fallback),
    folder("Cline", ".clinerules", RootOnly, Fallback, CLINE_RULES),
    folder("Windsurf", ".windsurf/rules", AnyFolder, Fallback, WINDSURF_RULES),
    folder("Devin", ".devin/rules", AnyFolder, Fallback, WINDSURF_RULES),
    folder("Kiro", ".kiro/steering", RootOnly, Fallback, KIRO_RULES),
];

const CLAUDE_RULES: Rules = Rules {
    endings: &[".md"],
    globs: "paths",
    switches: &[],
    with_no_globs: Always,
    dropped_ending: Some("/**"),
};
const COPILOT_RULES: Rules = Rules {
    endings: &[".instructions.md"],
    globs: "applyTo",
    switches: &[],
    with_no_globs: OnRequest,
    dropped_ending: None,
};
const CURSOR_RULES: Rules = Rules {
    endings: &[".mdc"],
    globs: "globs",
    switches: &[("alwaysApply", "true", Always)],
    with_no_globs: OnRequest,
    dropped_ending: None,
};
const CLINE_RULES: Rules = Rules {
    endings: &[".md", ".txt"],
    globs: "paths",
    switches: &[],
    with_no_globs: Always,
    dropped_ending: None,
};
const WINDSURF_RULES: Rules = Rules {
    endings: &[".md"],
    globs: "globs",
    switches: &[
        ("trigger", "always_on", Always),
        ("trigger", "manual", OnRequest),
        ("trigger", "model_decision", OnRequest),
    ],
    with_no_globs: Always,
    dropped_ending: None,
};
const KIRO_RULES: Rules = Rules {
    endings: &[".md"],
    globs: "fileMatchPattern",
    switches: &[
        ("inclusion", "always", Always),
        ("inclusion", "manual", OnRequest),
        ("inclusion", "auto", OnRequest),
    ],
    with_no_globs: Always,
    dropped_ending: None,
};

/// These lie in a folder of rules, but hold what the agent runs only when asked.
const ON_REQUEST_FOLDERS: &[&str] = &[".clinerules/workflows", ".clinerules/hooks", ".clinerules/skills"];

/// Each holds `NAME/SKILL.md`, which an agent loads on request.
const SKILL_FOLDERS: &[&str] = &[".agents/skills", ".claude/skills", ".github/skills"];

/// The names that are worth a request where there is no listing: in every folder, and at the root as well.
pub const USUAL_IN_FOLDERS: &[&str] = &["AGENTS.md", "AGENTS.override.md", "CLAUDE.md"];
pub const USUAL_AT_ROOT: &[&str] = &[
    ".claude/CLAUDE.md",
    ".github/copilot-instructions.md",
    "GEMINI.md",
    ".claude/AGENTS.md",
    ".cursorrules",
    ".clinerules",
];

const fn file(agent: &'static str, path: &'static str, reach: Reach, rank: Rank) -> Convention {
    Convention { agent, path, reach, rank, has_imports: false, rules: None }
}

const fn folder(
    agent: &'static str,
    path: &'static str,
    reach: Reach,
    rank: Rank,
    rules: Rules,
) -> Convention {
    Convention { agent, path, reach, rank, has_imports: false, rules: Some(rules) }
}

impl Convention {
    const fn with_imports(self) -> Self {
        Self { has_imports: true, ..self }
    }

    /// The folder that the file at `path` governs, if it is one of this convention's.
    fn governed_by<'p>(&self, path: &'p str) -> Option<&'p str> {
        let folder = match &self.rules {
            None => self.folder_of_file(path)?,
            Some(rules) => {
                let (folder, rest) = split_at_folder(path, self.path)?;
                let is_rule = rules.endings.iter().any(|ending| rest.ends_with(ending))
                    && !ON_REQUEST_FOLDERS.iter().any(|folder| path::is_within(path, folder));
                is_rule.then_some(folder)?
            }
        };
        (folder.is_empty() || self.reach == AnyFolder).then_some(folder)
    }

    /// On macOS and Windows, `agents.md` is the same file as `AGENTS.md`. But below the root, a name in lower case
    /// is more often a page about agents, so there only the extension may differ.
    fn folder_of_file<'p>(&self, path: &'p str) -> Option<&'p str> {
        let (before, name) = path.split_at_checked(path.len().checked_sub(self.path.len())?)?;
        if !name.eq_ignore_ascii_case(self.path) {
            return None;
        }
        if before.is_empty() {
            return Some("");
        }
        before.strip_suffix('/').filter(|_| name.starts_with(self.path.trim_end_matches(".md")))
    }
}

/// A file that some agent takes for instructions.
#[derive(Clone)]
pub struct Candidate {
    pub path: String,
    /// The folder that it governs.
    pub folder: String,
    /// Its convention's place in [`CONVENTIONS`].
    pub row: usize,
}

impl Candidate {
    pub fn at(path: &str) -> Option<Self> {
        // This runs on every path of a listing, and rules out nearly all of them at once.
        let is_markdown =
            path.get(path.len().saturating_sub(3)..).is_some_and(|end| end.eq_ignore_ascii_case(".md"));
        let is_hidden = is_hidden(path);
        if !is_markdown && !is_hidden {
            return None;
        }
        let rows = CONVENTIONS.iter().enumerate().filter(|(_, row)| is_hidden || !row.path.starts_with('.'));
        let matches = rows.filter_map(|(row, convention)| Some((row, convention.governed_by(path)?)));
        // `.claude/CLAUDE.md` is the root's file, and not the CLAUDE.md of a folder `.claude`.
        let (row, folder) = matches.min_by_key(|(_, folder)| folder.len())?;
        Some(Self { path: path.into(), folder: folder.into(), row })
    }

    pub fn convention(&self) -> &'static Convention {
        &CONVENTIONS[self.row]
    }

    pub fn is_rule(&self) -> bool {
        self.convention().rules.is_some()
    }

    /// Whether its folder has an AGENTS.md as well. Nearly every such file only repeats that one.
    pub fn is_beside_agents_md(&self, listing: &Listing) -> bool {
        let first = path::join(&self.folder, "AGENTS.md");
        !self.is_rule() && self.path != first && listing.lists(&first)
    }

    /// Sorts each folder's files from the root down, and then the rules in the same way.
    pub fn order(&self) -> impl Ord + use<> {
        (self.is_rule(), depth(&self.folder), self.folder.clone(), self.row, self.path.clone())
    }
}

/// The folders of rules that the main agents load, each from the folder that it governs.
pub fn main_rule_folders() -> impl Iterator<Item = &'static str> {
    CONVENTIONS.iter().filter(|row| row.rules.is_some() && row.rank == Main).map(|row| row.path)
}

/// How many names are in `path`. The root has none.
pub fn depth(path: &str) -> usize {
    path.split_terminator('/').count()
}

pub fn is_skill(path: &str) -> bool {
    path.ends_with("/SKILL.md") && SKILL_FOLDERS.iter().any(|folder| split_at_folder(path, folder).is_some())
}

/// If a listing has a file at `path` where rules would need a folder, such as `.claude` or `.claude/rules/shared`,
/// it may be a symbolic link to one. This is the folder that those rules would govern.
pub fn governed_through_link(path: &str) -> Option<&str> {
    if path::extension(path).is_some() || !is_hidden(path) {
        return None;
    }
    let mut folders = CONVENTIONS.iter().filter(|row| row.rules.is_some()).map(|row| row.path);
    folders.find_map(|rules| {
        let is_at = |end: &str| path.strip_suffix(end).filter(|_| !end.is_empty()).and_then(as_folder);
        let inside = split_at_folder(path, rules).filter(|_| !path::name_of(path).starts_with('.'));
        path::upwards(rules).find_map(is_at).or(inside.map(|(folder, _)| folder))
    })
}

/// This runs on every path of a listing. In WASM, `contains("/.")` would take a quarter of a large call's time.
fn is_hidden(path: &str) -> bool {
    path.starts_with('.') || path.as_bytes().array_windows().any(|pair| pair == b"/.")
}

/// What is before and after `folder` in `path`.
fn split_at_folder<'p>(path: &'p str, folder: &str) -> Option<(&'p str, &'p str)> {
    let (before, after) = path.split_once(folder)?;
    Some((as_folder(before)?, after.strip_prefix('/')?))
}

/// The folder that the start of a path names, if it ends where a name begins.
fn as_folder(start: &str) -> Option<&str> {
    if start.is_empty() { Some("") } else { start.strip_suffix('/') }
}
