//! Sound, played by a program of the system's, so that building needs no sound library.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Once, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::console;

/// Names a command to use in their place, or is `off`.
const CHOICE: &str = "LUDOGEN_SOUND";
/// Each with the one extension that it is limited to, if any. The file's path follows.
const PLAYERS: [(&str, Option<&str>); 7] = [
    ("afplay", None),
    ("pw-play", None),
    ("paplay", None),
    ("ffplay -nodisp -autoexit -loglevel quiet", None),
    ("mpv --no-video --really-quiet", None),
    ("aplay -q", Some("wav")),
    (
        "powershell -NoProfile -Command '(New-Object Media.SoundPlayer $env:LUDOGEN_FILE).PlaySync()'",
        Some("wav"),
    ),
];
const POLL: Duration = Duration::from_millis(20);

/// A file, and the player that has it now.
struct PlayingSound {
    file: PathBuf,
    is_looped: bool,
    /// The players that are left to try, from the present one.
    players: Vec<Vec<OsString>>,
    child: Option<(Child, Instant)>,
}

fn choice() -> Option<&'static str> {
    static SET: OnceLock<Option<String>> = OnceLock::new();
    SET.get_or_init(|| std::env::var(CHOICE).ok()).as_deref()
}

impl PlayingSound {
    fn new(file: PathBuf, is_looped: bool) -> Self {
        let suits = |only: &Option<&str>| {
            only.is_none_or(|only| file.extension().is_some_and(|own| own == only))
        };
        let usual = PLAYERS
            .iter()
            .filter(|(_, only)| suits(only))
            .map(|(line, _)| *line);
        let lines: Vec<_> = choice().map_or(usual.collect(), |line| vec![line]);
        let words = lines
            .into_iter()
            .filter_map(shlex::split)
            .filter(|words| !words.is_empty());
        let players = words
            .map(|words| words.into_iter().map(OsString::from).collect())
            .collect();
        Self {
            file,
            is_looped,
            players,
            child: None,
        }
    }

    /// Starts it, or starts it again, as needed. Says whether it goes on.
    fn tend(&mut self) -> bool {
        if let Some((child, began)) = &mut self.child {
            match child.try_wait() {
                Ok(None) => return true,
                // A player that ends at once would otherwise be started without pause.
                Ok(Some(status))
                    if status.success()
                        && self.is_looped
                        && began.elapsed() < Duration::from_secs(1) =>
                {
                    return true;
                }
                Ok(Some(status)) if status.success() && self.is_looped => {}
                Ok(Some(status)) if status.success() => return false,
                _ => drop(self.players.remove(0)),
            }
            self.child = None;
        }
        while let Some(words) = self.players.first() {
            let mut command = Command::new(&words[0]);
            command.args(&words[1..]).env("LUDOGEN_FILE", &self.file);
            // PowerShell would read a path among its arguments as code.
            command.args((words[0] != "powershell").then_some(&self.file));
            match command
                .stdin(Stdio::null())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
            {
                Ok(child) => {
                    self.child = Some((child, Instant::now()));
                    return true;
                }
                Err(_) => drop(self.players.remove(0)),
            }
        }
        static TOLD: Once = Once::new();
        TOLD.call_once(|| {
            console::note(format_args!(
                "no program here can play {}; install ffplay or mpv, or name one in {CHOICE}",
                self.file.display()
            ))
        });
        false
    }
}

impl Drop for PlayingSound {
    fn drop(&mut self) {
        if let Some((child, _)) = &mut self.child {
            let _ = child.kill().and_then(|()| child.wait());
        }
    }
}

/// Plays files until it is dropped.
pub(super) struct Speaker(Option<(Sender<PlayingSound>, JoinHandle<()>)>);

impl Speaker {
    pub fn new() -> Self {
        let (sender, receiver) = mpsc::channel();
        let tend = move || {
            let mut voices = Vec::new();
            loop {
                match receiver.recv_timeout(POLL) {
                    Ok(voice) => voices.push(voice),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
                voices.retain_mut(PlayingSound::tend);
            }
        };
        Self((choice() != Some("off")).then(|| (sender, thread::spawn(tend))))
    }

    pub fn play(&self, file: &Path, is_looped: bool) {
        if let Some((sender, _)) = &self.0 {
            let _ = sender.send(PlayingSound::new(file.into(), is_looped));
        }
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}
