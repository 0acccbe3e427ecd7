//! Plugins written with the SDK: the example, faulty ones, and the checker.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_void};
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use ludogen_core::catalog;
use ludogen_core::ground::{Code, Parts};
use ludogen_core::job::{Pack, Registry, Request, stages};
use ludogen_ffi::plugins;
use ludogen_sdk::abi::{self, LudoButton, LudoCanvas, LudoField, LudoTileKind, Plugin};
use ludogen_sdk::{
    Body, Entry, Game, Grid, Host, Judge, Method, Named, Outcome, Question, Recipe, Result, Row,
    Scene, Score, Sizes, Species, Status, Table, Text, Trial,
};
use ludogen_tests::jobs::{make, parts, verify};
use ludogen_tests::native::{shared_library, with_plugins};
use ludogen_tests::promises;

fn linked(plugin: Plugin) -> Registry<'static> {
    let mut registry = catalog::registry();
    plugins::add(plugin, &mut registry).unwrap();
    registry
}

fn check(plugin: Plugin) -> Result<String> {
    let mut said = String::new();
    plugins::check(plugin, &catalog::registry(), &mut |line| {
        said += &format!("{line}\n")
    })?;
    Ok(said)
}

#[test]
fn a_mined_plugin_modifier_gets_levels_with_pickups_whether_linked_or_loaded() {
    let request = Request::new(
        "puzzle",
        1,
        "levels=1\nworlds=1\npopulation=8\nmodifiers=example.wrap\nfields=x,y",
    );
    let registry = linked(ludogen_extras::TABLE.plugin());
    let pack = make(&registry, request).unwrap();
    assert_eq!(
        make(&with_plugins(&[shared_library("ludogen_extras")]), request).as_ref(),
        Ok(&pack)
    );
    assert_eq!(verify(&registry, &pack), Ok(()));
    assert_eq!(
        verify(&catalog::registry(), &pack).unwrap_err().code(),
        Code::MakerAbsent
    );

    let results = Pack::read(&pack).unwrap().parts();
    let level = stages(results).next().unwrap();
    assert!(level.text("mechanic").unwrap().contains(":example.wrap:"));
    let drawn = parts(|out| registry.run_tool("example.overlay", "", results, out)).unwrap();
    let overlay = Parts::read(&drawn)
        .unwrap()
        .get("levels/0/overlay")
        .unwrap();
    let pairs = overlay.data.iter().zip(level.get("rows").unwrap().data);
    assert_eq!(pairs.filter(|pair| *pair == (&b'o', &b'.')).count(), 3);
}

#[test]
fn puzzles_with_pickups_keep_the_promises() {
    let settings = "preset=small\nmechanic=gravity_y:negate\npickup_states=300";
    promises::assert_kept(
        &linked(ludogen_extras::TABLE.plugin()),
        Request::new("puzzle", 1, settings),
        20_000,
    );
}

#[test]
fn the_checker_passes_both_examples() {
    for (name, species) in [
        ("ludogen_dungeon", "example.cast"),
        ("ludogen_extras", "example.pickups"),
    ] {
        let said = check(plugins::open(&shared_library(name)).unwrap()).unwrap();
        assert!(said.contains(&format!("ok: species `{species}`")), "{said}");
        assert!(said.contains("and it verifies"), "{said}");
    }
}

/// A game, a species and a recipe: a corridor with one spike, which only a long stride clears.
struct Corridor<const FAULT: u8>;

const SOUND: u8 = 0;
const NAN: u8 = 1;
const PANIC: u8 = 2;
const BAD_PART: u8 = 3;
const STATEFUL: u8 = 4;
const OVERRUN: u8 = 5;
const SLUGGISH: u8 = 6;

impl<const FAULT: u8> Named for Corridor<FAULT> {
    const ID: &'static CStr = c"test.corridor";
    const HELP: &'static CStr = c"";
}

