//! Go: `go.mod` and `go.work`.

use super::prelude::*;
use crate::ci::Step;
use repository::path;
use syntax::manifest::Unparsed;

const MODULE: &str = "go.mod";
const WORK: &str = "go.work";

pub static ECOSYSTEM: Ecosystem = Ecosystem {
    label: "go",
    languages: &[Language::Go],
    manifests: &[MODULE, WORK],
    programs: &["go", "golangci"],
    options: Options {
        alone: &["-race", "--race", "-failfast", "-short", "-shuffle=on"],
        with_value: &["-tags", "-timeout", "-count", "--timeout"],
    },
    read,
    ..Ecosystem::BASE
};

const DEPENDENCIES: Meanings = &[
    (Aspect::UiLibrary, "Bubble Tea", &["github.com/charmbracelet/bubbletea", "charm.land/bubbletea"]),
    (Aspect::Backend, "Gin", &["github.com/gin-gonic/gin"]),
    (Aspect::Backend, "Echo", &["github.com/labstack/echo"]),
    (Aspect::Backend, "Fiber", &["github.com/gofiber/fiber"]),
    (Aspect::Backend, "chi", &["github.com/go-chi/chi"]),
    (Aspect::Api, "GraphQL", &["github.com/99designs/gqlgen"]),
    (Aspect::Api, "gRPC", &["google.golang.org/grpc"]),
    (Aspect::Database, "PostgreSQL", &["github.com/lib/pq", "github.com/jackc/pgx"]),
    (Aspect::Database, "MySQL", &["github.com/go-sql-driver/mysql"]),
    (Aspect::Database, "SQLite", &["github.com/mattn/go-sqlite3", "modernc.org/sqlite"]),
    (Aspect::Database, "MongoDB", &["go.mongodb.org/mongo-driver"]),
    (Aspect::Connection, "GORM", &["gorm.io/gorm"]),
];

const LINTER_SETTINGS: &[&str] = &[".golangci.yml", ".golangci.yaml", ".golangci.toml"];

fn read(folder: Folder) -> Option<Project> {
    let mut project = Project::new(folder, folder.first_of(&[MODULE, WORK])?);
    let (module, work) = (Directives::of(folder, MODULE), Directives::of(folder, WORK));
    let module_path = module.arguments("module").first().copied().map(without_major_version);
    // A module that is only a domain, such as `tide.example`, has no name of its own.
    let name = module_path.filter(|path| path.contains('/') || !path.contains('.'));
    let name = name.and_then(|path| path.rsplit('/').next());
    project.identity.name = name.filter(|name| !matches!(*name, "api" | "app" | "server")).map(String::from);
    project.language = Some(Language::Go);
    project.state(Aspect::PackageManager, "Go modules");
    project.state_runtime("Go", [module.arguments("go"), work.arguments("go")].concat().first().copied());
    // A library may need a driver for its types or its tests alone.
    if folder.has("main.go") || folder.may_have_folder(&["cmd"]) {
        state_dependencies(&mut project, &module);
    }
    project.add_entry_points(folder, &["main.go"]);

    let used = work.arguments("use");
    if !used.is_empty() {
        project.state_from(Aspect::MonorepoTool, "Go workspaces", &folder.path_of(WORK));
        project.set_members(&used, &[], &folder.path_of(WORK));
    }
    if !folder.is_member() {
        project.offer(Install, "go mod download");
    }
    // `./...` stops at a module's edge, and fails in a workspace's root that is no module.
    let packages = match used.as_slice() {
        [] if folder.has(MODULE) => "./...".into(),
        [_, ..] if used.len() <= 16 && used.iter().all(|dir| shell::is_plain(dir)) => {
            used.iter().map(|dir| packages_under(dir)).collect::<Vec<_>>().join(" ")
        }
        _ => return Some(project),
    };
    let line = |verb: &str| match required_tags(folder) {
        Some(tags) => format!("go {verb} -tags {tags} {packages}"),
        None => format!("go {verb} {packages}"),
    };
    // A program that embeds its front end does not compile until that is built.
    let doubt = if has_front_end(folder) { Claim::Unproven } else { Claim::Usual };
    project.offer(Build, &line("build")).claim(doubt);
    // Mage's targets are programs, so what they set up for the tests is unknown.
    let is_tested_by_mage = folder.text_or_empty("magefile.go").contains("Test");
    // A package that CI filters out may not even compile.
    let is_filtered = tests_in_ci(folder).any(|step| step.text.contains("grep -v"));
    let claim = if is_tested_by_mage || is_filtered { Claim::Unproven } else { Claim::Usual };
    // Packages that share a port or a database must be tested one at a time.
    let is_serial = tests_in_ci(folder).any(|step| value_of(step, "p") == Some("1"));
    let test = line(if is_serial { "test -p 1" } else { "test" });
    project.offer(Test, &test).claim(claim).also_written_after("go test", &[&packages]);
    if let Some(settings) = folder.first_of(LINTER_SETTINGS) {
        project.offer(Lint, "golangci-lint run").claim(Claim::Fallback).shown_by(&folder.path_of(settings));
    }
    project.offer(Lint, &line("vet")).claim(doubt.max(Claim::Fallback));
    Some(project)
}

