//! pytest: whether a project uses it, what it needs, and where it is to look.

use super::{PYPROJECT, SETUP_CFG};
use crate::ci::{self, Step};
use crate::findings::{Project, Purpose};
use crate::folder::Folder;
use crate::tasks;
use repository::path;

/// Ways in which CI may run it.
pub const SPELLINGS: &[&str] = &["pytest", "py.test", "python -m pytest", "python3 -m pytest"];

pub fn is_run_by(step: &Step) -> bool {
    matches!(tasks::program(&step.words), Some("pytest" | "py.test"))
}

/// Gives each bare `pytest` on offer the folder that CI runs it in, or keeps it to.
pub fn aim_as_ci_does(project: &mut Project, folder: Folder) {
    for offer in
        project.offers.iter_mut().filter(|it| it.purpose == Purpose::Test && it.line.ends_with("pytest"))
    {
        if let Some(tested) = folder_of_ci(folder) {
            offer.folder = tested.into();
        } else if has_stray_tests(folder) {
            offer.line.push_str(" tests");
        }
    }
}

/// The folder just below the project's in which CI always runs pytest, as its settings may be only there.
fn folder_of_ci(folder: Folder<'_>) -> Option<&str> {
    let steps = ci::steps(folder.jobs).map(|(_, step)| step).filter(|step| is_run_by(step));
    let mut folders = steps.map(|step| step.folder.as_str()).filter(|it| path::is_within(it, folder.path));
    let first =
        folders.next().filter(|first| *first != folder.path && path::folder_of(first) == folder.path)?;
    let is_a_project = Folder { path: first, ..folder }.has(PYPROJECT);
    (folders.all(|other| other == first) && !is_a_project && !has_settings(folder)).then_some(first)
}

/// Whether pytest, told no folder, would collect files that CI keeps it from, such as a vendored library's tests.
fn has_stray_tests(folder: Folder) -> bool {
    let mut runs = folder.ci_steps().filter(|step| is_run_by(step)).peekable();
    let names_the_folder = |step: &Step| step.words.iter().any(|word| path::is_within(word, "tests"));
    let tests = folder.path_of("tests");
    let is_stray = |file: &&str| {
        path::name_of(file).starts_with("test_") && file.ends_with(".py") && !path::is_within(file, &tests)
    };
    runs.peek().is_some()
        && runs.all(names_the_folder)
        && folder.files.under(folder.path).iter().any(is_stray)
}

pub fn has_settings(folder: Folder) -> bool {
    folder.parsed(PYPROJECT)["tool"].has("pytest")
        || folder.parsed(SETUP_CFG).has("tool:pytest")
        || folder.first_of(&["pytest.ini", "conftest.py", "tests/conftest.py"]).is_some()
}

/// pytest stops at an option in its settings whose plugin is missing.
pub fn with_plugins(folder: Folder) -> impl Iterator<Item = &'static str> {
    const PLUGINS: [(&str, &str); 3] =
        [("-n", "pytest-xdist"), ("--cov", "pytest-cov"), ("--timeout", "pytest-timeout")];
    let settings = &folder.parsed(PYPROJECT)["tool"]["pytest"];
    let options = settings["ini_options"].or(settings)["addopts"].texts().join(" ");
    let needed =
        PLUGINS.into_iter().filter(move |(option, _)| options.split(' ').any(|it| it.starts_with(option)));
    ["pytest"].into_iter().chain(needed.map(|(_, plugin)| plugin))
}

pub fn is_used(folder: Folder) -> bool {
    has_settings(folder)
        || SPELLINGS.iter().any(|line| folder.ci_runs(&line.split(' ').collect::<Vec<_>>()).is_some())
}
