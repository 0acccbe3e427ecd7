//! Recordings as one list of frames, and the stretches of it that are fitted and held out.

use core::fmt::Display;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::fail;
use crate::games::custom::{DASH, DOWN, JUMP, TILE, UP};
use crate::ground::{Design, Error, Part, PartKind, Result};

const MAX_RECORDINGS: usize = 16;
const MAX_ROWS: usize = 100_000;
const LEAST_SECONDS: usize = 10;
/// No place is further from the level's corner, in pixels.
const FURTHEST: f64 = 1e6;
/// The columns of the buttons, in the order of their bits.
const BUTTONS: [&str; 7] = ["left", "right", "up", "down", "jump", "dash", "run"];

/// One row of a recording.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct RecordedFrame {
    /// The recorded point, in pixels.
    pub point: [f32; 2],
    /// The hero's left side and feet, in the game's units.
    pub place: [i32; 2],
    pub row: u32,
    /// The frames since its run began.
    pub frame: u32,
    pub recording: u16,
    pub buttons: u8,
    /// Whether only running and a jump from the ground have a part in it.
    pub is_plain: u8,
}

impl RecordedFrame {
    /// An error about this row.
    pub fn fault(&self, message: impl Display) -> Error {
        let (recording, row) = (self.recording, self.row);
        crate::error!(BadPart, "recording {recording}, row {row}: {message}")
    }
}

fn tables<'a>(design: &Design<'a>) -> impl Iterator<Item = Part<'a>> + Clone + use<'a> {
    design
        .iter()
        .filter(|part| part.name.starts_with("recordings/"))
}

/// The rows of all the recordings, if they are within the limits.
pub(super) fn count(design: &Design<'_>, rate: usize) -> Result<usize> {
    for (index, table) in tables(design).enumerate() {
        let lacks = |name: &&str| table.columns().all(|column| column.name != *name);
        if index == MAX_RECORDINGS {
            fail!(TooLarge, "a fit takes at most {MAX_RECORDINGS} recordings");
        } else if table.kind != PartKind::Table {
            fail!(
                BadPart,
                "recording {index}: `{}` is not a table",
                table.name
            );
        } else if let Some(name) = ["x", "y"].into_iter().find(lacks) {
            fail!(
                BadPart,
                "recording {index}: it has no column `{name}`; add the hero's place in pixels"
            );
        } else if BUTTONS.iter().all(lacks) {
            fail!(
                BadPart,
                "recording {index}: it has no buttons; add columns such as `left` and `jump`"
            );
        }
    }
    match tables(design).map(|table| table.rows().len()).sum() {
        0 => fail!(
            BadPart,
            "there is nothing to fit; give a recording as the table `recordings/0`"
        ),
        rows if rows > MAX_ROWS => fail!(
            TooLarge,
            "the recordings have {rows} rows, and the limit is {MAX_ROWS}; a minute or two is enough"
        ),
        rows if rows < LEAST_SECONDS * rate => fail!(
            BadPart,
            "the recordings have {rows} rows, which is {:.1} s at {rate} frames a second; \
             record at least {LEAST_SECONDS} s, or correct `frame_rate`",
            rows as f64 / rate as f64
        ),
        rows => Ok(rows),
    }
}

/// Reads the recordings that [`count`] has accepted.
pub(super) fn read(design: &Design<'_>, samples: &mut [RecordedFrame]) -> Result<()> {
    let mut places = samples.iter_mut();
    for (recording, table) in (0..).zip(tables(design)) {
        let column = |name: &str| table.columns().position(|column| column.name == name);
        let (point, frame, buttons) =
            (["x", "y"].map(column), column("frame"), BUTTONS.map(column));
        let mut since = 0;
        for ((row, cells), sample) in (0..).zip(table.rows()).zip(&mut places) {
            let cell = |column: Option<usize>| cells.clone().nth(column?);
            since = if row == 0 || cell(frame) == Some(0.0) {
                0
            } else {
                since + 1
            };
            let point = point.map(|column| cell(column).unwrap_or(0.0));
            *sample = RecordedFrame {
                point: point.map(|pixels| pixels as f32),
                row,
                frame: since,
                recording,
                ..RecordedFrame::zeroed()
            };
            if point.iter().any(|pixels| pixels.abs() > FURTHEST) {
                return Err(sample.fault(
                    "its place is far outside the level; record pixels from the level's top left",
                ));
            }
            for (bit, name) in BUTTONS.iter().enumerate() {
                match cell(buttons[bit]) {
                    None | Some(0.0) => {}
                    Some(1.0) => sample.buttons |= 1 << bit,
                    Some(other) => {
                        return Err(sample.fault(format_args!("`{name}` is {other}; write 0 or 1")));
                    }
                }
            }
        }
    }
    Ok(())
}

