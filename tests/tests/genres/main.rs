//! The `arcade` and `maze` recipes: their rules, their checks, and what users draw for them.

mod arcade;
mod maze;

use ludogen_core::catalog;
use ludogen_core::ground::{Budget, Code, Grid, Parts, PartsBuf, Result};
use ludogen_core::job::{Pack, Player, Request};
use ludogen_core::play::{Input, Status};
use ludogen_tests::jobs::{make, parts, resealed, verify};
use ludogen_tests::promises::assert_kept;

const SMALL: &str = "preset=small";
const RECIPES: [&str; 2] = ["arcade", "maze"];
/// Several times the work of a small job.
const QUICKLY: &str = "max_work=3000000";

/// A pack, which verifies.
fn generate(recipe: &str, seed: u64, settings: &str, given: &[u8]) -> Result<Vec<u8>> {
    let request = Request::new(recipe, seed, settings).given(Parts::read(given)?);
    let pack = make(&catalog::registry(), request)?;
    verify(&catalog::registry(), &pack).expect("what is delivered verifies");
    Ok(pack)
}

fn results(pack: &[u8]) -> Parts<'_> {
    Pack::read(pack).unwrap().parts()
}

fn rows(pack: &[u8]) -> Grid<'_> {
    results(pack).get("rows").unwrap().grid().unwrap()
}

fn draw(name: &str, rows: &[&str], out: &mut PartsBuf<'_>) -> Result<()> {
    out.grid(name, Grid::new(rows[0].len(), rows.concat().as_bytes()))
}

fn drawing(name: &str, rows: &[&str]) -> Vec<u8> {
    parts(|out| draw(name, rows, out)).unwrap()
}

/// Why a recipe gives up on a drawing, which it must do within a little work.
fn refusal(recipe: &str, name: &str, rows: &[&str]) -> String {
    let error = generate(recipe, 1, QUICKLY, &drawing(name, rows)).unwrap_err();
    assert!(!error.message().contains("max_work"), "{error}");
    error.to_string()
}

/// The parts of the level and layout species that give these rows.
fn plan(rows: &[&str], glyphs: &str, out: &mut PartsBuf<'_>) -> Result<()> {
    let (tiles, width) = (rows.concat(), rows[0].len());
    let bare = tiles.replace(char::is_alphabetic, ".");
    out.grid("plan/level", Grid::new(width, bare.as_bytes()))?;
    let things = tiles
        .char_indices()
        .filter_map(|(at, tile)| Some([1 << glyphs.find(tile)?, at % width, at / width]));
    out.table(
        "plan/layout",
        "thing,x,y",
        things.flatten().map(|cell| cell as f64),
    )
}

/// What only the recipe's check makes of a design.
fn judge(recipe: &str, given: &[u8]) -> Result<Vec<u8>> {
    let species = catalog::registry().recipe(recipe)?.info().species.join(",");
    generate(recipe, 0, &format!("fixed={species}\nattempts=1"), given)
}

/// How a stage stands after some inputs, and the tile that the player is on.
fn play(stage: Parts<'_>, inputs: impl IntoIterator<Item = Input>) -> (Status, (i32, i32)) {
    let registry = catalog::registry();
    let mut block = vec![0; Player::bytes_needed(registry.library(), stage).unwrap() / 8];
    let mut player = Player::new(registry.library(), stage, &mut block).unwrap();
    let ending = player.drive(|game| game.play(inputs, &mut Budget::unlimited(), |_, _| {}));
    let (body, tile) = (player.body(), player.game().tile_units);
    (
        ending.status,
        (
            (body.x + body.width / 2) / tile,
            (body.y + body.height / 2) / tile,
        ),
    )
}

/// How a result's own game stands after one of its tables of inputs.
fn replay(pack: &[u8], name: &str) -> Status {
    let table = results(pack).get(name).unwrap();
    let cell = |row, column| table.cell(row, column).unwrap();
    let input = |row| Input::new(cell(row, "hold") as u16, false, cell(row, "frames") as u32);
    play(results(pack), (0..table.rows().len()).map(input)).0
}

/// Why a pack fails once some bytes of one part are overwritten.
fn forgery(pack: &[u8], name: &str, offset: usize, bytes: &[u8]) -> String {
    let data = results(pack).get(name).unwrap().data;
    let start = data.as_ptr().addr() - pack.as_ptr().addr() + offset;
    let edits = (start..).zip(bytes);
    let forged = edits.fold(pack.to_vec(), |pack, (at, byte)| resealed(&pack, at, *byte));
    let error = verify(&catalog::registry(), &forged).unwrap_err();
    assert_eq!(error.code(), Code::CheckFailed, "{error}");
    error.to_string()
}

#[test]
fn workers_slices_and_checkpoints_change_nothing() {
    for recipe in RECIPES {
        assert_kept(&catalog::registry(), Request::new(recipe, 1, SMALL), 2000);
    }
}

#[test]
fn the_proof_wins_the_game_that_a_player_loads() {
    for (recipe, seed) in RECIPES
        .into_iter()
        .flat_map(|recipe| (0..5).map(move |seed| (recipe, seed)))
    {
        let pack = generate(recipe, seed, SMALL, &[]).unwrap();
        assert_eq!(replay(&pack, "inputs"), Status::Won, "{recipe} {seed}");
    }
}

