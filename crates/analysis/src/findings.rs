//! What readers find. They state facts and offer commands, and leave every choice between them to `conclude`.

pub use facts::{Aspect, Purpose};

use super::folder::Folder;
use super::languages::Language;

/// One ecosystem's project in one folder.
#[derive(Default)]
pub struct Project {
    pub folder: String,
    /// The path of its manifest: the evidence for whatever names no other file.
    pub file: String,
    pub identity: Identity,
    /// The licence that a new manifest of its kind starts with, which many products never correct.
    pub stock_license: Option<&'static str>,
    /// As far as the manifest tells. The listing overrules it.
    pub language: Option<Language>,
    /// Whether the manifest may only serve another project's assets or tooling.
    pub is_auxiliary: bool,
    /// The product's source files in its folder. `parts` counts them, after the reader has run.
    pub source_count: usize,
    pub facts: Vec<Fact>,
    /// Aspects that cannot apply to a project of this kind.
    pub inapplicable: &'static [Aspect],
    pub offers: Vec<Offer>,
    /// What runs a program in the project's own environment, such as `uv run`.
    pub launcher: Option<&'static str>,
    pub members: Members,
    /// Paths from `folder`.
    pub entry_points: Vec<String>,
    /// How to run a single test, with a placeholder in capitals, such as `pytest FILE::NAME`.
    pub one_test: Option<String>,
    /// Whether a plugin runs its tests, so that the tool's own option for picking one does not work.
    pub has_test_plugin: bool,
    pub warnings: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Identity {
    pub name: Option<String>,
    pub description: Option<String>,
    pub version: Option<String>,
    pub license: Option<String>,
}

impl Identity {
    /// `field` is asked for `name`, `description`, `version` and `license`.
    pub fn from_fields<'a>(field: &dyn Fn(&str) -> Option<&'a str>) -> Self {
        let [name, description, version, license] =
            ["name", "description", "version", "license"].map(|key| field(key).map(String::from));
        Self { name, description, version, license }
    }
}

/// The projects that a workspace's root builds and installs as its own.
#[derive(Default)]
pub enum Members {
    #[default]
    None,
    /// Globs from the root, where a leading `!` excludes, and the file that has them.
    Globs { globs: Vec<String>, file: String },
    /// Every project of the same ecosystem below it. Which of them are really built is for a script to say.
    AllBelow,
}

pub struct Fact {
    pub aspect: Aspect,
    pub value: String,
    pub file: String,
}

/// What names mean: an aspect, its value, and the dependencies or programs that each state it.
pub type Meanings = &'static [(Aspect, &'static str, &'static [&'static str])];

/// A command's claim to be the one for its purpose, the strongest first. CI's use of a command outranks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    /// The manifest's script of the usual name, or what the ecosystem's tool does for any project.
    Usual,
    /// A task runner's target of the usual name.
    Target,
    /// A script or target of another name, such as `test:unit`.
    Renamed,
    /// Right for the project, but second to anything that it defines itself.
    Fallback,
    /// Not known to work, unless CI runs it or the docs show it as the tests.
    Unproven,
    /// Covers one corner, as `test:e2e` does. Taken only to install or test, where CI runs it and there is nothing else.
    Narrow,
}

/// A command that a reader puts forward for a purpose.
#[derive(Clone)]
pub struct Offer {
    pub purpose: Purpose,
    pub line: String,
    /// Where it runs.
    pub folder: String,
    pub file: String,
    pub claim: Claim,
    /// Whether the project defines it, as a script or a target.
    pub is_task: bool,
    /// Whether it works only after the build that the same reader offers, as CTest needs CMake's folder.
    pub needs_its_build: bool,
    /// What a manifest's script or a target runs, with all that it calls. Empty where that is unknown.
    pub script: String,
    /// Other ways in which CI may write it, without options. One of these may replace `line`.
    pub spellings: Vec<String>,
}

impl Offer {
    /// Each way in which it may be written, its own first.
    pub fn lines(&self) -> impl Iterator<Item = &String> {
        [&self.line].into_iter().chain(&self.spellings)
    }

    pub fn claim(&mut self, claim: Claim) -> &mut Self {
        self.claim = claim;
        self
    }

    pub fn also_written(&mut self, spellings: &[&str]) -> &mut Self {
        self.also_written_after("", spellings)
    }

    /// As [`Self::also_written`], with `start` before each.
    pub fn also_written_after(&mut self, start: &str, spellings: &[&str]) -> &mut Self {
        self.spellings.extend(spellings.iter().map(|rest| format!("{start} {rest}").trim().into()));
        self
    }

    pub fn run_in(&mut self, folder: Folder) -> &mut Self {
        self.folder = folder.path.into();
        self
    }

    pub fn shown_by(&mut self, file: &str) -> &mut Self {
        self.file = file.into();
        self
    }
}

impl Project {
    pub fn new(folder: Folder, manifest: &str) -> Self {
        Self { folder: folder.path.into(), file: folder.path_of(manifest), ..Self::default() }
    }

    /// Offers a command of [`Claim::Usual`] that runs in the project's folder.
    pub fn offer(&mut self, purpose: Purpose, line: &str) -> &mut Offer {
        self.offers.push_mut(Offer {
            purpose,
            line: line.into(),
            folder: self.folder.clone(),
            file: self.file.clone(),
            claim: Claim::Usual,
            is_task: false,
            needs_its_build: false,
            script: String::new(),
            spellings: Vec::new(),
        })
    }

    /// Makes each test command that is on offer so far need CI or the docs.
    pub fn doubt_tests(&mut self) {
        for offer in self.offers.iter_mut().filter(|offer| offer.purpose == Purpose::Test) {
            offer.claim = offer.claim.max(Claim::Unproven);
        }
    }

    pub fn state(&mut self, aspect: Aspect, value: &str) {
        self.state_from(aspect, value, &self.file.clone());
    }

    pub fn state_from(&mut self, aspect: Aspect, value: &str, file: &str) {
        self.facts.push(Fact { aspect, value: value.into(), file: file.into() });
    }

    /// States the runtime, such as `Go 1.24`, where the manifest gives a version.
    pub fn state_runtime(&mut self, name: &str, version: Option<&str>) {
        if let Some(version) = version.filter(|version| version.contains(|c: char| c.is_ascii_digit())) {
            self.state(Aspect::Runtime, &[name, " ", version].concat());
        }
    }

    /// States what each of `names` means.
    pub fn state_meanings(&mut self, meanings: Meanings, names: &[&str]) {
        for (aspect, value, known) in meanings {
            if known.iter().any(|name| names.contains(name)) {
                self.state(*aspect, value);
            }
        }
    }

    pub fn set_members(&mut self, included: &[&str], excluded: &[&str], file: &str) {
        // pnpm keeps its settings in a workspace whose one member is the root.
        if included.iter().any(|glob| *glob != ".") {
            let excluded = excluded.iter().map(|glob| ["!", glob].concat());
            let globs = included.iter().map(|glob| glob.to_string()).chain(excluded).collect();
            self.members = Members::Globs { globs, file: file.into() };
        }
    }

    /// Records those of `paths` that are in the repository.
    pub fn add_entry_points(&mut self, folder: Folder, paths: &[&str]) {
        let paths = paths.iter().map(|path| path.trim_start_matches("./"));
        self.entry_points.extend(paths.filter(|path| folder.has(path)).map(String::from));
    }
}
