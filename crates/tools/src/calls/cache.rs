//! Answers from forges, kept in memory for a short time so that the next call need not ask again.

use std::rc::Rc;

use forges::net::{Exchange, Surroundings};

const KEEP_MS: f64 = 30_000.0;
const MOST_BYTES: usize = 12 * 1024 * 1024;

/// Whose an answer is: one origin's, on one visit to one page. So what a session read never reaches another
/// origin, and a navigation, which is how a commit or a sign-in ends, starts afresh.
#[derive(Clone, PartialEq, Eq)]
pub struct Owner {
    site: Option<String>,
    visit: Option<String>,
}

impl Owner {
    pub fn of(surroundings: &Surroundings) -> Self {
        Self {
            site: surroundings.site.clone(),
            visit: surroundings.page.as_ref().map(|page| page.visit.clone()),
        }
    }
}

struct Kept {
    owner: Owner,
    asked_at: f64,
    exchange: Rc<Exchange>,
}

/// Oldest first.
#[derive(Default)]
pub struct Cache(Vec<Kept>);

impl Cache {
    pub fn fresh(&mut self, owner: &Owner, now: f64) -> Vec<Rc<Exchange>> {
        self.drop_expired(now);
        self.0.iter().filter(|kept| kept.owner == *owner).map(|kept| kept.exchange.clone()).collect()
    }

    pub fn drop_expired(&mut self, now: f64) {
        self.0.retain(|kept| now - kept.asked_at < KEEP_MS && kept.exchange.is_final());
    }

    pub fn keep(&mut self, owner: &Owner, exchange: &Rc<Exchange>, asked_at: f64) {
        if !exchange.request.is_reusable || !exchange.is_final() {
            return;
        }
        self.0.push(Kept { owner: owner.clone(), asked_at, exchange: exchange.clone() });
        let mut bytes: usize = self.0.iter().map(|kept| kept.exchange.bytes).sum();
        while bytes > MOST_BYTES {
            bytes -= self.0.remove(0).exchange.bytes;
        }
    }

    pub fn forget_missing(&mut self, owner: &Owner) {
        self.0.retain(|kept| kept.owner != *owner || !kept.exchange.is_missing());
    }

    pub fn forget(&mut self, owner: &Owner) {
        self.0.retain(|kept| kept.owner != *owner);
    }
}
