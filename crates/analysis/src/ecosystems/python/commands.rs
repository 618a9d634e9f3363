//! A Python project's commands. The install command brings in whatever the test command needs.

use super::manager::{self, Manager, UV};
use super::requirements::{List, Requirements, best_for_tests};
use super::{PYPROJECT, django, pip, pytest};
use crate::findings::Purpose::{self, *};
use crate::findings::{Aspect, Claim, Members, Project};
use crate::folder::Folder;
use crate::tasks;

/// A purpose, the package that serves it, and its command.
const CHECKERS: [(Purpose, &str, &str); 4] = [
    (Lint, "ruff", "ruff check"),
    (Lint, "flake8", "flake8"),
    (Typecheck, "mypy", "mypy"),
    (Typecheck, "pyright", "pyright"),
];

/// `is_package` tells whether pip can install the project itself.
pub fn offer(project: &mut Project, folder: Folder, requirements: &Requirements, is_package: bool) {
    // With no lock file, uv's settings may be only for those who install the project. A file of requirements tells.
    let is_tested_with_pip =
        requirements.lists_with("pytest").iter().any(|list| matches!(list, List::File(_)));
    let manager = manager::of(folder.root()).filter(|(manager, evidence)| {
        !(is_tested_with_pip && std::ptr::eq(*manager, &UV) && evidence.ends_with(PYPROJECT))
    });
    let installed = match &manager {
        Some((manager, evidence)) => {
            project.state_from(Aspect::PackageManager, manager.name, evidence);
            // Without `--frozen`, uv may rewrite a lock file that the project wants left alone.
            let is_frozen =
                std::ptr::eq(*manager, &UV) && folder.root().ci_runs(&["uv", "run", "--frozen"]).is_some();
            project.launcher = Some(if is_frozen { "uv run --frozen" } else { manager.run });
            offer_managed(project, folder, requirements, manager, evidence)
        }
        None => offer_with_pip(project, folder, requirements, is_package),
    };
    let run = project.launcher.unwrap_or_default();
    let launched = |line: &str| [run, " ", line].concat().trim().to_string();

    pytest::aim_as_ci_does(project, folder);
    django::offer(project, folder, requirements);
    let unittest = project.offer(Test, &launched("python -m unittest")).claim(Claim::Unproven);
    unittest.also_written_after(run, &["python -m unittest discover"]);
    for (purpose, package, line) in CHECKERS {
        // A type checker is meant for some files only, and its settings must say which.
        let settings = &folder.parsed(PYPROJECT)["tool"][package];
        let needs_paths = purpose == Typecheck && !settings.has("files") && !settings.has("include");
        let rewrites = settings["fix"].is("true");
        if !rewrites && requirements.lists_with(package).into_iter().any(&installed) {
            let claim = if needs_paths { Claim::Unproven } else { Claim::Fallback };
            project.offer(purpose, &launched(line)).claim(claim);
        }
    }
    for (name, script) in folder.parsed(PYPROJECT)["tool"]["pdm"]["scripts"].entries() {
        let body = script["cmd"].or(&script["shell"]).or(&script["composite"]).or(script).texts().join("\n");
        tasks::offer_script(project, &["pdm run", "pdm"], name, &body);
    }
}

/// Tells whether the install command brings in a list's packages.
type Installed<'a> = Box<dyn Fn(&List) -> bool + 'a>;

fn offer_managed<'a>(
    project: &mut Project,
    folder: Folder<'a>,
    requirements: &Requirements,
    manager: &'static Manager,
    evidence: &str,
) -> Installed<'a> {
    let mut lists = requirements.lists_with("pytest");
    lists.retain(|list| manager.option_for(list, folder).is_some());
    let by_default =
        lists.iter().copied().find(|list| manager.option_for(list, folder).as_deref() == Some(""));
    let list = by_default.or(best_for_tests(&lists)).cloned();
    let option = list.as_ref().and_then(|list| manager.option_for(list, folder)).unwrap_or_default();
    let is_uv = std::ptr::eq(manager, &UV);
    if !folder.is_member() {
        // Where the root has no tests of its own, they are in the members, with what they need.
        let needs_members = list.is_none() && matches!(project.members, Members::Globs { .. });
        let members = if needs_members { " --all-packages" } else { "" };
        let install = project.offer(Install, &[manager.install, members, &option].concat());
        install.also_written(&[manager.install]).shown_by(evidence);
    }
    // `uv run` installs what it is told to, so this works whichever way the project was set up.
    let run = [project.launcher.unwrap_or_default(), if is_uv { &option } else { "" }].concat();
    if list.is_some() || folder.is_member() && pytest::has_settings(folder) {
        project.offer(Test, &[&run, " pytest"].concat()).also_written_after(manager.run, pytest::SPELLINGS);
    } else if is_uv && pytest::is_used(folder) {
        project.offer(Test, "uv run --with pytest pytest").also_written_after(manager.run, pytest::SPELLINGS);
    } else {
        project.offer(Test, &[&run, " pytest"].concat()).claim(Claim::Unproven);
    }
    Box::new(move |other| {
        list.as_ref() == Some(other) || manager.option_for(other, folder).as_deref() == Some("")
    })
}

