//! An XML file as a tree that remembers where each element is in the text.

use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::failure::{Failure, Result};

const MOST_DEPTH: usize = 100;
const MOST_ELEMENTS: usize = 1_000_000;

#[derive(Clone, Default)]
pub(crate) struct Element {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    /// Its own text. The `<tile>` elements of a layer's data are here too, as CSV.
    pub text: String,
    /// Where it is in the file, with its tags and without them.
    pub outer: Range<usize>,
    pub inner: Range<usize>,
}

impl Element {
    pub fn get(&self, name: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(key, _)| key == name)?;
        Some(value)
    }

    /// An attribute, or nothing.
    pub fn word(&self, name: &str) -> &str {
        self.get(name).unwrap_or_default()
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        let number = self.get(name)?.trim().parse::<f64>().ok();
        number.filter(|number| number.is_finite())
    }

    /// Two attributes, each of which is 0 if it is absent.
    pub fn pair(&self, names: [&str; 2]) -> [f64; 2] {
        names.map(|name| self.number(name).unwrap_or(0.0))
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        match self.attributes.iter_mut().find(|(key, _)| key == name) {
            Some((_, old)) => *old = value.to_string(),
            None => self.attributes.push((name.into(), value.to_string())),
        }
    }

    pub fn all<'e>(&'e self, name: &'e str) -> impl Iterator<Item = &'e Self> + Clone {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    fn opened(tag: &BytesStart<'_>, outer: Range<usize>) -> quick_xml::Result<Self> {
        let mut attributes = Vec::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            let key = String::from_utf8_lossy(attribute.key.as_ref()).into_owned();
            attributes.push((key, attribute.unescape_value()?.into_owned()));
        }
        Ok(Self {
            name: String::from_utf8_lossy(tag.name().as_ref()).into_owned(),
            attributes,
            inner: outer.end..outer.end,
            outer,
            ..Self::default()
        })
    }

    /// The root of a file.
    pub fn parse(text: &str) -> Result<Self> {
        let (mut reader, mut open, mut count) = (Reader::from_str(text), Vec::<Self>::new(), 0);
        loop {
            let from = reader.buffer_position();
            let broken = |error: &dyn std::fmt::Display| {
                let line = 1 + text.bytes().take(from).filter(|it| *it == b'\n').count();
                Failure::refused(format_args!("line {line}: {error}"))
            };
            let event = reader.read_event().map_err(|error| broken(&error))?;
            let span = from..reader.buffer_position();
            let closed = match event {
                Event::Start(_) if open.len() == MOST_DEPTH => {
                    return Err(broken(&format_args!(
                        "groups are nested too deeply; the limit is {MOST_DEPTH} elements"
                    )));
                }
                Event::Start(tag) => {
                    open.push(Self::opened(&tag, span).map_err(|error| broken(&error))?);
                    None
                }
                Event::Empty(tag) => Some(Self::opened(&tag, span).map_err(|it| broken(&it))?),
                Event::End(_) => open.pop().map(|mut element| {
                    (element.inner.end, element.outer.end) = (span.start, span.end);
                    element
                }),
                Event::Text(words) => {
                    let words = words.unescape().map_err(|error| broken(&error))?;
                    open.last_mut().into_iter().for_each(|it| it.text += &words);
                    None
                }
                Event::CData(words) => {
                    let words = String::from_utf8_lossy(&words);
                    open.last_mut().into_iter().for_each(|it| it.text += &words);
                    None
                }
                Event::Eof => return Err(broken(&"the file ends too soon")),
                _ => None,
            };
            match (closed, open.last_mut()) {
                (None, _) => {}
                (Some(root), None) => return Ok(root),
                (Some(tile), Some(data))
                    if tile.name == "tile" && ["data", "chunk"].contains(&&*data.name) =>
                {
                    data.text.extend([tile.get("gid").unwrap_or("0"), ","]);
                }
                (Some(_), _) if count == MOST_ELEMENTS => {
                    return Err(broken(&format_args!(
                        "it has too many elements; the limit is {MOST_ELEMENTS}"
                    )));
                }
                (Some(element), Some(parent)) => {
                    parent.children.push(element);
                    count += 1;
                }
            }
        }
    }
}
