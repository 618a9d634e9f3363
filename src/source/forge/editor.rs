//! A forge's own pages for committing one file. The extension only opens them: it never writes to a forge.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use crate::url::encode_path;

/// GitHub, and the proxies in front of most other forges, refuse an address much longer than this.
const LONGEST_ADDRESS: usize = 8000;

/// The pages of one branch.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ForgeEditor"))]
pub struct Editor {
    new_file: String,
    path_parameter: String,
    text_parameter: String,
    /// A file's path follows this.
    edit_file: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CommitLink {
    pub url: String,
    /// Whether the page opens with the text in it. If not, the text has to be pasted.
    pub is_filled: bool,
}

impl Editor {
    /// `parameters` are what the new-file page calls the path and the text.
    pub(super) fn new(new_file: String, parameters: [&str; 2], edit_file: String) -> Self {
        let [path_parameter, text_parameter] = parameters.map(String::from);
        Self { new_file, path_parameter, text_parameter, edit_file }
    }

    pub fn link(&self, path: &str, text: &str, exists: bool) -> CommitLink {
        if exists {
            return CommitLink { url: format!("{}/{}", self.edit_file, encode_path(path)), is_filled: false };
        }
        let encode = |text| utf8_percent_encode(text, NON_ALPHANUMERIC);
        let empty = format!("{}?{}={}", self.new_file, self.path_parameter, encode(path));
        let filled = format!("{empty}&{}={}", self.text_parameter, encode(text));
        let is_filled = filled.len() <= LONGEST_ADDRESS;
        CommitLink { url: if is_filled { filled } else { empty }, is_filled }
    }
}
