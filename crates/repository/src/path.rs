//! Paths inside a repository.

pub fn join(folder: &str, name: &str) -> String {
    [folder, if folder.is_empty() || name.is_empty() { "" } else { "/" }, name].concat()
}

pub fn folder_of(path: &str) -> &str {
    last_slash(path).map_or("", |slash| &path[..slash])
}

pub fn name_of(path: &str) -> &str {
    last_slash(path).map_or(path, |slash| &path[slash + 1..])
}

/// This runs several times on each path of a listing, and in WASM `rfind` is much slower.
fn last_slash(path: &str) -> Option<usize> {
    path.bytes().rposition(|byte| byte == b'/')
}

/// `folder`, then each of its parents, ending with the root.
pub fn upwards(folder: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(folder), |folder| (!folder.is_empty()).then(|| folder_of(folder)))
}

/// Where `relative` leads from `folder`. `None` if it is absolute, or climbs out of the repository.
pub fn resolve(folder: &str, relative: &str) -> Option<String> {
    if relative.starts_with('/') {
        return None;
    }
    let mut names = Vec::new();
    for name in folder.split('/').chain(relative.split('/')) {
        match name {
            "" | "." => {}
            ".." => _ = names.pop()?,
            name => names.push(name),
        }
    }
    Some(names.join("/"))
}

/// Up to `most` of [`upwards`]: the nearest folders, and always the root.
pub fn nearest_and_root(folder: &str, most: usize) -> Vec<&str> {
    upwards(folder).filter(|folder| !folder.is_empty()).take(most - 1).chain([""]).collect()
}

/// Whether `path` has no empty, `.` or `..` part, and so cannot leave the repository. A backslash counts as a
/// separator too, since some servers take it for a slash.
pub fn is_plain(path: &str) -> bool {
    path.split(['/', '\\']).all(|name| !matches!(name, "" | "." | ".."))
}

/// What follows the last dot of the file's name. A name such as `.gitignore` has none.
pub fn extension(path: &str) -> Option<&str> {
    name_of(path).trim_start_matches('.').rsplit_once('.').map(|(_, extension)| extension)
}

/// Whether `path` is `folder`, or lies in it at any depth.
pub fn is_within(path: &str, folder: &str) -> bool {
    folder.is_empty()
        || path.strip_prefix(folder).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// The names of folders that hold other projects' code.
#[rustfmt::skip]
pub const VENDORED_FOLDERS: &[&str] = &[
    "node_modules", "bower_components", "site-packages", "pods", "vendor", "vendors", "vendored", "third_party",
    "third-party", "thirdparty", "3rdparty",
];

pub fn is_vendored(path: &str) -> bool {
    path.split('/').any(|name| VENDORED_FOLDERS.contains(&name))
}
