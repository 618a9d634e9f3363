//! Go's own commands, where CI or the layout shows that the usual ones do not fit.

use crate::support::*;

#[test]
fn go_tests_every_package_unless_ci_filters_some_out() {
    for (step, test) in [
        ("go vet ./...", json!("go test ./...")),
        ("go test $(go list ./... | grep -v scripts)", Value::Null),
    ] {
        listed(json!({ "go.mod": "module a", "a.go": "", CI: workflow(&[step]) }))
            .has(json!({ "commands.test": test }));
    }
}

#[test]
fn go_tests_one_package_at_a_time_where_an_everyday_job_does() {
    for (job, step, test) in [
        ("unit", "go test -p 1 ./... -bench=.", "go test -p 1 ./..."),
        ("unit", "go test ./... -p 1", "go test -p 1 ./..."),
        ("unit", "go test -p=1 ./...", "go test -p 1 ./..."),
        ("unit", "go test -p 16 ./...", "go test ./..."),
        ("e2e", "go test -p 1 ./...", "go test ./..."),
        ("e2e", "go test $(go list ./... | grep -v unit)", "go test ./..."),
    ] {
        let ci = workflow(&[step]).replace("  test:", &format!("  {job}:"));
        listed(json!({ "go.mod": "module a", "a.go": "", CI: ci })).has(json!({ "commands.test": test }));
    }
}

#[test]
fn a_go_module_may_embed_the_front_end_beside_it_but_no_other_package() {
    for (other, build) in [("frontend", Value::Null), ("mailer", json!("(cd backend && go build ./...)"))] {
        let files = json!({ "backend/go.mod": "module a", format!("{other}/package.json"): {}, format!("{other}/a.js"): "" });
        listed(with_many(files, &[("backend/#.go", 9), (&format!("{other}/#.js"), 6)]))
            .has(json!({ "commands.build_backend": build, "commands.test_backend": "(cd backend && go test ./...)" }));
    }
}
