//! A repository's instructions for coding agents: AGENTS.md and its kin, rule files, and any policy on AI.
//!
//! [`read`] gives what Codex, Claude Code, Copilot or Cursor would load in a checkout for work on some paths. It finds
//! the files by each agent's `conventions`, reads those of the folders that the `work` reaches, matches each `rule`'s
//! globs, follows `imports`, and gives each text once, in as much [`Room`] as a client has.
//!
//! [`check`] says which paths and commands in those files are `stale`.

mod community;
mod conventions;
mod find;
mod folder_links;
mod gather;
pub mod glob;
mod imports;
mod markdown;
mod notes;
mod others;
mod policy;
mod read;
mod reader;
mod result;
pub mod room;
mod rule;
mod stale;
mod work;

pub use conventions::main_rule_folders;
pub use find::{first_path, likely_paths};
pub use notes::quoted;
pub use read::read;
pub use result::{InstructionFile, Instructions};
pub use room::Room;
pub use stale::{Check, StaleReference, check};
