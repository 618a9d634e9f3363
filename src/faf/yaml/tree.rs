//! One YAML document as a flat list of nodes that borrow from its text.
//!
//! An alias is a pointer and is never expanded, so it may be shared or cyclic: whatever descends
//! without a fixed depth needs a budget.

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Null,
    Plain,
    /// Any scalar that is a string whatever it looks like.
    Quoted,
    Sequence,
    Mapping,
    Alias(u32),
}

#[derive(Debug)]
pub(super) struct Entry<'a> {
    pub kind: Kind,
    /// Carries a local tag such as `!secret`.
    pub tagged: bool,
    /// A scalar as written, so `1.10` stays `1.10`.
    pub text: Cow<'a, str>,
    pub line: u32,
    pub column: u32,
    /// The index after this node's last descendant.
    pub end: u32,
}

#[derive(Debug)]
pub struct Tree<'a> {
    pub(super) entries: Vec<Entry<'a>>,
    pub(super) no_break_line: Option<u32>,
}

impl Tree<'_> {
    /// Always a mapping.
    pub fn root(&self) -> Node<'_> {
        Node::at(&self.entries, 0)
    }

    /// The first line whose key starts with a no-break space, and so is not indented as it looks.
    pub fn no_break_line(&self) -> Option<u32> {
        self.no_break_line
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value<'t> {
    Null,
    Text(&'t str),
    Sequence,
    Mapping,
}

/// A node with any alias followed.
#[derive(Clone, Copy, Debug)]
pub struct Node<'t> {
    entries: &'t [Entry<'t>],
    index: usize,
}

impl<'t> Node<'t> {
    pub(super) fn at(entries: &'t [Entry<'t>], index: usize) -> Self {
        match entries[index].kind {
            Kind::Alias(target) => Self { entries, index: target as usize },
            _ => Self { entries, index },
        }
    }

    pub(super) fn entry(self) -> &'t Entry<'t> {
        &self.entries[self.index]
    }

    pub fn value(self) -> Value<'t> {
        match self.entry().kind {
            Kind::Null | Kind::Alias(_) => Value::Null,
            Kind::Plain | Kind::Quoted => Value::Text(&self.entry().text),
            Kind::Sequence => Value::Sequence,
            Kind::Mapping => Value::Mapping,
        }
    }

    pub fn text(self) -> Option<&'t str> {
        match self.value() {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn is_tagged(self) -> bool {
        self.entry().tagged
    }

    pub fn line(self) -> u32 {
        self.entry().line
    }

    pub fn column(self) -> u32 {
        self.entry().column
    }

    /// A sequence's items, or a mapping's keys and values in turn.
    pub fn children(self) -> impl Iterator<Item = Node<'t>> {
        let (mut next, end) = (self.index + 1, self.entry().end as usize);
        std::iter::from_fn(move || {
            let index = next;
            (index < end).then(|| {
                next = self.entries[index].end as usize;
                Node::at(self.entries, index)
            })
        })
    }

    /// A mapping's keys and values. Empty for any other node.
    pub fn pairs(self) -> impl Iterator<Item = (Node<'t>, Node<'t>)> {
        let is_mapping = self.entry().kind == Kind::Mapping;
        let mut children = self.children();
        std::iter::from_fn(move || if is_mapping { children.next().zip(children.next()) } else { None })
    }

    /// The pairs whose key is an ordinary string.
    pub fn fields(self) -> impl Iterator<Item = (&'t str, Node<'t>)> {
        self.pairs().filter_map(|(key, value)| Some((key.text().filter(|_| !key.is_tagged())?, value)))
    }

    pub fn get(self, name: &str) -> Option<Node<'t>> {
        self.fields().find_map(|(key, value)| (key == name).then_some(value))
    }
}
