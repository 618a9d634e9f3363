//! The fetch policy: which links the extension will read.

use percent_encoding::percent_decode_str;

use super::github::{self, Place};
use crate::failure::{Code, Failure, excerpt};
use crate::limits::URL_BYTES;
use crate::url::Url;

pub const FAF_HOST: &str = "faf.one";
pub const RAW_HOST: &str = "raw.githubusercontent.com";
pub const HOSTS: [&str; 2] = [FAF_HOST, RAW_HOST];

/// [`is_endpoint`] as a case-insensitive RE2 pattern, with which Chrome stops a redirect to one.
pub const ENDPOINT_PATTERN: &str = "^[^?]*((/|%2f|%5c)(m|%[46]d)(c|%[46]3)(p|%[57]0)|%25)";

pub enum Link {
    GitHub(Place),
    Direct(Url),
}

/// Reads a link as people write it. Whatever it returns is inside the policy.
pub fn link(text: &str) -> Result<Link, Failure> {
    let text = text.trim();
    if text.len() > URL_BYTES {
        return Err(refuse("it is over 2,048 bytes long"));
    }
    let first = text.split('/').next().unwrap_or_default();
    let full = match text.strip_prefix("git@github.com:") {
        Some(path) => format!("https://github.com/{path}"),
        None if first.ends_with(':') => text.trim_start_matches("git+").into(),
        // No GitHub owner has a dot in its name, and every host here has.
        None if github::is_owner(first) => format!("https://github.com/{text}"),
        None => format!("https://{text}"),
    };
    let url = Url::parse(&full).ok_or_else(|| refuse("it is not an address"))?;
    if github::is_github(&url) {
        return Place::of(&url)
            .map(Link::GitHub)
            .ok_or_else(|| refuse("it does not name a GitHub repository"));
    }
    check(&url).map_err(|reason| refuse(&reason))?;
    Ok(Link::Direct(url))
}

/// Why `url` may not be fetched, if it may not.
pub fn check(url: &Url) -> Result<(), String> {
    Err(if url.protocol != "https:" {
        "it is not HTTPS".into()
    } else if url.has_credentials {
        "it has a user name or password".into()
    } else if !HOSTS.contains(&url.hostname.as_str()) {
        format!("its host is {}", excerpt(&url.hostname))
    } else if !url.port.is_empty() {
        "it is not on the default port".into()
    } else if url.hostname == FAF_HOST && is_endpoint(&url.pathname) {
        "it may be an `mcp` endpoint, not a file".into()
    } else {
        return Ok(());
    })
}

pub fn refuse(reason: &str) -> Failure {
    Code::InvalidUrl.because(format!(
        "The link is refused: {reason}. Use a GitHub repository link or an HTTPS link on {FAF_HOST} or \
         {RAW_HOST}, or pass the text itself."
    ))
}

/// A path that is encoded twice could hide anything, so it counts as an endpoint.
fn is_endpoint(path: &str) -> bool {
    let decoded: Vec<u8> = percent_decode_str(path).collect();
    let starts_with_mcp =
        |segment: &[u8]| segment.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(b"mcp"));
    decoded.contains(&b'%') || decoded.split(|b| matches!(b, b'/' | b'\\')).any(starts_with_mcp)
}
