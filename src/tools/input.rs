//! A tool's parameters, and the check of a call against them, which Chrome does not make.

use serde_json::{Map, Value, json};

use crate::context::{Context, Stop};
use crate::failure::{Code, Failure, excerpt};
use crate::limits::{GIVEN_BYTES, GIVEN_PATHS, GIVEN_TEXTS, INPUT_BYTES, PATHS, TEXT_BYTES, URL_BYTES};
use crate::source::{self, Document, Purpose};

pub struct Param {
    pub name: &'static str,
    pub description: &'static str,
    pub shape: Shape,
}

pub enum Shape {
    Text,
    OneOf(&'static [&'static str]),
    /// Paths to their text.
    Files,
    /// Paths in a document to a text or a list of texts.
    Edits,
    /// A list of paths in a repository.
    Paths,
}

pub(super) const YAML: Param = Param::text("yaml", "The text of a .faf file.");
pub(super) const URL: Param =
    Param::text("url", "A GitHub or faf.one link, or one inside the repository shown.");

impl Param {
    pub(super) const fn text(name: &'static str, description: &'static str) -> Self {
        Self { name, description, shape: Shape::Text }
    }

    pub(super) fn schema(&self) -> Value {
        let description = self.description;
        match self.shape {
            Shape::Text => json!({ "type": "string", "description": description }),
            Shape::OneOf(values) => json!({ "type": "string", "enum": values, "description": description }),
            Shape::Edits => {
                let text = json!({ "type": "string" });
                let value = json!({ "anyOf": [text, { "type": "array", "items": text }] });
                json!({ "type": "object", "additionalProperties": value, "description": description })
            }
            Shape::Paths => {
                json!({ "type": "array", "items": { "type": "string" }, "maxItems": PATHS, "description": description })
            }
            Shape::Files => {
                json!({ "type": "object", "additionalProperties": { "type": "string" }, "description": description })
            }
        }
    }

    fn check(&self, value: &Value) -> Result<(), Failure> {
        let name = self.name;
        let must_be = |what: &str| Err(Code::InvalidInput.because(format!("`{name}` must be {what}.")));
        match (&self.shape, value) {
            (Shape::Text, Value::String(text)) => check_size(name, text),
            (Shape::Text, _) => must_be("a string"),
            (Shape::OneOf(values), Value::String(text)) if values.contains(&text.as_str()) => Ok(()),
            (Shape::OneOf(values), _) => must_be(&format!("\"{}\"", values.join("\" or \""))),
            (Shape::Files, Value::Object(files)) if files.values().all(Value::is_string) => {
                check_files(files)
            }
            (Shape::Edits, Value::Object(edits)) if edits.values().all(is_text_or_texts) => Ok(()),
            (Shape::Edits, _) => must_be("an object that maps each path to a string or a list of strings"),
            (Shape::Paths, Value::Array(paths)) if paths.len() <= PATHS && paths.iter().all(is_path) => {
                Ok(())
            }
            (Shape::Paths, _) => must_be("a list of up to 50 paths"),
            (Shape::Files, _) => must_be("an object that maps each path to its text, as a string"),
        }
    }
}

fn is_text_or_texts(value: &Value) -> bool {
    value.is_string() || value.as_array().is_some_and(|items| items.iter().all(Value::is_string))
}

fn check_size(name: &str, text: &str) -> Result<(), Failure> {
    if text.len() <= TEXT_BYTES {
        return Ok(());
    }
    Err(Code::TooLarge
        .because(format!("`{}` is over 256 KiB, the most for one text. Shorten it.", excerpt(name))))
}

fn is_path(value: &Value) -> bool {
    value.as_str().is_some_and(|path| path.len() <= URL_BYTES)
}

/// A text over its own limit is let through and not counted: it costs the draft only that file's facts.
fn check_files(files: &Map<String, Value>) -> Result<(), Failure> {
    let lengths = files.values().map(|text| text.as_str().map_or(0, str::len));
    let lengths = lengths.filter(|length| (1..=TEXT_BYTES).contains(length));
    if files.len() <= GIVEN_PATHS
        && lengths.clone().count() <= GIVEN_TEXTS
        && lengths.sum::<usize>() <= GIVEN_BYTES
    {
        return Ok(());
    }
    Err(Code::TooLarge.because(
        "`files` takes up to 20,000 paths, of which 64 files may have text, 1 MiB in all. Give lock files and source \
         files an empty text.",
    ))
}

/// Checked input, without the parameters that were null or blank.
pub(super) struct Input(Map<String, Value>);

impl Input {
    pub fn parse(json: &str, yaml: Option<String>, params: &[Param]) -> Result<Self, Failure> {
        if json.len() > INPUT_BYTES {
            return Err(Code::TooLarge
                .because("The input is far over the limit of 256 KiB for one text. Shorten it."));
        }
        let mut values = match serde_json::from_str(json) {
            Ok(Value::Object(values)) => values,
            Ok(Value::Null) => Map::new(),
            Ok(_) => return Err(Code::InvalidInput.because("The input must be an object of parameters.")),
            Err(_) => {
                return Err(
                    Code::InvalidInput.because("The input must be plain JSON data, with valid Unicode text.")
                );
            }
        };
        if let Some(text) = yaml {
            values.insert(YAML.name.into(), text.into());
        }
        let is_blank = |text: &str| text.len() <= TEXT_BYTES && text.trim().is_empty();
        values.retain(|_, value| !value.is_null() && !value.as_str().is_some_and(is_blank));
        for (name, value) in &mut values {
            let param = params.iter().find(|param| param.name == name).ok_or_else(|| {
                let known = params.iter().map(|param| param.name).collect::<Vec<_>>().join(", ");
                Code::InvalidInput.because(format!("`{}` is not a parameter. Use: {known}.", excerpt(name)))
            })?;
            // Some clients send a list or an object as its JSON text.
            if let (Shape::Files | Shape::Edits | Shape::Paths, Some(text)) = (&param.shape, value.as_str())
                && let Ok(parsed) = serde_json::from_str(text)
            {
                *value = parsed;
            }
            param.check(value)?;
        }
        Ok(Self(values))
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name)?.as_str()
    }

    pub fn files(&self, name: &str) -> Option<Vec<(&str, &str)>> {
        let files = self.0.get(name)?.as_object().filter(|files| !files.is_empty())?;
        Some(files.iter().map(|(path, text)| (path.as_str(), text.as_str().unwrap_or_default())).collect())
    }

    /// Each value is a string or an array of strings.
    pub fn edits(&self, name: &str) -> impl Iterator<Item = (&str, &Value)> {
        let edits = self.0.get(name).and_then(Value::as_object).into_iter().flatten();
        edits.map(|(path, value)| (path.as_str(), value))
    }

    pub fn texts(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.get(name).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
    }

    /// The document that [`YAML`] and [`URL`] choose.
    pub fn document(&self, context: &Context) -> Result<Document<'_>, Stop> {
        match self.text(YAML.name) {
            Some(text) => Ok(Document::given(text)),
            None => source::open(self.text(URL.name), Purpose::SCORING, context)?.document(context),
        }
    }

    /// [`Self::document`], or a draft where the project has none.
    pub fn document_or_draft(&self, context: &Context) -> Result<Document<'_>, Stop> {
        match self.text(YAML.name) {
            Some(text) => Ok(Document::given(text)),
            None => Ok(source::open(self.text(URL.name), Purpose::SCORING, context)?
                .document_or_draft(context)?
                .1),
        }
    }
}
