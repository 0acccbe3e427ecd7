//! How like some examples a level is, measured plainly and with none of the designer's code.

use ludogen_core::ground::PartsBuf;
use std::collections::HashSet;

/// The examples in `tests/styles`.
pub const MEADOW: &str = include_str!("../styles/meadow.txt");
/// A level to be climbed.
pub const TOWER: &str = include_str!("../styles/tower.txt");
/// One that is seen from above.
pub const HALLS: &str = include_str!("../styles/halls.txt");

type Rows = Vec<Vec<u8>>;

/// Some examples, and what their characters are.
pub struct Examples {
    levels: Vec<Rows>,
    patterns: HashSet<[u8; 9]>,
    /// Open space, plain ground, and then the characters of the start and the exit.
    legend: Vec<u8>,
}

/// A level beside the examples.
#[derive(Clone, Copy, Debug)]
pub struct Likeness {
    /// The share of its busy 3 × 3 patterns that they have.
    pub known: f64,
    /// Its share of busy patterns, over theirs.
    pub busy: f64,
    /// The most columns side by side that one of them has too; rows, if the level is upright.
    pub copied: usize,
}

impl Likeness {
    /// Whether it is in their style, and no copy.
    pub fn passes(&self) -> bool {
        self.known >= 0.9 && (0.65..=1.5).contains(&self.busy) && self.copied < 24
    }
}

fn patterns(rows: &Rows) -> impl Iterator<Item = [u8; 9]> {
    rows.windows(3).flat_map(|three| {
        (0..three[0].len() - 2).map(|x| std::array::from_fn(|at| three[at / 3][x + at % 3]))
    })
}

fn turned(rows: &Rows) -> Rows {
    let column = |x: usize| rows.iter().map(|row| row[x]).collect();
    (0..rows[0].len()).map(column).collect()
}

/// The most lines in a row that two levels share, wherever the shorter lines lie in the longer.
fn shared_lines(ours: &Rows, theirs: &Rows) -> usize {
    let (short, long) = match ours[0].len() <= theirs[0].len() {
        true => (ours, theirs),
        false => (theirs, ours),
    };
    let mut most = 0;
    for offset in 0..=long[0].len() - short[0].len() {
        for (first, other) in (0..short.len()).flat_map(|a| (0..long.len()).map(move |b| (a, b))) {
            let pairs = short[first..].iter().zip(&long[other..]);
            most = most.max(
                pairs
                    .take_while(|(a, b)| b[offset..].starts_with(a))
                    .count(),
            );
        }
    }
    most
}

impl Examples {
    /// `legend` has the characters of open space and of plain ground, and then those of the start
    /// and the exit, which count as open space.
    pub fn new<T: AsRef<str>>(texts: &[T], legend: &str) -> Self {
        let mut examples = Self {
            levels: Vec::new(),
            patterns: HashSet::new(),
            legend: legend.into(),
        };
        examples.levels = texts.iter().map(|it| examples.read(it.as_ref())).collect();
        examples.patterns = examples.levels.iter().flat_map(patterns).collect();
        examples
    }

    fn read(&self, text: &str) -> Rows {
        let tile = |tile: u8| match self.legend[2..].contains(&tile) {
            true => self.legend[0],
            false => tile,
        };
        let rows = text.split_whitespace();
        rows.map(|row| row.bytes().map(tile).collect()).collect()
    }

    /// All but bare sky and flat ground.
    fn is_busy(&self, pattern: &[u8; 9]) -> bool {
        let is_bare = |row: &[u8]| self.legend[..2].iter().any(|tile| row == [*tile; 3]);
        !pattern.chunks(3).all(is_bare)
    }

    fn busy_share(&self, levels: &[Rows]) -> f64 {
        let all: Vec<_> = levels.iter().flat_map(patterns).collect();
        all.iter().filter(|it| self.is_busy(it)).count() as f64 / all.len() as f64
    }

    /// Measures a level, given as text.
    pub fn compare(&self, level: &str) -> Likeness {
        let rows = self.read(level);
        let busy: Vec<_> = patterns(&rows).filter(|it| self.is_busy(it)).collect();
        let known = busy.iter().filter(|it| self.patterns.contains(*it));
        let copied = self
            .levels
            .iter()
            .map(|theirs| match rows.len() > rows[0].len() {
                true => shared_lines(&rows, theirs),
                false => shared_lines(&turned(&rows), &turned(theirs)),
            });
        Likeness {
            known: known.count() as f64 / busy.len().max(1) as f64,
            copied: copied.max().unwrap_or(0),
            busy: self.busy_share(&[rows]) / self.busy_share(&self.levels),
        }
    }
}

/// The stored form of examples, as a job is given them.
pub fn given<T: AsRef<str>>(examples: &[T]) -> Vec<u8> {
    let room = examples
        .iter()
        .map(|it| it.as_ref().len() + PartsBuf::OVERHEAD);
    let mut memory = vec![0; room.sum()];
    let mut out = PartsBuf::new(&mut memory);
    for (index, example) in examples.iter().enumerate() {
        let rows = Vec::from_iter(example.as_ref().lines());
        let name = format_args!("like/{index}/rows");
        let fill = |tiles: &mut [u8]| tiles.copy_from_slice(rows.concat().as_bytes());
        (out.draw(name, rows[0].len(), rows.len(), fill)).expect("there is room");
    }
    out.parts().bytes().to_vec()
}
