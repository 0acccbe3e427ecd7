//! Surveying terrain that has no exit, and choosing the place for one.

use super::{Sitting, Stage, Studio, rows};
use crate::design::levels::assay::{Assay, Grade};
use crate::design::levels::denial::Lack;
use crate::design::levels::genome::GenomeMut;
use crate::design::levels::{Brief, Flaw};
use crate::ground::{Grid, Result};
use crate::play::{Effort, Method, Polish, Query, Route, Search};

/// How many places for the exit are replayed, of those that the survey's estimates favour.
const EXITS_TRIED: usize = 10;

#[derive(Clone, Copy)]
pub(crate) struct Exits {
    /// The finished survey, and the places that are left to try, best first.
    survey: Search,
    places: [Option<Place>; EXITS_TRIED],
    /// The place in hand, if its proof is being polished.
    polish: Option<(Place, Polish)>,
    best: Option<(Place, Grade)>,
}

#[derive(Clone, Copy)]
struct Place {
    tile: u32,
    route: Route,
    /// How good a site it is, and that with the survey's estimate of its merit.
    site: f32,
    promise: f32,
}

impl Sitting<'_, '_> {
    pub(super) fn survey_after(&self, done: Option<Lack>) -> Stage {
        let brief = self.brief;
        let actions = brief.targets.actions;
        // With no upper bound, look a little way past the aim, or as far as the other targets need.
        let enough = actions
            .aim
            .max(2 * brief.targets.toggles.aim)
            .max(brief.targets.path_px.aim / 32)
            + 2;
        let max_actions = actions.most.min(enough).min(brief.max_inputs() as u32);
        // Half the detail is a quarter of the work, and a level that passes is searched again.
        let grain = brief.coarse.grain + u32::from(brief.coarse.grain < 4);
        match Lack::next(brief, done) {
            Some(lack) => Stage::Survey(Some(lack), lack.search(brief, brief.info().discrete)),
            None => Stage::Survey(
                None,
                Search::new(Query {
                    method: Method::Survey,
                    grain,
                    max_actions,
                    ..brief.coarse
                }),
            ),
        }
    }

    pub(super) fn note_free_ground(&mut self) {
        let Studio {
            bench, free_ground, ..
        } = &mut self.studio;
        for tile in (0..self.brief.tiles()).filter(|tile| bench.search.reached(*tile)) {
            free_ground.insert(tile);
        }
    }

    /// The tiles whose shortest approach, by the survey's estimates, suits the brief best.
    pub(super) fn shortlist(&mut self, survey: Search) -> Result<Exits> {
        let brief = self.brief;
        let Studio {
            bench,
            free_ground,
            drawn,
            drawn_len,
            ..
        } = &mut self.studio;
        let grid = rows(drawn, drawn_len[0])?;
        let start = grid.find(brief.palette.start).unwrap_or_default();
        let mut places = [None::<Place>; EXITS_TRIED];
        for tile in (0..brief.tiles()).filter(|tile| !free_ground.contains(*tile)) {
            let Some((actions, route)) = bench.search.arrival(tile) else {
                continue;
            };
            let Some(site) = exit_site(brief, grid, tile, start) else {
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
                places[at] = Some(Place {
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
    fn put_exit(&mut self, survey: &Search, place: Place) -> Result<()> {
        let (tile, width) = (place.tile as usize, self.brief.size.0);
        GenomeMut::of(self.genome).head.exit = [(tile % width) as i16, (tile / width) as i16];
        self.draw(true)?;
        self.load()?;
        let Studio { bench, proof, .. } = &mut self.studio;
        bench.trace(self.brief.rules, survey, place.route);
        proof.set(bench.inputs.get());
        Ok(())
    }

    /// Does a little of the work of choosing the exit. When that is done it gives the grade so far,
    /// with the level loaded and its proof in hand.
    pub(super) fn try_exits(&mut self, exits: &mut Exits) -> Result<Option<Grade>> {
        let (brief, reaction) = (self.brief, self.brief.coarse.reaction_frames);
        let Studio { bench, proof, .. } = &mut self.studio;
        let worth = |(place, grade): (Place, Grade)| grade.merit + f64::from(place.site);
        let (place, grade) = if let Some((place, polish)) = &mut exits.polish {
            let Some(grade) = Assay::polish(polish, brief, bench, proof, self.budget) else {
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
            let grade = Grade::of_effort(brief, measures.earned, measures.total);
            if grade.flaw.is_none()
                || exits
                    .best
                    .is_none_or(|best| worth((place, grade)) > worth(best))
            {
                self.put_exit(&exits.survey, place)?;
                exits.polish = Some((place, Polish::towards(brief.slack, reaction)));
                return Ok(None);
            }
            (place, grade)
        } else if let Some((place, grade)) = exits.best {
            self.put_exit(&exits.survey, place)?;
            return Ok(Some(grade));
        } else {
            proof.clear();
            let needs = Lack::next(brief, None).is_some();
            return Ok(Some(Grade::failed(if needs {
                Flaw::NothingOpened
            } else {
                Flaw::Unwinnable
            })));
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

/// How good a place a tile is for the exit, in the units of [`Grade::merit`], if it is one at all.
fn exit_site(
    brief: &Brief<'_>,
    grid: Grid<'_>,
    tile: usize,
    (start_x, start_y): (i32, i32),
) -> Option<f64> {
    let (x, y) = grid.place(tile);
    let is_solid = |dx: i32, dy: i32| {
        grid.get(x + dx, y + dy)
            .is_none_or(|tile| tile == brief.palette.solid)
    };
    let inside =
        (1..grid.width() as i32 - 1).contains(&x) && (1..grid.height() as i32 - 1).contains(&y);
    let leads_on = !brief.section.is_last();
    let footing = match (is_solid(0, 1) || !brief.is_side_view(), is_solid(0, -1)) {
        _ if !inside || !brief.is_vacant(grid, tile) => return None,
        _ if leads_on
            && (x + 2 != grid.width() as i32
                || grid.get(x, y - 1) != Some(brief.palette.empty)) =>
        {
            return None;
        }
        (true, _) => 0.04,
        (false, true) if !leads_on => 0.0,
        _ => return None,
    };
    let distance = f64::from((x - start_x).abs() + (y - start_y).abs());
    Some(footing + 0.05 * distance / (grid.width() + grid.height()) as f64)
}
