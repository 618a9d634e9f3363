//! The JSON behind GitHub's own pages, asked for with the page's session. Each answer's shape is checked.

use std::rc::Rc;

use failure::{Code, Failure};
use repository::Stop;
use serde_json::Value;

use super::GitHub;
use crate::Needs;
use crate::forge::{Forge, HEAD, NoListing, Spot, Survey, branch_in, commit_in};
use crate::net::{Changes, Context, Redirects, Request, Via, Wanted};
use crate::url::encode_path;

/// What the page of a folder or a file says of itself.
struct CodePage {
    commit: String,
    /// The name of its branch or tag.
    reference: Option<String>,
    is_branch: bool,
    /// How many names its path has.
    depth: usize,
}

impl CodePage {
    /// GitHub has moved these fields between the payload and the routes inside it, which differ for each kind of page.
    fn read(json: &Value) -> Option<Self> {
        let payload = &json["payload"];
        payload.as_object()?.values().chain([payload]).find_map(|route| {
            let path = route["path"].as_str().or(payload.get("codeViewRepoRoute").map(|_| ""))?;
            Some(Self {
                commit: commit_in(&route["refInfo"]["currentOid"])?,
                reference: branch_in(&route["refInfo"]["name"]),
                is_branch: route["refInfo"]["refType"] == "branch",
                depth: path.split('/').filter(|name| !name.is_empty()).count(),
            })
        })
    }
}

impl GitHub {
    /// `location` is a ref, and any path after it. GitHub redirects a file's address from `/tree/` to `/blob/`.
    fn code_page_request(&self, location: &str) -> Request {
        let route = if location == HEAD { String::new() } else { format!("/tree/{}", encode_path(location)) };
        let request = Request::new(self.root.clone() + &route, Via::Page, Wanted::Lookup);
        Request { redirects: Redirects::SameOrigin, ..request }
    }

    /// Whether the home page has been read already, and shows the branch `name`. That saves asking for the branch.
    fn is_known_default(&self, name: &str, context: &Context) -> bool {
        let home =
            context.answer_to(&self.code_page_request(HEAD)).and_then(|home| home.json(CodePage::read).ok());
        home.is_some_and(|home| home.reference.as_deref() == Some(name))
    }

    pub(super) fn survey_by_page(
        &self,
        spot: &Spot,
        needs: Needs,
        context: &Context,
    ) -> Result<Survey, Stop> {
        let asked = spot.longest_reference();
        let location = if self.is_known_default(&asked, context) { HEAD } else { &asked };
        let answer = context.fetch(self.code_page_request(location))?;
        let found = answer.json(|json| {
            let page = CodePage::read(json)?;
            let length =
                spot.lengths.end().checked_sub(page.depth).filter(|length| spot.lengths.contains(length))?;
            Some((page.commit, length))
        });
        let (commit, length) = match found {
            Ok(found) => found,
            Err(failure) => {
                let reference_length = spot.reference_length(self, None, context)?;
                let listing = Err(NoListing::of(answer, failure));
                return Ok(Survey {
                    reference_length,
                    listing,
                    links: Rc::default(),
                    commit: None,
                    limit: None,
                });
            }
        };
        let request = Request::new(format!("{}/tree-list/{commit}", self.root), Via::Page, Wanted::Listing);
        let likely = self.routes(&commit)[0].requests_for((needs.likely)(&spot.folder(length)));
        let listing = context.fetch_with(request, likely)?;
        Ok(Survey { commit: Some(commit), ..Survey::new(length, listing) })
    }

    pub(super) fn default_branch_by_page(&self, context: &Context) -> Result<String, Stop> {
        Ok(context.fetch(self.code_page_request(HEAD))?.json(|json| CodePage::read(json)?.reference)?)
    }

    pub(super) fn is_branch_by_page(&self, reference: &str, context: &Context) -> Result<bool, Stop> {
        Ok(context.fetch(self.code_page_request(reference))?.json(CodePage::read)?.is_branch)
    }

    fn pull_request_page<'c>(&self, number: &str, context: &'c Context) -> Result<&'c Changes, Stop> {
        let request =
            Request::new(format!("{}/pull/{number}/changes", self.root), Via::Page, Wanted::Changes);
        // Most pull requests are for the default branch, whose commit will be wanted next.
        Ok(context.fetch_with(request, [self.code_page_request(HEAD)])?.changes()?)
    }

    pub(super) fn base_by_page(&self, number: &str, context: &Context) -> Result<String, Stop> {
        let base = self.pull_request_page(number, context)?.base.clone();
        let base = base.filter(|name| crate::link::could_be_reference(name));
        Ok(base.ok_or_else(|| self.pull_request_failure(number, "does not name its base branch."))?)
    }

    /// GitHub lists the first 3,000.
    pub(super) fn changes_by_page(&self, number: &str, context: &Context) -> Result<Changes, Stop> {
        Ok(self.pull_request_page(number, context)?.clone())
    }

    /// `what` finishes a sentence that starts with the pull request's address.
    pub(super) fn pull_request_failure(&self, number: &str, what: &str) -> Failure {
        Code::FetchFailed.because(format!("{}/pull/{number} {what}", self.root))
    }
}
