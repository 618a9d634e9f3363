//! Repositories on forges. Each forge's file knows its addresses, and the rest is shared.
//!
//! To add a forge, write one file with a [`Kind`] and a [`Forge`], and list it in [`FORGES`].

pub mod editor;
mod gitea;
pub mod github;
mod gitlab;
mod open;
mod spot;

use super::link::{Form, Link};
use super::page::{Clue, Page};
use super::remote::Route;
use super::{Purpose, policy};
use crate::context::{Context, Stop};
use crate::failure::{Code, Failure};
use crate::net::Exchange;
use crate::url::{Url, decode_path};
use editor::Editor;
pub use open::open;
use spot::Spot;

pub const FORGES: [Kind; 3] = [github::KIND, gitlab::KIND, gitea::KIND];

/// How to tell that a page belongs to a forge.
pub struct Kind {
    name: &'static str,
    pub clues: &'static [Clue],
    recognise: fn(&Page, &Url, &[String]) -> Recognised,
}

enum Recognised {
    No,
    /// One of the forge's own pages, such as its dashboard.
    OutsideRepository,
    /// The repository, and how many names of the page's path are its root.
    Repository(Box<dyn Forge>, usize),
}

/// One repository on one forge.
trait Forge {
    /// The address of its home page, with no trailing slash.
    fn root(&self) -> &str;

    /// What the address means that has `names` after the root. `None` where this forge has no such view of code.
    fn view(&self, names: &[&str]) -> Option<View>;

    /// A branch, tag or commit by its name alone. `HEAD` is the default branch.
    fn named(&self, reference: &str) -> Spot {
        Spot::exact(reference)
    }

    /// What a pull request proposes, if the forge will say.
    fn pull_request(&self, number: &str, context: &Context) -> Result<Option<Spot>, Stop>;

    /// The ways to read files at `reference`, best first.
    fn routes(&self, reference: &str) -> Vec<Route>;

    /// Lists the files, and finds where in `spot` the ref ends.
    fn survey<'c>(&self, spot: &Spot, purpose: Purpose, context: &'c Context) -> Result<Survey<'c>, Stop>;

    /// Files at `reference` that its listing may have left out, where they matter to a call about the path `shown`.
    fn unlisted(&self, _reference: &str, _shown: &str, _: &Context) -> Result<Vec<String>, Stop> {
        Ok(Vec::new())
    }

    /// `None` where `reference` is no branch.
    fn editor(&self, reference: &str) -> Option<Editor>;
}

enum View {
    Code(Spot),
    /// By its number. GitLab calls it a merge request.
    PullRequest(String),
    /// With the ref that is proposed, unless that is in a fork.
    Comparison(Option<String>),
}

impl View {
    /// From `BASE...HEAD`, `BASE..HEAD` or `HEAD`.
    fn comparison(names: &[&str]) -> Self {
        let range = names.join("/");
        let head = range.rsplit("..").next().unwrap_or_default().trim_start_matches('.');
        Self::Comparison(Some(head.to_string()).filter(|head| !head.is_empty() && !head.contains(':')))
    }
}

struct Survey<'c> {
    /// How many of the spot's names are the ref.
    reference_length: usize,
    listing: &'c Exchange,
    /// The commit that the ref stands at, if the forge said. Its files are not subject to the forge's own caches.
    commit: Option<String>,
}

/// A repository, and what an address shows of it.
pub struct Place {
    forge: Box<dyn Forge>,
    view: View,
    /// It came as `url`, so it may name what does not exist.
    is_link: bool,
}

/// Pages of a repository that show none of its files, on any forge.
const OTHER_PAGES: &[&str] = &[
    "-",
    "actions",
    "activity",
    "archive",
    "branches",
    "commits",
    "community",
    "deployments",
    "discussions",
    "forks",
    "graphs",
    "issues",
    "labels",
    "milestone",
    "milestones",
    "network",
    "pkgs",
    "projects",
    "pulls",
    "pulse",
    "releases",
    "search",
    "security",
    "settings",
    "stargazers",
    "stars",
    "tags",
    "watchers",
    "wiki",
];

