//! Where a project comes from: a link, the page, or a local folder.

pub mod document;
pub mod forge;
mod link;
pub mod page;
pub mod policy;
pub mod project;
mod remote;
mod site;

use std::borrow::Cow;

use crate::context::{Context, Stop, Surroundings, in_whole_module};
use crate::failure::{Code, Failure};
use crate::net::{Request, Via, Wanted};
use crate::repository::path;
use crate::url::Url;
pub use document::Document;
use link::Link;
use project::{Files, Project};
use remote::{Remote, Route};

/// What a folder's file is called, in the order tried.
const FAF_NAMES: &[&str] = &["project.faf", ".faf"];

/// What a tool wants of a project, which decides how it is opened.
#[derive(Clone, Copy)]
pub struct Purpose {
    /// On a pull request, read what it proposes. A result that instructs an agent must not: anyone can open one.
    pub reads_proposal: bool,
    /// False if a link to a `.faf` file gives the tool all that it needs.
    pub needs_listing: bool,
    /// Names that it will probably read in the folder or above, which can be asked for early.
    pub likely: &'static [&'static str],
}

impl Purpose {
    /// To judge or change a `.faf` file.
    pub const SCORING: Self = Self { reads_proposal: true, needs_listing: false, likely: &["project.faf"] };
    /// To tell an agent what to do, from a `.faf` file.
    pub const RENDERING: Self = Self { reads_proposal: false, ..Self::SCORING };
    /// To tell an agent what to do, from any of the repository's files.
    pub const SURVEYING: Self = Self { reads_proposal: false, needs_listing: true, likely: &[] };

    fn likely_paths(&self, folder: &str) -> Vec<String> {
        let folders = path::nearest_and_root(folder, 5);
        folders.iter().flat_map(|folder| self.likely.iter().map(|name| path::join(folder, name))).collect()
    }
}

/// What a link or a page comes to.
pub struct Opened<'c> {
    /// A file outside any repository that is linked or shown itself.
    pub file: Option<LoneFile<'c>>,
    /// Likeliest first, and never empty. Only a site has more than one.
    pub projects: Vec<Project<'c>>,
}

pub enum LoneFile<'c> {
    Fetched(Request),
    Shown { address: String, text: &'c str },
}

impl<'c> Opened<'c> {
    fn one(project: Project<'c>) -> Self {
        Self { file: None, projects: vec![project] }
    }

    /// The first project in which `find` finds something, and what it found.
    pub fn find<'p, T>(
        &'p self,
        find: impl Fn(&'p Project<'c>) -> Result<Option<T>, Stop>,
    ) -> Result<Option<(&'p Project<'c>, T)>, Stop> {
        for project in &self.projects {
            if let Some(found) = find(project)? {
                return Ok(Some((project, found)));
            }
        }
        Ok(None)
    }

    /// The project that speaks for the place when nothing was found.
    pub fn last(&self) -> &Project<'c> {
        &self.projects[self.projects.len() - 1]
    }
}

/// Opens `url`, or else the folder or the page that the call came from.
pub fn open<'c>(url: Option<&str>, purpose: Purpose, context: &'c Context) -> Result<Opened<'c>, Stop> {
    in_whole_module()?;
    let Surroundings { page, folder, .. } = context.surroundings.as_ref().ok_or(Stop::Elsewhere)?;
    let page = page.as_ref().and_then(|page| Some((page, Url::parse(&page.url).filter(Url::is_web)?)));
    let shown = page.as_ref().and_then(|(page, url)| forge::of_page(page, url));
    match (url, folder, shown, page) {
        (Some(url), _, shown, _) => {
            open_link(&Link::parse(url)?, shown.and_then(Result::ok), purpose, context)
        }
        (None, Some(name), ..) => Ok(Opened::one(open_folder(name, context)?)),
        (None, None, Some(place), _) => Ok(Opened::one(forge::open(place?, purpose, context)?)),
        (None, None, None, Some((_, url))) if url.hostname == policy::RAW_HOST && url.search.is_empty() => {
            open_link(&Link::parse(&url.href())?, None, purpose, context)
        }
        (None, None, None, Some((page, url))) => {
            let address = url.origin() + &url.pathname;
            let file = is_faf(&url.pathname).then(|| match site::shown_text(page, &url) {
                Some(text) => LoneFile::Shown { address, text },
                None => LoneFile::Fetched(site::request(address, Via::Page, Wanted::File)),
            });
            Ok(Opened { file, projects: site::of_page(&url, context) })
        }
        (None, None, None, None) => Err(no_page().into()),
    }
}

fn no_page() -> Failure {
    Code::InvalidInput.because("There is no web page to read.").advise("Pass `url`, or the text itself.")
}

fn open_link<'c>(
    link: &Link,
    shown: Option<forge::Place>,
    purpose: Purpose,
    context: &'c Context,
) -> Result<Opened<'c>, Stop> {
    if let Some(place) = forge::of_link(link, shown) {
        return Ok(Opened::one(forge::open(place?, purpose, context)?));
    }
    let url = &link.url;
    policy::check(url).map_err(|reason| policy::refuse(&reason))?;
    let file = (!url.pathname.ends_with('/')).then(|| site::request(url.href(), Via::Worker, Wanted::File));
    Ok(Opened { file: file.map(LoneFile::Fetched), projects: vec![site::of_link(url, context)] })
}

/// The host answers the empty address with the folder's paths, and any other with the file at that path.
fn open_folder<'c>(name: &str, context: &'c Context) -> Result<Project<'c>, Stop> {
    let listing = context.fetch_one(Request::new(String::new(), Via::Folder, Wanted::Listing))?.listing();
    let remote =
        Remote::new(context, name, listing.map(Cow::Borrowed), vec![Route::new(String::new(), Via::Folder)])
            .reached();
    Ok(Project::new(name, "", Files::Remote { remote, bases: vec![format!("{name}/")] }))
}

fn is_faf(path: &str) -> bool {
    path.ends_with(".faf") || path::name_of(path) == "faf" && path.contains(".well-known/")
}
