//! What a Markdown text names: links, paths in code, commands, and the entries of drawn trees.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use repository::path;

use super::commands::{self, Task};
use super::{trees, wording};
use crate::markdown::{self, Lines};

const LONGEST: usize = 200;
/// The shell parser is slow, and no real file has a tenth of this.
const MOST_COMMAND_LINES: usize = 1000;
/// No package or branch starts with one of these.
const SOURCE_FOLDERS: &[&str] = &["apps", "cmd", "crates", "internal", "packages", "pkg", "scripts", "src"];
const SHELLS: &[&str] = &["", "bash", "sh", "shell", "zsh", "console", "fish", "powershell"];

pub struct Reference<'t> {
    pub line: usize,
    /// A part of that line.
    pub text: &'t str,
    pub target: Target,
}

pub enum Target {
    Path(Mention),
    Task(Task),
}

pub struct Mention {
    /// With no trailing slash. Only a link may have `..`.
    pub path: String,
    pub form: Form,
}

#[derive(PartialEq, Eq)]
pub enum Form {
    /// A link's address, which is surely a path.
    Link,
    /// Code, which may as well be an import or a branch.
    Code,
    /// An entry of a drawn tree.
    Drawn {
        /// The line where its code block starts.
        tree: usize,
        /// What stands above the tree, which may be the folder that it shows.
        top: String,
    },
}

pub fn of(text: &str) -> Vec<Reference<'_>> {
    let body = markdown::body(text);
    let start = text.len() - body.len();
    let mut scan = Scan { text, lines: Lines::of(text), found: Vec::new(), command_lines: 0 };
    let mut context = wording::Context::new(text);
    let mut is_in_link = false;
    for (event, range) in Parser::new_ext(body, Options::ENABLE_TABLES).into_offset_iter() {
        let range = start + range.start..start + range.end;
        context.see(&event, &range);
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) if !context.excuses_block() => {
                scan.block(range, &language);
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                is_in_link = true;
                if !context.excuses_link(&range) {
                    scan.link(range, &dest_url);
                }
            }
            Event::End(TagEnd::Link) => is_in_link = false,
            // A link's text is only a label for its address.
            Event::Code(_) if !is_in_link && range.len() <= LONGEST => scan.code(range, &context),
            _ => {}
        }
    }
    scan.found
}

struct Scan<'t> {
    text: &'t str,
    lines: Lines,
    found: Vec<Reference<'t>>,
    command_lines: usize,
}

impl<'t> Scan<'t> {
    fn link(&mut self, range: Range<usize>, address: &str) {
        // Cursor writes its links as `mdc:PATH`.
        let address =
            address.strip_prefix("mdc:").unwrap_or(address).split(['#', '?']).next().unwrap_or_default();
        let is_path = is_spelled_like_path(address) && !wording::is_placeholder(address);
        // With no extension it may be a page of a site, or of the forge, such as `../../issues`.
        let is_file_or_folder = path::extension(address).is_some() || address.ends_with('/');
        let at = self.text[range.clone()].rfind(address).map(|at| range.start + at);
        if let Some(at) = at.filter(|_| is_path && is_file_or_folder && !address.starts_with("//")) {
            let mention = Mention { path: address.trim_matches('/').into(), form: Form::Link };
            let text = &self.text[at..at + address.len()];
            self.found.push(Reference { line: self.lines.at(at), text, target: Target::Path(mention) });
        }
    }

    fn code(&mut self, range: Range<usize>, context: &wording::Context) {
        let (line, text) = (self.lines.at(range.start), self.text[range.clone()].trim_matches(['`', ' ']));
        if text.contains('\n') || !text.contains(['/', ' ']) || context.excuses_code(&range) {
            return;
        }
        if text.contains(' ') {
            if !commands::leaves_repository(text) {
                self.command(line, text, &mut Some(String::new()));
            }
        } else if let Some(path) = path_in(text)
            && (path::extension(&path).is_some() || context.gives_as_place(&range))
        {
            self.found.push(Reference {
                line,
                text,
                target: Target::Path(Mention { path, form: Form::Code }),
            });
        }
    }

    fn block(&mut self, range: Range<usize>, language: &str) {
        let (first_line, block) = (self.lines.at(range.start), &self.text[range]);
        for entry in trees::entries(block) {
            let mention =
                Mention { path: entry.path, form: Form::Drawn { tree: first_line, top: entry.top.into() } };
            let line = first_line + entry.lines_above;
            self.found.push(Reference { line, text: entry.name, target: Target::Path(mention) });
        }
        if commands::leaves_repository(block) {
            return;
        }
        let is_shell = SHELLS.contains(&language.split([' ', ',']).next().unwrap_or_default());
        let mut folder = Some(String::new());
        for (line, text) in (first_line..).zip(block.lines()) {
            if is_shell {
                self.command(line, text.trim().trim_start_matches("$ "), &mut folder);
            } else {
                let strings = text.split(['"', '\'']).skip(1).step_by(2);
                strings
                    .filter(|string| string.starts_with("npm run "))
                    .for_each(|string| self.command(line, string, &mut folder));
            }
        }
    }

    fn command(&mut self, line: usize, text: &'t str, folder: &mut Option<String>) {
        if text.len() > LONGEST
            || self.command_lines == MOST_COMMAND_LINES
            || !commands::may_name_something(text)
        {
            return;
        }
        self.command_lines += 1;
        self.found.extend(commands::targets(text, folder).into_iter().map(|(text, target)| Reference {
            line,
            text,
            target,
        }));
    }
}

/// The path that a piece of code names, if it has a folder in it. A glob names the folder where it starts.
pub fn path_in(code: &str) -> Option<String> {
    // What follows may be a line, a test or a section in the file.
    let path = code.split([':', '#']).next().filter(|_| !code.contains("://"))?.trim_start_matches("./");
    let path = path.split_once('*').map_or(path, |(start, _)| path::folder_of(start)).trim_end_matches('/');
    let is_path = path.contains('/') && path::is_plain(path) && is_spelled_like_path(path);
    (is_path && !wording::is_placeholder(code) && !may_be_something_else(path, code)).then(|| path.into())
}

/// `code` is `path` as it was written.
fn may_be_something_else(path: &str, code: &str) -> bool {
    let (first, name) = (path.split('/').next().unwrap_or_default(), path::name_of(path));
    let is_version = name.trim_start_matches('v').starts_with(|c: char| c.is_ascii_digit());
    // Such as `.vscode/settings.json`, which each person makes for themselves.
    let is_setting =
        first.starts_with('.') && first != ".github" && !name.ends_with(".md") && !name.ends_with(".mdc");
    // Such as `storybook/test` or `docs/fix-typo`.
    let is_import_or_branch = path == code
        && path::folder_of(path) == first
        && path::extension(path).is_none()
        && !SOURCE_FOLDERS.contains(&first);
    // C and C++ name a header by where it is on the include path, which other projects share.
    let is_include = matches!(path::extension(path), Some("h" | "hpp")) && !SOURCE_FOLDERS.contains(&first);
    let is_class = path == code && path::extension(path).is_none() && name.starts_with(char::is_uppercase);
    is_version || is_class || is_setting || is_import_or_branch || is_include
}

pub fn is_spelled_like_path(text: &str) -> bool {
    (1..=LONGEST).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/._-".contains(&byte))
}
