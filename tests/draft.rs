//! Drafts: each value has evidence, and no command is wrong.

mod common;
use common::*;
use serde_json::{Value, json};

/// The draft as data, after the checks that hold for every draft.
fn draft(files: Value) -> Value {
    let files: Value = files
        .as_object()
        .unwrap()
        .iter()
        .map(|(path, body)| (path, body.as_str().map_or(body.to_string(), String::from)))
        .collect();
    let result = call("draft_faf", json!({ "files": files }));
    let yaml = result["yaml"].as_str().unwrap_or_else(|| panic!("{result}"));
    let data: Value = serde_yaml::from_str(yaml).unwrap();
    assert_eq!(result["score"], faf_kernel::score(yaml).unwrap().score);
    assert_eq!(result["gaps"], score(yaml)["gaps"]);
    for (section, fields) in data.as_object().unwrap() {
        for (key, value) in fields.as_object().into_iter().flatten() {
            assert_eq!(
                result["evidence"][format!("{section}.{key}")].is_string(),
                value != "",
                "{section}.{key}"
            );
        }
    }
    for command in data["commands"].as_object().into_iter().flat_map(|commands| commands.values()) {
        assert_has(&emit(yaml), &[&format!("\n{}", text(command))]);
    }
    data
}

fn package(scripts: Value) -> Value {
    json!({ "name": "a", "scripts": scripts })
}

#[test]
fn commands_use_the_manager_that_the_lock_file_shows() {
    let manifest = package(json!({ "test": "vitest", "build": "vite build" }));
    for (lock, install, build, test) in [
        ("package-lock.json", "npm install", "npm run build", "npm test"),
        ("pnpm-lock.yaml", "pnpm install", "pnpm run build", "pnpm test"),
        ("yarn.lock", "yarn install", "yarn run build", "yarn test"),
        ("bun.lockb", "bun install", "bun run build", "bun run test"),
    ] {
        let data = draft(json!({ "package.json": manifest, lock: "" }));
        assert_eq!(data["commands"], json!({ "install": install, "build": build, "test": test }));
        assert_eq!(data["stack"]["build"], "Vite");
    }
    let declared =
        draft(json!({ "package.json": { "packageManager": "pnpm@9.0.0" }, "package-lock.json": "" }));
    assert_eq!(declared["commands"]["install"], "pnpm install");
}

#[test]
fn an_unknown_manager_is_said_and_not_assumed() {
    let manifest = package(json!({ "test": "npm run unit" }));
    for files in [
        json!({ "package.json": manifest }),
        json!({ "package.json": manifest, "yarn.lock": "", "package-lock.json": "" }),
    ] {
        let data = draft(files);
        assert!(data["commands"].is_null() && data["stack"]["pkg_manager"] == "");
        assert_has(text(&data["ai_instructions"]["warnings"][0]), &["unknown", "test"]);
    }
}

#[test]
fn the_stock_test_script_is_no_command() {
    let data = draft(
        json!({ "package.json": package(json!({ "test": "echo \"Error: no test specified\" && exit 1" })), "package-lock.json": "" }),
    );
    assert_eq!(data["commands"], json!({ "install": "npm install" }));
}

#[test]
fn test_and_docs_dependencies_are_not_the_stack() {
    let data = draft(json!({
        "package.json": {
            "main": "index.js", "workspaces": ["docs", "packages/*"],
            "scripts": { "build": "tsc --noEmit && npm run build:docs", "build:docs": "vite build docs" },
            "devDependencies": { "express": "5", "react": "19", "vite": "8" },
            "peerDependencies": { "vue": "3" }, "peerDependenciesMeta": { "vue": { "optional": true } },
        },
        "docs/package.json": { "dependencies": { "next": "16" } },
        "Cargo.toml": "[package]\nname='a'\n[dependencies]\nsqlx={optional=true}\n[dev-dependencies]\naxum='1'",
        "pyproject.toml": "[project]\nname='a'\n[project.optional-dependencies]\ndocs=['flask']",
        "go.mod": "module a\nrequire github.com/gin-gonic/gin v1 // indirect",
    }));
    assert_eq!(
        ["framework", "backend", "connection", "build"].map(|key| &data["stack"][key]),
        ["", "", "", "Cargo"]
    );
}

