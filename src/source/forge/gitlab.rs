//! GitLab, hosted or not. Groups nest, so only the page can say how much of its path is the project.

use super::editor::Editor;
use super::{Forge, Kind, Recognised, Spot, Survey, View, is_commit, is_number};
use crate::context::{Context, Stop};
use crate::net::{Request, Via, Wanted};
use crate::source::Purpose;
use crate::source::page::{Clue, Page};
use crate::source::remote::Route;
use crate::url::{Url, encode_path};

const SIGN: Clue =
    Clue::attribute("head:has([property='og:site_name'][content=GitLab]) + body[data-page]", "data-page");
/// The last name in the project's path.
const PROJECT: Clue = Clue::attribute("body[data-project-id][data-page^='projects:']", "data-project");
/// Older versions lack this. It tells the project's path from the path that GitLab is installed under.
const FULL_PATH: Clue = Clue::attribute("body[data-project-full-path]", "data-project-full-path");

pub const KIND: Kind = Kind { name: "GitLab", clues: &[SIGN, PROJECT, FULL_PATH], recognise };

struct GitLab {
    root: String,
    /// The project's address in the REST API, which accepts the session for reading.
    api: String,
}

fn recognise(page: &Page, url: &Url, names: &[String]) -> Recognised {
    let before_dash = names.split(|name| name == "-").next().unwrap_or_default();
    let project = page.clue(PROJECT);
    let last = before_dash
        .iter()
        .rposition(|name| project.is_some_and(|project| name.eq_ignore_ascii_case(project)));
    let Some(length) = last.map(|index| index + 1) else {
        return if page.clue(SIGN).is_some() { Recognised::OutsideRepository } else { Recognised::No };
    };
    let depth = page.clue(FULL_PATH).map_or(length, |path| path.split('/').count());
    let (installed_under, path) = names[..length].split_at(length.saturating_sub(depth));
    let address = |names: &[String]| format!("{}/{}", url.origin(), encode_path(&names.join("/")));
    let id = encode_path(&path.join("/")).replace('/', "%2F");
    let api = format!("{}/api/v4/projects/{id}", address(installed_under).trim_end_matches('/'));
    Recognised::Repository(Box::new(GitLab { root: address(&names[..length]), api }), length)
}

impl Forge for GitLab {
    fn root(&self) -> &str {
        &self.root
    }

    fn view(&self, names: &[&str]) -> Option<View> {
        Some(View::Code(match names.strip_prefix(&["-"]).unwrap_or(names) {
            ["tree" | "commits" | "find_file", rest @ ..] => Spot::joined(rest, 1, false)?,
            ["blob" | "raw" | "blame" | "edit", rest @ ..] => Spot::joined(rest, 1, true)?,
            ["commit", commit] => Spot::exact(commit),
            ["tags" | "releases", tag @ ..] if !matches!(tag, [] | ["new"] | [.., "edit"]) => {
                Spot::exact(&tag.join("/"))
            }
            ["merge_requests", number, ..] if is_number(number) => {
                return Some(View::PullRequest(number.to_string()));
            }
            ["compare", range @ ..] => return Some(View::comparison(range)),
            _ => return None,
        }))
    }

    fn pull_request(&self, number: &str, context: &Context) -> Result<Option<Spot>, Stop> {
        let address = format!("{}/merge_requests/{number}", self.api);
        let answer = context.fetch_one(Request::new(address, Via::Page, Wanted::Lookup))?.json();
        Ok(answer["sha"].as_str().filter(|commit| is_commit(commit)).map(Spot::exact))
    }

    fn routes(&self, reference: &str) -> Vec<Route> {
        vec![Route::new(format!("{}/-/raw/{}/", self.root, encode_path(reference)), Via::Page)]
    }

    fn survey<'c>(&self, spot: &Spot, _: Purpose, context: &'c Context) -> Result<Survey<'c>, Stop> {
        let address = format!("{}/-/files/{}?format=json", self.root, encode_path(&spot.longest_reference()));
        spot.survey(self, context.fetch_one(Request::new(address, Via::Page, Wanted::Listing))?, context)
    }

    fn editor(&self, reference: &str) -> Option<Editor> {
        let (root, branch) = (&self.root, encode_path(reference));
        let editor = Editor::new(
            format!("{root}/-/new/{branch}"),
            Some("file_name"),
            "content",
            format!("{root}/-/edit/{branch}"),
        );
        (!is_commit(reference)).then_some(editor)
    }
}
