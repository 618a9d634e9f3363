//! What pip is to install, for a project that has no other manager: what CI installs before it runs the tests, and
//! else the lists that have pytest or are named for tests.

use super::requirements::{List, Requirements, best_for_tests, rank_for_tests};
use super::{PYPROJECT, pytest};
use crate::ci::{Job, Step};
use crate::folder::Folder;
use crate::tasks;
use repository::path::is_within;
use syntax::shell;

/// What CI installs for pip's own sake, or for its reports.
const ONLY_FOR_CI: &[&str] =
    &["pip", "setuptools", "wheel", "uv", "codecov", "coveralls", "pytest-github-actions-annotate-failures"];
/// Names for the file of what the product itself needs.
#[rustfmt::skip]
const MAIN_FILES: &[&str] = &[
    "requirements.txt", "requirements/base.txt", "requirements/common.txt", "requirements-base.txt",
    "requirements_base.txt",
];
/// A longer line is not for a person to type.
const MOST_NAMED: usize = 8;

/// The arguments of one `pip install`.
#[derive(Default)]
pub struct Install {
    /// Whether the project itself is installed, with what it requires.
    pub has_project: bool,
    pub lists: Vec<List>,
    pub packages: Vec<String>,
}

impl Install {
    /// From the first job that installs something of the project's and then runs its tests.
    pub fn of_ci(folder: Folder) -> Option<Self> {
        let is_test = |step: &Step| is_within(&step.folder, folder.path) && runs_tests(step);
        folder
            .jobs
            .iter()
            .filter(|job| job.steps.iter().any(is_test))
            .find_map(|job| Self::of_job(job, folder))
    }

    /// `None` if the job installs a file or a folder that is not known to be the project's.
    fn of_job(job: &Job, folder: Folder) -> Option<Self> {
        let mut install = Self::default();
        for step in job.steps.iter().filter(|step| step.folder == folder.path && !step.is_special) {
            let Some(start) =
                step.words.windows(2).position(|it| it[0].starts_with("pip") && it[1] == "install")
            else {
                continue;
            };
            let mut words = step.words[start + 2..].iter().map(String::as_str);
            while let Some(word) = words.next() {
                match word {
                    "-r" | "--requirement" => {
                        let name = words.next()?.trim_start_matches("./");
                        install.add(folder.has(name).then(|| List::File(name.into()))?)?;
                    }
                    "--group" => install.add(List::Group(words.next()?.into()))?,
                    "-c" | "--constraint" => _ = words.next(),
                    _ if word.starts_with('-') => {}
                    _ => install.add_requirement(word)?,
                }
            }
        }
        (install.has_own_packages() && install.lists.len() + install.packages.len() <= MOST_NAMED)
            .then_some(install)
    }

    /// Such as `.[test,cli]` or `pytest>=8`.
    fn add_requirement(&mut self, requirement: &str) -> Option<()> {
        let (name, rest) =
            requirement.split_at(requirement.find(['[', '=', '<', '>', '~']).unwrap_or(requirement.len()));
        if matches!(name, "." | "./") {
            self.has_project = true;
            let mut extras = rest.split(['[', ']', ',', ' ']).filter(|extra| !extra.is_empty());
            return extras.try_for_each(|extra| self.add(List::Extra(extra.into())));
        }
        if !shell::is_plain(name) || name.contains(['/', '.']) {
            return None;
        }
        // With a version, CI is trying one of several that the project's own lists allow.
        let is_needed = !ONLY_FOR_CI.contains(&name) && (rest.is_empty() || name.starts_with("pytest"));
        if is_needed && !self.packages.iter().any(|known| known == name) {
            self.packages.push(name.into());
        }
        Some(())
    }

    fn add(&mut self, list: List) -> Option<()> {
        shell::is_plain(list.name()?)
            .then(|| self.lists.extend((!self.lists.contains(&list)).then_some(list)))
    }

    /// `with_pytest` are the lists that bring in pytest.
    pub fn of_lists(
        folder: Folder,
        requirements: &Requirements,
        with_pytest: &[&List],
        is_package: bool,
    ) -> Self {
        let main_file = folder.first_of(MAIN_FILES);
        // A package that requires nothing, beside a file of requirements, is there only for some tool's sake.
        let names_its_needs = !requirements.packages_in(&List::Required).is_empty()
            || folder.has("setup.py")
            || folder.parsed(PYPROJECT)["project"]["dynamic"].texts().contains(&"dependencies");
        let is_package = is_package && (names_its_needs || main_file.is_none());
        let main_file = main_file.map(|name| List::File(name.into()));
        let mut lists = Vec::from_iter(main_file.filter(|file| !is_package || with_pytest.contains(&file)));
        if !with_pytest.iter().any(|list| **list == List::Required || lists.contains(list)) {
            let named_for_tests: Vec<&List> =
                requirements.lists().filter(|it| rank_for_tests(it).is_some()).collect();
            lists.extend(best_for_tests(with_pytest).or(best_for_tests(&named_for_tests)).cloned());
        }
        let has_project = is_package || lists.iter().any(|list| matches!(list, List::Extra(_)));
        Self { has_project, lists, packages: Vec::new() }
    }

    pub fn has_own_packages(&self) -> bool {
        self.has_project || !self.lists.is_empty()
    }

    pub fn line(&self) -> String {
        let extras = self.lists.iter().filter(|list| matches!(list, List::Extra(_)));
        let mut line = match extras.filter_map(List::name).collect::<Vec<_>>().join(",") {
            extras if !extras.is_empty() => format!("pip install -e \".[{extras}]\""),
            _ if self.has_project => "pip install -e .".into(),
            _ => "pip install".into(),
        };
        for list in &self.lists {
            match list {
                List::File(name) => line.extend([" -r ", name]),
                List::Group(name) => line.extend([" --group ", name]),
                _ => {}
            }
        }
        self.packages.iter().for_each(|package| line.extend([" ", package]));
        // Groups came with pip 25.1, which is newer than the pip of most Pythons.
        if line.contains(" --group ") {
            line.insert_str(0, "python -m pip install --upgrade pip && ");
        }
        line
    }
}

fn runs_tests(step: &Step) -> bool {
    match tasks::program(&step.words) {
        Some("manage.py" | "make") => step.words.iter().any(|word| word == "test"),
        program => program == Some("unittest") || pytest::is_run_by(step),
    }
}
