//! Each ecosystem other than JavaScript's and Python's.

use crate::support::*;

#[test]
fn cargo_follows_inheritance_renames_and_features() {
    given(json!({
        "Cargo.toml": "\u{feff}[package]\r\nname='a'\r\ndescription.workspace=true\r\n[workspace]\r\nmembers=['crates/*']\r\npackage.description='Does: a # thing'\r\ndependencies.db={package='sqlx',features=['sqlite']}",
        "crates/b/Cargo.toml": "[dependencies]\ndb.workspace=true\naxum='1'",
    }))
    .has(json!({
        "project.goal": "Does: a # thing", "commands.test": "cargo test --workspace",
        "stack.db": "SQLite", "stack.connection": "SQLx", "stack.backend": "Axum",
    }));
}

#[test]
fn go_modules_and_workspaces() {
    let module = "module example.test/o/thing/v2\n\ngo 1.24\n\nrequire()\nrequire ( // why\n\tgithub.com/jackc/pgx/v5 v5.0.0\n)\n";
    let draft = given(json!({ "go.mod": module }));
    draft.has(json!({ "project.name": "thing", "stack.db": "PostgreSQL", "commands.test": "go test ./..." }));
    assert!(draft.notes.is_empty());
    given(
        json!({ "go.mod": "module a\nrequire github.com/lib/pq v1\nrequire github.com/mattn/go-sqlite3 v1" }),
    )
    .has(json!({ "stack.db": "" }));
    listed(json!({ "go.mod": module, "library.go": "" })).has(json!({ "stack.db": "" }));
    given(json!({ "go.work": "use (\n\t./a\n\tb\n)", "a/go.mod": module }))
        .has(json!({ "stack.db": "PostgreSQL", "commands.test": "go test ./a/... ./b/..." }));
    listed(json!({ "go.mod": "module tide.example/v2", "main.go": "" }))
        .has(json!({ "project.name": "tide" }));
}

const POM: &str = "<?xml version='1.0'?><project xmlns='urn:a'><parent><artifactId>parent</artifactId></parent>
    <artifactId>shop</artifactId><version>${revision}</version><modules><module>core</module></modules><dependencies>
    <dependency><artifactId>postgresql</artifactId></dependency>
    <!-- <dependency><artifactId>mysql-connector-j</artifactId></dependency> -->
    <dependency><artifactId>h2</artifactId><scope>test</scope></dependency></dependencies></project>";

#[test]
fn maven_uses_its_wrapper_and_builds_a_module_from_the_root() {
    let tree = Tree::listed(json!({
        "pom.xml": POM, "mvnw": "", "core/pom.xml": "<project/>", "core/src/main/java/com/example/A.java": "",
    }));
    tree.draft("").has(json!({
        "project.name": "shop", "project.version": null, "project.main_language": "Java",
        "stack.db": "PostgreSQL", "commands.test": "./mvnw test",
    }));
    tree.draft("core/src").has(json!({ "commands.test": "./mvnw -pl core -am test" }));
}

#[test]
fn gradle_knows_android_and_multiplatform() {
    let project = |script: &str, ci: &str| {
        listed(json!({
            "settings.gradle.kts": "rootProject.name = \"shop\"\ninclude(\":app\")", "gradlew": "",
            "app/build.gradle.kts": script, "app/src/main/A.kt": "", "app/src/main/B.kt": "",
            "small/build.gradle.kts": "", "small/src/main/AndroidManifest.xml": "", "small/src/main/A.kt": "",
            CI: workflow(&[ci]),
        }))
    };
    let android = "plugins { alias(libs.plugins.android.application) }";
    project("// com.android.application", "ls").has(json!({
        "project.name": "shop", "project.main_language": "Kotlin", "stack.framework": "",
        "commands": { "build": "./gradlew assemble", "test": "./gradlew test" },
    }));
    project(android, "./gradlew testFreeDebugUnitTest :a:b").has(json!({
        "stack.framework": "Android",
        "commands": { "build": "./gradlew assembleDebug", "test": "./gradlew testFreeDebugUnitTest" },
    }));
    project("plugins { kotlin(\"multiplatform\") }", "ls")
        .has(json!({ "commands.test": "./gradlew allTests" }));
}

