//! What an agent can do without is stated only where CI, the docs or the script itself bears it out.

use crate::support::*;

fn package(scripts: Value, more: Value) -> Drafted {
    let mut files = json!({ "package.json": { "main": "a.js", "scripts": scripts }, "a.js": "" });
    files.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    listed(files)
}

#[test]
fn a_formatter_needs_ci_or_the_docs() {
    let format = json!("npm run format");
    for (more, expected) in [
        (json!({}), &Value::Null),
        (json!({ CI: workflow(&["npm run format"]) }), &format),
        (json!({ "README.md": "Run `npm run format` first." }), &format),
        (json!({ ".github/CONTRIBUTING.md": "```sh\n$ npm run format # tidy\n```" }), &format),
        (json!({ "README.md": "git clone a\ncd tide\nnpm run format" }), &format),
        (json!({ "README.md": "`npm run format:docs`, or `pnpm run format`" }), &Value::Null),
        (json!({ "README.md": "cd website\nnpm run format" }), &Value::Null),
    ] {
        package(json!({ "format": "prettier --write ." }), more).has(json!({ "commands.format": expected }));
    }
}

#[test]
fn a_dev_script_that_nothing_shows_must_be_seen_to_serve() {
    for (script, dev) in [("vite", json!("npm run dev")), ("node tools/link.js", Value::Null)] {
        package(json!({ "dev": script }), json!({})).has(json!({ "commands.dev": dev }));
    }
}

#[test]
fn a_target_that_nothing_shows_must_be_known_whole_and_the_bare_tool_is_no_substitute() {
    for (makefile, build, lint) in [
        ("", json!("go build ./..."), json!("go vet ./...")),
        ("build:\n\tgo build -o a\nlint:\n\tgolangci-lint run", json!("make build"), json!("make lint")),
        ("build:\n\t./pack.sh\n\tgo build\nlint:\n\tpre-commit run -a", Value::Null, Value::Null),
    ] {
        listed(json!({ "go.mod": "module a", "a.go": "", "Makefile": makefile }))
            .has(json!({ "commands.build": build, "commands.lint": lint }));
    }
}

#[test]
fn a_dev_script_that_starts_nothing_is_left_out_though_the_docs_show_it() {
    for (script, dev) in
        [("tsx watch a.ts", json!("npm run dev")), ("vitest watch", Value::Null), ("./link", Value::Null)]
    {
        package(json!({ "dev": script }), json!({ "README.md": "`npm run dev`" }))
            .has(json!({ "commands.dev": dev }));
    }
}

#[test]
fn a_checker_that_ci_passes_over_is_left_out() {
    for (step, lint) in [("cargo test", Value::Null), ("cargo clippy", json!("cargo clippy"))] {
        listed(json!({ "Cargo.toml": "", "src/main.rs": "", CI: workflow(&[step]) }))
            .has(json!({ "commands.lint": lint }));
    }
}

#[test]
fn a_sides_build_script_that_ci_passes_over_is_left_out() {
    for (step, build) in [("npm test", Value::Null), ("npm run build", json!("npm run build"))] {
        let package = json!({ "scripts": { "build": "webpack -p", "test": "jest" } });
        let files = json!({ "go.mod": "module a", "package.json": package, CI: workflow(&[step]) });
        listed(with_many(files, &[("#.go", 9), ("client/#.js", 6)]))
            .has(json!({ "commands.build_js": build, "commands.install_js": "npm install" }));
    }
}

#[test]
fn only_what_every_job_gives_the_tests_is_named() {
    let ci = "on: push
jobs:
  a:
    services: {db: {image: postgres}, cache: {image: redis}, other: {image: '${{ matrix.image }}'}}
    steps: [{run: npm run build}, {run: npx playwright install}, {run: npm test}]
  b:
    services: {db: {image: mysql}, cache: {image: 'redis:${{ matrix.redis }}'}, other: {image: '${{ matrix.image }}'}}
    steps: [{run: npm run build}, {run: npm test}]";
    package(json!({ "test": "jest" }), json!({ CI: ci })).has(json!({ "ai_instructions.warnings": [
        "CI runs the tests with these services: redis.",
        "Before the tests, CI runs `npm run build`.",
    ] }));
}

