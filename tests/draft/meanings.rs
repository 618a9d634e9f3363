//! A task's name is not taken for its meaning.

use crate::support::*;

fn package_with(scripts: Value) -> Drafted {
    listed(json!({ "package.json": { "scripts": scripts }, "a.js": "" }))
}

fn module_with(makefile: &str) -> Drafted {
    listed(json!({ "go.mod": "module a", "a.go": "", "Makefile": makefile }))
}

#[test]
fn a_script_that_does_something_other_than_its_name_says_is_not_offered() {
    for scripts in [
        json!({ "compile": "tsc -watch -p ./" }),
        json!({ "lint": "eslint --fix ." }),
        json!({ "lint": "npm run a", "a": "prettier --write ." }),
        json!({ "lint": "vue-cli-service lint" }),
        json!({ "lint": "isort . && flake8" }),
        json!({ "test": "npm run build" }),
        json!({ "test": "rimraf dist && tsc" }),
        json!({ "build": "vite build", "postbuild": "npm run ship", "ship": "gh release create" }),
        json!({ "types": "openapi-typescript api.yml" }),
        json!({ "build": "docker build ." }),
    ] {
        assert_eq!(
            package_with(scripts.clone())["commands"],
            json!({ "install": "npm install" }),
            "{scripts}"
        );
    }
}

#[test]
fn a_script_is_judged_with_those_that_it_calls() {
    package_with(json!({ "test": "npm run build && npm run a", "build": "tsc", "a": "mocha" }))
        .has(json!({ "commands.test": "npm test" }));
}

#[test]
fn a_target_is_judged_with_its_prerequisites() {
    module_with("types: api/generated.go\napi/generated.go:\n\toapi-codegen api.yml")
        .has(json!({ "commands.typecheck": null }));
    module_with("build: ship\nship:\n\tdocker push a").has(json!({ "commands.build": "go build ./..." }));
    module_with("serve:\n\tcd docs && hugo server").has(json!({ "commands.start": null }));
}

#[test]
fn a_target_that_wraps_the_tool_wins_over_the_bare_tool() {
    module_with("test:\n\tgo test -tags sqlite ./...").has(json!({ "commands.test": "make test" }));
}

#[test]
fn only_allow_names_the_manager_at_any_version() {
    package_with(json!({ "preinstall": "npx only-allow@1.2.1 pnpm" }))
        .has(json!({ "commands.install": "pnpm install" }));
}

#[test]
fn one_test_is_run_in_the_way_that_all_of_them_are() {
    for (script, line) in [
        ("vitest run", json!("`npm test -- FILE`")),
        ("jest src", Value::Null),
        ("jest && eslint .", Value::Null),
    ] {
        package_with(json!({ "test": script })).has(json!({ "conventions.one_test": line }));
    }
}

#[test]
fn generated_files_are_named_and_lock_files_are_not() {
    let attributes =
        "*.pb.go linguist-generated=true\nyarn.lock linguist-generated\napi/** -linguist-generated";
    listed(json!({ "go.mod": "module a", "a.go": "", ".gitattributes": attributes }))
        .has(json!({ "ai_instructions.warnings": ["Marked as generated, so change their source and not them: `*.pb.go`."] }));
}

#[test]
fn a_generated_file_that_is_gone_is_not_named() {
    let attributes = "old/a.go linguist-generated\nold/** linguist-generated\n/api/** linguist-generated";
    listed(json!({ "go.mod": "module a", "api/a.go": "", ".gitattributes": attributes }))
        .has(json!({ "ai_instructions.warnings": ["Marked as generated, so change their source and not them: `/api/**`."] }));
}

#[test]
fn a_task_for_one_side_is_not_the_command_of_another() {
    module_with("eslint:\n\t./lint-web").has(json!({ "commands.lint": "go vet ./..." }));
    module_with("lint-js:\n\t./lint-web").has(json!({ "commands.lint": "go vet ./..." }));
}

