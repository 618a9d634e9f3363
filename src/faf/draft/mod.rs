//! A first `project.faf` from a repository's manifests. Nothing is guessed: each value names its file.

mod cargo;
mod dependencies;
mod findings;
mod folder;
mod go;
mod make;
mod npm;
mod python;
mod workspace;

use std::collections::BTreeMap;

pub use findings::Findings;
use folder::Folder;

use crate::failure::Failure;
use crate::repository::{Repository, Stop};

/// Paths to their text. An empty text says only that the file exists.
pub type Files<'a> = Vec<(String, &'a str)>;

pub struct Ecosystem {
    /// The files that show that a folder has such a project.
    pub manifests: &'static [&'static str],
    /// Other files whose text it reads.
    pub reads: &'static [&'static str],
    /// Files that count by their name alone.
    pub probes: &'static [&'static str],
    read: fn(Folder, &mut Findings) -> Result<(), Failure>,
}

/// Where two name the project, the earlier wins: Python wraps Rust, and either may use npm for its tooling.
pub const ECOSYSTEMS: [Ecosystem; 4] = [python::ECOSYSTEM, cargo::ECOSYSTEM, go::ECOSYSTEM, npm::ECOSYSTEM];

pub const MAKEFILE: &str = "Makefile";

const CI_PATHS: [(&str, &str); 3] = [
    (".github/workflows/", "GitHub Actions"),
    (".gitlab-ci.yml", "GitLab CI"),
    (".circleci/config.yml", "CircleCI"),
];

pub struct Draft {
    pub yaml: String,
    /// Each filled key, and the file that it came from.
    pub evidence: BTreeMap<String, String>,
    /// Each drafted command that CI runs, and the `file:line` where it does.
    pub confirmed: BTreeMap<String, String>,
    pub notes: Vec<String>,
}

/// Drafts the project that `folder` belongs to. `None` where there is nothing to say of it.
pub fn draft(repository: &dyn Repository, folder: &str) -> Result<Option<Draft>, Stop> {
    let listed = repository.list()?.into_iter().flat_map(|listing| listing.under(folder));
    let paths: Vec<String> = listed.map(String::from).collect();
    let texts = repository.read(&paths)?;
    let files = paths.into_iter().zip(texts).filter_map(|(path, file)| Some((path, file.text()?)));
    let findings = find(&files.collect())?;
    Ok((!findings.is_empty()).then(|| Draft {
        yaml: findings.to_yaml(),
        evidence: findings.evidence().collect(),
        confirmed: BTreeMap::new(),
        notes: Vec::new(),
    }))
}

fn find(files: &Files) -> Result<Findings, Failure> {
    let root = Folder::root(files);
    let mut findings = Findings::default();
    for ecosystem in &ECOSYSTEMS {
        let has_project = |folder: &Folder| ecosystem.manifests.iter().any(|name| folder.has(name));
        // With none at the root, look for the likes of `frontend/` and `backend/`.
        let mut folders = vec![root];
        if !has_project(&root) {
            folders = root
                .descendants()
                .filter(|folder| !folder.dir.contains('/') && folder.is_product())
                .collect();
        }
        for folder in folders.into_iter().filter(has_project) {
            (ecosystem.read)(folder, &mut findings)?;
        }
    }
    if !findings.is_empty() {
        make::read(root, &mut findings);
        for (start, name) in CI_PATHS {
            if let Some((path, _)) = files.iter().find(|(path, _)| path.starts_with(start)) {
                findings.add("stack.cicd", name, path);
            }
        }
    }
    Ok(findings)
}
