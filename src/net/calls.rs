//! The calls that are waiting for responses, in a host that can fetch.
//!
//! Responses are kept here and not by the host, so that a large listing crosses into the module once. If a trap
//! wipes this, a call that was under way simply asks for them again.

use std::rc::Rc;

use super::cache::{Cache, Owner};
use super::meter::Meter;
use super::{Exchange, Request};
use crate::context::{Context, Stop, Surroundings};
use crate::failure::{Code, Failure};
use crate::limits::CALL_REQUESTS;
use crate::tools::{self, json};

/// What one run of a tool came to.
#[derive(Debug)]
pub enum Step {
    /// The result or the failure, as JSON.
    Done(String),
    Needs(Vec<Request>),
    /// It must be run again by a host that has the whole module, with its surroundings.
    Elsewhere,
}

impl Step {
    pub fn of(outcome: Result<String, Stop>, is_for_agent: bool) -> Self {
        match outcome {
            Ok(result) => Self::Done(result),
            Err(Stop::Failed(failure)) if is_for_agent => Self::Done(json(&failure.with_advice())),
            Err(Stop::Failed(failure)) => Self::Done(json(&failure)),
            Err(Stop::Needs(requests)) => Self::Needs(requests),
            Err(Stop::Elsewhere) => Self::Elsewhere,
        }
    }
}

struct Call {
    id: u32,
    owner: Owner,
    context: Context,
    requests: usize,
    asked_at: f64,
}

#[derive(Default)]
pub struct Calls {
    running: Vec<Call>,
    cache: Cache,
    meter: Meter,
}

impl Calls {
    /// Runs a tool with every response that call `id` has so far. `now` is in milliseconds.
    pub fn step(&mut self, id: u32, tool: tools::Invocation, surroundings: Surroundings, now: f64) -> Step {
        let site = surroundings.site.clone();
        let index = self.running.iter().position(|call| call.id == id).unwrap_or_else(|| {
            let owner = Owner::of(&surroundings);
            let context =
                Context { exchanges: self.cache.fresh(&owner, now), surroundings: Some(surroundings) };
            self.running.push(Call { id, owner, context, requests: 0, asked_at: now });
            self.running.len() - 1
        });
        let call = &mut self.running[index];
        let mut outcome = tool.run(&call.context);
        match &outcome {
            Err(Stop::Needs(requests)) => {
                (call.asked_at, call.requests) = (now, call.requests + requests.len());
                let allowed = match &site {
                    _ if call.requests > CALL_REQUESTS => Err(too_many_requests()),
                    Some(site) => self.meter.spend(id, site, requests, now),
                    None => Ok(()),
                };
                outcome = allowed.map_err(Stop::from).and(outcome);
            }
            // "Try again" must not meet the same kept answers.
            Err(Stop::Failed(Failure { error: Code::FetchFailed, .. })) => self.cache.forget(&call.owner),
            _ => {}
        }
        Step::of(outcome, site.is_some())
    }

    pub fn receive(&mut self, id: u32, exchange: Exchange) {
        let Some(call) = self.running.iter_mut().find(|call| call.id == id) else { return };
        let exchange = Rc::new(exchange);
        self.cache.keep(&call.owner, &exchange, call.asked_at);
        call.context.exchanges.push(exchange);
    }

    pub fn end(&mut self, id: u32) {
        self.running.retain(|call| call.id != id);
        self.meter.end(id);
    }
}

fn too_many_requests() -> Failure {
    let message = format!("This would take over {CALL_REQUESTS} requests, the most for one call.");
    Code::TooLarge.because(message).advise("Pass fewer `paths`, or a folder nearer the root.")
}
