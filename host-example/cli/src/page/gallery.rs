//! A gallery's page: a grid of pictures, each of which opens its level's card.

use html_escape::encode_text as escaped;

use super::element;
use crate::console::quoted;
use crate::grid::GalleryGrid;
use crate::summary::{ShownLevel, Summary, made_by};

fn cell(level: &Option<&ShownLevel<'_>>) -> String {
    let Some(level) = level else {
        return "<td></td>".into();
    };
    let (number, file) = (level.number, level.file_name("png"));
    format!(
        "<td><a href=\"#pick-{number}\"><img loading=\"lazy\" src=\"{file}\" alt=\"Level {number}\"></a></td>"
    )
}

/// `flags` loads the plugins that the levels need.
pub(super) fn html(
    summary: &Summary<'_>,
    table: &GalleryGrid<'_>,
    (cards, flags): (&[String], &str),
) -> String {
    let [across, up] = table.names.each_ref().map(escaped);
    let mut html = format!(
        "<section><p>Pick a level to see its proof.</p><div class=\"gallery\"><table>\n<tr><th>{up} ↑</th></tr>\n"
    );
    for (label, row) in table.labels[1].iter().zip(&table.rows) {
        html += &format!(
            "<tr><th>{label}</th>{}</tr>\n",
            String::from_iter(row.iter().map(cell))
        );
    }
    let labels = String::from_iter(
        table.labels[0]
            .iter()
            .map(|label| format!("<th>{label}</th>")),
    );
    html += &format!("<tr><th>{across} →</th>{labels}</tr>\n</table></div></section>\n");
    for (level, card) in summary.levels.iter().zip(cards) {
        let (number, recipe) = (level.number, quoted(made_by(&summary.pack)));
        let command = format!(
            "ludogen generate {recipe} --from pack.ludo --level {number} --out more{flags}"
        );
        html += &format!(
            "<div class=\"pick\" id=\"pick-{number}\"><div><a href=\"#-\">Back to the gallery</a>\n{}{card}<p>For more like this one:</p>{}</div></div>\n",
            super::introduction(&level.entry, "h2"),
            element("pre", "command", &command)
        );
    }
    html
}
