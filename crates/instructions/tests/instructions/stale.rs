//! The check for paths, scripts and tasks that no longer exist.

use failure::Code;
use instructions::Check;

use crate::memory::*;

const PROJECT: &Files = &[
    ("package.json", r#"{"scripts": {"build": "tsc", "test:unittests": "node --test"}}"#),
    ("Makefile", "all:\n\tcc a.c\n"),
    (".gitignore", "/src/secrets.json\r\n*.log\nsrc/state/*.db\n"),
    (".gitmodules", "[submodule \"lib\"]\n\tpath = src/theirs\n"),
    (".vscode/extensions.json", ""),
    ("docs/guide.md", ""),
    ("docs/types.h", ""),
    ("docs/theme.js", ""),
    ("scripts/setup.sh", ""),
    ("src/main.ts", ""),
    ("src/linked", "../docs"),
    ("src/core/launcher.ts", ""),
    ("src/core/index.ts", ""),
    ("web/package.json", r#"{"scripts": {"compile": "tsc"}}"#),
    ("web/.gitignore", "schema.ts\n"),
    ("web/ui/button.tsx", ""),
];

fn check(memory: &Memory) -> Check {
    memory.run(|memory| instructions::check(memory, |path, line| Some(format!("{path}#L{line}")))).unwrap()
}

fn with<'a>(more: &Files<'a>) -> Vec<(&'a str, &'a str)> {
    [PROJECT, more].concat()
}

fn texts(check: &Check) -> Vec<&str> {
    check.stale.iter().map(|stale| stale.text.as_str()).collect()
}

fn stale_in(text: &str) -> Check {
    check(&Memory::listed(&with(&[("AGENTS.md", text)])))
}

#[test]
fn what_is_gone_is_reported_with_what_may_be_meant() {
    for (line, text, suggestion) in [
        ("See `src/gone.ts`.", "src/gone.ts", None),
        ("See `src/gone.ts:12`.", "src/gone.ts:12", None),
        ("See `src/launcher.ts`.", "src/launcher.ts", Some("src/core/launcher.ts")),
        ("See `src/main.js`.", "src/main.js", Some("src/main.ts")),
        ("See `docs/GUIDE.md`.", "docs/GUIDE.md", Some("docs/guide.md")),
        ("See `ui/card.tsx`.", "ui/card.tsx", None),
        ("Use the helper in `src/output`.", "src/output", None),
        ("Handlers: `src/handlers/*.ts`", "src/handlers/*.ts", None),
        ("See [the API](./API.md#top).", "./API.md", None),
        ("Run `npm run unittest -- -g a`.", "npm run unittest", Some("test:unittests")),
        ("Run `pnpm --filter web run lint`.", "pnpm --filter web run lint", None),
        ("Run `yarn test:e2e`.", "yarn test:e2e", None),
        ("```sh\n$ cd web && CI=1 make check # all\n```", "make check", None),
        ("```sh\ncd web\nyarn <name>\ncd ..\nmake check\n```", "make check", None),
        ("```\nbash scripts/lint.sh\n```", "scripts/lint.sh", None),
        ("```ts\nrun({ command: 'npm run watch' })\n```", "npm run watch", None),
        (
            "```\nsrc/\n├── core/\n│   ├── index.ts\n│   └── old/  Old\n│       └── a.ts\n├── main.ts\n└── ui/\n```",
            "old/",
            None,
        ),
    ] {
        let check = stale_in(line);
        assert_eq!(texts(&check), [text], "{line}");
        assert_eq!(check.stale[0].suggestion.as_deref(), suggestion, "{line}");
    }
}

#[test]
fn what_exists_from_any_folder_is_found() {
    let text = "`src/main.ts` `src/main` `./src/core/` `core/index.ts` `ui/button` `src/**/*.ts` [a](docs/guide.md)\n\
                `npm run compile`, `make all`, `./scripts/setup.sh --fast`, `src/main.ts#L3`\n";
    assert_eq!(texts(&stale_in(text)), [""; 0]);
}

#[test]
fn look_alikes_are_left_alone() {
    for line in [
        // Ignored, generated, or out of the listing's sight.
        "`src/secrets.json` `src/debug.log` `src/state/` `ui/schema.ts` `web/dist/a.js` `src/config.local.ts`",
        "`src/theirs/a.c` `src/linked/guide2.md` `.vscode/settings.json`",
        "`src/sync_progress.json`",
        "```\nsrc/\n├── core/\n│   └── index.ts\n├── main.ts\n├── theirs/\n└── linked/\n```",
        // Placeholders.
        "`src/test_module.ts` `src/feature/a.ts`",
        "`src/<name>/a.ts` `src/{a}.ts` `src/.../a.ts` `src/my-feature/a.ts` `src/foo.ts` `src/useX/a.ts`",
        "`npm run <script>` `make your-target` `npm run test:*`",
        // Examples, and what is not meant to exist.
        "Name it well, e.g. `src/billing.ts`.",
        "Create `src/billing.ts` first.",
        "There is no `npm run lint`.",
        "Keep them in `src/helpers/` or a similar folder.",
        "The managed `src/sources/` copies are checked. See `src/core/Launcher`.",
        "`src/billing.ts` was removed.",
        "## Example\n\n`src/billing.ts`\n```sh\nmake billing\n```",
        "Example: [schema](prisma/schema.prisma)",
        "```\nbilling/\n├── index.ts\n├── invoice.ts\n└── tax.ts\n```",
        // Not paths of this repository.
        "`src/core.Launch` `ui/debug.h` `src/kubelet/volume/mount`",
        "`net/http` `origin/main` `docs/fix-typo` `src/v1.2.3` `@scope/src/a.ts` `~/src/a.ts` `/src/a.ts` `../src/a.ts`",
        "`https://a.test/src/a.ts` [a](https://a.test/a.md) [b](../../issues/1) [c](#top) src/prose.ts",
        "```sh\ngit clone https://a.test/b\ncd b && make demo\n```",
        // Programs, and commands that prove nothing.
        "`yarn tsc` `bun run vitest` `npm run lint --if-present` `make -f other.mk check` `just check` `make a.o`",
        "```\nmake sure that it builds\n```",
        // Tasks of a folder whose files are not listed.
        "`cd src/theirs && make check`",
        "`cd ../other && npm run lint` `npm run lint --prefix ../other`",
        "```sh\ncd build\nmake install\n```",
        "```sh\ncd <your app>\nnpm run dev\n```",
        "`git clone https://a.test/b && cd web && make demo`",
        "```python\nmake check\n```",
    ] {
        assert_eq!(texts(&stale_in(line)), [""; 0], "{line}");
    }
}

#[test]
fn a_task_is_reported_only_where_every_list_is_known() {
    let agents = ("AGENTS.md", "Run `make check` and `npm run lint`.\n");
    let stale = |more: &Files| check(&Memory::listed(&with(&[&[agents], more].concat())));
    assert_eq!(texts(&stale(&[])), ["make check", "npm run lint"]);
    for unknown in [("a/Makefile", "%:\n\techo\n"), ("a/Makefile", "include b.mk\n"), ("CMakeLists.txt", "")]
    {
        assert_eq!(texts(&stale(&[unknown])), ["npm run lint"], "{unknown:?}");
    }
    assert_eq!(texts(&stale(&[("a/package.json", "{")])), ["make check"]);
}

#[test]
fn a_finding_has_the_real_file_and_its_line_however_that_was_saved() {
    let text = "\u{feff}---\r\npaths: a\r\n---\r\n# É\r\n\r\nSee `src/gone.ts`, and `src/gone.ts`.\r\n";
    let check = check(&Memory::listed(&with(&[
        ("AGENTS.md", "docs/a.md"),
        ("CLAUDE.md", "AGENTS.md"),
        ("docs/a.md", text),
    ])));
    let [stale] = &check.stale[..] else { panic!("{:?}", texts(&check)) };
    assert_eq!((&*stale.path, stale.line, stale.link.as_deref()), ("docs/a.md", 6, Some("docs/a.md#L6")));
    assert_eq!(check.checked, ["docs/a.md"]);
}

#[test]
fn a_finding_behind_a_link_to_a_folder_has_the_real_file() {
    let files = with(&[("CLAUDE.md", "See @src/linked/a.md\n"), ("docs/a.md", "See `src/gone.ts`.\n")]);
    let stale = &check(&Memory::listed(&files)).stale[0];
    assert_eq!((&*stale.path, stale.link.as_deref()), ("docs/a.md", Some("docs/a.md#L1")));
}

#[test]
fn rules_and_imports_are_checked_but_not_other_projects_files() {
    let gone = "See `src/gone.ts`.\n";
    let memory = Memory::listed(&with(&[
        ("CLAUDE.md", "Read @docs/more.md and @README.md\n"),
        ("docs/more.md", gone),
        (".clinerules/a.md", gone),
        ("README.md", gone),
        ("templates/app/AGENTS.md", gone),
        ("vendor/a/AGENTS.md", gone),
    ]));
    let check = check(&memory);
    assert_eq!(check.checked, ["CLAUDE.md", ".clinerules/a.md", "docs/more.md"]);
    assert_eq!((check.stale.len(), memory.rounds.borrow().len()), (2, 3));
}

#[test]
fn what_the_listing_cannot_show_is_reported_only_after_a_request() {
    let text = "`src/cache/here.ts` `src/cache/gone.ts` `src/cache/deep/` `lib/a.ts` [a](docs/gone.md) `make lint`\n";
    let files = with(&[("AGENTS.md", text), ("src/cache/here.ts", "")]);
    assert_eq!(texts(&check(&Memory::filtered(&files))), ["docs/gone.md", "make lint", "src/cache/gone.ts"]);
    let unlisted = Memory::unlisted(&files);
    assert_eq!(texts(&check(&unlisted)), ["docs/gone.md", "src/cache/gone.ts"]);
    assert!(unlisted.requests().contains(&"src/cache/gone.ts".into()) && unlisted.rounds.borrow().len() <= 3);
}

#[test]
fn what_may_lie_in_a_hidden_folder_is_not_reported() {
    let text = "`ui/menu.tsx`\n```\nsrc/\n├── core/\n│   └── index.ts\n├── main.ts\n└── cache/\n```\n";
    let files = with(&[
        ("AGENTS.md", text),
        ("deps/package.json", "{}"),
        ("deps/ui/menu.tsx", ""),
        ("src/cache/a.ts", ""),
    ]);
    // As on Gitea, every entry of the root is known, but nothing in a hidden folder is.
    let hides = |path: &str| path.starts_with("deps/") || path.starts_with("src/cache/");
    assert_eq!(texts(&check(&Memory::hiding(&files, hides))), [""; 0]);
}

#[test]
fn a_failed_request_never_makes_a_finding() {
    let files = with(&[
        ("AGENTS.md", "`src/secrets.json` `npm run compile` `src/cache/a.ts`\n"),
        ("src/cache/a.ts", ""),
    ]);
    for path in [".gitignore", "web/package.json", "src/cache/a.ts"] {
        let check = check(&Memory::filtered(&files).failing(path));
        assert_eq!(texts(&check), [""; 0]);
        assert_notes(&check.notes, &[path, "could not be read"]);
    }
    let failed = Memory::listed(&files).failing("AGENTS.md").run(|it| instructions::check(it, |_, _| None));
    assert_eq!(failed.err().unwrap().error, Code::FetchFailed);
}

#[test]
fn a_huge_set_of_instructions_gives_a_small_result_that_says_what_is_left_out() {
    let long = "n".repeat(150);
    let text: String = (0..300).map(|n| format!("- `src/{long}/gone{n}.ts`\n")).collect();
    let mut files: Vec<_> = (0..70).map(|n| (format!("{long}{n}/AGENTS.md"), text.clone())).collect();
    files.push(("src/main.ts".into(), String::new()));
    let check = check(&Memory::listed(&files));
    assert!(serde_json::json!([check.stale, check.checked, check.notes]).to_string().len() < 36_000);
    assert_notes(&check.notes, &["60 files and 2 MiB"]);
    assert_notes(&check.notes, &["`stale` has the first"]);
}
