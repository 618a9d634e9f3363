//! The values found so far, each with its file, and their YAML.

use serde_json::Value;

use super::folder::Folder;
use crate::faf::slots::{IGNORED, SECTIONS, SLOTS, SlotState};
use crate::faf::yaml::write;

/// What project templates leave in a description.
const STOCK_DESCRIPTIONS: &[&str] =
    &["Add your description here", "A short description of the project.", "## Getting Started"];

const WARNINGS: &str = "ai_instructions.warnings";

struct Finding {
    /// A section and a key, such as `stack.db`.
    key: String,
    values: Vec<String>,
    files: Vec<String>,
}

#[derive(Default)]
pub struct Findings(Vec<Finding>);

impl Findings {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.0.iter().any(|finding| finding.key == key)
    }

    /// Adds to what `key` already has: a repository can use two databases.
    pub(super) fn add(&mut self, key: &str, value: &str, file: &str) {
        let value = value.trim();
        if SlotState::of_text(value) != SlotState::Populated {
            return;
        }
        self.0.retain(|finding| finding.key != key || finding.values != [IGNORED]);
        match self.0.iter_mut().find(|finding| finding.key == key) {
            None => {
                self.0.push(Finding { key: key.into(), values: vec![value.into()], files: vec![file.into()] })
            }
            Some(finding) if finding.values.iter().any(|known| known == value) => {}
            Some(finding) => {
                finding.values.push(value.into());
                if !finding.files.iter().any(|known| known == file) {
                    finding.files.push(file.into());
                }
            }
        }
    }

    /// Holds only until something else in the repository fills the slot.
    pub(super) fn ignore(&mut self, key: &str, file: &str) {
        if !self.has(key) {
            self.0.push(Finding { key: key.into(), values: vec![IGNORED.into()], files: vec![file.into()] });
        }
    }

    /// Takes the name, description, version and licence of the first manifest at the root to have a name.
    pub(super) fn identity(&mut self, folder: Folder, file: &str, field: &dyn Fn(&str) -> Value) {
        if !folder.dir.is_empty() || self.has("project.name") {
            return;
        }
        for (key, name) in [
            ("project.name", "name"),
            ("project.goal", "description"),
            ("project.version", "version"),
            ("project.license", "license"),
        ] {
            let value = field(name);
            let text = value
                .as_str()
                .filter(|text| !STOCK_DESCRIPTIONS.contains(text) && !text.starts_with("0.0.0"));
            if let Some(text) = text.filter(|_| !self.has(key)) {
                self.add(key, text, file);
            }
        }
    }

    /// A second `test` is kept as `test_cargo`, or as `test_backend` for a project in that folder.
    pub(super) fn command(&mut self, folder: Folder, name: &str, line: &str, file: &str) {
        let program = line.split(' ').next().unwrap_or_default();
        let (mut key, mut line) = (format!("commands.{name}"), line.to_string());
        if !folder.dir.is_empty() {
            // A name that would need quoting has no spelling that every shell reads alike.
            if folder.dir.starts_with('-')
                || !folder.dir.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_.".contains(&b))
            {
                return;
            }
            (key, line) = (format!("{key}_{}", folder.dir), format!("(cd {} && {line})", folder.dir));
        }
        if self.has(&key) {
            key = format!("{key}_{program}");
        }
        if !self.has(&key) {
            self.add(&key, &line, file);
        }
    }

    pub(super) fn warn(&mut self, warning: &str, file: &str) {
        self.add(WARNINGS, warning, file);
    }

    /// Each filled key and its file, or its files joined by commas.
    pub fn evidence(&self) -> impl Iterator<Item = (String, String)> {
        self.0.iter().map(|finding| (finding.key.clone(), finding.files.join(", ")))
    }

    /// Has every slot, so that filling one needs no look-up.
    pub fn to_yaml(&self) -> String {
        let mut out = String::from("faf_version: \"3.0\"\n");
        for section in SECTIONS.into_iter().chain(["commands"]) {
            let slots = SLOTS.iter().filter(|slot| slot.section == section).map(|slot| slot.path);
            let is_extra = |key: &&str| {
                key.split('.').next() == Some(section) && !SLOTS.iter().any(|slot| slot.path == *key)
            };
            let keys = slots.chain(self.0.iter().map(|finding| finding.key.as_str()).filter(is_extra));
            for (index, key) in keys.enumerate() {
                if index == 0 {
                    out.extend([section, ":\n"]);
                }
                write::field(&mut out, 2, &key[section.len() + 1..], &self.values(key).join(", "));
            }
        }
        for (index, warning) in self.values(WARNINGS).iter().enumerate() {
            out.push_str(if index == 0 { "ai_instructions:\n  warnings:\n    - " } else { "    - " });
            write::scalar(&mut out, warning);
            out.push('\n');
        }
        out
    }

    fn values(&self, key: &str) -> &[String] {
        self.0.iter().find(|finding| finding.key == key).map_or(&[], |finding| &finding.values)
    }
}
