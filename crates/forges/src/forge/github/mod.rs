//! GitHub. Any public repository is read with no cookies, from the raw host and the API. The repository that the
//! page shows can also be read with that page's session.
//!
//! So there are two ways to ask most things. `pages.rs` has the JSON behind GitHub's own pages, which sees private
//! repositories and has no hourly limit, but is undocumented. `api.rs` takes over where that fails.

mod api;
mod pages;

use repository::{Stop, Waiting};

use super::{Editor, Forge, HEAD, Kind, Recognised, Spot, Survey, View, attempt, is_number, without_format};
use crate::Needs;
use crate::net::{Changes, Context, Redirects, Via};
use crate::page::{Clue, Page};
use crate::policy::RAW_HOST;
use crate::remote::Route;
use crate::url::{Url, decode_path, encode_path};

const ORIGIN: &str = "https://github.com";

/// These may be left from an earlier page, so the others count only if the first names this repository.
const SHOWN: Clue = Clue::attribute("meta[name=octolytics-dimension-repository_nwo]", "content");
const IS_PUBLIC: Clue = Clue::attribute("meta[name=octolytics-dimension-repository_public]", "content");
const IS_EMPTY: Clue =
    Clue::attribute("[aria-label='Cannot fork because repository is empty.']", "aria-label");

pub const KIND: Kind = Kind { name: "GitHub", clues: &[SHOWN, IS_PUBLIC, IS_EMPTY], recognise };

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Anonymous,
    /// Files are read anonymously where that works, since the session's route to a file takes a redirect.
    Either,
    /// The page says that the repository is private.
    Session,
}

struct GitHub {
    /// `OWNER/REPO`
    full_name: String,
    root: String,
    access: Access,
    page_says_empty: bool,
}

impl GitHub {
    fn of(names: &[String], access: Access) -> Option<Self> {
        let [owner, name, ..] = names else { return None };
        let name = name.strip_suffix(".git").unwrap_or(name);
        let is_name = |name: &str| {
            !name.is_empty() && name.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_".contains(&b))
        };
        let full_name = format!("{owner}/{name}");
        let root = format!("{ORIGIN}/{full_name}");
        (is_name(owner) && is_name(&name.replace('.', ""))).then_some(Self {
            root,
            full_name,
            access,
            page_says_empty: false,
        })
    }

    /// Asks in whichever ways this repository allows, the page's first.
    fn ask<T>(
        &self,
        by_page: impl FnOnce() -> Result<T, Stop>,
        by_api: impl FnOnce() -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        match self.access {
            Access::Anonymous => by_api(),
            Access::Session => by_page(),
            Access::Either => match attempt(by_page())? {
                Ok(answer) => Ok(answer),
                // The page's failure says more, since the API denies every private repository.
                Err(failure) => Ok(attempt(by_api())?.map_err(|_| failure)?),
            },
        }
    }
}

fn is_reserved(owner: &str) -> bool {
    let lines = include_str!("reserved-names.txt").lines().filter(|line| !line.starts_with('#'));
    lines.flat_map(str::split_whitespace).any(|name| name.eq_ignore_ascii_case(owner))
}

fn has_no_port_or_login(url: &Url) -> bool {
    url.is_web() && url.port.is_empty() && !url.has_credentials
}

pub fn is_github(url: &Url) -> bool {
    has_no_port_or_login(url) && url.hostname == "github.com"
}

/// GitHub's other addresses for a place, as its address on github.com and the names in that path.
pub(super) fn as_web_address(url: &Url) -> Option<(Url, Vec<String>)> {
    let mut names = decode_path(&url.pathname).filter(|_| has_no_port_or_login(url))?;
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
    Some(Box::new(GitHub::of(names, Access::Anonymous).filter(|_| !is_reserved(&names[0]))?))
}