#[test]
fn a_pack_whose_rows_or_words_are_not_its_design_s_fails() {
    for recipe in RECIPES {
        let pack = generate(recipe, 2, SMALL, &[]).unwrap();
        for (name, byte) in [("rows", b"."), ("rules", b"?"), ("proved", b"?")] {
            assert_eq!(
                forgery(&pack, name, 0, byte),
                format!("`{name}` is not what the design gives")
            );
        }
    }
}

#[test]
fn the_published_methods_are_marked_unproved_and_verify_even_when_unwon() {
    for (recipe, seed) in RECIPES
        .into_iter()
        .flat_map(|recipe| (0..4).map(move |seed| (recipe, seed)))
    {
        let pack = generate(
            recipe,
            seed,
            "preset=paper\npopulation=6\ngenerations=3",
            &[],
        )
        .unwrap();
        assert!(
            results(&pack)
                .text("proved")
                .unwrap()
                .starts_with("Unproved")
        );
    }
}

#[test]
fn a_result_s_parts_can_seed_every_species_or_fix_its_level() {
    for recipe in RECIPES {
        let first = generate(recipe, 3, SMALL, &[]).unwrap();
        let given = results(&first).bytes();
        let species = catalog::registry()
            .recipe(recipe)
            .unwrap()
            .info()
            .species
            .join(",");
        // Alone with one mutant, the given design can only be kept or bettered.
        let seeded = format!("{SMALL}\nseeded={species}\npopulation=2\ngenerations=3\nattempts=1");
        generate(recipe, 4, &seeded, given).unwrap();

        let fixed = generate(recipe, 4, &format!("{SMALL}\nfixed={recipe}.level"), given).unwrap();
        let [before, after] = [&first, &fixed].map(|pack| results(pack));
        assert_eq!(before.get("plan/level"), after.get("plan/level"));
        assert_ne!(before.get("plan/layout"), after.get("plan/layout"));
    }
}

#[test]
fn every_drawn_tile_is_kept_and_the_free_ones_are_filled() {
    for (recipe, thing) in [("arcade", 'g'), ("maze", 'o')] {
        let mut drawn = vec!["?".repeat(30); 20];
        drawn[8].replace_range(12..18, "......");
        drawn[9].replace_range(12..18, &format!(".S##.{thing}"));
        drawn[10].replace_range(12..18, "......");
        let drawn: Vec<_> = drawn.iter().map(String::as_str).collect();
        let pack = generate(recipe, 1, SMALL, &drawing("keep", &drawn)).unwrap();
        let tiles = rows(&pack).tiles();
        assert_eq!(tiles.len(), 600);
        for (kept, tile) in drawn.concat().bytes().zip(tiles) {
            let is_furnished = kept == b'.' && tile.is_ascii_alphabetic();
            assert!(
                *tile != b'?' && (kept == b'?' || kept == *tile || is_furnished),
                "{recipe}"
            );
        }
        assert_eq!(tiles.iter().filter(|tile| **tile == thing as u8).count(), 1);
    }
}

#[test]
fn bad_templates_are_refused_with_the_reason() {
    for recipe in RECIPES {
        let why = |rows: &[&str]| refusal(recipe, "templates", rows);
        assert!(why(&["####", "#..#", "#..#", "####"]).contains("the templates cannot connect"));
        let pocket = [".....", ".###.", ".#.#.", ".###.", "....."];
        assert!(why(&pocket).contains("each has floor that is walled in"));
        assert!(why(&["....", "....", "....", "....", "...."]).contains("each needs 4 rows"));
        assert!(why(&["....", ".S..", "....", "...."]).contains("template 1, row 2: 'S'"));
    }
}

#[test]
fn a_template_with_a_sealed_pocket_is_left_out() {
    let pocket = [".....", ".###.", ".#.#.", ".###.", "....."];
    let cup = [".....", ".###.", ".#.#.", ".#.#.", "....."];
    let given = drawing("templates", &[pocket, cup].concat());
    for seed in 1..=4 {
        let pack = generate("arcade", seed, "preset=small\nwidth=17\nheight=12", &given).unwrap();
        let is_wall = |x, y| rows(&pack).get(x, y) == Some(b'#');
        // Inside the border are three templates by two. A cup has one gap in its ring, however turned.
        for (x, y) in [3, 8, 13].into_iter().flat_map(|x| [(x, 3), (x, 8)]) {
            let around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
            let walls = around.into_iter().filter(|(x, y)| is_wall(*x, *y)).count();
            assert_eq!((is_wall(x, y), walls), (false, 3), "seed {seed}: {x}, {y}");
        }
    }
}

#[test]
fn a_kept_level_past_the_limits_is_refused() {
    for (recipe, thing) in [("arcade", "r"), ("maze", "p")] {
        assert!(refusal(recipe, "keep", &["S...", "...."]).contains("each side must be from 6"));
        let crowd = thing.repeat(6);
        let why = refusal(recipe, "keep", &[crowd.as_str(); 6]);
        assert!(why.contains("the limit is 15"), "{why}");
    }
}
