//! Surveying terrain that has no exit, and choosing the place for one.

use super::{EvaluationMemory, EvaluationSlice, EvaluationStep, rows};
use crate::design::lack::Lack;
use crate::design::levels::genome::{GenomeHeader, GenomeMut, GenomeRef, GenomeSpot};
use crate::design::levels::grading::Grading;
use crate::design::levels::level_test::Grade;
use crate::design::levels::{Brief, Flaw};
use crate::design::searches::Care;
use crate::ground::{Grid, Result};
use crate::play::{Effort, Method, Query, Route, Search};

/// How many places for the exit are replayed, of those that the survey's estimates favour.
const EXITS_TRIED: usize = 10;

#[derive(Clone, Copy)]
pub(crate) struct Exits {
    /// The finished survey, and the places that are left to try, best first.
    survey: Search,
    places: [Option<ExitCandidate>; EXITS_TRIED],
    /// The place in hand, if its proof is being polished.
    polish: Option<(ExitCandidate, Grading)>,
    best: Option<(ExitCandidate, Grade)>,
}

#[derive(Clone, Copy)]
struct ExitCandidate {
    tile: u32,
    route: Route,
    /// How good a site it is, and that with the survey's estimate of its merit.
    site: f32,
    promise: f32,
}

impl EvaluationSlice<'_, '_> {
    /// The next search of the terrain. The last is a survey, which is deepened an action at a time.
    pub(super) fn survey_after(
        &mut self,
        done: Option<Lack>,
        care: Care,
    ) -> Result<EvaluationStep> {
        self.workspace.near.clear();
        let brief = self.brief;
        let lack = Lack::next(brief, done);
        match (done, lack) {
            _ if !brief.spares_room() => {}
            (None, Some(_)) => self.blunt_hazards()?,
            (Some(_), None) => self.draw(false).and_then(|_| self.load())?,
            _ => {}
        }
        // A rough survey misses the mouths of corridors.
        let has_corridors = care == Care::Rough && self.head().detours > 0;
        let survey = Query {
            method: Method::Survey,
            max_actions: 1,
            ..(brief.searches).fewest(if has_corridors { Care::Usual } else { care })
        };
        let query = lack.map_or(survey, |lack| lack.queries(brief, care)[0]);
        Ok(EvaluationStep::Survey(lack, Search::new(query), 0))
    }

    /// Has a survey go on for one more action, if that may lead to a better exit, and says so.
    /// `touched` is the tiles that it had touched an action ago.
    pub(super) fn deepen(&mut self, survey: &mut Search, touched: &mut u32) -> Result<bool> {
        let (brief, workspace, targets) = (self.brief, &self.workspace, self.brief.targets);
        // With no upper bound, look a little way past the aim, or as far as the other targets need.
        let enough =
            (targets.actions.aim.max(2 * targets.toggles.aim)).max(targets.path_px.aim / 32) + 2;
        let enough = enough.max(targets.own.most_actions(brief) + 2);
        let (grid, head) = (rows(workspace.drawn, workspace.drawn_len[0])?, self.head());
        // A route is followed to its end.
        let (x, y) = head.goal.spot();
        let enough = match grid.index(x, y).filter(|_| head.moves > 0) {
            Some(goal) if workspace.bench.search.reached(goal) => 0,
            Some(_) => enough.max(3 * u32::from(head.moves) + u32::from(head.detours)),
            None => enough,
        };
        let most = (targets.actions.most.min(enough)).min(brief.max_inputs() as u32);
        let (mut count, mut has_site, has_detours) = (0, false, head.detours > 0);
        for tile in 0..brief.tiles() {
            let is_reached = workspace.bench.search.reached(tile);
            count += u32::from(is_reached);
            has_site = has_site
                || !(is_reached || workspace.free_ground.contains(tile))
                    && exit_site((brief, head), grid, tile).is_some();
        }
        self.budget.charge(brief.tiles() as u64);
        // A way that gains no ground with an action is a trick, and seldom a forgiving one.
        let has_stalled =
            core::mem::replace(touched, count) == count && survey.max_actions() > 2 && !has_detours;
        Ok(has_site && !has_stalled && survey.max_actions() < most && survey.deepen())
    }

