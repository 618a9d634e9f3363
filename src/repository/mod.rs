//! A project's files, wherever they are. Tools ask for paths and never build an address.
//!
//! A path starts at the repository's root and has no leading slash. A folder has no trailing one, and the
//! root is the empty text.

pub mod given;
mod listing;
pub mod path;

pub use listing::Listing;

pub use crate::source::net::Stop;

/// What came of reading one path. A request that failed is none of these: it stops the call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum File<'a> {
    Text(&'a str),
    Absent,
    /// It exists. The words finish a sentence that starts with its path, such as "is not UTF-8 text".
    Unreadable(&'static str),
}

impl<'a> File<'a> {
    pub fn text(self) -> Option<&'a str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

/// Each method may stop with [`Stop::Needs`], after which the whole tool is run again with the responses. So a
/// caller asks for all that it can at once: every call that stops costs the agent one round trip.
pub trait Repository {
    /// `None` where the source cannot list its files. Known names must then be tried.
    fn list(&self) -> Result<Option<&Listing>, Stop>;

    /// One answer for each path, in the same order.
    fn read(&self, paths: &[String]) -> Result<Vec<File<'_>>, Stop>;

    /// [`Self::read`], and in the same round trip, whether each of `names` exists. Their text is not fetched.
    fn read_and_probe(&self, paths: &[String], names: &[String]) -> Result<(Vec<File<'_>>, Vec<bool>), Stop> {
        let exists = self.read(names)?.into_iter().map(|file| file != File::Absent).collect();
        Ok((self.read(paths)?, exists))
    }

    /// What the forge calls it, without its owner.
    fn name(&self) -> Option<&str> {
        None
    }
}
