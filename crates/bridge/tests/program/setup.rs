//! Tests of `connect`, `disconnect` and `status`.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use crate::support::*;

const MANIFEST: &str = "NativeMessagingHosts/faf_webmcp.bridge.json";

fn json_in(file: &Path) -> Value {
    serde_json::from_slice(&fs::read(file).unwrap()).unwrap()
}

fn files_below(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_below(&path) } else { vec![path] }).collect()
}

#[test]
#[cfg(target_os = "linux")]
fn connect_registers_with_each_installed_browser_and_disconnect_leaves_no_file() {
    let home = Home::new();
    let installed = ["google-chrome", "chromium", "microsoft-edge", "BraveSoftware/Brave-Browser"];
    let folders = installed.map(|name| home.path(".config").join(name));
    folders.iter().for_each(|folder| fs::create_dir_all(folder).unwrap());

    let printed = home.run(&["connect", "--id", ID]).unwrap();
    for words in
        ["Chrome", "Chromium", "Edge", "Brave", "claude mcp add", "codex mcp add", "Claude Desktop", "Cursor"]
    {
        assert_has(&printed, words);
    }
    for folder in &folders {
        let manifest = json_in(&folder.join(MANIFEST));
        assert_eq!((&manifest["name"], &manifest["type"]), (&json!("faf_webmcp.bridge"), &json!("stdio")));
        assert_eq!(manifest["path"], json!(fs::canonicalize(PROGRAM).unwrap()));
        assert_eq!(manifest["allowed_origins"], json!([format!("chrome-extension://{ID}/")]));
    }
    // One manifest for each, and the record of them. No client's settings are among these.
    assert_eq!(files_below(&home.path("")).len(), installed.len() + 1);

    home.run(&["connect", "--id", ID, "--user-data-dir", "elsewhere"]).unwrap();
    home.run(&["disconnect"]).unwrap();
    assert_eq!(files_below(&home.path("")), [] as [PathBuf; 0]);
    assert!(!home.path(".faf-webmcp").exists());
    assert_has(&home.run(&["disconnect"]).unwrap(), "No browser was connected");
}

#[test]
fn a_command_finishes_its_work_when_nobody_reads_what_it_prints() {
    let home = Home::new();
    let exit_code = |arguments: &[&str]| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        home.command(arguments).stdout(writer.try_clone().unwrap()).stderr(writer).status().unwrap().code()
    };
    assert_eq!(exit_code(&["connect", "--id", ID, "--user-data-dir", "browser"]), Some(0));
    assert!(home.path("browser").join(MANIFEST).exists());
    assert_eq!(exit_code(&["status"]), Some(1));
    assert_eq!(exit_code(&["disconnect"]), Some(0));
}

#[test]
fn disconnect_can_take_one_browser_alone() {
    let home = Home::connected();
    home.run(&["connect", "--id", ID, "--user-data-dir", "other"]).unwrap();
    home.run(&["disconnect", "--user-data-dir", "other/"]).unwrap();
    assert!(home.path("browser").join(MANIFEST).exists());
    assert!(!home.path("other").join(MANIFEST).exists());
    assert!(!home.run(&["status"]).unwrap_err().contains("other"));
}

#[test]
fn connect_and_disconnect_stop_a_running_host() {
    for command in [&["connect", "--id", ID, "--user-data-dir", "browser"][..], &["disconnect"]] {
        let home = Home::connected();
        let mut browser = Browser::with_extension(&home, "0.0.1");
        home.run(command).unwrap();
        assert!(home.sockets().is_empty());
        browser.host.expect_clean_exit();
    }
}

#[test]
fn every_spelling_of_the_extensions_folder_gives_one_id() {
    let home = Home::new();
    fs::create_dir(home.path("dist")).unwrap();
    fs::write(home.path("dist/manifest.json"), r#"{ "name": "faf-webmcp", "version": "1" }"#).unwrap();
    std::os::unix::fs::symlink("dist", home.path("link")).unwrap();
    let origins = [&["--extension", "dist"][..], &["--extension", "./dist/"], &["--extension", "link"], &[]]
        .map(|named| {
            home.run(&[&["connect", "--user-data-dir", "browser"], named].concat()).unwrap();
            json_in(&home.path("browser").join(MANIFEST))["allowed_origins"].take()
        });
    assert!(origins.iter().all(|origin| *origin == origins[0]), "{origins:?}");
}

#[test]
fn connect_says_what_it_lacks_and_writes_nothing() {
    let home = Home::new();
    for (arguments, words) in [
        (&["connect"][..], "--extension with the folder"),
        (&["connect", "--extension", "missing"], "missing does not hold the built"),
        (&["connect", "--id", "not-an-id"], "32 letters"),
        (&["connect", "--id", ID, "--extension", "."], "cannot be used with"),
        (&["connect", "--id", ID], "--user-data-dir"),
    ] {
        assert_has(&home.run(arguments).unwrap_err(), words);
    }
    assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 0);
}

#[test]
fn status_names_the_first_link_that_is_missing() {
    let home = Home::new();
    assert_has(&home.run(&["status"]).unwrap_err(), "Missing: a browser that knows this program");
    home.run(&["connect", "--id", ID, "--user-data-dir", "browser"]).unwrap();
    assert_has(&home.run(&["status"]).unwrap_err(), "Missing: a running browser");
    Browser::start(&home).serve("first", 0, vec![]);
    assert_has(&home.run(&["status"]).unwrap(), "No open tab shows a project");

    let file = home.path("browser").join(MANIFEST);
    let mut manifest = json_in(&file);
    manifest["path"] = json!(home.path("moved"));
    fs::write(file, manifest.to_string()).unwrap();
    assert_has(&home.run(&["status"]).unwrap_err(), "moved is gone");
}
