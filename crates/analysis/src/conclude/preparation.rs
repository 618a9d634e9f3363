//! What CI sets up before it runs the tests. These become warnings and not commands, since copying a file of
//! settings or loading a schema would overwrite what a contributor's checkout already has.

use facts::{Evidence, ProjectFacts, Purpose};

use super::choice::CiRun;
use super::record;
use crate::ci::Step;
use syntax::shell;
use syntax::text::{has_word, words};

const MOST_STEPS: usize = 5;
/// How many of the jobs that run the tests are searched for what they all set up.
const MOST_JOBS: usize = 8;
const PACKAGE_MANAGERS: [&str; 4] = ["npm", "pnpm", "yarn", "bun"];

/// `runs` are CI's runs of one test command. Only what all of them have is named, since the rest serves just one
/// job's database, browser or platform.
pub fn add(facts: &mut ProjectFacts, runs: &[CiRun]) {
    let runs: Vec<&CiRun> = runs.iter().filter(|run| !is_a_suite_apart(run.step)).collect();
    let Some(first) = runs.first() else { return };
    let tests = match first.step.folder.as_str() {
        "" => "the tests".into(),
        folder => format!("the tests in {folder}/"),
    };
    let services = common_to(&runs, services);
    let mut steps = common_to(&runs, |run| steps_needed(facts, run));
    let mut warn = |warning: String| record::warn(facts, &warning, Evidence::file(&first.job.file));
    if !services.is_empty() {
        warn(format!("CI runs {tests} with these services: {}.", services.join(", ")));
    }
    let more = if steps.len() > MOST_STEPS { " and more" } else { "" };
    steps.truncate(MOST_STEPS);
    if !steps.is_empty() {
        warn(format!("Before {tests}, CI runs `{}`{more}.", steps.join("`, `")));
    }
}

/// What such a suite needs says nothing of the everyday one.
fn is_a_suite_apart(test: &Step) -> bool {
    let mut named = test.words.iter().take_while(|word| !word.contains("ignore") && *word != "-m");
    named.any(|word| has_word(word, &["browser", "compat", "e2e", "integ", "integration"]))
}

/// What `needs` gives for every job. Of a job's runs only the first counts.
fn common_to(runs: &[&CiRun], needs: impl Fn(&CiRun) -> Vec<String>) -> Vec<String> {
    let jobs = runs.chunk_by(|a, b| std::ptr::eq(a.job, b.job)).take(MOST_JOBS);
    let common = jobs.map(|runs| needs(runs[0])).reduce(|mut common, next| {
        common.retain(|need| next.contains(need));
        common
    });
    let mut common = common.unwrap_or_default();
    common.dedup();
    common
}

fn steps_before<'a>(run: &CiRun<'a>) -> impl Iterator<Item = &'a Step> {
    run.job.steps.iter().take_while(|step| !std::ptr::eq(*step, run.step)).filter(|step| !step.is_special)
}

fn services(run: &CiRun) -> Vec<String> {
    let started = steps_before(run).flat_map(started_services).map(String::from);
    run.job.services.iter().cloned().chain(started).collect()
}

fn steps_needed(facts: &ProjectFacts, run: &CiRun) -> Vec<String> {
    let is_offered = |step: &Step| {
        let installs = facts.commands.iter().filter(|command| command.purpose == Purpose::Install);
        installs
            .filter(|it| it.folder == step.folder)
            .any(|it| it.line.split(' ').next() == Some(&step.words[0]))
    };
    // A front end is often built first, to be embedded in the program under test.
    let is_needed = |step: &Step| runs_a_build_script(step) || installs_packages(step) && !is_offered(step);
    let lines = steps_before(run).filter_map(|step| match &step.folder {
        folder if *folder == run.step.folder => {
            (prepares(step) || is_needed(step)).then(|| step.text.clone())
        }
        folder => (run.step.folder.is_empty() && shell::is_plain(folder) && is_needed(step))
            .then(|| format!("(cd {folder} && {})", step.text)),
    });
    lines.collect()
}

fn started_services(step: &Step) -> Vec<&str> {
    let words: Vec<&str> = step.words.iter().map(String::as_str).filter(|word| *word != "sudo").collect();
    let names = match words.as_slice() {
        ["docker", "compose", "up", names @ ..] | ["docker-compose", "up", names @ ..] => names,
        ["systemctl", "start", names @ ..] => names,
        _ => &[],
    };
    let is_name = |name: &&str| shell::is_plain(name) && name.starts_with(char::is_alphabetic);
    names.iter().copied().filter(is_name).map(|name| name.trim_end_matches(".service")).collect()
}

/// A compiler's test command builds what it needs. A package's script and CTest do not.
fn runs_a_build_script(step: &Step) -> bool {
    let is_a_build = |word: &String| match step.words[0].as_str() {
        program if PACKAGE_MANAGERS.contains(&program) => {
            !word.starts_with('-')
                && !word.contains(['/', '.'])
                && matches!(words(word).next(), Some("build" | "compile"))
        }
        // A runner's plain `build` makes the product, which its tests seldom need.
        "make" | "just" | "task" | "mise" => {
            word != "build"
                && !word.contains(['=', '/'])
                && has_word(word, &["build"])
                && !has_word(word, &["docs"])
        }
        "cmake" => word == "--target" && has_word(&step.text, &["test", "tests"]),
        _ => false,
    };
    step.words.iter().any(is_a_build) && !step.text.contains(['$', '`', '\n'])
}

/// Whether it installs what a `package.json` lists, and not some tool by its name.
fn installs_packages(step: &Step) -> bool {
    let operands: Vec<&str> =
        step.words.iter().map(String::as_str).filter(|it| !it.starts_with('-')).collect();
    let is_install = matches!(operands[..], ["yarn"] | [_, "ci" | "i" | "install"]);
    is_install
        && PACKAGE_MANAGERS.contains(&operands[0])
        && is_plain(step)
        && !has_word(&step.text, &["g", "global", "v", "version"])
}

fn is_plain(step: &Step) -> bool {
    step.words.iter().all(|word| shell::is_plain(word.trim_start_matches('-')))
}

fn prepares(step: &Step) -> bool {
    #[rustfmt::skip]
    const SIGNS: &[&str] = &[
        "assets:precompile", "build_runner", "codegen", "collectstatic", "compilemessages", "db:", "ecto.", "generate",
        "migrate", "playwright install", "submodule", "test.setup",
    ];
    is_plain(step)
        && match step.words[0].as_str() {
            "cp" => has_word(&step.text, &["env", "example", "sample", "dist"]),
            "mkdir" => step.words.last().is_some_and(|folder| {
                !folder.starts_with('/') && !has_word(folder, &["coverage", "reports", "results"])
            }),
            _ => SIGNS.iter().any(|sign| step.text.contains(sign)),
        }
}
