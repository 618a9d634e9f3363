//! `cargo xtask test`: every lint and test.

use std::{env, panic, thread};

use anyhow::Result;

use crate::shell::{Run, command, npm_tool, script};
use crate::{build, package, wasm};

const DENY_WARNINGS: [&str; 3] = ["--", "-D", "warnings"];

pub fn everything() -> Result<()> {
    command("cargo").args(["fmt", "--all", "--check"]).run()?;
    // Optimising the module keeps only one core busy, so the Rust is checked meanwhile.
    thread::scope(|scope| {
        let rust = scope.spawn(|| lint_rust().and_then(|()| test_rust()));
        let extension = install_codex().and_then(|()| build_and_lint_extension());
        extension.and(rust.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
    })?;
    test_in_browser()
}

fn lint_rust() -> Result<()> {
    command("cargo").args(["clippy", "--locked", "--workspace", "--all-targets"]).args(DENY_WARNINGS).run()
}

/// This also builds `target/debug/faf-webmcp`, which the browser tests run.
fn test_rust() -> Result<()> {
    let without_tests = ["xtask", "bench-kernel", "faf-webmcp-fuzz"].map(|name| format!("--exclude={name}"));
    command("cargo")
        .args(["test", "--locked", "--workspace"])
        .args(without_tests)
        .arg("--")
        .args(env::var_os("FAF_CORPUS").map(|_| "--include-ignored"))
        .run()
}

fn build_and_lint_extension() -> Result<()> {
    build::extension()?;
    package::zip()?;
    npm_tool("biome").args(["ci", "--error-on-warnings"]).run()?;
    npm_tool("tsc").arg("--build").run()?;
    // The release profile's macros and build scripts have just been compiled.
    let clippy =
        |flags: &[&str]| wasm::cargo("clippy").arg("--release").args(flags).args(DENY_WARNINGS).run();
    clippy(&["--package", "faf-webmcp", "--package", "bench-kernel"])?;
    clippy(&["--package", "faf-webmcp", "--no-default-features"])
}

/// The real agent that a browser test calls the tools with.
fn install_codex() -> Result<()> {
    command(script("npm"))
        .args(["install", "--no-audit", "--no-fund"])
        .current_dir("tests/browser/codex")
        .run()
}

fn test_in_browser() -> Result<()> {
    npm_tool("playwright").args(["test", "--config", "tests/browser"]).run()?;
    if env::var_os("GITEA").is_none() && command("gitea").arg("--version").output().is_err() {
        println!(
            "Skipped the tests on a real Gitea. Put `gitea` on PATH, or set GITEA to its path, to run them."
        );
    }
    Ok(())
}
