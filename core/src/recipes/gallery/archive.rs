//! The archive: the best result in each cell. It is kept in the results, as the list `levels`.

use core::ops::Range;

use super::axes::{self, GridCell};
use crate::evolve::Context;
use crate::ground::{Arena, Grid, Part, Parts, PartsBuf, Reader, Result};
use crate::job::{Pack, stages};

/// The blob in which a level keeps the pack that it is from.
pub(super) const PACK: &str = "plan/pack";
/// Any two levels differ in at least this percentage of their tiles.
pub(super) const DIFFERENCE: usize = 5;
/// The parts of a stage that a level does without, or has its own of.
const LEFT_OUT: [&str; 4] = ["fitness", "cell", "measures", PACK];

/// A result that may get a cell.
#[derive(Clone, Copy)]
pub(super) struct Exhibit<'a> {
    pub bytes: &'a [u8],
    pub stage: Parts<'a>,
    /// Its two metrics, and its fitness.
    pub measures: [f64; 3],
}

/// A pack's first stage, or all of it if it has none.
pub(super) fn stage_of<'a>(pack: &Pack<'a>) -> Parts<'a> {
    stages(pack.parts()).next().unwrap_or(pack.parts())
}

impl<'a> Exhibit<'a> {
    /// `None` if it lacks a metric. `difficulty` is for a stage that has none of its own.
    pub fn of(
        context: &Context<'_>,
        (bytes, difficulty): (&'a [u8], Option<f64>),
        names: [&str; 2],
    ) -> Result<Option<Self>> {
        let stage = stage_of(&Pack::read(bytes)?);
        let value = |name| {
            axes::value(context, stage, name).or(difficulty.filter(|_| name == axes::DIFFICULTY))
        };
        let last = stage
            .get("fitness")
            .and_then(|history| history.rows().last());
        let (sum, count) = last
            .into_iter()
            .flatten()
            .fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
        let measures = value(names[0]).zip(value(names[1]));
        Ok(measures.map(|(x, y)| Self {
            bytes,
            stage,
            measures: [x, y, sum / f64::max(count, 1.0)],
        }))
    }

    /// Adds it as the level with this index.
    pub fn write(&self, (index, detail): (usize, u32), out: &mut PartsBuf<'_>) -> Result<()> {
        write_cell(index, cell(self.measures, detail), out)?;
        out.record(
            format_args!("levels/{index}/measures"),
            "x,y,fitness",
            &self.measures,
        )?;
        for part in self
            .stage
            .iter()
            .filter(|part| !LEFT_OUT.contains(&part.name))
        {
            out.copy(format_args!("levels/{index}/{}", part.name), &part)?;
        }
        out.blob(format_args!("levels/{index}/{PACK}"), self.bytes)
    }
}

fn write_cell(index: usize, cell: GridCell, out: &mut PartsBuf<'_>) -> Result<()> {
    out.record(
        format_args!("levels/{index}/cell"),
        "x,y",
        &cell.map(f64::from),
    )
}

fn cell(measures: [f64; 3], detail: u32) -> GridCell {
    [0, 1].map(|axis| axes::bin(measures[axis], detail))
}

fn rows(level: Parts<'_>) -> Option<Grid<'_>> {
    level.get("rows")?.grid()
}

/// Whether two stages have too many tiles in common, or too much of their route.
pub(super) fn are_alike(one: Parts<'_>, other: Parts<'_>) -> bool {
    rows(one).zip(rows(other)).is_some_and(|(one, other)| {
        one.tiles().len() == other.tiles().len()
            && 100 * one.difference(&other) < DIFFERENCE * one.tiles().len()
    }) || (one.get("inputs").zip(other.get("inputs"))).is_some_and(share_a_route)
}

/// Whether two proofs begin and end alike, for half of the longer one's frames.
fn share_a_route((one, other): (Part<'_>, Part<'_>)) -> bool {
    let input = |proof: &Part<'_>, row| {
        ["hold", "toggle", "frames"].map(|it| proof.cell(row, it).unwrap_or(0.0))
    };
    let counts = [one, other].map(|proof| proof.rows().len());
    let pairs = (0..counts[0].min(counts[1])).map(|at| [at, at]);
    let backwards = pairs
        .clone()
        .map(|[at, _]| counts.map(|count| count - 1 - at));
    let shared = |pairs: &mut dyn Iterator<Item = [usize; 2]>| {
        let inputs = pairs.map(|[ours, theirs]| (input(&one, ours), input(&other, theirs)));
        inputs
            .take_while(|(ours, theirs)| ours == theirs)
            .map(|(it, _)| it[2])
            .sum::<f64>()
    };
    let frames = |proof: &Part<'_>| {
        (0..proof.rows().len())
            .map(|row| input(proof, row)[2])
            .sum::<f64>()
    };
    let shared = shared(&mut pairs.clone()) + shared(&mut backwards.clone());
    shared > 0.0 && 2.0 * shared >= frames(&one).max(frames(&other))
}

