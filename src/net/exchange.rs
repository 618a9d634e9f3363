//! A request together with its answer, and what that answer means.

use serde::Deserialize;
use serde_json::Value;

use super::listings;
use super::outgoing::{CONTENT_TYPE, RETRY_AFTER};
use super::request::{Request, Via, Wanted};
use crate::failure::{Code, Failure, excerpt};
use crate::repository::{File, Listing};
use crate::source::policy;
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
    NotUtf8,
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

#[derive(Debug)]
pub struct Exchange {
    pub request: Request,
    pub response: Response,
    text: String,
    listing: Option<Listing>,
}

impl Exchange {
    /// A listing is parsed here, once, and its text is dropped: it can be megabytes, and a call has many rounds.
    pub fn new(request: Request, response: Response, text: String) -> Self {
        let mut exchange = Self { request, response, text, listing: None };
        if exchange.request.wanted == Wanted::Listing {
            exchange.listing = listings::parse(&std::mem::take(&mut exchange.text));
        }
        exchange
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.request.url.len() + self.text.len() + self.listing.as_ref().map_or(0, Listing::bytes)
    }

    /// The address as results and messages show it. A query is left out, since it may hold a token.
    pub fn address(&self) -> &str {
        self.request.url.split('?').next().unwrap_or_default()
    }

    /// `None` for any failure, and for an answer of a shape that we do not know.
    pub fn listing(&self) -> Option<&Listing> {
        self.listing.as_ref()
    }

    /// Null for any failure.
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.text).unwrap_or_default()
    }

    /// A forge gives these answers alike for what does not exist and for what the caller may not see.
    pub fn is_denied(&self) -> bool {
        matches!(self.response.status, 401 | 404) || self.response.fault == Some(Fault::Redirect)
    }

    /// Whether the page's origin sent us to another origin or to a web page, as it does to ask for a sign-in.
    pub fn was_turned_away(&self) -> bool {
        self.response.fault == Some(Fault::Redirect)
            || self.response.redirected_to.is_some() && self.is_html()
    }

    pub fn has_type(&self, media_type: &str) -> bool {
        starts_with(self.response.header(CONTENT_TYPE), media_type)
    }

    fn is_html(&self) -> bool {
        let text = self.text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        // A forge's types can be trusted, and a file in a repository may start with anything.
        let is_from_site = !self.request.is_reusable && self.request.via != Via::Folder;
        self.has_type("text/html")
            || is_from_site && (starts_with(text, "<!doctype html") || starts_with(text, "<html"))
    }

    /// A request that failed is an error, never an absent file.
    pub fn file(&self) -> Result<File<'_>, Failure> {
        self.check_redirect()?;
        let failed = |what: &str| Err(Code::FetchFailed.because(format!("{} {what}", self.address())));
        match (self.response.fault, self.response.status) {
            (Some(Fault::Cancelled), _) => failed("was not read, because the call was cancelled."),
            (Some(Fault::Redirect), _) | (_, 404 | 410) => Ok(File::Absent),
            (_, 429) => failed(&format!("answered 429, a rate limit. Try again {}.", self.retry_after())),
            (_, status @ (401 | 403)) => failed(&format!("answered HTTP {status}. It may need a sign-in.")),
            (_, status @ 300..) => failed(&format!("answered HTTP {status}. Try again later.")),
            // Many servers answer any path that they lack with a web page.
            (_, 200..) if self.is_html() => Ok(File::Absent),
            (Some(Fault::Network), _) => failed("could not be reached. Check the connection and try again."),
            (Some(Fault::Timeout), _) => failed("timed out after 10 seconds. Try again."),
            (Some(Fault::TooLarge), _) => Ok(File::TOO_LARGE),
            (Some(Fault::NotUtf8), _) => Ok(File::NOT_UTF8),
            (None, _) => Ok(File::Text(&self.text)),
        }
    }

    fn check_redirect(&self) -> Result<(), Failure> {
        if self.request.via != Via::Worker {
            return Ok(());
        }
        if self.response.fault == Some(Fault::Redirect) {
            return Err(policy::refuse(
                "it redirects to an address that is outside the policy or unreachable",
            ));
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

fn starts_with(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start))
}
