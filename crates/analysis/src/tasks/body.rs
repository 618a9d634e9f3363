//! What a task's script does, as far as the programs in it are known.

use facts::Purpose::{self, *};
use facts::purpose;
use repository::path;
use syntax::shell::{self, SimpleCommand};
use syntax::text::has_word;

use crate::languages::is_source_file;
use crate::layout::{self, Role};

/// A program, with the word after it where that matters. The first row that fits a command counts.
#[rustfmt::skip]
const PROGRAMS: &[(Purpose, &[&str])] = &[
    (Test, &[
        "ava", "bats", "bazel test", "bun test", "cabal test", "cargo nextest", "cargo test", "ctest", "deno test",
        "dotnet test", "flutter test", "ginkgo", "go test", "gotestsum", "jest", "karma", "manage.py test",
        "meson test", "mix test", "mocha", "ng test", "node --test", "pest", "phpunit", "playwright test", "pytest",
        "rails test", "rspec", "stack test", "swift test", "unittest", "vitest",
    ]),
    (Format, &[
        "biome format", "black", "cargo fmt", "gofmt", "gofumpt", "go fmt", "isort", "oxfmt", "php-cs-fixer", "phpcbf",
        "pint", "prettier", "ruff format",
    ]),
    (Lint, &[
        "biome", "cargo clippy", "eslint", "flake8", "golangci-lint", "go vet", "oxlint", "phpcs", "pylint", "rubocop",
        "ruff", "standard", "xo",
    ]),
    (Typecheck, &["mypy", "phpstan", "psalm", "pyright", "svelte-check", "vue-tsc"]),
    (Build, &[
        "astro build", "babel", "cargo build", "cc", "clang", "cmake", "esbuild", "gcc", "go build", "meson compile",
        "meson setup", "next build", "ng build", "ninja", "nuxt build", "rollup", "tsc", "tsdown", "tsgo", "tsup",
        "unbuild", "vite build", "webpack",
    ]),
    (Dev, &["astro dev", "next dev", "ng serve", "nodemon", "nuxt dev", "vite"]),
];

/// Words that start a command without being its program.
#[rustfmt::skip]
const LAUNCHERS: &[&str] = &[
    "@php", "bundle", "bunx", "coverage", "cross-env", "env", "exec", "npx", "pdm", "php", "pnpm", "poetry", "python",
    "python3", "run", "uv", "uvx", "yarn",
];
const PRINTERS: &[&str] = &["echo", "printf", "exit", "true", "false", ":"];
/// Programs that only prepare for the real work.
const CHORES: &[&str] = &["cp", "export", "mkdir", "rimraf", "rm", "set", "touch"];
const REWRITING_OPTIONS: &[&str] = &["--fix", "--write", "--apply", "--autocorrect", "--auto-correct"];
const CHECKING_OPTIONS: &[&str] = &[
    "--check",
    "--check-only",
    "-c",
    "--list-different",
    "--diff",
    "--dry-run",
    "--test",
    "check",
    "-l",
    "-d",
];

pub struct Body {
    /// For each command that does real work, its purpose if that is known.
    purposes: Vec<Option<Purpose>>,
    /// Whether it has commands, and they all just print, as npm's stock `test` does.
    pub only_prints: bool,
    pub rewrites: bool,
    pub watches: bool,
    pub uses_containers: bool,
    /// Whether all its work is done by npm or one of its rivals.
    pub only_runs_package_scripts: bool,
}

impl Body {
    pub fn of(script: &str) -> Self {
        const MOST_LINES: usize = 40;
        let (mut commands, mut purposes) = (Vec::new(), Vec::new());
        // make gives each line to a shell of its own, so one that is not understood need not cost the others.
        for line in script.lines().filter(|line| !line.trim().is_empty()).take(MOST_LINES) {
            match shell::commands(line) {
                Some(found) => commands.extend(found),
                None => purposes.push(None),
            }
        }
        let is_one_of =
            |command: &SimpleCommand, programs: &[&str]| programs.contains(&command.words[0].as_str());
        let only_prints =
            purposes.is_empty() && !commands.is_empty() && commands.iter().all(|it| is_one_of(it, PRINTERS));
        commands.retain(|command| !is_one_of(command, PRINTERS) && !is_one_of(command, CHORES));
        let only_runs_package_scripts = purposes.is_empty()
            && !commands.is_empty()
            && commands.iter().all(|it| is_one_of(it, &["npm", "pnpm", "yarn", "bun"]));
        purposes.extend(commands.iter().map(purpose_of));
        Self {
            only_prints,
            only_runs_package_scripts,
            rewrites: purposes.contains(&Some(Format)) || commands.iter().any(fixes),
            watches: commands.iter().any(watches),
            uses_containers: has_word(script, &["docker", "podman", "compose"]),
            purposes,
        }
    }

    pub fn does(&self, purpose: Purpose) -> bool {
        self.purposes.contains(&Some(purpose))
    }

    /// How many of its commands do real work.
    pub fn work_count(&self) -> usize {
        self.purposes.len()
    }

    /// Whether it does real work, and all of that is known.
    pub fn is_all_known(&self) -> bool {
        !self.purposes.is_empty() && self.purposes.iter().all(Option::is_some)
    }

