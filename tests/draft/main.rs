//! Drafts: each value has evidence, and no command is wrong. Every tree here is made up.

mod ci;
#[path = "../rust/common/mod.rs"]
mod common;
mod django;
mod ecosystems;
mod evidence;
mod go;
mod hidden;
mod hostile;
mod identity;
mod javascript;
mod key_files;
mod layouts;
mod main_project;
mod meanings;
mod python;
mod readers;
mod runners;
mod snapshots;
mod support;
mod task_lists;
mod workspaces;
