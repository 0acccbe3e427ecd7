//! The page's commentary, cast, music and credits. Media are linked to where they lie beside it.

use html_escape::{encode_double_quoted_attribute as quoted, encode_text as escaped};
use serde_json::{Value, json};

use crate::figure::Figure;
use crate::summary::Summary;
use crate::theme::Dress;

/// The media that have one of some roles and are to hand, each as its role, subject and path.
fn media<'s>(summary: &'s Summary<'_>, roles: &'s [&str]) -> impl Iterator<Item = [&'s str; 3]> {
    let items = summary.framing.theme["media"]
        .as_array()
        .into_iter()
        .flatten();
    let fields = items
        .map(|item| ["role", "subject", "path"].map(|key| item[key].as_str().unwrap_or_default()));
    fields.filter(|[role, _, path]| roles.contains(role) && summary.media.get(path).is_some())
}

/// The title's font, the cast, the music and the commentary.
pub(super) fn introduction(summary: &Summary<'_>) -> String {
    let (theme, mut html) = (&summary.framing.theme, String::new());
    let is_plain = |font: &&str| {
        font.chars()
            .all(|c| c.is_ascii_alphanumeric() || " ,'-".contains(c))
    };
    if let Some(font) = theme["font"].as_str().filter(is_plain) {
        let faces = media(summary, &["font"])
            .map(|[.., path]| format!("@font-face {{ font-family: title; src: url({path}); }}\n"));
        html += &format!(
            "<style>{}h1 {{ font-family: title, {font}; }}</style>\n",
            faces.collect::<String>()
        );
    }
    let member = |[role, _, path]: [&str; 3]| {
        let (verb, key) = match role {
            "player" => ("play", "player"),
            "enemy" => ("avoid", "avoids"),
            _ => ("collect", "collects"),
        };
        let name = escaped(theme["cast"][key].as_str().unwrap_or_default());
        format!("<span><img src=\"{path}\" alt=\"\"> {verb} the <b>{name}</b></span>\n")
    };
    let mut cast: String = media(summary, &["player", "enemy", "pickup"])
        .map(member)
        .collect();
    cast.extend(media(summary, &["music"]).map(|[.., path]| {
        format!("<audio id=\"music\" controls loop src=\"{path}\" title=\"While the music plays, so do the level's sounds\"></audio>\n")
    }));
    if !cast.is_empty() {
        html += &format!("<p class=\"cast\">{cast}</p>\n");
    }
    html + &format!(
        "<p class=\"commentary\">{}</p>\n",
        escaped(&summary.framing.commentary)
    )
}

/// The sounds, each with a player, and the credits.
pub(super) fn credits(summary: &Summary<'_>) -> String {
    let sound = |[_, subject, path]: [&str; 3]| {
        format!(
            "<span>{} <audio controls preload=\"none\" src=\"{path}\" aria-label=\"{}\"></audio></span>\n",
            escaped(subject),
            quoted(subject)
        )
    };
    let sounds: String = media(summary, &["sound", "ambience"]).map(sound).collect();
    let lines = summary.framing.credit_lines();
    let credits: String = lines
        .iter()
        .map(|line| format!("<li>{}</li>\n", escaped(line)))
        .collect();
    let section = |heading, body: &str, wrapped: String| match body {
        "" => String::new(),
        _ => format!("<section>\n<h2>{heading}</h2>\n{wrapped}</section>\n"),
    };
    section(
        "Sounds",
        &sounds,
        format!("<p class=\"cast\">{sounds}</p>\n"),
    ) + &section("Credits", &credits, format!("<ul>\n{credits}</ul>\n"))
}

/// Each time that a proof comes within earshot of a sound: the shot, and the sound's path.
pub(super) fn cues(dress: &Dress, figure: &Figure, stride: usize) -> Value {
    let (mut cues, mut before) = (Vec::new(), vec![false; dress.sounds.len()]);
    let frames = figure.path.iter().filter(|step| !step.is_toggle);
    for (frame, step) in frames.enumerate() {
        let now: Vec<_> = dress.heard(step.at).collect();
        let new = (0..now.len()).filter(|index| now[*index] && !before[*index]);
        cues.extend(new.map(|index| json!([frame / stride, dress.sounds[index].0.path])));
        before = now;
    }
    cues.into()
}
