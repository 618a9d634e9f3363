//! A request together with its answer, and what that answer means.

use std::cell::Cell;
use std::rc::Rc;

use failure::{Code, Failure, excerpt};
use repository::links::KnownLinks;
use repository::{File, Flaw, Listing};
use serde::Deserialize;
use serde_json::Value;

use super::body::Body;
use super::changes::Changes;
use super::outgoing::{CONTENT_TYPE, DEADLINE_MS, RETRY_AFTER};
use super::request::{Request, Via, Wanted};
use crate::policy;
use crate::url::Url;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    Network,
    Timeout,
    Cancelled,
    /// The address redirects, and the browser would not or could not follow.
    Redirect,
    TooLarge,
    /// It was not made, since the call has made as many requests as one may.
    OverLimit,
}

/// All of an answer but its body.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "FetchResponse", optional_fields))]
pub struct Response {
    /// 0 where no answer came.
    pub status: u16,
    /// Where redirects led, if there were any. It has no query, since that is where GitHub puts a token.
    pub redirected_to: Option<String>,
    /// Those that [`super::Outgoing`] names, and empty where the answer has none of that name.
    pub headers: Vec<(String, String)>,
    pub fault: Option<Fault>,
}

impl Response {
    fn header(&self, name: &str) -> &str {
        self.headers.iter().find(|(key, _)| key == name).map_or("", |(_, value)| value)
    }
}

pub struct Exchange {
    pub request: Request,
    pub response: Response,
    body: Body,
    /// Set once it has turned out not to be what it seemed, such as a sign-on form in place of the page asked for.
    is_doubted: Cell<bool>,
    /// About how much memory it holds.
    pub bytes: usize,
}

impl Exchange {
    pub fn new(request: Request, response: Response, received: &[u8]) -> Self {
        let body = Body::read(request.wanted, received);
        let body_bytes = match &body {
            Body::Text { .. } | Body::Json(_) => received.len(),
            Body::Listing(listing, _) => listing.bytes(),
            Body::Changes(changes) => changes.paths.iter().map(String::len).sum(),
            Body::TooManyFiles | Body::Unexpected => 0,
        };
        Self { bytes: request.url.len() + body_bytes, request, response, body, is_doubted: Cell::new(false) }
    }

    /// Whether asking again would get the same answer. After any other, it may well go better.
    pub fn is_final(&self) -> bool {
        !self.is_doubted.get() && (self.is_missing() || self.is_too_large() || self.check().is_ok())
    }

    pub(crate) fn doubt(&self) {
        self.is_doubted.set(true);
    }

