//! From a place on a forge to the project there.

use std::rc::Rc;

use failure::{Code, excerpt};
use repository::{Presence, Stop, path};

use super::choice::{self, Choice};
use super::place::Place;
use super::spot::USUAL_FILES;
use super::{Forge, HEAD, NoListing, PullRequest, Survey, Version, View};
use crate::Needs;
use crate::net::{Context, Wanted};
use crate::project::{Files, Project, is_faf};
use crate::remote::Remote;

/// `named` is the version that the caller named outright, if any.
pub fn open<'c>(
    Place { forge, view, is_link }: Place,
    named: Option<&str>,
    needs: Needs,
    context: &'c Context,
) -> Result<Project<'c>, Stop> {
    // Ask now and check at the end, so that these requests share their rounds with the listing's.
    let pull_request = match &view {
        View::PullRequest(number) if needs.changes => Some(PullRequest::of(&*forge, number, context)),
        _ => None,
    };
    let Choice { spot, note, is_substitute } = choice::choose(&*forge, &view, named, needs, context)?;

    let changed =
        pull_request.iter().flatten().flat_map(|pull| &pull.changes).flat_map(|changes| &changes.paths);
    let places: Vec<String> = needs.places.iter().chain(changed).cloned().collect();
    let needs = Needs { places: &places, ..needs };

    // The forge can tell the ref from the path by itself, so a link to one file takes one request.
    let is_lone_faf = is_link && !needs.listing && is_faf(&spot.path(spot.shortest()));
    let survey = if is_lone_faf { None } else { Some(forge.survey(&spot, needs, context)?) };
    let length = survey.as_ref().map_or(spot.shortest(), |survey| survey.reference_length);
    let (reference, shown) = (spot.reference(length), spot.path(length));
    let routes =
        forge.routes(survey.as_ref().and_then(|survey| survey.commit.as_deref()).unwrap_or(&reference));

    let links = survey.as_ref().map(|survey| survey.links.clone()).unwrap_or_default();
    let (listing, limit, is_denied) = match survey {
        None => (Rc::<repository::Listing>::default(), None, false),
        Some(Survey { listing: Ok(listing), limit, .. }) => (listing, limit.map(String::from), false),
        Some(Survey { listing: Err(NoListing { failure, is_denied, .. }), .. }) => {
            if forge.is_empty(context)? {
                return Err(Code::NotFound
                    .because(format!("{} is empty: it has no commits.", forge.root()))
                    .into());
            }
            (Rc::default(), Some(format!("{} {}", Project::NOT_LISTED, failure.message)), is_denied)
        }
    };
    if is_denied {
        check_reachable(&*forge, &reference, context)?;
    }
    let is_folder = shown.is_empty() || listing.lists_folder(&shown);
    if is_link && !is_substitute && !is_folder && listing.presence(&shown) == Presence::Absent {
        let message =
            format!("{} has no file or folder `{}`. Check the link.", forge.root(), excerpt(&shown));
        return Err(Code::NotFound.because(message).into());
    }
    let is_file = !is_folder && (listing.lists(&shown) || spot.is_file || is_faf(&shown));

    let root = forge.root().to_string();
    let remote = Remote::new(context, path::name_of(&root), listing, links, routes);
    Ok(Project {
        folder: if is_file { path::folder_of(&shown) } else { &shown }.into(),
        shown,
        pull_request: pull_request.transpose()?,
        notes: note.into_iter().collect(),
        listing_notes: limit.into_iter().collect(),
        ..Project::new(&root, Files::Forge(remote, Version { forge, reference }))
    })
}

/// The forge denies that it has this repository or ref. A few files settle whether it only lacks the listing.
fn check_reachable(forge: &dyn Forge, reference: &str, context: &Context) -> Result<(), Stop> {
    let route = forge.routes(reference).pop().expect("a forge has a route");
    let names = USUAL_FILES.into_iter().chain(["project.faf", "AGENTS.md"]);
    let answers = context.fetch_all(names.map(|name| route.request(name, Wanted::Existence)))?;
    if answers.iter().any(|answer| answer.file().exists() == Ok(true)) {
        return Ok(());
    }
    for answer in answers.iter().filter(|answer| !answer.is_denied()) {
        answer.file().exists()?;
    }
    let nothing = match forge.name_of(reference) {
        HEAD => "Nothing could be read.".into(),
        name => format!("No branch, tag or commit `{}` was found.", excerpt(name)),
    };
    Err(Code::NotFound.because(format!("{nothing} {}", Project::out_of_reach(forge.root()))).into())
}
