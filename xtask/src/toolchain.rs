//! Finds or installs the wasm32 target and the npm packages.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::shell::{Run, command, root, script};

const TARGET: &str = "wasm32-unknown-unknown";
const CONDA_RUST: &str = "1.96.0";

pub struct WasmToolchain {
    /// The folder with its `cargo`, where that is not the one on PATH.
    bin: Option<PathBuf>,
}

impl WasmToolchain {
    pub fn get() -> Result<Self> {
        let libraries = command("rustc").args(["--print", "target-libdir", "--target", TARGET]).read()?;
        if Path::new(libraries.trim()).exists() {
            return Ok(Self { bin: None });
        }
        // rustup hangs where it cannot download, so a conda mirror goes first where there is one.
        if command("micromamba").arg("--version").output().is_err() {
            command("rustup").args(["target", "add", TARGET]).run()?;
            return Ok(Self { bin: None });
        }
        let cache = env::var_os("XDG_CACHE_HOME")
            .map(PathBuf::from)
            .or(env::home_dir().map(|home| home.join(".cache")));
        let prefix = cache.context("no home folder")?.join("faf-webmcp").join(format!("rust-{CONDA_RUST}"));
        let complete = prefix.join(".complete");
        if !complete.exists() {
            eprintln!("Installing Rust {CONDA_RUST} for {TARGET} in {}", prefix.display());
            command("micromamba")
                .args([
                    "create",
                    "--quiet",
                    "--yes",
                    "--override-channels",
                    "--channel",
                    "conda-forge",
                    "--prefix",
                ])
                .arg(&prefix)
                .args([format!("rust={CONDA_RUST}"), format!("rust-std-{TARGET}={CONDA_RUST}")])
                .run()?;
            fs::write(complete, "")?;
        }
        Ok(Self { bin: Some(prefix.join("bin")) })
    }

    /// A cargo subcommand for wasm32. It has its own target folder, since it may be another compiler.
    pub fn cargo(&self, subcommand: &str) -> Command {
        let mut cargo = command(self.bin.as_ref().map_or("cargo".into(), |bin| bin.join("cargo")));
        if let Some(bin) = &self.bin {
            let path = env::var_os("PATH").unwrap_or_default();
            let path = env::join_paths([bin.clone()].into_iter().chain(env::split_paths(&path)));
            cargo.env("PATH", path.expect("PATH was valid before")).env_remove("LD_LIBRARY_PATH");
            cargo.env("RUSTC", bin.join("rustc"));
        }
        cargo.args([subcommand, "--locked", "--target", TARGET, "--target-dir", "target/wasm"]);
        cargo
    }

    pub fn artifact(name: &str) -> PathBuf {
        root().join("target/wasm").join(TARGET).join("release").join(name).with_extension("wasm")
    }
}

pub fn install_npm_packages() -> Result<()> {
    let (lock, installed) = (fs::read("package-lock.json")?, Path::new("node_modules/.installed-lock"));
    if fs::read(installed).ok().as_ref() != Some(&lock) {
        command(script("npm")).args(["ci", "--no-audit", "--no-fund", "--loglevel=error"]).run()?;
        fs::write(installed, lock)?;
    }
    Ok(())
}
