//! Packs and checkpoints: postcard inside an envelope.
//!
//! The envelope is 8 bytes of magic, then the format version (`u32`), the length of the body
//! (`u64`) and its CRC-64/XZ (`u64`), all little-endian. The body is [`PackBody`], and after it, in a
//! checkpoint, the work done and the run's own state.

use serde::{Deserialize, Serialize};

use crate::fail;
use crate::ground::{CRC, Parts, Reader, Result, Writer};

const VERSION: u32 = 1;
const HEADER: usize = 28;
/// The most recipes, species, games and modifiers that one result can depend on.
pub(super) const MAX_MAKERS: usize = 56;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct EnvelopeKind {
    magic: &'static [u8; 8],
    name: &'static str,
}

pub(super) const PACK: EnvelopeKind = EnvelopeKind {
    magic: b"LUDOPACK",
    name: "pack",
};
pub(super) const CHECKPOINT: EnvelopeKind = EnvelopeKind {
    magic: b"LUDOSAVE",
    name: "checkpoint",
};

/// Code that a result came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Maker<'a> {
    /// The id of a recipe, species, game or modifier.
    pub id: &'a str,
    /// Its revision at the time.
    pub revision: u32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct PackBody<'a> {
    pub recipe: &'a str,
    /// [`Maker`]s, one after another.
    pub makers: &'a [u8],
    pub settings: &'a str,
    /// Parts, one after another.
    pub given: &'a [u8],
    pub seed: u64,
    pub complete: bool,
    /// Likewise.
    pub results: &'a [u8],
}

/// Writes an envelope around what `body` writes, if `out` has room. Gives the size needed.
pub(super) fn seal(kind: EnvelopeKind, out: &mut [u8], body: impl Fn(&mut Writer<'_>)) -> usize {
    let mut measure = Writer::new(&mut []);
    body(&mut measure);
    let size = HEADER + measure.needed();
    if let Some(out) = out.get_mut(..size) {
        let (header, content) = out.split_at_mut(HEADER);
        body(&mut Writer::new(content));
        let mut header = Writer::new(header);
        header.append(kind.magic);
        header.append(&VERSION.to_le_bytes());
        header.append(&(content.len() as u64).to_le_bytes());
        header.append(&CRC.checksum(content).to_le_bytes());
    }
    size
}

/// Checks an envelope, and gives its body and checksum.
fn unseal(kind: EnvelopeKind, bytes: &[u8]) -> Result<(&[u8], u64)> {
    let name = kind.name;
    let number = |from: usize, to: usize| {
        bytes[from..to]
            .iter()
            .rev()
            .fold(0, |n, b| n << 8 | u64::from(*b))
    };
    match [PACK, CHECKPOINT]
        .iter()
        .find(|other| bytes.starts_with(other.magic))
    {
        None => fail!(Damaged, "this is not a Ludogen {name}"),
        Some(other) if *other != kind => fail!(Damaged, "this is a {}, not a {name}", other.name),
        Some(_) if bytes.len() < HEADER => fail!(Damaged, "the {name} is cut short"),
        Some(_) => {}
    }
    let (version, length, checksum) = (number(8, 12), number(12, 20), number(20, 28));
    let body = &bytes[HEADER..];
    if version != u64::from(VERSION) {
        fail!(
            WrongVersion,
            "the {name} has format version {version}; this release reads version {VERSION}"
        );
    } else if (body.len() as u64) < length {
        fail!(
            Damaged,
            "the {name} is cut short: {} of its {length} bytes are there",
            body.len()
        );
    } else if body.len() as u64 > length {
        fail!(
            Damaged,
            "the {name} has {} bytes after its end",
            body.len() as u64 - length
        );
    } else if CRC.checksum(body) != checksum {
        fail!(
            Damaged,
            "the {name} is damaged: its checksum does not match"
        );
    }
    Ok((body, checksum))
}

/// A job's result. Reading one needs no registry, and never loads a plugin.
#[derive(Clone, Copy, Debug)]
pub struct Pack<'a> {
    pub(super) body: PackBody<'a>,
    hash: u64,
}

impl<'a> Pack<'a> {
    /// Checks stored bytes whole, and gives a view of them.
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        let (pack, rest) = Self::open(PACK, bytes)?;
        rest.finish()?;
        Ok(pack)
    }

    fn open(kind: EnvelopeKind, bytes: &'a [u8]) -> Result<(Self, Reader<'a>)> {
        let (body, hash) = unseal(kind, bytes)?;
        let mut reader = Reader::new(body);
        let body: PackBody<'a> = reader.take()?;
        let mut makers = Reader::new(body.makers);
        while !makers.rest().is_empty() {
            makers.take::<Maker<'_>>()?;
        }
        Parts::read(body.given)?;
        Parts::read(body.results)?;
        Ok((Self { body, hash }, reader))
    }

    /// The id of the recipe that made it.
    pub fn recipe(&self) -> &'a str {
        self.body.recipe
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.body.seed
    }

    /// The parameters that were not at their defaults, as lines of `key=value`.
    pub fn settings(&self) -> &'a str {
        self.body.settings
    }

    /// The parts that the user gave.
    pub fn given(&self) -> Parts<'a> {
        Parts::trusted(self.body.given)
    }

    /// The result.
    pub fn parts(&self) -> Parts<'a> {
        Parts::trusted(self.body.results)
    }

    /// Whether the job had finished. If not, the parts are what it had certified so far.
    pub fn is_complete(&self) -> bool {
        self.body.complete
    }

    /// The code that made it.
    pub fn makers(&self) -> impl Iterator<Item = Maker<'a>> + use<'a> {
        let mut makers = Reader::new(self.body.makers);
        core::iter::from_fn(move || makers.take().ok())
    }

    /// The hash of all of the above.
    pub fn hash(&self) -> u64 {
        self.hash
    }
}

/// The playable pieces of a result: each group under `levels/`, or else the whole of it, if it
/// names a `game`.
pub fn stages<'a>(results: Parts<'a>) -> impl Iterator<Item = Parts<'a>> + Clone {
    let whole = results.groups("levels").next().is_none().then_some(results);
    let all = results.groups("levels").chain(whole);
    all.filter(|stage| stage.get("game").is_some())
}

/// A job that was saved on its way.
#[derive(Clone, Copy, Debug)]
pub struct Checkpoint<'a> {
    pub(super) pack: Pack<'a>,
    pub(super) work: u64,
    /// Its form belongs to the revisions that wrote it.
    pub(super) state: &'a [u8],
}

impl<'a> Checkpoint<'a> {
    /// Checks stored bytes, and gives a view of them. The run's state is checked on resuming.
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        let (pack, mut rest) = Pack::open(CHECKPOINT, bytes)?;
        Ok(Self {
            pack,
            work: rest.take()?,
            state: rest.rest(),
        })
    }

    /// The request, and the results that were finished.
    pub fn so_far(&self) -> &Pack<'a> {
        &self.pack
    }
}