    /// The file that was asked for. Only a plain "not found" counts as its absence.
    pub(crate) fn file(&self) -> File<'_> {
        if let Err(refusal) = self.check_redirect() {
            return File::Unknown(refusal);
        }
        match (self.check(), &self.body) {
            (Ok(()), Body::Text { text, is_exact }) => File::decoded(text, *is_exact),
            (Ok(()), _) => File::Unknown(self.unexpected()),
            (Err(_), _) if self.is_missing() => File::Absent,
            (Err(_), _) if self.is_too_large() => File::Unreadable(Flaw::TooLarge),
            (Err(failure), _) => File::Unknown(failure),
        }
    }

    pub(crate) fn listing(&self) -> Result<&Rc<Listing>, Failure> {
        self.check()?;
        if let Body::Listing(listing, _) = &self.body { Ok(listing) } else { Err(self.unexpected()) }
    }

    /// What a listing says of links.
    pub(crate) fn links(&self) -> Rc<KnownLinks> {
        if let Body::Listing(_, links) = &self.body { links.clone() } else { Rc::default() }
    }

    pub(crate) fn changes(&self) -> Result<&Changes, Failure> {
        self.check()?;
        if let Body::Changes(changes) = &self.body { Ok(changes) } else { Err(self.unexpected()) }
    }

    /// What `pick` finds in the JSON. The forges' routes are undocumented, so an answer may lack it.
    pub(crate) fn json<'e, T>(&'e self, pick: impl FnOnce(&'e Value) -> Option<T>) -> Result<T, Failure> {
        self.check()?;
        let Body::Json(json) = &self.body else { return Err(self.unexpected()) };
        pick(json).ok_or_else(|| self.unexpected())
    }

    /// What `pick` finds in the HTML.
    pub(crate) fn html<T>(&self, pick: impl FnOnce(&str) -> Option<T>) -> Result<T, Failure> {
        self.check()?;
        pick(self.text()).ok_or_else(|| self.unexpected())
    }

    pub(crate) fn text(&self) -> &str {
        if let Body::Text { text, .. } = &self.body { text } else { "" }
    }

    pub fn is_missing(&self) -> bool {
        matches!(self.response.status, 404 | 410)
    }

    /// A forge gives these answers alike for what does not exist and for what the caller may not see.
    pub(crate) fn is_denied(&self) -> bool {
        self.is_missing() || self.response.status == 401 || self.response.fault == Some(Fault::Redirect)
    }

    pub(crate) fn has_type(&self, media_type: &str) -> bool {
        self.response.header(CONTENT_TYPE).to_ascii_lowercase().starts_with(media_type)
    }

    fn is_stray_page(&self) -> bool {
        self.has_type("text/html") && self.request.wanted != Wanted::WebPage
    }

    fn is_too_large(&self) -> bool {
        let is_over = self.response.fault == Some(Fault::TooLarge) || matches!(self.body, Body::TooManyFiles);
        is_over && !self.is_stray_page()
    }

    /// Fails unless the answer is whole, and of the kind that was asked for. The message says what was met.
    fn check(&self) -> Result<(), Failure> {
        let what = match (self.response.fault, self.response.status) {
            (Some(Fault::Cancelled), _) => "was not read, because the call was cancelled.".into(),
            (Some(Fault::Redirect), _) => {
                "redirects to an address that could not be read. It may need a sign-in.".into()
            }
            (_, 429) => format!("answered 429, a rate limit. Try again {}.", self.retry_after()),
            (_, 403) if self.request.via == Via::Worker => "answered HTTP 403, which may be a rate limit.".into(),
            (_, status @ (401 | 403)) => format!("answered HTTP {status}. It may need a sign-in."),
            (_, status @ 400..500) => format!("answered HTTP {status}."),
            (_, status @ 300..) => format!("answered HTTP {status}. Try again later."),
            _ if self.is_stray_page() => {
                "answered with a web page, such as a single sign-on form or a check for bots. Open it in a tab, \
                 get past that page, and try again."
                    .into()
            }
            (Some(Fault::Network), _) => "could not be reached. Check the connection and try again.".into(),
            (Some(Fault::Timeout), _) => {
                format!("had not answered when the call timed out, after {} seconds.", DEADLINE_MS / 1000)
            }
            (Some(Fault::OverLimit), _) => "was not read, since one call may make no more requests.".into(),
            _ if self.is_too_large() => "is too large to read.".into(),
            _ if matches!(self.body, Body::Unexpected) => return Err(self.unexpected()),
            _ => return Ok(()),
        };
        Err(failed(&self.request, &what))
    }

    fn unexpected(&self) -> Failure {
        self.doubt();
        failed(&self.request, "answered in a form that this version does not know.")
    }

    /// The extension's own requests must end inside the fetch policy, as they started.
    fn check_redirect(&self) -> Result<(), Failure> {
        if self.request.via != Via::Worker {
            return Ok(());
        }
        if self.response.fault == Some(Fault::Redirect) {
            let from = self.request.address();
            return Err(policy::refuse(&format!(
                "{from} redirects to an address that is outside the policy or unreachable"
            )));
        }
        let Some(landed) = &self.response.redirected_to else { return Ok(()) };
        let landed = Url::parse(landed).ok_or_else(|| "it is not an address".to_string());
        let checked = landed.and_then(|landed| policy::check(&landed));
        checked.map_err(|reason| policy::refuse(&format!("after a redirect, {reason}")))
    }

    fn retry_after(&self) -> String {
        match self.response.header(RETRY_AFTER).trim() {
            "" => "later".into(),
            seconds if seconds.bytes().all(|b| b.is_ascii_digit()) => {
                format!("in {} seconds", excerpt(seconds))
            }
            date => format!("after {}", excerpt(date)),
        }
    }
}

/// `what` finishes a sentence that starts with the request's address.
fn failed(request: &Request, what: &str) -> Failure {
    let subject = if request.url.is_empty() { "The folder's list of files" } else { request.address() };
    Code::FetchFailed.because(format!("{subject} {what}"))
}
