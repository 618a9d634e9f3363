//! Requests and their answers, and what is kept of them between the rounds of a call and between calls.

mod cache;
mod calls;
mod exchange;
mod listings;
mod meter;
mod outgoing;
mod request;

pub use calls::{Calls, Step};
pub use exchange::{Exchange, Fault, Response};
pub use outgoing::Outgoing;
pub use request::{Redirects, Request, Via, Wanted};
