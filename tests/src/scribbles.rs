//! Levels drawn carelessly, from a seed, with no thought of whether they can be played.

use ludogen_core::ground::{Random, Stream};

/// Rows inside a solid border.
struct Sheet {
    rows: Vec<Vec<u8>>,
    size: (i32, i32),
    random: Random,
}

impl Sheet {
    fn new(seed: u64, (width, height): (i32, i32)) -> Self {
        let mut sheet = Self {
            rows: vec![vec![b'#'; width as usize]; height as usize],
            size: (width, height),
            random: Stream::new(seed).random(),
        };
        sheet.fill((1, 1), (width, height), b'.');
        sheet
    }

    fn fill(&mut self, (x, y): (i32, i32), (across, down): (i32, i32), tile: u8) {
        for row in y.max(1)..(y + down).min(self.size.1 - 1) {
            for column in x.max(1)..(x + across).min(self.size.0 - 1) {
                self.rows[row as usize][column as usize] = tile;
            }
        }
    }

    fn anywhere(&mut self) -> (i32, i32) {
        let (width, height) = self.size;
        (
            self.random.between(1, width - 2),
            self.random.between(1, height - 2),
        )
    }

    /// Puts a tile on an empty one between two columns. If it `stands`, it has ground and headroom.
    fn place(&mut self, tile: u8, (left, right): (i32, i32), stands: bool) {
        let at = |x: i32, y: i32| self.rows[y as usize][x as usize];
        let all = (left..=right).flat_map(|x| (1..self.size.1 - 1).map(move |y| (x, y)));
        let fits = |&(x, y): &(i32, i32)| {
            at(x, y) == b'.' && (!stands || (at(x, y + 1) == b'#' && at(x, y - 1) == b'.'))
        };
        let spot = self.random.pick(&Vec::from_iter(all.filter(fits))).copied();
        self.fill(spot.unwrap_or((left, 2)), (1, 1), tile);
    }

    /// Adds the start at the left and the exit at the right.
    fn finish(mut self, stands: bool) -> String {
        let width = self.size.0;
        self.place(b'S', (1, width / 5), stands);
        self.place(b'X', (width - 1 - width / 5, width - 2), stands);
        let rows = self.rows.iter();
        rows.map(|row| String::from_utf8_lossy(row) + "\n")
            .collect()
    }
}

/// From the side: ground that rises and falls, with pits, spikes, walls, overhangs and platforms,
/// and up to two of each of `pieces` standing about.
pub fn hills(seed: u64, (width, height): (i32, i32), pieces: &str) -> String {
    let mut sheet = Sheet::new(seed, (width, height));
    let (mut x, mut top) = (1, height - 1 - sheet.random.between(2, height / 3));
    while x < width {
        let (run, is_inside) = (sheet.random.between(2, 5), x > 3 && x < width - 6);
        match sheet.random.below(if is_inside { 8 } else { 1 }) {
            5 => {}
            6 => sheet.fill((x, height - 2), (run, 1), b'^'),
            7 => sheet.fill((x, top - height / 3), (1, height), b'#'),
            _ => sheet.fill((x, top), (run, height), b'#'),
        }
        x += run;
        top = (top + sheet.random.between(-height / 4, height / 4)).clamp(height / 3, height - 2);
    }
    for _ in 0..sheet.random.between(0, width * height / 60) {
        let (corner, length) = (sheet.anywhere(), sheet.random.between(2, height / 2));
        match sheet.random.percent(60) {
            true => sheet.fill(corner, (length, 1), b'#'),
            false => sheet.fill((corner.0, 1), (length / 2, corner.1), b'#'),
        }
    }
    for tile in pieces.bytes().chain(*b"^") {
        for _ in 0..sheet.random.below(3) {
            sheet.place(tile, (1, width - 2), true);
        }
    }
    sheet.finish(true)
}

/// From above: walls from side to side, each with a gap, a door `D` or neither; pits; and keys `K`.
pub fn dungeon(seed: u64, (width, height): (i32, i32)) -> String {
    let mut sheet = Sheet::new(seed, (width, height));
    let mut gaps = Vec::new();
    for wall in 0..3 {
        let (x, y) = sheet.anywhere();
        let (x, y) = (x.clamp(3, width - 4), y.clamp(2, height - 3));
        match wall {
            0 => sheet.fill((1, y), (width, 1), b'#'),
            _ => sheet.fill((x, 1), (1, height), b'#'),
        }
        for _ in 0..sheet.random.between(1, 2) {
            let (other_x, other_y) = sheet.anywhere();
            gaps.push(if wall == 0 {
                (other_x, y)
            } else {
                (x, other_y)
            });
        }
    }
    for gap in gaps {
        let tile = if sheet.random.percent(40) { b'D' } else { b'.' };
        sheet.fill(gap, (1, 1), tile);
    }
    for (tile, least, most) in [(b'K', 1, 2), (b'^', -1, 1)] {
        for _ in 0..sheet.random.between(least, most) {
            sheet.place(tile, (1, width - 2), false);
        }
    }
    sheet.finish(false)
}
