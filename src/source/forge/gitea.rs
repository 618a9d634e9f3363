//! Gitea, and Forgejo, which descends from it. Their API ignores the session, so these are the pages' own routes.
//!
//! A ref in their addresses starts with its kind, as in `branch/main`, and so does a ref in this file.

use serde_json::Value;

use super::editor::Editor;
use super::{Forge, Kind, Recognised, Spot, Survey, View, is_commit, is_number};
use crate::context::{Context, Stop};
use crate::net::{Request, Via, Wanted};
use crate::repository::File;
use crate::source::Purpose;
use crate::source::page::{Clue, Page};
use crate::source::remote::Route;
use crate::url::{Url, decode_path, encode_path};

/// Every page has this link to the instance's home, which may be under a path. Keywords would be no sign:
/// an instance can change them, and any article about Gitea has them.
const HOME: Clue = Clue::attribute(".full.height a#navbar-logo", "href");

pub const KIND: Kind = Kind { name: "Gitea or Forgejo", clues: &[HOME], recognise };

/// First names in a path that are the forge's own pages, not owners.
const NOT_OWNERS: &[&str] = &[
    "-",
    "admin",
    "api",
    "assets",
    "attachments",
    "explore",
    "login",
    "notifications",
    "org",
    "repo",
    "user",
];

const USUALLY_UNLISTED: [&str; 7] = [
    "gradlew",
    "mvnw",
    ".github/copilot-instructions.md",
    ".github/AI_POLICY.md",
    ".github/CONTRIBUTING.md",
    ".github/workflows/ci.yml",
    ".github/workflows/test.yml",
];

struct Gitea {
    root: String,
}

impl Gitea {
    /// The side bar's tree, which has every entry of the folders on the way to one path.
    fn file_trees(&self, reference: &str, shown: &str) -> Vec<Request> {
        let paths = [".github/workflows", shown].into_iter().filter(|path| !path.is_empty());
        let address = |path| {
            format!("{}/tree-view/{}?sub_path={}", self.root, encode_path(reference), encode_path(path))
        };
        paths.map(|path| Request::new(address(path), Via::Page, Wanted::Lookup)).collect()
    }
}

fn add_files(nodes: &Value, paths: &mut Vec<String>) {
    for node in nodes.as_array().into_iter().flatten() {
        if matches!(node["entryMode"].as_str(), Some("blob" | "exec" | "symlink")) {
            paths.extend(node["fullPath"].as_str().map(String::from));
        }
        add_files(&node["children"], paths);
    }
}

fn recognise(page: &Page, url: &Url, names: &[String]) -> Recognised {
    let home = page.clue(HOME).and_then(decode_path);
    let Some(depth) = home.filter(|home| names.starts_with(home)).map(|home| home.len()) else {
        return Recognised::No;
    };
    match &names[depth..] {
        [owner, name, ..] if !NOT_OWNERS.contains(&owner.as_str()) && name != "-" => {
            let root = format!("{}/{}", url.origin(), encode_path(&names[..depth + 2].join("/")));
            Recognised::Repository(Box::new(Gitea { root }), depth + 2)
        }
        _ => Recognised::OutsideRepository,
    }
}

impl Forge for Gitea {
    fn root(&self) -> &str {
        &self.root
    }

    fn view(&self, names: &[&str]) -> Option<View> {
        Some(View::Code(match names {
            ["src" | "commits", "branch" | "tag" | "commit", ..] => Spot::joined(&names[1..], 2, false)?,
            ["raw" | "media" | "blame", "branch" | "tag" | "commit", ..] => {
                Spot::joined(&names[1..], 2, true)?
            }
            ["_edit", rest @ ..] => Spot::joined(&[&["branch"], rest].concat(), 2, true)?,
            ["commit", commit] => Spot::exact(&format!("commit/{commit}")),
            ["releases", "tag", tag @ ..] if !tag.is_empty() => {
                Spot::exact(&format!("tag/{}", tag.join("/")))
            }
            ["pulls", number, ..] if is_number(number) => return Some(View::PullRequest(number.to_string())),
            ["compare", range @ ..] => return Some(View::comparison(range)),
            _ => return None,
        }))
    }

    fn named(&self, reference: &str) -> Spot {
        Spot::exact(&format!("{}/{reference}", if is_commit(reference) { "commit" } else { "branch" }))
    }

    fn pull_request(&self, number: &str, context: &Context) -> Result<Option<Spot>, Stop> {
        let address = format!("{}/pulls/{number}/commits/list", self.root);
        let answer = context.fetch_one(Request::new(address, Via::Page, Wanted::Lookup))?.json();
        let newest = answer["commits"][0]["id"].as_str();
        Ok(newest.filter(|commit| is_commit(commit)).map(|commit| self.named(commit)))
    }

    fn routes(&self, reference: &str) -> Vec<Route> {
        vec![Route::new(format!("{}/raw/{}/", self.root, encode_path(reference)), Via::Page)]
    }

    fn survey<'c>(&self, spot: &Spot, _: Purpose, context: &'c Context) -> Result<Survey<'c>, Stop> {
        let address = format!("{}/tree-list/{}", self.root, encode_path(&spot.longest_reference()));
        // Most refs have no slash, so what `unlisted` will ask can usually come in the same round.
        let likely = self.file_trees(&spot.reference(spot.shortest()), &spot.path(spot.shortest()));
        let listing =
            context.fetch_with(Request::new(address, Via::Page, Wanted::Listing), likely.into_iter())?;
        spot.survey(self, listing, context)
    }

    /// The listing is for the "Go to file" box, and lacks what Gitea takes for vendored: `.github`, `gradlew`, and any
    /// folder with a name such as `cache` or `dist`.
    fn unlisted(&self, reference: &str, shown: &str, context: &Context) -> Result<Vec<String>, Stop> {
        let mut paths = Vec::new();
        for answer in context.fetch(&self.file_trees(reference, shown))? {
            add_files(&answer.json()["fileTreeNodes"], &mut paths);
        }
        if !paths.is_empty() {
            return Ok(paths);
        }
        // Forgejo and older versions have no file tree.
        let route = self.routes(reference).remove(0);
        let probes = USUALLY_UNLISTED.map(|path| route.request(path, Wanted::Existence));
        for (path, answer) in USUALLY_UNLISTED.into_iter().zip(context.fetch(&probes)?) {
            paths.extend((answer.file()? != File::Absent).then(|| path.into()));
        }
        Ok(paths)
    }

    fn editor(&self, reference: &str) -> Option<Editor> {
        let (root, branch) = (&self.root, encode_path(reference.strip_prefix("branch/")?));
        // Gitea 1.25 takes a `filename` for a folder, and leaves the name empty.
        Some(Editor::new(format!("{root}/_new/{branch}"), None, "value", format!("{root}/_edit/{branch}")))
    }
}
