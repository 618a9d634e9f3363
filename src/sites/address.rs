//! A site is an exact origin. This reads one as people type it.

use serde::{Deserialize, Serialize};

use crate::failure::{Code, Failure};
use crate::url::Url;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Site {
    pub origin: String,
    /// Chrome's match pattern. It spells out the port, since without one it would match them all.
    pub pattern: String,
    /// Whether pages there can have WebMCP at all.
    pub secure: bool,
    /// The whole address, with its path.
    pub href: String,
}

impl Site {
    pub fn parse(text: &str) -> Result<Self, Failure> {
        let refuse = |reason: &str| {
            Code::InvalidInput
                .because(format!("{reason} Type an address such as github.com or localhost:5173."))
        };
        let text = text.trim();
        let (scheme, rest) = match text.split_once(":/") {
            // Like the address bar, this forgives a slash too few or too many.
            Some((scheme, rest)) if !scheme.contains(['/', ' ']) => {
                (Some(scheme), rest.trim_start_matches('/'))
            }
            _ => (None, text),
        };
        let authority = rest.split(['/', '\\', '?', '#']).next().unwrap_or_default();
        if text.is_empty() {
            return Err(refuse("The field is empty."));
        }
        if scheme.map_or(text, |_| authority).contains(char::is_whitespace) {
            return Err(refuse("That is a phrase, not an address."));
        }
        if authority.contains('*') {
            return Err(refuse("A site is one exact host, with no wildcard."));
        }
        // As in `https://http://a.test`, whose host would be `http`.
        if authority.ends_with(':') {
            return Err(refuse("That is not an address."));
        }
        let parse = |scheme: &str| {
            Url::parse(&format!("{scheme}://{rest}")).ok_or_else(|| refuse("That is not an address."))
        };
        let mut url = parse(scheme.unwrap_or("https"))?;
        if scheme.is_none() && is_likely_plain_http(&url, authority) {
            url = parse("http")?;
        }
        let host = url.hostname.as_str();
        let is_label = |label: &str| {
            !label.is_empty() && label.bytes().all(|b| b.is_ascii_alphanumeric() || matches!(b, b'-' | b'_'))
        };
        if !url.is_web() {
            return Err(refuse("Only http and https sites can have tools."));
        }
        if url.has_credentials {
            return Err(refuse("An address here has no user name or password."));
        }
        // The URL standard reads `3.14` as 3.0.0.14, which nobody means.
        if !host.starts_with('[') && !host.split('.').all(is_label)
            || is_ipv4(host) && !authority.starts_with(host)
        {
            return Err(refuse("That is not a host name."));
        }
        if scheme.is_none() && !authority.contains(['.', ':']) && !url.is_loopback() {
            return Err(refuse("That is a word, not an address."));
        }
        let is_https = url.protocol == "https:";
        let default_port = if is_https { "443" } else { "80" };
        let port = if url.port.is_empty() { default_port } else { &url.port };
        Ok(Self {
            origin: url.origin(),
            pattern: format!("{}//{host}:{port}/*", url.protocol),
            secure: is_https || url.is_loopback(),
            href: url.href() + &url.hash,
        })
    }
}

/// For an address typed with no scheme. A development server has a number for a host, or a port of its own.
fn is_likely_plain_http(url: &Url, authority: &str) -> bool {
    let host = &url.hostname;
    let has_https_port = authority.ends_with(":443") || url.port == "8443";
    url.is_loopback() || !has_https_port && (is_ipv4(host) || host.starts_with('[') || !url.port.is_empty())
}

fn is_ipv4(host: &str) -> bool {
    host.bytes().all(|b| b.is_ascii_digit() || b == b'.')
}
