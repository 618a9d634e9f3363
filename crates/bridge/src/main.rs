//! The `faf-webmcp` program, through which any MCP client calls the extension's tools in the user's own browser.
//!
//! ```text
//! MCP client ── stdio ── faf-webmcp mcp ── local socket ── faf-webmcp as Chrome's host ── native messaging ── worker
//! ```
//!
//! Each client starts its own `mcp`, and Chrome starts one `host` for each profile that has the extension. The
//! program only relays: every tool runs in the extension's worker. `setup` tells Chrome where the program is.

mod frames;
mod host;
mod mcp;
mod profiles;
mod setup;
mod socket;

use std::env;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};

const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Parser)]
#[command(name = "faf-webmcp", version, about)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Let the extension start this program, and print what to give each MCP client
    Connect(setup::ConnectOptions),
    /// Undo `connect`
    Disconnect {
        /// Only for the browser that is started with this --user-data-dir
        #[arg(long, value_name = "DIR")]
        user_data_dir: Option<PathBuf>,
    },
    /// Say which link between an MCP client and your tabs is missing
    Status {
        /// Only for the browser that is started with this --user-data-dir
        #[arg(long, value_name = "DIR")]
        user_data_dir: Option<PathBuf>,
    },
    /// Serve the tools on standard input and output. This is what an MCP client runs
    Mcp,
}

fn main() -> ExitCode {
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime starts");
    let outcome = runtime.block_on(run());
    // A read of standard input cannot be cancelled, and would keep the process alive.
    runtime.shutdown_background();
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // `eprintln!` would panic on a closed pipe.
            _ = writeln!(io::stderr(), "{error:#}");
            ExitCode::FAILURE
        }
    }
}

async fn run() -> Result<()> {
    // Chrome cannot be told to pass a subcommand. Its first argument is the origin of the extension that calls.
    let first = env::args_os().nth(1).unwrap_or_default();
    if let Some(origin) = first.to_str().filter(|first| first.starts_with("chrome-extension://")) {
        return host::serve(origin).await;
    }
    match Arguments::parse().command {
        Command::Connect(options) => setup::connect(options).await,
        Command::Disconnect { user_data_dir } => setup::disconnect(user_data_dir).await,
        Command::Status { user_data_dir } => setup::status(user_data_dir).await,
        Command::Mcp => mcp::serve().await,
    }
}

fn home() -> Result<PathBuf> {
    env::home_dir().context("There is no home folder. Set HOME.")
}

/// Where the program keeps its files. It depends on the home folder alone, since MCP clients start their servers
/// with few other environment variables.
fn own_folder() -> Result<PathBuf> {
    Ok(home()?.join(".faf-webmcp"))
}

/// Creates [`own_folder`], which only the user may access. On Windows it inherits that limit from the home folder.
fn create_own_folder() -> Result<PathBuf> {
    let folder = own_folder()?;
    std::fs::create_dir_all(&folder).with_context(|| format!("Cannot create {}", folder.display()))?;
    #[cfg(unix)]
    std::fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(folder)
}