#[test]
fn a_workspace_is_recorded_and_its_given_members_are_read() {
    let data = draft(json!({
        "./package.json": { "devDependencies": { "turbo": "2", "typescript": "5" } },
        "pnpm-workspace.yaml": "packages: [apps/*, 'libs/**', '!**/old/**']",
        "apps\\web\\package.json": { "scripts": { "build": "vite build" }, "devDependencies": { "@sveltejs/kit": "2" } },
        "libs/a/db/package.json": { "dependencies": { "pg": "8" } },
        "libs/old/x/package.json": { "dependencies": { "mysql": "2" } },
    }));
    let stack =
        ["workspaces", "monorepo_tool", "framework", "db", "pkg_manager"].map(|key| &data["stack"][key]);
    assert_eq!(stack, ["apps/*, libs/**, !**/old/**", "Turborepo", "SvelteKit", "PostgreSQL", "pnpm"]);
    assert_eq!(
        [&data["monorepo"]["packages_count"], &data["project"]["main_language"]],
        ["2 below the root", "TypeScript"]
    );
}

#[test]
fn a_javascript_package_that_only_checks_its_types_is_not_typescript() {
    let manifest = json!({ "exports": { "types": "./index.d.ts", "default": "./index.js" }, "scripts": { "test": "tsc" }, "devDependencies": { "typescript": "5" } });
    assert_eq!(draft(json!({ "package.json": manifest }))["project"]["main_language"], "JavaScript");
}

#[test]
fn compiled_output_or_a_stylesheet_does_not_name_a_language() {
    assert_eq!(draft(json!({ "package.json": { "main": "dist/a.js" } }))["project"]["main_language"], "");
    let files =
        json!({ "pyproject.toml": "[project]", "package.json": { "dependencies": { "bootstrap": "5" } } });
    assert_eq!(draft(files)["project"]["main_language"], "Python");
}

#[test]
fn a_build_backends_settings_do_not_name_a_manager() {
    let data = draft(json!({ "pyproject.toml": "[tool.pdm]\ndistribution=true\n[tool.uv.build-backend]" }));
    assert_eq!(data["stack"]["pkg_manager"], "");
}

#[test]
fn cargo_follows_inheritance_renames_and_features() {
    let data = draft(json!({
        "Cargo.toml": "\u{feff}[package]\r\nname='a'\r\ndescription.workspace=true\r\n[workspace]\r\nmembers=['crates/*']\r\npackage.description='Does: a # thing'\r\ndependencies.db={package='sqlx',features=['sqlite']}",
        "crates/b/Cargo.toml": "[dependencies]\ndb.workspace=true\naxum='1'",
    }));
    assert_eq!(
        [&data["project"]["goal"], &data["commands"]["test"]],
        ["Does: a # thing", "cargo test --workspace"]
    );
    assert_eq!(["db", "connection", "backend"].map(|key| &data["stack"][key]), ["SQLite", "SQLx", "Axum"]);
}

#[test]
fn only_a_manifest_that_shows_it_marks_a_slot_ignored() {
    assert!(!draft(json!({ "Cargo.toml": "[package]\nname='a'" })).to_string().contains("slotignored"));
    assert_eq!(draft(json!({ "Cargo.toml": "[lib]\nproc-macro=true" }))["stack"]["css"], "slotignored");
}

#[test]
fn pytest_runs_in_the_way_that_installs_it() {
    for (manifest, lock, test) in [
        ("[dependency-groups]\ndev=['pytest>=8']", "uv.lock", json!("uv run pytest")),
        ("[dependency-groups]\ndev=[{include-group='t'}]\nt=['pytest']", "uv.lock", json!("uv run pytest")),
        ("[dependency-groups]\ntests=['PyTest']", "uv.lock", json!("uv run --group tests pytest")),
        ("[project.optional-dependencies]\ntest=['pytest']", "uv.lock", json!("uv run --extra test pytest")),
        ("[tool.poetry.group.dev.dependencies]\npytest='8'", "x", json!("poetry run pytest")),
        ("[tool.pytest.ini_options]", "x", json!("pytest")),
        ("[dependency-groups]\ndev=['pytest-cov']", "uv.lock", Value::Null),
    ] {
        assert_eq!(
            draft(json!({ "pyproject.toml": manifest, lock: "" }))["commands"]["test"],
            test,
            "{manifest}"
        );
    }
}

