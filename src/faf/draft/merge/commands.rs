//! One command for each purpose and part, from those that manifests and task runners offer.

use super::choice::{Choice, Chooser, CiRun};
use super::ci_lines::Use;
use super::document::Document;
use super::preparation;
use crate::faf::draft::ci;

use crate::faf::draft::ecosystems::Options;
use crate::faf::draft::findings::{Command, Project, Purpose, Standing};
use crate::faf::draft::folder::Folder;
use crate::faf::draft::languages::Language;
use crate::faf::draft::parse::code::{has_word, words};
use crate::faf::draft::parse::shell;
use crate::faf::draft::parts::Part;
use crate::faf::draft::runners::{self, Task};
use crate::repository::path;

pub fn add(document: &mut Document, scope: Folder, parts: &[Part]) {
    let mut tasks = runners::tasks(scope);
    for project in parts.iter().flat_map(Part::projects).filter(|project| project.folder != scope.path) {
        if !tasks.iter().any(|task| task.command.folder == project.folder) {
            tasks.extend(runners::tasks(Folder { path: &project.folder, ..scope }));
        }
    }
    if parts.first().is_none_or(|main| main.ecosystem.languages.contains(&Language::C)) {
        take_make_check_for_tests(&mut tasks);
    }
    if parts.is_empty() {
        // By convention `make install` copies the product into the system.
        tasks.retain(|task| !has_word(&task.command.line, &["install", "init", "sync"]));
        let offers = [tasks.into_iter().map(|task| task.command).collect()];
        let choices = Chooser::new(scope.jobs, &Options::NONE).choose_all(&offers);
        return write(document, scope, &choices, None);
    }
    for (index, part) in parts.iter().enumerate() {
        // The user's own member speaks first, and the root where it is silent. Other members come last.
        let own = part.project_in(scope.path).unwrap_or(&part.root);
        let others = part.projects().filter(|project| project.folder != own.folder);
        let mut offers = Vec::new();
        for project in [own].into_iter().chain(others) {
            let is_leading = project.folder == own.folder || project.folder == part.root.folder;
            let mut offered = project.commands.clone();
            offered.retain(|command| {
                is_leading || matches!(command.purpose, Purpose::Test | Purpose::Typecheck)
            });
            let served = tasks.iter().filter(|task| task.command.folder == project.folder);
            let served = served.filter(|task| part_served(task, parts) == Some(index));
            offered.extend(served.filter_map(|task| for_project(task, project)));
            offers.push(offered);
        }
        let choices = Chooser::new(scope.jobs, &part.ecosystem.options).choose_all(&offers);
        let label =
            (parts.len() > 1 || !part.members.is_empty()).then_some((part.ecosystem.label, index == 0));
        write(document, scope, &choices, label);
    }
}

/// The part whose tools a task runs, else the first in its folder, else the main one.
fn part_served(task: &Task, parts: &[Part]) -> Option<usize> {
    let is_here = |part: &Part| part.project_in(&task.command.folder).is_some();
    let by_tools =
        parts.iter().position(|part| is_here(part) && has_word(&task.recipe, part.ecosystem.programs));
    by_tools.or(parts.iter().position(is_here))
}

/// A task as a command of `project`.
fn for_project(task: &Task, project: &Project) -> Option<Command> {
    let mut command = task.command.clone();
    // By convention `make install` copies the product into the system. It sets up only if it runs what does.
    if command.purpose == Purpose::Install && command.standing != Standing::OnlyFromCi {
        let own = project.commands.iter().filter(|own| own.purpose == Purpose::Install);
        let mut spellings = own.flat_map(|own| [&own.line].into_iter().chain(&own.spellings));
        let is_in_recipe = |word: &str| has_word(&task.recipe, &[word]);
        let installs = spellings.any(|it| it.contains(' ') && words(it).take(2).all(is_in_recipe));
        if !installs {
            return None;
        }
    }
    if let Some(launcher) = project.launcher {
        let launched = |line: &str| [launcher, " ", line].concat();
        let spellings: Vec<String> = command.spellings.iter().map(|spelling| launched(spelling)).collect();
        // A recipe that calls the environment's programs by their bare names works only inside it.
        let program = launcher.split(' ').next().unwrap_or_default();
        if task.recipe.is_empty()
            || has_word(&task.recipe, &[program, "venv"])
            || task.recipe.contains(['$', '{'])
        {
            command.spellings.extend(spellings.into_iter().chain([launched(&command.line)]));
        } else {
            command.line = launched(&command.line);
        }
    }
    Some(command)
}

/// Among C projects, and wherever make is the build system, that is the usual name for the tests.
fn take_make_check_for_tests(tasks: &mut [Task]) {
    for Task { command, .. } in tasks {
        if command.line == "make check" && command.purpose == Purpose::Check {
            command.purpose = Purpose::Test;
        }
    }
}

/// `part` is the part's label and whether it is the main one, where the repository has more than one project.
fn write(document: &mut Document, scope: Folder, choices: &[Choice], part: Option<(&str, bool)>) {
    for Choice { command, run, any_run } in choices {
        let (line, file) = match run {
            Some(CiRun { job, step, usage: Use::Verbatim }) => (&step.text, &job.file),
            Some(CiRun { job, usage: Use::Trimmed(line), .. }) => (line, &job.file),
            _ => (&command.line, &command.file),
        };
        let from_root = match command.folder.as_str() {
            "" => line.clone(),
            folder if shell::is_plain(folder) => format!("(cd {folder} && {line})"),
            _ => continue,
        };
        let Some(key) = free_key(document, command, scope.path, part) else { continue };
        document.add(&key, &from_root, file);
        let chosen = run.iter().map(|run| (run.job, run.step));
        let mut steps = chosen.chain(ci::steps(scope.jobs));
        let same = steps.find(|(_, step)| step.text == *line && step.folder == command.folder);
        if let Some((job, step)) = same.filter(|_| document.has(&key)) {
            document.confirmed.insert(from_root, format!("{}:{}", job.file, step.line));
        }
        if let Some(run) = any_run.as_ref().filter(|_| command.purpose == Purpose::Test) {
            preparation::add(document, run.job, run.step);
        }
    }
}

/// `commands.test` for the main part, else `commands.test_backend` after its folder or `commands.test_rust`.
fn free_key(
    document: &Document,
    command: &Command,
    scope: &str,
    part: Option<(&str, bool)>,
) -> Option<String> {
    let (_, purpose) = Purpose::ALL.into_iter().find(|(purpose, _)| *purpose == command.purpose)?;
    let plain = ["commands.", purpose].concat();
    let is_below = command.folder.len() > scope.len();
    let named = |name: &str| [&plain, "_", &words(name).collect::<Vec<_>>().join("_")].concat();
    let keys = match part {
        Some((label, _)) if is_below => {
            vec![named(path::name_of(&command.folder)), named(&[&command.folder, " ", label].concat())]
        }
        Some((label, false)) => vec![named(label)],
        _ => vec![plain.clone()],
    };
    keys.into_iter().find(|key| !document.has(key))
}