    /// Notes where the player can get to with a `lack`. Gives a flaw if that leaves no place for
    /// the exit, which spares the survey.
    pub(super) fn note_free_ground(&mut self, lack: Option<Lack>) -> Result<Option<Flaw>> {
        let (brief, workspace, head) = (
            self.brief,
            &mut self.workspace,
            GenomeRef::head_of(self.genome),
        );
        let grid = rows(workspace.drawn, workspace.drawn_len[0])?;
        // A search that is not exact may have fallen a little short, so it gets a tile to spare.
        let margin = i32::from(brief.spares_room());
        for tile in (0..brief.tiles()).filter(|tile| workspace.bench.search.reached(*tile)) {
            let (x, y) = grid.place(tile);
            for (dx, dy) in
                (-margin..=margin).flat_map(|dy| (-margin..=margin).map(move |dx| (dx, dy)))
            {
                workspace
                    .free_ground
                    .insert(grid.index(x + dx, y + dy).unwrap_or(tile));
            }
        }
        let mut open = (0..brief.tiles()).filter(|tile| !workspace.free_ground.contains(*tile));
        let has_site = open.any(|tile| exit_site((brief, head), grid, tile).is_some());
        Ok((!has_site).then_some(nothing_opened(brief, lack)))
    }

    /// The tiles whose shortest approach, by the survey's estimates, suits the brief best.
    #[inline(never)]
    pub(super) fn shortlist(&mut self, survey: Search) -> Result<Exits> {
        let brief = self.brief;
        let EvaluationMemory {
            bench,
            free_ground,
            drawn,
            drawn_len,
            ..
        } = &mut self.workspace;
        let grid = rows(drawn, drawn_len[0])?;
        let head = GenomeRef::head_of(self.genome);
        let mut places = [None::<ExitCandidate>; EXITS_TRIED];
        for tile in (0..brief.tiles()).filter(|tile| !free_ground.contains(*tile)) {
            let Some((actions, route)) = bench.search.arrival(tile) else {
                continue;
            };
            let Some(site) = exit_site((brief, head), grid, tile) else {
                continue;
            };
            let effort = Effort {
                path_px: route.path_px() + 16,
                toggles: route.toggles(),
                actions,
            };
            let promise = (Grade::of_effort(brief, effort, effort).merit + site) as f32;
            if let Some(at) = places
                .iter()
                .position(|other| other.is_none_or(|other| promise > other.promise))
            {
                places[at..].rotate_right(1);
                places[at] = Some(ExitCandidate {
                    tile: tile as u32,
                    route,
                    site: site as f32,
                    promise,
                });
            }
        }
        self.budget.charge(brief.tiles() as u64);
        Ok(Exits {
            survey,
            places,
            polish: None,
            best: None,
        })
    }

    /// Puts the exit in a place, with the survey's way there as the proof.
    fn put_exit(&mut self, survey: &Search, place: ExitCandidate) -> Result<()> {
        let (tile, width) = (place.tile as usize, self.brief.size.0);
        GenomeMut::of(self.genome, self.brief).head.exit =
            GenomeSpot::at(((tile % width) as i32, (tile / width) as i32));
        self.draw(true)?;
        self.load()?;
        let EvaluationMemory { bench, proof, .. } = &mut self.workspace;
        bench.trace(self.brief.rules, survey, place.route);
        proof.set(bench.inputs.get());
        Ok(())
    }

