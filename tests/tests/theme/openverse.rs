//! The Openverse client and other downloads, against a mock on the loopback interface.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use crate::desk::{Brief, Desk, feed, picture, sound};

/// A status with any more lines of the head, and a body.
type Reply = (&'static str, Vec<u8>);

struct Mock {
    url: String,
    /// The path and query of each request.
    asked: Arc<Mutex<Vec<String>>>,
    /// The lines of every request's head.
    heads: Arc<Mutex<Vec<String>>>,
}

impl Mock {
    /// `answer` gets the mock's address, a request, and how many came before it.
    fn start(answer: fn(&str, &str, usize) -> Reply) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mock = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            asked: Arc::default(),
            heads: Arc::default(),
        };
        let (url, asked, heads) = (mock.url.clone(), mock.asked.clone(), mock.heads.clone());
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let head: Vec<_> = BufReader::new(&stream)
                    .lines()
                    .map_while(Result::ok)
                    .take_while(|line| !line.is_empty())
                    .collect();
                let (url, path) = (url.clone(), head[0].split(' ').nth(1).unwrap().to_owned());
                heads.lock().unwrap().extend(head);
                let before = asked.lock().unwrap().len();
                asked.lock().unwrap().push(path.clone());
                thread::spawn(move || {
                    let (status, body) = answer(&url, &path, before);
                    // With no length stated, a client must count for itself.
                    let head = format!("HTTP/1.1 {status}\r\nConnection: close\r\n\r\n");
                    let _ = stream.write_all(&[head.as_bytes(), &body].concat());
                });
            }
        });
        mock
    }

    fn brief(&self, settings: &str) -> Brief {
        Brief::of(&format!(
            "theme=cat\nonline=yes\nopenverse={}\n{settings}",
            self.url
        ))
        .unwrap()
    }

    fn asked(&self, start: &str) -> Vec<String> {
        self.asked
            .lock()
            .unwrap()
            .iter()
            .filter(|path| path.starts_with(start))
            .cloned()
            .collect()
    }
}

/// Works, each as its file's name and any more of its fields.
fn page(url: &str, pages: u32, works: &[(&str, &str)]) -> Reply {
    let work = |(name, more): &(&str, &str)| {
        let licence = if more.contains("license") {
            ""
        } else {
            r#","license":"by""#
        };
        format!(
            r#"{{"id":"../../x","title":"../{name}","creator":"A museum","license_version":"4.0","foreign_landing_url":"{url}/about","url":"{url}/files/{name}"{licence}{more}}}"#
        )
    };
    let works: Vec<_> = works.iter().map(work).collect();
    let body = format!(
        r#"{{"result_count":240,"page_count":{pages},"page_size":20,"page":1,"results":[{}]}}"#,
        works.join(",")
    );
    ("200 OK", body.into())
}

