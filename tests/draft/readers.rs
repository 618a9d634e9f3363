//! Autotools, Zig, Cabal, Stack, sbt, Bazel, Nix, mise and Pixi, and the finer points of make.

use crate::support::*;

#[track_caller]
fn assert_commands(files: Value, commands: Value) {
    listed(files).has(json!({ "commands": commands }));
}

#[track_caller]
fn assert_makefile(makefile: &str, commands: Value) {
    assert_commands(json!({ "Makefile": makefile, "a.c": "" }), commands);
}

#[test]
fn make_prefers_a_gnumakefile() {
    let files = json!({ "GNUmakefile": "test:\n\t./t", "Makefile": "build:\n\tcc a.c", "a.c": "" });
    assert_commands(files, json!({ "test": "make test" }));
}

#[test]
fn a_rule_may_have_computed_names_beside_its_own() {
    for names in ["$(BIN) build", "$(SOURCES:.c=.o) build", "$(addprefix x, test lint) build", "$(GOAL)"] {
        assert_makefile(&format!("GOAL = build\n{names}: a.c\n\tcc a.c"), json!({ "build": "make build" }));
    }
}

#[test]
fn a_recipe_with_another_prefix_holds_no_rule() {
    assert_makefile(".RECIPEPREFIX = >\ntest:\n> echo format: x\n> ./t", json!({ "test": "make test" }));
}

#[test]
fn a_target_that_stops_without_a_variable_is_no_command() {
    for makefile in [
        "test:\nifndef TEST\n\t$(error Set TEST)\nendif\n\t./t $(TEST)",
        "test:\n\t$(if $(TEST),,$(error Set TEST))\n\t./t",
        "test: named\n\t./t\nnamed:\nifeq ($(TEST),)\n  $(error Set TEST)\nendif",
        "test: guard-TEST\n\t./t",
    ] {
        assert_makefile(makefile, Value::Null);
    }
    let needs_a_tool =
        "BATS := $(shell which bats)\ntest:\nifndef BATS\n\t$(error Install bats)\nendif\n\tbats t";
    assert_makefile(needs_a_tool, json!({ "test": "make test" }));
}

#[test]
fn a_variable_does_not_hide_what_a_recipe_does() {
    let makefile = |action: &str| format!("RUN = $(TOOL) {action}\ntest:\n\t${{RUN}} a\nTOOL ?= npm");
    assert_makefile(&makefile("publish"), Value::Null);
    assert_makefile(&makefile("pack"), json!({ "test": "make test" }));
}

#[test]
fn included_makefiles_are_read_once() {
    let files = json!({
        "Makefile": "DIR := mk\ninclude $(DIR)/*.mk\n-include absent.mk", "a.c": "",
        "mk/a.mk": "include mk/a.mk\ntest:\n\t./t",
    });
    assert_commands(files, json!({ "test": "make test" }));
}

#[test]
fn bare_make_builds_a_c_project_if_its_default_goal_does() {
    let rules = "CFLAGS = -O2\nall: a\nhelp:\n\techo a\n";
    assert_makefile(rules, json!({ "build": "make" }));
    assert_makefile(&format!("{rules}.DEFAULT_GOAL := help"), Value::Null);
    assert_commands(json!({ "Makefile": rules, "configure": "", "a.c": "" }), Value::Null);
}

#[test]
fn autotools_makes_configure_only_where_it_is_missing() {
    for (file, install) in [
        ("configure", "./configure"),
        ("autogen.sh", "./autogen.sh && ./configure"),
        ("README", "autoreconf -i && ./configure"),
    ] {
        let files = json!({ "configure.ac": "", "Makefile.am": "SUBDIRS = src", "src/a.c": "", file: "" });
        assert_commands(files, json!({ "install": install, "build": "make" }));
    }
    assert_commands(json!({ "configure.ac": "", "src/a.c": "", "R/a.R": "" }), Value::Null);
}

#[test]
fn an_empty_rule_in_a_makefile_template_is_no_test() {
    for (rule, test) in [
        ("test: \n\nall: a", Value::Null),
        ("test:", Value::Null),
        ("test: unit", json!("make test")),
        ("test:\n\t./unit", json!("make test")),
    ] {
        listed(json!({ "configure.ac": "", "Makefile.in": rule, "a.c": "" }))
            .has(json!({ "commands.test": test }));
    }
}

#[test]
fn zig_has_tests_only_with_a_step_for_them() {
    let files = json!({ "build.zig": "// b.step(\"test\", \"\");", "src/a.zig": "" });
    assert_commands(files, json!({ "build": "zig build" }));
    listed(json!({ "build.zig": "", "meson.build": "project('a', 'c')", "a.c": "", "b.c": "" }))
        .has(json!({ "stack.build": "Meson", "commands.build_zig": null }));
}

