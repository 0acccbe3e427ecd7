//! The assessment gives the right answers on small drawn levels.

mod platformer;
mod repair;
mod studio;

use ludogen_core::ground::{Part, Parts};
use ludogen_core::job::{Pack, Registry, Request};
use ludogen_core::play::{Tiles, read_level};
use ludogen_tests::jobs::{make, parts};
use ludogen_tests::promises::assert_kept;

/// A game, by its id, and the registry that has it.
struct Checker(Registry<'static>, &'static str);

/// A pack of `check`.
struct Checked(Vec<u8>);

impl Checker {
    fn with_request<T>(&self, rows: &str, settings: &str, act: impl Fn(Request<'_>) -> T) -> T {
        let game = self.0.library().game(self.1).unwrap().info();
        let given = parts(|out| read_level(rows, game, Tiles::Whole, "rows", out)).unwrap();
        let settings = format!("game={}\n{settings}", self.1);
        act(Request::new("check", 0, &settings).given(Parts::read(&given).unwrap()))
    }

    fn check(&self, rows: &str, settings: &str) -> Checked {
        self.with_request(rows, settings, |request| {
            Checked(make(&self.0, request).unwrap())
        })
    }

    /// It verifies, and slices, workers and resuming change nothing.
    fn assert_kept(&self, rows: &str, settings: &str) {
        self.with_request(rows, settings, |request| {
            assert_kept(&self.0, request, 20_000)
        });
    }
}

impl Checked {
    fn parts(&self) -> Parts<'_> {
        Pack::read(&self.0).unwrap().parts()
    }

    fn part(&self, name: &str) -> Part<'_> {
        self.parts().get(name).expect(name)
    }

    fn text(&self, name: &str) -> &str {
        self.part(name).text().unwrap()
    }

    fn number(&self, name: &str, column: &str) -> f64 {
        self.part(name).cell(0, column).unwrap()
    }

    fn difficulty(&self) -> f64 {
        self.number("_", "difficulty")
    }

    fn table(&self, name: &str) -> Vec<Vec<i32>> {
        let rows = self.part(name).rows();
        rows.map(|row| row.map(|cell| cell as i32).collect())
            .collect()
    }

    fn reaches(&self, x: i32, y: i32) -> bool {
        self.part("reach").grid().unwrap().get(x, y) != Some(b'.')
    }

    /// The verdict without a button, the mechanic or a kind of tile.
    fn without(&self, name: &str) -> &str {
        let mut lacks = self.parts().groups("without");
        let lack = lacks.find(|lack| lack.text("name") == Some(name));
        lack.expect(name).text("verdict").unwrap()
    }
}

const NONE: [[i32; 2]; 0] = [];
