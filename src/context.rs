//! What a tool knows of the world around it, without doing any I/O.
//!
//! A tool that needs a response stops with its requests. The host makes them and runs the tool again from the
//! start, with every response so far. So a tool is plain sequential code, and a call is always safe to repeat.

use std::rc::Rc;

use serde::Deserialize;

use crate::failure::Failure;
use crate::net::{Exchange, Request};
use crate::source::page::Page;

/// Why a tool has no result yet, or will have none.
#[derive(Debug)]
pub enum Stop {
    Needs(Vec<Request>),
    /// The call must be run by a host that has the whole module and can fetch.
    Elsewhere,
    Failed(Failure),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

/// Who is calling, and from where.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct Surroundings {
    /// The origin of the page whose agent made the call. A person's calls, from a view, have none.
    pub site: Option<String>,
    pub page: Option<Page>,
    /// The name of the local folder that a person has opened.
    pub folder: Option<String>,
}

/// The default is a host that can neither see the page nor fetch.
#[derive(Debug, Default)]
pub struct Context {
    pub surroundings: Option<Surroundings>,
    pub exchanges: Vec<Rc<Exchange>>,
}

impl Context {
    /// The answer to each request, or a stop that asks for those still missing, all in one round.
    pub fn fetch(&self, requests: &[Request]) -> Result<Vec<&Exchange>, Stop> {
        let (mut answered, mut missing) = (Vec::new(), Vec::new());
        for request in requests {
            match self.exchanges.iter().find(|exchange| exchange.request == *request) {
                Some(exchange) => answered.push(&**exchange),
                None if missing.contains(request) => {}
                None => missing.push(request.clone()),
            }
        }
        if missing.is_empty() { Ok(answered) } else { Err(Stop::Needs(missing)) }
    }

    pub fn fetch_one(&self, request: Request) -> Result<&Exchange, Stop> {
        Ok(self.fetch(&[request])?[0])
    }

    /// [`Self::fetch_one`]. If that takes a round, `likely` are asked for in it too, in case they are wanted later.
    pub fn fetch_with(
        &self,
        request: Request,
        likely: impl Iterator<Item = Request>,
    ) -> Result<&Exchange, Stop> {
        let all: Vec<Request> = [request].into_iter().chain(likely).collect();
        Ok(self.fetch(&all[..1]).or_else(|_| self.fetch(&all))?[0])
    }
}

/// Guards what the pages' small module leaves out. There it always stops, so the compiler drops what follows.
#[inline(always)]
pub fn in_whole_module() -> Result<(), Stop> {
    if cfg!(feature = "whole") { Ok(()) } else { Err(Stop::Elsewhere) }
}
