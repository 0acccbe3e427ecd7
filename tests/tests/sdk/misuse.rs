//! Safe Rust that misuses the core gets an error or a plain panic.

use std::ffi::CStr;
use std::fmt::Arguments;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

use ludogen_core::evolve::{Crew, Slots};
use ludogen_core::ground::{Arena, Budget, Code, Grid, Parts, Scratch};
use ludogen_core::job::Request;
use ludogen_core::play::{Field, Game, Modifier, ModifierInfo};
use ludogen_sdk::{
    Camera, Entry, Host, Judge, Named, Outcome, Question, Recipe, Result, Scene, Score, Shape,
    Sizes, Species, Table, Text, Trial,
};
use ludogen_tests::jobs::{Threads, make, parts};

use crate::walker::{SOUND, registry};

pub const CORRIDOR: &[u8] = b"########S...X########";

pub fn loaded(game: &dyn Game) -> Vec<u64> {
    let rows = parts(|out| out.grid("rows", Grid::new(7, CORRIDOR))).unwrap();
    let mut level = vec![0; game.level_words(7, 3)];
    let design = Parts::read(&rows).unwrap().into();
    game.load(&design, &mut level).unwrap();
    level
}

fn panic_of<T>(work: impl FnOnce() -> T) -> Option<String> {
    let panic = catch_unwind(AssertUnwindSafe(work)).err()?;
    let text = panic.downcast_ref::<&str>().map(|text| text.to_string());
    text.or(panic.downcast_ref::<String>().cloned())
}

struct Faulty;

impl Scene for Faulty {
    fn camera(&mut self, _: Camera) {}

    fn shape(&mut self, shape: Shape<'_>) {
        assert!(shape.tag != "rock", "the host's own bug");
    }

    fn status(&mut self, _: Arguments<'_>) {}
}

#[test]
fn a_level_that_is_short_or_forged_is_a_panic_in_every_function() {
    let registry = registry::<SOUND>();
    let game = registry.library().game("test.walker").unwrap();
    let whole = loaded(game);
    let mut forged = whole.clone();
    // The game's own bytes start with its count of tiles.
    forged[1 + CORRIDOR.len().div_ceil(8)] = 1 << 30;
    type Call<'a> = &'a dyn Fn(&[u64]);
    let calls: [Call<'_>; 7] = [
        &|level| game.start(level, &mut [0]),
        &|level| _ = game.step(level, &mut [0], 0),
        &|level| _ = game.body(level, &[0]),
        &|level| _ = game.is_legal(level, &[0]),
        &|level| _ = game.hint(level, &[0]),
        &|level| _ = game.rate(&Parts::default().into(), level),
        &|level| game.scene(level, &[0], &mut Faulty),
    ];
    for call in calls {
        assert_eq!(panic_of(|| call(&whole)), None);
        for level in [&whole[..whole.len() - 1], &[0], &[], &forged] {
            assert!(panic_of(|| call(level)).is_some());
        }
    }
}

#[test]
fn a_panic_in_the_hosts_scene_comes_out_of_the_games_drawing() {
    let registry = registry::<SOUND>();
    let game = registry.library().game("test.walker").unwrap();
    let rows = parts(|out| out.grid("rows", Grid::new(3, b"SrX"))).unwrap();
    let mut level = vec![0; game.level_words(3, 1)];
    game.load(&Parts::read(&rows).unwrap().into(), &mut level)
        .unwrap();
    let panic = panic_of(|| game.scene(&level, &[0], &mut Faulty));
    assert_eq!(panic.as_deref(), Some("the host's own bug"));
}

/// A species that has the host search a level under the host's own modifier, which panics.
struct Asker;

impl Named for Asker {
    const ID: &'static CStr = c"test.asker";
    const HELP: &'static CStr = c"";
}

impl Judge for Asker {
    fn sizes(_: &Host<'_>) -> Result<Sizes> {
        Ok(Sizes {
            genome: 1,
            parts: 1024,
            search_states: 100,
            width: 7,
            height: 3,
            ..Sizes::default()
        })
    }

    fn evaluate(host: &Host<'_>, _: Trial<'_>) -> Result<Outcome> {
        let answer = host.ask(Question::default());
        Ok(answer.map_or(Outcome::Pending, |_| Outcome::Scored(Score::sound(1.0))))
    }
}

impl Species for Asker {
    fn generate(_: &Host<'_>, _: &mut [u8]) -> Result<()> {
        Ok(())
    }

    fn mutate(_: &Host<'_>, _: &mut [u8]) -> Result<()> {
        Ok(())
    }

    fn express(host: &Host<'_>, _: &[u8]) -> Result<()> {
        host.put_grid("rows", Grid::new(7, CORRIDOR));
        host.put_text("mechanic", "stride:faulty");
        Ok(())
    }
}

impl Recipe for Asker {
    const SPECIES: &'static [Text] = &[Text::new(Self::ID)];
    const GAME: &'static CStr = c"test.walker";
}

struct FaultyModifier(ModifierInfo);

impl Modifier for FaultyModifier {
    fn info(&self) -> &ModifierInfo {
        &self.0
    }

