//! What Chrome must be told for a list of sites.

use serde::Serialize;

use super::address::Site;
use super::list::{List, Setting};

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Plan {
    /// Where the tools' scripts run.
    pub enabled: Vec<Site>,
    /// Where the API is removed and the policy header added.
    pub blocked: Vec<Site>,
}

impl Plan {
    pub fn of(list: &List) -> Self {
        let mut plan = Self::default();
        for (origin, setting) in &list.sites {
            let Some(site) = Site::parse(origin).ok().filter(|site| site.origin == *origin) else { continue };
            match setting {
                Setting::Enabled => plan.enabled.push(site),
                Setting::Blocked => plan.blocked.push(site),
            }
        }
        plan
    }
}
