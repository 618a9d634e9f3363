//! The paths of a repository's files, kept in one buffer, since there may be 100,000 of them.

use std::ops::Range;
use std::rc::Rc;

use crate::path;

/// How much of a repository a listing has.
#[derive(Clone, Default)]
pub enum Coverage {
    /// It has every file.
    Complete,
    /// It has every file except those that the source takes for vendored, as on Gitea. The function says whether a
    /// path may be one of those.
    Filtered(Rc<dyn Fn(&str) -> bool>),
    /// It has only some files, which were given in the call or found by trying their names.
    Sparse,
    /// The source cannot list its files, so known names must be tried.
    #[default]
    Missing,
}

/// What a listing can say of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Present,
    Absent,
    /// Only a request for the file can tell.
    Unknown,
}

#[derive(Clone, Default)]
pub struct Listing {
    text: String,
    /// Where each path is in `text`, in the order of the paths once [`Self::finish`] has run.
    spans: Vec<Range<u32>>,
    coverage: Coverage,
}

impl Listing {
    pub fn of<'a>(paths: impl IntoIterator<Item = &'a str>, coverage: Coverage) -> Self {
        let mut listing = Self::default();
        paths.into_iter().for_each(|path| listing.push(path));
        listing.finish(coverage)
    }

    pub fn push(&mut self, path: &str) {
        let start = self.text.len() as u32;
        self.text.push_str(path);
        self.spans.push(start..self.text.len() as u32);
    }

    pub fn finish(mut self, coverage: Coverage) -> Self {
        let mut spans = std::mem::take(&mut self.spans);
        spans.sort_by(|a, b| self.path(a).cmp(self.path(b)));
        spans.dedup_by(|a, b| self.path(a) == self.path(b));
        self.text.shrink_to_fit();
        Self { spans, coverage, ..self }
    }

    fn path(&self, span: &Range<u32>) -> &str {
        &self.text[span.start as usize..span.end as usize]
    }

    pub fn is_complete(&self) -> bool {
        matches!(self.coverage, Coverage::Complete)
    }

    pub fn is_missing(&self) -> bool {
        matches!(self.coverage, Coverage::Missing)
    }

    /// Whether it has the project's own code, so that its languages and layout can be read from it.
    pub fn has_all_own_files(&self) -> bool {
        matches!(self.coverage, Coverage::Complete | Coverage::Filtered(_))
    }

    pub fn presence(&self, path: &str) -> Presence {
        match &self.coverage {
            _ if self.lists(path) => Presence::Present,
            _ if self.file_above(path).is_some() => Presence::Unknown,
            Coverage::Complete => Presence::Absent,
            Coverage::Filtered(may_omit) if !may_omit(path) => Presence::Absent,
            Coverage::Filtered(_) | Coverage::Sparse | Coverage::Missing => Presence::Unknown,
        }
    }

    /// Finds a folder on the way to `path` that is listed as a file, which is how a symbolic link to a folder is
    /// listed.
    pub fn file_above<'p>(&self, path: &'p str) -> Option<&'p str> {
        path::upwards(path::folder_of(path)).find(|folder| self.lists(folder))
    }

    /// Every listed path, in byte order.
    pub fn paths(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.spans.iter().map(|span| self.path(span))
    }

    /// Whether `path` is listed. One that is not may still exist, so ask [`Self::presence`] to learn that it is
    /// absent.
    pub fn lists(&self, path: &str) -> bool {
        self.spans.binary_search_by(|span| self.path(span).cmp(path)).is_ok()
    }

    /// Whether it has a file in `folder`, at any depth.
    pub fn lists_folder(&self, folder: &str) -> bool {
        self.under(folder).len() > 0
    }

    /// Whether `folder` is listed, or may be one that the listing hides.
    pub fn may_have_folder(&self, folder: &str) -> bool {
        self.lists_folder(folder) || self.presence(&path::join(folder, "any")) == Presence::Unknown
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.text.len() + size_of_val(self.spans.as_slice())
    }

    /// The whole path of each file in `folder`, at any depth, in byte order.
    pub fn under(&self, folder: &str) -> impl ExactSizeIterator<Item = &str> + Clone + use<'_> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let rest = &self.spans[self.spans.partition_point(|span| self.path(span) < prefix.as_str())..];
        let count = rest.partition_point(|span| self.path(span).starts_with(&prefix));
        rest[..count].iter().map(|span| self.path(span))
    }
}
