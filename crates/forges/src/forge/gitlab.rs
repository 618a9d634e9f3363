//! GitLab, hosted or not. Groups nest, so only the page can say how much of its path is the project.

use repository::{Stop, Waiting};

use super::{
    Editor, Forge, Kind, Recognised, Spot, Survey, View, branch_in, commit_in, is_number, without_format,
};
use crate::Needs;
use crate::net::{Changes, Context, Exchange, Request, Via, Wanted};
use crate::page::{Clue, Page, SHOWN_TEXT};
use crate::remote::Route;
use crate::url::{Url, encode_name, encode_path};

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
    let Some(length) = root_length(page, names) else {
        return if page.clue(SIGN).is_some() { Recognised::OutsideRepository } else { Recognised::No };
    };
    let depth = page.clue(FULL_PATH).map_or(length, |path| path.split('/').count());
    let (installed_under, path) = names[..length].split_at(length.saturating_sub(depth));
    let address = |names: &[String]| format!("{}/{}", url.origin(), encode_path(&names.join("/")));
    let id = encode_name(&path.join("/"));
    let api = format!("{}/api/v4/projects/{id}", address(installed_under).trim_end_matches('/'));
    Recognised::Repository(Box::new(GitLab { root: address(&names[..length]), api }), length)
}

/// How many names of the page's path lead to the project. A name `-` comes after them on most of its pages.
fn root_length(page: &Page, names: &[String]) -> Option<usize> {
    let before_dash = names.split(|name| name == "-").next()?;
    let Some(project) = page.clue(PROJECT) else {
        // A raw file's page has none of GitLab's HTML.
        let is_raw = page.clue(SHOWN_TEXT).is_some() && names.get(before_dash.len() + 1)? == "raw";
        return (is_raw && before_dash.len() >= 2).then_some(before_dash.len());
    };
    Some(before_dash.iter().rposition(|name| name.eq_ignore_ascii_case(project))? + 1)
}

impl GitLab {
    /// `path` follows the project's address in the API.
    fn ask<'c>(&self, path: &str, context: &'c Context) -> Result<&'c Exchange, Waiting> {
        context.fetch(Request::new(format!("{}{path}", self.api), Via::Page, Wanted::Lookup))
    }
}

impl Forge for GitLab {
    fn root(&self) -> &str {
        &self.root
    }

    fn view(&self, names: &[&str]) -> Option<View> {
        Some(match names.strip_prefix(&["-"]).unwrap_or(names) {
            ["tree" | "commits" | "find_file" | "new", rest @ ..] => {
                View::Code(Spot::joined(rest, 1, false)?)
            }
            ["blob" | "raw" | "blame" | "edit", rest @ ..] => View::Code(Spot::joined(rest, 1, true)?),
            ["commit", commit, ..] => View::Code(Spot::exact(without_format(commit))),
            ["tags" | "releases", tag @ ..] if !matches!(tag, [] | ["new"] | [.., "edit"]) => {
                View::Code(Spot::exact(&tag.join("/")))
            }
            ["merge_requests", number, ..] if is_number(number) => View::PullRequest(number.to_string()),
            ["compare", range @ ..] => View::comparison(range),
            _ => return None,
        })
    }

    fn routes(&self, reference: &str) -> Vec<Route> {
        vec![Route::new(format!("{}/-/raw/{}/", self.root, encode_path(reference)), Via::Page)]
    }

    /// Asked to list a ref with a path after it, GitLab lists the whole of that ref.
    fn survey(&self, spot: &Spot, needs: Needs, context: &Context) -> Result<Survey, Stop> {
        let address = format!("{}/-/files/{}?format=json", self.root, encode_path(&spot.longest_reference()));
        let request = Request::new(address, Via::Page, Wanted::Listing);
        let answer = context.fetch_with(request, spot.likely_requests(self, needs))?;
        let listing = answer.listing().ok().map(AsRef::as_ref);
        Ok(Survey::new(spot.reference_length(self, listing, context)?, answer))
    }

    fn is_empty(&self, context: &Context) -> Result<bool, Waiting> {
        Ok(self.ask("", context)?.json(|project| project["empty_repo"].as_bool()) == Ok(true))
    }

    fn base_of(&self, number: &str, context: &Context) -> Result<String, Stop> {
        let answer = self.ask(&format!("/merge_requests/{number}"), context)?;
        Ok(answer.json(|request| branch_in(&request["target_branch"]))?)
    }

    fn head_of(&self, number: &str, context: &Context) -> Result<String, Stop> {
        let answer = self.ask(&format!("/merge_requests/{number}"), context)?;
        Ok(answer.json(|request| commit_in(&request["sha"]))?)
    }

    fn changes_of(&self, number: &str, context: &Context) -> Result<Changes, Stop> {
        let address = format!("{}/-/merge_requests/{number}.diff", self.root);
        Ok(context.fetch(Request::new(address, Via::Page, Wanted::Diff))?.changes()?.clone())
    }

    fn default_branch(&self, context: &Context) -> Result<String, Stop> {
        Ok(self.ask("", context)?.json(|project| branch_in(&project["default_branch"]))?)
    }

    fn is_branch(&self, reference: &str, context: &Context) -> Result<bool, Stop> {
        let answer =
            self.ask(&format!("/repository/branches/{}", encode_name(self.name_of(reference))), context)?;
        Ok(!answer.is_missing() && answer.json(|branch| Some(branch["name"].is_string()))?)
    }

    fn editor(&self, branch: &str) -> Editor {
        Editor {
            branch: branch.into(),
            new_file: format!("{}/-/new/{}", self.root, encode_path(branch)),
            path_parameter: Some("file_name".into()),
            edit_file: format!("{}/-/edit/{}", self.root, encode_path(branch)),
        }
    }

    fn source_page(&self, location: &str) -> String {
        format!("{}/-/blob/{location}?plain=1", self.root)
    }
}
