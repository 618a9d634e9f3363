//! What a document's response headers, and its frame's `allow` attribute, allow it.

use serde::Serialize;
use sfv::{BareItem, Dictionary, ListEntry, Parser};

use crate::url::Url;

const FEATURE: &str = "tools";
const CSP: &str = "content-security-policy";
const CSP_REPORT_ONLY: &str = "content-security-policy-report-only";
const PERMISSIONS_POLICY: &str = "permissions-policy";
const FEATURE_POLICY: &str = "feature-policy";

/// The only headers that the worker needs to keep.
pub const POLICY_HEADERS: [&str; 4] = [CSP, CSP_REPORT_ONLY, PERMISSIONS_POLICY, FEATURE_POLICY];

/// The name of a `Server-Timing` entry. A page can read no other header of its own, so this is how a content
/// script tells that the block's headers arrived.
pub const BLOCK_MARK: &str = "faf-webmcp-block";

/// What is appended to the headers of a blocked site's pages. Appending keeps the site's other directives,
/// and its last `tools` is the one that counts.
pub const BLOCK_HEADERS: [(&str, &str); 3] = [
    (PERMISSIONS_POLICY, "tools=()"),
    // Chrome ignores the whole of a malformed `Permissions-Policy`, and then goes by this older header.
    (FEATURE_POLICY, "tools 'none'"),
    ("server-timing", BLOCK_MARK),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Policy {
    /// The permissions policy lets this document have tools.
    pub tools: bool,
    /// Compiling WASM in it would neither fail nor send the site a violation report.
    pub wasm: bool,
}

impl Policy {
    /// `allow` holds the attribute of each frame around the document.
    pub fn of(origin: &str, headers: &[(String, String)], allow: &[String]) -> Self {
        let joined = |name: &str| {
            let values = headers.iter().filter(|(key, _)| key.eq_ignore_ascii_case(name));
            values.map(|(_, value)| value.as_str()).collect::<Vec<_>>().join(",")
        };
        let policies = [joined(CSP), joined(CSP_REPORT_ONLY)].join(",");
        let by_header = policy_allows(&joined(PERMISSIONS_POLICY), origin);
        Self {
            tools: by_header.unwrap_or_else(|| directives_allow(&joined(FEATURE_POLICY), origin, false))
                && allow.iter().all(|allow| directives_allow(allow, origin, true)),
            wasm: policies.split(',').all(csp_allows_wasm),
        }
    }
}

/// `None` where the header does not speak of tools. Like Chrome, this ignores one that does not parse.
fn policy_allows(header: &str, origin: &str) -> Option<bool> {
    let policy: Dictionary = Parser::new(header).parse().ok()?;
    let admits = |item: &BareItem| match item {
        BareItem::Token(token) => matches!(token.as_str(), "*" | "self"),
        BareItem::String(source) => source_matches(source.as_str(), origin),
        _ => false,
    };
    Some(match policy.get(FEATURE)? {
        ListEntry::Item(item) => admits(&item.bare_item),
        ListEntry::InnerList(list) => list.items.iter().any(|item| admits(&item.bare_item)),
    })
}

/// The syntax of `allow` and of the older `Feature-Policy`, for a frame of the same origin as its parent.
fn directives_allow(directives: &str, origin: &str, is_attribute: bool) -> bool {
    let Some(sources) = directive(directives.split([';', ',']), FEATURE) else { return true };
    let is_own = |source: &str| source.eq_ignore_ascii_case("'self'") || is_attribute && source == "'src'";
    sources.is_empty() || sources.iter().any(|source| is_own(source) || source_matches(source, origin))
}

/// An origin, a scheme, or an origin with `*` for its subdomains or its port.
fn source_matches(source: &str, origin: &str) -> bool {
    let Some(own) = Url::parse(origin) else { return false };
    let trimmed = source.trim_end_matches('/');
    let Some(allowed) = Url::parse(&trimmed.trim_end_matches(":*").replacen("://*.", "://", 1)) else {
        return source == "*" || source == own.protocol;
    };
    let host_matches = match own.hostname.strip_suffix(&allowed.hostname) {
        Some(subdomain) if source.contains("://*.") => subdomain.ends_with('.'),
        subdomain => subdomain == Some(""),
    };
    host_matches && allowed.protocol == own.protocol && (allowed.port == own.port || trimmed.ends_with(":*"))
}

fn csp_allows_wasm(policy: &str) -> bool {
    let sources = directive(policy.split(';'), "script-src").or(directive(policy.split(';'), "default-src"));
    let permits = |source: &&str| {
        ["'wasm-unsafe-eval'", "'unsafe-eval'"].iter().any(|s| source.eq_ignore_ascii_case(s))
    };
    sources.is_none_or(|sources| sources.iter().any(permits))
}

/// The words after the name in the first directive called `name`.
fn directive<'a>(mut directives: impl Iterator<Item = &'a str>, name: &str) -> Option<Vec<&'a str>> {
    directives.find_map(|directive| {
        let mut words = directive.split_ascii_whitespace();
        words.next()?.eq_ignore_ascii_case(name).then(|| words.collect())
    })
}
