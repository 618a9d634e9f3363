//! Scala: sbt. Its build is a program, so only its literals are read.

use super::Nesting;
use super::prelude::*;

const MANIFEST: &str = "build.sbt";
const PLUGINS: &str = "project/plugins.sbt";

pub static ECOSYSTEM: Ecosystem = Ecosystem {
    label: "sbt",
    languages: &[Language::Scala, Language::Java],
    manifests: &[MANIFEST],
    usual_manifest_count: 0,
    reads: &[PLUGINS],
    probes: &["sbt"],
    nesting: Nesting::Fragment,
    membership: Membership::WithoutManifests,
    replaces_others: false,
    programs: &["sbt"],
    options: Options { alone: &["clean", "compile", "-batch"], with_value: &[] },
    read,
};

fn read(folder: Folder) -> Option<Project> {
    let mut project = Project::new(folder, MANIFEST);
    project.language = Some(Language::Scala);
    project.state(Aspect::PackageManager, "sbt");
    project.state(Aspect::Build, "sbt");
    let script = code::without_comments(folder.text_or_empty(MANIFEST));
    project.identity = Identity::from_fields(&|key| setting(&script, key));
    project.state_runtime("Scala", setting(&script, "scalaVersion"));

    let sbt = if folder.has("sbt") { "./sbt" } else { "sbt" };
    project.offer(Build, &format!("{sbt} compile"));
    let is_test = |file: &&str| file.starts_with("test/") || file.contains("/test/");
    if !folder.files.is_complete || folder.files.under(folder.path).iter().any(is_test) {
        project.offer(Test, &format!("{sbt} test"));
        project.one_test = Some(format!("{sbt} \"testOnly CLASS\""));
    }
    let plugins = code::without_comments(folder.text_or_empty(PLUGINS));
    if plugins.contains("\"sbt-scalafmt\"") && folder.has(".scalafmt.conf") {
        project.offer(Lint, &format!("{sbt} scalafmtCheckAll")).shown_by(&folder.path_of(PLUGINS));
    }
    Some(project)
}

/// The string in `key := "…"` or `ThisBuild / key := "…"`. An indented one belongs to one of the modules.
fn setting<'a>(script: &'a str, key: &str) -> Option<&'a str> {
    let settings = script.lines().filter_map(|line| line.split_once(":="));
    let mut values = settings.filter(|(name, _)| name.trim_start_matches("ThisBuild / ").trim_end() == key);
    code::leading_string(values.next()?.1).map(|(value, _)| value)
}
