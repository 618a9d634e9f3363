//! Every bound on what a caller can make the tools do.

/// Bytes of UTF-8 in one text, given or fetched.
pub const TEXT_BYTES: usize = 256 * 1024;
/// Bytes in one result, as JSON.
pub const RESULT_BYTES: usize = 1024 * 1024;
/// Characters in a `score_faf` result, which is Chrome's guidance for tool output.
pub const SCORE_RESULT_CHARS: usize = 1500;
/// Collections inside one another.
pub const DEPTH: usize = 128;
/// Entries in the `files` of `draft_faf`.
pub const FILES: usize = 64;
/// Bytes of all those paths and texts together.
pub const FILES_BYTES: usize = 1024 * 1024;
/// Bytes in a call's input, as JSON: the largest valid input, with room for its escapes.
pub const INPUT_BYTES: usize = 3 * 1024 * 1024;
/// Bytes in a link.
pub const URL_BYTES: usize = 2048;
/// The time that one request may take, body included.
pub const TIMEOUT_MS: u32 = 10_000;
/// Requests that one site may cause in [`FETCH_WINDOW_MS`].
pub const FETCHES: usize = 100;
/// No longer than Chrome keeps an idle worker, so a site gains nothing by waiting for it to stop.
pub const FETCH_WINDOW_MS: f64 = 30_000.0;
