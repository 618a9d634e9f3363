//! A project as the workbench edits it: its two files, and how to commit them. It is not offered to agents.

use serde::Serialize;

use super::input::{Input, URL};
use super::{Tool, json};
use crate::context::{Context, Stop};
use crate::repository::{File, path};
use crate::source::forge::editor::Editor;
use crate::source::{self, Purpose, document};

pub const TOOL: Tool =
    Tool { name: "open_project", title: "", description: "", params: &[URL], untrusted: true, run };

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct OpenedProject {
    /// The same on every branch, and for every folder that shares the `.faf`.
    id: String,
    name: String,
    /// The address of the `.faf`, or of the folder where there is none.
    source: String,
    /// Where it does not exist, `text` is a draft, or empty if there is nothing to draft from.
    faf: ProjectFile,
    /// The one beside the `.faf`. It is looked for in repositories and folders only.
    agents: ProjectFile,
    /// Null where there is no forge, or no branch to commit to.
    commit: Option<Editor>,
    notes: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ProjectFile {
    /// From the repository's root, and after any symbolic link.
    path: String,
    exists: bool,
    text: String,
    /// Why a file that exists has no text.
    problem: Option<String>,
}

fn run(input: &Input, context: &Context) -> Result<String, Stop> {
    let opened = source::open(input.text(URL.name), Purpose::SURVEYING, context)?;
    let found = match opened.existing(context)? {
        // Only with a repository is it known that there is no file.
        None if opened.last().was_reached() => opened.find(document::draft)?,
        None => Some(opened.document_or_draft(context)?),
        found => found,
    };
    let (project, document) =
        found.map_or((opened.last(), None), |(project, document)| (project, Some(document)));
    let source =
        document.as_ref().and_then(|document| document.source.clone()).unwrap_or_else(|| project.source());
    let faf = ProjectFile {
        path: match &document {
            Some(document) => document.path.clone().unwrap_or_else(|| path::name_of(&source).into()),
            None => "project.faf".into(),
        },
        exists: document.as_ref().is_some_and(|document| document.drafted.is_none()),
        text: document.as_ref().map(|document| document.text.to_string()).unwrap_or_default(),
        problem: None,
    };

    let beside = path::join(path::folder_of(&faf.path), "AGENTS.md");
    let (path, file) = match project.was_reached() {
        true => project.repository().read_with_targets(&[beside])?.remove(0),
        false => (beside, File::Absent),
    };
    let problem = if let File::Unreadable(reason) = file { Some(format!("{path} {reason}.")) } else { None };
    let agents = ProjectFile {
        exists: file != File::Absent,
        text: file.text().unwrap_or_default().into(),
        path,
        problem,
    };

    Ok(json(&OpenedProject {
        id: if opened.file.is_some() {
            source.clone()
        } else {
            format!("{}/{}", project.root.to_lowercase(), faf.path)
        },
        name: path::join(
            project.root.split("://").last().unwrap_or_default(),
            path::folder_of(&faf.path).trim_end_matches(".well-known"),
        ),
        commit: project.editor.clone(),
        notes: document.map_or_else(|| project.notes.clone(), |document| document.notes),
        source,
        faf,
        agents,
    }))
}
