//! The TypeScript that is derived from Rust: descriptors, constants and the types that cross over.

use std::fs;
use std::path::Path;

use anyhow::Result;
use faf_webmcp::faf::{score::Tally, slots::SlotState};
use faf_webmcp::failure::{Code, Failure};
use faf_webmcp::sites::{address::Site, headers, list, plan::Plan};
use faf_webmcp::source::{net, policy};
use faf_webmcp::tools::{self, TOOLS};
use faf_webmcp::{VERSION, limits};
use serde_json::json;
use ts_rs::TS;

macro_rules! declarations {
    ($($type:ty),* $(,)?) => {
        [$(format!("export {}\n", <$type>::decl(&ts_rs::Config::default()))),*].concat()
    };
}

pub fn typescript(out: &Path) -> Result<()> {
    let types = declarations![
        Code,
        Failure,
        Tally,
        SlotState,
        tools::score_faf::Score,
        tools::emit_agents_md::AgentsMd,
        tools::fill_6ws::SixWs,
        tools::draft_faf::Draft,
        tools::inspect::Inspection,
        tools::inspect::SlotView,
        net::Via,
        net::Fault,
        net::Request,
        net::Response,
        net::Context,
        Site,
        Plan,
        list::Setting,
        list::List,
        headers::Permits,
    ];
    let constants = [
        ("VERSION", json!(VERSION)),
        ("DESCRIPTORS", TOOLS.iter().map(|tool| tool.descriptor()).collect()),
        ("TOOL_NAMES", TOOLS.iter().map(|tool| tool.name).collect()),
        ("INPUT_BYTES", json!(limits::INPUT_BYTES)),
        ("TEXT_BYTES", json!(limits::TEXT_BYTES)),
        ("TIMEOUT_MS", json!(limits::TIMEOUT_MS)),
        ("FETCH_HOSTS", json!(policy::HOSTS)),
        ("ENDPOINT_HOST", json!(policy::FAF_HOST)),
        ("ENDPOINT_PATTERN", json!(policy::ENDPOINT_PATTERN)),
        ("POLICY_HEADERS", json!(headers::POLICY_HEADERS)),
    ];
    let constants = constants.map(|(name, value)| format!("export const {name} = {value};\n")).concat();
    fs::create_dir_all(out)?;
    Ok(fs::write(out.join("contract.ts"), format!("// Written by `cargo xtask build`.\n{constants}{types}"))?)
}
