//! The stored list of sites.
//!
//! Format 1 is `{ "version": 1, "sites": { ORIGIN: "enabled" | "blocked" } }`. A later format gets a
//! higher number and a migration in [`List::read`]. What cannot be read whole is never written over.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::address::Site;
use crate::failure::{Code, Failure};

const VERSION: u64 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Setting {
    Enabled,
    Blocked,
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
            _ if value.is_null() => Ok(Self { version: VERSION as u32, sites: BTreeMap::new() }),
            Some(VERSION) => serde_json::from_str(stored).map_err(|_| unreadable()),
            Some(version) if version > VERSION => Err(Code::Unavailable.because(
                "The stored site list is from a newer version of this extension, so it is left untouched and \
                 no site is on. Update the extension.",
            )),
            _ => Err(unreadable()),
        }
    }

    /// `None` takes the site off the list.
    pub fn set(&mut self, origin: &str, setting: Option<Setting>) -> Result<(), Failure> {
        match setting {
            Some(setting) => self.sites.insert(Site::parse(origin)?.origin, setting),
            None => self.sites.remove(origin),
        };
        Ok(())
    }
}
