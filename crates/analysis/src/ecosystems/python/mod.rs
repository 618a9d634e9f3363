//! Python: `pyproject.toml`, setuptools' files and requirements files, with pip, uv, Poetry, PDM, Pipenv or Hatch.

mod commands;
mod django;
mod manager;
mod pip;
mod pixi;
mod pytest;
mod requirements;

use requirements::{List, Requirements};

use super::prelude::*;

const PYPROJECT: &str = "pyproject.toml";
const SETUP_PY: &str = "setup.py";
const SETUP_CFG: &str = "setup.cfg";

pub static ECOSYSTEM: Ecosystem = Ecosystem {
    label: "python",
    languages: &[Language::Python],
    manifests: &[PYPROJECT, "requirements.txt", SETUP_PY, "Pipfile", "manage.py"],
    usual_manifest_count: 3,
    reads: &[
        SETUP_CFG,
        "tox.ini",
        "noxfile.py",
        "requirements-dev.txt",
        "requirements*.txt",
        "*requirements.txt",
        "requirements/*.txt",
        "tests/requirements.txt",
    ],
    probes: &["uv.lock", "poetry.lock", "pdm.lock", "manage.py"],
    programs: &["python", "python3", "pip", "uv", "poetry", "pdm", "hatch", "pytest", "tox", "ruff", "mypy"],
    options: Options {
        alone: &[
            "--all-extras",
            "--all-groups",
            "--all-packages",
            "--dev",
            "--frozen",
            "--locked",
            "--no-interaction",
            "--parallel",
            "--strict",
            "-ra",
            "-s",
            ".",
            "src",
            "test",
            "tests",
            "tests/",
        ],
        with_value: &["--extra", "--extras", "-E", "--group", "-G", "--with", "-n", "--settings"],
    },
    read,
    ..Ecosystem::BASE
};

const DEPENDENCIES: Meanings = &[
    (Aspect::Framework, "Streamlit", &["streamlit"]),
    (Aspect::Framework, "Gradio", &["gradio"]),
    (Aspect::UiLibrary, "Textual", &["textual"]),
    (Aspect::Backend, "Django", &["django"]),
    (Aspect::Backend, "Flask", &["flask"]),
    (Aspect::Backend, "FastAPI", &["fastapi"]),
    (Aspect::Backend, "Starlette", &["starlette"]),
    (Aspect::Backend, "Litestar", &["litestar"]),
    (Aspect::Api, "GraphQL", &["strawberry-graphql"]),
    (Aspect::Api, "MCP", &["mcp", "fastmcp"]),
    (Aspect::Api, "Django REST framework", &["djangorestframework"]),
    (Aspect::Api, "gRPC", &["grpcio"]),
    (Aspect::Database, "PostgreSQL", &["psycopg", "psycopg2", "psycopg2-binary", "asyncpg"]),
    (Aspect::Database, "MySQL", &["pymysql", "mysqlclient"]),
    (Aspect::Database, "SQLite", &["aiosqlite"]),
    (Aspect::Database, "MongoDB", &["pymongo", "motor"]),
    (Aspect::Connection, "SQLAlchemy", &["sqlalchemy"]),
    (Aspect::Connection, "SQLModel", &["sqlmodel"]),
    (Aspect::Search, "Elasticsearch", &["elasticsearch"]),
    (Aspect::Search, "Meilisearch", &["meilisearch"]),
];

/// By the package of the build backend.
const BUILD_BACKENDS: Meanings = &[
    (Aspect::Build, "Hatchling", &["hatchling"]),
    (Aspect::Build, "setuptools", &["setuptools"]),
    (Aspect::Build, "Flit", &["flit_core"]),
    (Aspect::Build, "Poetry", &["poetry"]),
    (Aspect::Build, "PDM", &["pdm"]),
    (Aspect::Build, "uv", &["uv_build"]),
    (Aspect::Build, "Maturin", &["maturin"]),
    (Aspect::Build, "meson-python", &["mesonpy"]),
    (Aspect::Build, "scikit-build-core", &["scikit_build_core"]),
];

