//! One made-up repository, `o/r`, as GitHub, Gitea and GitLab would serve it. The browser tests have a real Gitea.

use std::collections::BTreeSet;

use forges::net::{Request, Via};
use forges::url::decode_path;
use serde_json::{Value, json};

use super::network::{Answer, Browser, ok, status, typed};

pub const RAW: &str = "https://raw.githubusercontent.com/o/r/";
/// The branch of this name is what pull request 7 proposes.
pub const PULL: &str = "refs/pull/7/head";

#[derive(Clone, Default)]
pub struct Repo {
    /// The first is the default branch. A name that starts with `v` is a tag.
    pub refs: Vec<(String, Vec<(String, String)>)>,
    /// The index of the ref that the pull request is for.
    pub pull_base: usize,
    pub is_private: bool,
    /// The paths that are symbolic links. The text of each is its target.
    pub links: &'static [&'static str],
    /// What every listing and look-up answers, in place of the truth.
    pub broken: Option<Answer>,
}

/// What a page holds: parts of clues' selectors, and what is found there.
pub type Clues = &'static [(&'static str, &'static str)];

/// Each forge's address for the repository, what its pages hold, and the routes of a folder, commit and pull request.
pub struct Forge {
    pub root: &'static str,
    pub clues: Clues,
    pub tree: &'static str,
    pub commit: &'static str,
    pub pull: &'static str,
}

pub const GITHUB: Forge =
    Forge { root: "https://github.com/o/r", clues: &[], tree: "/tree", commit: "/blob", pull: "/pull" };
pub const PRIVATE_GITHUB: Forge = Forge { clues: &[("nwo", "o/r"), ("public", "false")], ..GITHUB };
pub const GITEA: Forge = Forge {
    root: "https://gitea.test/o/r",
    clues: &[("navbar-logo", "/")],
    tree: "/src/branch",
    commit: "/src/commit",
    pull: "/pulls",
};
pub const GITLAB: Forge = Forge {
    root: "https://gitlab.test/o/r",
    clues: &[("data-project-id", "r")],
    tree: "/-/tree",
    commit: "/-/blob",
    pull: "/-/merge_requests",
};
pub const FORGES: [Forge; 4] = [GITHUB, PRIVATE_GITHUB, GITEA, GITLAB];

impl Forge {
    /// A browser on the page at `route`, which follows the repository's address.
    pub fn open<'a>(&self, route: &str, serve: impl Fn(&Request) -> Answer + 'a) -> Browser<'a> {
        let mut browser = Browser::new(serve);
        browser.visit(&format!("{}{route}", self.root), self.clues);
        browser
    }
}

pub fn commit(index: usize) -> String {
    format!("{:040x}", index + 0xabc)
}

impl Repo {
    pub fn with(files: &[(&str, &str)]) -> Self {
        Self::default().branch("main", files)
    }

    pub fn branch(mut self, name: &str, files: &[(&str, &str)]) -> Self {
        self.refs.push((name.into(), files.iter().map(|&(path, text)| (path.into(), text.into())).collect()));
        self
    }

    pub fn serve(&self, request: &Request) -> Answer {
        let url = decode_path(request.address()).unwrap()[1..].join("/");
        let after =
            |start: &str| url.strip_prefix(start).filter(|rest| rest.is_empty() || rest.starts_with('/'));
        let answer = if self.is_private && request.via != Via::Page {
            None
        } else if let Some(route) = after("raw.githubusercontent.com/o/r") {
            self.file(&route[1..])
        } else if let Some(route) = after("github.com/o/r") {
            self.github_page(route)
        } else if let Some(route) = after("api.github.com/repos/o/r") {
            self.github_api(route)
        } else if let Some(route) = after("gitea.test/o/r") {
            let query = request.url.split_once("?sub_path=").map_or("", |(_, path)| path);
            self.gitea(route, &decode_path(query).unwrap().join("/"))
        } else {
            after("gitlab.test/o/r")
                .or(after("gitlab.test/api/v4/projects/o/r"))
                .and_then(|route| self.gitlab(route))
        };
        answer.unwrap_or(status(404))
    }