    /// Does a little of the work of choosing the exit. When that is done it gives the grade so far,
    /// with the level loaded and its proof in hand.
    #[inline(never)]
    pub(super) fn try_exits(&mut self, exits: &mut Exits) -> Result<Option<Grade>> {
        let (brief, reaction) = (self.brief, self.brief.coarse.reaction_frames);
        let EvaluationMemory { bench, proof, .. } = &mut self.workspace;
        let worth = |(place, grade): (ExitCandidate, Grade)| grade.merit + f64::from(place.site);
        let (place, grade) = if let Some((place, polish)) = &mut exits.polish {
            let Some(grade) = polish.run(brief, bench, proof, self.budget) else {
                return Ok(None);
            };
            if grade.flaw.is_none() {
                return Ok(Some(grade));
            }
            (*place, grade)
        } else if let Some(place) = exits.places.iter_mut().find_map(Option::take) {
            if !bench.trace(brief.rules, &exits.survey, place.route) {
                return Ok(None);
            }
            let measures = bench.measure(brief.rules, reaction, self.budget);
            let mut grade = Grade::of_effort(brief, measures.earned, measures.total);
            if grade.flaw.is_none() && !brief.lenient && bench.idles(brief.rules, self.budget) {
                // Polishing would not mend that.
                grade = Grade::idling(brief);
            } else if grade.flaw.is_none() {
                self.put_exit(&exits.survey, place)?;
                exits.polish = Some((place, Grading::new(brief)));
                return Ok(None);
            }
            (place, grade)
        } else if let Some((place, grade)) = exits.best {
            self.put_exit(&exits.survey, place)?;
            return Ok(Some(grade));
        } else {
            proof.clear();
            let last = brief.lacks().last();
            return Ok(Some(Grade::failed(nothing_opened(brief, last))));
        };
        if exits
            .best
            .is_none_or(|best| worth((place, grade)) > worth(best))
        {
            exits.best = Some((place, grade));
        }
        if exits.polish.take().is_some() {
            self.draw(false)?;
            self.load()?;
        }
        Ok(None)
    }
}

/// Why terrain has no place for an exit, which must lie past all that is reached with a `lack`.
fn nothing_opened(brief: &Brief<'_>, lack: Option<Lack>) -> Flaw {
    match lack {
        None => Flaw::Unwinnable,
        Some(Lack::Button(_)) if brief.rules.mechanic.is_some() => Flaw::MechanicSuffices,
        Some(_) => Flaw::NothingOpened,
    }
}

/// How good a place a tile is for the exit, in the units of [`Grade::merit`], if it is one at all.
fn exit_site(
    (brief, head): (&Brief<'_>, &GenomeHeader),
    grid: Grid<'_>,
    tile: usize,
) -> Option<f64> {
    let (x, y) = grid.place(tile);
    let is_solid = |dx: i32, dy: i32| {
        grid.get(x + dx, y + dy)
            .is_none_or(|tile| brief.is_solid(tile))
    };
    let inside =
        (1..grid.width() as i32 - 1).contains(&x) && (1..grid.height() as i32 - 1).contains(&y);
    let onward = brief.onward();
    let footing = match (is_solid(0, 1) || !brief.is_side_view(), is_solid(0, -1)) {
        _ if !inside || !brief.is_vacant(grid, tile) => return None,
        _ if onward.is_some_and(|way| !way.suits(brief, grid, (x, y))) => return None,
        (true, _) => 0.04,
        (false, true) if onward.is_none() && head.inverts != 0 => 0.0,
        _ => return None,
    };
    let apart = |mark: GenomeSpot| {
        let (column, row) = mark.spot();
        f64::from((x - column).abs() + (y - row).abs()) / (grid.width() + grid.height()) as f64
    };
    let bonus = match head.moves {
        // A level ends where its examples do.
        _ if brief.is_styled && onward.is_none() && apart(head.goal) > 0.12 => return None,
        // A survey cannot tell the score of an exit, so the place is left to evolution.
        _ if brief.targets.own.aimed().score.is_some() => 0.1 - apart(head.goal),
        0 if brief.original.is_some() => 0.1 - 0.2 * apart(head.goal),
        0 => 0.05 * apart(head.start),
        _ => 0.1 - 0.2 * apart(head.goal),
    };
    Some(footing + bonus)
}
