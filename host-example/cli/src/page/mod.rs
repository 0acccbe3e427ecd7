//! `index.html`: a run's levels, to look through in a browser. It needs no other file, but
//! for a theme's media.

mod chart;
mod film;
mod gallery;
mod theme;

use std::path::PathBuf;

use html_escape::{encode_single_quoted_attribute, encode_text as escaped};
use ludogen_core::play::Library;

use film::Film;

use crate::failure::Result;
use crate::grid::GalleryGrid;
use crate::inputs;
use crate::picture::{PATH_OFF, PATH_ON, Painter};
use crate::summary::{ShownLevel, Summary, SummaryEntry, plugin_flags};

const STYLE: &str = include_str!("style.css");
const SCRIPT: &str = include_str!("film.js");
/// The script beside a page that says which version of the page is the latest.
pub(crate) const STAMP: &str = "stamp.js";
const MARKS: &str = "Shaded tiles are never reached. Red crosses are traps, violet frames are unused \
    pieces, green frames are repairs, and the amber ring is the tightest input.";

/// An element that holds some text, or nothing if there is no text.
fn element(name: &str, class: &str, text: &str) -> String {
    match text {
        "" => String::new(),
        _ => format!("<{name} class=\"{class}\">{}</{name}>\n", escaped(text)),
    }
}

fn facts(entry: &SummaryEntry) -> String {
    let fact = |(key, words): (String, String)| {
        format!(
            "<div><dt>{}</dt> <dd>{}</dd></div>",
            escaped(&key),
            escaped(&words)
        )
    };
    let facts: String = entry.facts().into_iter().map(fact).collect();
    format!("<dl>{facts}</dl>\n")
}

fn introduction(entry: &SummaryEntry, heading: &str) -> String {
    element(heading, "name", &entry.text("name"))
        + &element("code", "mechanic", &entry.mechanic())
        + &element("p", "description", &entry.text("description"))
}

fn rules(entry: &SummaryEntry) -> String {
    let items: String = entry
        .rules()
        .iter()
        .map(|rule| element("li", "rule", rule))
        .collect();
    match items.is_empty() {
        true => items,
        false => format!("<ul>\n{items}</ul>\n"),
    }
}

fn figure(film: &Film, number: usize) -> String {
    let [width, height] = film.pixels;
    let size = format!("width=\"{width}\" height=\"{height}\"");
    let image = format!(
        "<img src=\"{}\" {size} alt=\"Level {number}\">",
        film.backdrop
    );
    let Some(reel) = &film.reel else {
        return format!("<figure>{image}</figure>\n");
    };
    format!(
        "<figure data-reel='{}'>\n{image}<canvas {size}></canvas>\n<div class=\"controls\">\
         <button>Play</button><button data-step=\"-1\" aria-label=\"Step back\">‹</button>\
         <button data-step=\"1\" aria-label=\"Step on\">›</button><input type=\"range\" value=\"0\" aria-label=\"Time in the proof\">\
         </div>\n<figcaption></figcaption></figure>\n",
        encode_single_quoted_attribute(&reel.to_string())
    )
}

