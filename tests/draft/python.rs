//! Python: whatever the manager, the install command brings in what the test command needs.

use crate::support::*;

#[track_caller]
fn assert_commands(mut files: Value, install: &str, test: &str) {
    files["tide/a.py"] = json!("");
    listed(files).has(json!({ "commands.install": install, "commands.test": test }));
}

#[test]
fn a_manager_installs_the_group_or_extra_that_has_pytest() {
    let (dev, tests) = ("[dependency-groups]\ndev=['pytest>=8']", "[dependency-groups]\ntests=['PyTest']");
    let extra = "[project.optional-dependencies]\nall=['pytest']\ntest=['pytest']";
    let optional = "[tool.poetry.group.t]\noptional=true\ndependencies.pytest='8'";
    for (manifest, lock, install, test) in [
        (dev, "uv.lock", "uv sync", "uv run pytest"),
        (
            "[dependency-groups]\ndev=[{include-group='t'}]\nt=['pytest']",
            "uv.lock",
            "uv sync",
            "uv run pytest",
        ),
        ("[dependency-groups]\ndev=['pytest-cov']", "uv.lock", "uv sync", "uv run pytest"),
        (tests, "uv.lock", "uv sync --group tests", "uv run --group tests pytest"),
        (extra, "uv.lock", "uv sync --extra test", "uv run --extra test pytest"),
        ("[tool.pytest.ini_options]", "uv.lock", "uv sync", "uv run --with pytest pytest"),
        ("[tool.poetry.group.dev.dependencies]\npytest='8'", "x", "poetry install", "poetry run pytest"),
        (optional, "x", "poetry install --with t", "poetry run pytest"),
        (tests, "poetry.lock", "poetry install", "poetry run pytest"),
        (extra, "poetry.lock", "poetry install --extras test", "poetry run pytest"),
        (extra, "pdm.lock", "pdm install -G test", "pdm run pytest"),
        ("[tool.pdm.scripts]\ntest={cmd='pytest -x'}", "pdm.lock", "pdm install", "pdm run test"),
    ] {
        assert_commands(json!({ "pyproject.toml": manifest, lock: "" }), install, test);
    }
    assert_commands(
        json!({ "Pipfile": "[dev-packages]\npytest='*'" }),
        "pipenv install --dev",
        "pipenv run pytest",
    );
}

#[test]
fn pip_installs_the_extra_group_or_file_that_has_pytest() {
    let setup = "tests = [\n  'pytest',\n]\nsetup(name='a', extras_require={'docs': ['x'], 'dev': tests})";
    let grouped = "python -m pip install --upgrade pip && pip install -e . --group test";
    for (files, install) in [
        (
            json!({ "pyproject.toml": "[project.optional-dependencies]\ntests=['pytest']" }),
            "pip install -e \".[tests]\"",
        ),
        (json!({ "pyproject.toml": "[project]\n[dependency-groups]\ntest=['pytest']" }), grouped),
        (json!({ "pyproject.toml": "[project]\n[tool.pytest.ini_options]" }), "pip install -e . pytest"),
        (json!({ "setup.py": setup }), "pip install -e \".[dev]\""),
        (
            json!({ "setup.py": "setup()", "setup.cfg": "[options.extras_require]\ntest =\n  a\n  pytest" }),
            "pip install -e \".[test]\"",
        ),
        (
            json!({ "setup.py": "setup()", "requirements/test.txt": "pytest==8" }),
            "pip install -e . -r requirements/test.txt",
        ),
        (
            json!({ "requirements.txt": "flask", "requirements-dev.txt": "# Tests\npytest", "requirements-docs.txt": "x" }),
            "pip install -r requirements.txt -r requirements-dev.txt",
        ),
    ] {
        assert_commands(files, install, "pytest");
    }
}

#[test]
fn tox_and_hatch_run_tests_whose_packages_only_they_know() {
    let tox = json!({ "setup.py": "setup()", "tox.ini": "[testenv]\ndeps = pytest\ncommands = pytest" });
    assert_commands(tox, "pip install tox", "tox -e py");
    let hatch = json!({ "pyproject.toml": "[project]\n[tool.hatch.envs.default.scripts]\ntest='pytest'" });
    assert_commands(hatch, "pip install hatch", "hatch run test");
}

#[test]
fn django_has_its_own_runner() {
    listed(json!({ "manage.py": "", "requirements.txt": "Django==5.2\npsycopg[c]", "tide/a.py": "" })).has(
        json!({
            "stack.backend": "Django", "commands.test": "python manage.py test",
        }),
    );
}

#[test]
fn a_formatters_settings_do_not_hide_setup_py() {
    let script = "setup(\n  name=\"tide\",\n  version=VERSION,\n  description='Tides ' + x,\n  install_requires=['Flask>=3'],\n)";
    given(json!({ "pyproject.toml": "[tool.black]", "setup.py": script })).has(json!({
        "project.name": "tide", "project.goal": "", "project.version": null, "stack.backend": "Flask",
        "commands.install": "pip install -e .",
    }));
}

