//! Reading the user's files, up to a limit.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use ludogen_sdk::{Result, error, fail};

/// The largest feed, article, manifest or list, in MiB.
pub const TEXT_LIMIT: u64 = 16;

pub fn read(path: &Path, mebibytes: u64) -> Result<Vec<u8>> {
    let (mut bytes, limit) = (Vec::new(), mebibytes << 20);
    let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    if read.map_err(|cause| error!(NoFile, "{}: {cause}", path.display()))? as u64 > limit {
        fail!(
            TooLarge,
            "{}: the file is too large; the limit is {mebibytes} MiB",
            path.display()
        );
    }
    Ok(bytes)
}

/// Text in the encoding of its byte-order mark, or else the one that HTTP gave, or else UTF-8.
/// Its lines end in `\n`.
pub fn text(bytes: &[u8], served: Option<&'static Encoding>) -> Result<String> {
    match served.unwrap_or(UTF_8).decode(bytes) {
        (text, _, false) if !text.contains('\0') => {
            Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
        }
        _ => fail!(BadValue, "this is not text; save it as UTF-8"),
    }
}

pub fn read_text(path: &Path) -> Result<String> {
    text(&read(path, TEXT_LIMIT)?, None).map_err(|error| error.within(path.display()))
}

/// Someone else's text on one line, and at most so many characters of it.
pub fn one_line(text: &str, most: usize) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ").chars().take(most).collect()
}