/// Whether a package is inside the module, or beside it under a name such as `frontend`.
fn has_front_end(folder: Folder) -> bool {
    const NAMES: &[&str] = &["client", "dashboard", "frontend", "ui", "web", "webapp", "webui"];
    let parent = Folder { path: path::folder_of(folder.path), ..folder };
    let mut beside =
        folder.files.entries_in(parent.path).into_iter().filter(|name| text::has_word(name, NAMES));
    folder.has_file_ending("package.json")
        || beside.any(|name| folder.files.is_listed(&(parent.path_of(name) + "package.json")))
}

/// CI's everyday runs of `go test` in this module.
fn tests_in_ci(folder: Folder<'_>) -> impl Iterator<Item = &Step> {
    folder.ci_steps().filter(|step| !step.is_special && step.text.starts_with("go test "))
}

/// The value of an option, written `-name value` or `-name=value`, with one dash or two.
fn value_of<'a>(step: &'a Step, name: &str) -> Option<&'a str> {
    step.words.iter().enumerate().find_map(|(at, word)| {
        match word.strip_prefix('-')?.trim_start_matches('-').strip_prefix(name)? {
            "" => step.words.get(at + 1).map(String::as_str),
            attached => attached.strip_prefix('='),
        }
    })
}

/// The build tags without which CI never tests this module.
fn required_tags(folder: Folder<'_>) -> Option<&str> {
    let of_each_run: Option<Vec<&str>> = tests_in_ci(folder).map(|step| value_of(step, "tags")).collect();
    let tags = *of_each_run?.first()?;
    let is_everyday = !text::has_word(tags, &["integration", "e2e"]);
    (is_everyday && tags.split(',').all(shell::is_plain)).then_some(tags)
}

fn packages_under(dir: &str) -> String {
    match dir.trim_start_matches("./").trim_end_matches('/') {
        "" | "." => "./...".into(),
        dir => format!("./{dir}/..."),
    }
}

/// `go.mod` does not mark test dependencies. Several rivals for one aspect are most likely a test matrix, so none
/// of them is stated.
fn state_dependencies(project: &mut Project, module: &Directives) {
    let required: Vec<&str> = module.arguments("require").into_iter().map(without_major_version).collect();
    let is_required = |paths: &[&str]| paths.iter().any(|path| required.contains(path));
    let used: Vec<_> = DEPENDENCIES.iter().filter(|(_, _, paths)| is_required(paths)).collect();
    for (aspect, value, _) in &used {
        if used.iter().filter(|(other, ..)| other == aspect).count() == 1 {
            project.state(*aspect, value);
        }
    }
}

fn without_major_version(path: &str) -> &str {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let unversioned = |separator| path.rsplit_once(separator).filter(|(_, major)| is_number(major));
    unversioned("/v").or(unversioned(".v")).map_or(path, |(path, _)| path)
}

/// Each verb with its first argument. Each line of a block is one, and indirect requirements are left out.
struct Directives<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Directives<'a> {
    fn of(folder: Folder<'a>, name: &str) -> Self {
        Self::parse(folder.text_or_empty(name)).unwrap_or_else(|line| {
            folder.files.note_unparsed(&folder.path_of(name), &Unparsed::SyntaxAt { line });
            Self(Vec::new())
        })
    }

    /// The error is the line that is wrong.
    fn parse(text: &'a str) -> Result<Self, usize> {
        let first_word = |code: &'a str| Some(code.split_whitespace().next()?.trim_matches(['"', '`']));
        let (mut directives, mut open_block) = (Vec::new(), None);
        for (line, text) in (1..).zip(text.lines()) {
            let (code, comment) = text.split_once("//").unwrap_or((text, ""));
            let code = code.trim();
            let is_direct = !comment.trim().starts_with("indirect");
            let (verb, rest) =
                code.split_at(code.find(|c: char| !c.is_ascii_lowercase()).unwrap_or(code.len()));
            let (verb, argument) = match open_block {
                _ if code.is_empty() => continue,
                Some(_) if code == ")" => {
                    open_block = None;
                    continue;
                }
                Some((verb, _)) => (verb, code),
                None if verb.is_empty() || !rest.starts_with([' ', '\t', '(']) => return Err(line),
                None if rest.trim() == "(" => {
                    open_block = Some((verb, line));
                    continue;
                }
                None => (verb, rest.trim().trim_matches(['(', ')'])),
            };
            directives.extend(first_word(argument).filter(|_| is_direct).map(|argument| (verb, argument)));
        }
        open_block.map_or(Ok(Self(directives)), |(_, line)| Err(line))
    }

    fn arguments(&self, wanted: &str) -> Vec<&'a str> {
        self.0.iter().filter(|(verb, _)| *verb == wanted).map(|(_, argument)| *argument).take(1000).collect()
    }
}