#[test]
fn of_two_build_systems_the_one_that_ci_runs_is_used() {
    for (ci, tool) in [("ls", "Maven"), ("gradle check", "Gradle")] {
        listed(json!({ "pom.xml": POM, "build.gradle": "", "src/A.java": "", CI: workflow(&[ci]) }))
            .has(json!({ "stack.build": tool }));
    }
}

#[test]
fn bundler_for_rails_and_for_a_gem() {
    let gemfile = "gem 'rails'\ngem \"pg\"\n# gem 'redis'\ngroup :test do\n  gem 'sqlite3'\nend";
    listed(json!({ "Gemfile": gemfile, "bin/rails": "", "app/a.rb": "", "test/a_test.rb": "" })).has(json!({
        "stack.backend": "Rails", "stack.db": "PostgreSQL",
        "commands": { "install": "bundle install", "test": "bin/rails test" },
    }));
    let gemspec = "s.name = 'ebb'\ns.version = Ebb::VERSION\ns.summary = \"Tides\"";
    for (file, text, test) in [
        (".rspec", "", "bundle exec rspec"),
        ("Rakefile", "Rake::TestTask.new do |t|", "bundle exec rake test"),
    ] {
        listed(json!({ "Gemfile": gemfile, "ebb.gemspec": gemspec, "lib/a.rb": "", file: text })).has(
            json!({
                "project.name": "ebb", "project.goal": "Tides", "project.version": null, "stack.backend": "",
                "commands.test": test,
            }),
        );
    }
}

#[test]
fn composer_prefers_a_script_then_artisan_then_phpunit() {
    let dev = json!({ "phpunit/phpunit": "11", "nunomaduro/collision": "8" });
    for (scripts, file, test) in [
        (json!({ "test": ["@php a", "phpunit"] }), "artisan", "composer run test"),
        (json!({}), "artisan", "php artisan test"),
        (json!({}), "x", "vendor/bin/phpunit"),
    ] {
        let manifest = json!({ "require-dev": dev, "scripts": scripts });
        listed(json!({ "composer.json": manifest, "phpunit.xml": "", "src/A.php": "", file: "" }))
            .has(json!({ "commands.install": "composer install", "commands.test": test }));
    }
}

#[test]
fn dotnet_is_told_which_solution_where_there_are_several() {
    let mut files = json!({
        "Shop.sln": "Project() = \"Shop.Tests\"", "src/Shop/A.cs": "",
        "src/Shop/Shop.csproj": "<Project Sdk='Microsoft.NET.Sdk.Web'><ItemGroup><PackageReference Include='Npgsql'/></ItemGroup></Project>",
    });
    listed(files.clone()).has(json!({
        "project.name": "Shop", "project.main_language": "C#", "stack.backend": "ASP.NET Core", "stack.db": "PostgreSQL",
        "commands": { "install": "dotnet restore", "build": "dotnet build", "test": "dotnet test" },
    }));
    files["Shop.Samples.sln"] = json!("");
    listed(files).has(json!({ "commands.test": "dotnet test Shop.sln" }));
}

#[test]
fn cmake_and_meson_turn_their_tests_on() {
    let script = "PROJECT (ebb VERSION ${V} DESCRIPTION \"Tides (all)\")\noption(ENABLE_SSL_TESTS \"\" OFF)\noption(EBB_BUILD_TESTS \"Tests\" OFF)\nenable_testing()";
    let files =
        json!({ "CMakeLists.txt": script, "src/CMakeLists.txt": "x()", "include/a.h": "", "test/a.cc": "" });
    Tree::listed(files).draft("src").has(json!({
        "project.name": "ebb", "project.goal": "Tides (all)", "project.version": null, "project.main_language": "C++",
        "commands.build": "cmake -S . -B build -DEBB_BUILD_TESTS=ON && cmake --build build",
        "commands.test": "ctest --test-dir build --output-on-failure",
    }));
    listed(json!({ "CMakeLists.txt": "project(a)", "a.c": "" })).has(json!({ "commands.test": null }));
    listed(json!({
        "meson.build": "project('ebb', 'c',\n  version : '1.2')\nsubdir('tests')", "a.c": "",
        "meson.options": "option('tests', type: 'boolean', value: false)",
    }))
    .has(json!({
        "project.version": "1.2", "project.main_language": "C",
        "commands": { "build": "meson setup build -Dtests=true && meson compile -C build", "test": "meson test -C build" },
    }));
}

