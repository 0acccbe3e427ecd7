//! Feeds, articles and the memory file.

use std::fs;

use crate::desk::{Desk, feed};

const PRAISE: [&str; 3] = [
    "Engine wins a prize",
    "Ada Lovelace is brilliant, and wins praise.",
    "Engines",
];
const BLAME: [&str; 3] = [
    "Engine stalls",
    "Ada Lovelace failed, and is blamed for a terrible mess.",
    "Engines",
];
const PERSON: [&str; 3] = [
    "Fossil found",
    "The bones were dug up by Mary Anning.",
    "Engines",
];
const TAG: [&str; 3] = [
    "Bees swarm",
    "A hive has moved into the belfry.",
    "Engines,Bees",
];
const STORY: [&str; 3] = ["Engine is oiled", "The gears turn again.", "Engines"];
const GRAVE: [&str; 3] = [
    "Three killed in a storm",
    "Charles Babbage was there.",
    "Weather",
];

fn told(desk: &Desk, seed: u64) -> [String; 2] {
    let brief = desk.brief(&format!("feed=@feed.xml,seed={seed}")).unwrap();
    ["story/headline", "story/reason"].map(|key| brief.text(key).to_owned())
}

#[test]
fn stories_come_by_opinion_shift_then_new_person_then_new_tag_then_new_story() {
    let desk = Desk::new();
    assert_eq!(
        told(desk.write("feed.xml", feed(&[PRAISE])), 0),
        [PRAISE[0], "new person"]
    );
    desk.write(
        "feed.xml",
        feed(&[PRAISE, STORY, GRAVE, TAG, BLAME, PERSON]),
    );
    for (story, reason) in [
        (BLAME, "opinion shift"),
        (PERSON, "new person"),
        (TAG, "new tag"),
        (STORY, "new story"),
    ] {
        assert_eq!(told(&desk, 0), [story[0], reason]);
    }
    let mut last = STORY[0].to_owned();
    for _ in 0..4 {
        let [headline, reason] = told(&desk, 0);
        assert!(reason == "nothing new" && headline != last && headline != GRAVE[0]);
        last = headline;
    }
}

#[test]
fn a_grave_story_is_told_only_if_allowed_and_then_with_no_pun() {
    let desk = Desk::new();
    desk.write("feed.xml", feed(&[GRAVE]))
        .write("article.txt", GRAVE[0]);
    for source in ["feed=@feed.xml", "article=@article.txt"] {
        desk.refuses(source, "death, abuse or disaster");
        assert_eq!(
            desk.brief(&format!("{source},grave=yes"))
                .unwrap()
                .text("title_kind"),
            "grave"
        );
    }
}

#[test]
fn atom_markup_and_other_encodings_give_the_same_story() {
    let rss = feed(&[[
        "Café &amp; bees",
        "<![CDATA[<p>Honey from <a href='https://example.org/x'>France</a>.</p>]]>",
        "Bees",
    ]]);
    let latin = rss
        .replace("?>", " encoding=\"ISO-8859-1\"?>")
        .chars()
        .map(|c| c as u8)
        .collect();
    let atom = "<feed xmlns='http://www.w3.org/2005/Atom'><entry><title>Café &amp; bees</title><category term='Bees'/>\
        <content type='html'>&lt;p>Honey from France.&lt;/p></content></entry></feed>";
    let windows = format!("\u{feff}{}", rss.replace('\n', "\r\n"));
    let prefixed = (atom.replace("</", "\0").replace('<', "<a:"))
        .replace('\0', "</a:")
        .replace("xmlns", "xmlns:a");
    let borrowing = rss.replace(
        "<category>",
        "<a:title xmlns:a='http://www.w3.org/2005/Atom'>Other</a:title><category>",
    );
    let named = rss.replace("?>", " encoding=\"UTF-16\"?>");
    let wide =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    for bytes in [
        wide(&windows, u16::to_le_bytes),
        wide(&format!("\u{feff}{named}"), u16::to_be_bytes),
        wide(&format!("\u{feff}{prefixed}"), u16::to_le_bytes),
        wide(&named, u16::to_le_bytes),
        named.into(),
        prefixed.into(),
        borrowing.into(),
        rss.into_bytes(),
        latin,
        atom.into(),
        windows.into(),
    ] {
        let brief = Desk::new()
            .write("feed.xml", bytes)
            .brief("feed=@feed.xml")
            .unwrap();
        let seen = ["story/headline", "story/countries/0", "story/focus", "word"]
            .map(|key| brief.text(key));
        assert_eq!(seen, ["Café & bees", "France", "Bees", "bee"]);
    }
}

