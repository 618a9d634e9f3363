//! One command for each purpose and part, from those that manifests and task runners offer.

use super::ci_lines::{self, Use};
use super::document::Document;
use super::preparation;
use crate::faf::draft::ci::{Job, Step};
use crate::faf::draft::ecosystems::Options;
use crate::faf::draft::findings::{Command, Project, Purpose, Standing};
use crate::faf::draft::folder::Folder;
use crate::faf::draft::languages::Language;
use crate::faf::draft::parse::code::{has_word, words};
use crate::faf::draft::parse::shell;
use crate::faf::draft::parts::Part;
use crate::faf::draft::runners::{self, Task};
use crate::repository::path;

/// Commands of one purpose and project that are compared with CI.
const MOST_CANDIDATES: usize = 24;
/// Members whose own tests are named, where their workspace has no command for all of them.
const MOST_TESTED_MEMBERS: usize = 2;

struct Choice<'a> {
    command: Command,
    /// Where CI runs the command, or something like it.
    ci: Option<(&'a Job, &'a Step, Use)>,
    /// Where CI runs any of the commands that this one was chosen from.
    any_ci: Option<(&'a Job, &'a Step)>,
}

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
        let offered = tasks.into_iter().map(|task| task.command).collect();
        let choices = choose_all(&[offered], scope, &Options::NONE);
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
        let choices = choose_all(&offers, scope, &part.ecosystem.options);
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

/// For each purpose, the best command of the first project in `offers` that has one.
fn choose_all<'a>(offers: &[Vec<Command>], scope: Folder<'a>, options: &Options) -> Vec<Choice<'a>> {
    let choose = |purpose, test_job| {
        offers.iter().filter_map(move |offered| choose(offered, purpose, scope.jobs, options, test_job))
    };
    let mut tests: Vec<Choice> = choose(Purpose::Test, None).take(MOST_TESTED_MEMBERS).collect();
    if tests.first().is_some_and(|first| offers[0].iter().any(|own| own.file == first.command.file)) {
        tests.truncate(1);
    }
    let test_job = tests.first().and_then(|test| test.ci.as_ref()).map(|(job, ..)| *job);
    let mut choices: Vec<Choice> = Vec::new();
    for (purpose, _) in Purpose::ALL {
        let has = |purpose| choices.iter().any(|choice| choice.command.purpose == purpose);
        match purpose {
            Purpose::Test => choices.append(&mut tests),
            Purpose::Start if has(Purpose::Dev) => {}
            _ => choices.extend(choose(purpose, test_job).next()),
        }
    }
    choices
}

fn choose<'a>(
    offered: &[Command],
    purpose: Purpose,
    jobs: &'a [Job],
    options: &Options,
    test_job: Option<&Job>,
) -> Option<Choice<'a>> {
    let mut best: Option<([usize; 5], Choice)> = None;
    let mut any_ci = None;
    let candidates = || offered.iter().filter(|command| command.purpose == purpose);
    let (narrow, broad) =
        (|it: &&Command| it.standing == Standing::Narrow, |it: &&Command| it.standing != Standing::Narrow);
    for command in candidates().filter(broad).chain(candidates().filter(narrow)).take(MOST_CANDIDATES) {
        let ci = best_use(command, jobs, options, test_job);
        any_ci = any_ci.or(ci.as_ref().map(|(job, step, _)| (*job, *step)));
        let (strength, is_special) = match &ci {
            Some((_, step, Use::Verbatim | Use::Trimmed(_))) => (0, step.is_special),
            Some((_, step, Use::Related)) => (1, step.is_special),
            None => (2, false),
        };
        if command.standing >= Standing::OnlyFromCi && strength > 0 {
            continue;
        }
        // Where CI runs both a task and the tool itself, the task is what the project wants run.
        let is_bare_tool = ci.is_some() && !command.is_task;
        let rank = [
            usize::from(command.standing == Standing::Narrow),
            strength,
            usize::from(is_special),
            usize::from(is_bare_tool),
            command.standing as usize,
        ];
        if best.as_ref().is_none_or(|(best_rank, _)| rank < *best_rank) {
            best = Some((rank, Choice { command: command.clone(), ci, any_ci: None }));
        }
    }
    best.map(|(_, choice)| Choice { any_ci, ..choice })
}

/// The line of CI that says most about `command`.
fn best_use<'a>(
    command: &Command,
    jobs: &'a [Job],
    options: &Options,
    test_job: Option<&Job>,
) -> Option<(&'a Job, &'a Step, Use)> {
    let mut best: Option<([bool; 4], (&Job, &Step, Use))> = None;
    for job in jobs {
        let is_test_job = test_job.is_some_and(|test_job| std::ptr::eq(job, test_job));
        for step in &job.steps {
            let Some(mut usage) = ci_lines::use_of(command, step, options) else { continue };
            let is_own_line = step.text == command.line;
            // Another job's install may leave out what the tests need, and a special job's options may need
            // its platform or toolchain.
            if command.purpose == Purpose::Install && !is_test_job {
                if command.is_task && command.standing >= Standing::OnlyFromCi || usage == Use::Related {
                    continue;
                }
                let is_plain = !command.line.contains(" -")
                    && !step
                        .words
                        .iter()
                        .any(|word| options.with_value.iter().any(|it| word.starts_with(it)));
                if !is_own_line && (!is_plain || step.is_special) {
                    continue;
                }
            } else if step.is_special && !command.is_task && !is_own_line {
                usage = Use::Related;
            }
            let rank = [usage == Use::Related, step.is_special, !is_test_job, usage != Use::Verbatim];
            if best.as_ref().is_none_or(|(best_rank, _)| rank < *best_rank) {
                best = Some((rank, (job, step, usage)));
            }
        }
    }
    best.map(|(_, found)| found)
}

/// `part` is the part's label and whether it is the main one, where the repository has more than one project.
fn write(document: &mut Document, scope: Folder, choices: &[Choice], part: Option<(&str, bool)>) {
    for Choice { command, ci, any_ci } in choices {
        let (line, file) = match ci {
            Some((job, step, Use::Verbatim)) => (&step.text, &job.file),
            Some((job, _, Use::Trimmed(line))) => (line, &job.file),
            _ => (&command.line, &command.file),
        };
        let line = match command.folder.as_str() {
            "" => line.clone(),
            folder if shell::is_plain(folder) => format!("(cd {folder} && {line})"),
            _ => continue,
        };
        let Some(key) = free_key(document, command, scope.path, part) else { continue };
        document.add(&key, &line, file);
        let tests_in_ci = ci.as_ref().map(|(job, step, _)| (*job, *step)).or(*any_ci);
        if let Some((job, step)) = tests_in_ci.filter(|_| command.purpose == Purpose::Test) {
            preparation::add(document, job, step);
        }
        if let Some((job, step, usage)) = ci
            && (*usage == Use::Verbatim || step.text == command.line)
        {
            document.confirmed.insert(line, format!("{}:{}", job.file, step.line));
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
