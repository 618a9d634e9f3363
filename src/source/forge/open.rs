//! From a place on a forge to the project there.

use std::borrow::Cow;

use super::spot::{Spot, USUAL_FILES};
use super::{Forge, Place, Survey, View};
use crate::context::{Context, Stop};
use crate::failure::{Code, excerpt};
use crate::repository::{Listing, path};
use crate::source::project::{Files, Project};
use crate::source::remote::Remote;
use crate::source::{Purpose, is_faf};

pub fn open<'c>(place: Place, purpose: Purpose, context: &'c Context) -> Result<Project<'c>, Stop> {
    let Place { forge, view, is_link } = place;
    let (spot, note) = choose_version(&*forge, view, purpose, context)?;
    let shows_faf = spot.names.len() > spot.shortest() && is_faf(&spot.path(spot.shortest()));
    // The forge can tell the ref from the path by itself, so a link to one file takes one request.
    let survey = if is_link && shows_faf && !purpose.needs_listing {
        None
    } else {
        Some(forge.survey(&spot, purpose, context)?)
    };
    let length = survey.as_ref().map_or(spot.shortest(), |survey| survey.reference_length);
    let (reference, shown) = (spot.reference(length), spot.path(length));
    let listing = survey.as_ref().and_then(|survey| survey.listing.listing());
    let listing = listing
        .map(|listing| forge.unlisted(&reference, &shown, context).map(|more| completed(listing, &more)))
        .transpose()?;
    if is_link && listing.as_ref().is_some_and(|listing| !listing.has_file_or_folder(&shown)) {
        let (root, shown) = (forge.root(), excerpt(&shown));
        return Err(Code::NotFound
            .because(format!("{root} has no file or folder `{shown}`. Check the link."))
            .into());
    }

    let commit = survey.as_ref().and_then(|survey| survey.commit.as_deref());
    let name = path::name_of(forge.root());
    let is_file = listing.as_ref().map_or(spot.is_file, |listing| listing.has(&shown)) || shows_faf;
    let remote = Remote::new(context, name, listing, forge.routes(commit.unwrap_or(&reference)));
    let folder = if is_file { path::folder_of(&shown) } else { &shown };
    let bases = forge.routes(&reference).into_iter().map(|route| route.base).collect();
    let project = Project {
        shown_faf: shows_faf.then(|| shown.clone()),
        notes: note.into_iter().map(String::from).collect(),
        editor: forge.editor(&reference),
        ..Project::new(forge.root(), folder, Files::Remote { remote, bases })
    };
    if let Some(Survey { listing, .. }) = survey
        && listing.is_denied()
    {
        check_reachable(&project)?;
    }
    Ok(project)
}

fn completed<'c>(listing: &'c Listing, more: &[String]) -> Cow<'c, Listing> {
    if more.iter().all(|path| listing.has(path)) {
        return Cow::Borrowed(listing);
    }
    let mut listing = listing.clone();
    more.iter().for_each(|path| listing.push(path));
    Cow::Owned(listing.finish(true))
}

/// The forge denies that it has this repository or ref. A few files settle whether it only lacks the listing.
fn check_reachable(project: &Project) -> Result<(), Stop> {
    let names = USUAL_FILES.into_iter().chain(["project.faf", "AGENTS.md"]).map(String::from);
    let (_, exists) = project.repository().read_and_probe(&[], &names.collect::<Vec<_>>())?;
    if exists.contains(&true) { Ok(()) } else { Err(project.nothing_found("Nothing could be read.").into()) }
}

/// The version to read, and what the caller should know of that choice.
fn choose_version(
    forge: &dyn Forge,
    view: View,
    purpose: Purpose,
    context: &Context,
) -> Result<(Spot, Option<&'static str>), Stop> {
    let proposed = match view {
        View::Code(spot) => return Ok((spot, None)),
        _ if !purpose.reads_proposal => {
            let note = "This is from the default branch, not from the proposed changes, which anyone could have written.";
            return Ok((forge.named("HEAD"), Some(note)));
        }
        View::PullRequest(number) => forge.pull_request(&number, context)?,
        View::Comparison(reference) => reference.map(|reference| forge.named(&reference)),
    };
    Ok(match proposed {
        Some(spot) => (spot, Some("This is the proposed version, not the default branch.")),
        None => (
            forge.named("HEAD"),
            Some("This is from the default branch: the forge did not offer the proposed version."),
        ),
    })
}
