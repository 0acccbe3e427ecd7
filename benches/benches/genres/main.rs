//! The recipes that coevolve whole games: how often they pass, how they vary, how they compare with
//! random sampling and with the published methods, and how they scale.
//!
//! Arguments, in any order: sections (`seeds`, `sampling`, `paper`, `scale`), recipes, a number of
//! seeds, and settings as KEY=VALUE. With none of a sort, all are run, each section with its own
//! number of seeds.

mod noticed;
mod sampling;

use std::collections::{BTreeMap, HashSet};

use ludogen_benches::{percentile, timed};
use ludogen_core::catalog;
use ludogen_core::ground::Result;
use ludogen_core::job::{Job, Order, Pack, Registry, Request};
use ludogen_tests::arcade::{Canon, scoring_effects};
use ludogen_tests::jobs::{block, verify, written};

struct Genre {
    id: &'static str,
    /// The settings that give its map about ten times the area. Only ANGELINA's genres have any,
    /// and a published method to set beside our check.
    large: Option<&'static str>,
}

#[rustfmt::skip]
const GENRES: [Genre; 5] = [
    Genre { id: "arcade", large: Some("width=70\nheight=69") },
    Genre { id: "maze", large: Some("across=16\ndown=13") },
    Genre { id: "metroidvania", large: Some("screens_across=12\nscreens_down=10") },
    Genre { id: "dream", large: None },
    Genre { id: "lander", large: None },
];