/// What came of offering an exhibit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Admission {
    New,
    Better,
    Refused,
}

#[derive(Clone, Default)]
struct ArchiveEntry {
    measures: [f64; 3],
    /// Where its parts are in the results.
    span: Range<usize>,
}

pub(super) struct Archive<'m> {
    entries: &'m mut [ArchiveEntry],
    len: usize,
    pub detail: u32,
}

impl<'m> Archive<'m> {
    pub fn layout(arena: &mut Arena<'m>, cells: usize, detail: u32) -> Self {
        Self {
            entries: arena.each(cells, |_, _| ArchiveEntry::default()),
            len: 0,
            detail: detail.clamp(1, axes::MOST_DETAIL).next_power_of_two(),
        }
    }

    /// Finds the levels that the results hold.
    pub fn restore(&mut self, results: Parts<'_>) -> Result<()> {
        self.len = 0;
        for level in results.groups("levels") {
            let start = level.bytes().as_ptr().addr() - results.bytes().as_ptr().addr();
            let (record, entry) = (level.get("measures").zip(self.entries.get_mut(self.len)))
                .ok_or_else(Reader::malformed)?;
            *entry = ArchiveEntry {
                measures: ["x", "y", "fitness"].map(|column| record.cell(0, column).unwrap_or(0.0)),
                span: start..start + level.bytes().len(),
            };
            self.len += 1;
        }
        Ok(())
    }

    /// Takes the detail that the levels' cells were stored with.
    pub fn find_detail(&mut self, results: Parts<'_>) {
        let is_stored = |archive: &Self, index: usize| {
            let record = archive.level(index, results).get("cell");
            record.is_some_and(|it| it.rows().flatten().eq(archive.cell(index).map(f64::from)))
        };
        while self.detail < axes::MOST_DETAIL && !(0..self.len).all(|index| is_stored(self, index))
        {
            self.detail *= 2;
        }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_full(&self) -> bool {
        self.len == self.entries.len()
    }

    pub fn cell(&self, index: usize) -> GridCell {
        cell(self.entries[index].measures, self.detail)
    }

    pub fn find(&self, cell: GridCell) -> Option<usize> {
        (0..self.len).find(|index| self.cell(*index) == cell)
    }

    /// The parts of a level, without their prefix.
    pub fn level<'r>(&self, index: usize, results: Parts<'r>) -> Parts<'r> {
        let own = Parts::trusted(&results.bytes()[self.entries[index].span.clone()]);
        own.groups("levels").next().unwrap_or_default()
    }

    pub fn offer(
        &mut self,
        exhibit: &Exhibit<'_>,
        results: &mut PartsBuf<'_>,
    ) -> Result<Admission> {
        let rival = self.find(cell(exhibit.measures, self.detail));
        let mut others = (0..self.len).filter(|index| Some(*index) != rival);
        let has_place = rival.map_or(!self.is_full(), |index| {
            exhibit.measures[2] > self.entries[index].measures[2]
        });
        if !has_place
            || others.any(|index| are_alike(exhibit.stage, self.level(index, results.parts())))
        {
            return Ok(Admission::Refused);
        }
        let (index, end) = (rival.unwrap_or(self.len), results.mark());
        exhibit.write((index, self.detail), results)?;
        if rival.is_some() {
            results.replace(self.entries[index].span.clone(), end);
        }
        self.restore(results.parts())?;
        Ok(rival.map_or(Admission::New, |_| Admission::Better))
    }

    /// Cuts each cell in four.
    pub fn refine(&mut self, results: &mut PartsBuf<'_>) -> Result<()> {
        self.detail *= 2;
        for index in 0..self.len {
            let (start, end) = (self.entries[index].span.start, results.mark());
            write_cell(index, self.cell(index), results)?;
            let bytes = results.mark() - end;
            if self
                .level(index, results.parts())
                .iter()
                .next()
                .is_none_or(|it| it.name != "cell" || it.columns != "x,y")
            {
                return Err(Reader::malformed());
            }
            results.replace(start..start + bytes, end);
        }
        Ok(())
    }
}
