//! The tools, their results and their requests.

use faf_webmcp::faf::score::Tally;
use faf_webmcp::failure::{Code, Failure, UNAVAILABLE_BECAUSE};
use faf_webmcp::source::forge::editor;
use faf_webmcp::source::{page, policy};
use faf_webmcp::tools::{self, TOOLS};
use faf_webmcp::{VERSION, instructions, limits, net};

pub fn contract() -> String {
    let constants = constants! {
        VERSION: VERSION,
        DESCRIPTORS: TOOLS.iter().map(|tool| tool.descriptor()).collect::<Vec<_>>(),
        TOOL_NAMES: TOOLS.iter().map(|tool| tool.name).collect::<Vec<_>>(),
        INPUT_BYTES: limits::INPUT_BYTES,
        TEXT_BYTES: limits::TEXT_BYTES,
        CLUES: page::clues(),
        ENDPOINT_HOST: policy::FAF_HOST,
    };
    let failures = UNAVAILABLE_BECAUSE.map(|(name, message)| {
        format!("export const {name}: Failure = {};\n", serde_json::json!(Code::Unavailable.because(message)))
    });
    let types = types![
        Code,
        Failure,
        Tally,
        tools::score_faf::Score,
        tools::emit_agents_md::AgentsMd,
        tools::fill_6ws::SixWs,
        tools::draft_faf::Draft,
        net::Via,
        net::Fault,
        net::Request,
        net::Outgoing,
        net::Response,
        net::Wanted,
        net::Redirects,
        page::Page,
        faf_webmcp::context::Surroundings,
        instructions::InstructionFile,
        tools::read_agents_md::ReadInstructions,
        tools::open_project::OpenedProject,
        tools::open_project::ProjectFile,
        editor::Editor,
        editor::CommitLink,
    ];
    constants + &failures.concat() + &types
}