type Section = fn(&Registry<'_>, &Genre, u64) -> Result<()>;

const SECTIONS: [(&str, Section, u64); 4] = [
    ("seeds", seeds, 100),
    ("sampling", sampling::compare, 20),
    ("paper", paper, 20),
    ("scale", scale, 3),
];

/// The settings on the command line.
fn settings() -> String {
    let lines: Vec<_> = std::env::args().filter(|arg| arg.contains('=')).collect();
    lines.join("\n")
}

/// A job that was run to its end.
struct Made {
    pack: Result<Vec<u8>>,
    seconds: f64,
    work: u64,
    bytes: usize,
}

fn make(registry: &Registry<'_>, request: Request<'_>) -> Result<Made> {
    let order = Order::Make(request);
    let mut block = block(registry, &order, 1)?;
    let bytes = size_of_val(block.as_slice());
    let mut job = Job::new(registry, &order, 1, &mut block)?;
    let (finished, seconds) = timed(|| job.step(u64::MAX, None));
    Ok(Made {
        pack: finished.and_then(|_| written(|out| job.write_pack(out))),
        seconds,
        work: job.work(),
        bytes,
    })
}

/// Makes a result for each seed, and verifies those that are delivered.
fn make_all(
    registry: &Registry<'_>,
    recipe: &str,
    settings: &str,
    count: u64,
) -> Result<Vec<Made>> {
    let one = |seed| {
        let mut made = make(registry, Request::new(recipe, seed, settings))?;
        made.pack = made
            .pack
            .and_then(|pack| verify(registry, &pack).map(|()| pack));
        Ok(made)
    };
    (0..count).map(one).collect()
}

fn share_of(all: &[Made], share: f64, measure: fn(&Made) -> f64) -> f64 {
    percentile(&mut all.iter().map(measure).collect::<Vec<_>>(), share)
}

/// Prints how many have a pack, and why the others have none.
fn print_passes(what: &str, all: &[Made]) {
    let mut reasons = BTreeMap::<String, Vec<usize>>::new();
    for (seed, made) in all.iter().enumerate() {
        if let Err(error) = &made.pack {
            let reason = error.message().rsplit("x): ").next().unwrap_or_default();
            reasons.entry(reason.into()).or_default().push(seed);
        }
    }
    let passed = all.iter().filter(|made| made.pack.is_ok()).count();
    println!("  {passed} of {} {what}", all.len());
    for (reason, seeds) in reasons {
        println!("    {reason}: {} (seeds {seeds:?})", seeds.len());
    }
}

fn seeds(registry: &Registry<'_>, genre: &Genre, count: u64) -> Result<()> {
    let all = make_all(registry, genre.id, &settings(), count)?;
    print_passes("pass, and verify from the pack alone", &all);
    let [median, worst] = [0.5, 1.0].map(|share| share_of(&all, share, |made| made.seconds));
    println!("  median {median:.2} s, slowest {worst:.2} s");

    let (mut canons, mut styles) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for (seed, pack) in all
        .iter()
        .enumerate()
        .filter_map(|(seed, it)| Some((seed, it.pack.as_ref().ok()?)))
    {
        let parts = Pack::read(pack)?.parts();
        canons.extend(Canon::of(parts));
        for style in parts
            .text("style")
            .into_iter()
            .chain(scoring_effects(parts))
        {
            styles.entry(style).or_default().push(seed);
        }
    }
    if !canons.is_empty() {
        let collisions: HashSet<_> = canons.iter().map(|canon| &canon.collisions).collect();
        let whole: HashSet<_> = canons.iter().collect();
        let (collisions, whole) = (collisions.len(), whole.len());
        println!(
            "  distinct rulesets: {collisions} by collision rules alone, {whole} with motions"
        );
    }
    for (style, seeds) in styles {
        println!("  {style}: {}, first at seed {}", seeds.len(), seeds[0]);
    }
    Ok(())
}

/// Gives each result of the published method back with every species fixed, so that only our check
/// judges it.
fn paper(registry: &Registry<'_>, genre: &Genre, count: u64) -> Result<()> {
    let (recipe, Some(_)) = (genre.id, genre.large) else {
        return Ok(());
    };
    let species = registry.recipe(recipe)?.info().species.join(",");
    let settings = format!("fixed={species}\nattempts=1");
    let mut all = make_all(registry, recipe, "preset=paper", count)?;
    for made in &mut all {
        if let Ok(pack) = &made.pack {
            let request = Request::new(recipe, 0, &settings).given(Pack::read(pack)?.parts());
            made.pack = make(registry, request).and_then(|judged| judged.pack);
        }
    }
    print_passes("results of `preset=paper` pass our check", &all);
    Ok(())
}

fn scale(registry: &Registry<'_>, genre: &Genre, count: u64) -> Result<()> {
    for settings in genre.large.into_iter().flat_map(|large| ["", large]) {
        let all = make_all(registry, genre.id, settings, count)?;
        let packs = all
            .iter()
            .filter_map(|made| Pack::read(made.pack.as_ref().ok()?).ok());
        let tiles = packs
            .filter_map(|pack| Some(pack.parts().get("rows")?.data.len()))
            .max();
        print_passes(&format!("pass with {} tiles", tiles.unwrap_or(0)), &all);
        println!(
            "    median {:.2} s, {:.1} million units of work, a block of {} KiB",
            share_of(&all, 0.5, |made| made.seconds),
            share_of(&all, 0.5, |made| made.work as f64 / 1e6),
            all[0].bytes.div_ceil(1024),
        );
    }
    Ok(())
}

fn main() -> Result<()> {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let count = args
        .iter()
        .find_map(|arg| arg.parse().ok().filter(|count| *count > 0));
    let is_named = |name: &str| args.iter().any(|arg| arg == name);
    let every_section = !SECTIONS.iter().any(|section| is_named(section.0));
    let every_genre = !GENRES.iter().any(|genre| is_named(genre.id));
    let mut registry = catalog::registry();
    ludogen_ffi::plugins::add(ludogen_theme::TABLE.plugin(), &mut registry)?;
    for (name, run, usual) in SECTIONS
        .into_iter()
        .filter(|it| every_section || is_named(it.0))
    {
        for genre in GENRES.iter().filter(|it| every_genre || is_named(it.id)) {
            println!("{name}: {}", genre.id);
            run(&registry, genre, count.unwrap_or(usual))?;
        }
    }
    Ok(())
}
