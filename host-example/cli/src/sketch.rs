//! A figure in characters. It reads the same with its colours stripped.

use anstyle::{AnsiColor, Style};
use ludogen_core::play::Form;

use crate::picture::figure::{CELL, Figure, Point, Thing};

/// A level of more columns than this gets one character for a cell, not two.
const WIDE: usize = 48;

type TextMark = ([char; 2], AnsiColor);

const EMPTY: TextMark = ([' ', ' '], AnsiColor::White);
const OFF: TextMark = (['·', ' '], AnsiColor::BrightCyan);
const ON: TextMark = (['•', ' '], AnsiColor::BrightYellow);
const TOGGLE: TextMark = (['*', ' '], AnsiColor::BrightMagenta);

/// What the marks of a path mean.
pub(crate) fn legend() -> String {
    let [off, on, toggle] = [OFF, ON, TOGGLE].map(|mark| paint(&[mark], 1));
    format!("The proof's path: {off} mechanic off, {on} on, {toggle} toggled")
}

fn mark(thing: &Thing) -> TextMark {
    match thing.tag.as_str() {
        "solid" => (['█'; 2], AnsiColor::BrightBlack),
        "hazard" => {
            let quarter = (thing.facing * 4.0).round().rem_euclid(4.0) as usize;
            ([['^', '>', 'v', '<'][quarter % 4]; 2], AnsiColor::BrightRed)
        }
        "start" | "player" => (['S', ' '], AnsiColor::BrightWhite),
        "exit" => (['X', ' '], AnsiColor::BrightGreen),
        "ice" => (['▒'; 2], AnsiColor::BrightCyan),
        "one_way" => (['▔'; 2], AnsiColor::Yellow),
        "ladder" => (['H', ' '], AnsiColor::Yellow),
        "slope" if thing.facing < 0.5 => (['◣', ' '], AnsiColor::BrightBlack),
        "slope" => (['◢', '█'], AnsiColor::BrightBlack),
        "spring" => (['Z', ' '], AnsiColor::BrightMagenta),
        "conveyor" if thing.facing < 0.5 => (['»'; 2], AnsiColor::BrightYellow),
        "conveyor" => (['«'; 2], AnsiColor::BrightYellow),
        "platform" => (['═'; 2], AnsiColor::BrightBlue),
        "refill" => (['◆', ' '], AnsiColor::BrightCyan),
        "coin" => (['o', ' '], AnsiColor::BrightYellow),
        other if other.starts_with("powerup") => (['+', ' '], AnsiColor::BrightGreen),
        other => {
            // The first key is `a`, and its doors are `A`.
            let letter = |word, first: u8| {
                let number: u8 = other
                    .strip_prefix(word)?
                    .parse()
                    .ok()
                    .filter(|n| (1..=26).contains(n))?;
                Some(char::from(first + number - 1))
            };
            let initial = other.chars().find(char::is_ascii_graphic);
            let initial = letter("key", b'a').or(letter("door", b'A')).or(initial);
            ([initial.unwrap_or('?'), ' '], AnsiColor::BrightBlue)
        }
    }
}

struct Cells {
    columns: usize,
    marks: Vec<TextMark>,
}

impl Cells {
    fn at(&mut self, [x, y]: Point) -> Option<&mut TextMark> {
        let (column, row) = ((x / CELL) as usize, (y / CELL) as usize);
        let index = row.saturating_mul(self.columns).saturating_add(column);
        let is_inside = x >= 0.0 && y >= 0.0 && column < self.columns;
        self.marks.get_mut(index).filter(|_| is_inside)
    }
}

/// Points in the cells that a thing covers, no more than `limit` along a side.
fn samples(thing: &Thing, limit: usize) -> Vec<Point> {
    let (corner, size) = thing.bounds();
    let shares = |cells: f32| {
        let count = (cells.round() as usize).clamp(1, limit);
        (0..count).map(move |index| (index as f32 + 0.5) / count as f32)
    };
    if let Form::Segment { from, to } = thing.form {
        let along = |share| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share);
        return shares(2.0 * size[0].max(size[1]) / CELL)
            .map(along)
            .collect();
    }
    let is_round = matches!(thing.form, Form::Circle { .. });
    shares(size[1] / CELL)
        .flat_map(|y| shares(size[0] / CELL).map(move |x| [x, y]))
        .filter(|[x, y]| !is_round || (x - 0.5).hypot(y - 0.5) <= 0.5)
        .map(|share| [0, 1].map(|axis| corner[axis] + size[axis] * share[axis]))
        .collect()
}

/// The lines of the drawing, in a frame.
pub(crate) fn draw(figure: &Figure) -> Vec<String> {
    let [columns, rows] = figure.size.map(|length| (length / CELL).ceil() as usize);
    let marks = vec![EMPTY; columns * rows];
    let mut cells = Cells { columns, marks };
    let mut put = |point, mark| {
        if let Some(cell) = cells.at(point) {
            *cell = mark;
        }
    };
    let steps = figure.path.iter();
    steps
        .clone()
        .for_each(|step| put(step.at, if step.is_on { ON } else { OFF }));
    steps
        .filter(|step| step.is_toggle)
        .for_each(|step| put(step.at, TOGGLE));
    for thing in figure.things.iter().filter(|thing| !thing.is_zone()) {
        for point in samples(thing, 2 * columns.max(rows)) {
            put(point, mark(thing));
        }
    }

    let across = if columns > WIDE { 1 } else { 2 };
    let (dim, rule) = (Style::new().dimmed(), "─".repeat(columns * across));
    let framed = |row| format!("{dim}│{dim:#}{}{dim}│{dim:#}", paint(row, across));
    let mut lines = vec![format!("{dim}┌{rule}┐{dim:#}")];
    lines.extend(cells.marks.chunks(columns).map(framed));
    lines.push(format!("{dim}└{rule}┘{dim:#}"));
    lines
}

fn paint(row: &[TextMark], across: usize) -> String {
    let run = |run: &[TextMark]| {
        let text: String = run.iter().flat_map(|mark| &mark.0[..across]).collect();
        let style = run[0].1.on_default();
        format!("{style}{text}{style:#}")
    };
    row.chunk_by(|a, b| a.1 == b.1).map(run).collect()
}
