//! A repository whose files each take a request: one on a forge, or a local folder.

use std::borrow::Cow;
use std::cell::Cell;

use crate::context::{Context, Stop};
use crate::failure::{Code, Failure};
use crate::net::{Redirects, Request, Via, Wanted};
use crate::repository::{File, Listing, Repository, links, path};
use crate::url::encode_path;

/// One way to reach the files of one commit or branch.
#[derive(Clone)]
pub struct Route {
    /// The address of the repository's root, with its trailing slash.
    pub base: String,
    pub via: Via,
    /// Set where it differs from the usual for `via`.
    pub redirects: Option<Redirects>,
}

impl Route {
    pub fn new(base: String, via: Via) -> Self {
        Self { base, via, redirects: None }
    }

    pub fn request(&self, path: &str, wanted: Wanted) -> Request {
        let request = Request::new(self.base.clone() + &encode_path(path), self.via, wanted);
        Request { redirects: self.redirects.unwrap_or(request.redirects), ..request }
    }
}

pub struct Remote<'c> {
    context: &'c Context,
    name: String,
    listing: Option<Cow<'c, Listing>>,
    /// Tried in order, until one shows that it reaches the repository.
    routes: Vec<Route>,
    reached_by: Cell<Option<usize>>,
}

impl<'c> Remote<'c> {
    pub fn new(
        context: &'c Context,
        name: &str,
        listing: Option<Cow<'c, Listing>>,
        routes: Vec<Route>,
    ) -> Self {
        Self { context, name: name.into(), listing, routes, reached_by: Cell::new(None) }
    }

    /// For one that is known to exist, whatever is found in it.
    pub fn reached(self) -> Self {
        Self { reached_by: Cell::new(Some(0)), ..self }
    }

    /// Whether anything has shown that the repository exists and may be read.
    pub fn was_reached(&self) -> bool {
        self.listing.is_some() || self.reached_by.get().is_some()
    }

    /// The route that has worked, or else the first.
    pub fn route_index(&self) -> usize {
        self.reached_by.get().unwrap_or(0)
    }

    /// What is known with no request. A path that is not in its plainest form could leave the repository.
    fn known(&self, path: &str, wanted: Wanted) -> Option<File<'c>> {
        match &self.listing {
            _ if !path::is_plain(path) => Some(File::Absent),
            Some(listing) if !listing.has(path) => Some(File::Absent),
            Some(_) if wanted == Wanted::Existence => Some(File::Text("")),
            _ => None,
        }
    }

    /// Each file as it is stored, so a symbolic link gives its target's path.
    fn fetch(&self, wants: &[(&str, Wanted)]) -> Result<Vec<File<'c>>, Stop> {
        let mut index = self.route_index();
        loop {
            let files = self.fetch_by(&self.routes[index], wants)?;
            let is_last = index + 1 == self.routes.len();
            match files {
                Ok((files, true)) => {
                    self.reached_by.set(Some(index));
                    return Ok(files);
                }
                Ok((files, false)) if is_last || self.was_reached() => return Ok(files),
                Err(failure) if is_last => return Err(failure.into()),
                // Nothing there, or a failure: a private repository or a rate limit, which a session gets past.
                _ => index += 1,
            }
        }
    }

    /// The files, and whether a request found one of them.
    fn fetch_by(
        &self,
        route: &Route,
        wants: &[(&str, Wanted)],
    ) -> Result<Result<(Vec<File<'c>>, bool), Failure>, Stop> {
        let mut files = Vec::new();
        let (mut places, mut requests) = (Vec::new(), Vec::new());
        for &(path, wanted) in wants {
            let known = self.known(path, wanted);
            if known.is_none() {
                places.push(files.len());
                requests.push(route.request(path, wanted));
            }
            files.push(known.unwrap_or(File::Absent));
        }
        let mut was_found = false;
        for (place, exchange) in places.into_iter().zip(self.context.fetch(&requests)?) {
            files[place] = match exchange.file() {
                Ok(File::Absent) if self.listing.is_some() => return Ok(Err(vanished(exchange.address()))),
                Ok(file) => file,
                Err(failure) => return Ok(Err(failure)),
            };
            was_found |= files[place] != File::Absent;
        }
        Ok(Ok((files, was_found)))
    }

    fn follow(&self, paths: &[String], stored: Vec<File<'c>>) -> Result<Vec<(String, File<'c>)>, Stop> {
        links::follow(paths, stored, &|targets| self.fetch(&wanting(targets, Wanted::File)))
    }
}

fn wanting(paths: &[String], wanted: Wanted) -> Vec<(&str, Wanted)> {
    paths.iter().map(|path| (path.as_str(), wanted)).collect()
}

fn vanished(address: &str) -> Failure {
    Code::FetchFailed.because(format!(
        "{address} is in the repository's listing, but could not be read. A commit may have removed it, or the \
         sign-in may have ended. Try again."
    ))
}

impl Repository for Remote<'_> {
    fn list(&self) -> Result<Option<&Listing>, Stop> {
        Ok(self.listing.as_deref())
    }

    fn read(&self, paths: &[String]) -> Result<Vec<File<'_>>, Stop> {
        Ok(self.read_and_probe(paths, &[])?.0)
    }

    fn read_with_targets(&self, paths: &[String]) -> Result<Vec<(String, File<'_>)>, Stop> {
        self.follow(paths, self.fetch(&wanting(paths, Wanted::File))?)
    }

    fn read_and_probe(&self, paths: &[String], names: &[String]) -> Result<(Vec<File<'_>>, Vec<bool>), Stop> {
        let mut files =
            self.fetch(&[wanting(paths, Wanted::File), wanting(names, Wanted::Existence)].concat())?;
        let exists = files.split_off(paths.len()).into_iter().map(|file| file != File::Absent).collect();
        Ok((self.follow(paths, files)?.into_iter().map(|(_, file)| file).collect(), exists))
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }
}
