//! A request for the host to make. Its answer is kept under the whole of it.

use serde::{Deserialize, Serialize};

use crate::limits::{LISTING_BYTES, LOOKUP_BYTES, TEXT_BYTES};

/// Who makes a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Via {
    /// The extension, which sends no cookies and can reach only the hosts of the fetch policy.
    Worker,
    /// The page's content script, to that page's own origin and with its cookies.
    Page,
    /// No network: the address is a path in the local folder that a person has opened.
    Folder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Wanted {
    File,
    /// Only whether the file exists, so the method is `HEAD`.
    Existence,
    /// JSON that says which commit or branch an address means.
    Lookup,
    /// JSON with every path of a repository.
    Listing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Redirects {
    Refuse,
    SameOrigin,
    /// No cookie goes with a redirect to another origin.
    AnyOrigin,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "FetchRequest"))]
pub struct Request {
    pub url: String,
    pub via: Via,
    pub wanted: Wanted,
    pub redirects: Redirects,
    pub max_bytes: usize,
    /// Whether later calls may reuse the answer. A forge's may be reused. A site's never are.
    pub is_reusable: bool,
}

impl Request {
    /// A request to a forge.
    pub fn new(url: String, via: Via, wanted: Wanted) -> Self {
        let max_bytes = match wanted {
            Wanted::File | Wanted::Existence => TEXT_BYTES,
            Wanted::Lookup => LOOKUP_BYTES,
            Wanted::Listing => LISTING_BYTES,
        };
        // A redirect would take the user's cookies outside the repository, most often to a sign-in page.
        let redirects = if via == Via::Worker { Redirects::AnyOrigin } else { Redirects::Refuse };
        Self { url, via, wanted, redirects, max_bytes, is_reusable: via != Via::Folder }
    }
}
