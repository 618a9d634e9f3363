//! One command for each purpose and part, from those that manifests and task runners offer.

use super::choice::{Choice, Chooser, CiRun};
use super::naming::{Naming, record_commands};
use super::pruning::{OwnWay, defer_to, is_tested_by_own_program, keep_essentials, own_way_to_test};
use super::targets::{for_project, keep_real_checks, part_served};
use super::{one_test, preparation, record};
use crate::ecosystems::Options;
use crate::findings::{Claim, Offer, Project, Purpose};
use crate::folder::Folder;
use crate::languages::Language;
use crate::parts::Part;
use crate::runners::{self, Task};
use crate::tasks;
use facts::{Command, Convention, ProjectFacts};
use syntax::text::has_word;

/// Returns the index of each part that got no command.
pub fn add(facts: &mut ProjectFacts, scope: Folder, parts: &[Part]) -> Vec<usize> {
    let mut tasks = runners::tasks(scope);
    for project in parts.iter().flat_map(Part::projects).filter(|project| project.folder != scope.path) {
        if !tasks.iter().any(|task| task.offer.folder == project.folder) {
            tasks.extend(runners::tasks(Folder { path: &project.folder, ..scope }));
        }
    }
    let main = parts.first().filter(|part| part.is_main);
    keep_real_checks(&mut tasks, main.is_none_or(|main| main.ecosystem.languages.contains(&Language::C)));
    // Where the main project is not in this folder, or has no reader, the folder's tasks speak for the whole.
    let is_for_the_whole = |task: &Task| {
        let served = part_served(task, parts).map(|index| &parts[index]);
        let is_main_here = main.is_some_and(|main| main.project_in(scope.path).is_some());
        task.offer.folder == scope.path
            && !is_main_here
            && served.is_none_or(|part| !has_word(&task.recipe, part.ecosystem.programs))
    };
    let (whole, tasks): (Vec<Task>, Vec<Task>) = tasks.into_iter().partition(is_for_the_whole);
    // Beside a main project, a task such as `test-frontend` is not for the whole.
    let is_general = |offer: &Offer| {
        let has_plain_name = offer.claim <= Claim::Target || offer.line.ends_with(" check");
        main.is_none()
            || has_plain_name
            || offer.script.is_empty() && tasks::side_named(&offer.line).is_none()
    };
    let whole = whole.into_iter().map(|task| task.offer).filter(is_general);
    // By convention `make install` copies the product into the system.
    let whole = [whole.filter(|offer| !has_word(&offer.line, &["install", "init", "sync"])).collect()];
    let for_the_whole = Chooser::new(scope, &Options::NONE).choose_all(&whole);
    record_commands(facts, scope, &for_the_whole, Naming::Plain);

    let mut test_runs = runs_of_tests(&for_the_whole);
    let mut own_way = own_way_to_test(&for_the_whole);
    let (mut idle, mut main_test) = (Vec::new(), None);
    for (index, part) in parts.iter().enumerate() {
        let served: Vec<&Task> =
            tasks.iter().filter(|task| part_served(task, parts) == Some(index)).collect();
        let offers = offers(part, scope.path, &served);
        let mut choices = Chooser::new(scope, &part.ecosystem.options).choose_all(&offers);
        if part.is_main && own_way.is_none() {
            let by_own_program = is_tested_by_own_program(scope.jobs, &part.root.folder);
            own_way = own_way_to_test(&choices).or(by_own_program.then_some(OwnWay::Script));
        }
        if let Some(own_way) = own_way {
            defer_to(own_way, &mut choices, part, scope.path);
        }
        let naming = if !part.is_main {
            keep_essentials(&mut choices, scope, part, main, main_test.as_deref());
            Naming::Other(part.ecosystem.label)
        } else if parts.len() == 1 && part.members.is_empty() && facts.commands.is_empty() {
            Naming::Plain
        } else {
            Naming::Main(part.ecosystem.label)
        };
        let first_new = facts.commands.len();
        record_commands(facts, scope, &choices, naming);
        test_runs.extend(runs_of_tests(&choices));
        if part.is_main {
            let test = choices.iter().find(|choice| choice.offer.purpose == Purpose::Test);
            main_test = test.map(|test| test.offer.script.clone());
            add_one_test(facts, first_new, part.leading_project(scope.path), &choices);
        }
        idle.extend(choices.is_empty().then_some(index));
    }
    add_tool_install(facts);
    test_runs.iter().for_each(|runs| preparation::add(facts, runs));
    idle
}

/// For each test command among `choices`, where CI runs it.
fn runs_of_tests<'a>(choices: &[Choice<'_, 'a>]) -> Vec<Vec<CiRun<'a>>> {
    choices.iter().map(|choice| choice.test_runs.clone()).collect()
}

/// Pixi and mise fetch a project's tools, which is all the installing there is where nothing else was found.
fn add_tool_install(facts: &mut ProjectFacts) {
    let install_for = |command: &Command| {
        let runner = ["pixi", "mise"]
            .into_iter()
            .find(|runner| command.line.starts_with(&format!("{runner} run ")))?;
        let line = format!("{runner} install");
        Some(Command { purpose: Purpose::Install, line, run_by_ci: None, ..command.clone() })
    };
    if let Some(install) = facts.commands.iter().find_map(install_for)
        && facts.commands.iter().all(|known| known.name() != install.name())
    {
        facts.commands.insert(0, install);
    }
}

/// `first_new` is where the commands for `choices` start.
fn add_one_test(facts: &mut ProjectFacts, first_new: usize, project: &Project, choices: &[Choice]) {
    let test = facts.commands[first_new..].iter().find(|command| command.purpose == Purpose::Test);
    let offer = choices.iter().map(|choice| choice.offer).find(|offer| offer.purpose == Purpose::Test);
    let Some((test, offer)) = test.zip(offer) else { return };
    // A reader's line is for the bare tool, which may lack what a task sets up.
    let from_reader = project
        .one_test
        .clone()
        .filter(|_| !offer.is_task)
        .map(|line| Command { line, ..test.clone() }.line_from_root());
    let from_command = one_test::line(test, offer).filter(|_| !project.has_test_plugin);
    if let Some(line) = from_command.or(from_reader) {
        record::convention(facts, Convention::OneTest, &format!("`{line}`"), test.evidence.clone());
    }
}

/// The commands of each project of a part. The user's own member speaks first, and the root where it is silent.
/// Other members come last, and only with their tests.
fn offers(part: &Part, scope: &str, tasks: &[&Task]) -> Vec<Vec<Offer>> {
    let own = part.leading_project(scope);
    let others = part.projects().filter(|project| project.folder != own.folder);
    let mut offers = Vec::new();
    for project in [own].into_iter().chain(others) {
        let mut offered = project.offers.clone();
        let its_tasks = tasks.iter().filter(|task| task.offer.folder == project.folder);
        offered.extend(its_tasks.filter_map(|task| for_project(task, project)));
        if project.folder != own.folder && project.folder != part.root.folder {
            offered.retain(|offer| offer.purpose == Purpose::Test);
        }
        offers.push(offered);
    }
    offers
}