#[test]
fn a_helper_is_not_offered_and_a_recipe_is_judged_with_those_that_it_calls() {
    let justfile = "_fmt:\n  gofmt -w .\ntest:\n  just inner\ninner:\n  go test ./...";
    listed(json!({ "go.mod": "module a", "a.go": "", "justfile": justfile }))
        .has(json!({ "commands.test": "just test", "commands.format": null }));
}

#[test]
fn a_module_that_mage_tests_is_not_tested_bare() {
    let magefile = "func (Test) Filter(ctx context.Context, name string) error {\nfunc (Test) All() {";
    listed(json!({ "go.mod": "module a", "a.go": "", "magefile.go": magefile }))
        .has(json!({ "commands.test": "mage test:all" }));
}

#[test]
fn generated_code_that_is_not_committed_is_built_first() {
    let mut files = json!({ "pubspec.yaml": "dev_dependencies: {build_runner: any}", "lib/a.dart": "" });
    listed(files.clone()).has(json!({ "commands.build": "dart run build_runner build" }));
    files["lib/a.g.dart"] = json!("");
    listed(files).has(json!({ "commands.build": null }));
}

#[test]
fn the_condition_around_cmakes_tests_is_turned_on() {
    let script = "project(a)\nif(MY_APP_WITH_TESTS AND UNIX)\n  enable_testing()\nendif()";
    listed(json!({ "CMakeLists.txt": script, "a.c": "" })).has(
        json!({ "commands.build": "cmake -S . -B build -DMY_APP_WITH_TESTS=ON && cmake --build build" }),
    );
}

#[test]
fn a_test_target_wins_over_the_bare_tool_even_if_it_cannot_be_followed() {
    module_with("test:\n\t./with-models $(GOTEST)")
        .has(json!({ "commands.test": "make test", "commands.build": null }));
}

#[test]
fn a_checker_for_one_corner_is_not_the_projects() {
    for (name, typecheck) in
        [("check:tracker", Value::Null), ("tsc:tests", Value::Null), ("check:ts", json!("npm run check:ts"))]
    {
        package_with(json!({ name: "tsc --noEmit" })).has(json!({ "commands.typecheck": typecheck }));
    }
}

#[test]
fn a_dev_target_must_be_seen_to_start_something() {
    for (recipe, dev) in [("go install ./tools", Value::Null), ("go run . serve", json!("make dev"))] {
        listed(json!({ "go.mod": "module a", "a.go": "", "Makefile": format!("dev:\n\t{recipe}"), "README.md": "`make dev`" })).has(json!({ "commands.dev": dev }));
    }
}

#[test]
fn a_target_that_is_known_only_by_its_checker_needs_ci() {
    module_with("prettier-check:\n\tprettier --check .").has(json!({ "commands.format": null }));
}

#[test]
fn cmakes_own_target_runs_the_tests_that_ctest_does_not_know() {
    for (target, test) in [
        ("tide_test ./run_all", json!("cmake --build build --target tide_test")),
        ("check COMMAND clang-tidy", Value::Null),
        ("fuzz_test ./fuzz", Value::Null),
    ] {
        listed(json!({ "CMakeLists.txt": format!("project(tide)\nadd_custom_target({target})"), "a.c": "" }))
            .has(json!({ "commands.test": test }));
    }
}

#[test]
fn ctest_is_offered_with_the_build_that_makes_its_folder() {
    listed(json!({ "CMakeLists.txt": "project(a)\nenable_testing()", "Makefile": "build:\n\tcc a.c", "a.c": "" }))
        .has(json!({ "commands.build": "cmake -S . -B build && cmake --build build" }));
}

#[test]
fn a_version_has_a_digit() {
    listed(json!({ "package.json": { "version": "head" }, "a.js": "" }))
        .has(json!({ "project.version": null }));
}

#[test]
fn a_test_task_for_the_browser_or_a_package_is_not_the_main_projects() {
    for task in ["dir = 'e2e'\nrun = './go'", "run = 'npm test --'"] {
        listed(json!({ "go.mod": "module a", "a.go": "", "mise.toml": format!("[tasks.test]\n{task}") }))
            .has(json!({ "commands.test": "go test ./..." }));
    }
}
