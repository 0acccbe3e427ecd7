//! A pack's mechanics as C and C# functions that do what `Mechanic::toggle` does.

use std::collections::BTreeSet;

use ludogen_core::games::Platformer;
use ludogen_core::job::Registry;
use ludogen_core::play::{Arithmetic, FieldKind, Game, Mechanic, Modifier, Operand};
use serde_json::Value;

use super::{File, one_line};
use crate::failure::{Failure, Result};
use crate::summary::Summary;
use crate::{console, game_file};

const CONTRACT: [&str; 3] = [
    "Call a function once for each press of the mechanic's key, before that frame's step, with the",
    "variable that it names and a switch that starts as zero. It returns false, and leaves the",
    "variable as it was, if the result does not fit; Ludogen counts that as a loss.",
];

/// What differs between the two languages, whose statements are otherwise alike.
struct Language {
    /// For `bool`, `u8`, `i16`, `i32`, `f32` and `f64`.
    types: [&'static str; 6],
    /// The variable, and what comes before a member of the switch.
    value: &'static str,
    power: &'static str,
    comment: fn(&str) -> String,
    /// From the words of its name, and the variable's type.
    signature: fn(&[String], &str) -> String,
}

const C: Language = Language {
    types: ["bool", "uint8_t", "int16_t", "int32_t", "float", "double"],
    value: "*value",
    power: "power->",
    comment: |text| {
        format!(
            "/* {} */",
            text.replace('*', "* ")
                .replace("/*", "/ *")
                .replace("??", "? ?")
                .replace("??", "? ?")
        )
    },
    signature: |words, kind| {
        format!(
            "static inline bool toggle_{}({kind} *value, MechanicSwitch *power)",
            words.join("_")
        )
    },
};

const C_SHARP: Language = Language {
    types: ["bool", "byte", "short", "int", "float", "double"],
    value: "value",
    power: "power.",
    comment: |text| format!("// {text}"),
    signature: |words, kind| {
        let capital = |word: &String| word[..1].to_uppercase() + &word[1..];
        let name = words.iter().map(capital).collect::<Vec<_>>().concat();
        format!("public static bool Toggle{name}(ref {kind} value, ref MechanicSwitch power)")
    },
};

/// A mechanic, worked out for either language.
struct Function<'a> {
    mechanic: Mechanic<'a>,
    /// Lower-case letters and digits.
    words: Vec<String>,
    /// Expressions in `now`. With no way `off`, the saved value is restored.
    on: String,
    off: Option<String>,
}

impl<'a> Function<'a> {
    /// Nothing if the modifier is a plugin's, whose source is not known.
    fn of(mechanic: Mechanic<'a>) -> Option<Self> {
        let (field, modifier, text) = (mechanic.field(), mechanic.modifier(), mechanic.to_string());
        let info = modifier.info();
        Arithmetic::ALL
            .iter()
            .find(|own| own.info().about.id == info.about.id)?;
        let typed: f64 = text.splitn(3, ':').nth(2).unwrap_or("0").parse().ok()?;
        let operand = if info.operand == Operand::Factor {
            typed
        } else {
            field.stored(typed)
        };
        let [on, off] = match info.about.id {
            "add" => ["now + #", "now - #"],
            "subtract" => ["now - #", "now + #"],
            "multiply" => ["now * #", "now / #"],
            "divide" => ["now / #", "now * #"],
            "double" => ["now * 2", "now / 2"],
            "halve" => ["now / 2", "now * 2"],
            "negate" => ["-now"; 2],
            "flip" => ["1 - now"; 2],
            _ => ["#"; 2],
        }
        .map(|expression| expression.replace('#', &format!("{operand:?}")));
        let inverts = !field.setting && modifier.invert(field, 1.0, operand).is_some();
        let spelt = text
            .to_lowercase()
            .replace(":-", ":minus:")
            .replace('.', ":point:");
        let words = spelt
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty());
        Some(Self {
            mechanic,
            words: words.map(String::from).collect(),
            on,
            off: inverts.then_some(off),
        })
    }

    fn lines(&self, language: &Language) -> Vec<String> {
        let Language {
            value,
            power,
            comment,
            ..
        } = language;
        let (mechanic, field) = (&self.mechanic, self.mechanic.field());
        let (index, limits) = match field.kind {
            FieldKind::Bool => (0, "next > -1 && next < 2"),
            FieldKind::U8 => (1, "next > -1 && next < 256"),
            FieldKind::I16 => (2, "next > -32769 && next < 32768"),
            FieldKind::I32 => (3, "next > -2147483649.0 && next < 2147483648.0"),
            FieldKind::F32 => (
                4,
                "next > -3.4028235677973366e38 && next < 3.4028235677973366e38",
            ),
            _ => (
                5,
                "next >= -1.7976931348623157e308 && next <= 1.7976931348623157e308",
            ),
        };
        let kind = language.types[index];
        let unit = if field.scale == 1.0 {
            String::new()
        } else {
            format!(
                ", in which {} stands for {} {}",
                field.stored(field.range.1),
                field.range.1,
                field.unit
            )
        };
        let about = [
            format!(
                "{} ({mechanic}). {}",
                mechanic.name(),
                mechanic.description()
            ),
            format!("`value` is the game's `{}`{}.", field.name, unit.trim_end()),
        ];
        let (now, next) = match field.kind {
            FieldKind::Bool => (format!("{value} ? 1 : 0"), "next >= 1".into()),
            _ => ((*value).to_owned(), format!("({kind})next")),
        };
        let saved = format!("{power}saved");
        let mut body = vec![
            format!("double now = {now};"),
            format!(
                "double next = {power}on ? {} : {};",
                self.off.as_ref().unwrap_or(&saved),
                self.on
            ),
        ];
        body.extend(
            self.off
                .is_none()
                .then(|| format!("{saved} = {power}on ? 0 : now;")),
        );
        body.push(format!("{power}on = !{power}on;"));
        if field.kind.is_whole() {
            body.push(format!(
                "next += next < 0 ? -1e-6 : 1e-6; {}",
                comment("so that 28.999... is not cut to 28")
            ));
        }
        body.extend([
            format!("if (!({limits})) return false;"),
            format!("{value} = {next};"),
            "return true;".into(),
        ]);
        let mut lines = vec![String::new()];
        lines.extend(about.iter().map(|line| comment(&one_line(line))));
        lines.extend([(language.signature)(&self.words, kind), "{".into()]);
        lines.extend(body.iter().map(|line| format!("    {line}")));
        lines.push("}".into());
        lines
    }
}