/// `None` where the page is on no forge.
pub fn of_page(page: &Page, url: &Url) -> Option<Result<Place, Failure>> {
    let names = decode_path(&url.pathname)?;
    FORGES.iter().find_map(|kind| match (kind.recognise)(page, url, &names) {
        Recognised::No => None,
        Recognised::OutsideRepository => {
            let message = format!(
                "This {} page is not part of a repository. Open one, and sign in first if it is private.",
                kind.name
            );
            Some(Err(Code::NotFound.because(message).advise("Or pass a GitHub repository as `url`.")))
        }
        Recognised::Repository(forge, root_length) => {
            let view = forge.view(&as_strs(&names[root_length..]));
            let view = view.unwrap_or_else(|| View::Code(forge.named("HEAD")));
            Some(Ok(Place { forge, view, is_link: false }))
        }
    })
}

/// `None` where the link is neither on GitHub nor inside the repository that the page shows.
pub fn of_link(link: &Link, shown: Option<Place>) -> Option<Result<Place, Failure>> {
    let (url, names) = github::as_web_address(&link.url).or_else(|| {
        let names = decode_path(&link.url.pathname)?;
        Some((link.url.clone(), names))
    })?;
    let inside = shown
        .and_then(|shown| Some((root_length(shown.forge.root(), &url, &names, link.form)?, shown.forge)));
    let (root_length, forge) = match inside {
        Some(inside) => inside,
        None if github::is_github(&url) => match github::anonymous(&names) {
            Some(forge) => (2, forge),
            None => return Some(Err(policy::refuse("it does not name a GitHub repository"))),
        },
        None => return None,
    };
    let view = view_of_link(&*forge, link, &as_strs(&names[root_length..]));
    Some(view.map(|view| Place { forge, view, is_link: true }))
}

fn view_of_link(forge: &dyn Forge, link: &Link, names: &[&str]) -> Result<View, Failure> {
    let Some(reference) = &link.reference else {
        // `owner/repo/projects/web` names a folder. With a host in front, it is the forge's own page.
        let is_page =
            |word: &&str| OTHER_PAGES.contains(word) && (link.form != Form::Short || *word == "issues");
        let folder = if names.first().is_some_and(is_page) { &[] } else { names };
        return Ok(forge.view(names).unwrap_or_else(|| View::Code(forge.named("HEAD").with_path(folder))));
    };
    // Git allows no colon in a ref. npm uses one for a range of versions, as in `#semver:^1`.
    let reference = decode_path(reference).filter(|names| !names.is_empty() && !reference.contains(':'));
    let reference =
        reference.ok_or_else(|| policy::refuse("what follows its # is not a branch, tag or commit"))?;
    Ok(View::Code(forge.named(&reference.join("/")).with_path(names)))
}

/// How many of `names` are `root`, if the link is inside it. Forges ignore the case of owners and repositories.
fn root_length(root: &str, link: &Url, names: &[String], form: Form) -> Option<usize> {
    let root = Url::parse(root)?;
    let root_names = decode_path(&root.pathname)?;
    let linked = names.get(..root_names.len())?.join("/");
    let is_same_host = root.hostname == link.hostname && (root.port == link.port || form == Form::Remote);
    let is_same_path =
        linked.strip_suffix(".git").unwrap_or(&linked).eq_ignore_ascii_case(&root_names.join("/"));
    (is_same_host && is_same_path && link.is_web() && !link.has_credentials).then_some(root_names.len())
}

fn as_strs(names: &[String]) -> Vec<&str> {
    names.iter().map(String::as_str).collect()
}

fn is_number(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|b| b.is_ascii_digit())
}

/// A whole commit hash, of either length that Git has.
fn is_commit(name: &str) -> bool {
    matches!(name.len(), 40 | 64) && name.bytes().all(|b| b.is_ascii_hexdigit())
}
