//! Lists a repository on Gitea, which has no route that gives every file.
//!
//! `tree-list` feeds the "Go to file" box, and leaves out what Gitea takes for vendored: `.github`, `gradlew`, and any
//! folder with a name such as `cache` or `dist`. `tree-view` feeds the side bar, and has every entry of the folders on
//! the way to one path. The listing is made of both, and leaves any other hidden file unknown.

use std::collections::BTreeSet;
use std::rc::Rc;

use instructions::main_rule_folders;
use repository::links::KnownLinks;
use repository::{Coverage, Listing, Stop, path};
use serde_json::Value;

use super::Gitea;
use crate::Needs;
use crate::forge::{Forge, Spot, Survey};
use crate::net::{Context, Request, Wanted};
use crate::url::encode_path;

/// The files of CI, like agents' rules, have no fixed names. So their folders are opened, in place of asking for each.
const WORKFLOWS: &str = ".github/workflows";
/// How many folders are opened beyond those of the rules and the workflows, at one request each.
const MOST_FOLDERS: usize = 16;
/// Gitea also hides some files by their own names, wherever they are. Each such name starts or ends with one of these.
/// Its rules are Linguist's: <https://github.com/github-linguist/linguist/blob/main/lib/linguist/vendor.yml>
#[rustfmt::skip]
const HIDDEN_STARTS: &[&str] = &[
    ".DS_", ".git", ".osx", ".sublime-", "Jenkinsfile", "Vagrantfile", "_esy", "activator", "config.guess", "config.sub",
    "configure", "cpplint", "dotnet-install", "erlang.mk", "fabfile", "gradlew", "mvnw", "rebar", "run.n", "waf",
];
const HIDDEN_ENDS: &[&str] = &[".css", ".d.ts", ".js", ".less", ".m4", ".pro", ".sass", ".scss", ".styl"];
/// Drafts look into these in every project. Gitea does not hide them, so one that is not listed does not exist.
const PLAIN_FOLDERS: &[&str] = &[".config", ".mise", "config", "mise"];
/// What is tried in place of opening folders, since Forgejo and older versions have no `tree-view`.
const USUALLY_HIDDEN: [&str; 7] = [
    "gradlew",
    "mvnw",
    ".github/copilot-instructions.md",
    ".github/AI_POLICY.md",
    ".github/CONTRIBUTING.md",
    ".github/workflows/ci.yml",
    ".github/workflows/test.yml",
];

/// What is known beyond `tree-list`.
#[derive(Default)]
struct Tree {
    files: BTreeSet<String>,
    folders: BTreeSet<String>,
    /// The folders whose entries are all known.
    opened: BTreeSet<String>,
    links: KnownLinks,
}

impl Tree {
    fn add(&mut self, folder: &str, nodes: &[Value]) {
        self.opened.insert(folder.into());
        for node in nodes {
            let Some(path) = node["fullPath"].as_str() else { continue };
            let mode = node["entryMode"].as_str();
            self.links.said.insert(path.into(), mode == Some("symlink"));
            let is_file = matches!(mode, Some("blob" | "exec" | "symlink"));
            if is_file { &mut self.files } else { &mut self.folders }.insert(path.into());
            if let Some(children) = node["children"].as_array() {
                self.add(path, children);
            }
        }
    }

    /// The folders that may hide rules, or files that matter to `places`, and have not been opened yet.
    fn still_to_open(&self, listed: &Listing, places: &[String]) -> BTreeSet<String> {
        let mut wanted = BTreeSet::new();
        for folder in &self.folders {
            for rules in main_rule_folders() {
                if format!("/{folder}/").contains(&format!("/{rules}/")) {
                    wanted.insert(folder.clone());
                } else if path::name_of(folder) == path::folder_of(rules) && !listed.lists_folder(folder) {
                    wanted.insert(path::join(folder, path::name_of(rules)));
                }
            }
        }
        for place in places.iter().filter(|place| !listed.lists(place)) {
            let folder = if path::extension(place).is_some() { path::folder_of(place) } else { place };
            wanted.extend((!listed.lists_folder(folder)).then(|| folder.to_string()));
        }
        wanted.retain(|folder| {
            let is_file = path::upwards(folder).any(|step| self.files.contains(step));
            !self.opened.contains(folder) && !is_file && !self.rules_out(folder)
        });
        wanted
    }

    /// Whether an opened folder lacks `path`, or a folder on the way to it.
    fn rules_out(&self, path: &str) -> bool {
        path::upwards(path).filter(|step| !step.is_empty()).any(|step| {
            let is_entry = self.files.contains(step) || self.folders.contains(step);
            self.opened.contains(path::folder_of(step)) && !is_entry
        })
    }

