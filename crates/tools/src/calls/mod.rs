//! Runs a call in rounds, for a host that can fetch: run the tool, make the requests that it wanted, and run it again.
//!
//! Answers are kept here and not by the host, so that a large listing crosses into the module once. If a trap wipes
//! them, a call that was under way simply asks again.

mod cache;
mod meter;

use std::rc::Rc;

use cache::{Cache, Owner};
use failure::{Code, Failure};
use forges::net::{Context, DEADLINE_MS, Exchange, Fault, Outgoing, Request, Response, Surroundings};
use meter::Meter;
use repository::Stop;
use serde::Serialize;

use crate::{Invocation, json, open_project};

/// Requests in one call. What a tool wants beyond them is unknown to it.
const MOST_REQUESTS: usize = 150;

/// What one step of a call came to.
pub enum Step {
    /// The result or the failure, as JSON.
    Done(String),
    Needs(Round),
}

/// What the host must do before the call's next step.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Round {
    /// It makes these, and passes each answer to [`Calls::receive`].
    pub requests: Vec<Outgoing>,
    /// It waits for the present round of these calls, which have already asked for something that this one wants.
    pub other_calls: Vec<u32>,
    /// It waits no longer than this.
    pub time_left_ms: u32,
}

struct Call {
    id: u32,
    owner: Owner,
    context: Context,
    started_at: f64,
    /// When its present round started.
    asked_at: f64,
    unanswered: Vec<Request>,
    requests_made: usize,
}

impl Call {
    fn time_left(&self, now: f64) -> u32 {
        DEADLINE_MS.saturating_sub((now - self.started_at) as u32)
    }

    /// Runs the tool until it has a result, or wants requests that it may still make.
    fn run(&mut self, invocation: Invocation, now: f64) -> Result<String, Halt> {
        loop {
            let outcome = crate::run(invocation, &self.context);
            let mut wanted = self.context.take_wanted();
            match outcome {
                Ok(result) => return Ok(result),
                Err(Stop::Failed(failure)) => return Err(Halt::Failed(failure)),
                Err(Stop::Waiting) => {
                    assert!(!wanted.is_empty(), "a tool waits only for what it has asked for")
                }
            }
            let (room, fault) = match self.time_left(now) {
                0 => (0, Fault::Timeout),
                _ => (MOST_REQUESTS - self.requests_made, Fault::OverLimit),
            };
            for request in wanted.split_off(room.min(wanted.len())) {
                let response = Response { fault: Some(fault), ..Response::default() };
                self.context.receive(Rc::new(Exchange::new(request, response, &[])));
            }
            if !wanted.is_empty() {
                return Err(Halt::Wants(wanted));
            }
        }
    }
}

enum Halt {
    Wants(Vec<Request>),
    Failed(Failure),
}

#[derive(Default)]
pub struct Calls {
    running: Vec<Call>,
    cache: Cache,
    meter: Meter,
}

impl Calls {
    /// Runs a tool with every answer that call `id` has so far. `now` is in milliseconds.
    pub fn step(&mut self, id: u32, invocation: Invocation, surroundings: Surroundings, now: f64) -> Step {
        let is_for_agent = surroundings.site.is_some();
        let index = self.index_of(id).unwrap_or_else(|| self.start(id, invocation.tool, surroundings, now));
        let failure = match self.running[index].run(invocation, now) {
            Ok(result) => return Step::Done(result),
            Err(Halt::Wants(wanted)) => match self.plan_round(index, wanted, now) {
                Ok(round) => return Step::Needs(round),
                Err(over_limit) => over_limit,
            },
            Err(Halt::Failed(failure)) => {
                // "Try again" must not meet a listing that names a file which is gone, nor a "not found" from before
                // the user signed in.
                let owner = &self.running[index].owner;
                match failure.error {
                    Code::FetchFailed => self.cache.forget(owner),
                    _ => self.cache.forget_missing(owner),
                }
                failure
            }
        };
        Step::Done(json(&if is_for_agent { failure.with_advice() } else { failure }))
    }

    /// Takes the answer to one of the requests of call `id`.
    pub fn receive(&mut self, id: u32, exchange: Exchange) {
        let Some(index) = self.index_of(id) else { return };
        let (exchange, call) = (Rc::new(exchange), &mut self.running[index]);
        call.unanswered.retain(|request| *request != exchange.request);
        self.cache.keep(&call.owner, &exchange, call.asked_at);

        let owner = call.owner.clone();
        // That this call was cancelled or ran out of time says nothing of the forge.
        let is_shared = exchange.request.is_reusable
            && !matches!(exchange.response.fault, Some(Fault::Cancelled | Fault::Timeout));
        for call in self.running.iter_mut().filter(|call| call.id == id || is_shared && call.owner == owner) {
            call.context.receive(exchange.clone());
        }
    }

    pub fn end(&mut self, id: u32) {
        self.running.retain(|call| call.id != id);
        self.meter.end(id);
    }

    /// Lets go of the answers that are too old to reuse. They may be private, and no later call may come to do it.
    pub fn drop_expired(&mut self, now: f64) {
        self.cache.drop_expired(now);
    }

    fn index_of(&self, id: u32) -> Option<usize> {
        self.running.iter().position(|call| call.id == id)
    }

    /// Returns the new call's index.
    fn start(&mut self, id: u32, tool: &str, surroundings: Surroundings, now: f64) -> usize {
        let owner = Owner::of(&surroundings);
        // A person who opens a project again wants what is there now, and may commit over it.
        if tool == open_project::TOOL.name {
            self.cache.forget(&owner);
        }
        let context = Context::new(surroundings, self.cache.fresh(&owner, now));
        let call =
            Call { id, owner, context, started_at: now, asked_at: now, unanswered: vec![], requests_made: 0 };
        self.running.push(call);
        self.running.len() - 1
    }

    /// Leaves out what another call of the same owner is fetching already.
    fn plan_round(&mut self, index: usize, wanted: Vec<Request>, now: f64) -> Result<Round, Failure> {
        let (mut own, mut other_calls) = (Vec::new(), Vec::new());
        let Call { id, owner, .. } = &self.running[index];
        for request in wanted {
            let has_asked = |other: &&Call| {
                other.id != *id && other.owner == *owner && other.unanswered.contains(&request)
            };
            match self.running.iter().find(has_asked).filter(|_| request.is_reusable) {
                Some(other) => other_calls.push(other.id),
                None => own.push(request),
            }
        }
        let call = &mut self.running[index];
        if let Some(site) = &call.context.surroundings.site {
            self.meter.spend(call.id, site, &own, now)?;
        }
        call.asked_at = now;
        call.requests_made += own.len();
        call.unanswered.clone_from(&own);
        let time_left_ms = call.time_left(now);
        let requests = own.into_iter().map(|request| Outgoing::of(request, time_left_ms)).collect();
        Ok(Round { requests, other_calls, time_left_ms })
    }
}
