//! What a task is for. A task is a command that a project names itself: a script in a manifest, or a target of a
//! task runner.
//!
//! Its name only suggests a purpose. What it runs, with all that it calls, can confirm or overrule that: `types` may
//! generate code, `lint` may rewrite files, and `build` may deploy. A task in doubt is not offered.

mod body;
mod names;

pub use body::{Body, program};
use facts::Purpose::{self, *};
use facts::purpose;
pub use names::{side_named, suggested_by};
use syntax::text::has_word;

use crate::findings::{Claim, Offer, Project};

/// How much of what a task runs is looked at.
pub const LONGEST_BODY: usize = 4000;
/// Once a manifest has offered this many commands, only scripts with the usual names are looked at.
const MOST_OFFERS: usize = 48;

/// The task's purpose, and how well it fits. `None` for one that an agent should not be sent to.
pub fn classify(name: &str, script: &str) -> Option<(Purpose, Claim)> {
    if !names::is_suitable(name) {
        return None;
    }
    let suggested = suggested_by(name);
    let script = &script[..script.floor_char_boundary(LONGEST_BODY)];
    if suggested.is_none() && !body::names_a_checker(script) || purpose::ships(script) {
        return None;
    }
    let body = Body::of(script);
    let (purpose, claim) = match (suggested, body.only_purpose()) {
        // `test:code` that runs only ESLint is the linter, and `lint:ts` that runs only `tsc` checks types.
        (None | Some((Test | Check, _)), Some(checker @ (Lint | Typecheck | FormatCheck)))
        | (Some((Lint, Claim::Renamed | Claim::Narrow)), Some(checker @ (Typecheck | FormatCheck))) => {
            (if checker == FormatCheck { Format } else { checker }, names::breadth(name))
        }
        (suggested, _) => suggested?,
    };
    let is_borne_out = match purpose {
        Test => body.does(Test) || !body.is_all_known(),
        // Whether `tsc` emits files may be set in tsconfig.json.
        Typecheck if names::is_plainly_a_type_check(name) => {
            body.does(Typecheck) || !body.is_all_known() || has_word(script, &["tsc", "tsgo"])
        }
        Typecheck => body.does(Typecheck),
        Build => !body.uses_containers || body.does(Build),
        // `dev` as often installs the tools or watches the tests, and `start` may need a build that it does not make.
        Dev => body::runs_the_product(script) && !body.does(Test),
        Start => body::runs_the_product(script) && !body.uses_containers,
        _ => true,
    };
    let rewrites_unasked = matches!(purpose, Lint | Typecheck | Check) && body.rewrites;
    let never_ends = body.watches && !matches!(purpose, Dev | Start);
    (is_borne_out && !rewrites_unasked && !never_ends && !body.only_prints).then_some((purpose, claim))
}

/// As [`classify`], for a task runner's target. Its name follows no convention as a manifest's script does, and it may
/// be for any of the repository's languages.
pub fn classify_target(name: &str, recipe: &str) -> Option<(Purpose, Claim)> {
    const SITE_GENERATORS: &[&str] =
        &["hugo", "mkdocs", "sphinx", "jekyll", "docusaurus", "vitepress", "mdbook"];
    let (purpose, claim) = classify(name, recipe)?;
    match purpose {
        Build | Dev | Start if has_word(recipe, SITE_GENERATORS) => None,
        Test if is_end_to_end(recipe) => Some((purpose, Claim::Narrow)),
        // A checker under any other name may be for the YAML files, or the docs.
        _ if suggested_by(name).is_none() => Some((purpose, claim.max(Claim::Unproven))),
        _ => Some((purpose, claim.max(Claim::Target))),
    }
}

/// Whether a task can be offered though neither CI nor the docs show it. Projects give the same names to very
/// different work, and leave scripts to rot. So it must be one that an agent cannot do without, or all that it runs
/// must be known.
pub fn speaks_for_itself(task: &Offer) -> bool {
    let body = Body::of(&task.script);
    let is_seen_to = |purpose| body.is_all_known() && body.does(purpose);
    match task.purpose {
        Install | Test => true,
        Build => task.line == "make" || is_seen_to(Build),
        Lint => is_seen_to(Lint),
        // A bare `tsc` is taken for a build, but tsconfig.json may tell it only to check.
        Typecheck => is_seen_to(Typecheck) || is_seen_to(Build),
        Dev | Start => is_seen_to(Dev),
        Check | Format | FormatCheck => false,
    }
}

/// Whether all that a script does is to run tests that need the whole product running.
fn is_end_to_end(script: &str) -> bool {
    has_word(script, &["e2e", "cypress", "playwright"]) && Body::of(script).work_count() == 1
}

/// Offers a manifest's script, if it has a purpose. Each of `runners` runs it when its name is added, and the
/// first is the one to write. `script` is what it runs, followed by any scripts that it calls.
pub fn offer_script<'a>(
    project: &'a mut Project,
    runners: &[&str],
    name: &str,
    script: &str,
) -> Option<&'a mut Offer> {
    if script.trim().is_empty() || project.offers.len() >= MOST_OFFERS && Purpose::of_word(name).is_none() {
        return None;
    }
    let (purpose, claim) = classify(name, script).filter(|(purpose, _)| *purpose != Install)?;
    let is_second_best = purpose == Test && is_end_to_end(script);
    let claim = if is_second_best { claim.max(Claim::Fallback) } else { claim };
    let offer = project.offer(purpose, &[runners[0], " ", name].concat()).claim(claim);
    offer.is_task = true;
    offer.script = script[..script.floor_char_boundary(LONGEST_BODY)].into();
    for runner in &runners[1..] {
        offer.also_written_after(runner, &[name]);
    }
    Some(offer)
}
