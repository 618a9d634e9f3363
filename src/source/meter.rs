//! Bounds the requests that one site can cause, so that a page cannot use the extension to flood a host.

use crate::failure::{Code, Failure};
use crate::limits::{FETCH_WINDOW_MS, FETCHES};

#[derive(Default)]
pub struct Meter {
    /// The site and the time of each request still inside the window, oldest first.
    spent: Vec<(String, f64)>,
}

impl Meter {
    /// Counts all `requests`, or refuses them all. `now` is in milliseconds, on a clock that never goes back.
    pub fn spend(&mut self, site: &str, requests: usize, now: f64) -> Result<(), Failure> {
        self.spent.retain(|(_, time)| now - time < FETCH_WINDOW_MS);
        let times: Vec<f64> =
            self.spent.iter().filter(|(spender, _)| spender == site).map(|(_, time)| *time).collect();
        let Some(excess) = (times.len() + requests).checked_sub(FETCHES + 1) else {
            self.spent.extend(std::iter::repeat_n((site.into(), now), requests));
            return Ok(());
        };
        let wait = ((times.get(excess).unwrap_or(&now) + FETCH_WINDOW_MS - now) / 1000.0).ceil() as u32;
        let window = FETCH_WINDOW_MS as u32 / 1000;
        Err(Code::FetchFailed.because(format!(
            "This site has reached the extension's rate limit of {FETCHES} requests in {window} seconds. Try \
             again in {wait} seconds, or pass the text itself."
        )))
    }
}
