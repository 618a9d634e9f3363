//! Which of npm, pnpm, Yarn and Bun a package uses.

use serde_json::Value;

use super::super::folder::Folder;
use super::{MANIFEST, PNPM_WORKSPACE, scripts};

const MANAGERS: [&str; 4] = ["npm", "pnpm", "yarn", "bun"];

pub const LOCK_FILES: [&str; 5] =
    ["package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb"];
/// The owner of each of [`LOCK_FILES`].
const LOCK_OWNERS: [&str; 5] = ["npm", "pnpm", "yarn", "bun", "bun"];

/// The manager and the file that shows it. `None` where nothing does, or the strongest signs disagree.
pub fn of(folder: Folder, data: &Value) -> Option<(&'static str, String)> {
    let declared = data["packageManager"].as_str().or(data["devEngines"]["packageManager"]["name"].as_str());
    let enforced = data["scripts"]["preinstall"]
        .as_str()
        .and_then(|script| script.split_once("only-allow "))
        .map(|(_, name)| name);
    if let Some(name) = declared.or(enforced).and_then(|name| name.split(['@', ' ']).next()) {
        return Some((MANAGERS.into_iter().find(|&known| known == name)?, folder.path(MANIFEST)));
    }
    let files = LOCK_FILES.into_iter().zip(LOCK_OWNERS).chain([(PNPM_WORKSPACE, "pnpm")]);
    let mut signs: Vec<(&str, &str)> = files.filter(|(file, _)| folder.has(file)).collect();
    if signs.is_empty() {
        // Scripts run `npm` and `bun` under any manager. They run these two only where that is the one.
        let programs = scripts::programs(data, &scripts::everyday(data));
        let run = ["pnpm", "yarn"].into_iter().filter(|name| programs.iter().any(|program| program == name));
        signs.extend(run.map(|name| (MANIFEST, name)));
    }
    let &(file, manager) = signs.first()?;
    signs.iter().all(|&(_, other)| other == manager).then(|| (manager, folder.path(file)))
}
