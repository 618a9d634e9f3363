//! Every bound on what a caller can make the tools do.

/// Bytes of UTF-8 in one text, given or fetched.
pub const TEXT_BYTES: usize = 256 * 1024;
/// Bytes in one result, as JSON.
pub const RESULT_BYTES: usize = 1024 * 1024;
/// Characters in a `score_faf` result, which is Chrome's guidance for tool output.
pub const SCORE_RESULT_CHARS: usize = 1500;
/// Collections inside one another.
pub const DEPTH: usize = 128;
/// Paths in the `files` of `draft_faf`.
pub const GIVEN_PATHS: usize = 20_000;
/// Those of them that have a text.
pub const GIVEN_TEXTS: usize = 64;
/// Bytes of those texts together.
pub const GIVEN_BYTES: usize = 1024 * 1024;
/// Entries in the `paths` of `read_agents_md`.
pub const PATHS: usize = 50;
/// Bytes in a call's input, as JSON: the largest valid input, with room for its escapes.
pub const INPUT_BYTES: usize = 5 * 1024 * 1024;
/// Bytes in a link.
pub const URL_BYTES: usize = 2048;
/// The time that one request may take, body included.
pub const TIMEOUT_MS: u32 = 10_000;
/// Files in a listing. A larger repository is probed by name.
pub const LISTED_PATHS: usize = 100_000;
/// Bytes of a listing's JSON.
pub const LISTING_BYTES: usize = 12 * 1024 * 1024;
/// Bytes of the JSON in which a forge says what an address means. GitHub's holds the folder's README.
pub const LOOKUP_BYTES: usize = 2 * 1024 * 1024;
/// How long a forge's answer is reused.
pub const CACHE_MS: f64 = 30_000.0;
pub const CACHE_BYTES: usize = 12 * 1024 * 1024;
/// Requests in one call.
pub const CALL_REQUESTS: usize = 150;
/// Once a site has caused this many requests in [`SITE_WINDOW_MS`], its new calls may not fetch.
pub const SITE_REQUESTS: usize = 600;
/// No longer than Chrome keeps an idle worker, so a site gains nothing by waiting for it to stop.
pub const SITE_WINDOW_MS: f64 = 30_000.0;
/// What any call that fetches counts as, at least. So a site may start 100 of them in the window.
pub const LEAST_CHARGE: usize = 6;
/// What a call on a repository counts as until it ends. So a site may run 24 of them at once.
pub const REPOSITORY_RESERVE: usize = 25;