#[test]
fn in_a_large_product_a_dependency_needs_the_docs_unless_it_shapes_the_whole() {
    for (count, readme, backend) in
        [(50, "", "Express"), (51, "", ""), (51, "Expressive", ""), (51, "On Express.", "Express")]
    {
        let manifest = json!({ "dependencies": { "react": "19", "express": "5" } });
        listed(with_many(json!({ "package.json": manifest, "README.md": readme }), &[("src/#.js", count)]))
            .has(json!({ "stack.framework": "React", "stack.backend": backend }));
    }
}

#[test]
fn what_may_be_a_large_products_website_is_not_its_stack() {
    for (other, framework) in [("vite", "React"), ("next", "")] {
        let package = json!({ "dependencies": { "react": "19", other: "9" } });
        let files = json!({ "Cargo.toml": "", "web/package.json": package, "README.md": "cd web && npm ci" });
        let mut files = with_many(files, &[("src/#.rs", 50), ("web/#.js", 30)]);
        files["web/package.json"]["scripts"] = json!({ "test": "jest" });
        listed(files).has(json!({ "stack.framework": framework }));
    }
}

#[test]
fn tsc_beside_a_bundler_is_not_the_build() {
    for (script, build) in [("tsc", "tsc"), ("tsc && vite build", "Vite")] {
        package(json!({ "build": script }), json!({})).has(json!({ "stack.build": build }));
    }
}

#[test]
fn a_lock_file_does_not_outweigh_a_package_manager_that_we_do_not_know() {
    let manifest = json!({ "packageManager": "other@1.0.0", "scripts": { "test": "jest" } });
    listed(json!({ "package.json": manifest, "pnpm-lock.yaml": "", "a.js": "" }))
        .has(json!({ "commands": null }));
}

#[test]
fn a_linter_for_one_corner_is_not_the_linter_though_ci_runs_it() {
    package(json!({ "lint:docs": "markdownlint ." }), json!({ CI: workflow(&["npm run lint:docs"]) }))
        .has(json!({ "commands.lint": null }));
}

#[test]
fn the_docs_can_show_how_to_test() {
    for (readme, test) in [("", Value::Null), ("`python -m unittest`", json!("python -m unittest"))] {
        listed(json!({ "requirements.txt": "click", "a.py": "", "README.md": readme }))
            .has(json!({ "commands.test": test }));
    }
}

#[test]
fn a_side_part_has_its_test_script_if_it_is_a_real_half_or_the_script_is_shown() {
    for (folder, count, readme, is_built, is_tested) in [
        ("plugin", 4, "", false, false),
        ("web", 4, "", true, false),
        ("web", 4, "npm test", true, false),
        ("web", 4, "cd web && npm test", true, true),
        ("plugin", 5, "", true, true),
    ] {
        let package = json!({ "scripts": { "build": "vite build", "test": "jest" } });
        let files =
            json!({ "Cargo.toml": "", format!("{folder}/package.json"): package, "README.md": readme });
        let draft = listed(with_many(files, &[("src/#.rs", 9), (&format!("{folder}/#.js"), count)]));
        let has = |purpose: &str| draft["commands"][format!("{purpose}_{folder}")].is_string();
        assert_eq!([has("build"), has("test")], [is_built, is_tested], "{folder}, {count}, {readme}");
    }
}

#[test]
fn a_search_client_is_the_stack_only_where_ci_runs_the_service() {
    let with_service = workflow(&["npm test"]) + "    services:\n      es: {image: 'elasticsearch:9'}\n";
    for (ci, search) in [(String::new(), ""), (with_service, "Elasticsearch")] {
        let manifest = json!({ "dependencies": { "@elastic/elasticsearch": "9" } });
        listed(json!({ "package.json": manifest, "a.js": "", CI: ci }))
            .has(json!({ "stack.search": search }));
    }
}

#[test]
fn a_python_driver_is_the_database_only_where_the_readme_has_no_other() {
    for (readme, db) in [("", ""), ("Needs PostgreSQL.", "PostgreSQL"), ("SQLite, or PostgreSQL", "")] {
        listed(json!({ "requirements.txt": "psycopg", "a.py": "", "README.md": readme }))
            .has(json!({ "stack.db": db }));
    }
}

#[test]
fn what_a_ui_library_makes_its_users_install_is_not_their_css() {
    for (other, css) in [("react", "Emotion"), ("@mui/material", "")] {
        let manifest = json!({ "dependencies": { "@emotion/react": "11", other: "7" } });
        listed(json!({ "package.json": manifest, "a.js": "" })).has(json!({ "stack.css": css }));
    }
}

