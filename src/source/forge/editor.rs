//! A forge's own pages for committing one file. The extension only opens them: it never writes to a forge.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use crate::repository::path;
use crate::url::encode_path;

/// GitHub, and the proxies in front of most other forges, refuse an address much longer than this.
const LONGEST_ADDRESS: usize = 8000;

/// The pages of one branch.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ForgeEditor"))]
pub struct Editor {
    new_file: String,
    /// `None` where no address can name the new file, only its folder.
    path_parameter: Option<String>,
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
    /// Whether it opens with the file's name. If not, the name has to be typed.
    pub is_named: bool,
}

impl Editor {
    /// The two parameters are what the new-file page calls the path and the text.
    pub(super) fn new(
        new_file: String,
        path_parameter: Option<&str>,
        text_parameter: &str,
        edit_file: String,
    ) -> Self {
        Self {
            new_file,
            path_parameter: path_parameter.map(String::from),
            text_parameter: text_parameter.into(),
            edit_file,
        }
    }

    pub fn link(&self, path: &str, text: &str, exists: bool) -> CommitLink {
        if exists {
            let url = format!("{}/{}", self.edit_file, encode_path(path));
            return CommitLink { url, is_filled: false, is_named: true };
        }
        let encode = |text| utf8_percent_encode(text, NON_ALPHANUMERIC);
        let (empty, separator) = match &self.path_parameter {
            Some(parameter) => (format!("{}?{parameter}={}", self.new_file, encode(path)), '&'),
            None => (path::join(&self.new_file, &encode_path(path::folder_of(path))), '?'),
        };
        let filled = format!("{empty}{separator}{}={}", self.text_parameter, encode(text));
        let is_filled = filled.len() <= LONGEST_ADDRESS;
        CommitLink {
            url: if is_filled { filled } else { empty },
            is_filled,
            is_named: self.path_parameter.is_some(),
        }
    }
}
