//! The stored list of sites.
//!
//! Format 1 is `{ "version": 1, "sites": { ORIGIN: "enabled" | "blocked" } }`. Format 2 adds the setting
//! `"blocked_while_enabled"`. A list is written in the lowest format that holds it, so that an older release
//! can still open it. What cannot be read whole is never written over.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::address::Site;
use crate::failure::{Code, Failure};

const NEWEST_FORMAT: u64 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Setting {
    Enabled,
    Blocked,
    /// Blocked, and to be enabled again when it is unblocked.
    BlockedWhileEnabled,
}

/// What holds for a site. Its setting alone does nothing, and neither does Chrome's permission alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Off,
    Enabled,
    Blocked,
    /// Listed, but Chrome no longer lets the extension run there.
    Withdrawn,
}

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SiteView {
    pub site: Site,
    pub setting: Option<Setting>,
    pub standing: Standing,
}

impl SiteView {
    pub fn of(site: Site, setting: Option<Setting>, is_granted: bool) -> Self {
        let standing = match setting {
            None => Standing::Off,
            Some(_) if !is_granted => Standing::Withdrawn,
            Some(Setting::Enabled) => Standing::Enabled,
            Some(Setting::Blocked | Setting::BlockedWhileEnabled) => Standing::Blocked,
        };
        Self { site, setting, standing }
    }
}

#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "SiteList"))]
#[serde(deny_unknown_fields)]
pub struct List {
    version: u32,
    pub sites: BTreeMap<String, Setting>,
}

fn unreadable() -> Failure {
    Code::Unavailable.because(
        "The stored site list cannot be read, so it is left untouched and no site is on. To start with an \
         empty list, remove the extension and add it again.",
    )
}

impl List {
    /// `stored` is JSON, and `null` before anything has been stored.
    pub fn read(stored: &str) -> Result<Self, Failure> {
        let value: serde_json::Value = serde_json::from_str(stored).map_err(|_| unreadable())?;
        match value["version"].as_u64() {
            _ if value.is_null() => Ok(Self { version: 1, sites: BTreeMap::new() }),
            Some(1..=NEWEST_FORMAT) => serde_json::from_str(stored).map_err(|_| unreadable()),
            Some(version) if version > NEWEST_FORMAT => Err(Code::Unavailable.because(
                "The stored site list is from a newer version of this extension, so it is left untouched and \
                 no site is on. Update the extension.",
            )),
            _ => Err(unreadable()),
        }
    }

    /// `None` takes the site off the list.
    pub fn set(&mut self, origin: &str, setting: Option<Setting>) -> Result<(), Failure> {
        match setting {
            Some(setting) => {
                let current = self.sites.entry(Site::parse(origin)?.origin).or_insert(setting);
                let keeps_enabled = setting == Setting::Blocked && *current != Setting::Blocked;
                *current = if keeps_enabled { Setting::BlockedWhileEnabled } else { setting };
            }
            None => _ = self.sites.remove(origin),
        }
        let needs_format_2 = self.sites.values().any(|setting| *setting == Setting::BlockedWhileEnabled);
        self.version = if needs_format_2 { 2 } else { 1 };
        Ok(())
    }
}
