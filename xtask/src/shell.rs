//! Running other programs.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the workspace").into()
}

pub fn command(program: impl AsRef<OsStr>) -> Command {
    Command::new(program)
}

/// npm and its tools are batch files on Windows.
pub fn script(name: &str) -> String {
    if cfg!(windows) { format!("{name}.cmd") } else { name.into() }
}

pub fn npm_tool(name: &str) -> Command {
    command(root().join("node_modules/.bin").join(script(name)))
}

pub trait Run {
    fn run(&mut self) -> Result<()>;
    /// Runs it and returns what it printed.
    fn read(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        self.stdout(Stdio::inherit()).read().map(drop)
    }

    fn read(&mut self) -> Result<String> {
        let program = self.get_program().display().to_string();
        let output = self.stderr(Stdio::inherit()).output();
        let output =
            output.with_context(|| format!("cannot start {program}: is it installed and on PATH?"))?;
        ensure!(output.status.success(), "{program} failed ({})", output.status);
        Ok(String::from_utf8(output.stdout)?)
    }
}