#[test]
fn go_modules_and_workspaces() {
    let module =
        "module example.test/o/thing/v2\n\ngo 1.24\n\nrequire (\n\tgithub.com/jackc/pgx/v5 v5.0.0\n)\n";
    let data = draft(json!({ "go.mod": module }));
    assert_eq!(
        [&data["project"]["name"], &data["stack"]["db"], &data["commands"]["test"]],
        ["thing", "PostgreSQL", "go test ./..."]
    );
    let matrix = "module a\nrequire github.com/lib/pq v1\nrequire github.com/mattn/go-sqlite3 v1";
    assert_eq!(draft(json!({ "go.mod": matrix }))["stack"]["db"], "");
    let data = draft(json!({ "go.work": "use (\n\t./a\n\tb\n)", "a/go.mod": module }));
    assert_eq!([&data["stack"]["db"], &data["commands"]["test"]], ["PostgreSQL", "go test ./a/... ./b/..."]);
}

#[test]
fn a_mixed_repository_keeps_each_parts_commands() {
    let data = draft(json!({
        "repo/Cargo.toml": "[package]\nname='core'",
        "repo/pyproject.toml": "[tool.ruff]",
        "repo/web/package.json": { "name": "web", "scripts": { "test": "vitest" }, "dependencies": { "vue": "3" } },
        "repo/web/yarn.lock": "",
        "repo/Makefile": "install:\n\tcp a /usr/bin\nlint := x\ndev: V = 1\n.PHONY: check\ntest other: build\n",
    }));
    assert_eq!([&data["project"]["name"], &data["project"]["main_language"]], ["core", "Rust, JavaScript"]);
    assert_eq!(
        data["commands"],
        json!({ "build": "cargo build", "test": "cargo test", "install_web": "(cd web && yarn install)", "test_web": "(cd web && yarn test)", "test_make": "make test" })
    );
}

#[test]
fn a_manifest_that_does_not_parse_is_named() {
    for (path, body) in [
        ("package.json", "{\n,"),
        ("Cargo.toml", "\n[package"),
        ("pyproject.toml", "a=1\na=2"),
        ("go.mod", "module a\nrequire ("),
    ] {
        assert_fails(
            &call("draft_faf", json!({ "files": { path: body } })),
            "invalid_input",
            &[path, "line 2"],
        );
    }
    let deep = format!("a={}", "[".repeat(100_000));
    assert_fails(
        &call("draft_faf", json!({ "files": { "Cargo.toml": deep } })),
        "invalid_input",
        &["Cargo.toml"],
    );
}

#[test]
fn any_description_stays_text() {
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..300 {
        let description = format!("x{}x", nasty(&mut rng));
        assert_eq!(
            draft(json!({ "package.json": { "description": description } }))["project"]["goal"],
            description
        );
    }
}

fn everything(url: &str) -> faf_webmcp::source::net::Response {
    match url.rsplit('/').next().unwrap() {
        "package.json" => ok("{}"),
        "go.mod" => ok("module a"),
        "pyproject.toml" => ok("[project]"),
        _ => ok(""),
    }
}

#[test]
fn the_largest_draft_takes_two_rounds_and_20_requests() {
    let (result, rounds) =
        online("draft_faf", json!({}), Some("https://github.com/o/r/tree/main/a"), everything);
    assert_eq!(result["source"], "https://raw.githubusercontent.com/o/r/main/a/");
    assert_eq!((rounds.len(), rounds.concat().len()), (2, 20));
    assert!(rounds.concat().iter().all(|request| request.contains("lock") == request.starts_with("HEAD")));
}

#[test]
fn a_failed_request_is_not_an_absent_file() {
    for code in [429, 500] {
        let serve = |url: &str| if url.ends_with("yarn.lock") { status(code) } else { everything(url) };
        assert_fails(
            &online("draft_faf", json!({ "url": "o/r" }), None, serve).0,
            "fetch_failed",
            &["yarn.lock"],
        );
    }
}