#[test]
fn the_packages_and_builds_that_ci_gives_the_tests_are_named() {
    let ci = workflow(&["npm install -g npm", "npm ci", "npm run build-css", "cargo test"]);
    listed(json!({ "Cargo.toml": "", "src/main.rs": "", CI: ci })).has(
        json!({ "ai_instructions.warnings": ["Before the tests, CI runs `npm ci`, `npm run build-css`."] }),
    );
    let ci = workflow(&["npm ci", "npm run compile", "npm test"]);
    package(json!({ "test": "jest" }), json!({ CI: ci }))
        .has(json!({ "ai_instructions.warnings": ["Before the tests, CI runs `npm run compile`."] }));
}

#[test]
fn a_build_target_that_ci_gives_the_tests_is_named() {
    let build = "cmake --build build --target test_runner";
    let ci = workflow(&[build, "ctest --test-dir build --output-on-failure"]);
    listed(json!({ "CMakeLists.txt": "project(a C)\nenable_testing()", "a.c": "", CI: ci }))
        .has(json!({ "ai_instructions.warnings": [format!("Before the tests, CI runs `{build}`.")] }));
    package(json!({ "test": "jest" }), json!({ CI: workflow(&["make ci-build", "npm test"]) }))
        .has(json!({ "ai_instructions.warnings": ["Before the tests, CI runs `make ci-build`."] }));
}

#[test]
fn a_frameworks_way_to_start_needs_the_docs() {
    for (readme, dev) in
        [("`flutter run --flavor free`", Value::Null), ("`flutter run`", json!("flutter run"))]
    {
        let manifest = "dependencies: {flutter: {sdk: flutter}}";
        listed(json!({ "pubspec.yaml": manifest, "lib/main.dart": "", "README.md": readme }))
            .has(json!({ "commands.dev": dev }));
    }
}

#[test]
fn a_small_part_with_nothing_to_build_or_test_says_nothing_of_the_stack() {
    let package = json!({ "engines": { "node": "26" } });
    for files in [
        json!({ "Cargo.toml": "", "package.json": package, "new-lock.yaml": "", "site.js": "" }),
        json!({ "Cargo.toml": "", "ui/package.json": package, "ui/a.js": "", "ui/b.js": "" }),
    ] {
        let draft = listed(with_many(files, &[("src/#.rs", 9)]));
        draft.has(json!({ "stack.runtime": "", "stack.pkg_manager": "Cargo" }));
    }
}

#[test]
fn a_script_that_the_docs_show_for_the_tests_outranks_the_bare_tool() {
    for (readme, test) in [("`./tide test`", "./tide test"), ("`./tide test --quick`", "cargo test")] {
        listed(json!({ "Cargo.toml": "", "src/main.rs": "", "tide": "", "README.md": readme }))
            .has(json!({ "commands.test": test }));
    }
}

#[test]
fn test_is_no_verb_after_a_script_whose_name_has_one() {
    for (script, test) in [("tide.sh", json!("./tide.sh test")), ("recreate-schema.sh", Value::Null)] {
        listed(json!({ "a.lua": "", script: "", CI: workflow(&[&format!("./{script} test")]) }))
            .has(json!({ "commands.test": test }));
    }
}

#[test]
fn grpc_is_the_api_only_where_the_manifest_says_so() {
    for (description, api) in [("A REST client", ""), ("A gRPC server", "gRPC")] {
        let manifest = json!({ "description": description, "dependencies": { "@grpc/grpc-js": "1" } });
        listed(json!({ "package.json": manifest, "a.js": "", "a.proto": "" }))
            .has(json!({ "stack.api": api }));
    }
}

#[test]
fn a_front_ends_runtime_never_stands_alone() {
    for (pin, runtime) in [("", ""), ("21", "Java 21, Node.js 26")] {
        let package = json!({ "engines": { "node": "26" }, "scripts": { "build": "vite build" } });
        listed(json!({ "pom.xml": "<project/>", "A.java": "", ".java-version": pin, "ui/package.json": package, "ui/a.js": "" }))
            .has(json!({ "stack.runtime": runtime }));
    }
}

#[test]
fn a_driver_is_not_the_database_where_the_readme_has_sqlite_too() {
    let manifest = json!({ "dependencies": { "pg": "8" } });
    listed(json!({ "package.json": manifest, "a.js": "", "README.md": "Kept in SQLite." }))
        .has(json!({ "stack.db": "" }));
}

