//! A plugin asks level design's own searches about a studio's game.

use std::cell::{Cell, RefCell};
use std::ffi::CStr;

use ludogen_core::job::{Job, Order, Request};
use ludogen_sdk::{
    Answer, Entry, Grid, Host, Judge, Method, Named, Outcome, Question, Recipe, Result, Score,
    Sizes, Species, Status, Table, Text, Trial, Verdict,
};
use ludogen_tests::{jobs, native};

const DASH: u32 = 32;
/// Nobody comes back down through the planks.
const ATTIC: &str = "############
#....#######
#....#######
#====#######
#..........#
#.S...X....#
############";
const BOXES: &str = "########
#......#
#S.$..o#
#......#
########";

#[derive(Clone, Copy)]
struct Asked {
    is_sokoban: bool,
    rows: &'static str,
    method: Method,
    banned: u32,
    merge_px: u32,
    states: u32,
    slice: u64,
}

#[derive(Clone, Debug, PartialEq)]
struct Told {
    answer: Answer,
    /// Columns and rows.
    touched: Vec<(usize, usize)>,
}

// The jobs run on the test's thread.
thread_local! {
    static ASKED: Cell<Asked> = Cell::new(summit("", Method::Fewest));
    static TOLD: RefCell<Option<Told>> = const { RefCell::new(None) };
    static IS_OVER: Cell<bool> = const { Cell::new(false) };
}

fn summit(rows: &str, method: Method) -> Asked {
    Asked {
        is_sokoban: false,
        rows: rows.to_owned().leak(),
        method,
        banned: 0,
        merge_px: 0,
        states: 1_000_000,
        slice: 100_000,
    }
}

fn drawn(room: &str, method: Method) -> Asked {
    summit(&native::studio_room(room), method)
}

impl Asked {
    fn size(&self) -> (usize, usize) {
        (self.rows.find('\n').unwrap(), self.rows.lines().count())
    }

    fn try_ask(self) -> Result<Told> {
        static TABLE: Table = Table::new(c"asker")
            .species(&[Entry::species::<Room>()])
            .recipes(&[
                Entry::recipe::<Asker<false>>(),
                Entry::recipe::<Asker<true>>(),
            ]);
        let (game, recipe) = match self.is_sokoban {
            true => ("sokoban", "test.sokoban"),
            false => ("summit", "test.summit"),
        };
        let mut registry = native::with_studio_game(game, &[]);
        ludogen_ffi::plugins::add(TABLE.plugin(), &mut registry)?;
        ASKED.set(self);
        TOLD.take();
        IS_OVER.set(false);
        let order = Order::Make(Request::new(recipe, 0, ""));
        let mut block = jobs::block(&registry, &order, 1)?;
        block.fill(self.slice.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let mut job = Job::new(&registry, &order, 1, &mut block)?;
        while !IS_OVER.get() {
            job.step(self.slice, None)?;
        }
        Ok(TOLD.take().unwrap())
    }

    fn ask(self) -> Told {
        self.try_ask().unwrap()
    }
}

/// A species whose only member is the room.
struct Room;

impl Named for Room {
    const ID: &'static CStr = c"test.room";
    const HELP: &'static CStr = c"";
}

impl Judge for Room {
    fn sizes(_: &Host<'_>) -> Result<Sizes> {
        Ok(Sizes {
            genome: 1,
            parts: 2048,
            ..Sizes::default()
        })
    }

    fn evaluate(_: &Host<'_>, _: Trial<'_>) -> Result<Outcome> {
        Ok(Outcome::Scored(Score::sound(1.0)))
    }
}

impl Species for Room {
    fn generate(_: &Host<'_>, _: &mut [u8]) -> Result<()> {
        Ok(())
    }

    fn mutate(_: &Host<'_>, _: &mut [u8]) -> Result<()> {
        Ok(())
    }

