//! Gitea, and Forgejo, which descends from it. Their API ignores the session, so these are the pages' own routes.
//!
//! A ref in their addresses starts with its kind, as in `branch/main`, and so does a `reference` in this module.

mod listing;

use repository::{Stop, Waiting};

use super::{
    Editor, Forge, HEAD, Kind, Recognised, Spot, Survey, View, branch_in, commit_in, is_commit, is_number,
    may_be_commit, short_name, without_format,
};
use crate::Needs;
use crate::net::{Changes, Context, Exchange, Request, Via, Wanted};
use crate::page::{Clue, Page, SHOWN_TEXT};
use crate::remote::Route;
use crate::url::{Url, decode_path, encode_path};

/// Every page has this link to the instance's home, which may be under a path. Keywords would be no sign:
/// an instance can change them, and any article about Gitea has them.
const HOME: Clue = Clue::attribute(".full.height a#navbar-logo", "href");

pub const KIND: Kind = Kind { name: "Gitea or Forgejo", clues: &[HOME], recognise };

const KINDS_OF_REF: [&str; 3] = ["branch", "tag", "commit"];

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

struct Gitea {
    root: String,
}

fn recognise(page: &Page, url: &Url, names: &[String]) -> Recognised {
    let Some(depth) = installed_depth(page, names) else { return Recognised::No };
    match &names[depth..] {
        [owner, name, ..] if !NOT_OWNERS.contains(&owner.as_str()) && name != "-" => {
            let root = format!("{}/{}", url.origin(), encode_path(&names[..depth + 2].join("/")));
            Recognised::Repository(Box::new(Gitea { root }), depth + 2)
        }
        _ => Recognised::OutsideRepository,
    }
}

/// How many names of the page's path lead to the instance's home. `None` if the page is not Gitea's.
fn installed_depth(page: &Page, names: &[String]) -> Option<usize> {
    if let Some(home) = page.clue(HOME) {
        return decode_path(home).filter(|home| names.starts_with(home)).map(|home| home.len());
    }
    // A raw file's page has none of Gitea's HTML. Its path has `OWNER/REPO/raw/KIND`.
    page.clue(SHOWN_TEXT)?;
    names.windows(4).position(|four| {
        ["raw", "media"].contains(&four[2].as_str()) && KINDS_OF_REF.contains(&four[3].as_str())
    })
}

impl Gitea {
    /// `route` follows the repository's address.
    fn request(&self, route: &str, wanted: Wanted) -> Request {
        Request::new(format!("{}/{route}", self.root), Via::Page, wanted)
    }

    fn ask<'c>(&self, route: &str, wanted: Wanted, context: &'c Context) -> Result<&'c Exchange, Waiting> {
        context.fetch(self.request(route, wanted))
    }
}

impl Forge for Gitea {
    fn root(&self) -> &str {
        &self.root
    }

    fn view(&self, names: &[&str]) -> Option<View> {
        let code = |names: &[&str], is_file| Spot::joined(names, 2, is_file).map(View::Code);
        let has_kind = names.get(1).is_some_and(|kind| KINDS_OF_REF.contains(kind));
        match names {
            ["src" | "commits" | "find", rest @ ..] if has_kind => code(rest, false),
            ["raw" | "media" | "blame", rest @ ..] if has_kind => code(rest, true),
            ["_new" | "_upload", rest @ ..] => code(&[&["branch"], rest].concat(), false),
            ["_edit" | "_delete", rest @ ..] => code(&[&["branch"], rest].concat(), true),
            ["commit", commit] => {
                Some(View::Code(Spot::exact(&format!("commit/{}", without_format(commit)))))
            }
            ["releases", "tag", _, ..] => Some(View::Code(Spot::exact(&names[1..].join("/")))),
            ["pulls", number, ..] if is_number(number) => Some(View::PullRequest(number.to_string())),
            ["compare", range @ ..] => Some(View::comparison(range)),
            _ => None,
        }
    }

    fn branch(&self, name: &str) -> Spot {
        Spot::exact(&format!("branch/{name}"))
    }

