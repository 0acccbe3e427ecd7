//! Briefs from words and phrases.

use crate::desk::{Brief, Desk};

/// Themes of public game jams, and then animals, jobs and things.
const THEMES: &str = "you only get one|beneath the surface|connected worlds|entire game on one screen|\
    an unconventional weapon|you are the monster|growing|shapeshift|ancient technology|one room|\
    a small world|running out of power|the more you have, the worse it is|running out of space|\
    sacrifices must be made|your life is currency|start with nothing|keep it alive|stuck in a loop|\
    deeper and deeper|unstable|delay the inevitable|every 10 seconds|harvest|delivery|\
    limited space|summoning|tiny creatures|roots|ritual|\
    cat|penguin|shark|bee|wolf|octopus|musician|kid|doctor|pirate|farmer|astronaut|teacher|chef|\
    robot|volcano|cheese|library|winter|train";

/// Fifty more, which were first run when the lexicon and its rules were finished.
const LATER: &str = "escape|alone|evolution|minimalism|islands|exploration|caverns|infection|\
    enemies as weapons|light and darkness|build the level you play|advancing wall of doom|\
    chain reaction|moon|guardian|preparation|time|swarms|weird and unexpected|discovery|\
    joined together|out of control|roles reversed|built to scale|waves|transmission|repair|\
    what home means to you|lost and found|bubble|\
    dog|elephant|owl|frog|spider|horse|lawyer|firefighter|painter|nurse|soldier|wizard|plumber|\
    baker|desert|coffee|castle|guitar|rain|bicycle";

fn brief(phrase: &str) -> Brief {
    Brief::of(&format!("theme={phrase}")).unwrap()
}

/// `--nocapture` prints the briefs, for a reader to judge.
#[test]
#[ignore = "slow; .ci/checks/themes runs it"]
fn nine_themes_in_ten_get_a_known_word_a_pictured_cast_and_a_pun() {
    [THEMES, LATER]
        .into_iter()
        .for_each(assert_45_of_50_are_full);
}

fn assert_45_of_50_are_full(themes: &str) {
    let themes: Vec<_> = themes.split('|').collect();
    let is_full = |theme: &&&str| {
        let brief = brief(theme);
        let keys = "word cast/player cast/avoids cast/collects cast/ability mood title pun/saying";
        let texts: Vec<_> = keys.split(' ').map(|key| brief.text(key)).collect();
        println!("{theme}: {}", texts.join(" | "));
        assert!(texts[1] != texts[2] && texts[2] != texts[3] && texts[1] != texts[3]);
        let is_pictured = |role: &&str| brief.media(role)[0].1 == "built in";
        brief.text("word_reason") != "unknown"
            && brief.text("title_kind") == "pun"
            && ["player", "enemy", "pickup"].iter().all(is_pictured)
    };
    let full = themes.iter().filter(is_full).count();
    println!("{full} of {}", themes.len());
    assert!(themes.len() == 50 && full >= 45);
}

#[test]
fn a_seed_gives_one_brief() {
    let brief = |seed| Brief::of(&format!("theme=deep sea\nrecipe=maze\nseed={seed}")).unwrap();
    assert!(brief(u64::MAX) == brief(u64::MAX) && brief(1) != brief(2));
}

#[test]
fn accents_capitals_endings_and_emoji_are_understood() {
    for (phrase, word) in [
        ("Café", "cafe"),
        ("cafe\u{301}", "cafe"),
        ("THE PIRATES!", "pirate"),
        ("🐙", "octopus"),
    ] {
        assert_eq!(brief(phrase).text("word"), word);
    }
}

#[test]
fn an_unknown_word_in_any_script_is_the_title_and_is_owned_up_to() {
    for (phrase, title) in [
        ("zxqvy", "Zxqvy"),
        ("кошка", "Кошка"),
        ("猫の夢", "猫の夢"),
        ("बिल्ली", "बिल्ली"),
    ] {
        let brief = brief(phrase);
        assert_eq!(
            [brief.text("word_reason"), brief.text("title")],
            ["unknown", title]
        );
        assert_eq!(brief.media("enemy").len(), 1);
        brief.notes("drawn by lot");
    }
}

#[test]
fn a_grave_theme_gets_no_pun() {
    let brief = brief("death");
    assert_eq!(
        [brief.text("title"), brief.text("title_kind")],
        ["Death", "grave"]
    );
}

#[test]
fn a_theme_with_no_words_or_too_many_is_refused() {
    let desk = Desk::new();
    desk.refuses("theme=", "no words");
    desk.refuses("theme=?! ...", "no words");
    desk.refuses(
        &format!("theme={}", "cat ".repeat(60)),
        "at most 200 characters",
    );
}

#[test]
fn a_compound_is_one_thing() {
    for (phrase, word, entry) in [
        ("ice cream", "ice cream", "dessert"),
        ("Ice-Creams", "ice cream", "dessert"),
        ("the last polar bear", "polar bear", "bear"),
    ] {
        let brief = brief(phrase);
        assert_eq!([brief.text("word"), brief.text("read_as")], [word, entry]);
    }
}
