//! Stored checkpoints resume. `NAME.N.checkpoint` is from the run that went on to make `NAME.ludo`.

use std::fs;
use std::path::{Path, PathBuf};

use ludogen_core::job::{Checkpoint, Job, Order, Pack, stages};
use ludogen_tests::jobs::{block, resealed, verify, written};

use crate::{RECIPES, registry_for, stored};

fn checkpoints() -> Vec<(PathBuf, Vec<u8>)> {
    stored("checkpoints", "checkpoint", 31)
}

/// Whether the part `levels/N/...` is of a level that a gallery has replaced with a fitter one.
fn is_bettered(part: &str, then: &Pack<'_>, now: &Pack<'_>) -> bool {
    let measures = format!("levels/{}/measures", part.split('/').nth(1).unwrap());
    let fitness = |pack: &Pack<'_>| pack.parts().get(&measures).unwrap().cell(0, "fitness");
    now.recipe() == "gallery" && fitness(now) > fitness(then)
}

/// The pack that a checkpoint leads to, which verifies and still has the levels that were finished.
fn resume(path: &Path, bytes: &[u8]) -> Vec<u8> {
    let checkpoint = Checkpoint::read(bytes).unwrap();
    let (order, registry) = (Order::Resume(checkpoint), registry_for(checkpoint.so_far()));
    let made = block(&registry, &order, 1).and_then(|mut block| {
        let mut job = Job::new(&registry, &order, 1, &mut block)?;
        while !job.step(u64::MAX, None)? {}
        written(|out| job.write_pack(out))
    });
    let made = made.unwrap_or_else(|error| panic!("{path:?}: {error}"));
    assert_eq!(verify(&registry, &made), Ok(()), "{path:?}");
    let pack = Pack::read(&made).unwrap();
    assert!(pack.is_complete(), "{path:?}");
    for part in checkpoint.so_far().parts().iter() {
        if part.name.starts_with("levels/") && !is_bettered(part.name, checkpoint.so_far(), &pack) {
            let kept = pack.parts().get(part.name).map(|kept| kept.data);
            assert_eq!(kept, Some(part.data), "{path:?} lost `{}`", part.name);
        }
    }
    made
}

fn unbroken_run(checkpoint: &Path) -> Vec<u8> {
    fs::read(checkpoint.with_extension("").with_extension("ludo")).unwrap()
}

#[test]
fn every_recipe_has_an_unfinished_checkpoint_and_some_hold_finished_levels() {
    let stored = checkpoints();
    let read = stored.iter().map(|(_, bytes)| Checkpoint::read(bytes));
    let packs: Vec<_> = read.map(|it| *it.unwrap().so_far()).collect();
    assert!(packs.iter().all(|pack| !pack.is_complete()));
    for recipe in RECIPES {
        assert!(packs.iter().any(|pack| pack.recipe() == recipe), "{recipe}");
    }
    let has_levels =
        |pack: &Pack<'_>| pack.recipe() == "puzzle" && stages(pack.parts()).count() > 1;
    assert!(packs.iter().any(has_levels));
}

#[test]
fn every_checkpoint_resumes_and_under_the_same_revisions_gives_the_stored_pack() {
    for (path, bytes) in checkpoints() {
        let (made, then) = (resume(&path, &bytes), unbroken_run(&path));
        let [now, old] = [&made, &then].map(|pack| Pack::read(pack).unwrap());
        assert!(
            now.makers().ne(old.makers()) || made == then,
            "{path:?}: the result has changed, so raise the revision"
        );
    }
}

/// A recipe whose revision has not risen yet meets its own checkpoints as it will when it has.
#[test]
fn the_last_checkpoint_of_each_run_resumes_under_another_revision() {
    let stored = checkpoints();
    for run in stored
        .chunk_by(|a, b| a.0.with_extension("").file_stem() == b.0.with_extension("").file_stem())
    {
        let (path, bytes) = run.last().unwrap();
        let pack = *Checkpoint::read(bytes).unwrap().so_far();
        let maker = pack.makers().find(|it| it.id == pack.recipe()).unwrap();
        if registry_for(&pack)
            .recipe(maker.id)
            .unwrap()
            .info()
            .about
            .revision
            == maker.revision
        {
            // The revision is the byte after the id.
            let at = maker.id.as_ptr().addr() + maker.id.len() - bytes.as_ptr().addr();
            assert_eq!(u32::from(bytes[at]), maker.revision);
            resume(path, &resealed(bytes, at, 0));
        }
    }
}