    /// The purpose of all its work, if that has just one.
    pub fn only_purpose(&self) -> Option<Purpose> {
        let first = (*self.purposes.first()?)?;
        self.purposes.iter().all(|purpose| *purpose == Some(first)).then_some(first)
    }
}

/// A quick test for whether a script is worth parsing, though its name suggests nothing.
pub fn names_a_checker(script: &str) -> bool {
    let checkers = PROGRAMS.iter().filter(|(purpose, _)| !matches!(purpose, Test | Build | Dev));
    checkers
        .flat_map(|(_, programs)| *programs)
        .chain(&["tsc", "tsgo"])
        .any(|program| script.contains(program))
}

/// Whether a script shows that it starts a server, a watcher or the program itself.
pub fn runs_the_product(script: &str) -> bool {
    #[rustfmt::skip]
    const WORDS: &[&str] = &[
        "air", "foreman", "gunicorn", "nodemon", "overmind", "reflex", "runserver", "serve", "start", "uvicorn", "vite",
        "watch", "watchexec",
    ];
    const PHRASES: &[&str] = &[
        "run dev",
        "next dev",
        "nuxt dev",
        "astro dev",
        "turbo dev",
        "wrangler dev",
        "webpack-dev-server",
        "go run .",
        "cargo run",
        "flask run",
        "phx.server",
        "rails s",
        "compose up",
    ];
    has_word(script, WORDS)
        || PHRASES.iter().any(|phrase| script.contains(phrase))
        || script.lines().filter_map(shell::commands).flatten().any(|command| runs_a_main_file(&command))
}

/// As `node server.js` does, and `node tools/link.js` does not.
fn runs_a_main_file(command: &SimpleCommand) -> bool {
    let is_the_products = |word: &String| {
        is_source_file(word)
            && layout::role_of(path::folder_of(word.trim_start_matches("./"))) != Role::Support
    };
    matches!(program(&command.words), Some("bun" | "node" | "ts-node" | "tsx"))
        && command.words.iter().any(is_the_products)
}

/// The name of the program that a command runs, past variables and launchers.
pub fn program(words: &[String]) -> Option<&str> {
    past_launchers(words).first()?.rsplit('/').next()
}

fn past_launchers(words: &[String]) -> &[String] {
    let is_prelude =
        |word: &&String| word.starts_with('-') || word.contains('=') || LAUNCHERS.contains(&word.as_str());
    &words[words.iter().take_while(is_prelude).count()..]
}

fn has_option(command: &SimpleCommand, options: &[&str]) -> bool {
    command.words.iter().any(|word| options.contains(&word.trim_end_matches("=true")))
}

fn purpose_of(command: &SimpleCommand) -> Option<Purpose> {
    // A Makefile often has its program in a variable of the same name: `$(GO) test`.
    let program = program(&command.words)?.trim_matches(['$', '(', ')', '{', '}']).to_ascii_lowercase();
    let with_next = past_launchers(&command.words).get(1).map(|next| format!("{program} {next}"));
    let fits = |known: &&str| *known == program || Some(*known) == with_next.as_deref();
    let Some((purpose, _)) = PROGRAMS.iter().find(|(_, known)| known.iter().any(fits)) else {
        // Another task, as in `npm run build`. One that is called a test may be anything.
        return purpose::of_script(&command.text).filter(|purpose| !matches!(purpose, Test | Check));
    };
    Some(match purpose {
        Build if has_option(command, &["--noEmit"]) => Typecheck,
        Build if matches!(program.as_str(), "cmake" | "ninja") && names_the_test_target(command) => Test,
        // `vite preview` only serves what an earlier build made.
        Dev if has_option(command, &["preview"]) => return None,
        Format if has_option(command, CHECKING_OPTIONS) && !fixes(command) => FormatCheck,
        purpose => *purpose,
    })
}

/// As in `ninja -C build test` and `cmake --build build --target test`.
fn names_the_test_target(command: &SimpleCommand) -> bool {
    const BEFORE_A_FOLDER: [&str; 4] = ["-B", "-C", "-S", "--build"];
    command.words.array_windows().any(|[before, word]| {
        matches!(word.trim_start_matches("--target="), "test" | "check")
            && !BEFORE_A_FOLDER.contains(&before.as_str())
    })
}

fn fixes(command: &SimpleCommand) -> bool {
    has_option(command, REWRITING_OPTIONS)
        || match program(&command.words) {
            Some("vue-cli-service") => has_option(command, &["lint"]) && !has_option(command, &["--no-fix"]),
            Some("rubocop") => has_option(command, &["-a", "-A"]),
            Some("prettier" | "gofmt" | "gofumpt" | "goimports") => has_option(command, &["-w"]),
            _ => false,
        }
}

fn watches(command: &SimpleCommand) -> bool {
    let program = program(&command.words).unwrap_or_default();
    let is_turned_off =
        command.words.windows(2).any(|pair| pair[0].starts_with("--watch") && pair[1] == "false");
    has_option(command, &["--watch", "-watch", "--watchAll"]) && !is_turned_off
        || matches!(program, "tsc" | "rollup" | "webpack" | "babel" | "vitest")
            && has_option(command, &["-w", "watch"])
        || matches!(program, "nodemon" | "watchexec" | "ghcid")
}
