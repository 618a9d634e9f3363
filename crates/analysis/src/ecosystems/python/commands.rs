//! A Python project's commands. The install command brings in whatever the test command needs.

use super::manager::{self, Manager, UV};
use super::requirements::{List, Requirements, best_for_tests};
use super::{PYPROJECT, SETUP_CFG, pip};
use crate::ci::{self, Step};
use crate::findings::Purpose::{self, *};
use crate::findings::{Aspect, Claim, Members, Project};
use crate::folder::Folder;
use crate::layout::{self, Role};
use crate::tasks;
use repository::path;
use syntax::shell;
use syntax::text::has_word;

/// Ways in which CI may run pytest.
const PYTEST: &[&str] = &["pytest", "py.test", "python -m pytest", "python3 -m pytest"];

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

    for offer in
        project.offers.iter_mut().filter(|offer| offer.purpose == Test && offer.line.ends_with("pytest"))
    {
        if let Some(tested) = folder_where_ci_runs_pytest(folder) {
            offer.folder = tested.into();
        } else if has_stray_tests(folder) {
            offer.line.push_str(" tests");
        }
    }
    if let Some(site) = django_site(folder, requirements) {
        let site = Folder { path: &site, ..folder };
        // A site that is kept inside a larger program is usually started by that program.
        if !site.has("__init__.py") {
            project.offer(Dev, &launched("python manage.py runserver")).run_in(site);
        }
        // `manage.py` does not load the tests' own settings unless it is told to.
        let is_for_tests = |file: &&str| {
            has_word(file, &["settings"])
                && has_word(path::name_of(file), &["test", "testing"])
                && layout::role_of(path::folder_of(file)) == Role::Product
        };
        if let Some(module) = settings_of_ci(site).or_else(|| test_settings_module(site)) {
            let line = launched(&format!("python manage.py test --settings={module}"));
            project.offer(Test, &line).run_in(site).claim(Claim::Fallback);
        }
        let has_test_settings =
            settings_of_ci(site).is_some() || site.files.under(site.path).iter().any(is_for_tests);
        // Django's runner does not find tests that were written for pytest.
        let ci_runs_pytest =
            ci::steps(folder.jobs).any(|(_, step)| tasks::program(&step.words) == Some("pytest"));
        let claim = if has_test_settings || ci_runs_pytest { Claim::Unproven } else { Claim::Renamed };
        let test = project.offer(Test, &launched("python manage.py test")).run_in(site).claim(claim);
        test.also_written_after(run, &["manage.py test", "python3 manage.py test"]);
    }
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

/// The folder just below the project's in which CI always runs pytest, as its settings may be only there.
fn folder_where_ci_runs_pytest(folder: Folder<'_>) -> Option<&str> {
    let runs_pytest = |step: &&Step| matches!(tasks::program(&step.words), Some("pytest" | "py.test"));
    let steps = ci::steps(folder.jobs).map(|(_, step)| step).filter(runs_pytest);
    let mut folders = steps.map(|step| step.folder.as_str()).filter(|it| path::is_within(it, folder.path));
    let first =
        folders.next().filter(|first| *first != folder.path && path::folder_of(first) == folder.path)?;
    let is_a_project = Folder { path: first, ..folder }.has(PYPROJECT);
    (folders.all(|other| other == first) && !is_a_project && !has_pytest_settings(folder)).then_some(first)
}

/// Whether pytest, told no folder, would collect files that CI keeps it from, such as a vendored library's tests.
fn has_stray_tests(folder: Folder) -> bool {
    let mut runs = folder.ci_steps().filter(|step| tasks::program(&step.words) == Some("pytest")).peekable();
    let names_the_folder = |step: &Step| step.words.iter().any(|word| path::is_within(word, "tests"));
    let tests = folder.path_of("tests");
    let is_stray = |file: &&str| {
        path::name_of(file).starts_with("test_") && file.ends_with(".py") && !path::is_within(file, &tests)
    };
    runs.peek().is_some()
        && runs.all(names_the_folder)
        && folder.files.under(folder.path).iter().any(is_stray)
}

