//! The instruction files that a coding agent would find in a checkout.

mod imports;
pub mod names;

use serde::Serialize;

use crate::failure::excerpt;
use crate::repository::{File, Listing, Repository, Stop, path};

/// Folders whose instructions are read. With no listing each costs three requests, so fewer are tried.
const MOST_FOLDERS: usize = 40;
const MOST_FOLDERS_PROBED: usize = 12;
const MOST_IMPORTS: usize = 20;
const MOST_IMPORT_DEPTH: usize = 4;
/// Of all texts together. With its escapes, the result then stays within its own limit.
const MOST_BYTES: usize = 512 * 1024;
const MOST_OTHERS: usize = 50;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct InstructionFile {
    pub path: String,
    pub text: String,
    /// `path`, unless that is a symbolic link.
    #[serde(skip)]
    target: String,
}

#[derive(Default)]
pub struct Instructions {
    /// Any policy on AI contributions, then from the root down. An import follows the file that names it.
    pub files: Vec<InstructionFile>,
    pub others: Vec<String>,
    pub notes: Vec<String>,
    /// Whether some file exists that could not be given, so that an empty `files` does not mean "none".
    has_unreadable: bool,
}

/// The instructions that apply in `folders`.
pub fn read(repository: &dyn Repository, folders: &[&str]) -> Result<Instructions, Stop> {
    let listing = repository.list()?;
    let mut found = Instructions::default();
    let mut choices: Vec<Vec<String>> = names::policies(listing).into_iter().map(|path| vec![path]).collect();
    choices.extend(found.choices_by_folder(folders, listing));

    // Second choices come in the same round, since the first is so often a link to one, or imports it.
    let asked = |choice: &Vec<String>| choice.len().min(if listing.is_some() { 2 } else { usize::MAX });
    let paths: Vec<String> =
        choices.iter().flat_map(|choice| choice[..asked(choice)].iter().cloned()).collect();
    let mut answers = paths.iter().zip(repository.read_with_targets(&paths)?);
    for choice in &choices {
        let mut is_settled = false;
        for (path, (target, file)) in answers.by_ref().take(asked(choice)) {
            if !is_settled && file.text().is_none_or(|text| !text.trim().is_empty()) {
                found.insert(found.files.len(), path, target, file);
                is_settled = file.text().is_some();
            }
        }
    }
    found.follow_imports(repository)?;
    if let Some(listing) = listing {
        found.list_others(listing);
    }
    Ok(found)
}

impl Instructions {
    pub fn is_only_a_policy(&self) -> bool {
        !self.has_unreadable && self.files.iter().all(|file| names::is_policy(&file.path))
    }

    pub fn exists(&self) -> bool {
        !self.files.is_empty() || self.has_unreadable
    }

    /// For each folder from the root down, the paths that may hold its instructions.
    fn choices_by_folder(&mut self, folders: &[&str], listing: Option<&Listing>) -> Vec<Vec<String>> {
        let most = if listing.is_some() { MOST_FOLDERS } else { MOST_FOLDERS_PROBED };
        let (mut seen, mut choices) = (Vec::new(), Vec::new());
        for &deepest in folders {
            for folder in path::upwards(deepest).collect::<Vec<_>>().into_iter().rev() {
                let candidates = names::candidates(folder, listing);
                if candidates.is_empty() || seen.contains(&folder) {
                    continue;
                }
                if choices.len() == most {
                    let folder = excerpt(folder);
                    self.notes.push(format!(
                        "Only {most} folders were read, up to `{folder}`. Ask for the rest as `paths`."
                    ));
                    return choices;
                }
                seen.push(folder);
                choices.push(candidates);
            }
        }
        choices
    }

    /// Whether the file was added. Nothing is added twice.
    fn insert(&mut self, index: usize, path: &str, target: String, file: File) -> bool {
        let bytes: usize = self.files.iter().map(|file| file.text.len()).sum();
        let reason = match file {
            File::Absent => return false,
            _ if self.has(&target) => return false,
            File::Text(text) if bytes + text.len() <= MOST_BYTES => {
                self.files.insert(index, InstructionFile { path: path.into(), text: text.into(), target });
                return true;
            }
            File::Text(_) => "does not fit in this result",
            File::Unreadable(reason) => reason,
        };
        self.has_unreadable = true;
        self.notes.push(format!("`{}` {reason}, so it is left out.", excerpt(path)));
        false
    }

