//! C and C++: Autoconf, with or without Automake.

use super::Nesting;
use super::prelude::*;

const MANIFESTS: [&str; 2] = ["configure.ac", "configure.in"];
/// What `configure` makes the Makefile from.
const TEMPLATES: [&str; 3] = ["Makefile.am", "Makefile.in", "GNUmakefile.in"];
/// Scripts that write `configure`, after whatever else the project needs for that.
const BOOTSTRAP_SCRIPTS: [&str; 4] = ["autogen.sh", "bootstrap", "bootstrap.sh", "buildconf"];

pub static ECOSYSTEM: Ecosystem = Ecosystem {
    label: "autotools",
    languages: &[Language::C, Language::Cpp, Language::Header],
    manifests: &MANIFESTS,
    usual_manifest_count: 0,
    reads: &TEMPLATES,
    probes: &["configure", BOOTSTRAP_SCRIPTS[0], BOOTSTRAP_SCRIPTS[1]],
    nesting: Nesting::Fragment,
    membership: Membership::Declared,
    replaces_others: false,
    programs: &["autoreconf", "configure"],
    options: Options { alone: &["VERBOSE=yes", "VERBOSE=1", "V=1"], with_value: &[] },
    read,
};

fn read(folder: Folder) -> Option<Project> {
    let manifest = folder.first_of(&MANIFESTS)?;
    // R and Haskell packages have a `configure` too, which their own tools run.
    let makefile_name = folder.first_of(&TEMPLATES).or(folder.first_of(&["Makefile", "GNUmakefile"]))?;
    let mut project = Project::new(folder, manifest);
    let script = code::without_comments(folder.text_or_empty(manifest));
    project.identity.name = package_name(&script).map(String::from);
    project.language = Some(if script.contains("AC_PROG_CXX") { Language::Cpp } else { Language::C });
    project.state(Aspect::Build, "Autotools");

    let configure = match folder.first_of(&BOOTSTRAP_SCRIPTS) {
        _ if folder.has("configure") => "./configure".into(),
        Some(bootstrap) => format!("./{bootstrap} && ./configure"),
        None => "autoreconf -i && ./configure".into(),
    };
    project.offer(Install, &configure);
    let (makefile, path) = (folder.text_or_empty(makefile_name), folder.path_of(makefile_name));
    project.offer(Build, "make").shown_by(&path);
    let has_rule = |name| has_working_rule(makefile, name);
    // Automake always defines `check`, which passes without a word where there are no tests.
    let has_check = has_rule("check") || makefile_name == TEMPLATES[0] && automake_has_tests(makefile);
    for (line, is_defined) in
        [("make check", has_check), ("make test", has_rule("test")), ("make tests", has_rule("tests"))]
    {
        let claim = if is_defined { Claim::Usual } else { Claim::Unproven };
        project.offer(Test, line).claim(claim).shown_by(&path);
    }
    Some(project)
}

/// The first argument of `AC_INIT([name], [version])`. With no second one, it is a source file's path.
fn package_name(script: &str) -> Option<&str> {
    let arguments = code::after(script, "AC_INIT").into_iter().next()?.split(')').next()?;
    let name = arguments.split_once(',')?.0.trim().trim_matches(['[', ']']);
    // A name with an underscore is usually a macro's.
    name.chars().all(|c| c.is_alphanumeric() || " -+.".contains(c)).then_some(name)
}

/// A rule with neither prerequisites nor a recipe is a placeholder, which passes without testing anything.
fn has_working_rule(makefile: &str, name: &str) -> bool {
    let next_lines = makefile.lines().skip(1).chain([""]);
    makefile.lines().zip(next_lines).any(|(line, next)| {
        let prerequisites = line.strip_prefix(name).and_then(|rest| rest.strip_prefix(':'));
        prerequisites.is_some_and(|it| !it.trim().is_empty() || next.starts_with('\t'))
    })
}

fn automake_has_tests(makefile: &str) -> bool {
    let statements = code::without_comments(makefile).replace("\\\n", " ");
    statements.lines().any(|line| match line.split([' ', '\t', '=', '+', ':']).next() {
        Some("TESTS" | "check-local") => true,
        Some("SUBDIRS" | "include") => text::has_word(line, &["test", "tests", "testsuite"]),
        _ => false,
    })
}
