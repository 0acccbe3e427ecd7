//! Replacing pieces of a file's text, so that all else in it stays byte for byte.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;
use std::rc::Rc;

use serde_json::value::RawValue;

use crate::failure::{Failure, Result};
use crate::import::Document;

pub(super) type Splice = (Range<usize>, String);

/// No two in a file overlap.
#[derive(Default)]
pub(super) struct Splices(BTreeMap<PathBuf, (Rc<Document>, Vec<Splice>)>);

impl Splices {
    pub fn replace(&mut self, document: &Rc<Document>, span: Range<usize>, text: String) {
        let entry = self.0.entry(document.path.clone());
        entry
            .or_insert((document.clone(), Vec::new()))
            .1
            .push((span, text));
    }

    /// Replaces a value that is in the document's own text.
    pub fn set(&mut self, document: &Rc<Document>, Json(old): Json<'_>, text: String) {
        let start = old.as_ptr().addr() - document.text.as_ptr().addr();
        self.replace(document, start..start + old.len(), text);
    }

    pub fn apply(self) -> BTreeMap<PathBuf, String> {
        let apply = |(path, (document, mut splices)): (PathBuf, (Rc<Document>, Vec<Splice>))| {
            splices.sort_by_key(|(span, _)| (span.start, span.end));
            let (mut text, mut done) = (String::new(), 0);
            for (span, new) in &splices {
                text.extend([&document.text[done..span.start], new]);
                done = span.end;
            }
            (path, text + &document.text[done..])
        };
        self.0.into_iter().map(apply).collect()
    }
}

/// The text of a JSON value, where it lies in its file.
#[derive(Clone, Copy)]
pub(super) struct Json<'t>(pub &'t str);

impl<'t> Json<'t> {
    pub fn members(self) -> BTreeMap<String, Self> {
        let members: BTreeMap<String, &RawValue> = serde_json::from_str(self.0).unwrap_or_default();
        (members
            .into_iter()
            .map(|(key, value)| (key, Self(value.get()))))
        .collect()
    }

    pub fn get(self, key: &str) -> Result<Self> {
        let absent = || {
            Failure::refused(format_args!(
                "it has no `{key}` to write to; save it again in its editor"
            ))
        };
        self.members().remove(key).ok_or_else(absent)
    }

    pub fn items(self) -> Vec<Self> {
        let items: Vec<&RawValue> = serde_json::from_str(self.0).unwrap_or_default();
        items.into_iter().map(|item| Self(item.get())).collect()
    }

    pub fn value(self) -> serde_json::Value {
        serde_json::from_str(self.0).unwrap_or_default()
    }

    /// An array of other items, laid out as this one is.
    pub fn with_items(self, items: &[String]) -> String {
        let (old, start) = (self.items(), self.0.as_ptr().addr());
        let span = |item: &Self| {
            item.0.as_ptr().addr() - start..item.0.as_ptr().addr() - start + item.0.len()
        };
        let (open, close) = match (old.first(), old.last()) {
            (Some(first), Some(last)) => (&self.0[1..span(first).start], &self.0[span(last).end..]),
            _ => ("", "]"),
        };
        format!("[{open}{}{close}", items.join(&format!(",{open}")))
    }

    /// The same array with more items at its end.
    pub fn appended(self, more: impl IntoIterator<Item = String>) -> String {
        let old = self.items().into_iter().map(|item| item.0.to_owned());
        self.with_items(&Vec::from_iter(old.chain(more)))
    }
}

/// A list of whole numbers, with those at some indices changed.
pub(super) fn renumbered(list: &str, changes: &BTreeMap<usize, u32>) -> String {
    let is_digit = |byte: &u8| byte.is_ascii_digit() || *byte == b'-';
    let (mut text, mut index) = (Vec::new(), 0);
    for run in list.as_bytes().chunk_by(|a, b| is_digit(a) == is_digit(b)) {
        match changes.get(&index).filter(|_| is_digit(&run[0])) {
            Some(number) => text.extend(number.to_string().bytes()),
            None => text.extend(run),
        }
        index += usize::from(is_digit(&run[0]));
    }
    String::from_utf8_lossy(&text).into_owned()
}