    fn joined_with(self, listed: Rc<Listing>) -> Listing {
        let mut listing = Listing::clone(&listed);
        self.files.iter().for_each(|path| listing.push(path));
        listing.finish(Coverage::Filtered(Rc::new(move |path| {
            // A link or a call may name a hidden folder. With no `tree-view`, only its name hints at one.
            let may_be_folder =
                self.folders.contains(path) || self.opened.is_empty() && path::extension(path).is_none();
            let may_be_hidden = may_lie_in_hidden_folder(path, &listed) || has_hidden_name(path);
            (may_be_hidden || may_be_folder) && !self.rules_out(path)
        })))
    }
}

fn may_lie_in_hidden_folder(path: &str, listed: &Listing) -> bool {
    let mut unlisted = path::upwards(path::folder_of(path)).take_while(|folder| !listed.lists_folder(folder));
    unlisted.any(|folder| !PLAIN_FOLDERS.contains(&path::name_of(folder)))
}

fn has_hidden_name(path: &str) -> bool {
    let name = path::name_of(path);
    HIDDEN_STARTS.iter().any(|start| name.starts_with(start))
        || HIDDEN_ENDS.iter().any(|end| name.ends_with(end))
}

impl Gitea {
    pub(super) fn listing_request(&self, reference: &str) -> Request {
        self.request(&format!("tree-list/{}", encode_path(reference)), Wanted::Listing)
    }

    fn tree_requests(&self, reference: &str, paths: &[&str]) -> Vec<Request> {
        let route = |path| format!("tree-view/{}?sub_path={}", encode_path(reference), encode_path(path));
        paths
            .iter()
            .filter(|path| !path.is_empty())
            .map(|path| self.request(&route(path), Wanted::Lookup))
            .collect()
    }

    fn first_tree_requests(&self, spot: &Spot, length: usize, needs: Needs) -> Vec<Request> {
        let shown = spot.path(length);
        let mut paths: Vec<&str> = main_rule_folders().filter(|_| needs.listing).collect();
        paths.extend([WORKFLOWS, &shown]);
        self.tree_requests(&spot.reference(length), &paths)
    }

    /// Asked to list a ref with a path after it, Gitea lists the whole of that ref.
    pub(super) fn list(&self, spot: &Spot, needs: Needs, context: &Context) -> Result<Survey, Stop> {
        // Most refs have no slash, so the folders can usually be opened in the same round.
        let likely =
            [self.first_tree_requests(spot, spot.shortest(), needs), spot.likely_requests(self, needs)];
        let answer = context.fetch_with(self.listing_request(&spot.longest_reference()), likely.concat())?;
        let length = spot.reference_length(self, answer.listing().ok().map(AsRef::as_ref), context)?;
        let mut survey = Survey::new(length, answer);
        if let Ok(listed) = &mut survey.listing {
            let mut tree = match self.open_folders(spot, length, listed, needs, context)? {
                Some(tree) => tree,
                None => self.try_usual_names(&spot.reference(length), context)?,
            };
            if tree.opened.is_empty() || needs.listing && !tree.still_to_open(listed, needs.places).is_empty()
            {
                survey.limit = Some(
                    "This forge hides `.github` and folders that look vendored. Not all could be listed, so some \
                     rules or workflows there may be missed.",
                );
            }
            survey.links = Rc::new(std::mem::take(&mut tree.links));
            *listed = Rc::new(tree.joined_with(listed.clone()));
        }
        Ok(survey)
    }

    /// `None` where the forge has no `tree-view`.
    fn open_folders(
        &self,
        spot: &Spot,
        length: usize,
        listed: &Listing,
        needs: Needs,
        context: &Context,
    ) -> Result<Option<Tree>, Stop> {
        let (mut tree, mut requests) = (Tree::default(), self.first_tree_requests(spot, length, needs));
        let mut room = if needs.listing { MOST_FOLDERS } else { 0 };
        while !requests.is_empty() {
            let answers = context.fetch_all(requests)?;
            if tree.opened.is_empty() && answers.iter().all(|answer| answer.is_missing()) {
                return Ok(None);
            }
            for answer in answers {
                tree.add("", answer.json(|json| json["fileTreeNodes"].as_array())?);
            }
            let closed = tree.still_to_open(listed, needs.places);
            let closed: Vec<&str> = closed.iter().map(String::as_str).take(room).collect();
            room -= closed.len();
            requests = self.tree_requests(&spot.reference(length), &closed);
        }
        Ok(Some(tree))
    }

    fn try_usual_names(&self, reference: &str, context: &Context) -> Result<Tree, Stop> {
        let route = self.routes(reference).remove(0);
        let answers = context.fetch_all(USUALLY_HIDDEN.map(|path| route.request(path, Wanted::Existence)))?;
        let mut tree = Tree::default();
        for (path, answer) in USUALLY_HIDDEN.into_iter().zip(answers) {
            tree.files.extend(answer.file().exists()?.then(|| path.into()));
        }
        Ok(tree)
    }
}
