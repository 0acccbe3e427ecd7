//! Fitness by generation, as a line chart: each species's best, or a tuning's best and mean.

use html_escape::encode_text as escaped;
use ludogen_core::ground::Part;

/// Told apart by brightness and dashes too, for readers who see fewer colours.
const LINES: [(&str, &str); 5] = [
    ("#6ec6ff", ""),
    ("#ffc247", "6 3"),
    ("#62f5a6", "2 3"),
    ("#ff8fc7", "10 3 2 3"),
    ("#dfe4f0", "1 5"),
];
/// The left, top, width and height of the plot, in a view of 400 by 110.
const PLOT: [f64; 4] = [32.0, 8.0, 360.0, 82.0];

/// The heights that are marked, from the lowest, and whether they are powers of ten. Only the
/// lander paper's score can pass 1, and it can run into millions.
fn marks(history: &Part<'_>) -> ([f64; 3], bool) {
    let finite = history.rows().flatten().filter(|value| value.is_finite());
    match finite.fold(1.0, f64::max) {
        most @ ..=20.0 => ([0.0, most.ceil() / 2.0, most.ceil()], false),
        most => {
            let half = ((most.log10() + 1.0) / 2.0).ceil();
            ([-1.0, half - 1.0, 2.0 * half - 1.0], true)
        }
    }
}

/// Nothing, unless `history` is a table with a row.
pub(super) fn html(history: &Part<'_>) -> String {
    let (count, [left, top, width, height]) = (history.rows().len(), PLOT);
    if count == 0 {
        return String::new();
    }
    let (marks @ [low, _, high], is_log) = marks(history);
    let level = |at: f64| top + height * (high - at.clamp(low, high)) / (high - low);
    let y = |fitness: f64| {
        level(if is_log {
            fitness.max(0.0).log10()
        } else {
            fitness
        })
    };
    let (right, mut svg, mut legend) = (left + width, String::new(), String::new());
    for mark in marks {
        let (y, power) = (level(mark), if is_log { "1e" } else { "" });
        svg += &format!(
            "<path class=\"rule\" d=\"M{left} {y}H{right}\"/>\
             <text x=\"27\" y=\"{y}\" dy=\"4\" text-anchor=\"end\">{power}{mark}</text>"
        );
    }
    svg += &format!(
        "<text x=\"{left}\" y=\"105\">1</text>\
         <text x=\"{right}\" y=\"105\" text-anchor=\"end\">generation {count}</text>"
    );
    for (index, species) in history.columns().enumerate() {
        let mut values: Vec<_> = history
            .rows()
            .filter_map(|mut row| row.nth(index))
            .collect();
        let last = values[count - 1];
        // One generation is a level line.
        values.resize(count.max(2), last);
        let step = width / (values.len() - 1) as f64;
        let point = |(at, fitness): (usize, &f64)| {
            format!("{:.1},{:.1} ", left + at as f64 * step, y(*fitness))
        };
        let points: String = values.iter().enumerate().map(point).collect();
        let (colour, dashes) = LINES[index % LINES.len()];
        let line = |points: &str| {
            format!(
                "<polyline stroke=\"{colour}\" stroke-dasharray=\"{dashes}\" points=\"{points}\"/>"
            )
        };
        svg += &line(&points);
        legend += &format!(
            "<span><svg viewBox=\"0 0 24 8\" width=\"24\">{}</svg> {} {last:.2}</span> ",
            line("0,4 24,4"),
            escaped(species.name)
        );
    }
    let (title, lines) = match history.cell(0, "mean") {
        Some(_) => ("Score", "The best tuning, and the mean"),
        None => ("Best fitness", "A line for each species"),
    };
    format!(
        "<details open class=\"chart\"><summary>{title} by generation</summary>\n\
         <svg viewBox=\"0 0 400 110\" role=\"img\" aria-label=\"{lines}\">{svg}</svg>\n\
         <p>{legend}</p></details>\n"
    )
}
