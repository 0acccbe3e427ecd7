//! The `dream` recipe, and its check.

use std::ffi::CStr;

use ludogen_dream::{ABILITY, Power, search_sizes};
use ludogen_sdk::abi::LudoPreset;
use ludogen_sdk::{
    Host, Judge, Method, Named, Outcome, Question, Recipe, Result, Row, Score, Sizes, Status, Text,
    Trial, Verdict,
};

use crate::lexicon::takes_an;

/// How many games are played at random.
const PLAYOUTS: u8 = 20;

const UNWON: u8 = 0;
const TOO_EASY: u8 = 1;
const HARMLESS: u8 = 2;

const DEFAULTS: &str = concat!(
    "generations=40\npatience=4\npopulation=16\nattempts=6\n",
    include_str!("stored.ini"),
    "\0"
);

pub struct Dreamer;

impl Named for Dreamer {
    const ID: &CStr = c"dream";
    const HELP: &CStr =
        c"A small turn-based game whose player, enemies, pickups and ability come from the theme.";
    const REVISION: u32 = 2;
}

impl Recipe for Dreamer {
    const SPECIES: &[Text] = &[Text::new(c"dream.level")];
    const GAME: &CStr = c"dream";
    const DEFAULTS: &CStr = match CStr::from_bytes_with_nul(DEFAULTS.as_bytes()) {
        Ok(defaults) => defaults,
        Err(_) => panic!("the defaults hold a zero byte"),
    };
    const PRESETS: &[&Row<LudoPreset>] = &[&Row::preset(
        c"small",
        c"enemies=2\npickups=2\nturns=20\nmax_states=1500\npopulation=12\npatience=2",
        c"Less to collect and to avoid, in less memory.",
    )];
}

fn describe(host: &Host<'_>, (turns, lost): (u8, u8)) {
    let text = |name| host.part(name).and_then(|part| part.text());
    let power = text(c"power")
        .and_then(Power::named)
        .unwrap_or(Power::Strike);
    let player = text(c"theme/cast/player").unwrap_or("sleepwalker");
    let avoids = text(c"theme/cast/avoids").unwrap_or("enemy");
    let collects = text(c"theme/cast/collects").unwrap_or("pickup");
    let ability =
        text(c"theme/cast/ability").filter(|_| text(c"theme/cast/power") == Some(power.name()));
    let (ability, effect) = (ability.unwrap_or(power.name()), power.effect());
    let article = if takes_an(player) { "an" } else { "a" };
    // Every revision has had the same words.
    let put = |name: &str, words: &str| {
        host.put_text(name, words);
        if host.part(c"verifying").is_some() {
            host.put_text(format_args!("verified/earlier/{name}"), words);
        }
    };
    put("title", text(c"theme/title").unwrap_or("A Dream"));
    put(
        "description",
        &format!("Last night, I dreamed I was {article} {player}."),
    );
    let rules = format!(
        "Collect every {collects}, and then reach the exit.\n\
         Each {avoids} steps towards you when you are near, and must not touch you.\n\
         You can {ability}, which {effect}. Each {collects} lets you do it once more."
    );
    put("rules", &rules);
    put(
        "proved",
        "The inputs win. Without the ability no inputs do, and the player can be caught.",
    );
    let walls = host.grid(c"rows").map_or(0, |rows| {
        rows.tiles().iter().filter(|tile| **tile == b'#').count()
    });
    let metrics = [
        turns.into(),
        walls as f64,
        f64::from(lost) / f64::from(PLAYOUTS),
    ];
    host.put_record("metrics", c"turns,walls,random_loss_rate", &metrics);
}

/// What verifying a dream shows. The last is the text that release 0.1 stored, and never changes.
#[rustfmt::skip]
const VERIFIED: [(&str, &str); 5] = [
    ("verified/proved/wins", "The inputs win."),
    ("verified/proved/needs", "Without the ability it cannot be won: every reachable state was visited."),
    ("verified/proved/rules", "The player can be caught."),
    ("verified/searched/not_trivial", "A sample of random players all fail."),
    ("verified/earlier/proved", "The inputs win. Without the ability no inputs do, and the player can be caught."),
];

impl Judge for Dreamer {
    const FLAWS: &[Text] = &[
        Text::new(c"the inputs do not win"),
        Text::new(c"it is not proved that the ability is needed"),
        Text::new(c"playing at random is never caught, or wins"),
    ];

    fn sizes(host: &Host<'_>) -> Result<Sizes> {
        // The texts hold the theme's words, and the proof has at most 512 inputs of 24 bytes.
        let words: usize = host
            .parts()
            .filter(|part| part.name.starts_with("theme/"))
            .map(|part| part.data.len())
            .sum();
        Ok(Sizes {
            parts: (6 * 208 + 1024 + 2 * words + 512 * 24) as u32,
            ..search_sizes(host)
        })
    }

    fn evaluate(host: &Host<'_>, trial: Trial<'_>) -> Result<Outcome> {
        let [stage, turns, lost, ..] = trial.scratch else {
            return Ok(Outcome::Invalid(UNWON));
        };
        while *stage < 2 + PLAYOUTS {
            let mut question = Question {
                method: Method::Exact,
                ..Question::default()
            };
            match *stage {
                0 if host.part(c"inputs").is_some() => question.method = Method::Replay,
                0 => question.inputs = Some(c"inputs"),
                1 => question.banned = ABILITY,
                _ => {
                    (
                        question.method,
                        question.reaction_frames,
                        question.max_frames,
                    ) = (Method::Playout, 1, 200)
                }
            }
            let Some(answer) = host.ask(question) else {
                return Ok(Outcome::Pending);
            };
            match (*stage, answer.status) {
                (0, Status::Won) => *turns = answer.frames.min(255) as u8,
                (0, _) => return Ok(Outcome::Invalid(UNWON)),
                (1, _) if answer.verdict != Some(Verdict::Unsolvable) => {
                    return Ok(Outcome::Invalid(TOO_EASY));
                }
                (1, _) | (_, Status::Playing) => {}
                (_, Status::Lost) => *lost += 1,
                (_, Status::Won) => return Ok(Outcome::Invalid(HARMLESS)),
            }
            *stage += 1;
        }
        if *lost == 0 {
            return Ok(Outcome::Invalid(HARMLESS));
        }
        describe(host, (*turns, *lost));
        if host.part(c"verifying").is_some() {
            VERIFIED
                .iter()
                .for_each(|(name, says)| host.put_text(name, says));
        }
        Ok(Outcome::Scored(Score::sound(1.0)))
    }
}
