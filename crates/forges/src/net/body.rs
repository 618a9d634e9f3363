//! The body of an answer, read once as what was asked for. A listing can be megabytes, and a call has several rounds.

use std::borrow::Cow;
use std::rc::Rc;

use encoding_rs::{Encoding, UTF_8};
use repository::Listing;
use repository::links::KnownLinks;
use serde_json::Value;

use super::changes::{self, Changes};
use super::listings::{self, Listed};
use super::request::Wanted;

pub enum Body {
    Text {
        text: String,
        /// Whether `text`, saved as UTF-8, would be the same bytes.
        is_exact: bool,
    },
    Json(Value),
    Listing(Rc<Listing>, Rc<KnownLinks>),
    TooManyFiles,
    Changes(Changes),
    /// It is not in the form that was asked for.
    Unexpected,
}

impl Body {
    pub fn read(wanted: Wanted, bytes: &[u8]) -> Self {
        // A byte-order mark stays in the text, so that an edit keeps it.
        let encoding = Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding);
        let (text, _) = encoding.decode_without_bom_handling(bytes);
        let body = match wanted {
            Wanted::File | Wanted::Existence | Wanted::WebPage => {
                // Decoding makes a copy only if it has to change a byte.
                Some(Self::Text { is_exact: matches!(text, Cow::Borrowed(_)), text: text.into() })
            }
            Wanted::FileAsModule => {
                let text = exported_text(&text).unwrap_or(text.into());
                // Vite has decoded the file already, and put this sign for each byte that is not UTF-8.
                let is_exact = encoding == UTF_8 && !text.contains(char::REPLACEMENT_CHARACTER);
                Some(Self::Text { text, is_exact })
            }
            Wanted::Lookup => serde_json::from_str(&text).ok().map(Self::Json),
            Wanted::Listing => listings::parse(&text).map(|listed| match listed {
                Listed::All(listing, links) => Self::Listing(Rc::new(listing), Rc::new(links)),
                Listed::TooMany => Self::TooManyFiles,
            }),
            Wanted::Changes => changes::from_json(&text).map(Self::Changes),
            Wanted::Diff => changes::from_diff(&text).map(Self::Changes),
        };
        body.unwrap_or(Self::Unexpected)
    }
}

/// The text in `export default "TEXT"`. `None` for a file that came as it is, as it does from any other server.
fn exported_text(module: &str) -> Option<String> {
    serde_json::from_str(module.strip_prefix("export default ")?.lines().next()?).ok()
}