#[test]
fn ci_chooses_between_cabal_and_stack() {
    for (step, test) in [("stack build", "stack test"), ("cabal build all", "cabal test all --enable-tests")]
    {
        listed(json!({
            "stack.yaml": "resolver: lts-22.0", "cabal.project": "", "a.cabal": "Test-Suite a", "A.hs": "",
            CI: workflow(&[step]),
        }))
        .has(json!({ "commands.test": test }));
    }
    assert_commands(json!({ "stack.yaml": "services: {}", "A.hs": "" }), Value::Null);
}

#[test]
fn bazel_replaces_a_languages_own_tool_only_where_ci_does() {
    let (bazel, go) = ("bazel test //...", "go test ./...");
    for (steps, test) in [(&[bazel][..], bazel), (&[bazel, go], go), (&["true"], go)] {
        let files = json!({ "MODULE.bazel": "", "go.mod": "module a", "a.go": "", "a_test.go": "", CI: workflow(steps) });
        listed(files)
            .has(json!({ "commands.test": test, "commands.test_go": null, "commands.test_bazel": null }));
    }
}

#[test]
fn a_flake_beside_another_build_only_adds_its_shell() {
    let flake = "packages.default = a;\nchecks.test = b;\ndevShells.default = c;";
    let tree = Tree::listed(json!({ "flake.nix": flake, "go.mod": "module a", "a.go": "", "b.go": "" }));
    let facts = tree.facts("");
    assert!(facts.commands.iter().all(|command| command.line.starts_with("go ")));
    assert_has(&facts.warnings[0].value, &["nix develop"]);
    let files = json!({ "flake.nix": flake, "Makefile": "check:\n\t./t", "a.c": "", "b.c": "" });
    assert_commands(files, json!({ "test": "make check" }));
}

#[test]
fn a_flake_is_built_only_if_it_has_a_default_package() {
    let flake = "devShells = {\n ci = mkShell {\n packages = [ a ];\n };\n default = b;\n};";
    assert_commands(json!({ "flake.nix": flake }), Value::Null);
}

#[test]
fn a_mise_task_that_is_hidden_or_needs_an_argument_is_no_command() {
    let settings = r#"
        [tasks]
        test = "./t"
        lint = { run = "./l", hide = true }
        build = { run = "cc a.c", usage = 'arg "<target>"' }
        dev = "./d {{arg(name='port')}}"
    "#;
    let files = json!({ "mise.toml": settings, "a.c": "" });
    assert_commands(files, json!({ "install": "mise install", "test": "mise run test" }));
    let files = json!({
        ".mise.toml": "", "a.c": "", "mise-tasks/test": "./t", "mise-tasks/build": "#USAGE arg \"<a>\"\ncc a.c",
    });
    assert_commands(files, json!({ "install": "mise install", "test": "mise run test" }));
}

#[test]
fn pixi_takes_the_place_of_pip() {
    let pyproject = "[project]\nname = 'a'\n[tool.pixi.tasks]\ntest = 'pytest'";
    let files = json!({ "pyproject.toml": pyproject, "a.py": "", "conftest.py": "" });
    assert_commands(files, json!({ "install": "pixi install", "test": "pixi run test" }));
    let pyproject = "[project]\n[dependency-groups]\nqa = ['pytest>=8']\n[tool.pixi]\nworkspace = {}\nenvironments.dev = ['qa']";
    listed(json!({ "pyproject.toml": pyproject, "a.py": "" }))
        .has(json!({ "commands.test": "pixi run -e dev pytest" }));
}

#[test]
fn a_pixi_task_names_its_environment_only_where_pixi_would_ask() {
    for (environments, test) in [
        ("{ a = ['qa'] }", json!("pixi run test")),
        ("{ default = ['qa'], a = ['qa'] }", json!("pixi run test")),
        ("{ a = ['qa'], b = { features = ['qa'] } }", json!("pixi run -e a test")),
        ("{}", Value::Null),
    ] {
        let manifest =
            format!("workspace = {{}}\nfeature.qa.tasks.test = './t'\nenvironments = {environments}");
        listed(json!({ "pixi.toml": manifest, "a.c": "" })).has(json!({ "commands.test": test }));
    }
}

#[test]
fn a_rare_manifest_is_found_without_a_listing_where_there_is_no_usual_one() {
    Tree::unlisted(json!({ "build.sbt": "" })).draft("").has(json!({ "commands.test": "sbt test" }));
}
