//! The files that a caller passed as `files`.

use super::{File, Listing, Repository, Stop};

pub struct Given<'a> {
    files: Vec<(String, &'a str)>,
    listing: Listing,
}

impl<'a> Given<'a> {
    /// `files` is not empty. An empty text says only that the file exists.
    pub fn new(files: Vec<(&str, &'a str)>) -> Self {
        let files = relative(files);
        Self { listing: Listing::of(files.iter().map(|(path, _)| path.as_str()), false), files }
    }
}

impl Repository for Given<'_> {
    fn list(&self) -> Result<Option<&Listing>, Stop> {
        Ok(Some(&self.listing))
    }

    fn read(&self, paths: &[String]) -> Result<Vec<File<'_>>, Stop> {
        let find = |wanted: &String| self.files.iter().find(|(path, _)| path == wanted);
        Ok(paths.iter().map(|path| find(path).map_or(File::Absent, |(_, text)| File::Text(text))).collect())
    }
}

/// Callers write `./package.json`, `app\package.json` or a full path. The root is the folder that they all share.
fn relative<'a>(given: Vec<(&str, &'a str)>) -> Vec<(String, &'a str)> {
    let normal = |path: &str| {
        path.split(['/', '\\']).filter(|name| !matches!(*name, "" | ".")).collect::<Vec<_>>().join("/")
    };
    let mut files: Vec<_> = given.into_iter().map(|(path, text)| (normal(path), text)).collect();
    let first = files[0].0.clone();
    let shared = files
        .iter()
        .map(|(path, _)| path.bytes().zip(first.bytes()).take_while(|(a, b)| a == b).count())
        .min();
    let root =
        first.as_bytes()[..shared.unwrap_or(0)].iter().rposition(|&b| b == b'/').map_or(0, |slash| slash + 1);
    files.iter_mut().for_each(|(path, _)| drop(path.drain(..root)));
    files
}
