//! A level's genome: a list of shapes, and the notes that its evaluation leaves.

use bytemuck::{Pod, Zeroable};

use super::Brief;
use crate::ground::Arena;
use crate::play::{EntityKind, Input};

/// What a shape draws. They are drawn in this order, and within a kind in the list's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A solid rectangle: the thesis's solid line or filled box.
    Block,
    /// Its unfilled box.
    Frame,
    /// Its line of hazards, which hang in the air.
    HazardLine,
    /// An open rectangle, cut out of the blocks before it in the list.
    Opening,
    /// One of the game's or the user's rooms.
    Room,
    /// A run of hazards along the first surface that is met in one direction.
    Spikes,
    /// An entity.
    Entity,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Shape {
    pub x: i16,
    pub y: i16,
    pub width: i16,
    pub height: i16,
    kind: u8,
    /// The direction of spikes, or the index of a room or a kind of entity.
    pub variant: u8,
    /// An entity's parameters, each as a share of its range, out of 255.
    pub params: [u8; EntityKind::MAX_PARAMS],
}

impl Shape {
    pub fn new(kind: Kind, (x, y): (i32, i32), (width, height): (i32, i32)) -> Self {
        Self {
            x: x as i16,
            y: y as i16,
            width: width as i16,
            height: height as i16,
            kind: kind as u8,
            ..Self::default()
        }
    }

    pub fn kind(&self) -> Kind {
        use Kind::*;
        let kinds = [Block, Frame, HazardLine, Opening, Room, Spikes, Entity];
        kinds.get(usize::from(self.kind)).copied().unwrap_or(Block)
    }

    pub fn corner(&self) -> (i32, i32) {
        (self.x.into(), self.y.into())
    }

    pub fn size(&self) -> (i32, i32) {
        (self.width.into(), self.height.into())
    }
}

/// How many tiles of the route a genome remembers.
pub(super) const ROUTE_SAMPLES: usize = 24;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Head {
    pub start: [i16; 2],
    pub exit: [i16; 2],
    /// Whether open space that is cut off from the start and the exit is left unfilled, for a
    /// mechanic that goes through walls.
    pub hollow: u16,
    shapes: u16,
    /// The length of the proof.
    inputs: u16,
    /// Whether that is the proof of a parent, to which only obstacles have been added since.
    pub inherited: u16,
    /// Whether it has passed the rough searches, and waits for the fine ones.
    pub screened: u16,
    /// One more than the column and row at which it went wrong, or 0.
    pub trouble: [u16; 2],
    /// Tiles that the last proof went through, for mutation to aim at.
    pub samples: u16,
    pub route: [[i16; 2]; ROUTE_SAMPLES],
}

/// The parts of a genome, of any bytes.
pub(super) struct Genome<H, S, I> {
    pub head: H,
    shapes: S,
    inputs: I,
}

pub(super) type GenomeRef<'a> = Genome<&'a Head, &'a [Shape], &'a [Input]>;
pub(super) type GenomeMut<'a> = Genome<&'a mut Head, &'a mut [Shape], &'a mut [Input]>;

/// The thesis's limit for 20 × 15 tiles.
const SHAPES_PER_SCREEN: usize = 20;

/// The most shapes, besides entities.
pub(super) fn max_terrain(brief: &Brief<'_>) -> usize {
    (brief.tiles() * SHAPES_PER_SCREEN / 300).clamp(SHAPES_PER_SCREEN, 400)
}

/// The bytes of a genome's list of inputs, which comes first so that its size can be found again.
const COUNT_BYTES: usize = 8;

pub(super) fn bytes_needed(brief: &Brief<'_>) -> usize {
    let evolved = brief
        .info()
        .entities
        .iter()
        .filter(|kind| !kind.placement.is_pickup());
    let entities: u32 = evolved
        .map(|kind| brief.count(kind).unwrap_or(kind.count).1)
        .sum();
    let shapes = max_terrain(brief) + entities as usize;
    let words = Arena::words_of(|arena| arena.slice::<Shape>(shapes).len());
    COUNT_BYTES + size_of::<Head>() + size_of::<Input>() * brief.max_inputs() + 8 * words
}

/// Where the head, the inputs and the shapes end.
fn bounds(bytes: &[u8]) -> [usize; 3] {
    let head = COUNT_BYTES + size_of::<Head>();
    let room = usize::from(u16::from_le_bytes([bytes[0], bytes[1]]));
    let inputs = head + room.min((bytes.len() - head) / size_of::<Input>()) * size_of::<Input>();
    [
        head,
        inputs,
        bytes.len() - (bytes.len() - inputs) % size_of::<Shape>(),
    ]
}

impl<'a> GenomeRef<'a> {
    pub fn of(bytes: &'a [u8]) -> Self {
        let [head, inputs, shapes] = bounds(bytes);
        Self {
            head: bytemuck::from_bytes(&bytes[COUNT_BYTES..head]),
            inputs: bytemuck::cast_slice(&bytes[head..inputs]),
            shapes: bytemuck::cast_slice(&bytes[inputs..shapes]),
        }
    }

    pub fn shapes(&self) -> &'a [Shape] {
        &self.shapes[..usize::from(self.head.shapes).min(self.shapes.len())]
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
        Self::of(bytes)
    }

    pub fn of(bytes: &'a mut [u8]) -> Self {
        let [head, inputs, shapes] = bounds(bytes);
        let (bytes, shapes) = bytes[..shapes].split_at_mut(inputs);
        let (bytes, inputs) = bytes.split_at_mut(head);
        Self {
            head: bytemuck::from_bytes_mut(&mut bytes[COUNT_BYTES..]),
            inputs: bytemuck::cast_slice_mut(inputs),
            shapes: bytemuck::cast_slice_mut(shapes),
        }
    }

    pub fn view(&self) -> GenomeRef<'_> {
        Genome {
            head: self.head,
            shapes: self.shapes,
            inputs: self.inputs,
        }
    }

    pub fn shapes_mut(&mut self) -> &mut [Shape] {
        let len = self.view().shapes().len();
        &mut self.shapes[..len]
    }

    /// Adds a shape at the end, if there is room.
    pub fn push(&mut self, shape: Shape) {
        let len = self.view().shapes().len();
        if let Some(place) = self.shapes.get_mut(len) {
            (*place, self.head.shapes) = (shape, len as u16 + 1);
        }
    }

    pub fn retain(&mut self, mut keep: impl FnMut(usize, &Shape) -> bool) {
        let len = self.view().shapes().len();
        self.head.shapes = 0;
        for index in 0..len {
            if keep(index, &self.shapes[index]) {
                self.push(self.shapes[index]);
            }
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
