//! Taking out of a level that has passed whatever its route has no use for.

use super::{EvaluationMemory, EvaluationSlice, rows};
use crate::design::levels::Brief;
use crate::design::levels::canvas::{Area, Canvas, DIRECTIONS, Spot};
use crate::design::levels::furnish::{Stock, decorate, furnish};
use crate::design::levels::genome::{GenomeHeader, GenomeMut};
use crate::design::levels::level_test::LevelTest;
use crate::ground::{Code, Random, Result};
use crate::play::Status;

/// Open space within this many columns of the route is part of the level's play.
const NEAR: i32 = 2;
/// How far under the route an entity may be, and still be what it hops over.
const HOP: i32 = 3;

/// The changes, in the order that they are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Chore {
    /// All the others at once, which is most often all that it takes.
    All,
    Entities,
    Hazards,
    Space,
}

#[derive(Clone, Copy)]
pub(crate) struct Tidy {
    chores: &'static [Chore],
    /// The test of the change in hand.
    trial: Option<LevelTest>,
}

impl Tidy {
    pub(super) fn new() -> Self {
        Self {
            chores: &[Chore::All, Chore::Entities, Chore::Hazards, Chore::Space],
            trial: None,
        }
    }
}

/// Whether the route, which is swept, goes by a tile or over it.
fn is_passed(
    canvas: &Canvas<'_>,
    brief: &Brief<'_>,
    (x, y): Spot,
    (reach, height): (i32, i32),
) -> bool {
    let mut above = (1..=if brief.is_side_view() { height } else { 0 })
        .map(|up| (x, y - up))
        .take_while(|at| !canvas.is_solid(*at));
    Area::between((x, y), (x, y))
        .grown(reach)
        .spots()
        .any(|at| canvas.is_swept(at))
        || above.any(|at| canvas.is_swept(at))
}

