//! Searching Openverse without an account, for works that a game may ship and change.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use ludogen_sdk::{Result, fail};
use serde::Deserialize;
use serde_json::Value;

use super::{Credit, MediaKind, Shipped, Use, prepare};
use crate::files::one_line;
use crate::web::{Web, is_url};

/// The most results on a page that a client with no account may ask for.
const PAGE_SIZE: &str = "20";
/// The service gives 12 pages at most. What lies past the first few is seldom to the point.
const MAX_PAGES: u32 = 3;
/// Of one run. The service counts searches by the minute and by the day.
const MAX_SEARCHES: u32 = 16;
/// Of one search.
const MAX_DOWNLOADS: u32 = 3;
/// The largest download, in MiB.
const MAX_SIZE: u64 = 8;
/// The longest `Retry-After` that is waited for, in seconds.
const MAX_WAIT: u64 = 5;
/// A run's searches and downloads begin within this many times the limit for one.
const TIMEOUTS: u32 = 6;
/// Neither non-commercial, share-alike nor no-derivatives.
const LICENCES: &str = "cc0,pdm,by";

#[derive(Deserialize)]
struct Page {
    page_count: u32,
    results: Vec<Value>,
}

#[derive(Deserialize)]
struct OpenverseWork {
    url: String,
    license: String,
    license_version: Option<String>,
    license_url: Option<String>,
    title: Option<String>,
    creator: Option<String>,
    foreign_landing_url: Option<String>,
    mature: Option<bool>,
    filesize: Option<u64>,
    /// In milliseconds.
    duration: Option<u64>,
}

impl OpenverseWork {
    fn credit(&self) -> Credit {
        let text = |text: &Option<String>| one_line(text.as_deref().unwrap_or_default(), 300);
        let name = match self.license.as_str() {
            "cc0" => "CC0",
            "pdm" => "Public Domain Mark",
            _ => "CC BY",
        };
        let title = Some(text(&self.title)).filter(|title| !title.is_empty());
        Credit {
            title: title.unwrap_or_else(|| "Untitled".into()),
            creator: text(&self.creator),
            licence: one_line(
                &format!(
                    "{name} {} {}",
                    text(&self.license_version),
                    text(&self.license_url)
                ),
                300,
            ),
            source: text(&self.foreign_landing_url),
            notice: "",
        }
    }
}

pub struct Openverse<'w> {
    web: &'w Web,
    /// With a slash at its end.
    base: String,
    deadline: Instant,
    searches: u32,
    tried: HashSet<String>,
    is_closed: bool,
}

impl<'w> Openverse<'w> {
    pub fn new(web: &'w Web, base: &str) -> Result<Self> {
        if !is_url(base) {
            fail!(
                BadValue,
                "the address of Openverse, `{base:.120}`, is not an http or https one"
            );
        }
        Ok(Self {
            web,
            base: format!("{}/", base.trim_end_matches('/')),
            deadline: Instant::now() + TIMEOUTS * web.timeout,
            searches: 0,
            tried: HashSet::new(),
            is_closed: false,
        })
    }

    /// An error is one after which the service should be left alone.
    fn page(
        &mut self,
        kind: MediaKind,
        words: &str,
        page: u32,
    ) -> std::result::Result<Page, String> {
        let url = format!(
            "{}v1/{}/",
            self.base,
            if kind == MediaKind::Picture {
                "images"
            } else {
                "audio"
            }
        );
        let page = page.to_string();
        let mut query = vec![
            ("q", words),
            ("license", LICENCES),
            ("page_size", PAGE_SIZE),
            ("page", &page),
        ];
        query.extend((kind == MediaKind::Music).then_some(("category", "music")));
        let mut has_waited = false;
        loop {
            self.searches += 1;
            if self.searches > MAX_SEARCHES {
                return Err(format!("a run makes at most {MAX_SEARCHES} searches"));
            }
            let reply = self
                .web
                .get(&url, &query, MAX_SIZE)
                .map_err(|error| error.to_string())?;
            match (reply.status, reply.retry_after) {
                (200, _) => {
                    return serde_json::from_slice(&reply.body)
                        .map_err(|cause| format!("its answer is not a page of results ({cause})"));
                }
                (429, Some(seconds @ ..=MAX_WAIT)) if !has_waited => {
                    std::thread::sleep(Duration::from_secs(seconds));
                    has_waited = true;
                }
                (429, _) => {
                    return Err("it has had too many requests (status 429); try later".into());
                }
                (status, _) => {
                    let body: Value = serde_json::from_slice(&reply.body).unwrap_or_default();
                    let detail = body
                        .get("detail")
                        .map(|detail| format!(": {:.200}", detail.to_string()));
                    return Err(format!(
                        "it answered with status {status}{}",
                        detail.unwrap_or_default()
                    ));
                }
            }
        }
    }

    fn suits(&self, work: &OpenverseWork, kind: MediaKind) -> bool {
        LICENCES.split(',').any(|licence| licence == work.license)
            && work.mature != Some(true)
            && work.filesize.is_none_or(|bytes| bytes <= MAX_SIZE << 20)
            && (kind != MediaKind::Sound || work.duration.is_none_or(|length| length <= 60_000))
            && (work.url.starts_with("https://") || work.url.starts_with(&self.base))
    }

    fn search(
        &mut self,
        role: Use,
        words: &str,
        notes: &mut Vec<String>,
    ) -> std::result::Result<Option<(Shipped, Credit)>, String> {
        let (deadline, mut downloads) = (self.deadline, 0);
        let in_time = || {
            (Instant::now() < deadline)
                .then_some(())
                .ok_or("it is taking too long")
        };
        for number in 1..=MAX_PAGES {
            in_time()?;
            let page = self.page(role.kind(), words, number)?;
            for work in page
                .results
                .into_iter()
                .filter_map(|work| OpenverseWork::deserialize(work).ok())
            {
                if !self.suits(&work, role.kind()) || !self.tried.insert(work.url.clone()) {
                    continue;
                }
                in_time()?;
                let bytes = self
                    .web
                    .download(&work.url, MAX_SIZE)
                    .map(|reply| reply.body)
                    .map_err(|error| error.to_string());
                match bytes.and_then(|bytes| {
                    prepare(bytes, role).map_err(|why| format!("{:.160}: {why}", work.url))
                }) {
                    Ok(file) => return Ok(Some((file, work.credit()))),
                    Err(why) => notes.push(format!("skipped {why}")),
                }
                downloads += 1;
                if downloads == MAX_DOWNLOADS {
                    return Ok(None);
                }
            }
            if number >= page.page_count {
                break;
            }
        }
        Ok(None)
    }

    /// The first work for these words that can be used, and has not been.
    pub(super) fn find(
        &mut self,
        role: Use,
        words: &str,
        notes: &mut Vec<String>,
    ) -> Option<(Shipped, Credit)> {
        if self.is_closed {
            return None;
        }
        self.search(role, words, notes).unwrap_or_else(|why| {
            self.is_closed = true;
            notes.push(format!("no more media come from Openverse: {why}"));
            None
        })
    }
}