    /// An address needs the ref's kind, so a listing is asked for as each kind that it could be.
    fn named(&self, name: &str, context: &Context) -> Result<Spot, Stop> {
        let name = short_name(name);
        let kinds = match name {
            HEAD => return Ok(self.default_spot()),
            _ if is_commit(name) => return Ok(Spot::exact(&format!("commit/{name}"))),
            _ if may_be_commit(name) => &KINDS_OF_REF[..],
            _ => &KINDS_OF_REF[..2],
        };
        let references: Vec<String> = kinds.iter().map(|kind| format!("{kind}/{name}")).collect();
        let answers =
            context.fetch_all(references.iter().map(|reference| self.listing_request(reference)))?;
        let listed = answers.iter().position(|answer| answer.listing().is_ok());
        let likeliest = listed.or(answers.iter().position(|answer| !answer.is_denied()));
        Ok(Spot::exact(&references[likeliest.unwrap_or(0)]))
    }

    fn name_of<'r>(&self, reference: &'r str) -> &'r str {
        reference.split_once('/').map_or(reference, |(_kind, name)| name)
    }

    fn may_be_untrusted_commit(&self, reference: &str) -> bool {
        reference.starts_with("commit/")
    }

    fn routes(&self, reference: &str) -> Vec<Route> {
        vec![Route::new(format!("{}/raw/{}/", self.root, encode_path(reference)), Via::Page)]
    }

    fn survey(&self, spot: &Spot, needs: Needs, context: &Context) -> Result<Survey, Stop> {
        self.list(spot, needs, context)
    }

    /// The home page of an empty repository says how to push to it. Text that a user wrote has its quotes escaped.
    fn is_empty(&self, context: &Context) -> Result<bool, Waiting> {
        let home = self.ask("", Wanted::WebPage, context)?;
        Ok(home.html(|html| html.find("class=\"page-content repository quickstart\"")).is_ok())
    }

    /// Only the HTML says, in a line under the title. The page of commits is the lightest that has it.
    fn base_of(&self, number: &str, context: &Context) -> Result<String, Stop> {
        Ok(self.ask(&format!("pulls/{number}/commits"), Wanted::WebPage, context)?.html(base_branch_in)?)
    }

    fn head_of(&self, number: &str, context: &Context) -> Result<String, Stop> {
        let answer = self.ask(&format!("pulls/{number}/commits/list"), Wanted::Lookup, context)?;
        Ok(answer.json(|list| commit_in(&list["commits"][0]["id"]))?)
    }

    fn changes_of(&self, number: &str, context: &Context) -> Result<Changes, Stop> {
        Ok(self.ask(&format!("pulls/{number}.diff"), Wanted::Diff, context)?.changes()?.clone())
    }

    /// The menu of branches has the default one first.
    fn default_branch(&self, context: &Context) -> Result<String, Stop> {
        Ok(self.ask("branches/list", Wanted::Lookup, context)?.json(|list| branch_in(&list["results"][0]))?)
    }

    fn is_branch(&self, reference: &str, _: &Context) -> Result<bool, Stop> {
        Ok(reference.starts_with("branch/"))
    }

    fn editor(&self, branch: &str) -> Editor {
        Editor {
            branch: branch.into(),
            new_file: format!("{}/_new/{}", self.root, encode_path(branch)),
            // Gitea 1.25 takes a `filename` for a folder, and leaves the name empty.
            path_parameter: None,
            edit_file: format!("{}/_edit/{}", self.root, encode_path(branch)),
        }
    }

    fn source_page(&self, location: &str) -> String {
        format!("{}/src/{location}?display=source", self.root)
    }
}

/// The line says "wants to merge from HEAD into BASE", with each branch as a link in a `<code>`. The base has an ID
/// until the pull request is merged. After that, it is the last of the two that has no button to copy its name.
fn base_branch_in(html: &str) -> Option<String> {
    let element = match html.split_once("id=\"branch_target\"") {
        Some((_, after)) => after.split("</code>").next()?,
        None => {
            let (_, after) = html.split_once("class=\"pull-desc\"")?;
            after.split("</code>").take(2).filter(|element| !element.contains("<button")).last()?
        }
    };
    let (_, address) = element.split_once("/src/branch/")?;
    // Gitea leaves these two signs in an address, and the HTML then escapes them.
    let name = address.split('"').next()?.replace("&#43;", "+").replace("&amp;", "&");
    decode_path(&name).filter(|names| !names.is_empty()).map(|names| names.join("/"))
}
