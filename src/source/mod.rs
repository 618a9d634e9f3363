//! Where a document comes from: the caller's text, a link, or the page's own context.

pub mod github;
pub mod meter;
pub mod net;
pub mod policy;
pub mod repository;

use std::borrow::Cow;

use crate::failure::{Code, Failure};
use crate::url::Url;
use github::Place;
use net::{Context, Request, Stop, Via};
use policy::Link;

/// Where a site publishes its context, in the order tried.
const WELL_KNOWN: [&str; 3] = ["/.well-known/faf", "/.well-known/project.faf", "/project.faf"];
/// What a folder's file is called, in the order tried.
const FILE_NAMES: [&str; 2] = ["project.faf", ".faf"];

pub struct Document<'a> {
    pub text: Cow<'a, str>,
    /// The address that was read, unless the caller gave the text.
    pub source: Option<String>,
}

impl Document<'_> {
    /// Says which file a failure is about.
    pub fn blame(&self, failure: Failure) -> Failure {
        Failure { source: self.source.clone(), ..failure }
    }
}

pub fn document<'a>(
    yaml: Option<&'a str>,
    url: Option<&str>,
    context: &'a Context,
) -> Result<Document<'a>, Stop> {
    let (via, candidates) = match (yaml, url) {
        (Some(text), _) => return Ok(Document { text: text.into(), source: None }),
        (None, Some(url)) => (Via::Worker, of_link(policy::link(url)?)),
        (None, None) => of_page(context.page("Pass `yaml` or `url`.")?)?,
    };
    let mut refused = None;
    for url in &candidates {
        let request = Request::get(url.clone(), via);
        let response = context.fetch(std::slice::from_ref(&request))?[0];
        match response.body(&request) {
            Ok(Some(text)) => {
                return Ok(Document { text: text.into(), source: Some(response.source().into()) });
            }
            Ok(None) => {}
            // Static hosts and proxies say this of any path that they lack, so a later one may still exist.
            Err(failure) if via == Via::Page && matches!(response.status, 401 | 403) => {
                refused.get_or_insert(failure);
            }
            Err(failure) => return Err(failure.into()),
        }
    }
    let tried = candidates.join(", ");
    let message = format!("No .faf file was found. Tried {tried}. Call draft_faf to write a first one.");
    Err(refused.unwrap_or(Code::NotFound.because(message)).into())
}

fn in_folders(folders: Vec<String>) -> Vec<String> {
    folders.iter().flat_map(|folder| FILE_NAMES.map(|name| [folder, name].concat())).collect()
}

fn well_known(url: &Url) -> Vec<String> {
    WELL_KNOWN.map(|path| url.origin() + path).into()
}

fn of_link(link: Link) -> Vec<String> {
    match link {
        Link::GitHub(place) => {
            place.file().map_or_else(|| in_folders(vec![place.folder()]), |file| vec![file])
        }
        Link::Direct(url) if url.hostname == policy::FAF_HOST && url.pathname == "/" => well_known(&url),
        Link::Direct(url) if url.pathname.ends_with('/') => in_folders(vec![url.origin() + &url.pathname]),
        Link::Direct(url) => vec![url.href()],
    }
}

fn of_page(page: Url) -> Result<(Via, Vec<String>), Failure> {
    if github::is_github(&page) {
        let place = Place::of(&page).ok_or_else(|| {
            Code::NotFound.because("This GitHub page is not part of a repository. Open one, or pass `url`.")
        })?;
        let shown = place.file().filter(|file| file.ends_with(".faf"));
        return Ok((
            Via::Worker,
            shown.map_or_else(|| in_folders(place.folder_then_root()), |file| vec![file]),
        ));
    }
    Ok((Via::Page, if page.pathname.ends_with(".faf") { vec![page.href()] } else { well_known(&page) }))
}