#[test]
fn an_article_is_read_as_text_markdown_html_or_utf_16() {
    let plain = "Owls return\n\nTags: Owls, Forests\nThe owls are back in Wales.\n";
    let html = "<!doctype html><title>Site</title><nav>Home</nav><h1>Owls return</h1><p>The owls are back in Wales.</p>";
    let wide = format!("\u{feff}{plain}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [
        plain.into(),
        format!("# {plain}").into_bytes(),
        "---\ndate: today\ntitle: 'Owls return'\ntags: [Owls]\n---\nThe owls are back in Wales."
            .into(),
        html.into(),
        wide,
    ] {
        let brief = Desk::new()
            .write("story", bytes)
            .brief("article=@story")
            .unwrap();
        let seen = ["story/headline", "story/countries/0", "word"].map(|key| brief.text(key));
        assert_eq!(seen, ["Owls return", "Wales", "owl"]);
    }
}

#[test]
fn a_malformed_feed_is_refused_and_nothing_is_remembered() {
    let (desk, whole) = (Desk::new(), feed(&[PRAISE, STORY]));
    for text in [
        "",
        "<html><body>Hello</body></html>",
        "{\"items\": []}",
        &whole[..whole.len() - 60],
    ] {
        desk.write("feed.xml", text)
            .refuses("feed=@feed.xml", "not a well-formed RSS or Atom feed");
    }
    desk.write("feed.xml", feed(&[]))
        .refuses("feed=@feed.xml", "no stories");
    desk.write("feed.xml", whole)
        .refuses("feed=@feed.xml,assets=@nowhere", "no such folder");
    desk.write("empty.txt", " \n")
        .refuses("article=@empty.txt", "no words");
    desk.refuses("feed=@absent.xml", "absent.xml");
    assert!(!desk.path("memory.json").exists());
}

#[test]
fn a_damaged_memory_file_is_named_and_left_as_it_is() {
    let desk = Desk::new();
    told(desk.write("feed.xml", feed(&[PRAISE, STORY])), 0);
    let whole = fs::read_to_string(desk.path("memory.json")).unwrap();
    let later = whole.replace("\"version\": 1", "\"version\": 2, \"places\": []");
    for (bytes, words) in [
        (&whole.as_bytes()[..40], "damaged"),
        (b"{}", "damaged"),
        (b"\xff\0", "damaged"),
        (later.as_bytes(), "version 2"),
    ] {
        desk.write("memory.json", bytes)
            .refuses("feed=@feed.xml", words);
        assert_eq!(fs::read(desk.path("memory.json")).unwrap(), bytes);
    }
}

#[test]
fn runs_that_share_a_memory_file_at_once_each_tell_another_story() {
    let desk = Desk::new();
    desk.write("feed.xml", feed(&[PRAISE, STORY, TAG, PERSON]));
    let mut headlines = std::thread::scope(|scope| {
        [(); 4]
            .map(|()| scope.spawn(|| told(&desk, 0)))
            .map(|run| run.join().unwrap()[0].clone())
    });
    headlines.sort();
    assert!(headlines.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn names_typed_into_the_memory_file_are_known_in_any_spelling() {
    let desk = Desk::new();
    let memory = r#"{"version": 1, "headlines": [], "tags": [" ENGINES"],
        "people": {"Mary Anning": {"opinion": 0, "stories": 0}}}"#;
    desk.write("feed.xml", feed(&[PERSON]))
        .write("memory.json", memory);
    assert_eq!(told(&desk, 0), [PERSON[0], "new story"]);
}
