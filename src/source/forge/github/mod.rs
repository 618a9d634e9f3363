//! GitHub. Any public repository is read with no cookies, from the raw host and the API. The repository that the
//! page shows can also be read with that page's session.

mod survey;

use super::editor::Editor;
use super::{Forge, Kind, Recognised, Spot, Survey, View, is_commit, is_number};
use crate::context::{Context, Stop};
use crate::net::{Redirects, Via};
use crate::source::Purpose;
use crate::source::page::{Clue, Page};
use crate::source::policy::RAW_HOST;
use crate::source::remote::Route;
use crate::url::{Url, decode_path, encode_path};

const ORIGIN: &str = "https://github.com";

/// These two may be left from an earlier page, so one counts only if the other names this repository.
const SHOWN: Clue = Clue::attribute("meta[name=octolytics-dimension-repository_nwo]", "content");
const IS_PUBLIC: Clue = Clue::attribute("meta[name=octolytics-dimension-repository_public]", "content");

pub const KIND: Kind = Kind { name: "GitHub", clues: &[SHOWN, IS_PUBLIC], recognise };

/// First names in a path that are GitHub's own pages, not owners.
const NOT_OWNERS: &[&str] = &[
    "about",
    "account",
    "advisories",
    "apps",
    "codespaces",
    "collections",
    "copilot",
    "customer-stories",
    "dashboard",
    "enterprise",
    "enterprises",
    "events",
    "explore",
    "features",
    "issues",
    "login",
    "marketplace",
    "new",
    "notifications",
    "organizations",
    "orgs",
    "pulls",
    "readme",
    "resources",
    "search",
    "security",
    "sessions",
    "settings",
    "site",
    "solutions",
    "sponsors",
    "stars",
    "topics",
    "trending",
    "users",
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Anonymous,
    /// Anonymous where that works, since the session's route to a file takes a redirect.
    Either,
    /// The page says that the repository is private.
    Session,
}

struct GitHub {
    /// `OWNER/REPO`
    full_name: String,
    root: String,
    access: Access,
}

impl GitHub {
    fn of(names: &[String], access: Access) -> Option<Self> {
        let [owner, name, ..] = names else { return None };
        let name = name.strip_suffix(".git").unwrap_or(name);
        let is_name = |name: &str| {
            !name.is_empty() && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_".contains(&b))
        };
        let full_name = format!("{owner}/{name}");
        (is_name(owner) && is_name(&name.replace('.', "")) && !NOT_OWNERS.contains(&owner.as_str()))
            .then(|| Self { root: format!("{ORIGIN}/{full_name}"), full_name, access })
    }
}

fn is_plain(url: &Url) -> bool {
    url.is_web() && url.port.is_empty() && !url.has_credentials
}

pub fn is_github(url: &Url) -> bool {
    is_plain(url) && url.hostname == "github.com"
}

/// GitHub's other addresses for a place, as its address on github.com and the names in that path.
pub(super) fn as_web_address(url: &Url) -> Option<(Url, Vec<String>)> {
    let mut names = decode_path(&url.pathname).filter(|_| is_plain(url))?;
    match url.hostname.as_str() {
        "www.github.com" => {}
        // With a query, the link carries its own token for that one file.
        RAW_HOST if url.protocol == "https:" && url.search.is_empty() && names.len() > 2 => {
            names.insert(2, if url.pathname.ends_with('/') { "tree" } else { "raw" }.into());
        }
        _ => return None,
    }
    Some((Url::parse(ORIGIN)?, names))
}

pub(super) fn anonymous(names: &[String]) -> Option<Box<dyn Forge>> {
    Some(Box::new(GitHub::of(names, Access::Anonymous)?))
}

fn recognise(page: &Page, url: &Url, names: &[String]) -> Recognised {
    if url.origin() != ORIGIN {
        return Recognised::No;
    }
    let Some(mut github) = GitHub::of(names, Access::Either) else { return Recognised::OutsideRepository };
    let is_current = page.clue(SHOWN).is_some_and(|shown| shown.eq_ignore_ascii_case(&github.full_name));
    if is_current && page.clue(IS_PUBLIC) == Some("false") {
        github.access = Access::Session;
    }
    Recognised::Repository(Box::new(github), 2)
}

impl Forge for GitHub {
    fn root(&self) -> &str {
        &self.root
    }

    fn view(&self, names: &[&str]) -> Option<View> {
        let code = |rest: &[&str], is_file: bool| match rest {
            ["refs", "pull", number, ..] if !is_file && is_number(number) => {
                Some(View::PullRequest(number.to_string()))
            }
            ["refs", "pull", ..] => Spot::joined(rest, 4, is_file).map(View::Code),
            ["refs", "heads" | "tags", ..] => Spot::joined(rest, 3, is_file).map(View::Code),
            _ => Spot::joined(rest, 1, is_file).map(View::Code),
        };
        match names {
            ["tree" | "commits" | "find" | "new", rest @ ..] => code(rest, false),
            ["blob" | "raw" | "blame" | "edit", rest @ ..] => code(rest, true),
            ["commit", commit, ..] => Some(View::Code(Spot::exact(commit))),
            ["releases", "tag", tag @ ..] if !tag.is_empty() => Some(View::Code(Spot::exact(&tag.join("/")))),
            ["pull", "new", branch @ ..] | ["compare", branch @ ..] => Some(View::comparison(branch)),
            ["pull", number, ..] if is_number(number) => Some(View::PullRequest(number.to_string())),
            _ => None,
        }
    }

    fn pull_request(&self, number: &str, _: &Context) -> Result<Option<Spot>, Stop> {
        Ok(Some(Spot::exact(&format!("refs/pull/{number}/head"))))
    }

    fn routes(&self, reference: &str) -> Vec<Route> {
        let reference = encode_path(reference);
        let anonymous =
            Route::new(format!("https://{RAW_HOST}/{}/{reference}/", self.full_name), Via::Worker);
        // This redirects to the raw host, with a token for that one file.
        let base = format!("{}/raw/{reference}/", self.root);
        let session = Route { redirects: Some(Redirects::AnyOrigin), ..Route::new(base, Via::Page) };
        match self.access {
            Access::Anonymous => vec![anonymous],
            Access::Either => vec![anonymous, session],
            Access::Session => vec![session],
        }
    }

    fn survey<'c>(&self, spot: &Spot, purpose: Purpose, context: &'c Context) -> Result<Survey<'c>, Stop> {
        match self.access {
            Access::Anonymous => self.survey_by_api(spot, context),
            Access::Either | Access::Session => self.survey_by_page(spot, purpose, context),
        }
    }

    fn editor(&self, reference: &str) -> Option<Editor> {
        let branch = reference.strip_prefix("refs/heads/").unwrap_or(reference);
        if is_commit(branch) || branch.starts_with("refs/") {
            return None;
        }
        let (root, branch) = (&self.root, encode_path(branch));
        Some(Editor::new(
            format!("{root}/new/{branch}"),
            Some("filename"),
            "value",
            format!("{root}/edit/{branch}"),
        ))
    }
}
