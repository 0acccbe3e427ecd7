//! A pack as text for the terminal.

use anstyle::Style;
use ludogen_core::play::Library;

use crate::console::inert;
use crate::summary::{Summary, SummaryEntry};
use crate::{figure, marks, sketch};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();

/// Facts of up to so many bytes share a line.
const SHORT: usize = 12;

/// An entry's lines, of which the first is `label`, its name and its mechanic.
fn describe(label: &str, entry: &SummaryEntry, indent: &str) -> Vec<String> {
    let head = [label.to_owned(), entry.text("name"), entry.mechanic()];
    let head: Vec<_> = head.into_iter().filter(|text| !text.is_empty()).collect();
    let mut lines = vec![format!("{BOLD}{}{BOLD:#}", head.join("  "))];
    lines.extend(
        details(entry)
            .into_iter()
            .map(|line| indent.to_owned() + &line),
    );
    lines
}

fn details(entry: &SummaryEntry) -> Vec<String> {
    let mut lines = vec![entry.text("description")];
    let mut short = Vec::new();
    for (key, words) in entry.facts() {
        let list = if words.len() > SHORT {
            &mut lines
        } else {
            &mut short
        };
        list.push(format!("{DIM}{key}:{DIM:#} {words}"));
    }
    lines.extend([short.join("  "), entry.text("proved")]);
    lines.retain(|line| !line.is_empty());
    lines
}

pub(crate) fn text(summary: &Summary<'_>, library: Library<'_>) -> String {
    let mut lines = vec![format!("{BOLD}{}{BOLD:#}", summary.title)];
    lines.extend(details(&summary.whole));
    for (key, entries) in summary.whole.lists() {
        lines.extend([String::new(), format!("{key}:")]);
        for (entry, rank) in entries.iter().zip(1..) {
            lines.extend(describe(&format!("{rank:>3}."), entry, "      "));
        }
    }
    let mut has_toggles = false;
    for level in &summary.levels {
        if summary.whole.0.is_null() && level.entry.text("name").is_empty() {
            lines.extend(details(&level.entry));
        } else {
            lines.push(String::new());
            lines.extend(describe(
                &format!("Level {}", level.number),
                &level.entry,
                "",
            ));
        }
        lines.extend(level.entry.rules().iter().map(|rule| format!("- {rule}")));
        let game = level.game(library).map(|game| game.info());
        if let Some((figure, before)) =
            (summary.before()).and_then(|it| Some((figure::of(library, it.parts)?, it)))
        {
            let has_traps = before.entry.text("trap_search") == "found";
            let traps = if has_traps { ", with a soft lock" } else { "" };
            lines.push(format!(
                "{BOLD}Before{BOLD:#}  {}{traps}",
                before.entry.text("verdict")
            ));
            lines.extend(marks::sketched(figure, before.parts, game));
            lines.push(format!("{BOLD}After{BOLD:#}"));
        }
        if let Some(figure) = figure::of(library, level.parts) {
            has_toggles |= figure.path.iter().any(|step| step.is_toggle);
            lines.extend(marks::sketched(figure, level.parts, game));
        }
        lines.extend(level.changes(library));
    }
    lines.push(String::new());
    lines.extend(has_toggles.then(sketch::legend));
    lines.extend(
        crate::grid::GalleryGrid::of(summary)
            .iter()
            .flat_map(|table| table.lines()),
    );
    lines.extend([inert(&summary.framing.commentary), String::new()]);
    let credits = summary.framing.credit_lines();
    lines.extend(
        credits
            .iter()
            .map(|line| format!("{DIM}credit:{DIM:#} {line}")),
    );
    lines.push(summary.byline());
    lines.join("\n") + "\n"
}
