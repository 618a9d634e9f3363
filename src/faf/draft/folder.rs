//! One folder of the given files, and its manifests parsed.

use serde_json::Value;
use toml::de::{DeTable, DeValue};

use super::Files;
use crate::failure::{Code, Failure, excerpt};

/// Folders whose dependencies are not the product's.
const NOT_PRODUCT: &[&str] = &[
    "bench",
    "benches",
    "benchmark",
    "benchmarks",
    "demo",
    "demos",
    "doc",
    "docs",
    "e2e",
    "example",
    "examples",
    "fixtures",
    "fuzz",
    "integration",
    "node_modules",
    "playground",
    "playgrounds",
    "samples",
    "sandbox",
    "scripts",
    "site",
    "templates",
    "test",
    "testdata",
    "testing",
    "tests",
    "tools",
    "vendor",
    "website",
    "www",
    "xtask",
];

#[derive(Clone, Copy)]
pub struct Folder<'a> {
    files: &'a Files<'a>,
    /// Empty for the root. It has no trailing slash.
    pub dir: &'a str,
}

pub struct Manifest {
    pub path: String,
    /// Null where only the file's existence is known.
    pub data: Value,
}

impl<'a> Folder<'a> {
    pub fn root(files: &'a Files<'a>) -> Self {
        Self { files, dir: "" }
    }

    pub fn path(self, name: &str) -> String {
        [self.dir, if self.dir.is_empty() { "" } else { "/" }, name].concat()
    }

    pub fn text(self, name: &str) -> Option<&'a str> {
        let wanted = self.path(name);
        self.files
            .iter()
            .find(|(path, _)| *path == wanted)
            .map(|(_, text)| text.trim_start_matches('\u{feff}'))
    }

    pub fn has(self, name: &str) -> bool {
        self.text(name).is_some()
    }

    /// Each folder below this one that holds a file.
    pub fn descendants(self) -> impl Iterator<Item = Folder<'a>> {
        let (prefix, mut dirs) = (self.path(""), Vec::new());
        for (dir, _) in self.files.iter().filter_map(|(path, _)| path.rsplit_once('/')) {
            if dir.starts_with(&prefix) && !dirs.contains(&dir) {
                dirs.push(dir);
            }
        }
        dirs.into_iter().map(move |dir| Self { dir, ..self })
    }

    pub fn is_product(self) -> bool {
        !self.dir.starts_with('.')
            && !self.dir.split(['/', '-', '_']).chain([self.dir]).any(|word| NOT_PRODUCT.contains(&word))
    }

    /// `name` ends in `.json` or `.toml`.
    pub fn manifest(self, name: &str) -> Result<Manifest, Failure> {
        let (path, text) = (self.path(name), self.text(name).unwrap_or_default());
        let data = if text.trim().is_empty() {
            Value::Null
        } else if name.ends_with(".json") {
            Value::Object(
                serde_json::from_str(text)
                    .map_err(|error| unparsed(&path, error.line(), "it is not a JSON object"))?,
            )
        } else {
            let table = DeTable::parse(text).map_err(|error| {
                let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start.min(text.len()))];
                unparsed(&path, before.iter().filter(|&&b| b == b'\n').count() + 1, error.message())
            })?;
            from_toml(&DeValue::Table(table.into_inner()))
        };
        Ok(Manifest { path, data })
    }
}

pub fn unparsed(path: &str, line: usize, reason: &str) -> Failure {
    let path = excerpt(path);
    Code::InvalidInput.because(format!(
        "{path} does not parse, at line {line}: {reason}. Fix it, or leave it out of `files`."
    ))
}

/// No number or date in a manifest matters to a draft.
fn from_toml(value: &DeValue) -> Value {
    match value {
        DeValue::String(text) => Value::String(text.to_string()),
        DeValue::Boolean(flag) => Value::Bool(*flag),
        DeValue::Array(items) => Value::Array(items.iter().map(|item| from_toml(item.get_ref())).collect()),
        DeValue::Table(table) => {
            let mut fields = serde_json::Map::new();
            for (key, value) in table {
                fields.insert(key.get_ref().to_string(), from_toml(value.get_ref()));
            }
            Value::Object(fields)
        }
        _ => Value::Null,
    }
}

/// An array's strings. Empty for anything else.
pub fn strings(value: &Value) -> impl Iterator<Item = &str> {
    value.as_array().into_iter().flatten().filter_map(Value::as_str)
}

/// An object's entries. Empty for anything else.
pub fn entries(value: &Value) -> impl Iterator<Item = (&str, &Value)> {
    value.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
}