/// The folder of Django's `manage.py`: the project's own, or one just below it. Flask apps have a `manage.py` too.
fn django_site(folder: Folder, requirements: &Requirements) -> Option<String> {
    let below = folder.files.entries_in(folder.path).into_iter().filter_map(|name| name.strip_suffix('/'));
    let below = below.take(200).filter(|name| layout::role_of(name) == Role::Product);
    let mut sites = [""].into_iter().chain(below).map(|name| folder.path_of(name));
    let site = sites.find(|site| Folder { path: site, ..folder }.has("manage.py"))?;
    let script = folder.files.text_or_empty(&path::join(&site, "manage.py"));
    let needs_django = !requirements.lists_with("django").is_empty();
    (needs_django || has_word(script, &["django"])).then_some(site)
}

/// The settings that CI's environment gives Django's tests, unless `manage.py` loads them anyway.
fn settings_of_ci(site: Folder) -> Option<String> {
    let runs_tests = |step: &&Step| step.text.contains("manage.py test");
    let workflow = site.files.text_or_empty(&site.ci_steps().find(runs_tests)?.file);
    let (_, rest) = workflow.split_once("DJANGO_SETTINGS_MODULE")?;
    let module =
        rest.trim_start_matches([':', '=', ' ']).split_whitespace().next()?.trim_matches(['"', '\'']);
    let is_new = shell::is_plain(module) && !site.text_or_empty("manage.py").contains(module);
    (is_new && site.has(&(module.replace('.', "/") + ".py"))).then(|| module.into())
}

/// `shop.settings.test`, where a site's package of settings has one module for the tests.
fn test_settings_module(site: Folder) -> Option<String> {
    let files = site.files.under(site.path).iter().filter(|file| file.ends_with("/settings/test.py"));
    let [file] = files.collect::<Vec<_>>()[..] else { return None };
    let module = file[site.path.len()..].trim_start_matches('/').strip_suffix(".py")?;
    let is_importable = module.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '/'));
    (is_importable && module.matches('/').count() == 2 && !module.starts_with("src/"))
        .then(|| module.replace('/', "."))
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
    if list.is_some() || folder.is_member() && has_pytest_settings(folder) {
        project.offer(Test, &[&run, " pytest"].concat()).also_written_after(manager.run, PYTEST);
    } else if is_uv && uses_pytest(folder) {
        project.offer(Test, "uv run --with pytest pytest").also_written_after(manager.run, PYTEST);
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
        uses_pytest(folder) && (of_ci.is_some() || !folder.parsed("tox.ini")["testenv"].has("deps"));
    let install = of_ci.unwrap_or_else(|| {
        let mut install = pip::Install::of_lists(folder, requirements, &with_pytest, is_package);
        if with_pytest.is_empty() && needs_pytest {
            install.packages.extend(pytest_with_plugins(folder).map(String::from));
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
        project.offer(Test, "pytest").also_written(PYTEST);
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

fn has_pytest_settings(folder: Folder) -> bool {
    folder.parsed(PYPROJECT)["tool"].has("pytest")
        || folder.parsed(SETUP_CFG).has("tool:pytest")
        || folder.first_of(&["pytest.ini", "conftest.py", "tests/conftest.py"]).is_some()
}

/// pytest stops at an option in its settings whose plugin is missing.
fn pytest_with_plugins(folder: Folder) -> impl Iterator<Item = &'static str> {
    const PLUGINS: [(&str, &str); 3] =
        [("-n", "pytest-xdist"), ("--cov", "pytest-cov"), ("--timeout", "pytest-timeout")];
    let settings = &folder.parsed(PYPROJECT)["tool"]["pytest"];
    let options = settings["ini_options"].or(settings)["addopts"].texts().join(" ");
    let needed =
        PLUGINS.into_iter().filter(move |(option, _)| options.split(' ').any(|it| it.starts_with(option)));
    ["pytest"].into_iter().chain(needed.map(|(_, plugin)| plugin))
}

fn uses_pytest(folder: Folder) -> bool {
    has_pytest_settings(folder)
        || PYTEST.iter().any(|line| folder.ci_runs(&line.split(' ').collect::<Vec<_>>()).is_some())
}
