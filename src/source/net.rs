//! The network, without doing any I/O.
//!
//! A tool that needs a response stops with its requests. The host makes them and calls the tool again
//! with every response so far. So a call keeps no state in the module, and a trap cannot strand one.

use serde::{Deserialize, Serialize};

use super::policy;
use crate::failure::{Code, Failure, excerpt};
use crate::limits::{TEXT_BYTES, TIMEOUT_MS};
use crate::url::Url;

/// Why a tool has no result yet, or will have none.
#[derive(Debug)]
pub enum Stop {
    Needs(Vec<Request>),
    Failed(Failure),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

/// Who makes a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Via {
    /// The extension, which can reach the two hosts and nothing else.
    Worker,
    /// The calling page's content script, on that page's own origin.
    Page,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "FetchRequest"))]
pub struct Request {
    pub url: String,
    pub method: &'static str,
    pub via: Via,
    pub max_bytes: usize,
    pub timeout_ms: u32,
}

impl Request {
    pub fn get(url: String, via: Via) -> Self {
        Self { url, method: "GET", via, max_bytes: TEXT_BYTES, timeout_ms: TIMEOUT_MS }
    }

    pub fn head(url: String, via: Via) -> Self {
        Self { method: "HEAD", ..Self::get(url, via) }
    }
}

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

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "FetchResponse", optional_fields))]
pub struct Response {
    /// As requested.
    pub url: String,
    /// After redirects.
    pub final_url: Option<String>,
    /// 0 where no answer came.
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub text: String,
    pub fault: Option<Fault>,
}

/// What a call knows besides its input.
#[derive(Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "CallContext", optional_fields))]
pub struct Context {
    /// The page's address at the time of the call.
    pub page: Option<String>,
    pub responses: Vec<Response>,
    /// The host can neither name the page nor fetch. A call that needs either stops, to be run elsewhere.
    #[serde(skip)]
    pub offline: bool,
}

impl Context {
    pub fn page(&self, advice: &str) -> Result<Url, Stop> {
        if self.offline {
            return Err(Stop::Needs(Vec::new()));
        }
        let page = self.page.as_deref().and_then(Url::parse).filter(Url::is_web);
        page.ok_or_else(|| {
            Code::InvalidInput.because(format!("There is no web page to read. {advice}")).into()
        })
    }

    /// The response to each request, or a stop that asks for those still missing, all in one round.
    pub fn fetch(&self, requests: &[Request]) -> Result<Vec<&Response>, Stop> {
        let find = |request: &Request| self.responses.iter().find(|response| response.url == request.url);
        let found: Option<Vec<_>> = requests.iter().map(find).collect();
        found.ok_or_else(|| {
            Stop::Needs(requests.iter().filter(|request| find(request).is_none()).cloned().collect())
        })
    }
}

impl Response {
    pub fn source(&self) -> &str {
        self.final_url.as_deref().unwrap_or(&self.url)
    }

    fn header(&self, name: &str) -> &str {
        self.headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map_or("", |(_, value)| value)
    }

    fn is_html(&self) -> bool {
        let starts =
            |text: &str, start: &str| text.get(..start.len()).is_some_and(|s| s.eq_ignore_ascii_case(start));
        let text = self.text.trim_start();
        starts(self.header("content-type"), "text/html") || starts(text, "<!doctype") || starts(text, "<html")
    }

    /// The file's text, or `None` where there is no such file. A request that failed is neither.
    pub fn body(&self, request: &Request) -> Result<Option<&str>, Failure> {
        let url = &self.url;
        let failed = |what: &str| Err(Code::FetchFailed.because(format!("{url} {what}")));
        if request.via == Via::Worker {
            let landed = Url::parse(self.source()).ok_or_else(|| "it is not an address".to_string());
            let checked = landed.and_then(|landed| policy::check(&landed));
            checked.map_err(|reason| policy::refuse(&format!("after a redirect, {reason}")))?;
        }
        match (self.fault, self.status) {
            (Some(Fault::Cancelled), _) => failed("was not read, because the call was cancelled."),
            // Typically a sign-in page on another origin, which is no `.faf` file.
            (Some(Fault::Redirect), _) if request.via == Via::Page => Ok(None),
            (Some(Fault::Redirect), _) => {
                Err(policy::refuse("it redirects to an address that is outside the policy or unreachable"))
            }
            (_, 404 | 410) => Ok(None),
            (_, 429) => failed(&format!("answered 429, a rate limit. Try again {}.", self.retry_after())),
            (_, status @ 300..) => {
                failed(&format!("answered HTTP {status}. Try again later, or pass the text itself."))
            }
            (_, 200..) if self.is_html() => Ok(None),
            (Some(Fault::Network), _) => failed("could not be reached. Check the connection and try again."),
            (Some(Fault::Timeout), _) => {
                failed("timed out after 10 seconds. Try again, or pass the text itself.")
            }
            (Some(Fault::TooLarge), _) => {
                Err(Code::TooLarge
                    .because(format!("{url} is over 256 KiB, the most that is read. Shorten it.")))
            }
            (Some(Fault::NotUtf8), _) => {
                Err(Code::InvalidYaml.because(format!("{url} is not UTF-8 text. Save it as UTF-8.")).at(1, 1))
            }
            (None, _) => Ok(Some(&self.text)),
        }
    }

    fn retry_after(&self) -> String {
        match self.header("retry-after").trim() {
            "" => "later".into(),
            seconds if seconds.bytes().all(|b| b.is_ascii_digit()) => {
                format!("in {} seconds", excerpt(seconds))
            }
            date => format!("after {}", excerpt(date)),
        }
    }
}
