//! make, just and Task.

use crate::support::*;

#[test]
fn a_makefile_is_read_as_make_reads_it() {
    let hidden = "export define HELP\nlint: text\nendef\nbuild := x\ndev: V = 1\n.PHONY: format\ninstall:\n\tcp a /usr/bin\ntest other: x\n";
    given(json!({ "Makefile": hidden })).has(json!({ "commands": { "test": "make test" } }));
    given(json!({ "Makefile": "lint \\\r\n  other: x\r\n\truff\r\ncheck:\r\n\t./t" }))
        .has(json!({ "commands": { "test": "make check", "lint": "make lint" } }));
}

#[test]
fn a_recipe_that_needs_an_argument_or_is_private_is_no_command() {
    let justfile = "set shell := ['sh']\nbuild target:\n  cc\n[private]\ndev:\n  x\nhelp := '''\nformat:\n'''\n@test *args:\n  t\nlint path='.':\n  ruff";
    given(json!({ "justfile": justfile }))
        .has(json!({ "commands": { "test": "just test", "lint": "just lint" } }));
    let taskfile = "version: '3'\ntasks:\n  test: {cmds: [t]}\n  lint: ruff\n  build: {internal: true}\n  dev: {requires: {vars: [A]}}";
    given(json!({ "Taskfile.yml": taskfile }))
        .has(json!({ "commands": { "test": "task test", "lint": "task lint" } }));
}

#[test]
fn a_target_serves_the_part_whose_tools_it_runs() {
    listed(json!({
        "go.mod": "module a", "a.go": "", "b.go": "", "package.json": {}, "ui/a.js": "",
        "Makefile": "lint:\n\tnpx eslint ui\n", CI: workflow(&["make lint"]),
    }))
    .has(json!({ "commands.lint": null, "commands.lint_js": "make lint" }));
}

#[test]
fn make_install_sets_up_only_if_it_installs_dependencies() {
    for (recipe, install) in [("$(PIP) install -e .", "make install"), ("cp a /usr/bin", "pip install -e .")]
    {
        listed(json!({
            "setup.py": "setup()", "a.py": "", CI: workflow(&["make install", "make test"]),
            "Makefile": format!("install: packages\npackages:\n\t{recipe}\ntest:\n\t$(PYTHON) -m pytest"),
        }))
        .has(json!({ "commands": { "install": install, "test": "make test" } }));
    }
}

#[test]
fn a_target_that_needs_the_environment_runs_inside_it() {
    listed(json!({ "pyproject.toml": "[project]", "poetry.lock": "", "a.py": "", "Makefile": "typecheck:\n\tmypy ." }))
        .has(json!({ "commands.typecheck": "poetry run make typecheck" }));
}

#[test]
fn a_makefile_above_the_projects_speaks_for_the_whole() {
    listed(json!({ "Makefile": "test:", "api/go.mod": "module a", "api/a.go": "" }))
        .has(json!({ "commands.test": "make test", "commands.test_api": "(cd api && go test ./...)" }));
}

#[test]
fn an_install_target_needs_ci_and_never_writes_to_the_system() {
    for (recipe, ci, install) in [
        ("go mod download", "ls", "go mod download"),
        ("go mod download", "make install", "make install"),
        ("go mod download && cp a $(DESTDIR)/bin", "make install", "go mod download"),
    ] {
        let makefile = format!("install:\n\t{recipe}");
        listed(json!({ "go.mod": "module a", "a.go": "", "Makefile": makefile, CI: workflow(&[ci, "go test ./..."]) }))
            .has(json!({ "commands.install": install }));
    }
}

#[test]
fn a_target_that_needs_an_environment_that_nothing_makes_is_passed_over() {
    for (folder, test) in [(".venv", "make test"), (".venv-tools", "uv run pytest")] {
        listed(json!({
            "pyproject.toml": "[dependency-groups]\ndev = ['pytest']", "uv.lock": "", "a.py": "",
            "Makefile": format!("test:\n\t{folder}/bin/pytest"),
        }))
        .has(json!({ "commands.test": test }));
    }
}

#[test]
fn pixi_installs_the_tools_of_a_project_in_any_language() {
    listed(json!({ "pixi.toml": "[tasks]\ntest = 'julia t.jl'", "a.jl": "" }))
        .has(json!({ "commands": { "install": "pixi install", "test": "pixi run test" } }));
}

#[test]
fn no_target_runs_before_configure_has_written_what_the_makefile_includes() {
    for (include, lint) in [("include", Value::Null), ("-include", json!("make lint"))] {
        listed(
            json!({ "Makefile": format!("{include} config.mak\nlint:\n\truff"), "configure": "", "a.c": "" }),
        )
        .has(json!({ "commands.lint": lint }));
    }
}

#[test]
fn a_mise_script_is_hidden_only_if_it_says_so() {
    for (setting, test) in [("hide=false", "mise run test"), ("hide=true", "cargo test")] {
        let script = format!("#MISE {setting}\ncargo test");
        listed(
            json!({ "Cargo.toml": "", "src/main.rs": "", "mise.toml": "[tools]", "mise-tasks/test": script }),
        )
        .has(json!({ "commands.test": test }));
    }
}

#[test]
fn a_target_may_run_the_tests_through_the_build_tool() {
    for (recipe, test) in [
        ("ninja -C build test", json!("make test")),
        ("cmake --build build --target test", json!("make test")),
        ("ninja -C test", Value::Null),
    ] {
        listed(json!({ "a.c": "", "Makefile": format!("test:\n\t{recipe}") }))
            .has(json!({ "commands.test": test }));
    }
}