fn read(folder: Folder) -> Option<Project> {
    // Inside a package, `setup.py` is a module like any other.
    if folder.has("__init__.py") && !folder.path.is_empty() && !folder.has(PYPROJECT) {
        return None;
    }
    let pyproject = folder.parsed(PYPROJECT);
    let (metadata, poetry) = (&pyproject["project"], &pyproject["tool"]["poetry"]);
    let workspace = &pyproject["tool"]["uv"]["workspace"];
    let is_declared = [metadata, poetry, workspace].iter().any(|table| table.exists());
    let other_manifest = folder.first_of(&[SETUP_PY, "requirements.txt", "Pipfile", "manage.py"]);
    let mut project = Project::new(folder, other_manifest.filter(|_| !is_declared).unwrap_or(PYPROJECT));
    // Repositories in any language keep a formatter's settings here, or their scripts' requirements.
    project.is_auxiliary = !is_declared && !folder.has(SETUP_PY) && !folder.has("manage.py");
    project.language = Some(Language::Python);

    let setup_script = code::without_comments(folder.text_or_empty(SETUP_PY));
    let setup_call = code::after(&setup_script, "setup").pop().unwrap_or_default();
    let setup_cfg = folder.parsed(SETUP_CFG);
    project.identity = Identity::from_fields(&|key| {
        // The older form of `license` is a table, which may hold a whole licence.
        let declared = metadata[key]["text"].or(&metadata[key]).or(&poetry[key]).text();
        let configured = setup_cfg["metadata"][key]
            .text()
            .filter(|it| !it.starts_with("attr:") && !it.starts_with("file:"));
        let text = declared.or(configured).or_else(|| code::string_after(setup_call, key));
        text.filter(|text| key != "license" || text.len() < 64)
    });
    let versions = metadata["requires-python"]
        .or(&poetry["dependencies"]["python"])
        .or(&setup_cfg["options"]["python_requires"]);
    project.state_runtime(
        "Python",
        versions.text().or_else(|| code::string_after(setup_call, "python_requires")),
    );
    let backend = pyproject["build-system"]["build-backend"].text_or_empty().split('.').take(1);
    project.state_meanings(BUILD_BACKENDS, &backend.collect::<Vec<_>>());

    let requirements = Requirements::of(folder, &setup_script);
    // A package's requirements.txt is for working on it. An app's is what it runs on.
    let calls_setup =
        folder.has(SETUP_PY) && folder.text(SETUP_PY).is_none_or(|script| script.contains("setup("));
    // An app may keep its name in `[project]` and all else in requirements.txt.
    let is_only_named =
        !pyproject.has("build-system") && !metadata.has("dependencies") && folder.has("requirements.txt");
    let only_holds_settings =
        metadata.has("requires-python") && !metadata.has("name") && pyproject.has("build-system");
    let is_package =
        metadata.exists() && !is_only_named && !only_holds_settings || poetry.exists() || calls_setup;
    let mut required = requirements.packages_in(&List::Required);
    if !is_package {
        required.extend(requirements.packages_in(&List::File("requirements.txt".into())));
    }
    project.state_meanings(DEPENDENCIES, &required);
    project.add_entry_points(folder, &["manage.py", "main.py", "app.py"]);
    if workspace.has("members") {
        project.state(Aspect::MonorepoTool, "uv workspaces");
        project.set_members(
            &workspace["members"].texts(),
            &workspace["exclude"].texts(),
            &folder.path_of(PYPROJECT),
        );
    }
    let is_managed_by_pixi = manager::of(folder.root()).is_none() && pixi::offer(&mut project, folder);
    if !is_managed_by_pixi {
        commands::offer(&mut project, folder, &requirements, is_package);
    }
    Some(project)
}
