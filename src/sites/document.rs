//! Which headers a document is judged by, and what follows when they are unknown.
//!
//! A content script cannot read its document's response headers. The worker sees them pass, unless the page
//! loaded before its site was enabled, or came from the site's own service worker.

use serde::{Deserialize, Serialize};

use super::headers::Policy;
use crate::net::{Outgoing, Response};
use crate::url::Url;

/// What a content script knows of its own document.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "DocumentFacts"))]
pub struct Document {
    /// Whether the browser has WebMCP of its own there.
    pub native: bool,
    /// The address that it was loaded from, whatever `pushState` has done since.
    pub url: String,
    pub status: u16,
    /// The site's service worker had a hand in it, and may have given it other headers than the server did.
    pub intercepted: bool,
    /// The `allow` attribute of its frame, and of each frame above.
    pub allow: Vec<String>,
}

/// A response that the worker saw pass.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ResponseHead {
    pub url: String,
    pub headers: Vec<(String, String)>,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "is", rename_all = "snake_case")]
pub enum Verdict {
    Known {
        policy: Policy,
    },
    /// Make this request, and judge by [`Document::judge_probe`].
    Probe {
        probe: Outgoing,
    },
    /// The document gets no tools.
    Unknown,
}

impl Document {
    /// `origin` is the browser's word for the document's. `seen` is the last response that its frame got.
    pub fn judge(&self, origin: &str, seen: Option<&ResponseHead>) -> Verdict {
        let url = Url::parse(&self.url).filter(|url| url.origin() == origin);
        let href = url.as_ref().map(Url::href);
        let is_own = |seen: &&ResponseHead| Url::parse(&seen.url).is_some_and(|url| Some(url.href()) == href);
        match (seen.filter(is_own), url) {
            (Some(seen), _) => self.by_headers(origin, &seen.headers, !self.intercepted),
            // The browser enforces the permissions policy itself.
            _ if self.native => Verdict::Known { policy: Policy { tools: true, wasm: false } },
            // A query may hold a one-time token, which a second request would use again.
            (None, Some(url)) => Verdict::Probe { probe: Outgoing::probe([origin, &url.pathname].concat()) },
            (None, None) => Verdict::Unknown,
        }
    }

    /// Another status than the document's is another page, such as a refusal to one who is not signed in.
    pub fn judge_probe(&self, origin: &str, answer: &Response) -> Verdict {
        if answer.fault.is_none() && [200, self.status].contains(&answer.status) {
            self.by_headers(origin, &answer.headers, false)
        } else {
            Verdict::Unknown
        }
    }

    /// A wrong guess at the CSP would send the site a violation report, so only exact headers allow WASM.
    fn by_headers(&self, origin: &str, headers: &[(String, String)], are_exact: bool) -> Verdict {
        let policy = Policy::of(origin, headers, &self.allow);
        Verdict::Known { policy: Policy { wasm: policy.wasm && are_exact, ..policy } }
    }
}
