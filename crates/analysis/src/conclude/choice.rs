//! Picks, for each purpose, the best of the commands that are offered for one part.

use super::ci_lines::{self, Use};
use crate::ci::{self, Job, Step};
use crate::docs::Docs;
use crate::ecosystems::Options;
use crate::findings::{Claim, Offer, Purpose};
use crate::folder::Folder;
use crate::tasks::{self, Body};

/// In the order of a draft.
const PURPOSES: [Purpose; 9] = {
    use Purpose::*;
    [Install, Build, Dev, Start, Test, Lint, Typecheck, Check, Format]
};
/// Commands of one purpose and project that are compared with CI.
const MOST_CANDIDATES: usize = 24;
/// Members whose own tests are named, where their workspace has no command for all of them.
const MOST_TESTED_MEMBERS: usize = 2;

/// A line of CI that runs a command, or something like it.
#[derive(Clone)]
pub struct CiRun<'a> {
    pub job: &'a Job,
    pub step: &'a Step,
    pub usage: Use,
}

/// How far a run is from what a contributor would type. The first field weighs more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Oddity {
    /// Whether it has options that a draft leaves out.
    has_own_options: bool,
    is_special: bool,
}

impl CiRun<'_> {
    fn oddity(&self) -> Oddity {
        Oddity { has_own_options: self.usage == Use::Related, is_special: self.step.is_special }
    }
}

pub struct Choice<'o, 'a> {
    pub offer: &'o Offer,
    pub run: Option<CiRun<'a>>,
    /// For a test command, CI's plainest runs of it, or else of one that it was chosen over. They show what CI
    /// prepares. Empty for any other purpose.
    pub test_runs: Vec<CiRun<'a>>,
    /// Whether CI runs it, or the docs show it.
    pub is_borne_out: bool,
}

pub struct Chooser<'a> {
    jobs: &'a [Job],
    docs: Docs<'a>,
    options: &'a Options,
    /// The job that runs the chosen tests, once they are chosen.
    test_job: Option<&'a Job>,
    /// Whether the chosen tests rule out a task as the build.
    needs_readers_build: bool,
}

impl<'a> Chooser<'a> {
    pub fn new(scope: Folder<'a>, options: &'a Options) -> Self {
        let docs = Docs::of(scope.files, scope.path);
        Self { jobs: scope.jobs, docs, options, test_job: None, needs_readers_build: false }
    }

