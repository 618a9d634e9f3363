//! A site that is no forge, such as a project's home page or a dev server. It cannot list its files, and its answers
//! are never reused, since someone may be editing them.

use std::cell::RefCell;

use super::page::{Clue, Page};
use super::project::{Files, Project};
use crate::context::{Context, Stop};
use crate::failure::{Code, Failure};
use crate::net::{Exchange, Redirects, Request, Via, Wanted};
use crate::repository::{File, Listing, Repository, path};
use crate::url::{Url, encode_path};

/// Where a site publishes its `.faf`, in the order tried.
pub const WELL_KNOWN: &[&str] = &[".well-known/faf", ".well-known/project.faf", "project.faf"];
/// How Chrome shows a text file.
pub const SHOWN_TEXT: Clue = Clue { selector: "body > pre:first-child", attribute: None };
/// No project has this many of the names that we try all at once. A server that claims to answers any path.
const TOO_MANY_TO_BE_TRUE: usize = 6;

pub struct Site<'c> {
    context: &'c Context,
    /// With its trailing slash.
    pub base: String,
    via: Via,
    /// Only a dev server is asked for manifests. To any other site that would look like a scan.
    pub is_dev_server: bool,
    /// The base is only a guess. It may be an application's route, whose answers say nothing of files.
    is_guess: bool,
    /// Every answer so far, to explain why nothing was found.
    answers: RefCell<Vec<&'c Exchange>>,
}

/// The projects that a site's page may belong to, likeliest first: the one under its first path segment, as on
/// `user.github.io/project/`, then the site's own.
pub fn of_page<'c>(url: &Url, context: &'c Context) -> Vec<Project<'c>> {
    let root = url.origin() + "/";
    let (first, rest) =
        url.pathname[1..].split_once('/').map_or((&url.pathname[1..], None), |(a, b)| (a, Some(b)));
    if first.is_empty() || first.starts_with('.') || rest.is_none() && first.contains('.') {
        return vec![project(root, url, Via::Page, false, context)];
    }
    let mut of_site = project(root.clone(), url, Via::Page, false, context);
    if rest.is_some() {
        of_site.notes.push(format!("Nothing was found under /{first}/, so this is from the site's root."));
    }
    vec![project(format!("{root}{first}/"), url, Via::Page, true, context), of_site]
}

/// The folder that a link on one of the fetch hosts names.
pub fn of_link<'c>(url: &Url, context: &'c Context) -> Project<'c> {
    let folder = &url.pathname[..=url.pathname.rfind('/').unwrap_or(0)];
    let mut project = project(url.origin() + folder, url, Via::Worker, false, context);
    if folder != "/" {
        project.faf_names = super::FAF_NAMES;
    }
    project
}

fn project<'c>(base: String, url: &Url, via: Via, is_guess: bool, context: &'c Context) -> Project<'c> {
    let id = base.trim_end_matches('/').to_string();
    let site =
        Site { context, base, via, is_dev_server: url.is_loopback(), is_guess, answers: RefCell::default() };
    Project { faf_names: WELL_KNOWN, ..Project::new(&id, "", Files::Site(site)) }
}

pub fn request(address: String, via: Via, wanted: Wanted) -> Request {
    let redirects = if via == Via::Page { Redirects::SameOrigin } else { Redirects::AnyOrigin };
    Request { redirects, is_reusable: false, ..Request::new(address, via, wanted) }
}

/// The text of a file that the page shows, where fetching it again would repeat the page's query.
pub fn shown_text<'p>(page: &'p Page, url: &Url) -> Option<&'p str> {
    page.clue(SHOWN_TEXT).filter(|_| !url.search.is_empty())
}

impl<'c> Site<'c> {
    fn fetch(&self, paths: &[String], names: &[String]) -> Result<Vec<File<'c>>, Stop> {
        let wants = paths
            .iter()
            .map(|path| (path, Wanted::File))
            .chain(names.iter().map(|name| (name, Wanted::Existence)));
        let asked = wants.clone().filter(|(path, _)| self.may_ask_for(path));
        let requests = asked
            .clone()
            .map(|(path, wanted)| request(self.base.clone() + &encode_path(path), self.via, wanted));
        let answers = self.context.fetch(&requests.collect::<Vec<_>>())?;
        self.answers.borrow_mut().extend(&answers);
        let found = asked.zip(answers).map(|((path, _), answer)| self.file(path, answer));
        let mut found = found.collect::<Result<Vec<_>, _>>()?;
        if found.len() >= TOO_MANY_TO_BE_TRUE && !found.contains(&File::Absent) {
            found.clear();
        }
        let mut found = found.into_iter();
        let files = wants.map(|(path, _)| self.may_ask_for(path).then(|| found.next()).flatten());
        Ok(files.map(|file| file.unwrap_or(File::Absent)).collect())
    }

    /// Vite takes a file with no extension, such as a Makefile, for a script. It would answer with the file rewritten,
    /// or cover the page with a syntax error.
    fn may_ask_for(&self, path: &str) -> bool {
        let extension = path::name_of(path).trim_start_matches('.').rsplit_once('.').map(|(_, end)| end);
        let is_compiled = extension.is_none_or(|end| ["js", "cjs", "mjs", "ts", "mts"].contains(&end));
        path::is_plain(path) && !(self.is_dev_server && is_compiled && !WELL_KNOWN.contains(&path))
    }

    fn file(&self, path: &str, answer: &'c Exchange) -> Result<File<'c>, Failure> {
        let status = answer.response.status;
        let is_from_api = answer.has_type("application/json") && !path.contains(".json");
        // Static hosts and proxies refuse any path that they lack, so another path may still exist.
        let is_refusal = self.via == Via::Page && matches!(status, 401 | 403);
        let is_rewritten = answer.has_type("text/javascript");
        if is_refusal || is_rewritten || self.is_guess && (status >= 400 || is_from_api) {
            Ok(File::Absent)
        } else {
            answer.file()
        }
    }

    /// Where a redirect led, if the request for `path` had one.
    pub fn address_of(&self, path: &str) -> String {
        let address = self.base.clone() + &encode_path(path);
        let answers = self.answers.borrow();
        let answer = answers.iter().find(|answer| answer.request.url == address);
        answer.and_then(|answer| answer.response.redirected_to.clone()).unwrap_or(address)
    }

    /// `what` is a sentence that says what was not found.
    pub fn nothing_found(&self, what: &str) -> Failure {
        let answers = self.answers.borrow();
        let refusal = answers.iter().find(|answer| matches!(answer.response.status, 401 | 403));
        if let Some(Err(failure)) = refusal.map(|answer| answer.file()) {
            return failure;
        }
        let hint = if answers.iter().any(|answer| answer.was_turned_away()) {
            " The site redirected us, as it would to ask for a sign-in, so the file may exist. Sign in and try again."
        } else if self.is_dev_server {
            " Many dev servers serve only the files in `public/`, so one at the project's root may exist. Copy or link \
             it there."
        } else {
            ""
        };
        Code::NotFound.because(format!("{what}{hint}"))
    }
}

impl Repository for Site<'_> {
    fn list(&self) -> Result<Option<&Listing>, Stop> {
        Ok(None)
    }

    fn read(&self, paths: &[String]) -> Result<Vec<File<'_>>, Stop> {
        self.fetch(paths, &[])
    }

    fn read_and_probe(&self, paths: &[String], names: &[String]) -> Result<(Vec<File<'_>>, Vec<bool>), Stop> {
        let mut files = self.fetch(paths, names)?;
        let exists = files.split_off(paths.len()).into_iter().map(|file| file != File::Absent).collect();
        Ok((files, exists))
    }
}
