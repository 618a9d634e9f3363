//! A repository's manifests from the raw host, which lists no folders and limits anonymous callers.

use super::github::{self, Place};
use super::net::{Context, Request, Stop, Via};
use super::policy::{self, Link};
use crate::faf::draft::{ECOSYSTEMS, Files, MAKEFILE};
use crate::failure::{Code, Failure};

const ADVICE: &str = "Pass a GitHub repository as `url`, or its manifests as `files`.";

/// The folder that was read, and its files. Takes two rounds, and at most 20 requests.
pub fn fetch<'a>(url: Option<&str>, context: &'a Context) -> Result<(String, Files<'a>), Stop> {
    let folders = folders(url, context)?;
    // The budget has room to look for a second kind of manifest, `go.work`, in the last folder only.
    let last = folders.len() - 1;
    let manifests = |index: usize| {
        ECOSYSTEMS
            .iter()
            .flat_map(move |ecosystem| ecosystem.manifests.iter().take(if index == last { 2 } else { 1 }))
    };
    let mut first_round = Vec::new();
    for (index, folder) in folders.iter().enumerate() {
        first_round
            .extend(manifests(index).map(|name| Request::get([folder.as_str(), name].concat(), Via::Worker)));
    }
    let found = present(&first_round, context)?;
    let in_folder = |folder: &str, found: &Files<'a>| -> Files<'a> {
        let relative = found.iter().filter_map(|(url, text)| Some((url.strip_prefix(folder)?, *text)));
        relative.filter(|(name, _)| !name.contains('/')).map(|(name, text)| (name.into(), text)).collect()
    };
    let Some(folder) = folders.iter().find(|folder| !in_folder(folder, &found).is_empty()) else {
        return Err(no_manifest(&folders.join(" or ")).into());
    };
    let mut files = in_folder(folder, &found);

    let at = |name: &str| [folder, name].concat();
    let mut second_round = vec![Request::get(at(MAKEFILE), Via::Worker)];
    for ecosystem in ECOSYSTEMS
        .iter()
        .filter(|ecosystem| files.iter().any(|(name, _)| ecosystem.manifests.contains(&name.as_str())))
    {
        second_round.extend(ecosystem.reads.iter().map(|name| Request::get(at(name), Via::Worker)));
        second_round.extend(ecosystem.probes.iter().map(|name| Request::head(at(name), Via::Worker)));
    }
    files.extend(in_folder(folder, &present(&second_round, context)?));
    Ok((folder.clone(), files))
}

pub fn no_manifest(place: &str) -> Failure {
    Code::NotFound.because(format!(
        "No package.json, Cargo.toml, pyproject.toml or go.mod was found in {place}. Name the folder that has \
         one, or start by hand with fill_6ws."
    ))
}

fn folders(url: Option<&str>, context: &Context) -> Result<Vec<String>, Stop> {
    let Some(url) = url else {
        let place = Some(context.page(ADVICE)?).filter(github::is_github).as_ref().and_then(Place::of);
        let place = place.ok_or_else(|| {
            Code::InvalidInput.because(format!("This page is not a GitHub repository. {ADVICE}"))
        })?;
        return Ok(place.folder_then_root().into_iter().take(2).collect());
    };
    match policy::link(url)? {
        Link::GitHub(place) => Ok(vec![place.folder()]),
        Link::Direct(url) if url.hostname == policy::RAW_HOST => {
            let has_file = ECOSYSTEMS
                .iter()
                .flat_map(|ecosystem| ecosystem.manifests)
                .find_map(|name| url.pathname.strip_suffix(name));
            Ok(vec![format!("{}{}/", url.origin(), has_file.unwrap_or(&url.pathname).trim_end_matches('/'))])
        }
        Link::Direct(_) => {
            Err(Code::InvalidUrl.because(format!("That link is not a repository. {ADVICE}")).into())
        }
    }
}

/// The files that exist, by address. One failed request fails them all: it is not an absent file.
fn present<'a>(requests: &[Request], context: &'a Context) -> Result<Files<'a>, Stop> {
    let mut files = Vec::new();
    for (request, response) in requests.iter().zip(context.fetch(requests)?) {
        files.extend(response.body(request)?.map(|text| (request.url.clone(), text)));
    }
    Ok(files)
}
