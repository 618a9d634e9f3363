//! What CI runs on an ordinary push or pull request.

mod circleci;
mod environment;
mod github;
mod gitlab;
mod names;

use std::collections::BTreeMap;

use super::files::Files;
pub use environment::variable;
use repository::path;
use syntax::manifest::Value;
use syntax::shell::{self, Runs, SimpleCommand};
use syntax::text;

/// Where each provider of CI keeps its configuration: a folder or a file.
const PROVIDERS: [(&str, &str); 9] = [
    (".github/workflows", "GitHub Actions"),
    (".gitea/workflows", "Gitea Actions"),
    (".forgejo/workflows", "Forgejo Actions"),
    (gitlab::FILE, "GitLab CI"),
    (circleci::FILE, "CircleCI"),
    (".woodpecker.yml", "Woodpecker CI"),
    (".woodpecker", "Woodpecker CI"),
    ("azure-pipelines.yml", "Azure Pipelines"),
    ("Jenkinsfile", "Jenkins"),
];

/// Stands in a script for an expression whose value is not known. No command with a variable in it is offered.
pub const UNKNOWN: &str = "$UNKNOWN";

pub const GITLAB_FILE: &str = gitlab::FILE;

/// Tried where `.github` is not listed, the commonest first.
pub const USUAL_WORKFLOWS: [&str; 8] = [
    ".github/workflows/ci.yml",
    ".github/workflows/test.yml",
    ".github/workflows/tests.yml",
    ".github/workflows/ci.yaml",
    ".github/workflows/test.yaml",
    ".github/workflows/build.yml",
    ".github/workflows/main.yml",
    ".github/workflows/lint.yml",
];

const MOST_WORKFLOWS: usize = 5;
const MOST_CALLED_WORKFLOWS: usize = 3;
const MOST_ACTIONS: usize = 3;
/// Scripts that are parsed and commands that are kept, together, over all workflows.
const MOST_STEPS: usize = 1500;

#[derive(Default)]
pub struct Job {
    pub file: String,
    /// The names of the containers that run beside it, such as `postgres`.
    pub services: Vec<String>,
    pub steps: Vec<Step>,
}

/// One simple command.
pub struct Step {
    /// As written, except that each `${{ … }}` is replaced.
    pub text: String,
    /// The assignments before the program, such as `CI=1`.
    pub variables: Vec<String>,
    /// Never empty.
    pub words: Vec<String>,
    /// Whether it is part of a pipeline, or has a redirection or a wrapper.
    pub is_wired: bool,
    pub folder: String,
    /// The job's workflow, or an action that the job uses.
    pub file: String,
    pub line: usize,
    /// Where the script that holds it starts.
    script_line: usize,
    /// Whether it runs only sometimes, or on a special platform or toolchain.
    pub is_special: bool,
}

/// Each provider of CI that the repository configures, and a file that shows it.
pub fn providers<'a>(files: &'a Files) -> Vec<(&'static str, &'a str)> {
    let file_at = |place: &'static str| {
        let read = files.paths_read().into_iter().find(|file| path::is_within(file, place));
        let is_file = !place.ends_with("/workflows") && files.has(place);
        // A bot or a scanner is not the project's CI.
        let is_ci = |file: &&str| !names::is_only_a_chore(path::name_of(file));
        files.under(place).iter().copied().find(is_ci).or(read).or(is_file.then_some(place))
    };
    PROVIDERS.iter().filter_map(|&(place, name)| Some((name, file_at(place)?))).collect()
}

/// The workflows whose names suggest that they run the tests and checks, the likeliest first.
pub fn choose_workflows(files: &Files) -> Vec<String> {
    let mut candidates = Vec::new();
    for (folder, _) in PROVIDERS.iter().filter(|(place, _)| place.ends_with("/workflows")) {
        for name in files.names_in(folder).into_iter().take(500) {
            let stem = name.strip_suffix(".yml").or(name.strip_suffix(".yaml"));
            candidates.extend(stem.and_then(names::workflow_rank).map(|rank| (*folder, name, rank)));
        }
    }
    candidates.sort_by_key(|(_, name, rank)| (*rank, name.len()));
    let best = candidates.into_iter().take(MOST_WORKFLOWS).map(|(folder, name, _)| path::join(folder, name));
    let hidden = USUAL_WORKFLOWS.into_iter().filter(|file| files.is_in_doubt(file));
    best.chain(hidden.chain([gitlab::FILE, circleci::FILE]).map(String::from))
        .filter(|file| files.may_have(file))
        .collect()
}

fn is_actions_workflow(file: &str) -> bool {
    PROVIDERS.iter().any(|(place, _)| path::folder_of(file) == *place)
}

/// The workflows and actions that the workflows already read call or include.
pub fn called_files(files: &Files) -> Vec<String> {
    let read = files.paths_read();
    let (mut called, mut actions) = (gitlab::included(files.parsed(gitlab::FILE)), Vec::new());
    for file in read.iter().filter(|file| is_actions_workflow(file)) {
        called.extend(github::called(files.parsed(file)));
        actions.extend(github::actions_used(files.parsed(file), files));
    }
    let rank = |file: &str| names::workflow_rank(path::name_of(file).split('.').next()?);
    called.retain(|file| !read.contains(file) && files.may_have(file) && rank(file).is_some());
    called.sort_by_key(|file| (rank(file), *file));
    called.dedup();
    actions.sort_by_cached_key(|file| (names::action_rank(file), file.clone()));
    actions.dedup();
    actions.retain(|file| names::action_rank(file).is_some());
    let called = called.into_iter().take(MOST_CALLED_WORKFLOWS).map(String::from);
    called.chain(actions.into_iter().take(MOST_ACTIONS)).collect()
}

