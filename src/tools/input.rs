//! A tool's parameters, and the check of a call against them, which Chrome does not make.

use serde_json::{Map, Value, json};

use crate::failure::{Code, Failure, excerpt};
use crate::limits::{FILES, FILES_BYTES, INPUT_BYTES, TEXT_BYTES};
use crate::source::net::{Context, Stop};
use crate::source::{self, Document};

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
}

pub(super) const YAML: Param = Param::text("yaml", "The text of a .faf file.");
pub(super) const URL: Param = Param::text("url", "A GitHub or faf.one link.");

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

fn check_files(files: &Map<String, Value>) -> Result<(), Failure> {
    let mut bytes = 0;
    for (path, text) in files {
        let text = text.as_str().unwrap_or_default();
        check_size(path, text)?;
        bytes += path.len() + text.len();
    }
    if files.len() <= FILES && bytes <= FILES_BYTES {
        return Ok(());
    }
    Err(Code::TooLarge.because("`files` takes up to 64 files and 1 MiB. Give lock files an empty text."))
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
        for (name, value) in &values {
            let param = params.iter().find(|param| param.name == name).ok_or_else(|| {
                let known = params.iter().map(|param| param.name).collect::<Vec<_>>().join(", ");
                Code::InvalidInput.because(format!("`{}` is not a parameter. Use: {known}.", excerpt(name)))
            })?;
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

    pub fn document_or_draft<'a>(&'a self, context: &'a Context) -> Result<Document<'a>, Stop> {
        self.document(context)
    }

    /// The document that [`YAML`] and [`URL`] choose.
    pub fn document<'a>(&'a self, context: &'a Context) -> Result<Document<'a>, Stop> {
        source::document(self.text(YAML.name), self.text(URL.name), context)
    }
}
