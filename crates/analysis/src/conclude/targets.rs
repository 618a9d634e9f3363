//! A task runner knows nothing of the projects around it. This tells which of them each of its tasks serves, and
//! how the task must be run there.

use repository::path;
use syntax::text::{has_word, words};

use crate::findings::{Claim, Offer, Project, Purpose};
use crate::languages::Language;
use crate::parts::Part;
use crate::runners::Task;
use crate::tasks::{self, Body};

/// The part that a task is named for, else the one whose tools it runs, else the first in its folder.
pub fn part_served(task: &Task, parts: &[Part]) -> Option<usize> {
    let is_here = |part: &Part| part.project_in(&task.offer.folder).is_some();
    // A recipe that only calls npm or one of its rivals is for the JavaScript part, whatever its name.
    let only_runs_scripts = Body::of(&task.recipe).only_runs_package_scripts;
    if let Some(label) = tasks::side_named(&task.offer.line).or(only_runs_scripts.then_some("js")) {
        return parts.iter().position(|part| is_here(part) && part.ecosystem.label == label);
    }
    // A `test` that does more than run one side's runner is for the whole, whichever tools it names.
    let Offer { purpose, claim, script, .. } = &task.offer;
    if *purpose == Purpose::Test && *claim <= Claim::Target && !Body::of(script).is_all_known() {
        return parts.iter().position(is_here);
    }
    let by_tools =
        parts.iter().position(|part| is_here(part) && has_word(&task.recipe, part.ecosystem.programs));
    by_tools.or(parts.iter().position(is_here))
}

/// A task as a command of `project`.
pub fn for_project(task: &Task, project: &Project) -> Option<Offer> {
    let mut offer = task.offer.clone();
    if offer.purpose == Purpose::Install && !installs_dependencies(&task.recipe, project) {
        return None;
    }
    // The ecosystem's own commands are the safer ones here, unless CI shows that the task works in a plain checkout.
    if offer.purpose == Purpose::Install || needs_other_environment(&task.recipe, project) {
        offer.claim = offer.claim.max(Claim::Unproven);
    }
    // Pixi runs its tasks in an environment of its own.
    if let Some(launcher) = project.launcher.filter(|_| !offer.line.starts_with("pixi ")) {
        let launched = |line: &str| [launcher, " ", line].concat();
        let spellings: Vec<String> = offer.spellings.iter().map(|spelling| launched(spelling)).collect();
        // A recipe that calls the environment's programs by their bare names works only inside it.
        let program = launcher.split(' ').next().unwrap_or_default();
        if task.recipe.is_empty()
            || has_word(&task.recipe, &[program, "venv"])
            || task.recipe.contains(['$', '{'])
        {
            offer.spellings.extend(spellings.into_iter().chain([launched(&offer.line)]));
        } else {
            offer.line = launched(&offer.line);
        }
    }
    Some(offer)
}

/// Whether an `install` target runs the project's own install command. By convention, such a target copies the
/// product into the system instead.
fn installs_dependencies(recipe: &str, project: &Project) -> bool {
    let own = project.offers.iter().filter(|own| own.purpose == Purpose::Install);
    let mut spellings = own.flat_map(Offer::lines);
    let is_for_python = project.language == Some(Language::Python) && has_word(recipe, &["pip", "venv"]);
    (is_for_python || spellings.any(|spelling| runs(recipe, spelling)))
        && !has_word(recipe, &["DESTDIR", "usr"])
}

/// Whether a recipe runs programs from a Python environment that neither it nor the project's manager makes.
fn needs_other_environment(recipe: &str, project: &Project) -> bool {
    let is_made_by_uv =
        |folder: &str| folder == ".venv" && project.launcher.is_some_and(|it| it.starts_with("uv "));
    let mut folders =
        recipe.split_whitespace().filter_map(|word| Some(path::name_of(word.split_once("/bin/")?.0)));
    folders.any(|folder| has_word(folder, &["venv", "env"]) && !is_made_by_uv(folder))
        && !["-m venv", "virtualenv ", "uv venv"].iter().any(|maker| recipe.contains(maker))
}

/// Whether `recipe` has the first two words of `line` side by side, as `$(PIP) install` has those of `pip install .`
fn runs(recipe: &str, line: &str) -> bool {
    let (wanted, recipe): (Vec<&str>, Vec<&str>) = (words(line).take(2).collect(), words(recipe).collect());
    let is_wanted = |pair: &[&str]| pair.iter().zip(&wanted).all(|(a, b)| a.eq_ignore_ascii_case(b));
    wanted.len() == 2 && recipe.windows(2).any(is_wanted)
}

/// Among C projects, and wherever make is the build system, `make check` is the usual name for the tests. Anywhere
/// else, a target called `check` counts only if it is seen to check something.
pub fn keep_real_checks(tasks: &mut Vec<Task>, is_built_by_make: bool) {
    tasks.retain_mut(|Task { offer, recipe }| {
        if offer.purpose != Purpose::Check {
            return true;
        }
        if offer.line == "make check" && is_built_by_make {
            offer.purpose = Purpose::Test;
            return true;
        }
        let body = Body::of(recipe);
        [Purpose::Test, Purpose::Lint, Purpose::Typecheck, Purpose::FormatCheck]
            .into_iter()
            .any(|it| body.does(it))
    });
}