#[test]
fn mix_leaves_out_what_only_tests_need() {
    let script = "@version \"1.4.0\"\n[app: :ebb, version: @version, deps: [{:phoenix, \"~> 1.8\"}, {:postgrex, \">= 0\", only: :test}]]";
    listed(json!({ "mix.exs": script, "lib/a.ex": "" })).has(json!({
        "project.name": "ebb", "project.version": "1.4.0", "stack.backend": "Phoenix", "stack.db": "",
        "commands": { "install": "mix deps.get", "build": "mix compile", "test": "mix test" },
    }));
}

#[test]
fn swift_has_a_test_command_only_with_a_test_target() {
    for (targets, test) in [(".testTarget(name: \"T\")", json!("swift test")), ("", Value::Null)] {
        let script = format!(
            "import PackageDescription\nlet package = Package(\n  name: \"Ebb\", targets: [{targets}])"
        );
        listed(json!({ "Package.swift": script, "Sources/Ebb/A.swift": "" }))
            .has(json!({ "project.name": "Ebb", "commands.build": "swift build", "commands.test": test }));
    }
}

#[test]
fn dart_and_flutter_use_their_own_tool_and_not_a_platform_wrappers() {
    let flutter = "name: ebb\ndependencies:\n  flutter: {sdk: flutter}\ndev_dependencies:\n  flutter_test: {sdk: flutter}";
    for (manifest, tool) in [(flutter, "flutter"), ("name: ebb\ndev_dependencies:\n  test: any", "dart")] {
        listed(json!({
            "pubspec.yaml": manifest, "lib/a.dart": "", "lib/b.dart": "", "test/a_test.dart": "",
            "android/build.gradle": "", "android/app/A.kt": "",
        }))
        .has(json!({ "commands": {
            "install": format!("{tool} pub get"), "test": format!("{tool} test"), "lint": format!("{tool} analyze"),
        } }));
    }
}

#[test]
fn melos_installs_only_where_the_root_depends_on_it() {
    for (manifest, install) in
        [("dev_dependencies: {melos: any}", "melos bootstrap"), ("name: a", "dart pub get")]
    {
        listed(json!({ "pubspec.yaml": manifest, "melos.yaml": "packages: [packages/*]", "lib/a.dart": "" }))
            .has(json!({ "commands.install": install }));
    }
}

#[test]
fn a_crate_for_another_platform_has_no_test_command() {
    listed(json!({ "Cargo.toml": "", "a.rs": "", ".cargo/config.toml": "[build]\ntarget = 'thumbv7m-none-eabi'" }))
        .has(json!({ "commands.build": "cargo build", "commands.test": null }));
}

#[test]
fn a_go_module_that_may_embed_a_front_end_is_not_built_bare() {
    listed(json!({ "go.mod": "module a", "a.go": "", "ui/package.json": {} }))
        .has(json!({ "commands": { "install": "go mod download", "test": "go test ./..." } }));
}

#[test]
fn surefires_option_is_not_for_scala() {
    let option = json!("`mvn test -Dtest=CLASS -Dsurefire.failIfNoSpecifiedTests=false`");
    for (file, one_test) in [("src/A.scala", Value::Null), ("src/A.java", option)] {
        listed(json!({ "pom.xml": "<project/>", file: "" }))
            .has(json!({ "commands.test": "mvn test", "conventions.one_test": one_test }));
    }
}
