//! Which of npm, pnpm, Yarn and Bun a package uses.

use super::MANIFEST;
use crate::folder::Folder;
use syntax::text::{has_word, words};

pub struct Manager {
    pub name: &'static str,
    /// Its lock files, and other files that only it makes.
    files: &'static [&'static str],
    /// Other ways to write its install command.
    pub other_installs: &'static [&'static str],
    /// Scripts that are usually run without `run`.
    pub shorthands: &'static [&'static str],
    /// How CI may run the tests without a script.
    pub test_runners: &'static [&'static str],
    /// Runs the `test` script of each member that has one.
    pub test_all_members: Option<&'static str>,
}

static MANAGERS: [Manager; 4] = [
    Manager {
        name: "npm",
        files: &["package-lock.json", "npm-shrinkwrap.json"],
        other_installs: &["npm ci", "npm i", "npm clean-install"],
        shorthands: &["test", "start"],
        test_runners: &["npx vitest run", "npx jest"],
        test_all_members: Some("npm test --workspaces --if-present"),
    },
    Manager {
        name: "pnpm",
        files: &["pnpm-lock.yaml", "pnpm-workspace.yaml"],
        other_installs: &["pnpm i"],
        shorthands: &["test", "start"],
        test_runners: &["pnpm vitest run", "pnpm exec vitest run", "pnpm jest"],
        test_all_members: Some("pnpm -r test"),
    },
    Manager {
        name: "yarn",
        files: &["yarn.lock", ".yarnrc.yml"],
        other_installs: &["yarn"],
        shorthands: &["test", "start"],
        test_runners: &["yarn vitest run", "yarn jest"],
        // Yarn 1 and its successors spell this differently.
        test_all_members: None,
    },
    Manager {
        name: "bun",
        files: &["bun.lock", "bun.lockb"],
        other_installs: &["bun ci", "bun i"],
        shorthands: &[],
        test_runners: &["bun test"],
        test_all_members: Some("bun run --filter '*' test"),
    },
];

/// Gives the file that points to a manager, if one does.
type Sign<'a> = &'a dyn Fn(&Manager) -> Option<String>;

/// The manager and the file that shows it. `None` where nothing does, or the strongest signs disagree.
pub fn of(folder: Folder) -> Option<(&'static Manager, String)> {
    let (manifest, manifest_path) = (folder.parsed(MANIFEST), folder.path_of(MANIFEST));
    let named = |text: &str| MANAGERS.iter().find(|manager| words(text).next() == Some(manager.name));
    let enforced = manifest["scripts"]["preinstall"].text_or_empty().split_once("only-allow");
    // It may be `only-allow@1.2.1 pnpm`.
    let enforced = enforced.and_then(|(_, rest)| rest.split_once(' '));
    if let Some(manager) =
        named(manifest["packageManager"].text_or_empty()).or(enforced.and_then(|it| named(it.1)))
    {
        return Some((manager, manifest_path));
    }

    // A newer manager may use pnpm's files. It shows by its name, or by a lock file of its own.
    let has_foreign_lock = !folder.matching("*-lock.yaml").is_empty() && !folder.has("pnpm-lock.yaml");
    if has_foreign_lock || manifest["packageManager"].text_or_empty().contains('@') {
        return None;
    }

    let allowed = manifest["devEngines"]["packageManager"].items().iter();
    let allowed: Vec<&str> = allowed.filter_map(|engine| engine["name"].text()).collect();
    let mut candidates: Vec<&Manager> = MANAGERS.iter().collect();
    let by_list = |manager: &Manager| allowed.contains(&manager.name).then(|| manifest_path.clone());
    let by_file = |manager: &Manager| folder.first_of(manager.files).map(|name| folder.path_of(name));
    let by_ci = |manager: &Manager| {
        let installs = ["install", "ci", "i", "--frozen-lockfile"];
        installs.iter().find_map(|verb| folder.ci_runs(&[manager.name, verb])).map(String::from)
    };
    // Scripts run `npm` and `bun` under any manager. They run the other two only where that is the one.
    let by_script = |manager: &Manager| {
        let mut scripts = ["build", "dev", "test", "lint"].into_iter().map(|name| &manifest["scripts"][name]);
        let is_run = scripts.any(|script| has_word(script.text_or_empty(), &[manager.name]));
        (is_run && matches!(manager.name, "pnpm" | "yarn")).then(|| manifest_path.clone())
    };
    // Each sign narrows the candidates, unless it fits none of them.
    let signs: [Sign; 4] = [&by_list, &by_file, &by_ci, &by_script];
    for sign in signs {
        let shown: Vec<&Manager> = candidates.iter().copied().filter(|it| sign(it).is_some()).collect();
        match shown[..] {
            [] => {}
            [only] => return Some((only, sign(only)?)),
            _ => candidates = shown,
        }
    }
    // npm comes with Node.js, so a project that wanted another would have said so.
    let is_unmarked = candidates.len() == MANAGERS.len() && folder.files.is_complete;
    let npm_is_in_ci = candidates[0].name == "npm" && by_ci(candidates[0]).is_some();
    (is_unmarked || npm_is_in_ci).then_some((&MANAGERS[0], manifest_path))
}
