//! Every stored claim is edited in turn under a right checksum, and verifying fails.
//!
//! The edits follow from the parts that a pack has. So a new part is edited too, and either its
//! recipe's audit checks it or [`NOT_CLAIMS`] says why not.

use std::collections::BTreeSet;

use ludogen_core::ground::{Code, PartKind, Parts};
use ludogen_core::job::{Checkpoint, Request};
use ludogen_core::play::Tiles;
use ludogen_tests::jobs::make;
use ludogen_tests::levels::level_part;
use ludogen_tests::samples::{SHAFT, small};

use crate::forgery::{Forgery, Piece};
use crate::{REGISTRY, claims, released};

/// What may be edited and still verify, as `RECIPE PART EDIT`. `*` is any text, and `N` a number.
#[rustfmt::skip]
const NOT_CLAIMS: &[&str] = &[
    // The history of a run, which only running it again could check.
    "* *fitness cell *", "* *fitness nudge *", "* *fitness column *", "* *fitness rows",
    "puzzle levels/N/fitness remove", "puzzle levels/N/_ * attempts",
    "gallery _ cell tries", "gallery _ nudge tries",
    // The species' working notes, from which the checked parts were made.
    "* plan/* *", "example.dungeon walls *", "example.dungeon cast *",
    // Names that say nothing of the design.
    "metroidvania title text", "metroidvania title misspell", "example.dungeon title *",
    // The design itself, where one much like it is as true, and a stricter demand that is met.
    "* params nudge *", "metroidvania enemies *", "metroidvania powerups/N/_ nudge x",
    "metroidvania powerups/N/mechanic misspell", "puzzle levels/N/demands nudge *",
    // Thicker walls, a room that takes in more of them, and a limit that is still kept.
    "world rows taller", "world rows wider", "world rooms/N/_ nudge y", "world rooms/N/_ nudge height",
    "world settings width", "world settings height",
    // A part that says only what its absence means.
    "dream power remove",
    // A catalogue does not claim to be all that mining finds.
    "* catalogue/N drop the last", "* mechanics/N drop the last",
];

fn fits(pattern: &str, text: &str) -> bool {
    match pattern.split_once('*') {
        None => pattern == text,
        Some((head, rest)) => text
            .strip_prefix(head)
            .is_some_and(|tail| (0..=tail.len()).any(|at| fits(rest, &tail[at..]))),
    }
}

/// The path with `N` for each number.
fn general(path: &str) -> String {
    let step = |step| {
        if str::parse::<u32>(step).is_ok() {
            "N"
        } else {
            step
        }
    };
    Vec::from_iter(path.split('/').map(step)).join("/")
}

/// Ways to make a part say something else.
fn changes(piece: &Piece) -> Vec<(String, Piece)> {
    let mut all = Vec::new();
    let mut add = |name: &str, edit: &dyn Fn(&mut Piece)| {
        let mut changed = piece.clone();
        edit(&mut changed);
        all.extend((changed != *piece).then(|| (name.to_owned(), changed)));
    };
    let columns: Vec<_> = piece.columns.split_terminator(',').collect();
    let (width, row) = (piece.width as usize, 8 * columns.len());
    match piece.kind {
        PartKind::Text => {
            add("text", &|it| {
                it.data.extend(b" No shorter solution exists.")
            });
            add("misspell", &|it| {
                it.data.truncate(it.data.len().saturating_sub(1))
            });
            let digit = piece.data.iter().rposition(u8::is_ascii_digit);
            add("misspell", &|it| {
                digit.into_iter().for_each(|at| it.data[at] ^= 1)
            });
        }
        PartKind::Grid => {
            add("taller", &|it| {
                it.data.extend_from_within(it.data.len() - width..)
            });
            add("wider", &|it| {
                let rows = it
                    .data
                    .chunks(width)
                    .map(|row| [row, &row[width - 1..]].concat());
                (it.data, it.width) = (rows.flatten().collect(), it.width + 1);
            });
            add("tiles", &|it| it.data.reverse());
        }
        // One more frame, or another button, may win as well.
        PartKind::Table if columns.first().is_some_and(|it| it.starts_with("hold:[")) => {
            add("idle", &|it| {
                it.data
                    .chunks_mut(row)
                    .for_each(|cells| cells[..16].fill(0))
            });
            add("halved", &|it| {
                it.data.truncate(it.data.len() / row / 2 * row)
            });
            add("letters", &|it| {
                let mut text = it.columns.clone().into_bytes();
                text.swap(6, 7);
                it.columns = String::from_utf8(text).unwrap();
            });
        }
        PartKind::Table | PartKind::Record => {
            for (index, column) in columns.iter().enumerate() {
                let name = column.split(':').next().unwrap();
                for (edit, step) in [("cell", 1e6), ("nudge", 1.0)] {
                    add(&format!("{edit} {name}"), &|it| {
                        if let Some(cell) = it.data.as_chunks_mut().0.get_mut(index) {
                            let (old, is_flag) =
                                (f64::from_le_bytes(*cell), column.ends_with(":bool"));
                            *cell = if is_flag { 1.0 - old } else { old + step }.to_le_bytes();
                        }
                    });
                }
                add(&format!("column {name}"), &|it| {
                    let (mut renamed, other) = (columns.clone(), format!("other_{column}"));
                    renamed[index] = &other;
                    it.columns = renamed.join(",");
                });
            }
            if piece.kind == PartKind::Table {
                add("rows", &|it| {
                    it.data.truncate(it.data.len().saturating_sub(row))
                });
            }
        }
        _ => add("bytes", &|it| it.data.push(1)),
    }
    all
}