fn offer_with_pip<'a>(
    project: &mut Project,
    folder: Folder,
    requirements: &Requirements,
    is_package: bool,
) -> Installed<'a> {
    let mut with_pytest = requirements.lists_with("pytest");
    with_pytest.retain(|list| **list != List::DefaultGroup);
    let of_ci = pip::Install::of_ci(folder);
    if of_ci.is_none() && with_pytest.is_empty() && offer_environment_runner(project, folder) {
        return Box::new(|_| false);
    }

    // Where tox knows what the tests need and we do not, pytest alone is seldom all of it.
    let needs_pytest =
        pytest::is_used(folder) && (of_ci.is_some() || !folder.parsed("tox.ini")["testenv"].has("deps"));
    let install = of_ci.unwrap_or_else(|| {
        let mut install = pip::Install::of_lists(folder, requirements, &with_pytest, is_package);
        if with_pytest.is_empty() && needs_pytest {
            install.packages.extend(pytest::with_plugins(folder).map(String::from));
        }
        install
    });
    // With nothing of the project's own to install, what its tests need is unknown.
    if install.has_own_packages() {
        // Under a Pixi workspace, pip is not how the project is installed.
        if !folder.files.has("pixi.toml") {
            project.state(Aspect::PackageManager, "pip");
        }
        let line = install.line();
        project.offer(Install, &line).also_written_after("python -m", &[&line]);
    }
    if install.has_own_packages() && needs_pytest || !with_pytest.is_empty() {
        project.offer(Test, "pytest").also_written(pytest::SPELLINGS);
    }
    Box::new(move |list| *list == List::Required || install.lists.contains(list))
}

/// Offers Hatch, tox or Nox, which install what the tests need into environments of their own, if one is set up.
fn offer_environment_runner(project: &mut Project, folder: Folder) -> bool {
    let tool = &folder.parsed(PYPROJECT)["tool"];
    let environments = &tool["hatch"]["envs"];
    let (install, test) = if environments["default"]["scripts"].has("test") {
        ("pip install hatch", "hatch run test")
    } else if environments.has("hatch-test") || folder.ci_runs(&["hatch", "test"]).is_some() {
        ("pip install hatch", "hatch test")
    } else if has_plain_tox_environment(folder) || tool.has("tox") {
        // `py` is the environment of whichever Python runs tox.
        ("pip install tox", "tox -e py")
    } else if folder.text_or_empty("noxfile.py").contains("\ndef tests(") {
        ("pip install nox", "nox -s tests")
    } else if folder.text_or_empty("noxfile.py").contains("\ndef test(") {
        ("pip install nox", "nox -s test")
    } else {
        return false;
    };
    project.offer(Install, install);
    project.offer(Test, test);
    true
}

/// Where each environment that tox lists has a further factor, as `py312-qt6` has, `py` alone lacks its packages.
fn has_plain_tox_environment(folder: Folder) -> bool {
    let settings = folder.parsed("tox.ini");
    let listed = settings["tox"]["envlist"].or(&settings["tox"]["env_list"]).text().unwrap_or("py");
    let is_python =
        |name: &str| name.trim_start_matches("py").chars().all(|c| c.is_ascii_digit() || c == '.');
    // `py{311,312}` is one name.
    let mut pieces = listed.split(['{', '}']).step_by(2).collect::<String>();
    pieces.retain(|c| c != ' ');
    let has_plain = pieces.split([',', '\n']).any(|name| !name.is_empty() && is_python(name));
    settings["testenv"].has("commands") && has_plain
}
