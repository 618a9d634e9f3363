//! A project's files, wherever they are: on a forge, on a site, in a local folder or in a call's input.
//!
//! The code that studies a project asks a [`Repository`] for paths, and never builds an address. What could not be
//! read is never taken for absent: a [`File`] is present, absent or unknown, and a [`Listing`] says how much it covers.
//!
//! A path starts at the repository's root and has no leading slash. A folder has no trailing one, and the root is the
//! empty text.

mod file;
pub mod links;
mod listing;
pub mod path;

use failure::Failure;
pub use file::{Exists, File, Flaw, TEXT_BYTES};
pub use listing::{Coverage, Listing, Presence};

/// A method may answer [`Waiting`], after which the whole tool runs again with the files at hand. So ask for all that
/// you can at once: each wait costs the agent one round trip.
pub trait Repository {
    fn listing(&self) -> &Listing;

    /// Whether a symbolic link looks exactly like a file that does not exist, as in a local folder.
    fn hides_links(&self) -> bool {
        false
    }

    /// The file at each of `paths`, and in the same round trip, whether each of `names` exists.
    fn read_and_probe(
        &self,
        paths: &[String],
        names: &[String],
    ) -> Result<(Vec<File<'_>>, Vec<Exists>), Waiting>;

    /// The file at each of `paths`, in the same order.
    fn read(&self, paths: &[String]) -> Result<Vec<File<'_>>, Waiting> {
        Ok(self.read_and_probe(paths, &[])?.0)
    }

    /// Whether each of `names` exists. Their text is not fetched.
    fn probe(&self, names: &[String]) -> Result<Vec<Exists>, Waiting> {
        Ok(self.read_and_probe(&[], names)?.1)
    }

    /// [`Self::read`], with the path that each file was really read from, which differs for a symbolic link.
    fn read_with_targets(&self, paths: &[String]) -> Result<Vec<(String, File<'_>)>, Waiting> {
        Ok(paths.iter().cloned().zip(self.read(paths)?).collect())
    }

    /// The repository's name on its forge, without the owner.
    fn name(&self) -> Option<&str> {
        None
    }
}

/// What was asked for has been noted, and will be there when the tool runs again. Everything that one run asks for is
/// fetched together, so two reads share a round trip if both are made before either one's `?`.
#[derive(Debug)]
pub struct Waiting;

/// Why a run of a tool ended with no result.
#[derive(Debug)]
pub enum Stop {
    Waiting,
    Failed(Failure),
}

impl From<Waiting> for Stop {
    fn from(_: Waiting) -> Self {
        Self::Waiting
    }
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}