    fn github_page(&self, route: &str) -> Option<Answer> {
        if let Some(tail) = route.strip_prefix("/raw/") {
            return self.file(tail);
        }
        let code = |tail, route: &str| {
            let (index, path) = self.split(tail)?;
            let name = &self.refs[index].0;
            let kind =
                if name.starts_with('v') || tail.starts_with(&commit(index)) { "tag" } else { "branch" };
            let reference = json!({ "name": name, "refType": kind, "currentOid": commit(index) });
            Some(json!({ "payload": { route: { "path": path, "refInfo": reference } } }))
        };
        self.json(if route.is_empty() {
            code("HEAD", "codeViewRepoRoute")
        } else if let Some(tail) = route.strip_prefix("/tree/") {
            code(tail, "codeViewTreeRoute")
        } else if let Some(tail) = route.strip_prefix("/tree-list/") {
            self.paths(tail).map(|paths| json!({ "paths": paths }))
        } else {
            let files: Vec<_> = self.changed()?.iter().map(|path| json!({ "path": path })).collect();
            let changes = json!({ "pullRequest": { "baseBranch": self.base() }, "diffSummaries": files });
            (route == "/pull/7/changes")
                .then(|| json!({ "payload": { "pullRequestsChangesRoute": changes } }))
        })
    }

    fn github_api(&self, route: &str) -> Option<Answer> {
        if self.refs.is_empty() {
            return Some(status(409));
        }
        self.json(if let Some(tail) = route.strip_prefix("/git/trees/") {
            let mode = |path| if self.links.contains(&path) { "120000" } else { "100644" };
            let entry = |path| json!({ "path": path, "mode": mode(path), "type": "blob" });
            self.paths(tail).map(|paths| json!({ "tree": paths.into_iter().map(entry).collect::<Vec<_>>() }))
        } else if let Some(start) = route.strip_prefix("/git/matching-refs/") {
            let names = self.refs.iter().map(|(name, _)| format!("heads/{name}"));
            Some(
                names
                    .filter(|name| name.starts_with(start))
                    .map(|name| json!({ "ref": format!("refs/{name}") }))
                    .collect(),
            )
        } else if let Some(name) = route.strip_prefix("/git/ref/heads/") {
            self.branch_index(name).map(|index| json!({ "object": { "sha": commit(index) } }))
        } else {
            match route {
                "" => Some(json!({ "default_branch": self.refs[0].0 })),
                "/pulls/7" => {
                    Some(json!({ "base": { "ref": self.base() }, "changed_files": self.changed()?.len() }))
                }
                "/pulls/7/files" => {
                    Some(self.changed()?.iter().map(|path| json!({ "filename": path })).collect())
                }
                _ => None,
            }
        })
    }

