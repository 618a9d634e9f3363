//! Django's tests get the settings that CI gives them.

use crate::support::*;

#[test]
fn djangos_tests_get_the_settings_of_ci_and_not_the_services_of_one_tag() {
    let ci = "on: push
env: {DJANGO_SETTINGS_MODULE: settings.ci }
jobs:
  a:
    steps: [{if: matrix.python == 3, run: python manage.py test --shuffle}]
  b:
    env: {DJANGO_SETTINGS_MODULE: settings.pg}
    services: {db: {image: postgres}}
    steps: [{run: python manage.py test --tag postgres}]";
    listed(json!({ "requirements.txt": "django", "manage.py": "", "settings/ci.py": "", "settings/pg.py": "", CI: ci })).has(
        json!({
            "commands.test": "python manage.py test --settings=settings.ci", "ai_instructions": null,
        }),
    );
}

#[test]
fn only_the_settings_that_the_test_step_runs_with_count() {
    let deploy = "on: push\n# DJANGO_SETTINGS_MODULE: settings.live\njobs:\n  deploy:\n    env: {DJANGO_SETTINGS_MODULE: settings.live}\n    steps: [{run: python manage.py migrate}]\n  test:\n    ";
    let (bare, with_settings) = ("python manage.py test", "python manage.py test --settings=settings.ci");
    for (job, test) in [
        ("steps: [{run: python manage.py test}]", bare),
        (
            "env: {DJANGO_SETTINGS_MODULE: settings.ci}\n    steps: [{run: python manage.py test}]",
            with_settings,
        ),
        ("steps: [{run: python manage.py test, env: {DJANGO_SETTINGS_MODULE: settings.ci}}]", with_settings),
        ("steps: [{run: DJANGO_SETTINGS_MODULE=settings.ci python manage.py test}]", with_settings),
        ("steps: [{run: export DJANGO_SETTINGS_MODULE=settings.ci && python manage.py test}]", with_settings),
    ] {
        listed(json!({
            "requirements.txt": "django", "manage.py": "", "settings/ci.py": "", "settings/live.py": "",
            CI: format!("{deploy}{job}"),
        }))
        .has(json!({ "commands.test": test }));
    }
}

#[test]
fn djangos_runner_is_left_out_where_ci_runs_pytest() {
    for (step, test) in [
        ("pytest backend", Value::Null),
        ("py.test backend", Value::Null),
        ("ls", json!("(cd backend && python manage.py test)")),
    ] {
        listed(
            json!({ "backend/requirements.txt": "django", "backend/manage.py": "", CI: workflow(&[step]) }),
        )
        .has(json!({ "commands.test_backend": null, "commands.test": test }));
    }
}
