//! A project's name, goal, version and licence.

use crate::support::*;

#[test]
fn a_manifest_with_only_a_name_gives_that_name() {
    let files = json!({ "package.json": { "name": "ebb" } });
    for draft in [given(files.clone()), listed(files)] {
        draft.has(json!({ "project.name": "ebb" }));
    }
}

#[test]
fn a_version_that_nobody_keeps_up_is_left_out() {
    for (manifest, version) in [
        (json!({ "version": "2.1.0" }), json!("2.1.0")),
        (json!({ "version": "1.0.0" }), Value::Null),
        (json!({ "version": "0" }), Value::Null),
        (json!({ "version": "2.1.0", "workspaces": ["apps/*"] }), Value::Null),
    ] {
        listed(json!({ "package.json": manifest, "a.js": "" })).has(json!({ "project.version": version }));
    }
}

#[test]
fn a_large_products_manifest_counts_only_if_it_is_named_after_the_repository() {
    for (name, count, is_taken) in [
        ("skeleton", 50, true),
        ("skeleton", 51, false),
        ("@tide/root", 51, true),
        ("Ti-De", 51, true),
        ("tid", 51, true),
        ("my-ide", 51, false),
    ] {
        let manifest = json!({ "name": name, "description": "A", "version": "2.1.0", "license": "MIT" });
        listed(with_many(json!({ "package.json": manifest }), &[("src/#.js", count)])).has(match is_taken {
            true => json!({ "project.name": name, "project.goal": "A", "project.version": "2.1.0", "project.license": "MIT" }),
            false => json!({ "project.name": "tide", "project.goal": "", "project.version": null, "project.license": null }),
        });
    }
}

#[test]
fn a_large_product_does_not_get_the_licence_that_its_template_has() {
    for (count, file, license, is_taken) in [
        (50, "package.json", "ISC", true),
        (51, "package.json", "ISC", false),
        (51, "composer.json", "ISC", true),
        (51, "composer.json", "MIT", false),
    ] {
        let files = json!({ file: { "name": "tide", "license": license }, "artisan": "" });
        let sources = if file == "package.json" { "src/#.js" } else { "src/#.php" };
        listed(with_many(files, &[(sources, count)]))
            .has(json!({ "project.license": is_taken.then_some(license) }));
    }
}