    fn express(host: &Host<'_>, _: &[u8]) -> Result<()> {
        let asked = ASKED.get();
        let tiles = asked.rows.replace('\n', "");
        host.put_grid("rows", Grid::new(asked.size().0, tiles.as_bytes()));
        Ok(())
    }
}

/// A recipe whose check asks the question, and then replays the proof if there is one.
struct Asker<const SOKOBAN: bool>;

impl<const SOKOBAN: bool> Named for Asker<SOKOBAN> {
    const ID: &'static CStr = [c"test.summit", c"test.sokoban"][SOKOBAN as usize];
    const HELP: &'static CStr = c"";
}

impl<const SOKOBAN: bool> Recipe for Asker<SOKOBAN> {
    const SPECIES: &'static [Text] = &[Text::new(Room::ID)];
    const GAME: &'static CStr = [c"studio.summit", c"studio.sokoban"][SOKOBAN as usize];
}

impl<const SOKOBAN: bool> Judge for Asker<SOKOBAN> {
    fn sizes(_: &Host<'_>) -> Result<Sizes> {
        let asked = ASKED.get();
        Ok(Sizes {
            parts: 16_384,
            search_states: asked.states,
            width: asked.size().0 as u32,
            height: asked.size().1 as u32,
            ..Sizes::default()
        })
    }

