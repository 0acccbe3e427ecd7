//! Each claim of a commentary, against the rest of the run's document.

use serde_json::Value;

use crate::desk::{Desk, QUICK};

fn items(list: &Value) -> Vec<&Value> {
    list.as_array().into_iter().flatten().collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// What stands in a claim for each `*` of a pattern, if it fits.
fn blanks<'c>(pattern: &str, claim: &'c str) -> Option<Vec<&'c str>> {
    let (pieces, last) = pattern
        .rsplit_once('*')
        .map_or((None, pattern), |(pieces, last)| (Some(pieces), last));
    let mut rest = claim.strip_suffix(last)?;
    let Some(mut pieces) = pieces.map(|pieces| pieces.split('*')) else {
        return rest.is_empty().then(Vec::new);
    };
    rest = rest.strip_prefix(pieces.next()?)?;
    let mut found = Vec::new();
    for piece in pieces {
        let (blank, after) = rest.split_once(piece)?;
        found.push(blank);
        rest = after;
    }
    found.push(rest);
    Some(found)
}

/// Whether some words are a list of just these texts.
fn lists<'v>(words: &str, texts: impl IntoIterator<Item = &'v Value>) -> bool {
    let texts: Vec<_> = texts.into_iter().filter_map(Value::as_str).collect();
    words.replace(" and ", ", ") == texts.join(", ").replace(" and ", ", ")
}

/// Whether some words begin with a number that rounds from this one.
fn says(words: &str, value: f64) -> bool {
    let said = words.split(' ').next().unwrap();
    let places = said.split_once('.').map_or(0, |(_, digits)| digits.len());
    said == format!("{value:.places$}")
}

fn counts(words: &str, list: &Value) -> bool {
    says(words, items(list).len() as f64)
}

/// The share of the placed pictures' area that the player can reach, and whether every sound is.
pub fn reach(run: &Value) -> (f64, bool) {
    let is_open = |x: f64, y: f64| {
        let row = run["regions"][y as usize].as_str().unwrap_or_default();
        row.as_bytes()
            .get(x as usize)
            .is_some_and(u8::is_ascii_digit)
    };
    let mut tiles = Vec::new();
    for picture in items(&run["arrangement"]["pictures"]) {
        let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| number(&picture[key]));
        tiles.extend(
            (0..(width * height) as u32)
                .map(f64::from)
                .map(|n| is_open(x + n % width, y + (n / width).floor())),
        );
    }
    let sounds = items(&run["arrangement"]["sounds"]);
    let share = tiles.iter().filter(|is_open| **is_open).count() as f64 / tiles.len() as f64;
    (
        share,
        sounds
            .iter()
            .all(|sound| is_open(number(&sound["x"]), number(&sound["y"]))),
    )
}

/// The members of the cast that the game's own rules speak of.
fn cast(run: &Value) -> Vec<Value> {
    let rules = run["rules"].as_str().unwrap_or_default();
    let sentences = || rules.split_inclusive('.');
    let kills = |sentence: &str| sentence.contains("kill you");
    let [avoids, collects] = match run["recipe"].as_str().unwrap() {
        "dream" => [true; 2],
        "maze" => [
            sentences().any(kills),
            sentences().any(|it| it.contains("when you collect") && !kills(it)),
        ],
        _ => ["enemies", "powerups"].map(|list| !items(&run[list]).is_empty()),
    };
    let roles = [
        (run["recipe"] != "mine", "player", "play"),
        (avoids, "avoids", "avoid"),
        (collects, "collects", "collect"),
    ];
    let name = |role: &str| run["theme"]["cast"][role].as_str().unwrap();
    let roles = roles.into_iter().filter(|(is_in, ..)| *is_in);
    (roles.map(|(_, role, verb)| format!("the {} to {verb}", name(role)).into())).collect()
}