    fn gitea(&self, route: &str, sub_path: &str) -> Option<Answer> {
        let is_hidden =
            |path: &str| path.split('/').any(|name| [".github", "cache", "deps", "gradlew"].contains(&name));
        let page = |html: &str| Some(typed("text/html", html));
        match route.splitn(4, '/').collect::<Vec<_>>()[..] {
            [""] if self.refs.is_empty() => page(r#"<div class="page-content repository quickstart">"#),
            [""] => page("<div>"),
            [_, "tree-list" | "tree-view", ..] if self.refs.is_empty() => Some(status(500)),
            [_, _, kind @ ("branch" | "tag"), tail] if (kind == "tag") != tail.starts_with('v') => None,
            [_, "raw", _, tail] => self.file(tail),
            [_, "tree-list", _, tail] => {
                let (index, _) = self.split(tail)?;
                let paths = self.refs[index].1.iter().map(|(path, _)| path.as_str());
                self.json(Some(paths.filter(|path| !is_hidden(path)).collect()))
            }
            [_, "tree-view", _, tail] => self.json(
                self.paths(tail)
                    .map(|paths| json!({ "fileTreeNodes": nodes(&paths, self.links, "", sub_path) })),
            ),
            [_, "branches", "list"] => self.json(Some(json!({ "results": [self.refs.first()?.0] }))),
            [_, "pulls", "7.diff"] => self.diff(),
            [_, "pulls", "7", "commits"] => self.broken.clone().or(page(&format!(
                r#"<code id="branch_target"><a href="/o/r/src/branch/{}">x</a></code>"#,
                self.base()
            ))),
            [_, "pulls", "7", "commits/list"] => {
                self.json(Some(json!({ "commits": [{ "id": commit(self.split(PULL)?.0) }] })))
            }
            _ => None,
        }
    }

    fn gitlab(&self, route: &str) -> Option<Answer> {
        match route.splitn(4, '/').collect::<Vec<_>>()[..] {
            [""] => {
                let default = self.refs.first().map(|(name, _)| name);
                self.json(Some(json!({ "empty_repo": default.is_none(), "default_branch": default })))
            }
            [_, "-", "raw", tail] => self.file(tail),
            [_, "-", "files", tail] => self
                .json(Some(self.refs[self.split(tail)?.0].1.iter().map(|(path, _)| path.as_str()).collect())),
            [_, "-", "merge_requests", "7.diff"] => self.diff(),
            [_, "merge_requests", "7"] => {
                self.json(Some(json!({ "target_branch": self.base(), "sha": commit(self.split(PULL)?.0) })))
            }
            [_, "repository", "branches", name] => {
                self.json(self.branch_index(name).map(|_| json!({ "name": name })))
            }
            _ => None,
        }
    }

    /// The index of the ref that `tail` starts with, and the path after it.
    fn split<'t>(&self, tail: &'t str) -> Option<(usize, &'t str)> {
        self.refs.iter().enumerate().find_map(|(index, (name, _))| {
            let head = if index == 0 { "HEAD" } else { name };
            let names = [name, &format!("refs/heads/{name}"), &commit(index), head];
            let mut rests = names.into_iter().filter_map(|name| tail.strip_prefix(name));
            let rest = rests.find(|rest| rest.is_empty() || rest.starts_with('/'))?;
            Some((index, rest.trim_start_matches('/')))
        })
    }

    fn branch_index(&self, name: &str) -> Option<usize> {
        self.refs.iter().position(|(branch, _)| branch == name && !name.starts_with('v'))
    }

    fn file(&self, tail: &str) -> Option<Answer> {
        let (index, wanted) = self.split(tail)?;
        self.refs[index].1.iter().find(|(path, _)| path == wanted).map(|(_, text)| ok(text))
    }

    fn paths(&self, reference: &str) -> Option<Vec<&str>> {
        let (index, _) = self.split(reference).filter(|(_, rest)| rest.is_empty())?;
        Some(self.refs[index].1.iter().map(|(path, _)| path.as_str()).collect())
    }

    fn json(&self, value: Option<Value>) -> Option<Answer> {
        self.broken.clone().or(value.map(|value| ok(&value.to_string())))
    }

    fn base(&self) -> &str {
        &self.refs[self.pull_base].0
    }

    fn changed(&self) -> Option<Vec<&str>> {
        let files = self.refs[self.split(PULL)?.0].1.iter();
        Some(
            files
                .filter(|file| !self.refs[self.pull_base].1.contains(file))
                .map(|(path, _)| path.as_str())
                .collect(),
        )
    }

    fn diff(&self) -> Option<Answer> {
        let lines: Vec<_> =
            self.changed()?.iter().map(|path| format!("diff --git a/{path} b/{path}\n+x\n")).collect();
        self.broken.clone().or(Some(ok(&lines.concat())))
    }
}

/// Gitea's side bar: the entries of `folder`, with those of each folder on the way to `opened`.
fn nodes(paths: &[&str], links: &[&str], folder: &str, opened: &str) -> Vec<Value> {
    let inside = paths.iter().filter_map(|path| path.strip_prefix(folder));
    let entries: BTreeSet<&str> = inside.filter_map(|rest| rest.split_inclusive('/').next()).collect();
    let node = |entry: &str| {
        let path = format!("{folder}{entry}");
        let is_folder = entry.ends_with('/');
        let children = (is_folder && format!("{opened}/").starts_with(&path))
            .then(|| nodes(paths, links, &path, opened));
        let kind_of_file = if links.contains(&path.as_str()) { "symlink" } else { "blob" };
        let mode = if is_folder { "tree" } else { kind_of_file };
        json!({ "fullPath": path.trim_end_matches('/'), "entryMode": mode, "children": children })
    };
    entries.into_iter().map(node).collect()
}
