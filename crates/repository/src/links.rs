//! Follows symbolic links. Forges serve a link as a file that holds its target's path, and only some listings say
//! which files are links. Where none does, a file counts as one if it holds nothing but the path of another file.

use std::collections::BTreeMap;

use failure::Failure;

use crate::{File, Flaw, Listing, Waiting, path};

const MOST_HOPS: usize = 4;
const LONGEST_TARGET: usize = 512;

/// What a forge has said of which files are links.
#[derive(Default)]
pub struct KnownLinks {
    /// Whether the file at a path is a link.
    pub said: BTreeMap<String, bool>,
    /// Whether `said` has every link, so that any other file is none.
    pub is_complete: bool,
}

impl KnownLinks {
    fn is_link(&self, path: &str) -> Option<bool> {
        self.said.get(path).copied().or(self.is_complete.then_some(false))
    }
}

/// Follows the links among `paths`, whose contents as stored are in `stored`. Returns, for each path, the path that
/// it leads to and the file there. `read` fetches more files, without following links.
pub fn follow<'a>(
    paths: &[String],
    stored: Vec<File<'a>>,
    listing: &Listing,
    known: &KnownLinks,
    read: impl Fn(&[String]) -> Result<Vec<File<'a>>, Waiting>,
) -> Result<Vec<(String, File<'a>)>, Waiting> {
    let mut files: Vec<_> = paths.iter().cloned().zip(stored).collect();
    let mut unsettled: Vec<usize> = (0..files.len()).collect();
    for hop in 0..=MOST_HOPS {
        let (mut links, mut targets) = (Vec::new(), Vec::new());
        for index in std::mem::take(&mut unsettled) {
            let (at, file) = &mut files[index];
            let is_link = |text: &&str| known.is_link(at).unwrap_or_else(|| could_be_link(at, text, listing));
            let Some(text) = file.text().filter(is_link) else { continue };
            match path::resolve(path::folder_of(at), text) {
                None => *file = File::Unreadable(Flaw::LinkLeadsOut),
                Some(_) if hop == MOST_HOPS => *file = File::Unreadable(Flaw::LinkLeadsInACircle),
                Some(target) => {
                    links.push(index);
                    targets.push(target);
                }
            }
        }
        for ((index, found), target) in links.into_iter().zip(read(&targets)?).zip(targets) {
            let (at, file) = &mut files[index];
            if !matches!(found, File::Absent) {
                (*at, *file) = (target, found);
                unsettled.push(index);
            } else if known.is_link(at) == Some(true)
                || file.text().is_some_and(|text| is_surely_link(at, text))
            {
                *file = File::Unreadable(Flaw::LinkLeadsNowhere);
            }
        }
    }
    Ok(files)
}

/// Returns where `path` is really stored if one of its folders is a link, and otherwise `path` itself. `read` fetches
/// a file, without following links.
pub fn through_folder<'a>(
    path: &str,
    listing: &Listing,
    read: impl Fn(&str) -> Result<File<'a>, Waiting>,
) -> Result<Result<String, Failure>, Waiting> {
    let Some(link) = listing.file_above(path) else { return Ok(Ok(path.into())) };
    let file = read(link)?;
    let target = file.text().filter(|text| fits_a_link(text));
    let folder = target.and_then(|target| path::resolve(path::folder_of(link), target));
    let stored_at = folder
        .filter(|folder| listing.may_have_folder(folder))
        .map(|folder| path::join(&folder, &path[link.len() + 1..]));
    Ok(file.exists().map(|_| stored_at.unwrap_or(path.into())))
}

/// A link has no final line break, where nearly every real file has one.
fn fits_a_link(text: &str) -> bool {
    !text.is_empty() && text.len() <= LONGEST_TARGET && !text.contains('\n')
}

/// Whether the file at `at`, which holds `text`, is worth a look at the path that it may name.
fn could_be_link(at: &str, text: &str, listing: &Listing) -> bool {
    if !fits_a_link(text) || text.starts_with('@') {
        return false;
    }
    // Each line of an ignore file or of CODEOWNERS is a path, so such a file can look like a link without being one.
    if at.ends_with("ignore") || at.ends_with("CODEOWNERS") {
        return false;
    }
    let names_listed_file =
        path::resolve(path::folder_of(at), text).is_some_and(|target| listing.lists(&target));
    // In a document, one word such as `HACKING` is a name. In a file of settings, `3.12` or `pytest` is a value.
    let is_one_word_document =
        path::extension(at) == Some("md") && !text.contains(' ') && is_spelled_like_path(text);
    names_listed_file || is_one_word_document || looks_like_path(text)
}

/// Whether `text` looks like a path. A space is allowed only after the first slash, which rules out "See AGENTS.md".
fn looks_like_path(text: &str) -> bool {
    let has_extension = path::extension(text).is_some_and(|end| end.starts_with(char::is_alphabetic));
    let first_name = text.split('/').next().unwrap_or_default();
    is_spelled_like_path(text) && !first_name.contains(' ') && (text.contains('/') || has_extension)
}

fn is_spelled_like_path(text: &str) -> bool {
    text.chars().all(|c| c.is_alphanumeric() || "/.-_@+ ".contains(c))
}

/// Whether a file that names a missing path is a broken link rather than a short text. It is if their extensions
/// match.
fn is_surely_link(at: &str, text: &str) -> bool {
    path::extension(text).is_some() && path::extension(text) == path::extension(at)
}