/// The jobs of the workflows that were read, in that order.
pub fn jobs(files: &Files) -> Vec<Job> {
    let included = gitlab::included(files.parsed(gitlab::FILE));
    let mut reader = JobReader {
        files,
        jobs: Vec::new(),
        steps_left: MOST_STEPS,
        file: String::new(),
        lines: BTreeMap::new(),
    };
    for file in files.paths_read() {
        let read = match file {
            circleci::FILE => circleci::read,
            _ if file == gitlab::FILE || included.contains(&file) => gitlab::read,
            _ if is_actions_workflow(file) => github::read,
            _ => continue,
        };
        reader.file = file.into();
        read(files.parsed(file), &mut reader);
    }
    reader.jobs
}

pub fn steps(jobs: &[Job]) -> impl Iterator<Item = (&Job, &Step)> {
    jobs.iter().flat_map(|job| job.steps.iter().map(move |step| (job, step)))
}

/// Collects jobs as each provider's reader walks its workflow.
struct JobReader<'a> {
    files: &'a Files<'a>,
    jobs: Vec<Job>,
    steps_left: usize,
    /// The file that is being walked.
    file: String,
    /// The lines of each file, by its path. They are split once, to find the line of each command.
    lines: BTreeMap<String, Vec<&'a str>>,
}

impl JobReader<'_> {
    /// `images` are those of its service containers, such as `docker.io/library/postgres:17`.
    fn start_job(&mut self, images: &[&str]) {
        let names = images.iter().filter_map(|image| path::name_of(image).split([':', '@']).next());
        let services = names.filter(|name| shell::is_plain(name) && *name != "docker").map(String::from);
        self.jobs.push(Job { file: self.file.clone(), services: services.collect(), steps: Vec::new() });
    }

    /// Adds the commands of `script` to the job. `folder` follows each `cd`, and is `None` once it is unknown.
    /// `expand` replaces the provider's own expressions in it.
    fn add_script(
        &mut self,
        script: &Value,
        expand: &dyn Fn(&str) -> String,
        folder: &mut Option<String>,
        is_special: bool,
    ) {
        let (Value::Text { text, line }, Some(job)) = (script, self.jobs.last_mut()) else { return };
        if self.steps_left == 0 {
            return;
        }
        let commands = shell::commands_from(&expand(text), folder).unwrap_or_default();
        // A script costs a step even if it has none, so that the number of scripts that are parsed is bounded too.
        self.steps_left -= 1;
        let split = || self.files.text_or_empty(&self.file).lines().collect();
        let lines = self.lines.entry(self.file.clone()).or_insert_with(split);
        let lines = lines.get((*line as usize).saturating_sub(1)..).unwrap_or_default();
        for mut command in commands.into_iter().take(self.steps_left) {
            self.steps_left -= 1;
            let script_line = *line as usize;
            let line = script_line + lines_above(&command, lines);
            strip_wrapper(&mut command);
            let SimpleCommand { text, variables, words, folder, runs, is_wired, .. } = command;
            if let Some(folder) = folder.filter(|_| runs != Runs::AsFallback) {
                let is_special = is_special || runs == Runs::Sometimes;
                let file = self.file.clone();
                job.steps.push(Step {
                    text,
                    variables,
                    words,
                    is_wired,
                    folder,
                    file,
                    line,
                    script_line,
                    is_special,
                });
            }
        }
    }
}

/// Takes off a wrapper that only gives a command its tools or a display. What is left is not CI's own line.
fn strip_wrapper(command: &mut SimpleCommand) {
    #[rustfmt::skip]
    const WRAPPERS: &[&[&str]] = &[
        &["nix", "develop", "-c"], &["nix", "develop", "--command"], &["mise", "exec", "--"], &["mise", "x", "--"],
        &["xvfb-run", "-a"], &["xvfb-run", "--auto-servernum"], &["xvfb-run"], &["dbus-run-session", "--"],
    ];
    let wraps = |wrapper: &&&[&str]| command.text.starts_with(&(wrapper.join(" ") + " "));
    if let Some(wrapper) = WRAPPERS.iter().find(wraps) {
        command.text.drain(..=wrapper.join(" ").len());
        command.words.drain(..wrapper.len());
        command.is_wired = true;
    }
}

/// How many of `lines` are above `command`. They are those of a YAML file, from where the script starts.
///
/// YAML may have dropped a `|` line above the script, and with `>` it has joined lines, so the command may be further
/// down than the script alone says.
fn lines_above(command: &SimpleCommand, lines: &[&str]) -> usize {
    const MOST_LINES_SEARCHED: usize = 20;
    let words_on = |index: usize| {
        let line = lines.get(index).filter(|line| !line.trim_start().starts_with('#'));
        text::words(line.map_or("", |line| &line[..line.floor_char_boundary(400)]))
    };
    let first_words: Vec<&str> = text::words(&command.text).take(3).collect();
    let starts_on = |&index: &usize| {
        let onward: Vec<&str> = words_on(index).chain(words_on(index + 1)).collect();
        (0..words_on(index).count()).any(|at| onward[at..].starts_with(&first_words))
    };
    let earliest = command.lines_above;
    // An expression among its first words has been replaced, so only the program is there to find.
    let has_program = |&index: &usize| words_on(index).any(|word| Some(&word) == first_words.first());
    let searched = earliest..earliest + MOST_LINES_SEARCHED;
    searched.clone().find(starts_on).or(searched.take(2).find(has_program)).unwrap_or(earliest)
}
