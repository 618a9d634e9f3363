//! GitHub's two ways to list a repository.
//!
//! The JSON behind its own pages sees private repositories and has no hourly limit, but it is undocumented. So each
//! answer's shape is checked, and the API takes over where it differs.

use serde_json::Value;

use super::{Access, GitHub};
use crate::context::{Context, Stop};
use crate::net::{Request, Via, Wanted};
use crate::repository::path;
use crate::source::Purpose;
use crate::source::forge::{Forge, Spot, Survey, is_commit};
use crate::source::policy::API_HOST;
use crate::url::encode_path;

impl GitHub {
    pub(super) fn survey_by_page<'c>(
        &self,
        spot: &Spot,
        purpose: Purpose,
        context: &'c Context,
    ) -> Result<Survey<'c>, Stop> {
        let asked = *spot.lengths.end();
        let address = format!("{}/tree/{}", self.root, encode_path(&spot.reference(asked)));
        let lookup = context.fetch_one(Request::new(address, Via::Page, Wanted::Lookup))?;
        let answer = lookup.json();
        let found =
            commit_and_depth(&answer["payload"]).map(|(commit, depth)| (commit, asked.saturating_sub(depth)));
        let Some((commit, reference_length)) = found.filter(|(_, length)| spot.lengths.contains(length))
        else {
            if self.access == Access::Either {
                let survey = self.survey_by_api(spot, context)?;
                // Where the API is only rate-limited, the page's own denial is the better clue.
                let is_denied = survey.listing.listing().is_none() && lookup.is_denied();
                return Ok(Survey { listing: if is_denied { lookup } else { survey.listing }, ..survey });
            }
            // The API cannot see a private repository, so there is no listing to be had.
            let reference_length = spot.reference_length(self, None, context)?;
            return Ok(Survey { reference_length, listing: lookup, commit: None });
        };

        // One round trip is spent already, so the files that the tool will likely want come with the listing.
        let shown = spot.path(reference_length);
        let folder = if spot.is_file { path::folder_of(&shown) } else { &shown };
        let route = self.routes(commit).remove(0);
        let request = Request::new(format!("{}/tree-list/{commit}", self.root), Via::Page, Wanted::Listing);
        let likely = purpose.likely_paths(folder).into_iter().map(|path| route.request(&path, Wanted::File));
        let mut listing = context.fetch_with(request, likely)?;
        if listing.listing().is_none() && self.access != Access::Session {
            let by_api = context.fetch_one(self.api_listing(commit))?;
            listing = if by_api.listing().is_some() { by_api } else { listing };
        }
        Ok(Survey { reference_length, listing, commit: Some(commit.into()) })
    }

    pub(super) fn survey_by_api<'c>(&self, spot: &Spot, context: &'c Context) -> Result<Survey<'c>, Stop> {
        let mut reference_length = spot.shortest();
        let mut listing = context.fetch_one(self.api_listing(&spot.reference(reference_length)))?;
        if listing.response.status != 200 && !spot.is_exact() {
            let matched = if listing.is_denied() { self.matching_reference(spot, context)? } else { None };
            if let Some(length) = matched {
                listing = context.fetch_one(self.api_listing(&spot.reference(length)))?;
            }
            reference_length = matched.map_or_else(|| spot.reference_length(self, None, context), Ok)?;
        }
        Ok(Survey { reference_length, listing, commit: None })
    }

    fn api(&self, path: &str, wanted: Wanted) -> Request {
        Request::new(format!("https://{API_HOST}/repos/{}/git/{path}", self.full_name), Via::Worker, wanted)
    }

    fn api_listing(&self, reference: &str) -> Request {
        self.api(&format!("trees/{}?recursive=1", encode_path(reference)), Wanted::Listing)
    }

    /// The length of the branch or tag that `spot` starts with, where its name has a slash.
    fn matching_reference(&self, spot: &Spot, context: &Context) -> Result<Option<usize>, Stop> {
        let prefixes = if spot.names[0] == "refs" { &[""][..] } else { &["refs/heads/", "refs/tags/"] };
        for prefix in prefixes {
            let full_name = |length| prefix.to_string() + &spot.reference(length);
            let start = encode_path(&full_name(spot.shortest() + 1)).replacen("refs/", "matching-refs/", 1);
            let answer = context.fetch_one(self.api(&start, Wanted::Lookup))?.json();
            // Anything but a list means that the repository itself is out of reach.
            let Some(matches) = answer.as_array() else { break };
            let exists = |length: &usize| matches.iter().any(|entry| entry["ref"] == full_name(*length));
            if let Some(length) = spot.lengths.clone().find(exists) {
                return Ok(Some(length));
            }
        }
        Ok(None)
    }
}

/// The commit of a folder's page, and how many names that folder's path has.
fn commit_and_depth(payload: &Value) -> Option<(&str, usize)> {
    // GitHub has moved these fields between the payload and the routes inside it.
    let routes = [&payload["codeViewTreeRoute"], &payload["codeViewRepoRoute"], payload];
    routes.into_iter().find_map(|route| {
        let commit = route["refInfo"]["currentOid"].as_str().filter(|commit| is_commit(commit))?;
        Some((commit, route["path"].as_str()?.split('/').filter(|name| !name.is_empty()).count()))
    })
}