/// The edits of each part. Of a list, only the first and last groups are edited.
fn part_edits(pack: &Forgery) -> Vec<(String, Forgery)> {
    let mut all = Vec::new();
    for (at, piece) in pack.parts.iter().enumerate() {
        let part = general(&piece.name);
        let is_alike = |other: &Piece| general(&other.name) == part;
        if pack.parts[..at].iter().any(is_alike) && pack.parts[at + 1..].iter().any(is_alike) {
            continue;
        }
        all.push((
            format!("{part} remove"),
            pack.with(|it| drop(it.parts.remove(at))),
        ));
        for (index, (edit, changed)) in changes(piece).into_iter().enumerate() {
            if index == 0 {
                // Some readers take the first of two parts of one name, and others the last.
                let twice = pack.with(|it| it.parts.insert(at + 1, changed.clone()));
                all.push((format!("{part} twice"), twice));
            }
            all.push((
                format!("{part} {edit}"),
                pack.with(|it| it.parts[at] = changed),
            ));
        }
    }
    all
}

/// The edits of each list, of the sizes that were asked for, and of the pack as a whole.
fn pack_edits(pack: &Forgery) -> Vec<(String, Forgery)> {
    let mut all = Vec::new();
    let mut add =
        |name: &str, edit: &dyn Fn(&mut Forgery)| all.push((name.into(), pack.with(edit)));
    let groups = pack.parts.iter().filter_map(|piece| {
        let mut path = piece.name.split('/');
        Some((path.next()?, path.next()?.parse::<usize>().ok()?))
    });
    let groups = BTreeSet::from_iter(groups);
    let is_last = |(list, number): &&(&str, usize)| !groups.contains(&(list, number + 1));
    for (list, last) in groups.iter().filter(is_last) {
        let [first, end, next] = [0, *last, last + 1].map(|number| format!("{list}/{number}/"));
        let drop = |it: &mut Forgery, group: &str| it.parts.retain(|p| !p.name.starts_with(group));
        add(&format!("{list}/N drop the first"), &|it| drop(it, &first));
        add(&format!("{list}/N drop the last"), &|it| drop(it, &end));
        add(&format!("{list}/N add one"), &|it| {
            let at = it
                .parts
                .iter()
                .rposition(|p| p.name.starts_with(&end))
                .unwrap()
                + 1;
            let copies = pack
                .parts
                .iter()
                .filter(|p| p.name.starts_with(&end))
                .map(|p| Piece {
                    name: p.name.replace(&end, &next),
                    ..p.clone()
                });
            it.parts.splice(at..at, copies);
        });
    }
    if !groups.contains(&("levels", 0)) {
        add("levels/N add one", &|it| {
            it.parts.extend(pack.parts.iter().map(|p| Piece {
                name: format!("levels/0/{}", p.name),
                ..p.clone()
            }));
        });
    }
    let params = REGISTRY.params(&pack.recipe, &pack.settings).unwrap();
    let sizes = "levels width height across down screens_across screens_down";
    for size in sizes
        .split(' ')
        .filter(|size| params.all().any(|it| it.name == *size))
    {
        let value = params.int(size).map_or(21, |value| value + 1);
        add(&format!("settings {size}"), &|it| {
            it.settings += &format!("{size}={value}\n")
        });
    }
    add("pack complete", &|it| it.complete ^= true);
    add("pack empty", &|it| it.parts.clear());
    add("pack self-verified", &|it| {
        it.parts.push(Piece::text("verified/0/strength", "proved"));
    });
    all
}