fn recognise(page: &Page, url: &Url, names: &[String]) -> Recognised {
    if url.origin() != ORIGIN {
        return Recognised::No;
    }
    let Some(mut github) = GitHub::of(names, Access::Either) else { return Recognised::OutsideRepository };
    if page.clue(SHOWN).is_some_and(|shown| shown.eq_ignore_ascii_case(&github.full_name)) {
        github.page_says_empty = page.clue(IS_EMPTY).is_some();
        if page.clue(IS_PUBLIC) == Some("false") {
            github.access = Access::Session;
        }
    } else if is_reserved(&names[0]) {
        return Recognised::OutsideRepository;
    }
    Recognised::Repository(Box::new(github), 2)
}

impl Forge for GitHub {
    fn root(&self) -> &str {
        &self.root
    }

    fn view(&self, names: &[&str]) -> Option<View> {
        let code = |rest: &[&str], is_file: bool| {
            let spot = match rest {
                ["refs", "pull", _, _, path @ ..] => {
                    Spot { is_file, ..Spot::exact(&rest[..4].join("/")).with_path(path) }
                }
                ["refs", "heads" | "tags", ..] => Spot::joined(rest, 3, is_file)?,
                _ => Spot::joined(rest, 1, is_file)?,
            };
            Some(View::Code(spot))
        };
        match names {
            ["tree" | "commits" | "find" | "new" | "upload", rest @ ..] => code(rest, false),
            ["blob" | "raw" | "blame" | "edit" | "delete", rest @ ..] => code(rest, true),
            ["commit", commit, ..] => Some(View::Code(Spot::exact(without_format(commit)))),
            ["releases", "tag", tag @ ..] if !tag.is_empty() => Some(View::Code(Spot::exact(&tag.join("/")))),
            ["pull", "new", branch @ ..] | ["compare", branch @ ..] => Some(View::comparison(branch)),
            ["pull", number, ..] if is_number(number) => Some(View::PullRequest(number.to_string())),
            _ => None,
        }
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

    fn survey(&self, spot: &Spot, needs: Needs, context: &Context) -> Result<Survey, Stop> {
        if self.access == Access::Anonymous {
            return self.survey_by_api(spot, needs, context);
        }
        let by_page = self.survey_by_page(spot, needs, context)?;
        if by_page.listing.is_ok() || self.access == Access::Session {
            return Ok(by_page);
        }
        let by_api = self.survey_by_api(spot, needs, context)?;
        Ok(if by_api.listing.is_ok() { by_api } else { by_page })
    }

    fn is_empty(&self, context: &Context) -> Result<bool, Waiting> {
        Ok(self.page_says_empty || self.api_has_said_empty(context))
    }

    fn base_of(&self, number: &str, context: &Context) -> Result<String, Stop> {
        self.ask(|| self.base_by_page(number, context), || self.base_by_api(number, context))
    }

    fn head_of(&self, number: &str, _: &Context) -> Result<String, Stop> {
        Ok(format!("refs/pull/{number}/head"))
    }

    fn changes_of(&self, number: &str, context: &Context) -> Result<Changes, Stop> {
        self.ask(|| self.changes_by_page(number, context), || self.changes_by_api(number, context))
    }

    fn default_branch(&self, context: &Context) -> Result<String, Stop> {
        self.ask(
            || self.default_branch_by_page(context),
            || {
                // Without its newest commit, the files that were read may be older than the branch.
                self.newest_commit_by_api(HEAD, context)?;
                self.default_branch_by_api(context)
            },
        )
    }

    fn is_branch(&self, reference: &str, context: &Context) -> Result<bool, Stop> {
        self.ask(
            || self.is_branch_by_page(reference, context),
            || Ok(self.newest_commit_by_api(reference, context)?.is_some()),
        )
    }

    fn editor(&self, branch: &str) -> Editor {
        Editor {
            branch: branch.into(),
            new_file: format!("{}/new/{}", self.root, encode_path(branch)),
            path_parameter: Some("filename".into()),
            edit_file: format!("{}/edit/{}", self.root, encode_path(branch)),
        }
    }

    fn source_page(&self, location: &str) -> String {
        format!("{}/blob/{location}?plain=1", self.root)
    }
}