/// Refuses recordings in which going up mostly makes y grow.
pub(super) fn check_y_is_down(samples: &[RecordedFrame], has_gravity: bool) -> Result<()> {
    let (rises, mut votes, mut first) = (if has_gravity { JUMP } else { UP }, [0, 0], None);
    for rows in samples.windows(6).filter(|rows| rows[5].frame >= 5) {
        let y = |index: usize| rows[index].point[1];
        let change = y(5) - y(1);
        let is_pressed =
            rows[2].buttons & !rows[1].buttons & rises != 0 && rows[2].buttons & DOWN == 0;
        // From rest, so that a fall is not taken for a jump.
        if is_pressed && 20.0 * (y(1) - y(0)).abs() < change.abs() {
            votes[usize::from(change > 0.0)] += 1;
            first = first.or(Some(&rows[2]).filter(|_| change > 0.0));
        }
    }
    match first.filter(|_| votes[1] > 2 * votes[0]) {
        Some(sample) => Err(sample.fault(
            "`y` points up: it grows as the hero rises. Record pixels down from the level's top, \
             which is the level's height less y",
        )),
        None => Ok(()),
    }
}

/// Finds the rows that follow no dash, and no press of the jump button in the air, since the hero
/// last stood still on something. The first trials fit those alone, before other moves are known.
pub(super) fn mark_plain(samples: &mut [RecordedFrame], rate: usize, has_gravity: bool) {
    let (mut is_plain, mut level_frames, mut since_dash) = (true, 0, rate);
    for index in 1..samples.len() {
        let (before, sample) = (samples[index - 1], &mut samples[index]);
        let pressed = sample.buttons & !before.buttons;
        let is_standing = level_frames > 0 || !has_gravity || before.frame == 0;
        since_dash = if pressed & DASH != 0 {
            0
        } else {
            since_dash + 1
        };
        // A floor is a whole number of tiles down, which the top of a jump seldom is.
        let is_level = sample.place[1] == before.place[1] && sample.place[1] % TILE == 0;
        level_frames = if is_level { level_frames + 1 } else { 0 };
        if since_dash < rate / 2 || (pressed & JUMP != 0 && !is_standing) {
            is_plain = false;
        } else if level_frames > 1 || !has_gravity || sample.frame == 0 {
            is_plain = true;
        }
        sample.is_plain = is_plain.into();
    }
}

/// How the frames are shared out. Of every eight seconds, six are fitted and two held out.
#[derive(Clone, Copy)]
pub(super) struct Split {
    /// Frames in a second.
    pub rate: usize,
    pub frames: usize,
}

impl Split {
    /// Of longer recordings, so many stretches are used, evenly spaced.
    pub const MAX_STRETCHES: usize = 16;
    /// The windows of one second in a stretch that is held out.
    pub const WINDOWS: usize = 6;

    fn stretches(self, seconds: Range<usize>) -> impl Iterator<Item = Range<usize>> + Clone {
        let all = self.frames.div_ceil(8 * self.rate);
        let used = all.min(Self::MAX_STRETCHES);
        (0..used).map(move |index| {
            let frame =
                |second: usize| ((index * all / used * 8 + second) * self.rate).min(self.frames);
            frame(seconds.start)..frame(seconds.end)
        })
    }

    pub fn fitted(self) -> impl Iterator<Item = Range<usize>> + Clone {
        self.stretches(0..6)
    }

    /// The first frame of each window that is held out.
    pub fn windows(self) -> impl Iterator<Item = usize> + Clone {
        let firsts = move |stretch: Range<usize>| {
            // A window begins with the place before its first move.
            let first = move |index| stretch.start + index * (self.rate - 1) / (Self::WINDOWS - 1);
            (0..Self::WINDOWS)
                .map(first)
                .filter(move |first| first + self.rate < stretch.end)
        };
        self.stretches(6..8).flat_map(firsts)
    }
}
