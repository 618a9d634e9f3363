//! What a document states: its values with aliases and merge keys expanded, and placeholders gone.

use std::collections::BTreeSet;

use crate::faf::alike;
use crate::faf::slots::{IGNORED, SlotState};
use crate::faf::yaml::{Node, Value};
use crate::failure::Failure;
use crate::limits::{DEPTH, RESULT_BYTES};

/// Never blank, and never an empty collection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact<'t> {
    Text(&'t str),
    List(Vec<Fact<'t>>),
    Map(Vec<Item<'t>>),
}

/// A fact and its key, which is empty for a list's item.
pub type Item<'t> = (&'t str, Fact<'t>);

impl<'t> Fact<'t> {
    pub fn text(&self) -> Option<&'t str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Any fact as running text.
    pub fn plain(&self) -> String {
        let parts: Vec<String> = match self {
            Self::Text(text) => return (*text).into(),
            Self::List(facts) => facts.iter().map(Self::plain).collect(),
            Self::Map(items) => items.iter().map(|(key, fact)| [key, ": ", &fact.plain()].concat()).collect(),
        };
        parts.join(", ")
    }

    /// The same facts as one run of items, whichever of the three shapes they came in.
    pub fn into_items(self) -> Vec<Item<'t>> {
        match self {
            Self::Text(_) => vec![("", self)],
            Self::Map(items) => items,
            Self::List(facts) => facts
                .into_iter()
                .flat_map(|fact| match fact {
                    Self::Map(items) if items.len() == 1 => items,
                    _ => vec![("", fact)],
                })
                .collect(),
        }
    }
}

/// Without repeated texts, since generators state one fact in several places.
pub fn distinct(mut items: Vec<Item>) -> Vec<Item> {
    let mut seen = BTreeSet::new();
    items.retain(|(key, fact)| fact.text().is_none_or(|text| seen.insert((*key, text))));
    items
}

/// Takes the text under the first of `names` out of `items`.
pub fn take_text<'t>(items: &mut Vec<Item<'t>>, names: &[&str]) -> Option<&'t str> {
    let is_text_named = |name: &str, item: &Item| alike(item.0, name) && item.1.text().is_some();
    let index = names.iter().find_map(|name| items.iter().position(|item| is_text_named(name, item)))?;
    items.remove(index).1.text()
}

/// Reads facts on a budget, since aliases can make a small document endless.
pub struct Reader<'t> {
    root: Node<'t>,
    budget: usize,
}

impl<'t> Reader<'t> {
    /// Roughly the least that a node adds to the result besides its text.
    const NODE_COST: usize = 4;

    pub fn new(root: Node<'t>) -> Self {
        Self { root, budget: RESULT_BYTES }
    }

    /// The fact at a path of keys. Keys match whatever their case and separators.
    pub fn at(&mut self, path: &[&str]) -> Result<Option<Fact<'t>>, Failure> {
        let mut node = self.root;
        for name in path {
            let Some(next) = self.find(node, name, 0)? else { return Ok(None) };
            node = next;
        }
        self.read(node, 0)
    }

    /// The first of `paths` that has a fact.
    pub fn first(&mut self, paths: &[&[&str]]) -> Result<Option<Fact<'t>>, Failure> {
        paths.iter().find_map(|path| self.at(path).transpose()).transpose()
    }

    /// The items at all of `paths`.
    pub fn items(&mut self, paths: &[&[&str]]) -> Result<Vec<Item<'t>>, Failure> {
        let mut items = Vec::new();
        for path in paths {
            items.extend(self.at(path)?.map(Fact::into_items).unwrap_or_default());
        }
        Ok(items)
    }

    fn spend(&mut self, cost: usize, depth: usize) -> Result<(), Failure> {
        let left = self.budget.checked_sub(cost + Self::NODE_COST).filter(|_| depth <= DEPTH);
        self.budget = left.ok_or_else(Failure::result_too_large)?;
        Ok(())
    }

    fn find(&mut self, mapping: Node<'t>, name: &str, depth: usize) -> Result<Option<Node<'t>>, Failure> {
        let (mut similar, mut merged) = (None, None);
        for (key, value) in mapping.fields() {
            if depth > 0 {
                self.spend(0, depth)?;
            }
            match key {
                _ if key == name => return Ok(Some(value)),
                "<<" => merged = Some(value),
                _ if similar.is_none() && alike(key, name) => similar = Some(value),
                _ => {}
            }
        }
        for source in merged.filter(|_| similar.is_none()).into_iter().flat_map(merge_sources) {
            self.spend(0, depth)?;
            if let Some(found) = self.find(source, name, depth + 1)? {
                return Ok(Some(found));
            }
        }
        Ok(similar)
    }

    fn read(&mut self, node: Node<'t>, depth: usize) -> Result<Option<Fact<'t>>, Failure> {
        self.spend(node.text().map_or(0, str::len), depth)?;
        Ok(match node.value() {
            Value::Null => None,
            Value::Text(text) => {
                let text = trim(text);
                (SlotState::of_text(text) == SlotState::Populated && !alike(text, IGNORED))
                    .then_some(Fact::Text(text))
            }
            Value::Sequence => {
                let mut facts = Vec::new();
                for item in node.children() {
                    facts.extend(self.read(item, depth + 1)?);
                }
                (!facts.is_empty()).then_some(Fact::List(facts))
            }
            Value::Mapping => {
                let mut items = Vec::new();
                self.read_mapping(node, depth, &mut Vec::new(), &mut items)?;
                (!items.is_empty()).then_some(Fact::Map(items))
            }
        })
    }

    /// `taken` holds the keys that a merged mapping may not override.
    fn read_mapping(
        &mut self,
        node: Node<'t>,
        depth: usize,
        taken: &mut Vec<&'t str>,
        items: &mut Vec<Item<'t>>,
    ) -> Result<(), Failure> {
        let (mut merged, overriding) = (None, taken.len());
        for (key, value) in node.pairs() {
            let key = key.text().unwrap_or_default();
            self.spend(key.len() + overriding / 16, depth)?;
            if key == "<<" {
                merged = Some(value);
            } else if !taken[..overriding].contains(&key) {
                taken.push(key);
                items.extend(self.read(value, depth + 1)?.map(|fact| (trim(key), fact)));
            }
        }
        for source in merged.into_iter().flat_map(merge_sources) {
            self.spend(0, depth)?;
            self.read_mapping(source, depth + 1, taken, items)?;
        }
        Ok(())
    }
}

/// A merge key's value is one mapping or a list of them.
fn merge_sources(value: Node<'_>) -> Vec<Node<'_>> {
    if value.value() == Value::Sequence { value.children().collect() } else { vec![value] }
}

fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c.is_control())
}
