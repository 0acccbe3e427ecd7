//! Recordings for `fit`: made by random play of a described game, or read from a file.

use ludogen_core::ground::{Parts, Result, Stream};
use ludogen_core::job::Request;

use crate::custom::{Play, REGISTRY, lines, stage};
use crate::jobs::{make, parts};

/// A level with ledges, walls and a ceiling to meet.
pub const COURSE: &str = "\
##############################
#............................#
#............................#
#............................#
#.......#####................#
#............................#
#...................###......#
#...###......................#
#.............#..............#
#.............#........#######
##........#...#..............#
##....S...#.......##.........#
##############################
";

/// A table of buttons and places.
#[derive(Clone)]
pub struct Recording {
    /// Its header.
    pub columns: String,
    /// Its rows.
    pub rows: Vec<Vec<f64>>,
}

impl Recording {
    /// Random play of a described game. The recorded point is `anchor` pixels from the body's top left.
    pub fn of_play(settings: &str, level: &str, seconds: f64, anchor: [f64; 2]) -> Self {
        let (mut play, mut random) = (Play::new(settings, level), Stream::new(7).random());
        let (frames, mut buttons) = (play.frames(seconds), 0);
        // Each button changes about so many times a second.
        let rates =
            [1.5, 1.5, 1.0, 1.0, 4.0, 1.0, 1.0].map(|rate| rate / f64::from(play.frames(1.0)));
        let row = |frame| {
            if frame > 0 {
                for (bit, rate) in rates.iter().enumerate() {
                    buttons ^= u16::from(random.unit() < *rate) << bit;
                }
                play.player.step(buttons, false);
            }
            let (body, pixel) = (
                play.player.body(),
                f64::from(play.player.game().pixel_units),
            );
            let place = [
                f64::from(body.x) / pixel + anchor[0],
                f64::from(body.y) / pixel + anchor[1],
            ];
            let held = (0..7).map(|bit| f64::from(buttons >> bit & 1));
            [f64::from(frame)]
                .into_iter()
                .chain(held)
                .chain(place)
                .collect()
        };
        Self {
            columns: "frame,left,right,up,down,jump,dash,run,x,y".to_owned(),
            rows: (0..frames).map(row).collect(),
        }
    }

    /// Reads plain CSV.
    pub fn of_text(text: &str) -> Self {
        let (columns, rows) = text.split_once('\n').expect("a header");
        let row = |line: &str| {
            line.split(',')
                .map(|cell| cell.parse().expect("a number"))
                .collect()
        };
        Self {
            columns: columns.to_owned(),
            rows: rows.lines().map(row).collect(),
        }
    }

    /// What `fit` is given.
    pub fn given(&self, guess: &str, level: &str) -> Result<Vec<u8>> {
        let stage = stage(guess, level)?;
        parts(|out| {
            out.copy("rows", &Parts::read(&stage)?.get("rows").expect("a level"))?;
            out.table(
                "recordings/0",
                &self.columns,
                self.rows.iter().flatten().copied(),
            )
        })
    }

    /// The pack of a fit from a first guess.
    pub fn fit(&self, guess: &str, level: &str, seed: u64) -> Result<Vec<u8>> {
        let (given, settings) = (self.given(guess, level)?, lines(guess));
        make(
            &REGISTRY,
            Request::new("fit", seed, &settings).given(Parts::read(&given)?),
        )
    }
}
