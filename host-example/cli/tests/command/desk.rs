//! A directory of a test's own, to run the command in.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// Won by walking right.
pub const CORRIDOR: &str = "#######\n#.....#\n#S...X#\n#######\n";
/// Won only with a mechanic: the exit is too high to jump to.
pub const SHAFT: &str = "#####\n#..X#\n#...#\n#...#\n#...#\n#...#\n#...#\n#S.^#\n#####\n";
/// One quick level.
pub const QUICK: &str = "generate puzzle --set preset=small --set mechanic=gravity_y:negate \
    --set action_scale=50 --set path_scale=50";

pub struct Desk(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            status: output.status.code(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

impl Ran {
    /// Checks the status, and that standard error has each of these in it.
    #[track_caller]
    pub fn ends(self, status: i32, says: &[&str]) -> Self {
        assert_eq!(self.status, Some(status), "{}", self.err);
        for words in says {
            assert!(self.err.contains(words), "no `{words}` in: {}", self.err);
        }
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).with_file_name("")).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The names in a directory, in order.
    pub fn names(&self, dir: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(dir)).unwrap();
        let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let mut names: Vec<_> = names.collect();
        names.sort();
        names
    }

    /// `line` is split as a shell would.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ludogen"));
        command.args(shlex::split(line).unwrap());
        command.current_dir(&self.0).env("NO_COLOR", "1");
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.command(line).output().unwrap().into()
    }

    /// Runs another program, whose words have spaces between them, and gives what it printed.
    #[track_caller]
    pub fn other(&self, line: &str) -> String {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        let ran = Ran::from(command.args(words).current_dir(&self.0).output().unwrap());
        assert_eq!(ran.status, Some(0), "{line}: {}{}", ran.out, ran.err);
        ran.out
    }

    /// The document of a command that succeeds.
    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.run(&format!("{line} --json")).ends(0, &[]).json()
    }

    /// The recipes that make something from nothing.
    pub fn recipes(&self) -> Vec<String> {
        let listed = self.json("list");
        let ids = listed["recipes"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(|recipe| recipe["id"].as_str());
        let ids = ids.filter(|id| !["check", "fit", "mine", "repair", "solve"].contains(id));
        let ids: Vec<_> = ids.map(String::from).collect();
        assert!(ids.len() >= 6, "{ids:?}");
        ids
    }

    /// Checks that a command is refused as bad input, in these words, and prints no result.
    #[track_caller]
    pub fn refuses(&self, line: &str, says: &[&str]) {
        assert_eq!(self.run(line).ends(2, says).out, "");
    }
}