    /// `offers` has the commands of each project of the part. For each purpose, the first that has one wins.
    pub fn choose_all<'o>(mut self, offers: &'o [Vec<Offer>]) -> Vec<Choice<'o, 'a>> {
        let mut tests = Vec::new();
        for offered in offers {
            // Only a workspace's root has an install command.
            let is_root = offered.iter().any(|offer| offer.purpose == Purpose::Install);
            let is_first = std::ptr::eq(offered, &offers[0]);
            tests.extend(self.choose(offered, Purpose::Test));
            let covers_all = !tests.is_empty() && (is_first || is_root);
            if covers_all || tests.len() == MOST_TESTED_MEMBERS {
                break;
            }
        }
        self.test_job = tests.first().and_then(|test| test.run.as_ref()).map(|run| run.job);
        self.needs_readers_build = tests.iter().any(|test| test.offer.needs_its_build);

        let mut choices: Vec<Choice> = Vec::new();
        for purpose in PURPOSES {
            match purpose {
                Purpose::Test => choices.append(&mut tests),
                Purpose::Start if choices.iter().any(|it| it.offer.purpose == Purpose::Dev) => {}
                _ => choices.extend(offers.iter().find_map(|offered| self.choose(offered, purpose))),
            }
        }
        choices
    }

    fn choose<'o>(&self, offered: &'o [Offer], purpose: Purpose) -> Option<Choice<'o, 'a>> {
        let mut candidates: Vec<&Offer> = offered.iter().filter(|offer| offer.purpose == purpose).collect();
        candidates.retain(|offer| !(purpose == Purpose::Build && offer.is_task && self.needs_readers_build));
        // Where CI goes on to build with the tool itself, a script that was not read may only prepare for that.
        if purpose == Purpose::Build
            && candidates.iter().take(MOST_CANDIDATES).any(|it| !it.is_task && self.best_run(it).is_some())
        {
            candidates.retain(|offer| !offer.is_task || !offer.script.is_empty());
        }
        candidates.sort_by_key(|offer| offer.claim);
        candidates.truncate(MOST_CANDIDATES);
        let defines_a_task = candidates.iter().any(|offer| is_usual_task(offer));
        let judged = candidates.iter().map(|offer| {
            let run = self.best_run(offer);
            let is_borne_out = run.is_some() || self.docs.show(offer);
            Choice { offer, run, test_runs: Vec::new(), is_borne_out }
        });
        let eligible: Vec<Choice> = judged.filter(|choice| self.is_sure(choice, defines_a_task)).collect();
        let is_usual_task_eligible = eligible.iter().any(|choice| is_usual_task(choice.offer));
        let mut best = eligible.into_iter().min_by_key(|choice| rank(choice, is_usual_task_eligible))?;
        if purpose == Purpose::Test {
            let mut runs = [best.offer].into_iter().chain(candidates).map(|offer| self.plain_runs(offer));
            best.test_runs = runs.find(|runs| !runs.is_empty()).unwrap_or_default();
        }
        Some(best)
    }

    /// Whether there is enough evidence to state a command. `defines_a_task` tells that the project has a task of the
    /// usual name for the same purpose.
    fn is_sure(&self, Choice { offer, run, is_borne_out, .. }: &Choice, defines_a_task: bool) -> bool {
        use Purpose::*;
        let is_run_as_it_is = run.as_ref().is_some_and(|run| run.usage != Use::Related);
        match offer.claim {
            // As `lint`, a check of one corner would pass for the whole.
            Claim::Narrow => is_run_as_it_is && matches!(offer.purpose, Install | Test),
            _ if is_run_as_it_is => true,
            Claim::Unproven => offer.purpose == Test && self.docs.show(offer),
            _ if offer.is_task => *is_borne_out || tasks::speaks_for_itself(offer),
            _ if self.docs.show(offer) => true,
            _ => match offer.purpose {
                Install | Test => true,
                // A project that wraps its tool has a reason, such as assets that must be made first.
                Build => *is_borne_out || !defines_a_task,
                // A framework's usual way to start may lack the settings or the flavour that this product needs.
                Dev | Start => false,
                // A checker that CI does not run just so may lack its settings, or be neither installed nor obeyed.
                Lint | Typecheck | Check | Format | FormatCheck => !defines_a_task && self.jobs.is_empty(),
            },
        }
    }

    fn runs<'s>(&'s self, offer: &'s Offer) -> impl Iterator<Item = CiRun<'a>> + 's {
        ci::steps(self.jobs).filter_map(|(job, step)| self.run_of(offer, job, step))
    }

    /// The line of CI that says most about `offer`.
    fn best_run(&self, offer: &Offer) -> Option<CiRun<'a>> {
        self.runs(offer)
            .min_by_key(|run| (run.oddity(), !self.is_test_job(run.job), run.usage != Use::Verbatim))
    }

    /// The runs of `offer` that are most like a contributor's own. Where each has options of its own, any may be for
    /// just one corner, so all of them count.
    fn plain_runs(&self, offer: &Offer) -> Vec<CiRun<'a>> {
        let mut runs: Vec<CiRun> = self.runs(offer).collect();
        match runs.iter().map(CiRun::oddity).min() {
            Some(least) if !least.has_own_options => runs.retain(|run| run.oddity() == least),
            Some(least) if least.is_special => runs.clear(),
            _ => {}
        }
        runs
    }

    fn run_of(&self, offer: &Offer, job: &'a Job, step: &'a Step) -> Option<CiRun<'a>> {
        let usage = ci_lines::use_of(offer, step, self.options)?;
        let is_own_line = step.text == offer.line;
        if offer.purpose == Purpose::Install && !self.is_test_job(job) {
            // Another job may install the docs' packages, or leave out what the tests need.
            let picks_packages = offer.line.contains(" -")
                || step
                    .words
                    .iter()
                    .any(|word| self.options.with_value.iter().any(|it| word.starts_with(it)));
            let is_for_tests =
                step.words.iter().any(|word| matches!(word.as_str(), "test" | "tests" | "testing"));
            let is_general = is_own_line || (!picks_packages || is_for_tests) && !step.is_special;
            let is_unread_script = offer.is_task && offer.claim >= Claim::Unproven;
            return (is_general && !is_unread_script && usage != Use::Related).then_some(CiRun {
                job,
                step,
                usage,
            });
        }
        // A special job's options may need its platform or toolchain.
        let is_unportable = step.is_special && !offer.is_task && !is_own_line;
        Some(CiRun { job, step, usage: if is_unportable { Use::Related } else { usage } })
    }

    fn is_test_job(&self, job: &Job) -> bool {
        self.test_job.is_some_and(|test_job| std::ptr::eq(job, test_job))
    }
}

fn is_usual_task(offer: &Offer) -> bool {
    offer.is_task && offer.claim <= Claim::Target
}

/// The lowest wins. Of equal ranks the first does, and candidates come in the order of their claim.
fn rank(Choice { offer, run, is_borne_out, .. }: &Choice, is_usual_task_eligible: bool) -> [bool; 7] {
    // That CI runs a tool with options that we left out is no reason to offer it bare over the project's script.
    let run = run.as_ref().filter(|run| run.usage != Use::Related || offer.claim < Claim::Fallback);
    // A project that has a `test` of its own has a reason for it, whether or not we can follow what it runs.
    let wraps_the_tool = is_usual_task(offer)
        && match offer.purpose {
            Purpose::Build => true,
            Purpose::Test => *is_borne_out || !offer.script.trim().is_empty(),
            purpose => Body::of(&offer.script).does(purpose),
        };
    // Where CI runs the tool in some way of its own, a task that wraps the tool knows what it needs.
    let is_only_related = run.is_some_and(|run| run.usage == Use::Related);
    let is_vouched_for = run.is_some() || wraps_the_tool;
    [
        offer.claim == Claim::Narrow,
        // CI may run `test:app` and `test:server` apart, but `test` is the whole.
        is_usual_task_eligible && offer.is_task && offer.claim > Claim::Target,
        !is_vouched_for,
        run.is_none() || is_only_related,
        run.is_some_and(|run| run.step.is_special && !is_only_related),
        // Where both a task and the tool itself would do, the task is what the project wants run.
        is_vouched_for && !offer.is_task,
        run.is_none(),
    ]
}