#[test]
fn a_build_backends_settings_do_not_name_a_manager() {
    given(json!({ "pyproject.toml": "[tool.pdm]\ndistribution=true\n[tool.uv.build-backend]" }))
        .has(json!({ "stack.pkg_manager": "" }));
}

#[test]
fn a_module_named_setup_is_no_project() {
    listed(json!({ "pyproject.toml": "[project]", "tide/__init__.py": "", "tide/setup.py": "", "tide/a.py": "" }))
        .has(json!({ "commands": { "install": "pip install -e ." }, "key_files": ["tide/ — source"] }));
}

#[test]
fn pytest_runs_in_the_folder_where_ci_always_runs_it() {
    let files = json!({ "pyproject.toml": "[project.optional-dependencies]\ndev=['pytest']", CI: workflow(&["cd src && py.test -x"]) });
    assert_commands(files, "pip install -e \".[dev]\"", "(cd src && pytest)");
}

#[test]
fn pip_installs_what_ci_installs_before_its_tests() {
    for (steps, install) in [
        (
            ["pip install -U pip wheel", "pip install -r ci/needs.txt pytest-cov"],
            "pip install -r ci/needs.txt pytest-cov",
        ),
        (["python -m pip install '.[a,b]'", "pip install django==5.0"], "pip install -e \".[a,b]\""),
        (["pip install -r $FILE", "pip install ."], "pip install -e . pytest"),
    ] {
        let ci = workflow(&[steps[0], steps[1], "pytest"]);
        assert_commands(json!({ "setup.py": "setup()", "ci/needs.txt": "", CI: ci }), install, "pytest");
    }
}

#[test]
fn no_test_is_offered_where_only_a_tox_environment_with_more_factors_has_its_packages() {
    for (environments, test) in [("py{311,312}, lint", json!("tox -e py")), ("py312-qt6, lint", Value::Null)]
    {
        let tox = format!("[tox]\nenvlist = {environments}\n[testenv]\ndeps = qt6: PyQt6\ncommands = pytest");
        listed(json!({ "setup.py": "setup()", "a.py": "", "pytest.ini": "", "tox.ini": tox }))
            .has(json!({ "commands.test": test }));
    }
}

#[test]
fn uvs_settings_alone_do_not_outrank_a_file_that_has_pytest() {
    let files = json!({ "pyproject.toml": "[project]\n[tool.uv.sources]", "requirements_dev.txt": "pytest" });
    assert_commands(files, "pip install -e . -r requirements_dev.txt", "pytest");
}

#[test]
fn djangos_runner_is_not_offered_bare_where_the_tests_have_settings_of_their_own() {
    let with_settings = json!("python manage.py test --settings=tide.settings.test");
    for (file, test) in [("tide/settings/test.py", with_settings), ("tide/settings_test.py", Value::Null)] {
        listed(json!({ "requirements.txt": "django", "manage.py": "", file: "" }))
            .has(json!({ "commands.test": test }));
    }
}

#[test]
fn ruff_is_no_check_where_its_settings_have_it_fix() {
    for (fix, lint) in [(false, json!("uv run ruff check")), (true, Value::Null)] {
        let manifest = format!("[dependency-groups]\ndev = ['ruff']\n[tool.ruff]\nfix = {fix}");
        listed(json!({ "pyproject.toml": manifest, "uv.lock": "", "a.py": "" }))
            .has(json!({ "commands.lint": lint }));
    }
}

#[test]
fn the_base_requirements_are_installed_with_those_of_the_tests() {
    let files =
        json!({ "pyproject.toml": "", "requirements_base.txt": "pando", "requirements_tests.txt": "pytest" });
    assert_commands(files, "pip install -r requirements_base.txt -r requirements_tests.txt", "pytest");
}

#[test]
fn pytest_comes_with_the_plugins_that_its_settings_use() {
    let manifest = "[project]\nname = 'tide'\n[build-system]\n[tool.pytest.ini_options]\naddopts = '-n auto'";
    listed(json!({ "pyproject.toml": manifest, "a.py": "" }))
        .has(json!({ "commands.install": "pip install -e . pytest pytest-xdist" }));
}

#[test]
fn pytest_is_kept_from_the_tests_that_ci_keeps_it_from() {
    for (other, test) in [("libs/a.py", "pytest"), ("libs/test_a.py", "pytest tests")] {
        let ci = workflow(&["pytest tests/a tests/b"]);
        listed(
            json!({ "requirements.txt": "pytest", "a.py": "", "tests/a/test_a.py": "", other: "", CI: ci }),
        )
        .has(json!({ "commands.test": test }));
    }
}

#[test]
fn a_package_that_requires_nothing_gives_way_to_the_requirements_file() {
    let manifest = "[project]\nname = 'tide'\n[build-system]\nrequires = ['setuptools']";
    listed(json!({ "pyproject.toml": manifest, "requirements.txt": "click", "a.py": "" }))
        .has(json!({ "commands.install": "pip install -r requirements.txt" }));
}
