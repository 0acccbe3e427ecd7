//! A level's genome: its tiles, what they were grown from, and the notes that its evaluation leaves.

use bytemuck::{Pod, Zeroable};

use super::canvas::Spot;
use super::{Brief, paper};
use crate::play::{EntityKind, Input};

/// How many tiles of the route a genome remembers.
pub(super) const ROUTE_SAMPLES: usize = 12;

/// An entity's parameters, each as a share of its range, out of 255.
pub(super) type Tuning = [u8; EntityKind::MAX_PARAMS];

/// A column and a row.
#[derive(Clone, Copy, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct GenomeSpot([i16; 2]);

impl GenomeSpot {
    pub fn at((x, y): Spot) -> Self {
        Self([x as i16, y as i16])
    }

    pub fn spot(self) -> Spot {
        (self.0[0].into(), self.0[1].into())
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct GenomeHeader {
    /// What its generator draws its plan from. It is 0 in a level that was given, and not made.
    pub seed: u32,
    /// What it adds to that for each move of the route.
    pub salts: [u8; 12],
    /// How many moves that made, or 0 if the level was not made from a route.
    pub moves: u16,
    /// Whether its tiles have yet to be grown, which its evaluation does first.
    pub ungrown: u8,
    /// The actions to allow for corridors and for fetching keys, in which no ground may be gained.
    pub detours: u8,
    pub start: GenomeSpot,
    pub exit: GenomeSpot,
    /// Where its generator meant the exit to be.
    pub goal: GenomeSpot,
    /// Whether its route walks on ceilings.
    pub inverts: u16,
    /// Whether open space that is cut off from the start is left unfilled, for a mechanic that
    /// goes through walls.
    pub hollow: u16,
    /// How many shapes the published method has drawn.
    pub shapes: u16,
    /// The length of the proof.
    inputs: u16,
    /// Whether that is the proof of a parent, to which only obstacles have been added since.
    pub inherited: u16,
    /// Whether it has passed the rough searches, and waits for the fine ones.
    pub screened: u16,
    /// One more than the column and row at which it went wrong, or 0.
    pub trouble: [u16; 2],
    /// Tiles that the last proof went through, for mutation to aim at.
    pub samples: u32,
    pub route: [GenomeSpot; ROUTE_SAMPLES],
}

impl GenomeHeader {
    pub fn route(&self) -> &[GenomeSpot] {
        &self.route[..(self.samples as usize).min(ROUTE_SAMPLES)]
    }
}

/// The parts of a genome, of any bytes.
pub(super) struct Genome<H, I, B> {
    pub head: H,
    inputs: I,
    /// Without the start and the exit, unless they are kept.
    pub tiles: B,
    /// A [`Tuning`] for each entity that has parameters, in reading order. With the published
    /// method, its shapes instead.
    pub extras: B,
}

pub(super) type GenomeRef<'a> = Genome<&'a GenomeHeader, &'a [Input], &'a [u8]>;
pub(super) type GenomeMut<'a> = Genome<&'a mut GenomeHeader, &'a mut [Input], &'a mut [u8]>;

/// The room for inputs and for extras comes first, so that a section, whose brief is not the one
/// that the genome was sized by, finds it again.
const PREFACE: usize = 8;

fn extra_bytes(brief: &Brief<'_>) -> usize {
    let tabled = (brief.info().entities.iter()).filter(|kind| !kind.params.is_empty());
    let most = tabled.map(|kind| brief.count(kind).unwrap_or(kind.count).1 as usize);
    match brief.paper {
        true => paper::shape_bytes(brief),
        false => most.sum::<usize>() * size_of::<Tuning>(),
    }
}

pub(super) fn bytes_needed(brief: &Brief<'_>) -> usize {
    let inputs = size_of::<Input>() * brief.max_inputs();
    (PREFACE + size_of::<GenomeHeader>() + inputs + extra_bytes(brief) + brief.tiles())
        .next_multiple_of(8)
}

/// The bytes of the inputs and of the extras. What the preface says is never let crowd out the tiles.
fn sizes(bytes: &[u8], brief: &Brief<'_>) -> (usize, usize) {
    let stated = |at: usize| usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]));
    let room = bytes.len() - PREFACE - size_of::<GenomeHeader>() - brief.tiles();
    let inputs = stated(0).min(room / size_of::<Input>()) * size_of::<Input>();
    (inputs, stated(2).min(room - inputs))
}

impl<'a> GenomeRef<'a> {
    pub fn head_of(bytes: &'a [u8]) -> &'a GenomeHeader {
        bytemuck::from_bytes(&bytes[PREFACE..][..size_of::<GenomeHeader>()])
    }

    pub fn of(bytes: &'a [u8], brief: &Brief<'_>) -> Self {
        let (inputs, extras) = sizes(bytes, brief);
        let (inputs, rest) = bytes[PREFACE + size_of::<GenomeHeader>()..].split_at(inputs);
        let (extras, tiles) = rest.split_at(extras);
        Self {
            head: Self::head_of(bytes),
            inputs: bytemuck::cast_slice(inputs),
            tiles: &tiles[..brief.tiles()],
            extras,
        }
    }

    /// Empty until the genome has been evaluated.
    pub fn proof(&self) -> &'a [Input] {
        if self.head.inherited == 0 {
            self.last_proof()
        } else {
            &[]
        }
    }

    /// Its proof, or the one that it inherited.
    pub fn last_proof(&self) -> &'a [Input] {
        let proof = &self.inputs[..usize::from(self.head.inputs).min(self.inputs.len())];
        // One from a checkpoint may claim to last for years.
        let frames: u64 = proof.iter().map(|input| u64::from(input.frames)).sum();
        if frames <= Input::MAX_FRAMES.into() {
            proof
        } else {
            &[]
        }
    }
}

impl<'a> GenomeMut<'a> {
    /// Makes an empty genome in zeroed bytes.
    pub fn new(bytes: &'a mut [u8], brief: &Brief<'_>) -> Self {
        bytes[..2].copy_from_slice(&(brief.max_inputs() as u16).to_le_bytes());
        bytes[2..4].copy_from_slice(&(extra_bytes(brief).min(0xfff0) as u16).to_le_bytes());
        Self::of(bytes, brief)
    }

    pub fn of(bytes: &'a mut [u8], brief: &Brief<'_>) -> Self {
        let (inputs, extras) = sizes(bytes, brief);
        let (head, rest) = bytes[PREFACE..].split_at_mut(size_of::<GenomeHeader>());
        let (inputs, rest) = rest.split_at_mut(inputs);
        let (extras, tiles) = rest.split_at_mut(extras);
        Self {
            head: bytemuck::from_bytes_mut(head),
            inputs: bytemuck::cast_slice_mut(inputs),
            tiles: &mut tiles[..brief.tiles()],
            extras,
        }
    }

    pub fn view(&self) -> GenomeRef<'_> {
        Genome {
            head: self.head,
            inputs: self.inputs,
            tiles: self.tiles,
            extras: self.extras,
        }
    }

    /// Drops what was noted of a parent.
    pub fn forget_notes(&mut self) {
        (self.head.screened, self.head.trouble) = (0, [0; 2]);
    }

    /// Keeps a proof, or none if it is too long.
    pub fn set_proof(&mut self, proof: &[Input]) {
        (self.head.inputs, self.head.inherited) = (0, 0);
        if let Some(place) = self.inputs.get_mut(..proof.len()) {
            place.copy_from_slice(proof);
            self.head.inputs = proof.len() as u16;
        }
    }
}
