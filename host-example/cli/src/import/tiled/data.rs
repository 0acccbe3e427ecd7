//! The cells of a tile layer, in each of Tiled's formats.

use std::io::{self, Read};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, read};

use crate::failure::{Failure, Result};
use crate::import::xml::Element;

/// A rectangle of a layer: all of it, or a chunk of an endless one.
pub(crate) struct LayerChunk<'e> {
    /// What holds its cells.
    pub element: &'e Element,
    pub corner: [i32; 2],
    pub size: [usize; 2],
}

impl LayerChunk<'_> {
    pub fn count(&self) -> usize {
        self.size[0].saturating_mul(self.size[1])
    }

    /// The cells, which `data` gives the format of.
    pub fn decode(&self, data: &Element) -> Result<Vec<u32>> {
        let (text, count) = (&self.element.text, self.count());
        let damaged = |error: &dyn std::fmt::Display| {
            Failure::refused(format_args!("its data is damaged: {error}"))
        };
        let gids: Vec<u32> = if data.word("encoding") == "base64" {
            let letters: String = text.split_ascii_whitespace().collect();
            let packed = BASE64_STANDARD.decode(letters).map_err(|it| damaged(&it))?;
            let reader: Box<dyn Read> = match data.word("compression") {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(read::ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(read::GzDecoder::new(&packed[..])),
                "zstd" => Box::new(zstd::Decoder::new(&packed[..])?),
                other => {
                    return Err(damaged(&format_args!(
                        "`{other}` is no compression of Tiled's"
                    )));
                }
            };
            let mut bytes = Vec::new();
            (reader.take(4 * (count as u64 + 1)).read_to_end(&mut bytes))
                .map_err(|it| damaged(&it))?;
            let gid = |four: &[u8]| u32::from_le_bytes([four[0], four[1], four[2], four[3]]);
            bytes.chunks_exact(4).map(gid).collect()
        } else {
            let words = text.split(|c: char| c == ',' || c.is_ascii_whitespace());
            // Some programs write the flags' bit as a sign.
            let gid = |word: &str| match word.parse::<i64>() {
                Ok(gid) => Ok(gid as u32),
                Err(_) => Err(damaged(&format_args!(
                    "`{word:.20}` is not a tile's number"
                ))),
            };
            let words = words.filter(|word| !word.is_empty());
            words.take(count + 1).map(gid).collect::<Result<_>>()?
        };
        if gids.len() != count {
            let ([width, height], is_short) = (self.size, gids.len() < count);
            let than = if is_short { "fewer" } else { "more" };
            return Err(Failure::refused(format_args!(
                "it has {than} tiles than its size of {width} x {height}"
            )));
        }
        Ok(gids)
    }
}

pub(crate) fn blocks<'e>(layer: &'e Element, data: &'e Element) -> Vec<LayerChunk<'e>> {
    let block = |element, sized: &Element| LayerChunk {
        element,
        corner: sized.pair(["x", "y"]).map(|at| at.clamp(-1e9, 1e9) as i32),
        size: sized.pair(["width", "height"]).map(|side| side as usize),
    };
    match data.child("chunk").is_some() || data.text.trim().is_empty() {
        true => data.all("chunk").map(|chunk| block(chunk, chunk)).collect(),
        false => vec![block(data, layer)],
    }
}

/// Cells as Base64, with the compression that `data` has.
pub(crate) fn packed(gids: &[u32], data: &Element) -> io::Result<String> {
    let bytes: Vec<_> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
    let (level, mut packed) = (Compression::default(), Vec::new());
    match data.word("compression") {
        "zlib" => drop(read::ZlibEncoder::new(&bytes[..], level).read_to_end(&mut packed)?),
        "gzip" => drop(read::GzEncoder::new(&bytes[..], level).read_to_end(&mut packed)?),
        "zstd" => packed = zstd::encode_all(&bytes[..], 0)?,
        _ => packed = bytes,
    }
    Ok(BASE64_STANDARD.encode(packed))
}
