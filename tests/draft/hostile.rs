//! Inputs that are made to take time, memory or stack. The benchmark times them. Here, each must end in a draft.

use crate::support::*;

/// On the stack that the WASM module has.
fn drafted(files: Value) -> Drafted {
    std::thread::Builder::new().stack_size(1 << 20).spawn(|| given(files)).unwrap().join().unwrap()
}

#[test]
fn a_file_that_is_too_deep_or_too_full_is_named_and_skipped() {
    let key = ["k"; 78].join(".");
    let aliases: String = (1..30).map(|n| format!("a{n}: &a{n} [*a{0}, *a{0}]\n", n - 1)).collect();
    for (path, body) in [
        ("Cargo.toml", (0..1800).map(|n| format!("a{n}.{}=1\n", ["k"; 69].join("."))).collect()),
        ("Cargo.toml", format!("a={}1{}", format!("{{{key}=").repeat(78), "}".repeat(78))),
        ("Cargo.toml", format!("a={}", "[".repeat(100_000))),
        ("package.json", format!("{{\"a\":{}{}}}", "[".repeat(500), "]".repeat(500))),
        ("pom.xml", format!("{}{}", "<a>".repeat(15_000), "</a>".repeat(15_000))),
        ("pom.xml", format!("<a {}/>", (0..20_000).map(|n| format!("a{n}='' ")).collect::<String>())),
        ("pubspec.yaml", format!("a0: &a0 x\n{aliases}")),
        ("pubspec.yaml", "a: &a [*a]".into()),
    ] {
        let draft = drafted(json!({ path: body, "go.mod": "module a" }));
        assert_has(&draft.notes.concat(), &[path, "too many values"]);
    }
}

#[test]
fn scripts_that_call_every_other_script_end() {
    let mut scripts = json!({ "test": (["npm run * * * * * * * *"; 32].join(" && ")) });
    for index in 0..490 {
        scripts[format!("{}{index}", "a".repeat(400))] = json!("npm run *");
    }
    drafted(json!({ "package.json": { "scripts": scripts }, "yarn.lock": "" }))
        .has(json!({ "commands.test": "yarn test" }));
}

#[test]
fn a_long_folder_is_not_repeated_for_each_glob() {
    let package = format!("{}/package.json", "a".repeat(10_000));
    let draft = drafted(json!({ package: { "workspaces": vec!["a"; 10_000] }, "go.mod": "module a" }));
    assert!(draft.data.to_string().len() < 2000);
}