impl<const FAULT: u8> Game for Corridor<FAULT> {
    type Level = [u8; 8];
    /// The column, and the stride.
    type State = [u8; 2];
    const SCENE: Option<fn(&[u8; 8], &[u8; 2], &mut dyn Scene)> =
        Some(|_, state, scene| scene.status(format_args!("{state:?}")));
    const BUTTONS: &'static [&'static Row<LudoButton>] = &[&Row::button('R', c"right")];
    const TILES: &'static [&'static Row<LudoTileKind>] = &[
        &Row::tile('.', abi::LUDO_EMPTY, c"floor"),
        &Row::tile('^', abi::LUDO_HAZARD, c"spike"),
        &Row::tile('X', abi::LUDO_EXIT, c"exit"),
    ];
    const FIELDS: &'static [&'static Row<LudoField>] =
        &[&Row::field(c"stride", abi::LUDO_U8, 1, [0.0, 1.0, 4.0]).setting()];

    fn load(host: &Host<'_>, level: &mut [u8; 8]) -> Result<()> {
        level.copy_from_slice(host.grid(c"rows").unwrap().tiles());
        Ok(())
    }

    fn start(_: &[u8; 8], state: &mut [u8; 2]) {
        *state = [0, 1];
    }

    fn step(level: &[u8; 8], [x, stride]: &mut [u8; 2], buttons: u32) -> Status {
        *x = x.saturating_add(*stride * buttons as u8);
        match level.get(usize::from(*x)) {
            Some(b'.') => Status::Playing,
            Some(b'X') => Status::Won,
            _ => Status::Lost,
        }
    }

    fn body(_: &[u8; 8], state: &[u8; 2]) -> Body {
        Body {
            x: 16 * i32::from(state[0]),
            y: 0,
            width: 16,
            height: 16,
        }
    }
}

impl<const FAULT: u8> Judge for Corridor<FAULT> {
    fn sizes(_: &Host<'_>) -> Result<Sizes> {
        Ok(Sizes {
            genome: 1,
            parts: 256,
            search_states: 1,
            width: 8,
            height: 1,
            ..Sizes::default()
        })
    }

    /// The longer a random player lasts, the better.
    fn evaluate(host: &Host<'_>, _: Trial<'_>) -> Result<Outcome> {
        assert!(FAULT != PANIC, "out of cheese");
        let playout = Question {
            method: Method::Playout,
            reaction_frames: if FAULT == SLUGGISH { 121 } else { 1 },
            max_frames: 100,
            ..Question::default()
        };
        Ok(host.ask(playout).map_or(Outcome::Pending, |answer| {
            assert_eq!(answer.status, Status::Lost);
            Outcome::Scored(Score::sound(if FAULT == NAN {
                f64::NAN
            } else {
                f64::from(answer.frames) / 100.0
            }))
        }))
    }
}

impl<const FAULT: u8> Species for Corridor<FAULT> {
    fn generate(host: &Host<'_>, genome: &mut [u8]) -> Result<()> {
        static CALLS: AtomicU8 = AtomicU8::new(0);
        genome[0] = if FAULT == STATEFUL {
            CALLS.fetch_add(1, Relaxed)
        } else {
            host.below(6) as u8
        };
        if FAULT == OVERRUN {
            // SAFETY: only the checker runs this species, and it owns the bytes after a genome.
            unsafe { genome.as_mut_ptr().add(1).write_volatile(0) };
        }
        Ok(())
    }

    fn mutate(host: &Host<'_>, genome: &mut [u8]) -> Result<()> {
        Self::generate(host, genome)
    }

    fn express(host: &Host<'_>, genome: &[u8]) -> Result<()> {
        let mut tiles = *b".......X";
        tiles[1 + usize::from(genome[0]) % 6] = if FAULT == BAD_PART { b'\n' } else { b'^' };
        host.put_grid("rows", Grid::new(8, &tiles));
        Ok(())
    }
}

impl<const FAULT: u8> Recipe for Corridor<FAULT> {
    const SPECIES: &'static [Text] = &[Text::new(Self::ID)];
    const GAME: &'static CStr = Self::ID;
    const DEFAULTS: &'static CStr = c"generations=4";
}

fn corridor<const FAULT: u8>() -> Plugin {
    let table = Table::new(c"corridor")
        .games(const { &[Entry::game::<Corridor<FAULT>>()] })
        .species(const { &[Entry::species::<Corridor<FAULT>>()] })
        .recipes(const { &[Entry::recipe::<Corridor<FAULT>>()] });
    Box::leak(Box::new(table)).plugin()
}

#[test]
fn lent_playouts_keep_the_promises() {
    promises::assert_kept(
        &linked(corridor::<SOUND>()),
        Request::new("test.corridor", 1, ""),
        1000,
    );
}

#[test]
fn a_mechanic_can_switch_a_setting_of_a_plugins_game() {
    let given = parts(|out| out.grid("rows", Grid::new(8, b"...^...X"))).unwrap();
    let request = Request::new(
        "solve",
        0,
        "game=test.corridor\nmechanic=stride:double\nreaction_frames=1",
    );
    let pack = make(
        &linked(corridor::<SOUND>()),
        request.given(Parts::read(&given).unwrap()),
    )
    .unwrap();
    let verdict = |name| Pack::read(&pack).unwrap().parts().text(name).unwrap();
    assert_eq!(
        ["without/verdict", "with/verdict"].map(verdict),
        ["unsolvable", "solvable"]
    );
}

