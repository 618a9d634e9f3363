//! Where things live: entry points, and the folders of sources, members and tests.

use facts::{Evidence, KeyFile, ProjectFacts};

use super::record::MOST_VALUES;
use crate::folder::Folder;
use crate::languages::is_source_file;
use crate::layout::{self, Role};
use crate::parts::Part;
use repository::path;
use repository::path::is_within;

const SOURCE_FOLDERS: &[&str] =
    &["src", "Sources", "Source", "source", "app", "lib", "include", "cmd", "internal"];
const TEST_FOLDERS: &[&str] = &["tests", "test", "Tests", "spec", "__tests__", "src/test", "e2e"];
const MOST_ENTRY_POINTS: usize = 3;
const MOST_MEMBERS: usize = 6;

pub fn add(facts: &mut ProjectFacts, scope: Folder, parts: &[&Part], members: &[&str]) {
    let mut add = |path: String, role, evidence| {
        let is_new = facts.key_files.iter().all(|known| known.path != path);
        if is_new && facts.key_files.len() < MOST_VALUES && !path.contains(char::is_control) {
            facts.key_files.push(KeyFile { path, role, evidence });
        }
    };
    let projects = parts.iter().map(|part| part.leading_project(scope.path));
    let mut folders = vec![scope];
    for project in projects {
        for entry in project.entry_points.iter().take(MOST_ENTRY_POINTS) {
            add(path::join(&project.folder, entry), "entry point", Evidence::file(&project.file));
        }
        if project.folder != scope.path {
            add([&project.folder, "/"].concat(), "a project of its own", Evidence::file(&project.file));
            folders.push(Folder { path: &project.folder, ..scope });
        }
    }
    // Where there are many members, the largest were read.
    let read = parts.iter().flat_map(|part| &part.members).map(|member| member.folder.as_str());
    let members: Vec<&str> = if members.len() <= MOST_MEMBERS { members.to_vec() } else { Vec::new() };
    for member in read.chain(members).filter(|it| *it != scope.path && is_within(it, scope.path)) {
        add([member, "/"].concat(), "workspace member", Evidence::Listing);
    }
    // Python keeps its source in a folder that is named after the package.
    for folder in &folders {
        let is_package = |name: &&str| name.ends_with('/') && folder.has(&[name, "__init__.py"].concat());
        let packages = scope.files.entries_in(folder.path).into_iter().take(200).filter(is_package);
        for name in packages.filter(|name| layout::role_of(name) == Role::Product).take(3) {
            add(folder.path_of(name), "source", Evidence::Listing);
        }
    }
    for folder in &folders {
        for name in SOURCE_FOLDERS.iter().filter(|name| holds(*folder, name, is_source_file)) {
            add(folder.path_of(name) + "/", "source", Evidence::Listing);
        }
    }
    for folder in &folders {
        for name in TEST_FOLDERS.iter().filter(|name| holds(*folder, name, may_be_a_test)) {
            add(folder.path_of(name) + "/", "tests", Evidence::Listing);
        }
    }
}

/// Whether there is a folder `name` with a file that `fits`. Only a complete listing can show that it has none.
fn holds(folder: Folder, name: &str, fits: fn(&str) -> bool) -> bool {
    let files = folder.files.under(&folder.path_of(name));
    folder.has_folder(name) && (!folder.files.is_complete || files.iter().any(|file| fits(file)))
}

/// In a folder that is named for tests, a file of any kind counts if its own name says so too.
fn may_be_a_test(file: &str) -> bool {
    path::name_of(file).contains("test") || layout::looks_like_a_test(file)
}