/// Every `mechanic` in a document, with the nearest `game` to it.
fn find<'d>(document: &'d Value, game: &'d str, found: &mut Vec<(&'d str, &'d str)>) {
    let game = document["game"].as_str().unwrap_or(game);
    let own = document["mechanic"]
        .as_str()
        .filter(|text| !["", "none"].contains(text));
    found.extend(
        own.map(|text| (game, text))
            .filter(|own| !found.contains(own)),
    );
    let values = document
        .as_object()
        .into_iter()
        .flat_map(|object| object.values());
    for inner in values.chain(document.as_array().into_iter().flatten()) {
        find(inner, game, found);
    }
}

pub(super) fn files(summary: &Summary<'_>, registry: &Registry<'_>) -> Result<Vec<File>> {
    let (library, document, mut found) = (
        registry.library(),
        crate::theme::document(&summary.pack),
        Vec::new(),
    );
    find(&document, crate::asked::game(&summary.pack), &mut found);
    let (mut functions, mut names) = (Vec::new(), BTreeSet::new());
    for (game, text) in found {
        // A game that offers no fields for mining may still give powerups over the platformer's.
        let own = game_file::described(library, game, summary.pack.settings())?.info();
        let game = if own.fields.is_empty() {
            Platformer.info()
        } else {
            own
        };
        let function = Mechanic::parse(text, game, library)
            .map_err(Failure::from)
            .and_then(|mechanic| {
                let why = "its modifier is a plugin's, so call ludo_mechanic_toggle for it";
                Function::of(mechanic).ok_or_else(|| Failure::refused(why))
            });
        let Ok(mut function) =
            function.inspect_err(|why| console::note(format_args!("`{text}` is left out: {why}")))
        else {
            continue;
        };
        while !names.insert(function.words.concat()) {
            function.words.push("too".into());
        }
        functions.push(function);
    }
    if functions.is_empty() {
        return Err(Failure::refused(
            "it has no mechanic that can be written as source",
        ));
    }
    let title = one_line(&format!(
        "The mechanics of {} ({}).",
        summary.title,
        summary.byline()
    ));
    let source = |language: &Language, indent: &str| {
        let head = [title.as_str()]
            .into_iter()
            .chain(CONTRACT)
            .map(|line| (language.comment)(line) + "\n");
        let lines = functions
            .iter()
            .flat_map(|function| function.lines(language));
        let lines = lines.map(|line| format!("{indent}{line}").trim_end().to_owned() + "\n");
        (head.collect::<String>(), lines.collect::<String>())
    };
    let (head, body) = source(&C, "");
    let c = format!(
        "{head}#ifndef LUDOGEN_MECHANICS_H\n#define LUDOGEN_MECHANICS_H\n\n#include <stdbool.h>\n#include <stdint.h>\n\n\
         typedef struct MechanicSwitch {{\n    bool on;\n    double saved;\n}} MechanicSwitch;\n{body}\n#endif\n"
    );
    let (head, body) = source(&C_SHARP, "    ");
    let c_sharp = format!(
        "{head}\npublic struct MechanicSwitch\n{{\n    public bool on;\n    public double saved;\n}}\n\n\
         public static class Mechanics\n{{{body}}}\n"
    );
    Ok(vec![
        ("mechanics.h".into(), c.into_bytes()),
        ("Mechanics.cs".into(), c_sharp.into_bytes()),
    ])
}
