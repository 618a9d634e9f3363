//! Repositories on forges. Each forge's file knows its addresses, and the rest is shared.
//!
//! `place.rs` finds the repository in an address, `choice.rs` chooses the version to read, and `open.rs` lists it.
//! To add a forge, write one file with a [`Kind`] and a [`Forge`], and list it in [`FORGES`].

mod choice;
mod editor;
mod gitea;
mod github;
mod gitlab;
mod open;
mod place;
mod pull_request;
mod spot;
mod version;

use std::rc::Rc;

pub(crate) use choice::starts_with_untrusted;
pub use editor::{CommitLink, Editor};
use failure::Failure;
pub(crate) use open::open;
pub(crate) use place::{of_link, of_page};
pub use pull_request::PullRequest;
use repository::links::KnownLinks;
use repository::{Listing, Stop, Waiting};
use spot::Spot;
pub use version::{CommitTarget, Version};

use crate::Needs;
use crate::net::{Changes, Context, Exchange};
use crate::page::{Clue, Page};
use crate::remote::Route;
use crate::url::Url;

pub(crate) const FORGES: [Kind; 3] = [github::KIND, gitlab::KIND, gitea::KIND];

/// Git's name for the default branch, whatever that is called.
const HEAD: &str = "HEAD";

/// How to tell that a page belongs to a forge.
pub(crate) struct Kind {
    name: &'static str,
    pub clues: &'static [Clue],
    /// Takes the page, its address, and the names in that address's path.
    recognise: fn(&Page, &Url, &[String]) -> Recognised,
}

enum Recognised {
    No,
    /// One of the forge's own pages, such as its dashboard.
    OutsideRepository,
    /// The repository, and how many names of the page's path are its root.
    Repository(Box<dyn Forge>, usize),
}

/// One repository on one forge. A `reference` is a branch, tag or commit, spelled as this forge's addresses have it.
trait Forge {
    /// The address of its home page, with no trailing slash.
    fn root(&self) -> &str;

    /// What the address means that has `names` after the root. `None` where this forge has no such view of code.
    fn view(&self, names: &[&str]) -> Option<View>;

    /// The root of a branch.
    fn branch(&self, name: &str) -> Spot {
        Spot::exact(name)
    }

    fn default_spot(&self) -> Spot {
        self.branch(HEAD)
    }

    /// The root of a branch, tag or commit, whichever has this name.
    fn named(&self, name: &str, _: &Context) -> Result<Spot, Stop> {
        Ok(Spot::exact(name))
    }

    /// What a person would call `reference`.
    fn name_of<'r>(&self, reference: &'r str) -> &'r str {
        short_name(reference)
    }

    /// Whether `reference` may be a commit that is on none of the repository's own branches.
    fn may_be_untrusted_commit(&self, reference: &str) -> bool {
        choice::may_name_any_commit(reference)
    }

    /// The ways to read files at `reference`, best first.
    fn routes(&self, reference: &str) -> Vec<Route>;

    /// Lists the files, and finds where in `spot` the ref ends.
    fn survey(&self, spot: &Spot, needs: Needs, context: &Context) -> Result<Survey, Stop>;

    /// Whether the repository is known to have no commit. It is asked only when there is no listing.
    fn is_empty(&self, context: &Context) -> Result<bool, Waiting>;

    /// The branch that a pull request is for.
    fn base_of(&self, number: &str, context: &Context) -> Result<String, Stop>;

    /// The commit or ref that a pull request proposes, by a name that [`Self::named`] takes.
    fn head_of(&self, number: &str, context: &Context) -> Result<String, Stop>;

    fn changes_of(&self, number: &str, context: &Context) -> Result<Changes, Stop>;

    /// The real name of the default branch.
    fn default_branch(&self, context: &Context) -> Result<String, Stop>;

    fn is_branch(&self, reference: &str, context: &Context) -> Result<bool, Stop>;

    fn editor(&self, branch: &str) -> Editor;

    /// The page that shows a file as numbered lines. `location` is the ref and the file's path, encoded.
    fn source_page(&self, location: &str) -> String;
}

/// What an address shows of a repository.
enum View {
    Code(Spot),
    /// By its number. GitLab calls it a merge request.
    PullRequest(String),
    /// Either side is `None` where the address does not name it, or it is in a fork.
    Comparison {
        base: Option<String>,
        head: Option<String>,
    },
}

impl View {
    /// From `BASE...HEAD`, `BASE..HEAD` or `HEAD`.
    fn comparison(names: &[&str]) -> Self {
        let range = names.join("/");
        let (base, head) = range.split_once("..").unwrap_or(("", &range));
        let side = |name: &str| crate::link::could_be_reference(name).then(|| name.to_string());
        Self::Comparison { base: side(base), head: side(head.trim_start_matches('.')) }
    }
}

/// What a forge says of one version: where its name ends in the address, and which files it has.
struct Survey {
    /// How many of the spot's names are the ref.
    reference_length: usize,
    listing: Result<Rc<Listing>, NoListing>,
    links: Rc<KnownLinks>,
    /// The commit that the ref stands at, if the forge said. Its files are not subject to the forge's own caches.
    commit: Option<String>,
    /// What the caller should know of files that the listing lacks.
    limit: Option<&'static str>,
}

impl Survey {
    fn new(reference_length: usize, answer: &Exchange) -> Self {
        let listing = answer.listing().cloned().map_err(|failure| NoListing::of(answer, failure));
        Self { reference_length, listing, links: answer.links(), commit: None, limit: None }
    }
}

struct NoListing {
    failure: Failure,
    /// The forge says that there is no such repository or ref, or none that the caller may see.
    is_denied: bool,
    /// It says so with a plain "not found".
    is_missing: bool,
}

impl NoListing {
    fn of(answer: &Exchange, failure: Failure) -> Self {
        Self { failure, is_denied: answer.is_denied(), is_missing: answer.is_missing() }
    }
}

/// `main` for `refs/heads/main`.
fn short_name(reference: &str) -> &str {
    reference.strip_prefix("refs/heads/").or(reference.strip_prefix("refs/tags/")).unwrap_or(reference)
}

/// The commit in the last name of a page's address, which may end in `.patch` or `.diff`.
fn without_format(commit: &str) -> &str {
    commit.trim_end_matches(".patch").trim_end_matches(".diff")
}

fn is_number(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|b| b.is_ascii_digit())
}

/// A whole commit hash, of either length that Git has.
fn is_commit(name: &str) -> bool {
    matches!(name.len(), 40 | 64) && may_be_commit(name)
}

/// Git takes the first four digits of a hash for the whole.
fn may_be_commit(name: &str) -> bool {
    name.len() >= 4 && name.bytes().all(|b| b.is_ascii_hexdigit())
}

/// The text of a JSON value, if it is a whole commit hash.
fn commit_in(json: &serde_json::Value) -> Option<String> {
    json.as_str().filter(|text| is_commit(text)).map(String::from)
}

/// The text of a JSON value, if it could be a branch's name. It goes into addresses, so it must stay in its place.
fn branch_in(json: &serde_json::Value) -> Option<String> {
    json.as_str().filter(|text| crate::link::could_be_reference(text)).map(String::from)
}

/// Keeps a failure as a value, for a request that the call can do without. Only waiting still stops the run.
fn attempt<T>(outcome: Result<T, Stop>) -> Result<Result<T, Failure>, Waiting> {
    match outcome {
        Ok(value) => Ok(Ok(value)),
        Err(Stop::Failed(failure)) => Ok(Err(failure)),
        Err(Stop::Waiting) => Err(Waiting),
    }
}
