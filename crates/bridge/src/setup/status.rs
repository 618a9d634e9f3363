//! `faf-webmcp status`: follows the chain from the program to a tab, and stops at the first link that is missing.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::place::{Place, Registration};
use crate::mcp::tabs::{Listed, OpenTabs};
use crate::{VERSION, profiles};

pub async fn status(user_data_dir: Option<PathBuf>) -> Result<()> {
    say!("Program: faf-webmcp {VERSION}");
    check_registrations(&super::known_places(user_data_dir)?)?;

    let survey = profiles::survey(None).await;
    if let Some(failure) = survey.failure {
        bail!("Missing: a browser that answers. {}", failure.message);
    }
    ensure!(
        !survey.answered.is_empty(),
        "Missing: a running browser with the extension. Open the browser, and click the extension's icon. If that \
         does not help, check that chrome://extensions shows the ID above."
    );
    say!("Running: the extension, in {} profile(s)", survey.answered.len());

    let projects = OpenTabs::of(&survey.answered).listed();
    for Listed { source, active } in &projects {
        say!("Open: {source}{}", if *active { " (in front)" } else { "" });
    }
    if projects.is_empty() {
        say!(
            "No open tab shows a project, so only public GitHub repositories and given text can be read. Open a \
             repository, and switch its site on in the extension's popup."
        );
    }
    Ok(())
}

fn check_registrations(places: &[Place]) -> Result<()> {
    let mut is_any_connected = false;
    for place in places {
        let browser = &place.browser;
        match place.registration() {
            Some(Registration { path, allowed_origins }) if path.is_file() => {
                is_any_connected = true;
                say!(
                    "Connected: {browser}, where {} may start {}",
                    allowed_origins.join(" and "),
                    path.display()
                );
            }
            Some(Registration { path, .. }) => {
                say!("Not connected: {browser}, since {} is gone", path.display())
            }
            None => say!("Not connected: {browser}"),
        }
    }
    ensure!(
        is_any_connected,
        "Missing: a browser that knows this program. Run the `faf-webmcp connect` command that the extension's \
         options page shows."
    );
    Ok(())
}
