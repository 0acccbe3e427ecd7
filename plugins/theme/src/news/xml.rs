//! A feed's bytes as XML that the RSS and Atom parsers take: UTF-8, with no prefix on Atom's names.

use std::error::Error;

use encoding_rs::{Encoding, UTF_8};
use quick_xml::events::{BytesEnd, Event};
use quick_xml::name::{Namespace, ResolveResult};
use quick_xml::{NsReader, Reader, Writer};

const ATOM: ResolveResult<'_> = ResolveResult::Bound(Namespace(b"http://www.w3.org/2005/Atom"));

/// The encoding that the document itself shows, by its first bytes or its declaration.
fn own_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let mut reader = Reader::from_reader(bytes);
    reader.config_mut().trim_text(true);
    match reader.read_event() {
        // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
        Ok(Event::Decl(declaration)) => declaration.encoder().map(Encoding::output_encoding),
        _ => Some(reader.decoder().encoding()).filter(|encoding| *encoding != UTF_8),
    }
}

/// `served` is the encoding that HTTP gave.
pub fn plain(bytes: &[u8], served: Option<&'static Encoding>) -> Result<Vec<u8>, Box<dyn Error>> {
    let encoding = own_encoding(bytes).or(served).unwrap_or(UTF_8);
    let (text, encoding, is_malformed) = encoding.decode(bytes);
    if is_malformed {
        return Err(format!("its bytes are not {}", encoding.name()).into());
    }
    let (mut reader, mut writer) = (NsReader::from_str(&text), Writer::new(Vec::new()));
    // RSS borrows some of Atom's elements, whose names would clash with its own.
    let mut is_atom_feed = None;
    loop {
        let (namespace, mut event) = reader.read_resolved_event()?;
        let is_atom = namespace == ATOM;
        if matches!(event, Event::Start(_) | Event::Empty(_)) {
            is_atom_feed.get_or_insert(is_atom);
        }
        let is_bared = is_atom && is_atom_feed == Some(true);
        match &mut event {
            Event::Eof => return Ok(writer.into_inner()),
            Event::Decl(_) => continue,
            Event::Start(tag) | Event::Empty(tag) if is_bared => {
                let name = tag.local_name().as_ref().to_vec();
                tag.set_name(&name);
            }
            Event::End(tag) if is_bared => {
                *tag = BytesEnd::new(String::from_utf8(tag.local_name().as_ref().to_vec())?);
            }
            _ => {}
        }
        writer.write_event(event)?;
    }
}