    fn apply(&self, _: &Field, _: f64, _: f64) -> f64 {
        panic!("the host's own bug")
    }

    fn invert(&self, _: &Field, _: f64, _: f64) -> Option<f64> {
        None
    }
}

#[test]
fn a_panic_in_the_hosts_code_comes_out_of_a_plugins_question() {
    static ASKER: Table = Table::new(c"asker")
        .species(&[Entry::species::<Asker>()])
        .recipes(&[Entry::recipe::<Asker>()]);
    let mut registry = registry::<SOUND>();
    ludogen_ffi::plugins::add(ASKER.plugin(), &mut registry).unwrap();
    let mut info = *registry.library().modifier("double").unwrap().info();
    info.about.id = "faulty";
    registry
        .add_modifier(Box::leak(Box::new(FaultyModifier(info))))
        .unwrap();
    let panic = panic_of(|| make(&registry, Request::new("test.asker", 0, "")));
    assert_eq!(panic.as_deref(), Some("the host's own bug"));
}

fn crew(work: u64) -> Crew<'static> {
    Crew {
        budget: Budget::new(work),
        workers: Some(&Threads),
    }
}

#[test]
fn a_batch_that_shrinks_or_panics_gives_no_item_to_two_slots() {
    let mut block = vec![0; 4096];
    let mut slots = Slots::layout(&mut Arena::new(&mut block), 2, 0, 8);
    let mut items = [0; 4];
    let finish = |slots: &mut Slots<'_>, items: &mut [u64]| {
        let seen = Mutex::new(Vec::new());
        let done = slots.run(items, 1, &mut crew(1000), |item, _, _, _| {
            seen.lock().unwrap().push(item);
            Ok(true)
        });
        let mut seen = seen.into_inner().unwrap();
        seen.sort();
        done.map(|_| seen).map_err(|error| error.code())
    };
    let begun = slots.run(&mut items, 1, &mut crew(2), |_, _, _, budget| {
        budget.charge(9);
        Ok(false)
    });
    assert_eq!(begun, Ok(false));
    assert_eq!(finish(&mut slots, &mut []), Err(Code::OutOfOrder));
    assert_eq!(finish(&mut slots, &mut items), Ok(vec![0, 1, 2, 3]));

    // The first slot is left holding an item.
    let mut alone = Crew {
        workers: None,
        ..crew(1000)
    };
    let broken = panic_of(|| {
        slots.run(&mut items, 1, &mut alone, |_, _, slot, _| {
            slot.stage += 1;
            assert!(slot.stage < 2, "on its second slice");
            Ok(false)
        })
    });
    assert!(broken.is_some());
    assert_eq!(finish(&mut slots, &mut items), Ok(vec![0, 1, 2, 3]));
}

#[test]
fn a_block_holds_numbers_after_values_with_padding_have_been_in_it() {
    let mut block = [7; 6];
    let (front, back) = block.split_at_mut(4);
    let mut arena = Arena::new(front);
    *arena.place((1u8, 2u64)).unwrap() = (3, 4);
    arena.each(2, |_, _| MaybeUninit::<u64>::uninit());
    Scratch::new(back).resume(|| (5u8, 6u64));
    // An uninitialised word need not be the same twice.
    let spelt: Vec<u64> = block
        .iter()
        .map(|word| word.to_string().parse().unwrap())
        .collect();
    assert_eq!(spelt, block);
    assert!(block[..2].contains(&4) && block[4..].contains(&6));
}

/// A modifier whose id is `test`, `test.` or `test.same`.
struct Same<const ID: usize>;

impl<const ID: usize> Named for Same<ID> {
    const ID: &'static CStr = [c"test", c"test.", c"test.same"][ID];
    const HELP: &'static CStr = c"";
}

impl<const ID: usize> ludogen_sdk::Modifier for Same<ID> {
    const PHRASE: &'static CStr = c"stays";

    fn apply(change: &ludogen_sdk::abi::LudoChange) -> f64 {
        change.value
    }
}

#[test]
fn an_id_needs_a_vendor_prefix_or_to_be_one_of_its_plugins() {
    static BARE: Table = Table::new(c"bare").modifiers(&[Entry::modifier::<Same<0>>()]);
    static CUT: Table =
        Table::new(c"cut").modifiers(&[Entry::modifier::<Same<1>>(), Entry::modifier::<Same<2>>()]);
    static OWNED: Table = Table::new(c"owned")
        .modifiers(&[Entry::modifier::<Same<0>>(), Entry::modifier::<Same<2>>()]);
    for table in [&BARE, &CUT] {
        let refusal = table.plugin().bytes_needed().unwrap_err();
        assert!(refusal.message().contains("needs a vendor prefix"));
    }
    assert!(OWNED.plugin().bytes_needed().is_ok());
}
