//! The scripts and network rules that Chrome must have for the user's sites, and how to get there from
//! those that it has. Each field of [`Changes`] is the argument of one of Chrome's calls.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::address::Site;
use super::headers::BLOCK_HEADERS;
use super::list::{SiteView, Standing};
use crate::source::policy::{ENDPOINT_PATTERN, FAF_HOST};

/// One of the scripts in `dist/` that run in web pages.
struct Script {
    /// Also its file's name. Chrome may keep a registration across an upgrade, so it does not change.
    id: &'static str,
    runs_on: Standing,
    world: &'static str,
    in_blank_frames: bool,
    /// Whether tabs that are open get it too. A block starts with a page load.
    in_open_tabs: bool,
}

/// In the order that they are injected.
const SCRIPTS: [Script; 4] = {
    use Standing::{Blocked, Enabled};
    [
        Script { id: "page", runs_on: Enabled, world: "MAIN", in_blank_frames: true, in_open_tabs: true },
        Script {
            id: "content",
            runs_on: Enabled,
            world: "ISOLATED",
            in_blank_frames: false,
            in_open_tabs: true,
        },
        Script {
            id: "remove-api",
            runs_on: Blocked,
            world: "MAIN",
            in_blank_frames: true,
            in_open_tabs: false,
        },
        Script {
            id: "block-status",
            runs_on: Blocked,
            world: "ISOLATED",
            in_blank_frames: true,
            in_open_tabs: true,
        },
    ]
};

const ENDPOINT_RULE_ID: u32 = 1;

/// What Chrome has now.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "CurrentSetup"))]
pub struct Current {
    pub extension_id: String,
    pub rule_ids: Vec<u32>,
    pub script_ids: Vec<String>,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "SetupChanges"))]
pub struct Changes {
    #[cfg_attr(feature = "typescript", ts(type = "chrome.declarativeNetRequest.UpdateRuleOptions"))]
    pub rules: Value,
    #[cfg_attr(feature = "typescript", ts(type = "chrome.scripting.RegisteredContentScript[]"))]
    pub register: Vec<Value>,
    /// Changed in place, so that no page loads in a moment with no script registered.
    #[cfg_attr(feature = "typescript", ts(type = "chrome.scripting.RegisteredContentScript[]"))]
    pub update: Vec<Value>,
    pub unregister: Vec<&'static str>,
    /// For the open tabs that they match.
    #[cfg_attr(feature = "typescript", ts(type = "Required<chrome.scripting.RegisteredContentScript>[]"))]
    pub inject: Vec<Value>,
}

impl Changes {
    /// `listed` is `None` for a list that cannot be read, which enables nothing and lifts no block.
    pub fn toward(listed: Option<&[SiteView]>, current: &Current) -> Self {
        let sites_that_are = |standing: Standing| {
            listed.into_iter().flatten().filter(move |view| view.standing == standing).map(|view| &view.site)
        };
        let blocks = sites_that_are(Standing::Blocked).zip(ENDPOINT_RULE_ID + 1..);
        let mut added = vec![endpoint_rule(&current.extension_id)];
        added.extend(blocks.map(|(site, id)| block_rule(site, id)));
        let removed = if listed.is_some() { &current.rule_ids[..] } else { &[ENDPOINT_RULE_ID] };
        let rules = json!({ "removeRuleIds": removed, "addRules": added });

        let mut changes = Self { rules, ..Self::default() };
        for script in SCRIPTS.iter().filter(|script| listed.is_some() || script.runs_on != Standing::Blocked)
        {
            let patterns: Vec<_> = sites_that_are(script.runs_on).map(|site| site.pattern.as_str()).collect();
            let is_registered = current.script_ids.iter().any(|id| id == script.id);
            if patterns.is_empty() {
                changes.unregister.extend(is_registered.then_some(script.id));
                continue;
            }
            let registration = script.registration(&patterns);
            changes.inject.extend(script.in_open_tabs.then(|| registration.clone()));
            if is_registered { &mut changes.update } else { &mut changes.register }.push(registration);
        }
        changes
    }
}

impl Script {
    fn registration(&self, patterns: &[&str]) -> Value {
        json!({
            "id": self.id,
            "js": [format!("{}.js", self.id)],
            "matches": patterns,
            "world": self.world,
            "runAt": "document_start",
            "allFrames": true,
            "matchOriginAsFallback": self.in_blank_frames,
        })
    }
}

/// The manifest's `connect-src` stops a redirect of our own request to another host. This stops one to an endpoint.
fn endpoint_rule(extension_id: &str) -> Value {
    json!({
        "id": ENDPOINT_RULE_ID,
        "action": { "type": "block" },
        "condition": {
            "initiatorDomains": [extension_id],
            "requestDomains": [FAF_HOST],
            "regexFilter": ENDPOINT_PATTERN,
        },
    })
}

/// Not for what the site's service worker fetches: it would keep our headers in its cache after the block.
fn block_rule(site: &Site, id: u32) -> Value {
    let headers =
        BLOCK_HEADERS.map(|(name, value)| json!({ "header": name, "value": value, "operation": "append" }));
    json!({
        "id": id,
        "action": { "type": "modifyHeaders", "responseHeaders": headers },
        "condition": {
            "urlFilter": format!("|{}/", site.origin),
            "resourceTypes": ["main_frame", "sub_frame", "object"],
        },
    })
}