    fn has(&self, path: &str) -> bool {
        self.files.iter().any(|file| file.path == path || file.target == path)
    }

    /// Takes one round for each level of imports.
    fn follow_imports(&mut self, repository: &dyn Repository) -> Result<(), Stop> {
        let mut unread: Vec<String> = self.files.iter().map(|file| file.target.clone()).collect();
        let mut room = MOST_IMPORTS;
        for depth in 0..=MOST_IMPORT_DEPTH {
            let (importers, mut paths) = self.imports_of(&unread, repository.list()?);
            let allowed = if depth == MOST_IMPORT_DEPTH { 0 } else { room.min(paths.len()) };
            if let Some(first) = paths.get(allowed) {
                self.notes.push(format!(
                    "There are too many imports, so those from `{}` on are left out.",
                    excerpt(first)
                ));
            }
            paths.truncate(allowed);
            room -= allowed;
            unread.clear();
            // Backwards, so that each goes right after its importer and they end up in their own order.
            let files = repository.read_with_targets(&paths)?;
            for ((importer, path), (target, file)) in importers.iter().zip(&paths).zip(files).rev() {
                if self.insert(importer + 1, path, target.clone(), file) {
                    unread.push(target);
                }
            }
        }
        Ok(())
    }

    /// What the files at `targets` import and we do not have yet, each with its importer's index.
    fn imports_of(&mut self, targets: &[String], listing: Option<&Listing>) -> (Vec<usize>, Vec<String>) {
        let (mut importers, mut paths, mut broken) = (Vec::new(), Vec::new(), None);
        for (index, file) in self.files.iter().enumerate().filter(|(_, file)| targets.contains(&file.target))
        {
            for written in imports::of(&file.text) {
                let path = path::resolve(path::folder_of(&file.target), written)
                    .filter(|_| !written.starts_with('~'));
                match path.filter(|path| listing.is_none_or(|listing| listing.has(path))) {
                    Some(path)
                        if paths.len() <= MOST_IMPORTS && !self.has(&path) && !paths.contains(&path) =>
                    {
                        importers.push(index);
                        paths.push(path);
                    }
                    // A line such as `@octocat` is a mention, and no broken import.
                    None if written.ends_with(".md") => {
                        _ = broken.get_or_insert((excerpt(&file.path), excerpt(written)))
                    }
                    _ => {}
                }
            }
        }
        self.notes.extend(
            broken.map(|(file, import)| {
                format!("`{file}` imports `{import}`, which is not in the repository.")
            }),
        );
        (importers, paths)
    }

    fn list_others(&mut self, listing: &Listing) {
        let others: Vec<&str> = names::all(listing).into_iter().filter(|path| !self.has(path)).collect();
        if others.len() > MOST_OTHERS {
            self.notes.push(format!("`others` has the first {MOST_OTHERS} of {} files.", others.len()));
        }
        self.others = others.into_iter().take(MOST_OTHERS).map(String::from).collect();
    }
}

/// The path of the first file of instructions that applies in `folder`, without reading it.
pub fn first_path(repository: &dyn Repository, folder: &str) -> Result<Option<String>, Stop> {
    let candidates = match repository.list()? {
        Some(listing) => {
            let by_folder = path::upwards(folder).flat_map(|folder| names::candidates(folder, Some(listing)));
            names::policies(Some(listing)).into_iter().chain(by_folder).collect()
        }
        None => names::IN_ANY_FOLDER[..2].iter().map(|&name| name.into()).collect::<Vec<String>>(),
    };
    let (_, exists) = repository.read_and_probe(&[], &candidates)?;
    Ok(candidates.into_iter().zip(exists).find_map(|(path, exists)| exists.then_some(path)))
}
