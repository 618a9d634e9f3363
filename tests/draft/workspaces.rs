//! What is said of a workspace's members.

use crate::support::*;

#[test]
fn members_are_counted_only_where_the_root_is_no_package() {
    for (package, count) in [("", "2"), ("[package]\nname = 'tide'", "")] {
        let root = format!("[workspace]\nmembers = ['a', 'b']\n{package}");
        listed(json!({ "Cargo.toml": root, "a/Cargo.toml": "", "b/Cargo.toml": "", "a/a.rs": "" }))
            .has(json!({ "monorepo.packages_count": count }));
    }
}

#[test]
fn members_are_not_counted_beside_a_crate_that_may_be_one_too() {
    let root = "[workspace]\nmembers = ['a', 'b']";
    listed(json!({ "Cargo.toml": root, "a/Cargo.toml": "", "b/Cargo.toml": "", "c/Cargo.toml": "", "a/a.rs": "" }))
        .has(json!({ "monorepo.packages_count": "" }));
}

#[test]
fn one_sbt_build_may_have_many_members() {
    listed(json!({ "build.sbt": "", "A.scala": "" })).has(json!({ "stack.workspaces": "" }));
}
