//! Rust: `Cargo.toml`.

use super::prelude::*;

const MANIFEST: &str = "Cargo.toml";
const SETTINGS: &str = ".cargo/config.toml";

pub static ECOSYSTEM: Ecosystem = Ecosystem {
    label: "rust",
    languages: &[Language::Rust],
    manifests: &[MANIFEST],
    reads: &[SETTINGS],
    membership: Membership::AlsoByDependency,
    programs: &["cargo"],
    options: Options {
        alone: &[
            "--all",
            "--all-features",
            "--all-targets",
            "--bins",
            "--check",
            "--lib",
            "--locked",
            "--no-deps",
            "--no-fail-fast",
            "--tests",
            "--workspace",
            "--",
            "-Dwarnings",
            "--benches",
            "--examples",
        ],
        with_value: &["--features", "-D", "--deny"],
    },
    read,
    ..Ecosystem::BASE
};

/// `NAME/FEATURE` needs that feature.
const DEPENDENCIES: Meanings = &[
    (Aspect::Framework, "Leptos", &["leptos"]),
    (Aspect::Framework, "Yew", &["yew"]),
    (Aspect::Framework, "Dioxus", &["dioxus"]),
    (Aspect::Framework, "Tauri", &["tauri"]),
    (Aspect::UiLibrary, "Ratatui", &["ratatui"]),
    (Aspect::UiLibrary, "egui", &["egui", "eframe"]),
    (Aspect::Backend, "Axum", &["axum"]),
    (Aspect::Backend, "Actix Web", &["actix-web"]),
    (Aspect::Backend, "Rocket", &["rocket"]),
    (Aspect::Backend, "Warp", &["warp"]),
    (Aspect::Api, "GraphQL", &["async-graphql"]),
    (Aspect::Api, "gRPC", &["tonic"]),
    (Aspect::Api, "MCP", &["rmcp"]),
    (Aspect::Database, "PostgreSQL", &["postgres", "tokio-postgres", "sqlx/postgres", "diesel/postgres"]),
    (Aspect::Database, "MySQL", &["sqlx/mysql", "diesel/mysql"]),
    (Aspect::Database, "SQLite", &["rusqlite", "sqlx/sqlite", "diesel/sqlite"]),
    (Aspect::Database, "MongoDB", &["mongodb"]),
    (Aspect::Connection, "SQLx", &["sqlx"]),
    (Aspect::Connection, "Diesel", &["diesel"]),
    (Aspect::Connection, "SeaORM", &["sea-orm"]),
    (Aspect::Search, "Meilisearch", &["meilisearch-sdk"]),
];

/// A procedural macro runs inside the compiler.
const NOT_FOR_MACROS: &[Aspect] =
    &[Aspect::Framework, Aspect::Css, Aspect::UiLibrary, Aspect::State, Aspect::Hosting];

fn read(folder: Folder) -> Option<Project> {
    let mut project = Project::new(folder, MANIFEST);
    let (manifest, workspace) = (folder.parsed(MANIFEST), &folder.root().parsed(MANIFEST)["workspace"]);
    let package = &manifest["package"];
    project.identity = Identity::from_fields(&|key| {
        let is_inherited = !package.exists() || package[key]["workspace"].is("true");
        if is_inherited { &workspace["package"][key] } else { &package[key] }.text()
    });
    project.language = Some(Language::Rust);
    project.state(Aspect::PackageManager, "Cargo");
    project.state(Aspect::Build, "Cargo");
    state_dependencies(&mut project, manifest, workspace);
    project.add_entry_points(folder, &["src/main.rs", "src/lib.rs"]);

    let mut members = manifest["workspace"]["members"].texts();
    // In a workspace, each path dependency below the root is a member, whether or not it is listed.
    if members.is_empty() && manifest.has("workspace") {
        let tables = [&manifest["dependencies"], &manifest["dev-dependencies"], &workspace["dependencies"]];
        let paths = tables.into_iter().flat_map(Value::entries).filter_map(|(_, it)| it["path"].text());
        members.extend(paths.filter(|path| !path.starts_with("..") && *path != "."));
    }
    if !members.is_empty() {
        project.state(Aspect::MonorepoTool, "Cargo workspaces");
        project.set_members(&members, &workspace["exclude"].texts(), &folder.path_of(MANIFEST));
    } else if manifest["lib"]["proc-macro"].is("true") {
        project.inapplicable = NOT_FOR_MACROS;
    }

    // `default-members` is its author's choice of what to build, perhaps since the rest does not build everywhere.
    let scope = if members.is_empty() || workspace.has("default-members") { "" } else { " --workspace" };
    // A crate may refuse to compile until one of its features, such as a database, is chosen.
    let needs_features =
        folder.ci_always_passes("cargo", &["build", "check", "clippy", "test", "nextest"], "--features");
    let doubt = if needs_features { Claim::Unproven } else { Claim::Usual };
    project.offer(Build, &["cargo build", scope].concat()).also_written(&["cargo build"]).claim(doubt);
    // A single default member is only there for `cargo run`.
    let has_one_default = matches!(workspace["default-members"].texts()[..], [only] if !only.contains('*'));
    let tested = if has_one_default { " --workspace" } else { scope };
    // Tests that are built for firmware or the browser do not run on the machine that builds them.
    let is_for_another_platform = folder.root().parsed(SETTINGS)["build"].has("target");
    project
        .offer(Test, &["cargo test", tested].concat())
        .also_written(&["cargo test", "cargo nextest run"])
        .claim(if is_for_another_platform { Claim::Unproven } else { Claim::Usual });
    project
        .offer(Lint, &["cargo clippy", scope].concat())
        .also_written(&["cargo clippy"])
        .claim(doubt.max(Claim::Fallback));
    project.offer(Format, "cargo fmt --check").claim(Claim::Unproven);
    Some(project)
}

/// An optional dependency is an integration that the crate offers, not what it is built on.
fn state_dependencies(project: &mut Project, manifest: &Value, workspace: &Value) {
    const MOST_FEATURES: usize = 32;
    let mut names = Vec::new();
    for (key, own) in manifest["dependencies"].entries() {
        let inherited = if own["workspace"].is("true") { &workspace["dependencies"][key] } else { own };
        let name = inherited["package"].text().unwrap_or(key);
        let is_known = DEPENDENCIES.iter().any(|(_, _, known)| known.contains(&name));
        // A workspace's own crates are the project, not its stack.
        if is_known && !own["optional"].is("true") && !inherited.has("path") && names.len() < 500 {
            let features = own["features"].items().iter().chain(inherited["features"].items());
            let features = features.take(MOST_FEATURES).filter_map(Value::text).filter(|it| it.len() < 32);
            names.extend(features.map(|feature| [name, "/", feature].concat()).chain([name.into()]));
        }
    }
    project.state_meanings(DEPENDENCIES, &names.iter().map(String::as_str).collect::<Vec<_>>());
}
