//! What a project's README and its guide for contributors tell a person to run.

use repository::path;

use crate::files::Files;
use crate::findings::Offer;
use crate::folder::Folder;

const README: &str = "README.md";
#[rustfmt::skip]
const GUIDES: &[&str] = &[
    "CONTRIBUTING.md", ".github/CONTRIBUTING.md", "docs/CONTRIBUTING.md", "CONTRIBUTING.rst", "DEVELOPMENT.md",
    "HACKING.md", "docs/development.md",
];
/// How much of each file is searched. It is searched again for each command.
const MOST_BYTES: usize = 64 * 1024;
const MOST_SCRIPT_RUNS: usize = 200;
/// How far before a command its `cd` is looked for, in bytes.
const FURTHEST_CD: usize = 300;

#[derive(Clone, Copy)]
pub struct Docs<'a> {
    /// Where their commands run, unless they say otherwise.
    folder: &'a str,
    pub readme: &'a str,
    guide: &'a str,
    guide_name: &'static str,
}

/// The README of `folder` and its first guide, as far as the listing shows them.
pub fn paths(folder: Folder) -> Vec<String> {
    let guide = GUIDES.iter().find(|name| folder.files.is_listed(&folder.path_of(name)));
    [&README].into_iter().chain(guide).map(|name| folder.path_of(name)).collect()
}

impl<'a> Docs<'a> {
    pub fn of(files: &'a Files, folder: &'a str) -> Self {
        let start = |text: &'a str| &text[..text.floor_char_boundary(MOST_BYTES)];
        let text = |name: &str| files.text(&path::join(folder, name)).map(start);
        let (guide, guide_name) =
            GUIDES.iter().find_map(|name| Some((text(name)?, *name))).unwrap_or_default();
        Self { folder, readme: text(README).unwrap_or_default(), guide, guide_name }
    }

    /// The short commands in them that run one of the project's scripts from their folder, such as `./x test`, each
    /// with its file.
    pub fn script_runs(&self) -> Vec<(&'a str, &'static str)> {
        let mut found = Vec::new();
        for (text, file) in [(self.readme, README), (self.guide, self.guide_name)] {
            for (at, _) in text.match_indices("./").take(MOST_SCRIPT_RUNS) {
                let line =
                    text[at..].split(['\n', '\r', '`', '#', '&']).next().unwrap_or_default().trim_end();
                let is_here = starts_a_command(&text[..at]) && folder_entered(&text[..at]).is_empty();
                found.extend((is_here && line.split(' ').count() <= 2).then_some((line, file)));
            }
        }
        found
    }

    /// Whether either has `name`, spelt just so. In lower case, a name such as Express is an everyday word.
    pub fn mention(&self, name: &str) -> bool {
        has_whole(self.readme, name) || has_whole(self.guide, name)
    }

    /// Whether the README has `name`, in any case.
    pub fn readme_mentions(&self, name: &str) -> bool {
        has_whole(&self.readme.to_ascii_lowercase(), &name.to_ascii_lowercase())
    }

    /// Whether they show `offer` as a whole command, to be run in its own folder.
    pub fn show(&self, offer: &Offer) -> bool {
        let inner = offer.folder.strip_prefix(self.folder).unwrap_or_default().trim_start_matches('/');
        let is_shown_in = |text: &str, line: &str| {
            text.match_indices(line).any(|(at, _)| {
                let (before, after) = (&text[..at], &text[at + line.len()..]);
                starts_a_command(before) && ends_a_command(after) && folder_entered(before) == inner
            })
        };
        offer.lines().any(|line| is_shown_in(self.readme, line) || is_shown_in(self.guide, line))
    }
}

/// Whether `text` has `name`, and not inside a longer word.
fn has_whole(text: &str, name: &str) -> bool {
    text.match_indices(name).any(|(at, _)| {
        !text[..at].ends_with(char::is_alphanumeric)
            && !text[at + name.len()..].starts_with(char::is_alphanumeric)
    })
}

fn starts_a_command(before: &str) -> bool {
    let before = before.trim_end_matches(' ');
    before.is_empty() || before.ends_with(['\n', '`', '$', '&'])
}

fn ends_a_command(after: &str) -> bool {
    let after = after.trim_start_matches(' ');
    after.is_empty() || after.starts_with(['\n', '\r', '`', '#', '&'])
}

/// The folder of the last `cd` at the end of `before`. The one that follows a clone only enters the repository.
fn folder_entered(before: &str) -> &str {
    let near = &before[before.floor_char_boundary(before.len().saturating_sub(FURTHEST_CD))..];
    let Some((earlier, rest)) = near.rsplit_once("cd ") else { return "" };
    let folder = rest.split([' ', '\n', '\r', '`', ';']).next().unwrap_or_default();
    let follows_a_clone = earlier.rsplit("cd ").next().is_some_and(|since| since.contains(" clone "));
    if follows_a_clone || folder == ".." { "" } else { folder.trim_start_matches("./").trim_end_matches('/') }
}
