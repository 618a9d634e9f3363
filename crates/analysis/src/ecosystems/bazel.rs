//! Bazel, which builds any language.
//!
//! Beside it there is often the language's own manifest. Either that only lists the dependencies for Bazel, and
//! its tool cannot build the code, or Bazel's files are only there for those who depend on the project. CI tells
//! which.

use super::prelude::*;
use super::{Nesting, neighbours};
use crate::ci;
use Language::*;

const MANIFESTS: [&str; 3] = ["MODULE.bazel", "WORKSPACE", "WORKSPACE.bazel"];

pub static ECOSYSTEM: Ecosystem = Ecosystem {
    label: "bazel",
    #[rustfmt::skip]
    languages: &[
        C, Cpp, Header, ObjectiveC, Swift, Go, Rust, Java, Kotlin, Groovy, Scala, Python, TypeScript, JavaScript,
        Component,
    ],
    manifests: &MANIFESTS,
    usual_manifest_count: 0,
    nesting: Nesting::Fragment,
    membership: Membership::WithoutManifests,
    replaces_others: true,
    programs: &["bazel", "bazelisk"],
    options: Options { alone: &["--keep_going", "-k"], with_value: &["--test_output"] },
    read,
    ..Ecosystem::BASE
};

fn read(folder: Folder) -> Option<Project> {
    if let Some(other) = neighbours::builder_of_main_language(folder, &ECOSYSTEM)
        && (ci_builds_with(folder, other) || !ci_builds_with(folder, &ECOSYSTEM) && !is_everywhere(folder))
    {
        return None;
    }
    let manifest = folder.first_of(&MANIFESTS)?;
    let mut project = Project::new(folder, manifest);
    project.state(Aspect::Build, "Bazel");
    let script = code::without_comments(folder.text_or_empty(manifest));
    let declaration = script.trim_start().strip_prefix("module(").and_then(|rest| rest.split(')').next());
    project.identity = Identity::from_fields(&|key| code::string_after(declaration?, key));

    project.offer(Build, "bazel build //...").also_written(&["bazelisk build //..."]);
    let is_test = |file: &&str| text::has_word(file, &["test", "tests", "javatests", "spec"]);
    if !folder.files.is_complete || folder.files.under(folder.path).iter().any(is_test) {
        project.offer(Test, "bazel test //...").also_written(&["bazelisk test //..."]);
        project.one_test = Some("bazel test //PACKAGE:TARGET".into());
    }
    Some(project)
}

/// A project that only lets others depend on it through Bazel does not keep a `BUILD` file in folder after folder.
fn is_everywhere(folder: Folder) -> bool {
    let is_build_file = |file: &&&str| file.ends_with("/BUILD") || file.ends_with("/BUILD.bazel");
    folder.files.under(folder.path).iter().filter(is_build_file).count() >= 20
}

fn ci_builds_with(folder: Folder, ecosystem: &Ecosystem) -> bool {
    ci::steps(folder.jobs).any(|(_, step)| {
        step.folder == folder.path
            && text::has_word(&step.words[0], ecosystem.programs)
            && text::has_word(&step.text, &["build", "test", "ctest", "pytest", "verify"])
    })
}