#[test]
fn dotnets_filter_is_only_for_its_older_runner() {
    for (runner, one_test) in
        [("VSTest", json!("`dotnet test --filter NAME`")), ("Microsoft.Testing.Platform", Value::Null)]
    {
        listed(json!({ "A.sln": "A.Tests", "A.cs": "", "global.json": { "test": { "runner": runner } } }))
            .has(json!({ "conventions.one_test": one_test }));
    }
}

#[test]
fn a_small_wrapper_is_left_out_though_ci_builds_it() {
    let package = json!({ "main": "index.js", "scripts": { "build": "tsc" } });
    let ci = workflow(&["cd wrapper && npm run build"]);
    let files = json!({ "Cargo.toml": "", "wrapper/package.json": package, "wrapper/index.js": "", CI: ci });
    listed(with_many(files, &[("src/#.rs", 9), ("wrapper/#.js", 3)]))
        .has(json!({ "commands.build_wrapper": null, "key_files": ["src/ — source"] }));
}

#[test]
fn a_target_that_runs_meson_is_the_build_that_its_tests_need() {
    let makefile = "build:\n\tmeson setup build\n\tninja -C build\ntest:\n\tmeson test -C build";
    let files = json!({ "meson.build": "project('a', 'c')", "a.c": "", "Makefile": makefile, CI: workflow(&["make test"]) });
    listed(files).has(json!({ "commands": { "build": "make build", "test": "make test" } }));
}

#[test]
fn a_root_that_only_holds_the_front_end_does_not_lead() {
    let files = json!({ "deno.json": { "workspace": ["./frontend"] }, "frontend/deno.json": {}, "backend/go.mod": "module a" });
    listed(with_many(files, &[("backend/#.go", 9), ("frontend/#.ts", 10)]))
        .has(json!({ "project.main_language": "Go" }));
}

#[test]
fn a_script_that_ci_runs_before_the_real_build_is_not_the_build() {
    let ci = workflow(&["./build.sh", "./configure", "make $FLAGS"]);
    listed(json!({ "configure.ac": "AC_INIT([a])", "Makefile.am": "", "build.sh": "", "a.c": "", CI: ci }))
        .has(json!({ "commands.build": "make" }));
}

#[test]
fn a_test_script_among_many_files_and_no_test_is_left_out() {
    for (file, test) in [("b.js", Value::Null), ("b.spec.js", json!("npm test"))] {
        let files = json!({ "package.json": { "scripts": { "test": "jest" } }, file: "" });
        listed(with_many(files, &[("src/#.js", 100)])).has(json!({ "commands.test": test }));
    }
}

#[test]
fn a_sides_script_that_only_the_docs_show_is_left_out_where_there_is_ci_but_its_install_stays() {
    for (ci, test) in [(workflow(&["make"]), Value::Null), (String::new(), json!("npm test"))] {
        let package = json!({ "scripts": { "test": "jest" } });
        let files =
            json!({ "go.mod": "module a", "package.json": package, "README.md": "`npm test`", CI: ci });
        listed(with_many(files, &[("#.go", 9), ("client/#.js", 6)]))
            .has(json!({ "commands.install_js": "npm install", "commands.test_js": test }));
    }
}

#[test]
fn a_bare_checker_is_left_out_where_ci_gives_it_more() {
    for (step, lint) in [("flake8 --config tools/a.cfg", Value::Null), ("flake8", json!("flake8"))] {
        listed(json!({ "requirements.txt": "flake8", "a.py": "", CI: workflow(&[step]) }))
            .has(json!({ "commands.lint": lint }));
    }
}

#[test]
fn a_scanner_is_not_the_ci() {
    for (name, cicd) in [("codeql", ""), ("docker-ci", "GitHub Actions"), ("test-and-docs", "GitHub Actions")]
    {
        listed(json!({ "go.mod": "module a", "a.go": "", format!(".github/workflows/{name}.yml"): "" }))
            .has(json!({ "stack.cicd": cicd }));
    }
}

#[test]
fn a_script_that_starts_the_product_in_another_way_needs_the_docs() {
    for (name, script, line) in [
        ("start", "node server.js", "npm start"),
        ("start", "vite preview", "npm start"),
        ("dev", "tsx src/index.ts", "npm run dev"),
        ("dev", "wrangler dev", "npm run dev"),
        ("dev", "webpack-dev-server", "npm run dev"),
    ] {
        for (readme, expected) in [("", Value::Null), (line, json!(line))] {
            package(json!({ name: script }), json!({ "README.md": readme }))
                .has(json!({ format!("commands.{name}"): expected }));
        }
    }
}
