//! Follows symbolic links. Forges serve a link as a file that holds its target's path, and most listings do not
//! say which files are links. So a file counts as one if it holds nothing but the path of another file.

use super::{File, Stop, path};

const MOST_HOPS: usize = 4;
const LONGEST_TARGET: usize = 512;

type Read<'r, 'a> = &'r dyn Fn(&[String]) -> Result<Vec<File<'a>>, Stop>;

/// For each of `paths`, whose contents are `stored`: the file that it leads to, and that file's path.
pub fn follow<'a>(
    paths: &[String],
    stored: Vec<File<'a>>,
    read: Read<'_, 'a>,
) -> Result<Vec<(String, File<'a>)>, Stop> {
    let mut files: Vec<_> = paths.iter().cloned().zip(stored).collect();
    let mut unsettled: Vec<usize> = (0..files.len()).collect();
    for hop in 0..=MOST_HOPS {
        let (mut links, mut targets) = (Vec::new(), Vec::new());
        for index in unsettled {
            let (at, file) = &mut files[index];
            let Some(text) = file.text().filter(|text| could_be_path(text)) else { continue };
            match path::resolve(path::folder_of(at), text) {
                None => *file = File::Unreadable("is a link that leads out of the repository"),
                Some(_) if hop == MOST_HOPS => *file = File::Unreadable("is a link that leads in a circle"),
                Some(target) => {
                    links.push(index);
                    targets.push(target);
                }
            }
        }
        if links.is_empty() {
            break;
        }
        unsettled = Vec::new();
        for ((index, found), target) in links.into_iter().zip(read(&targets)?).zip(targets) {
            if found != File::Absent {
                files[index] = (target, found);
                unsettled.push(index);
            } else if extension(&target).is_some() && extension(&target) == extension(&files[index].0) {
                files[index].1 = File::Unreadable("is a link to a file that does not exist");
            }
        }
    }
    Ok(files)
}

/// A link has no final line break, where nearly every real file has one. `3.12` and `pytest` are not paths.
fn could_be_path(text: &str) -> bool {
    let is_path_character = |c: char| c.is_alphanumeric() || "/.-_@+ ".contains(c);
    let names_a_file =
        text.contains('/') || extension(text).is_some_and(|end| end.starts_with(char::is_alphabetic));
    text.len() <= LONGEST_TARGET && text.chars().all(is_path_character) && !text.starts_with('@') && names_a_file
        // A sentence such as "See AGENTS.md" is not a path, but a folder's name may hold a space.
        && !path::name_of(text).contains(' ')
        && !text.split('/').next().is_some_and(|first| first.contains(' '))
}

fn extension(path: &str) -> Option<&str> {
    path::name_of(path).rsplit_once('.').map(|(_, extension)| extension)
}
