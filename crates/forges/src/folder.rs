//! A folder on the user's disk. The host answers the empty address with its paths, and any other with that file.

use std::rc::Rc;

use repository::{Coverage, Listing, Waiting, path};

use crate::net::{Context, Request, Via, Wanted};
use crate::project::{Files, Project};
use crate::remote::{Remote, Route};

pub fn open<'c>(name: &str, context: &'c Context) -> Result<Project<'c>, Waiting> {
    let listed = context.fetch(Request::new(String::new(), Via::Folder, Wanted::Listing))?.listing();
    let listing = listed.as_ref().map_or_else(|_| Listing::default(), |listed| with_skipped_folders(listed));
    let routes = vec![Route::new(String::new(), Via::Folder)];
    let remote = Remote::new(context, name, Rc::new(listing), Rc::default(), routes);
    let mut project = Project::new(name, Files::Folder(remote));
    project.listing_notes.extend(listed.is_err().then(|| Project::NOT_LISTED.into()));
    Ok(project)
}

/// The host does not list folders such as `node_modules` and `dist`, but it can read any file in them.
fn with_skipped_folders(listed: &Rc<Listing>) -> Listing {
    let listing = Listing::clone(listed);
    let listed = listed.clone();
    let may_be_skipped =
        move |path: &str| path::extension(path).is_none() || !listed.lists_folder(path::folder_of(path));
    listing.finish(Coverage::Filtered(Rc::new(may_be_skipped)))
}
