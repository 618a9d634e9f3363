//! A repository whose files each take a request: one on a forge, or a local folder.

use std::cell::Cell;
use std::rc::Rc;

use failure::Code;
use repository::links::KnownLinks;
use repository::{Exists, File, Listing, Presence, Repository, Waiting, links, path};

use crate::net::{Context, Exchange, Redirects, Request, Via, Wanted};
use crate::url::encode_path;

/// One way to reach the files of one commit or branch.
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

    /// The requests for those of `paths` that stay inside the repository.
    pub fn requests_for(&self, paths: Vec<String>) -> Vec<Request> {
        let plain = paths.iter().filter(|path| path::is_plain(path));
        plain.map(|path| self.request(path, Wanted::File)).collect()
    }
}

/// The files of one version of a repository, each fetched when it is first wanted.
pub struct Remote<'c> {
    context: &'c Context,
    name: String,
    listing: Rc<Listing>,
    links: Rc<KnownLinks>,
    /// Best first. A later one reaches more: a private repository, or a public one past a rate limit.
    routes: Vec<Route>,
    /// The route that has last given a file.
    reached_by: Cell<Option<usize>>,
}

impl<'c> Remote<'c> {
    pub fn new(
        context: &'c Context,
        name: &str,
        listing: Rc<Listing>,
        links: Rc<KnownLinks>,
        routes: Vec<Route>,
    ) -> Self {
        Self { context, name: name.into(), listing, links, routes, reached_by: Cell::new(None) }
    }

    /// Whether anything has shown that the repository exists and may be read.
    pub fn is_known_repository(&self) -> bool {
        !self.listing.is_missing() || self.reached_by.get().is_some()
    }

    /// The route that has worked, or else the first.
    pub fn route_index(&self) -> usize {
        self.reached_by.get().unwrap_or(0)
    }

    /// Each file as it is stored, so a symbolic link gives its target's path. A link to a folder is followed, so each
    /// file is paired with the path that it is really stored at.
    fn fetch(&self, wants: &[(&str, Wanted)]) -> Result<Vec<(String, File<'c>)>, Waiting> {
        let fetch_one = |&(path, wanted): &(&str, Wanted)| {
            Ok(
                match links::through_folder(path, &self.listing, |link| {
                    self.fetch_by_best_route(link, Wanted::File)
                })? {
                    Ok(real_path) => (real_path.clone(), self.fetch_by_best_route(&real_path, wanted)?),
                    Err(failure) => (path.into(), File::Unknown(failure)),
                },
            )
        };
        // All are asked for, also after the first that is still on its way.
        let files: Vec<_> = wants.iter().map(fetch_one).collect();
        files.into_iter().collect()
    }

    /// If a route fails, or lacks the file and has never given another, the next one is tried.
    fn fetch_by_best_route(&self, path: &str, wanted: Wanted) -> Result<File<'c>, Waiting> {
        if let Some(file) = self.known(path, wanted) {
            return Ok(file);
        }
        let mut file = File::Absent;
        for (index, route) in self.routes.iter().enumerate().skip(self.route_index()) {
            file = self.file_in(
                self.context.fetch_with(route.request(path, wanted), self.witness(route, path))?,
                path,
                route,
            );
            if file.exists() == Ok(true) {
                self.reached_by.set(Some(index));
            }
            if file.exists().is_ok() && self.has_given_a_file(route) {
                break;
            }
        }
        Ok(file)
    }

    fn has_given_a_file(&self, route: &Route) -> bool {
        self.context.answers_under(&route.base).iter().any(|answer| answer.file().exists() == Ok(true))
    }

    /// What is known with no request. A path that is not in its plainest form could leave the repository.
    fn known(&self, path: &str, wanted: Wanted) -> Option<File<'c>> {
        match self.listing.presence(path) {
            _ if !path::is_plain(path) => Some(File::Absent),
            Presence::Absent => Some(File::Absent),
            Presence::Present if wanted == Wanted::Existence => Some(File::of("")),
            Presence::Present | Presence::Unknown => None,
        }
    }

    /// A forge also answers "not found" once the session has ended, which a listing from an earlier call does not show.
    /// So where the listing cannot say whether `path` exists, a file that it does have is asked for too.
    fn witness(&self, route: &Route, path: &str) -> Option<Request> {
        let listed =
            self.listing.paths().next().filter(|_| route.via == Via::Page && !self.listing.lists(path))?;
        Some(Request { is_reusable: false, ..route.request(listed, Wanted::Existence) })
    }

    fn file_in(&self, answer: &'c Exchange, path: &str, route: &Route) -> File<'c> {
        let witness = self.witness(route, path).and_then(|request| self.context.answer_to(&request));
        match answer.file() {
            File::Absent if witness.is_some_and(Exchange::is_denied) => {
                answer.doubt();
                let address = answer.request.address();
                let why = format!("{address} could not be read. The sign-in may have ended.");
                File::Unknown(Code::FetchFailed.because(why))
            }
            File::Absent if self.listing.lists(path) => File::Unknown(Code::FetchFailed.because(format!(
                "{} is in the repository's listing, but could not be read. A commit may have removed it, or the \
                 sign-in may have ended. Try again.",
                answer.request.address()
            ))),
            file => file,
        }
    }

    fn follow(&self, fetched: Vec<(String, File<'c>)>) -> Result<Vec<(String, File<'c>)>, Waiting> {
        let (paths, stored): (Vec<_>, Vec<_>) = fetched.into_iter().unzip();
        links::follow(&paths, stored, &self.listing, &self.links, |targets| {
            Ok(self.fetch(&wanting(targets, Wanted::File))?.into_iter().map(|(_, file)| file).collect())
        })
    }
}

fn wanting(paths: &[String], wanted: Wanted) -> Vec<(&str, Wanted)> {
    paths.iter().map(|path| (path.as_str(), wanted)).collect()
}

impl Repository for Remote<'_> {
    fn listing(&self) -> &Listing {
        &self.listing
    }

    fn hides_links(&self) -> bool {
        self.routes.iter().any(|route| route.via == Via::Folder)
    }

    fn read_and_probe(
        &self,
        paths: &[String],
        names: &[String],
    ) -> Result<(Vec<File<'_>>, Vec<Exists>), Waiting> {
        let mut files =
            self.fetch(&[wanting(paths, Wanted::File), wanting(names, Wanted::Existence)].concat())?;
        let exists = files.split_off(paths.len()).iter().map(|(_, file)| file.exists()).collect();
        Ok((self.follow(files)?.into_iter().map(|(_, file)| file).collect(), exists))
    }

    fn read_with_targets(&self, paths: &[String]) -> Result<Vec<(String, File<'_>)>, Waiting> {
        self.follow(self.fetch(&wanting(paths, Wanted::File))?)
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }
}
