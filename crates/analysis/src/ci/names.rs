//! What the names of workflows, jobs and steps say about them.

use syntax::text::{has_word, words};

const TESTING: &[&str] =
    &["ci", "test", "tests", "testing", "unit", "unittest", "unittests", "pytest", "rspec"];

/// Names of workflows that usually run the tests too.
#[rustfmt::skip]
const GENERAL: &[&str] = &[
    "android", "backend", "build", "check", "checks", "cicd", "cmake", "continuous", "dart", "deno", "dotnet",
    "elixir", "flutter", "frontend", "go", "gradle", "java", "linux", "main", "maven", "node", "nodejs",
    "php", "pipeline", "pr", "pull", "push", "python", "pythonpackage", "ruby", "rust", "swift", "ubuntu",
    "validate", "verify",
];

const CHECKING: &[&str] =
    &["format", "lint", "linter", "linters", "linting", "mypy", "quality", "style", "typecheck"];

const SHIPPING: &[&str] =
    &["autorelease", "deploy", "deployment", "publish", "release", "releases", "upload"];

/// Work on the repository itself, or on something other than the code.
#[rustfmt::skip]
const CHORES: &[&str] = &[
    "assign", "automerge", "backport", "bot", "bump", "changelog", "cla", "claude", "cleanup", "close",
    "codeql", "codespell", "comment", "copilot", "dependabot", "dependency", "doc", "docker", "docs",
    "documentation", "issue", "issues", "label", "labeler", "labels", "links", "lock", "mirror", "notify",
    "pages", "preview", "renovate", "scorecard", "scorecards", "security", "spelling", "stale", "sync",
    "title", "translations", "triage", "update", "website", "welcome", "zizmor",
];

/// Runs on a platform or toolchain, or at a size, that a contributor does not start with.
#[rustfmt::skip]
const SPECIAL: &[&str] = &[
    "asan", "bench", "benchmark", "benchmarks", "beta", "canary", "compat", "coverage", "cross", "downstream",
    "e2e", "examples", "freebsd", "fuzz", "integration", "lowest", "minimal", "miri", "msrv", "nightly",
    "perf", "sanitizer", "sanitizers", "smoke", "valgrind", "wasm", "windows",
];

/// How likely a workflow is to run the everyday checks, with 0 the likeliest. `None` if it is not worth a request.
pub fn workflow_rank(file_stem: &str) -> Option<usize> {
    let is_testing = has_word(file_stem, TESTING);
    if is_chore(file_stem) || is_shipping(file_stem) {
        return None;
    }
    let is_known = |word: &str| [TESTING, GENERAL, CHECKING].iter().any(|known| has_word(word, known));
    Some(match words(file_stem).all(is_known) {
        _ if is_special(file_stem) => 7,
        true if is_testing => 0,
        true if !has_word(file_stem, CHECKING) => 1,
        false if is_testing => 2,
        _ if has_word(file_stem, CHECKING) => 3,
        _ if has_word(file_stem, GENERAL) => 4,
        _ => 5,
    })
}

/// As [`workflow_rank`], for the path of a composite action.
pub fn action_rank(path: &str) -> Option<usize> {
    let is_unrelated =
        is_chore(path) && !has_word(path, &["dependency"]) || is_shipping(path) || is_special(path);
    let signs = [TESTING, &["setup", "install", "prepare", "deps"], CHECKING, &["build"]];
    signs.iter().position(|words| has_word(path, words)).filter(|_| !is_unrelated)
}

/// `docker-ci` and `test-and-docs` do more than their chore.
pub fn is_only_a_chore(name: &str) -> bool {
    is_chore(name) && !has_word(name, TESTING)
}

fn is_chore(name: &str) -> bool {
    has_word(name, CHORES)
}

/// "Test and release" tests too.
pub fn is_shipping(name: &str) -> bool {
    has_word(name, SHIPPING) && !has_word(name, TESTING)
}

pub fn is_special(name: &str) -> bool {
    has_word(name, SPECIAL)
}
