//! GitHub addresses as addresses on the raw host. github.com itself is never fetched.

use super::policy::RAW_HOST;
use crate::url::Url;

/// First path segments that are GitHub's own pages, not owners.
const NOT_OWNERS: &[&str] = &[
    "about",
    "account",
    "advisories",
    "apps",
    "codespaces",
    "collections",
    "copilot",
    "customer-stories",
    "dashboard",
    "enterprise",
    "enterprises",
    "events",
    "explore",
    "features",
    "issues",
    "login",
    "marketplace",
    "new",
    "notifications",
    "organizations",
    "orgs",
    "pulls",
    "readme",
    "resources",
    "search",
    "security",
    "sessions",
    "settings",
    "site",
    "solutions",
    "sponsors",
    "stars",
    "topics",
    "trending",
    "users",
];

/// Git lets no branch be named `main/x` beside `main`, so after one of these the path has begun.
const WHOLE_REFS: &[&str] = &["HEAD", "main", "master", "trunk", "develop"];

/// A repository, and where in it an address points.
pub struct Place {
    /// `https://raw.githubusercontent.com/OWNER/REPO/`
    base: String,
    /// The ref and then the path. An address does not say where one ends: both may hold slashes.
    segments: Vec<String>,
    is_file: bool,
}

pub fn is_github(url: &Url) -> bool {
    let is_plain = url.is_web() && url.port.is_empty() && !url.has_credentials;
    is_plain && matches!(url.hostname.as_str(), "github.com" | "www.github.com")
}

pub fn is_owner(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|b| b.is_ascii_alphanumeric() || matches!(b, b'-' | b'_'))
}

impl Place {
    pub fn of(url: &Url) -> Option<Self> {
        let segments: Vec<&str> = url.pathname.split('/').filter(|segment| !segment.is_empty()).collect();
        let [owner, repository, rest @ ..] = segments.as_slice() else { return None };
        let repository = repository.strip_suffix(".git").unwrap_or(repository);
        let is_name = is_owner(&repository.replace('.', ""));
        if !is_owner(owner) || !is_name || NOT_OWNERS.contains(owner) {
            return None;
        }
        let (segments, is_file) = match rest {
            ["blob" | "raw" | "blame" | "edit", place @ ..] if place.len() > 1 => (place, true),
            ["tree" | "blob" | "commits", place @ ..] | ["releases", "tag", place @ ..]
                if !place.is_empty() =>
            {
                (place, false)
            }
            ["commit", ..] if rest.len() > 1 => (&rest[1..2], false),
            _ => (&["HEAD"][..], false),
        };
        Some(Self {
            base: format!("https://{RAW_HOST}/{owner}/{repository}/"),
            segments: segments.iter().map(|&segment| segment.into()).collect(),
            is_file,
        })
    }

    fn folder_at(&self, length: usize) -> String {
        format!("{}{}/", self.base, self.segments[..length].join("/"))
    }

    fn folder_length(&self) -> usize {
        self.segments.len() - usize::from(self.is_file)
    }

    pub fn file(&self) -> Option<String> {
        self.is_file.then(|| self.base.clone() + &self.segments.join("/"))
    }

    /// The folder pointed at, or the one that holds the file. Ends in a slash.
    pub fn folder(&self) -> String {
        self.folder_at(self.folder_length())
    }

    /// That folder, then each reading of where the repository's root is, likeliest first.
    pub fn folder_then_root(&self) -> Vec<String> {
        let shortest = if self.segments[0] == "refs" { 3 } else { 1 };
        let name = self.segments.get(shortest - 1).map_or("", String::as_str);
        let is_whole = WHOLE_REFS.contains(&name) || name.bytes().any(|b| b.is_ascii_digit());
        let roots = (shortest..self.folder_length()).take(if is_whole { 1 } else { 3 });
        [self.folder_length()].into_iter().chain(roots).map(|length| self.folder_at(length)).collect()
    }
}