    fn evaluate(host: &Host<'_>, _: Trial<'_>) -> Result<Outcome> {
        let asked = ASKED.get();
        if TOLD.with_borrow(Option::is_none) {
            let (width, height) = asked.size();
            let mut bytes = vec![9; width * height];
            let Some(answer) = host.ask(Question {
                method: asked.method,
                banned: asked.banned,
                merge_px: asked.merge_px,
                inputs: Some(c"inputs"),
                touched: Some(&mut bytes),
                ..Question::default()
            }) else {
                return Ok(Outcome::Pending);
            };
            let touched = (0..bytes.len()).filter(|tile| bytes[*tile] != 0);
            let touched = touched.map(|tile| (tile % width, tile / width)).collect();
            TOLD.set(Some(Told { answer, touched }));
        }
        let answer = TOLD.with_borrow(|told| told.as_ref().unwrap().answer);
        if answer.verdict == Some(Verdict::Solvable) && !IS_OVER.get() {
            let Some(replay) = host.ask(Question {
                method: Method::Replay,
                ..Question::default()
            }) else {
                return Ok(Outcome::Pending);
            };
            assert_eq!(
                (replay.status, replay.actions),
                (Status::Won, answer.actions)
            );
        }
        IS_OVER.set(true);
        Ok(Outcome::Scored(Score::sound(1.0)))
    }
}

#[test]
fn novelty_wins_a_room_in_states_that_the_released_search_runs_out_of() {
    let verdict = |method| {
        let asked = Asked {
            states: 100_000,
            ..drawn("summit-drawn", method)
        };
        asked.ask().answer.verdict
    };
    assert_eq!(verdict(Method::Coarse), Some(Verdict::Unknown));
    assert_eq!(verdict(Method::Fewest), Some(Verdict::Solvable));
}

#[test]
fn the_thorough_search_finds_the_win_without_the_dash() {
    let asked = Asked {
        banned: DASH,
        ..drawn("summit-no-dash-needed", Method::Thorough)
    };
    let answer = asked.ask().answer;
    assert_eq!(
        (answer.verdict, answer.fineness),
        (Some(Verdict::Solvable), None)
    );
}

#[test]
fn not_found_says_how_fine_the_search_was() {
    let fineness = |method, merge_px| {
        let asked = Asked {
            merge_px,
            ..summit(&ATTIC.replace(".X.", "#X#"), method)
        };
        let sealed = asked.rows.replace("#..........#", "#....###...#").leak();
        let answer = Asked {
            rows: sealed,
            ..asked
        }
        .ask()
        .answer;
        assert_eq!(answer.verdict, Some(Verdict::NotFound));
        answer.fineness.unwrap()
    };
    let (usual, thorough) = (fineness(Method::Fewest, 0), fineness(Method::Thorough, 0));
    assert_eq!(usual.hold_frames, 6);
    assert_eq!(fineness(Method::Fewest, 2).cell_px, usual.cell_px / 2.0);
    assert_eq!(thorough.cell_px, usual.cell_px / 4.0);
}

#[test]
fn reach_goes_on_past_the_win_and_admits_to_being_cut_short() {
    let told = summit(ATTIC, Method::Reach).ask();
    assert_eq!(told.answer.verdict, Some(Verdict::Solvable));
    // The exit is in column 6, and nobody gets past it.
    for (row, line) in ATTIC.lines().enumerate() {
        for (column, tile) in line.bytes().enumerate() {
            assert_eq!(
                told.touched.contains(&(column, row)),
                tile != b'#' && column <= 6,
                "{column}, {row}"
            );
        }
    }
    let cramped = Asked {
        states: 64,
        ..summit(ATTIC, Method::Reach)
    };
    assert_eq!(cramped.ask().answer.verdict, Some(Verdict::Unknown));
}

#[test]
fn a_traps_tiles_are_touched_and_a_way_out_clears_them() {
    let Told { answer, touched } = summit(ATTIC, Method::Traps).ask();
    assert!(answer.traps >= 1 && answer.verdict.is_none(), "{answer:?}");
    assert!(
        !touched.is_empty() && touched.iter().all(|(_, row)| *row < 3),
        "{touched:?}"
    );

    let Told { answer, touched } = summit(&ATTIC.replace("====", "==.."), Method::Traps).ask();
    assert_eq!((answer.traps, answer.verdict), (0, Some(Verdict::NotFound)));
    assert!(touched.is_empty() && answer.fineness.is_some());
}

#[test]
fn no_answer_depends_on_the_slices_or_on_what_the_block_held() {
    for method in [
        Method::Fewest,
        Method::Thorough,
        Method::Reach,
        Method::Traps,
    ] {
        let asked = summit(ATTIC, method);
        assert_eq!(
            asked.ask(),
            Asked { slice: 97, ..asked }.ask(),
            "{method:?}"
        );
    }
}

#[test]
fn a_discrete_game_is_searched_at_its_own_pace_and_has_no_traps() {
    let answer = |rows: &str, method| {
        let asked = Asked {
            is_sokoban: true,
            ..summit(rows, method)
        };
        asked.ask().answer
    };
    let fewest = answer(BOXES, Method::Fewest);
    assert_eq!((fewest.actions, fewest.frames), (1, 4));
    // Holding a button for six frames would push the box past this goal before turning it.
    let turning = BOXES.replace("$..o#\n#......#", "$...#\n#......#\n#...o..#");
    assert_eq!(
        answer(&turning, Method::Fewest).verdict,
        Some(Verdict::Solvable)
    );
    let cornered = BOXES.replacen("#.", "#$", 1).replace("S.$", "S..");
    assert_eq!(
        answer(&cornered, Method::Thorough).verdict,
        Some(Verdict::Unsolvable)
    );
    assert_eq!(
        answer(BOXES, Method::Traps).verdict,
        Some(Verdict::NotFound)
    );
}

#[test]
fn a_merge_that_is_no_power_of_two_is_refused() {
    let asked = Asked {
        merge_px: 3,
        slice: 1,
        ..summit(ATTIC, Method::Fewest)
    };
    let message = asked.try_ask().unwrap_err().to_string();
    assert!(message.contains("`merge_px` cannot be 3"), "{message}");
}

#[test]
fn a_plugin_with_the_released_shorter_query_makes_the_same_pack() {
    let source = "plugins/dungeon/dungeon.c";
    let released = native::library("released-query", &["-iquote", "tests/frozen/0.1", source]);
    let [old, new] = [released, native::shared_library("ludogen_dungeon")].map(|plugin| {
        let request = Request::new("example.dungeon", 1, "");
        jobs::make(&native::with_plugins(&[plugin]), request).unwrap()
    });
    assert_eq!(old, new);
}
