//! Which files are the product's own, by the names that projects give to the rest.

use repository::path::VENDORED_FOLDERS;
use syntax::text::has_word;

use crate::languages::is_source_file;

/// Whether a folder holds the product, or something around it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Product,
    /// The project's own tests, examples, docs and tools.
    Support,
    /// Other people's code, build output and hidden folders.
    Foreign,
}

/// Folders whose next level is a source tree, where `example` or `tools` is the name of a package.
const SOURCE_ROOTS: &[&str] = &["src", "lib", "Sources", "app", "internal", "pkg", "include"];

/// The first and last words of names such as `e2e-tests` and `react-example`.
const SUPPORT_PREFIXES: &[&str] =
    &["docs", "test", "tests", "example", "examples", "e2e", "perf", "demo", "sample"];
#[rustfmt::skip]
const SUPPORT_SUFFIXES: &[&str] = &[
    "docs", "test", "tests", "example", "examples", "e2e", "bench", "benchmarks", "playground", "demo", "sample",
    "samples",
];

/// The role of a folder, by its path from a project's root.
pub fn role_of(folder: &str) -> Role {
    Roles::new(true).of(folder)
}

fn role_of_name(name: &str, is_in_source: bool, has_root_project: bool) -> Role {
    match name {
        _ if VENDORED_FOLDERS.contains(&name) => Role::Foreign,
        "venv" | "dist" | "wwwroot" | "static" | "public" | "generated" | "testdata" | "fixtures"
        | "__fixtures__" => Role::Foreign,
        "deps" | "external" | "extern" | "target" | "build" if !is_in_source => Role::Foreign,
        "test" | "tests" | "__tests__" | "__mocks__" | "spec" | "e2e" | "androidtest" | "commontest"
        | "cypress" | "assets" | "migrations" | "translations" | "i18n" | "l10n" | "locale" | "locales" => {
            Role::Support
        }
        _ if name.starts_with('.') => Role::Foreign,
        _ if [".test", "tests", ".benchmarks"].iter().any(|end| name.ends_with(end)) => Role::Support,
        _ if is_in_source => Role::Product,
        "bench" | "benches" | "benchmark" | "benchmarks" | "buildsrc" | "build-logic" | "ci" | "contrib"
        | "demo" | "demos" | "doc" | "docs" | "documentation" | "example" | "examples" | "fuzz" | "hack"
        | "integration" | "playground" | "playgrounds" | "sample" | "samples" | "sandbox" | "script"
        | "scripts" | "template" | "templates" | "testing" | "tooling" | "tools" | "xtask" => Role::Support,
        "debian" | "deploy" | "packaging" | "share" | "terraform" if has_root_project => Role::Support,
        // Beside a project at the root, this is its home page. With none, it is the front end.
        "www" | "site" | "website" if has_root_project => Role::Support,
        _ => {
            let (first, last) = (name.split(['-', '_']).next(), name.rsplit(['-', '_', '.']).next());
            let is_support = first.is_some_and(|word| SUPPORT_PREFIXES.contains(&word))
                || last.is_some_and(|word| SUPPORT_SUFFIXES.contains(&word));
            if is_support { Role::Support } else { Role::Product }
        }
    }
}

/// Tells the role of each folder of a sorted listing, judging only the names that the folder before lacked.
pub struct Roles<'a> {
    has_root_project: bool,
    /// The folder that was asked about last.
    previous: &'a str,
    /// For each of its names: where it ends, the role so far, and whether a source tree has begun.
    levels: Vec<(usize, Role, bool)>,
    lowercase: String,
}

impl<'a> Roles<'a> {
    pub fn new(has_root_project: bool) -> Self {
        Self { has_root_project, previous: "", levels: Vec::new(), lowercase: String::new() }
    }

    pub fn of(&mut self, folder: &'a str) -> Role {
        let shared = folder.bytes().zip(self.previous.bytes()).take_while(|(a, b)| a == b).count();
        let is_shared = |end: usize| end <= shared && folder.as_bytes().get(end).is_none_or(|&b| b == b'/');
        while self.levels.pop_if(|(end, ..)| !is_shared(*end)).is_some() {}
        self.previous = folder;
        loop {
            let (start, role, is_in_source) = match self.levels.last() {
                Some(&(end, role, is_in_source)) => (end + 1, role, is_in_source),
                None => (0, Role::Product, false),
            };
            if start >= folder.len() || role == Role::Foreign {
                return role;
            }
            let name = folder[start..].split('/').next().unwrap_or_default();
            self.lowercase.clear();
            self.lowercase.push_str(name);
            self.lowercase.make_ascii_lowercase();
            let own = role_of_name(&self.lowercase, is_in_source, self.has_root_project);
            let role = if own == Role::Product { role } else { own };
            self.levels.push((start + name.len(), role, is_in_source || SOURCE_ROOTS.contains(&name)));
        }
    }
}

/// Whether a file with a language's extension is a setting, a declaration or a bundle. `stem` lacks the extension.
pub fn is_not_source(stem: &str) -> bool {
    stem.starts_with('.')
        || matches!(stem, "setup" | "conftest" | "noxfile" | "Package" | "gulpfile" | "Gruntfile")
        || [".config", ".conf", ".d", ".min"].iter().any(|end| stem.ends_with(end))
}

/// Whether a file is code, and it or its folder is named for tests. `spec` may as well hold a specification, and a Go
/// project's `tests` the programs that its tests call.
pub fn looks_like_a_test(file: &str) -> bool {
    const OTHER_CODE: &[&str] =
        &["at", "bats", "exp", "exs", "feature", "phpt", "robot", "t", "test", "vader"];
    match file.rsplit_once('.') {
        Some((stem, "go")) => stem.ends_with("_test"),
        Some((_, extension)) => {
            has_word(file, &["e2e", "spec", "specs", "test", "tests"])
                && (is_source_file(file) || OTHER_CODE.contains(&extension))
        }
        None => false,
    }
}

/// Whether a `.ts` file is named like one of Qt's translations: `app_de.ts` or `app_pt_BR.ts`.
pub fn is_translation(stem: &str) -> bool {
    stem.rsplit_once('_').is_some_and(|(_, end)| end.len() == 2)
}

/// Whether `folder` lies in the project that wraps a Flutter, React Native or Capacitor app for one platform.
pub fn is_platform_wrapper(folder: &str) -> bool {
    folder.split('/').any(|name| matches!(name, "android" | "ios" | "linux" | "macos" | "windows"))
}

/// Whether a folder's name says that it holds one side of the product.
pub fn is_named_like_a_part(folder: &str) -> bool {
    const NAMES: &[&str] = &[
        "admin",
        "api",
        "app",
        "backend",
        "client",
        "dashboard",
        "desktop",
        "frontend",
        "mobile",
        "server",
        "ui",
        "web",
        "webapp",
        "webui",
    ];
    has_word(folder, NAMES)
}
