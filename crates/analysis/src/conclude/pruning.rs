//! Chosen commands that are left out after all, for being in doubt or not worth their line.

use syntax::text::has_word;

use super::choice::Choice;
use crate::ci::{self, Job};
use crate::ecosystems::Nesting;
use crate::findings::Purpose;
use crate::folder::Folder;
use crate::layout;
use crate::parts::Part;
use crate::tasks::Body;

/// How a project runs its tests, where a test runner alone does not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OwnWay {
    Script,
    /// In containers, or in an environment that Pixi makes.
    Environment,
}

pub fn own_way_to_test(choices: &[Choice]) -> Option<OwnWay> {
    let Choice { offer, run, .. } = choices.iter().find(|choice| choice.offer.purpose == Purpose::Test)?;
    let body = Body::of(&offer.script);
    let is_opaque = !body.does(Purpose::Test) && (run.is_some() || !offer.script.trim().is_empty());
    match offer.is_task {
        true if body.uses_containers || offer.line.starts_with("pixi ") => Some(OwnWay::Environment),
        true if is_opaque => Some(OwnWay::Script),
        _ => None,
    }
}

/// Whether CI runs the tests in `folder` through a program of the project's own making, such as `tide-test-spec`
/// from its Nix shell, which is not there to be run in a plain checkout.
pub fn is_tested_by_own_program(jobs: &[Job], folder: &str) -> bool {
    let is_own_program = |program: &String| !program.contains(['/', '.']) && program.contains("-test-");
    ci::steps(jobs)
        .any(|(_, step)| step.folder == folder && !step.is_special && is_own_program(&step.words[0]))
}

/// A bare tool may lack what the project's own way sets up, so it stays only where CI runs it, or it is far enough off.
pub fn defer_to(own_way: OwnWay, choices: &mut Vec<Choice>, part: &Part, scope: &str) {
    let is_backed = |choice: &Choice| choice.run.is_some() || choice.offer.is_task;
    let is_covered = own_way == OwnWay::Environment || !part.is_main && part.root.folder == scope;
    if is_covered && !choices.iter().any(is_backed) {
        choices.clear();
    } else if part.is_main {
        // A target builds what it needs. A script that was not read may count on the usual build.
        let is_a_target = |it: &Choice| it.offer.purpose == Purpose::Test && !it.offer.script.is_empty();
        let builds_itself = choices.iter().any(is_a_target);
        choices.retain(|choice| match choice.offer.purpose {
            Purpose::Test | Purpose::Dev => is_backed(choice),
            Purpose::Build => is_backed(choice) || !builds_itself,
            _ => true,
        });
    }
}

/// Every line is read on every task, so a part beside the main one gets only what it takes to change it safely.
/// `main_test` is what the main part's test task runs, if it has one.
pub fn keep_essentials(
    choices: &mut Vec<Choice>,
    scope: Folder,
    part: &Part,
    main: Option<&Part>,
    main_test: Option<&str>,
) {
    let main_programs =
        main.filter(|main| main.ecosystem != part.ecosystem).map_or(&[][..], |it| it.ecosystem.programs);
    // A project with next to no code of its own is there to build something, or to hold tools.
    let is_only_tooling = main.is_some_and(|main| part.source_count * 20 < main.source_count);
    let is_at_the_root = main.is_some_and(|main| main.root.folder == part.root.folder);
    // A second build system beside the main one usually packages the same code, or one piece of it.
    let installs_packages = part.ecosystem.nesting == Nesting::Project && choices.iter().any(is_install);
    if is_at_the_root && !installs_packages {
        choices.retain(|choice| choice.run.is_some());
    }
    // A small part is often a plugin, a wrapper or a website. One that is a side of the product must be installed, but
    // its `test` script may be a template's that nobody has kept working.
    let is_minor = main.is_some_and(|main| !part.is_a_half_beside(main));
    let is_a_side =
        is_at_the_root || part.root.folder == scope.path || layout::is_named_like_a_part(&part.root.folder);
    choices.retain(|choice| {
        let is_an_own_test = choice.offer.purpose == Purpose::Test && choice.offer.is_task;
        !is_minor || is_a_side && (choice.is_borne_out || !is_an_own_test)
    });
    // The main test command may be a task that runs this part's tools.
    if main_test.is_some_and(|script| has_word(script, part.ecosystem.programs)) && !part.root.is_auxiliary {
        choices.retain(|choice| choice.offer.purpose != Purpose::Test || choice.offer.is_task);
    }
    choices.retain(|Choice { offer, run, .. }| match offer.purpose {
        Purpose::Install => true,
        Purpose::Build => !is_only_tooling || offer.is_task || run.is_some(),
        Purpose::Test => {
            (!is_only_tooling || run.is_some() && !part.root.is_auxiliary)
                && !has_word(&offer.script, main_programs)
        }
        Purpose::Lint | Purpose::Typecheck => !is_only_tooling && run.is_some(),
        _ => false,
    });
    if (is_at_the_root || is_minor) && choices.iter().all(is_install) {
        choices.clear();
    }
    // The main project often builds and tests a side by its own means. The side's own commands are then run by nobody,
    // but it is real code that must be installed. So this comes after the check above, and may leave the install alone.
    if main.is_some() && !scope.jobs.is_empty() {
        choices.retain(|choice| is_install(choice) || choice.run.is_some());
    }
}

fn is_install(choice: &Choice) -> bool {
    choice.offer.purpose == Purpose::Install
}
