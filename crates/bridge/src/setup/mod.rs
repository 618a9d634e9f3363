//! `connect`, `disconnect` and `status`. A browser starts the program only if a manifest in its own folder says where
//! the program is, and which extension may start it.

/// `println!`, without its panic where the reader has gone, as in `faf-webmcp connect | head -1`. The command must
/// still finish its work.
macro_rules! say {
    ($($words:tt)*) => {{
        use std::io::Write;
        _ = writeln!(std::io::stdout(), $($words)*);
    }};
}

mod browsers;
mod clients;
mod extension;
mod place;
mod record;
mod status;

use std::path::{self, PathBuf};
use std::{env, fs};

use anyhow::{Result, ensure};
use clap::Args;
use futures_util::future::join_all;

use crate::profiles::Profile;
use browsers::Machine;
use extension::ExtensionId;
use place::Place;
pub use status::status;

#[derive(Args)]
pub struct ConnectOptions {
    /// The folder that the extension was loaded from [default: this folder, or its dist]
    #[arg(long, value_name = "DIR", conflicts_with = "id")]
    extension: Option<PathBuf>,
    /// The extension's ID, as its options page and chrome://extensions show it
    #[arg(long)]
    id: Option<ExtensionId>,
    /// Only for the browser that is started with this --user-data-dir [default: every installed browser]
    #[arg(long, value_name = "DIR")]
    user_data_dir: Option<PathBuf>,
}

pub async fn connect(ConnectOptions { extension, id, user_data_dir }: ConnectOptions) -> Result<()> {
    let id = match id {
        Some(id) => id,
        None => ExtensionId::of_folder(&extension::find(extension)?)?,
    };
    let machine = Machine::this()?;
    let places = match user_data_dir {
        Some(folder) => vec![machine.place_in(&path::absolute(folder)?)],
        None => machine.installed_places(),
    };
    ensure!(
        !places.is_empty(),
        "Found no Chrome, Chromium, Edge or Brave that has been run by this user. Start yours once, or name its \
         folder with --user-data-dir. That is the folder above the \"Profile Path\" at chrome://version."
    );
    let program = env::current_exe()?;
    record::add(&places)?;
    for place in &places {
        place.register(&program, &id)?;
        say!("Connected {} to the extension {id}.", place.browser);
    }
    // A host that is running may be an older program, or serve an extension that is no longer allowed.
    stop_hosts().await;
    say!("\n{}", clients::instructions(&program));
    Ok(())
}

pub async fn disconnect(user_data_dir: Option<PathBuf>) -> Result<()> {
    let places = known_places(user_data_dir)?;
    let registered: Vec<_> = places.iter().filter(|place| place.registration().is_some()).collect();
    for place in &places {
        place.unregister()?;
    }
    record::remove(&places)?;
    stop_hosts().await;
    // Only an empty folder is removed, so it stays while another browser is still connected.
    _ = fs::remove_dir(crate::own_folder()?);
    for place in &registered {
        say!("Disconnected {}.", place.browser);
    }
    if registered.is_empty() {
        say!("No browser was connected.");
    }
    Ok(())
}

/// Whether `connect` has been run for the extension with this origin.
pub fn is_registered(origin: &str) -> bool {
    let mut manifests =
        known_places(None).unwrap_or_default().into_iter().filter_map(|place| place.registration());
    manifests.any(|manifest| manifest.allowed_origins.iter().any(|allowed| allowed == origin))
}

pub fn has_registration() -> bool {
    known_places(None).unwrap_or_default().iter().any(|place| place.registration().is_some())
}

/// The one place that is named, or else every installed browser's and every other that `connect` has written to.
fn known_places(user_data_dir: Option<PathBuf>) -> Result<Vec<Place>> {
    let machine = Machine::this()?;
    if let Some(folder) = user_data_dir {
        return Ok(vec![machine.place_in(&path::absolute(folder)?)]);
    }
    Ok(record::merged_with(&machine.installed_places()))
}

async fn stop_hosts() {
    join_all(Profile::all().iter().map(Profile::stop)).await;
}