/// Erases each straight run of a sort of tile that no tile of is passed. Says whether there was any.
fn erase_idle(
    canvas: &mut Canvas<'_>,
    is_sort: &dyn Fn(u8) -> bool,
    is_used: &dyn Fn(&Canvas<'_>, Spot) -> bool,
) -> bool {
    let mut has_erased = false;
    for (x, y) in canvas.inside().spots() {
        let tile = canvas.get((x, y));
        let is_run_used = |(dx, dy): &Spot| {
            let run = (0..).map(|step| (x + step * dx, y + step * dy));
            run.take_while(|at| canvas.get(*at) == tile)
                .any(|at| is_used(canvas, at))
        };
        if is_sort(tile) && canvas.is_free((x, y)) && !DIRECTIONS.iter().any(is_run_used) {
            canvas.set((x, y), canvas.palette.empty);
            has_erased = true;
        }
    }
    has_erased
}

/// Fills each open stretch of a column that is nowhere near the route, unless it holds an entity.
fn fill_idle_space(canvas: &mut Canvas<'_>) {
    let inside = canvas.inside();
    for (x, y) in inside.spots() {
        if canvas.is_solid((x, y)) || !canvas.is_solid((x, y - 1)) {
            continue;
        }
        let height = (y..canvas.height)
            .take_while(|y| !canvas.is_solid((x, *y)))
            .count() as i32;
        let stretch = Area::sized((x, y), (1, height));
        let is_plain =
            |at: Spot| canvas.is_free(at) && (canvas.is_empty(at) || canvas.is_hazard(at));
        if stretch.spots().all(is_plain)
            && !stretch.grown(NEAR).spots().any(|at| canvas.is_swept(at))
        {
            canvas.fill(stretch, canvas.palette.solid);
        }
    }
}

/// Does a chore on a canvas whose route is swept. Says whether it may have opened a way.
fn do_chore(
    chore: Chore,
    canvas: &mut Canvas<'_>,
    (brief, head): (&Brief<'_>, &GenomeHeader),
    random: &mut Random,
) -> bool {
    let (palette, mut opens) = (&brief.palette, false);
    let is = |other: Chore| chore == other || chore == Chore::All;
    // Where a generator has placed them, or a hero does more than pass by, they have their reasons.
    if is(Chore::Entities) && brief.exit_floats() && (head.moves == 0 || brief.is_side_view()) {
        let is_movable = |glyph: u8| {
            brief.info().entities.iter().any(|kind| kind.glyph == glyph) && !brief.is_scenery(glyph)
        };
        opens |= erase_idle(canvas, &is_movable, &|canvas, (x, y)| {
            let kind = brief
                .info()
                .entities
                .iter()
                .find(|kind| kind.glyph == canvas.get((x, y)));
            (0..=kind.map_or(0, |kind| kind.clearance as i32))
                .any(|dx| is_passed(canvas, brief, (x + dx, y), (0, HOP)))
        });
    }
    if is(Chore::Hazards) && (head.moves == 0 || !brief.is_side_view()) {
        let is_hazard = |glyph: u8| palette.hazards.contains(glyph);
        opens |= erase_idle(canvas, &is_hazard, &|canvas, at| {
            is_passed(canvas, brief, at, (1, canvas.height))
        });
    }
    if is(Chore::Space) && brief.exit_floats() && (head.moves == 0 || brief.is_side_view()) {
        fill_idle_space(canvas);
        canvas.smooth(canvas.inside());
    }
    furnish(
        canvas,
        brief,
        (
            &mut Stock::lacking(brief, canvas),
            [head.start.spot(), head.exit.spot()],
        ),
        random,
    );
    if is(Chore::Space) {
        decorate(canvas, brief, random);
    }
    opens
}

impl EvaluationSlice<'_, '_> {
    /// Tries a chore, which stays if the same proof wins the level and it passes its test again.
    /// Says whether all are done. A level that the user gave is left as it is.
    #[inline(never)]
    pub(super) fn tidy(&mut self, tidy: &mut Tidy) -> Result<bool> {
        let brief = self.brief;
        let Some((chore, rest)) = tidy
            .chores
            .split_first()
            .filter(|_| self.head().seed != 0 && !brief.is_styled)
        else {
            return Ok(true);
        };
        let is_kept = match &mut tidy.trial {
            Some(level_test) => {
                let EvaluationMemory { bench, proof, .. } = &mut self.workspace;
                let Some(grade) = level_test.run(brief, bench, proof, self.budget) else {
                    return Ok(false);
                };
                grade.flaw.is_none()
            }
            None => match self.try_chore(*chore)? {
                Some(opens) if self.genome != self.workspace.backup => {
                    tidy.trial = Some(LevelTest::after_tidying(brief, opens));
                    return Ok(false);
                }
                tried => tried.is_some(),
            },
        };
        match is_kept {
            true => GenomeMut::of(self.genome, brief).set_proof(self.workspace.proof.get()),
            false => self.genome.copy_from_slice(self.workspace.backup),
        }
        (tidy.chores, tidy.trial) = (
            if is_kept && *chore == Chore::All {
                &[]
            } else {
                rest
            },
            None,
        );
        Ok(false)
    }

    /// Does a chore and loads the result. Gives nothing if the proof no longer wins that, and
    /// otherwise whether a way may have been opened.
    fn try_chore(&mut self, chore: Chore) -> Result<Option<bool>> {
        let brief = self.brief;
        self.workspace.backup.copy_from_slice(self.genome);
        self.reload()?;
        let (genome, EvaluationMemory { bench, proof, .. }) =
            (GenomeMut::of(self.genome, brief), &mut self.workspace);
        let mut canvas = Canvas::over(brief, genome.tiles);
        let (course, state, _) = bench.course(brief.rules);
        course
            .start(state)
            .play(proof.get().iter().copied(), self.budget, |runner, _| {
                let span = runner.body().span(brief.info().tile_units);
                let size = (
                    span.more_columns.min(8) as i32 + 1,
                    span.more_rows.min(8) as i32 + 1,
                );
                Area::sized((span.column as i32, span.row as i32), size)
                    .spots()
                    .for_each(|at| canvas.sweep(at));
            });
        let opens = do_chore(
            chore,
            &mut canvas,
            (brief, genome.head),
            &mut self.stream.random(),
        );
        canvas.unmark();
        if genome.head.hollow == 0 {
            let kept = |glyph: Option<u8>, mark: Spot| {
                glyph.and_then(|glyph| canvas.find(glyph)).unwrap_or(mark)
            };
            let start = kept(Some(brief.palette.start), genome.head.start.spot());
            canvas.seal(&[start, kept(brief.palette.exit, genome.head.exit.spot())]);
        }
        self.budget.charge(4 * brief.tiles() as u64);
        let is_loaded = self.draw(true)?
            && match self.load() {
                Err(error) if error.code() == Code::BadLevel => false,
                loaded => loaded.map(|()| true)?,
            };
        let is_sound = is_loaded
            && self.follow_proof().0 == Status::Won
            && self.appeal()?.is_some()
            && (brief.fault_in(rows(self.workspace.drawn, self.workspace.drawn_len[0])?)).is_none();
        Ok(is_sound.then_some(opens))
    }
}