/// A level, drawn by `painter` if it can be drawn at all. `levels` is how many the page has.
pub(crate) fn card(
    library: Library<'_>,
    (level, levels): (&ShownLevel<'_>, usize),
    painter: Option<&Painter>,
) -> Result<String> {
    let (number, scale) = (level.number, if levels > 2 { 2.0 } else { 3.0 });
    let film = painter.map(|painter| Film::of(library, level, painter, scale));
    let film = film.transpose()?;
    let mut html = format!("<article id=\"level-{number}\">\n");
    html.extend(film.as_ref().map(|film| figure(film, number)));
    html += "<div class=\"about\">\n";
    if levels > 1 {
        html += &format!("<h3>Level {number}</h3>\n");
    } else if level.entry.text("description").is_empty() {
        html += &element("p", "goal", level.goal(library));
    }
    html += &(rules(&level.entry) + &facts(&level.entry));
    html.extend(
        level
            .changes(library)
            .iter()
            .map(|it| element("p", "change", it)),
    );
    html += &element("p", "proved", &level.entry.text("proved"));
    if let Some(glimpse) = film.and_then(|film| film.glimpse) {
        html += &format!("<img src=\"{glimpse}\" alt=\"What the player sees, on the way\">\n");
    }
    html.extend(
        level
            .parts
            .get("fitness")
            .map(|history| chart::html(&history)),
    );
    let inputs = element("p", "inputs", &inputs::in_short(&level.entry.0["inputs"]));
    if !inputs.is_empty() {
        html +=
            &format!("<details><summary>Inputs, with their frames</summary>{inputs}</details>\n");
    }
    Ok(html + "</div>\n</article>\n")
}

/// A level under a heading, with some sentences about it.
pub(crate) fn remarks(
    library: Library<'_>,
    (level, painter): (&ShownLevel<'_>, Option<&Painter>),
    (heading, sentences): (&str, &[String]),
) -> Result<String> {
    let film = painter.map(|painter| Film::of(library, level, painter, 3.0));
    let film = film.transpose()?.map(|film| figure(&film, level.number));
    let items: String = sentences
        .iter()
        .map(|it| element("li", "rule", it))
        .collect();
    Ok(format!(
        "<section>\n{}<div class=\"cards\"><article>\n{}<div class=\"about\"><ul>\n{items}</ul></div>\n</article></div>\n</section>\n",
        element("h2", "name", heading),
        film.unwrap_or_default()
    ))
}

/// The start of a page, up to and with its heading.
fn head(title: &str) -> String {
    let title = escaped(title);
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n<header>\n<h1>{title}</h1>\n"
    )
}

fn tail(script: &str) -> String {
    format!("<script>\n{SCRIPT}{script}</script>\n</html>\n")
}

/// The page of `check`. `sections` has each level's [`remarks`]. With a `stamp`, the page loads
/// itself again when [`STAMP`] has another.
pub(crate) fn findings(outcome: &str, sections: &str, stamp: Option<u64>) -> String {
    let follow =
        stamp.map(|stamp| format!("const STAMP = \"{stamp}\";\n{}", include_str!("follow.js")));
    head("Levels, checked")
        + &element("pre", "outcome", outcome)
        + &element("p", "byline", MARKS)
        + "</header>\n"
        + sections
        + &tail(&follow.unwrap_or_default())
}

/// `cards` has each level's [`card`], and `before` is a section that comes before them.
pub(crate) fn html(
    summary: &Summary<'_>,
    (before, cards): (&str, &[String]),
    plugins: &[PathBuf],
) -> String {
    let command = &summary.command(plugins);
    let mut html = head(&summary.title);
    html += &element("p", "byline", &summary.byline());
    html += &(introduction(&summary.whole, "h2") + &facts(&summary.whole));
    html += &element("p", "proved", &summary.whole.text("proved"));
    if !summary.whole.0.is_null() {
        let history = summary.pack.parts().get("fitness");
        html.extend(history.map(|history| chart::html(&history)));
    }
    html += &theme::introduction(summary);
    html.extend((!command.is_empty()).then_some("<p>To make it again:</p>\n"));
    html += &element("pre", "command", command);
    if summary
        .levels
        .iter()
        .any(|level| level.parts.get("game").is_some())
    {
        html += "<p>To play it yourself: <code>ludogen play pack.ludo</code></p>\n";
    }
    if summary
        .levels
        .iter()
        .any(|level| !level.entry.mechanic().is_empty())
    {
        html += &format!(
            "<p>Each level plays its proof, along its path: <b style=\"color:#{PATH_OFF:06x}\">━ mechanic \
             off</b>, <b style=\"color:#{PATH_ON:06x}\">━ mechanic on</b>, ◆ a toggle.</p>\n"
        );
    }
    html.extend((!before.is_empty()).then(|| element("p", "byline", MARKS)));
    html = html + "</header>\n" + before;

    if let Some(table) = GalleryGrid::of(summary) {
        return html + &gallery::html(summary, &table, (cards, &plugin_flags(plugins))) + &tail("");
    }
    let heading = |level: &ShownLevel<'_>| (level.world(), introduction(&level.entry, "h2"));
    for world in summary.levels.chunk_by(|a, b| heading(a) == heading(b)) {
        let cards: String = world
            .iter()
            .map(|level| cards[level.number - 1].as_str())
            .collect();
        let heading = heading(&world[0]).1;
        html += &format!("<section>\n{heading}<div class=\"cards\">\n{cards}</div>\n</section>\n");
    }
    for (key, entries) in summary.whole.lists() {
        let item = |entry| format!("<li>{}{}</li>\n", introduction(entry, "h3"), facts(entry));
        let items: String = entries.iter().map(item).collect();
        let heading = element("h2", "list", &key);
        html += &format!("<section>\n{heading}<ol>\n{items}</ol>\n</section>\n");
    }
    html += &theme::credits(summary);
    html + &tail("")
}