#[test]
fn it_turns_pages_until_a_work_may_be_used_and_keeps_its_credit() {
    let mock = Mock::start(|url, path, _| match path {
        "/files/good" => ("200 OK", picture(7)),
        "/files/tune" => ("200 OK", sound(2)),
        _ if path.starts_with("/v1/audio/") => {
            page(url, 1, &[("tune", r#","license":"cc0","duration":null"#)])
        }
        _ if path.ends_with("&page=2") => page(url, 12, &[("good", "")]),
        _ => page(
            url,
            12,
            &[
                ("nc", r#","license":"by-nc""#),
                ("adult", r#","mature":true"#),
                ("vast", r#","filesize":99000000"#),
                ("odd", r#","license":7"#),
            ],
        ),
    });
    let brief = mock.brief("");
    assert_eq!(mock.asked("/files/"), ["/files/good", "/files/tune"]);
    let searches = mock.asked("/v1/images/");
    assert_eq!(searches.len(), 2);
    assert!(
        searches[0]
            .replace("%20", "+")
            .ends_with("?q=cat+landscape&license=cc0%2Cpdm%2Cby&page_size=20&page=1"),
        "{searches:?}"
    );
    assert_eq!(
        [brief.media("background")[0].1, brief.media("music")[0].1],
        ["openverse"; 2]
    );
    assert_eq!(
        brief.credits()[0],
        format!("../good | A museum | CC BY 4.0 | {}/about", mock.url)
    );
    assert!(
        brief
            .text("media/0/path")
            .starts_with("media/background-cat-")
    );
}

#[test]
fn it_stops_at_the_last_page_and_after_16_searches() {
    let short = Mock::start(|url, _, _| page(url, 1, &[]));
    assert_eq!(short.brief("").media("music")[0].1, "generated");
    assert_eq!(short.asked("/v1/").len(), 2);
    let endless = Mock::start(|url, _, _| page(url, 500, &[]));
    endless
        .brief("recipe=metroidvania")
        .notes("at most 16 searches");
    assert_eq!(endless.asked("/v1/").len(), 16);
    assert!(
        endless
            .asked("/v1/")
            .iter()
            .all(|path| !path.contains("&page=4"))
    );
}

#[test]
fn it_waits_once_when_told_to_and_leaves_the_service_alone_after_an_error() {
    let busy = Mock::start(|url, _, before| match before {
        0 => ("429 Too Many Requests\r\nRetry-After: 1", Vec::new()),
        _ => page(url, 1, &[]),
    });
    busy.brief("");
    assert!(matches!(&busy.asked("/")[..], [first, again, _] if first == again));
    for (mock, words) in [
        (
            Mock::start(|_, _, _| ("429 Too Many Requests\r\nRetry-After: 3600", Vec::new())),
            "too many requests",
        ),
        (
            Mock::start(|_, _, _| {
                (
                    "401 Unauthorized",
                    br#"{"detail":"page_size may not exceed 20"}"#.into(),
                )
            }),
            "may not exceed 20",
        ),
        (
            Mock::start(|_, _, _| ("500 Oops", b"<html>".into())),
            "status 500",
        ),
        (
            Mock::start(|_, _, _| ("200 OK", b"<html>".into())),
            "not a page of results",
        ),
    ] {
        let brief = mock.brief("");
        brief.notes(words);
        assert_eq!(
            (mock.asked("/").len(), brief.media("music")[0].1),
            (1, "generated")
        );
    }
}

#[test]
fn a_download_that_is_too_large_too_slow_or_no_picture_is_passed_over() {
    let mock = Mock::start(|url, path, _| match path {
        "/files/large" => ("200 OK", vec![0; 9 << 20]),
        "/files/slow" => {
            thread::sleep(Duration::from_secs(60));
            ("200 OK", picture(1))
        }
        "/files/page" => ("200 OK", b"<html>".into()),
        _ if path.starts_with("/v1/images/") => page(
            url,
            1,
            &[("large", ""), ("slow", ""), ("page", ""), ("fourth", "")],
        ),
        _ => page(url, 1, &[]),
    });
    let brief = mock.brief("timeout=2");
    for words in [
        "large: it is over 8 MiB",
        "slow: it took over 2s",
        "page: it is not",
    ] {
        brief.notes(words);
    }
    assert_eq!(
        (mock.asked("/files/").len(), brief.media("background").len()),
        (3, 0)
    );
}

#[test]
fn only_what_is_asked_for_is_fetched() {
    let mock = Mock::start(|_, path, _| match path {
        "/news" => (
            "200 OK",
            feed(&[["Owls return", "They are back.", "Owls"]]).into(),
        ),
        _ => ("404 Not Found", Vec::new()),
    });
    let (desk, url) = (Desk::new(), &mock.url);
    let brief = desk
        .brief(&format!(
            "feed={url}/news,openverse={url},recipe=metroidvania"
        ))
        .unwrap();
    assert_eq!(
        (brief.text("word"), mock.asked("/")),
        ("owl", vec!["/news".to_owned()])
    );
    desk.refuses(&format!("feed={url}/gone"), "status 404");
}

#[test]
fn a_feed_or_an_article_is_read_in_the_charset_that_only_http_gives() {
    let mock = Mock::start(|_, path, _| {
        let text = match path {
            "/feed" => feed(&[["Café opens", "Bees came.", "Bees"]]),
            _ => "Café opens\nBees came.".into(),
        };
        (
            "200 OK\r\nContent-Type: application/rss+xml; charset=\"ISO-8859-1\"",
            text.chars().map(|c| c as u8).collect(),
        )
    });
    for source in ["feed", "article"] {
        let brief = Desk::new().brief(&format!("{source}={}/{source}", mock.url));
        assert_eq!(brief.unwrap().text("story/headline"), "Café opens");
    }
}

#[test]
fn every_request_carries_the_contact_as_text() {
    let mock = Mock::start(|url, path, _| match path.starts_with("/v1/") {
        true => page(url, 1, &[("cat.bmp", "")]),
        false => ("200 OK", picture(9)),
    });
    mock.brief("contact=Ada (ada@example.org)");
    let heads = mock.heads.lock().unwrap().clone();
    let is_ours = |line: &&String| {
        line.to_lowercase().starts_with("user-agent: ludogen/")
            && line.ends_with(r" (Ada \(ada@example.org\))")
    };
    assert!(!mock.asked("/v1/").is_empty() && mock.asked("/v1/") != mock.asked("/"));
    assert_eq!(heads.iter().filter(is_ours).count(), mock.asked("/").len());
    Desk::new().refuses("theme=cat,contact=a\rb", "printable ASCII");
}
