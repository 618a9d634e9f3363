//! The paths of a repository's files, kept in one buffer, since there may be 100,000 of them.

use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub struct Listing {
    text: String,
    /// Where each path is in `text`, in the order of the paths once [`Self::finish`] has run.
    spans: Vec<Range<u32>>,
    is_complete: bool,
}

impl Listing {
    pub fn of<'a>(paths: impl IntoIterator<Item = &'a str>, is_complete: bool) -> Self {
        let mut listing = Self::default();
        paths.into_iter().for_each(|path| listing.push(path));
        listing.finish(is_complete)
    }

    pub fn push(&mut self, path: &str) {
        let start = self.text.len() as u32;
        self.text.push_str(path);
        self.spans.push(start..self.text.len() as u32);
    }

    pub fn finish(mut self, is_complete: bool) -> Self {
        let mut spans = std::mem::take(&mut self.spans);
        spans.sort_unstable_by(|a, b| self.path(a).cmp(self.path(b)));
        spans.dedup_by(|a, b| self.path(a) == self.path(b));
        self.text.shrink_to_fit();
        Self { spans, is_complete, ..self }
    }

    fn path(&self, span: &Range<u32>) -> &str {
        &self.text[span.start as usize..span.end as usize]
    }

    /// Whether it has every file, so that a path which it lacks does not exist.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// In byte order.
    pub fn paths(&self) -> impl ExactSizeIterator<Item = &str> + Clone {
        self.spans.iter().map(|span| self.path(span))
    }

    pub fn has(&self, path: &str) -> bool {
        self.spans.binary_search_by(|span| self.path(span).cmp(path)).is_ok()
    }

    /// The root is a folder too.
    pub fn has_file_or_folder(&self, path: &str) -> bool {
        self.has(path) || self.under(path).len() > 0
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
