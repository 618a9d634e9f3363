//! A forge's own pages for committing one file. The extension only opens them: it never writes to a forge.
//!
//! No address carries a file's text, since the browser's history and the logs of proxies would keep it.

use repository::path;
use serde::{Deserialize, Serialize};

use crate::url::{encode_name, encode_path};

/// The pages of one branch.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ForgeEditor"))]
pub struct Editor {
    /// Its real name. No forge edits `HEAD`, a tag or a commit.
    pub branch: String,
    /// The address of the page for a new file.
    pub(super) new_file: String,
    /// What that page's query calls the file's path. `None` where no address can name the file, only its folder.
    pub(super) path_parameter: Option<String>,
    /// The address of the page for a file that exists, up to that file's path.
    pub(super) edit_file: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CommitLink {
    pub url: String,
    /// Whether the page opens with the file's name. If not, the name has to be typed.
    pub is_named: bool,
}

impl Editor {
    pub fn link(&self, path: &str, exists: bool) -> CommitLink {
        let url = match &self.path_parameter {
            _ if exists => format!("{}/{}", self.edit_file, encode_path(path)),
            Some(parameter) => format!("{}?{parameter}={}", self.new_file, encode_name(path)),
            None => path::join(&self.new_file, &encode_path(path::folder_of(path))),
        };
        CommitLink { url, is_named: exists || self.path_parameter.is_some() }
    }
}