#[test]
fn a_faulty_species_ends_its_job_with_a_status_of_its_own() {
    for (plugin, code, words) in [
        (corridor::<NAN>(), Code::BadFitness, "NaN"),
        (corridor::<PANIC>(), Code::Panic, "out of cheese"),
        (corridor::<SLUGGISH>(), Code::TooLarge, "`reaction_frames`"),
        (corridor::<BAD_PART>(), Code::BadPart, "`rows` is malformed"),
    ] {
        let failure = make(&linked(plugin), Request::new("test.corridor", 1, "")).unwrap_err();
        assert_eq!(failure.code(), code);
        assert!(
            [words, "test.corridor"]
                .iter()
                .all(|words| failure.message().contains(words)),
            "{failure}"
        );
        assert_eq!(check(plugin), Err(failure));
    }
}

#[test]
fn the_checker_finds_hidden_state_and_a_write_past_the_genome() {
    let refusal = |plugin| check(plugin).unwrap_err().to_string();
    assert!(refusal(corridor::<STATEFUL>()).contains("`generate` is not deterministic"));
    assert!(refusal(corridor::<OVERRUN>()).contains("wrote outside its genome of 1 bytes"));
}

#[test]
fn a_plugin_that_is_refused_adds_nothing() {
    let mut registry = catalog::registry();
    let other = linked(corridor::<SOUND>());
    registry
        .add_recipe(other.recipe("test.corridor").unwrap())
        .unwrap();
    assert_eq!(
        plugins::add(corridor::<SOUND>(), &mut registry)
            .unwrap_err()
            .code(),
        Code::Duplicate
    );
    assert!(registry.one_species("test.corridor").is_err());
}

/// Furnishes the corridor, and cannot do without a finished one.
struct Lamp;

impl Named for Lamp {
    const ID: &'static CStr = c"test.lamp";
    const HELP: &'static CStr = c"";
}

impl Judge for Lamp {
    fn sizes(_: &Host<'_>) -> Result<Sizes> {
        Ok(Sizes {
            genome: 1,
            ..Sizes::default()
        })
    }

    fn evaluate(host: &Host<'_>, _: Trial<'_>) -> Result<Outcome> {
        assert!(host.part(c"title").is_some(), "the design is not finished");
        Ok(Outcome::Scored(Score::sound(1.0)))
    }
}

impl Species for Lamp {
    const JOINS: &'static CStr = c"test.corridor";
    const FURNISHES: bool = true;

    fn generate(_: &Host<'_>, _: &mut [u8]) -> Result<()> {
        Ok(())
    }

    fn mutate(_: &Host<'_>, _: &mut [u8]) -> Result<()> {
        Ok(())
    }

    fn express(_: &Host<'_>, _: &[u8]) -> Result<()> {
        Ok(())
    }
}

#[test]
fn the_checker_gives_a_furnishing_species_a_finished_design() {
    static LAMP: Table = Table::new(c"lamp").species(&[Entry::species::<Lamp>()]);
    let mut said = String::new();
    let base = linked(corridor::<SOUND>());
    plugins::check(LAMP.plugin(), &base, &mut |line| said += line).unwrap();
    assert!(said.contains("ok: species `test.lamp`"), "{said}");
}

#[test]
fn a_game_draws_on_the_longer_canvas_of_a_later_host() {
    #[repr(C)]
    struct Later(LudoCanvas, u64);
    unsafe extern "C" fn count(lines: *mut c_void, _: *const c_char) {
        // SAFETY: it is the counter below.
        unsafe { *lines.cast::<u32>() += 1 };
    }
    let mut lines = 0u32;
    let known = LudoCanvas {
        size: size_of::<Later>() as u32,
        user: (&raw mut lines).cast(),
        status: Some(count),
        ..LudoCanvas::EMPTY
    };
    let (canvas, zeros) = (Later(known, 1), [0u64; 1]);
    // SAFETY: the plugin has one game, whose level and state are any 8 bytes.
    unsafe {
        let draw = (**(*corridor::<SOUND>().table()).games).scene.unwrap();
        let bytes = zeros.as_ptr().cast();
        draw(
            std::ptr::null_mut(),
            bytes,
            bytes,
            (&raw const canvas).cast(),
        );
    }
    assert_eq!(lines, 1);
}
