//! What is said about a pack besides its results: its theme, its commentary and its credits.

use ludogen_core::ground::Parts;
use ludogen_core::job::{Pack, Registry};
use serde_json::{Value, json};

use crate::console::inert;
use crate::{json, parts};

pub(crate) struct Framing {
    /// Null without one.
    pub theme: Value,
    /// A claim on each line.
    pub commentary: String,
    pub credits: Vec<Value>,
}

fn commentary(pack: &Pack<'_>) -> Option<String> {
    let mut tools = Registry::new();
    super::register(&mut tools).ok()?;
    let record = [pack.parts().bytes(), pack.given().bytes()].concat();
    let written = parts::stored(2 * record.len() + (1 << 16), |out| {
        tools.run_tool("theme.commentary", "", Parts::read(&record)?, out)
    });
    Some(
        Parts::read(&written.ok()?)
            .ok()?
            .text("commentary")?
            .to_owned(),
    )
}

impl Framing {
    pub fn of(pack: &Pack<'_>) -> Self {
        let given = json::object(pack.given());
        let mut theme = given["theme"].clone();
        if let Some(theme) = theme.as_object_mut() {
            theme.shift_remove("to_place");
        }
        Self {
            theme,
            commentary: commentary(pack).unwrap_or_default(),
            credits: given["credits"].as_array().cloned().unwrap_or_default(),
        }
    }

    pub fn title(&self) -> Option<&str> {
        self.theme["title"].as_str()
    }

    /// Adds its keys to a pack's document, in which a theme's title replaces the recipe's.
    pub fn add_to(&self, document: &mut Value) {
        if let Some(title) = self.title() {
            document["title"] = title.into();
        }
        document["theme"] = self.theme.clone();
        document["commentary"] = self.commentary.as_str().into();
        document["credits"] = json!(self.credits);
    }

    /// A line for each work.
    pub fn credit_lines(&self) -> Vec<String> {
        let line = |credit: &Value| {
            let fields = [
                ("", "title"),
                ("by ", "creator"),
                ("", "licence"),
                ("", "source"),
            ];
            let fields = fields
                .iter()
                .filter_map(|(lead, key)| Some(format!("{lead}{}", credit[key].as_str()?)));
            inert(&fields.collect::<Vec<_>>().join(", "))
        };
        self.credits.iter().map(line).collect()
    }

    /// The credits with their licences' notices, as a file to ship with the media.
    pub fn credits_file(&self) -> Option<(String, Vec<u8>)> {
        let notices = self
            .credits
            .iter()
            .map(|credit| credit["notice"].as_str().unwrap_or_default());
        let entries = self.credit_lines().into_iter().zip(notices);
        let text: String = entries
            .map(|(line, notice)| format!("{line}\n{}\n", inert(notice)))
            .collect();
        let text = format!("Pictures may have been cropped and scaled down.\n\n{text}");
        (!self.credits.is_empty()).then(|| ("media/credits.txt".into(), text.into_bytes()))
    }
}

/// What `--json` prints for a pack.
pub(crate) fn document(pack: &Pack<'_>) -> Value {
    let mut document = json::of_pack(pack);
    crate::asked::add_to(&mut document, pack);
    Framing::of(pack).add_to(&mut document);
    document
}