/// The edits that verify, or fail for some other reason than a false claim.
fn missed(bytes: &[u8]) -> Vec<(String, Option<Code>)> {
    let pack = Forgery::read(bytes);
    claims(&REGISTRY, bytes).unwrap();
    let mut edits = [part_edits(&pack), pack_edits(&pack)].concat();
    let named = |edit: &str| format!("{} {edit}", pack.recipe);
    edits.retain(|(edit, _)| !NOT_CLAIMS.iter().any(|it| fits(it, &named(edit))));
    assert!(edits.len() > 10);
    let verdicts = edits.iter().map(|(edit, forged)| {
        let code = claims(&REGISTRY, &forged.sealed())
            .err()
            .map(|error| error.code());
        (named(edit), code)
    });
    let missed = verdicts.filter(|(_, code)| *code != Some(Code::CheckFailed));
    missed.collect()
}

fn assert_every_edit_fails(packs: impl IntoIterator<Item = Vec<u8>>) {
    let missed = packs.into_iter().flat_map(|pack| missed(&pack));
    assert_eq!(Vec::from_iter(missed), []);
}

fn made(recipe: &str, settings: &str, given: &[u8]) -> Vec<u8> {
    let request = Request::new(recipe, 1, settings).given(Parts::read(given).unwrap());
    make(&REGISTRY, request).unwrap()
}

#[test]
fn every_edit_of_every_recipes_pack_fails() {
    assert!(REGISTRY.recipes().len() >= 10);
    assert_every_edit_fails(REGISTRY.recipes().iter().map(|recipe| {
        let id = recipe.info().about.id;
        let (settings, given) = small(id);
        made(id, settings, &given)
    }));
}

#[test]
fn every_edit_of_a_released_pack_fails() {
    let names = "arcade dream lander maze metroidvania mine puzzle solve packs/mine-given \
                 packs/puzzle-paper packs/puzzle-kept";
    assert_every_edit_fails(
        names
            .split(' ')
            .map(|name| released(&format!("{name}.ludo"))),
    );
}

#[test]
fn every_edit_of_several_levels_and_of_plain_ones_fails() {
    assert_every_edit_fails(["gravity_y:negate", "none"].map(|mechanic| {
        let settings = format!("preset=small\nlevels=3\nmechanic={mechanic}");
        made("puzzle", &settings, &[])
    }));
}

#[test]
fn every_other_verdict_and_note_is_refused() {
    let level = level_part("rows", SHAFT, Tiles::Whole);
    let mut seen = BTreeSet::new();
    let packs = [
        "mechanic=gravity_y:negate",
        "mechanic=max_speed_x:double\nmax_states=1500",
        "mechanic=gravity_y:add:-20\nmax_states=64",
        "mechanic=vx:negate\nmax_states=1500",
        "mechanic=x:add:1\nmax_states=64",
    ];
    for settings in packs {
        let bytes = made("solve", settings, &level);
        assert_every_edit_fails([bytes.clone()]);
        let pack = Forgery::read(&bytes);
        for piece in pack.parts.iter().filter(|it| it.name.ends_with("/verdict")) {
            seen.insert(piece.data.clone());
            for verdict in ["solvable", "unsolvable", "not_found", "unknown"] {
                let forged = pack.with_text(&piece.name, verdict);
                assert_eq!(claims(&REGISTRY, &forged.sealed()).is_ok(), forged == pack);
            }
        }
    }
    assert_eq!(seen.len(), 4, "each verdict is among the packs");
}

#[test]
fn an_unfinished_pack_says_so_and_cannot_pass_for_a_finished_one() {
    let folder =
        std::fs::read_dir(ludogen_tests::native::root().join("tests/frozen/0.1/checkpoints"));
    let mut names: Vec<_> = folder
        .unwrap()
        .map(|it| it.unwrap().file_name().into_string().unwrap())
        .collect();
    names.retain(|name| name.ends_with(".checkpoint") && !name.contains("extras"));
    let mut with_results = 0;
    for name in names {
        let bytes = released(&format!("checkpoints/{name}"));
        let pack = Forgery::of(Checkpoint::read(&bytes).unwrap().so_far());
        if !pack.parts.is_empty() {
            with_results += 1;
            let shown = claims(&REGISTRY, &pack.sealed()).expect(&name);
            assert_eq!(shown.last().unwrap(), "unproved /complete", "{name}");
        }
        // A taste ends several attempts, and each leaves a whole design.
        if !pack.parts.iter().any(|piece| piece.name == "fitness") {
            let refusal = claims(&REGISTRY, &pack.with(|it| it.complete = true).sealed());
            assert_eq!(
                refusal.expect_err(&name).code(),
                Code::CheckFailed,
                "{name}"
            );
        }
    }
    assert!(with_results >= 5);
}
