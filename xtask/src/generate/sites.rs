//! The user's sites, and what their headers permit.

use faf_webmcp::sites::{address::Site, headers, list, plan::Plan};

pub fn contract() -> String {
    let constants = constants! { POLICY_HEADERS: headers::POLICY_HEADERS };
    constants + &types![Site, Plan, list::Setting, list::List, headers::Permits]
}
