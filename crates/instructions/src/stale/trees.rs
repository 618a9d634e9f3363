//! Folders that are drawn in a code block:
//!
//! ```text
//! src/
//! ├── api/        What it is for
//! │   └── mod.rs
//! └── main.rs
//! ```

use repository::path;

use super::references::is_spelled_like_path;
use super::wording;

const BRANCHES: [&str; 4] = ["├─", "└─", "|--", "`--"];
const DEEPEST: usize = 12;

pub struct Entry<'t> {
    pub lines_above: usize,
    pub name: &'t str,
    /// From below `top`.
    pub path: String,
    /// The first word of the line above the tree, which is as often the project's name as a folder.
    pub top: &'t str,
}

pub fn entries(block: &str) -> Vec<Entry<'_>> {
    let mut entries = Vec::new();
    // The column and the path of each folder that is open. One that is no real name has no path.
    let mut open: Vec<(usize, Option<String>)> = Vec::new();
    let mut top = "";
    for (lines_above, line) in block.lines().enumerate() {
        let Some(at) = BRANCHES.iter().find_map(|branch| line.find(branch)) else {
            let first_word = line.split_whitespace().next().filter(|word| is_spelled_like_path(word));
            top = first_word.map_or(top, |word| word.trim_matches('/'));
            continue;
        };
        let column = line[..at].chars().count();
        let mut words = line[at..].trim_start_matches(['├', '└', '─', '|', '`', '-']).split_whitespace();
        let (name, remark) = (words.next().unwrap_or_default(), words.collect::<Vec<_>>().join(" "));
        open.retain(|&(outer, _)| outer < column);

        let plain = name.trim_matches('/');
        let is_name = is_spelled_like_path(plain) && path::is_plain(plain) && !wording::is_placeholder(plain);
        let folder = open.last().map_or(Some(""), |(_, folder)| folder.as_deref());
        let path = folder
            .filter(|_| is_name && !wording::is_excusing_remark(&remark))
            .map(|it| path::join(it, plain));
        // A bare word may be the start of a description.
        if let Some(path) = path.clone().filter(|_| name.ends_with('/') || path::extension(name).is_some()) {
            entries.push(Entry { lines_above, name, path, top });
        }
        if open.len() < DEEPEST {
            open.push((column, path));
        }
    }
    entries
}