/// Panics unless every line of the commentary is a known claim, and true. Gives how many there are.
#[track_caller]
pub fn assert_true(run: &Value) -> usize {
    let (theme, story) = (&run["theme"], &run["theme"]["story"]);
    let has = |role: &str, key: &str, text: &str| {
        items(&theme["media"])
            .iter()
            .any(|item| item["role"] == role && item[key] == text)
    };
    let opinion = |name: &str| {
        let person = items(&story["people"])
            .into_iter()
            .find(|person| person["name"] == name);
        person
            .filter(|_| has("picture", "subject", name))
            .map(|person| person["opinion"].as_f64().unwrap_or(0.0))
    };
    let word = |reason: &str, word: &str| theme["word_reason"] == reason && theme["word"] == word;
    let history = items(&run["fitness"]);
    // The scores of the species that ever had one.
    let scores = |generation: usize| -> Vec<f64> {
        let row = history[generation].as_object().unwrap().iter();
        let evolved = row.filter(|(id, _)| history.iter().any(|row| number(&row[id]) > 0.0));
        evolved.map(|(_, score)| number(score)).collect()
    };
    let went = |generations: &str, from: &str, first: &str, last: &str| {
        let from = from.parse::<usize>().unwrap() - 1;
        let is_whole = |at| scores(at).len() == 1 || !scores(at).contains(&0.0);
        let mean = |at| scores(at).iter().sum::<f64>() / scores(at).len() as f64;
        counts(generations, &run["fitness"])
            && (0..history.len()).position(is_whole) == Some(from)
            && says(first, mean(from))
            && says(last, mean(history.len() - 1))
    };
    let names = |list: &str| {
        items(&run[list])
            .into_iter()
            .map(|item| &item["name"])
            .collect::<Vec<_>>()
    };
    let levels = items(&run["levels"]);
    let inputs: Vec<_> = levels
        .iter()
        .chain([&run])
        .flat_map(|level| items(&level["inputs"]))
        .collect();
    type Check<'a> = &'a dyn Fn(&[&str]) -> bool;
    #[rustfmt::skip]
    let claims: &[(&str, Check<'_>)] = &[
        ("I was given the article “*”.", &|b| story["headline"] == b[0] && story["reason"].is_null()),
        ("From a feed of *, I chose the story “*”, because *.", &|b| {
            let reasons = [
                ("opinion shift", "it speaks of * quite differently from what I remember"),
                ("new person", "I had no record of *"), ("new tag", "its tag “*” was new to me"),
                ("new story", "I had not told it before"), ("nothing new", "it came up by lot, as none was new to me"),
            ];
            let (_, why) = reasons.iter().find(|(reason, _)| story["reason"] == *reason).unwrap();
            says(b[0], number(&story["stories"])) && story["headline"] == b[1]
                && b[2] == why.replace('*', story["novelty"].as_str().unwrap_or_default())
        }),
        ("I passed over * that seemed to be of death, abuse or disaster.", &|b| says(b[0], number(&story["skipped"]))),
        ("I was asked for a game about “*”.", &|b| word("given", b[0])),
        ("From the theme “*” I picked the word “*”.", &|b| theme["phrase"] == b[0] && word("picked", b[1])),
        ("Every word of “*” is too common to build on, so I took “*”, which they bring to mind.", &|b| theme["phrase"] == b[0] && word("associated", b[1])),
        ("I took “*” from it as my theme.", &|b| word("story", b[0])),
        ("I could make nothing of “*”, so I drew “*” by lot to think about.", &|b| word("unknown", b[0]) && theme["read_as"] == b[1]),
        ("I understood it as “*”.", &|b| theme["read_as"] == b[0]),
        ("It made me think of *.", &|b| lists(b[0], items(&theme["associations"]).into_iter().take(3))),
        ("My cast is *.", &|b| lists(b[0], &cast(run))),
        ("The title “*” is “*”, with “*” for “*”, which sounds like it.", &|b| run["title"] == b[0] && theme["pun"]["saying"] == b[1] && b[1].to_lowercase().contains(b[3]) && b[0].to_lowercase().contains(&b[2].to_lowercase())),
        ("The subject is grave, so I made no pun, and called it “*”.", &|b| run["title"] == b[0] && theme["title_kind"] == "grave"),
        ("I found no rhyme to pun on, so I called it “*”.", &|b| run["title"] == b[0] && theme["title_kind"] == "plain"),
        ("The words read as pleasant, and of the happy moods the nearest was “*”.", &|b| theme["mood"] == b[0] && number(&theme["sentiment"]) > 0.0),
        ("The words read as unpleasant, and of the unhappy moods the nearest was “*”.", &|b| theme["mood"] == b[0] && number(&theme["sentiment"]) < 0.0),
        ("Of all the moods that I know the nearest was “*”.", &|b| theme["mood"] == b[0] && theme["sentiment"].is_null()),
        ("I composed the music in that mood.", &|_| has("music", "source", "generated")),
        ("I found the music on Openverse by that mood.", &|_| has("music", "source", "openverse")),
        ("I took the music from your folder, by how near its tags are to that mood.", &|_| has("music", "source", "folder")),
        ("No music in your folder is tagged with such a mood, so I took a piece by lot.", &|_| has("music", "source", "folder, by lot")),
        ("For the background I looked for *, because the story names it.", &|b| has("background", "subject", b[0]) && items(&story["countries"]).iter().any(|country| **country == b[0])),
        ("For the background I looked for *, because it is the theme.", &|b| has("background", "subject", b[0]) && theme["word"] == b[0]),
        ("I looked for a happy picture of *, of whom the story speaks well.", &|b| opinion(b[0]) > Some(0.0)),
        ("I looked for an unhappy picture of *, of whom the story speaks ill.", &|b| opinion(b[0]).unwrap() < 0.0),
        ("I looked for a plain picture of *, of whom the story speaks neither well nor ill.", &|b| opinion(b[0]) == Some(0.0)),
        ("I put pictures of “*” before those of other tags, because the story dwells on it.", &|b| story["focus"] == b[0] && has("picture", "subject", b[0])),
        ("I placed * and *; you can reach *% of the pictures' area.", &|b| counts(b[0], &run["arrangement"]["pictures"]) && counts(b[1], &run["arrangement"]["sounds"]) && says(b[2], (100.0 * reach(run).0 + 1e-9).floor())),
        ("I dressed the zones as *.", &|b| lists(b[0], items(&theme["zones"]).into_iter().zip('0'..='9').filter(|(_, digit)| run["zones"].to_string().contains(*digit)).map(|(name, _)| name))),
        ("I mined *, and ranked * first.", &|b| counts(b[0], &run["mechanics"]) && run["mechanics"][0]["name"] == b[1]),
        ("I built * for the game's own moves.", &|b| counts(b[0], &run["levels"]) && levels.iter().all(|level| level["mechanic"] == "none")),
        ("I built * around *.", &|b| counts(b[0], &run["levels"]) && names("levels").iter().all(|name| b[1].contains(name.as_str().unwrap()))),
        ("I joined * by *.", &|b| counts(b[0], &run["rooms"]) && counts(b[1], &run["doorways"])),
        ("The powerups that I hid are *.", &|b| lists(b[0], names("powerups"))),
        ("I evolved it for *, over which the best fitness went from * to *.", &|b| went(b[0], "1", b[1], b[2])),
        ("I evolved it for *; from generation *, the first with a score for every species, the best fitness went from * to *.", &|b| went(b[0], b[1], b[2], b[3])),
        ("With its * it scores *, and *% of random plans win.", &|b| says(b[0], run["params"].as_object().unwrap().len() as f64) && says(b[1], number(&run["score"])) && says(b[2], 100.0 * number(&run["random_success_rate"]))),
        ("When I played it at random, I won *% of the time.", &|b| says(b[0], 100.0 * number(&run["playouts"]["random_win_rate"]))),
        ("I evolved a taste of my own: “*”", &|b| run["taste"]["sentence"] == b[0]),
        ("Only one design passed the check, so that taste had no choice to make.", &|_| counts("1", &run["taste"]["designs"])),
        ("By that taste I chose this design from * that passed the check.", &|b| counts(b[0], &run["taste"]["designs"])),
        ("I played it through, and kept my whole plan as *.", &|b| says(b[0], inputs.len() as f64) && run["plan"].is_array()),
        ("I played it through, and kept the * that I used, which last * frames.", &|b| says(b[0], inputs.len() as f64) && says(b[1], inputs.iter().map(|input| number(&input["frames"])).sum())),
    ];
    let lines = run["commentary"].as_str().unwrap().lines();
    for line in lines.clone() {
        let mut verdicts = claims
            .iter()
            .filter_map(|(pattern, check)| Some(check(&blanks(pattern, line)?)));
        assert_eq!(verdicts.next(), Some(true), "{line}");
    }
    lines.count()
}

#[test]
fn every_recipe_has_a_true_commentary_without_a_theme() {
    let desk = Desk::new();
    for recipe in desk.recipes() {
        let line = match recipe.as_str() {
            "puzzle" => QUICK.to_owned(),
            id => format!("generate {id} --set preset=small"),
        };
        let run = desk.json(&format!("{line} --seed 1"));
        assert!(assert_true(&run) >= 2, "{line}");
        assert!(run["theme"].is_null() && items(&run["credits"]).is_empty());
    }
}

#[test]
fn with_a_theme_it_names_only_the_cast_and_the_zones_that_are_there() {
    let desk = Desk::new();
    for (recipe, end) in [
        ("lander --set preset=small", "the bee to play."),
        ("arcade --set preset=small", "the bee to play."),
        (
            "metroidvania --set preset=small --set enemies=0",
            "to play and the honey to collect.",
        ),
        ("maze --set across=2 --set down=1", "the jellyfish to avoid"),
    ] {
        let run = desk.json(&format!("generate {recipe} --theme bees --seed 10"));
        assert_true(&run);
        assert!(
            run["commentary"].as_str().unwrap().contains(end),
            "{}",
            run["commentary"]
        );
    }
}

#[test]
fn each_way_to_a_theme_word_and_a_title_is_told_truly() {
    let desk = Desk::new();
    desk.write(
        "story.txt",
        "Owls return\nThe owls are back, and all are glad.",
    );
    for (options, claim) in [
        (
            "--theme axolotl --set taste=evolved",
            "I understood it as “salamander”.",
        ),
        (
            "--theme 'the lonely lighthouse'",
            "I picked the word “lighthouse”",
        ),
        ("--theme 'you only get one'", "too common"),
        ("--theme zxqvy", "I could make nothing of"),
        ("--theme death", "I made no pun"),
        (
            "--article story.txt",
            "I was given the article “Owls return”.",
        ),
    ] {
        let run = desk.json(&format!(
            "generate dream --set preset=small --seed 1 {options}"
        ));
        assert!(
            assert_true(&run) >= 8 && run["commentary"].as_str().unwrap().contains(claim),
            "{}",
            run["commentary"]
        );
    }
}

#[test]
fn a_claim_that_the_record_does_not_bear_out_is_caught() {
    let mut run = Desk::new().json("generate dream --set preset=small --seed 1");
    run["inputs"][0]["frames"] = 99.into();
    assert!(std::panic::catch_unwind(|| assert_true(&run)).is_err());
}
