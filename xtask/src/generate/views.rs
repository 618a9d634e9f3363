//! What only the popup and the workbench use.

use faf_webmcp::faf::slots::SlotState;
use faf_webmcp::tools::inspect;

pub fn contract() -> String {
    types![SlotState, inspect::Inspection, inspect::SlotView]
}
