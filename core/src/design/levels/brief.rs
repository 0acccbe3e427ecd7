//! What one level is to be: read from the parameters, under whatever the recipe says.

use super::doorways::Heading;
use super::edits;
use super::grow::{self, Growth};
use super::own_targets::THOUSANDTHS;
use super::palette::Palette;
use super::{Flaw, LevelSpecies, OwnTargets, Section, Target, Targets, endless};
use crate::design::lack::Lack;
use crate::design::ruleset::{GAME, PlayRules, REACTION_FRAMES};
use crate::design::searches::Searches;
use crate::design::workbench::{
    Capacity, MAX_STATES, MAX_TWINS, MERGE_PX, METHOD, SOLVER_REVISION, WALLS, Workbench,
};
use crate::evolve::{Context, Original};
use crate::fail;
use crate::ground::{
    Arena, Design, Grid, MAX_SIDE, Param, ParamKind, Params, Part, Random, Result, unknown_name,
};
use crate::play::{Buttons, EntityKind, GameInfo, MAX_SLACK, Query, View};

const MIN_SIDE: i64 = 6;
pub(super) const USUAL_SIZE: (usize, usize) = (20, 15);
/// Two levels of one world differ in at least this percentage of the tiles that are not kept.
const DIFFERENCE: usize = 15;
/// The most entities of one kind in a level.
const MAX_COUNT: u32 = 200;

#[rustfmt::skip]
pub(crate) const LEVEL_PARAMS: &[Param] = &[
    GAME,
    Param::new("mechanic", ParamKind::Text, "",
        "The mechanic that levels must need, as field:modifier[:operand], or `none` for plain levels. Unless set, mechanics are mined."),
    Param::new("requires", ParamKind::Text, "",
        "The buttons and kinds of tile that levels must need, each of them, as in `dash,spring`. With no `mechanic`, none is mined."),
    Param::new("width", ParamKind::Int(MIN_SIDE, MAX_SIDE as i64), "",
        "Tiles across. Unless set: that of `--keep`, `--from` or the first example, or 20."),
    Param::new("height", ParamKind::Int(MIN_SIDE, MAX_SIDE as i64), "",
        "Tiles down. Unless set: likewise, or 15."),
    Param::new("path_px", ParamKind::Int(1, 1_000_000_000), "",
        "The distance that the shortest solution travels, to within a fifth."),
    Param::new("toggles", ParamKind::Int(0, 1_000_000), "",
        "How often it toggles the mechanic, to within a fifth."),
    Param::new("actions", ParamKind::Int(1, 1_000_000), "",
        "How many inputs it has, to within a fifth."),
    Param::new("difficulty", ParamKind::Text, "",
        "How often a simulated player fails, from 0 to 1 and to within 0.1. The levels rise through a range, such as `0.1-0.7`. `any` only measures it."),
    Param::new("moves", ParamKind::Text, "",
        "In a discrete game, the least length of the shortest win, in steps. It may be a range or `any`, as `difficulty` may."),
    Param::new("score", ParamKind::Text, "",
        "The score of the solution, to within a fifth. It may be a range or `any`, as `difficulty` may."),
    Param::new("score_by", ParamKind::Text, "",
        "What scores a point: a button when it is pressed, a field when it goes up, or `things` when anything but the player moves. Unless set, the game's `score` says."),
    Param::new("endless", ParamKind::Choice(&["no", "yes"]), "",
        "Whether each level ends in a doorway in its right wall, and starts in that of the one before, or of the given level `after`. No mechanic is then mined."),
    Param::new("min_slack", ParamKind::Int(1, MAX_SLACK as i64), "2",
        "The narrowest timing window that a proof may need, in frames."),
    Param::new("counts", ParamKind::Text, "",
        "How many of each kind of entity, as in `coin:10,platform:1-2`. Unless set, as the game says."),
    Param::new("traits", ParamKind::Text, "",
        "What tiles are for, as in `plank:platform,bush:scenery,thorns:down`. Unless set, each is tested in a small room."),
    Param::new("edges", ParamKind::Text, "",
        "What lies past the sides of a level, as in `bottom:deadly,top:open,right:exit`. Unless set: a game file's, or solid."),
    Param::new("traps", ParamKind::Choice(&["none", "allow"]), "",
        "Whether a level may have soft locks: places from which the player can neither win nor die. Unless set: none."),
    WALLS,
    REACTION_FRAMES,
    MERGE_PX,
    MAX_STATES,
    SOLVER_REVISION,
    METHOD,
];

#[derive(Clone, Copy)]
pub(crate) struct Brief<'a> {
    pub rules: PlayRules<'a>,
    pub(super) palette: Palette,
    /// The buttons and the kinds of tile that the level must need.
    pub requires: Buttons,
    kinds: [Option<Lack>; MAX_TWINS],
    pub size: (usize, usize),
    pub keep: Option<Grid<'a>>,
    pub targets: Targets,
    pub slack: u32,
    pub coarse: Query,
    pub searches: Searches,
    pub paper: bool,
    /// Whether a proof may idle, and need only be the shortest that the usual search finds.
    pub lenient: bool,
    /// The piece of the level that is in hand.
    pub section: Section,
    /// The way in which the level would go on from section to section: see [`Brief::onward`].
    pub(super) heading: Heading,
    endless: bool,
    /// Whether it is to be like the examples, which are the parts under [`Brief::LIKE`].
    pub is_styled: bool,
    /// The level that it is to be a variation of.
    pub original: Option<Original<'a>>,
    pub(super) params: &'a Params<'a>,
    /// Holds the world's earlier levels, as `levels/N/rows`.
    pub(super) design: Design<'a>,
}

impl<'a> Brief<'a> {
    /// A recipe makes a brief [`Brief::lenient`] with a part of this name.
    pub const LENIENT: &'static str = "lenient";
    /// With a part of this name, it says that routes alone have not been enough.
    pub const RETRIED: &'static str = "retried";
    pub const LIKE: &'static str = "like";

    /// A recipe overrides the parameters with the text `mechanic`, the records of [`Targets`], and
    /// the record `demands`, of `min_slack` and perhaps `section` and `sections`.
    pub fn read(context: &Context<'a>) -> Result<Self> {
        let (params, design) = (context.params, context.design);
        let game = context.library.game(params.text("game"))?;
        let info = game.info();
        let mechanic = design.text("mechanic").unwrap_or(params.text("mechanic"));
        let record = design.get("demands");
        let told = |column: &str| record.and_then(|record| record.cell(0, column));
        let keep = design.get("keep").and_then(|part| part.grid());
        let side = |name: &str, usual: usize| params.int(name).map_or(usual, |side| side as usize);
        let endless = cfg!(feature = "endless") && params.ours("endless") == "yes";
        let after = endless
            .then(|| design.get(endless::AFTER)?.grid())
            .flatten();
        let is_styled = Self::has_examples(design);
        let usual = if is_styled {
            grow::usual_size(design)
        } else {
            USUAL_SIZE
        };
        let usual = after.map_or(usual, |after| (usual.0, after.height()));
        let original = Original::read(context);
        let varied = original.and_then(|it| it.rows());
        let usual = varied.map_or(usual, |rows| (rows.width(), rows.height()));
        let usual = (side("width", usual.0), side("height", usual.1));
        let size = keep.map_or(usual, |keep| (keep.width(), keep.height()));
        let section = match (told("section"), told("sections")) {
            (Some(index), Some(of)) if index < of && of < 100.0 => Section {
                index: index as u32,
                of: (of as u32).max(1),
            },
            _ => Section::WHOLE,
        };
        let (mut requires, mut kinds) = (0, [None; MAX_TWINS]);
        for name in params.list("requires") {
            let lack = Lack::named(info, name)?;
            match kinds.iter_mut().find(|it| it.is_none_or(|it| it == lack)) {
                _ if lack.banned() != 0 => requires |= lack.banned(),
                Some(place) => *place = Some(lack),
                None => fail!(BadValue, "requires: name at most {MAX_TWINS} kinds of tile"),
            }
        }
        let per_tile = match (info.discrete, Searches::are_plain(params)) {
            (true, _) => 200,
            (false, true) => 400,
            (false, false) => 300,
        };
        let searches = Searches::read(params, info, per_tile * (size.0 * size.1).max(300));
        Ok(Self {
            rules: PlayRules {
                game,
                mechanic: context.library.mechanic(mechanic, info)?,
            },
            palette: Palette::of(info)?,
            requires: if section.is_gated() { requires } else { 0 },
            kinds,
            size,
            keep,
            targets: Targets::read(&design).unwrap_or_else(|| Self::asked(params)),
            slack: told("min_slack")
                .map_or(params.count("min_slack"), |slack| slack as u32)
                .clamp(1, MAX_SLACK),
            coarse: searches.asked(),
            searches,
            paper: params.text("method") == "paper",
            // A section's proof is found afresh when it is joined to the others.
            lenient: searches.is_plain()
                || section.of > 1
                || endless
                || is_styled
                || original.is_some()
                || design.get(Self::LENIENT).is_some(),
            section,
            heading: Section::heading(usual, endless),
            endless,
            is_styled,
            original,
            params,
            design,
        })
    }

    pub fn has_examples(design: Design<'_>) -> bool {
        (design.iter()).any(|part| part.name.split('/').next() == Some(Self::LIKE))
    }

    /// The same, with more actions asked for where a fine search is to take some off again.
    pub(super) fn for_rough_searches(mut self) -> Self {
        if self.searches.is_novel() && self.exit_floats() && !self.lenient {
            let Target { aim, least, most } = &mut self.targets.actions;
            let extra = (*least + 2) / 6;
            (*aim, *least, *most) = (*aim + extra, *least + extra, most.saturating_add(extra));
        }
        self
    }

    /// The same, for a level of which only the first sections are there.
    pub fn of_draft(mut self) -> Self {
        (self.targets, self.endless) = (Targets::NONE, false);
        self
    }

    pub fn is_endless(&self) -> bool {
        cfg!(feature = "endless") && self.endless
    }

    /// The way on, if this is a section that another is to follow. Its exit must then be on a tile
    /// that [`Heading::suits`].
    pub(super) fn onward(&self) -> Option<Heading> {
        let is_framed = self.is_endless() && self.keep.is_some();
        (is_framed || !self.section.is_last()).then_some(self.heading)
    }

    pub(super) fn given(&self, name: &str) -> Option<Part<'a>> {
        self.design.get(name)
    }

    /// The tiles of the world's earlier levels, in order.
    pub(super) fn earlier(&self) -> impl Iterator<Item = Grid<'a>> + use<'a> {
        (self.design.iter())
            .filter(|part| part.name.starts_with("levels/") && part.name.ends_with("/rows"))
            .filter_map(|part| part.grid())
    }

    pub(super) fn is_solid(&self, tile: u8) -> bool {
        self.palette.solids.contains(tile)
    }

    /// Whether a gate is to be built with room to spare, because the search may miss a way round it.
    pub(super) fn spares_room(&self) -> bool {
        self.searches.is_novel() && self.design.get(Self::LENIENT).is_none()
    }

    /// The percentage of new candidates that start from a route. The others start from blocks.
    pub fn route_share(&self) -> u32 {
        // The user's own rooms are built with, and a route has no use for them.
        let has_rooms = edits::rooms(self, &self.design).next().is_some();
        match Growth::is_optional(self) {
            _ if self.is_styled => 100,
            _ if !Growth::suits(self) => 0,
            true if self.rules.mechanic.is_none() => 0,
            false if !has_rooms && self.design.get(Self::RETRIED).is_none() => 100,
            _ => 50,
        }
    }

    /// The work of a frame that is played by itself. A discrete game's usual search, which sets the
    /// pace of its job, plays many at once.
    pub(super) fn lone_frame_work(&self) -> u64 {
        if self.info().discrete { 3 } else { 1 }
    }

    pub fn forbids_traps(&self) -> bool {
        let is_asked = self.params.ours("traps") != "allow" && !self.searches.is_plain();
        is_asked && self.rules.game.minds_traps()
    }

    /// Whether it is left to the recipe to have a candidate that passes reviewed, with more care.
    pub fn screens(&self) -> bool {
        self.design.get("demands").is_some() && self.params.int("partners").unwrap_or(0) == 0
    }

    /// Whether the user drew the tile with this index.
    pub(super) fn is_drawn(&self, tile: usize) -> bool {
        let is_kept = |keep: Grid<'_>| {
            keep.tiles()
                .get(tile)
                .is_some_and(|tile| *tile != self.palette.free)
        };
        (self.section.of == 1 && !self.is_endless() && self.keep.is_some_and(is_kept))
            || self.params.list("fixed").any(|id| id == LevelSpecies::ID)
    }

    /// The targets that the user set.
    pub fn asked(params: &Params<'_>) -> Targets {
        let target = |name| {
            params
                .int(name)
                .map_or(Target::NONE, |aim| Target::near(aim as u32))
        };
        Targets {
            path_px: target("path_px"),
            toggles: target("toggles"),
            actions: target("actions"),
            own: OwnTargets::read(params, (0, 1), u32::MAX),
        }
    }

    /// The difficulty that this level or section aims at, from 0 to 1, if it has an aim.
    pub fn difficulty(&self) -> Option<f64> {
        let target = self.targets.own.aimed().difficulty?;
        Some(f64::from(target.aim) / f64::from(THOUSANDTHS))
    }

    /// Whether the game is played a move at a time, with no timing to it.
    pub fn is_turn_based(&self) -> bool {
        self.info().discrete && !self.rules.game.minds_traps() && self.coarse.reaction_frames == 1
    }

    /// Whether the shortest solution is the one with the fewest moves, and not the fewest actions.
    pub fn counts_moves(&self) -> bool {
        OwnTargets::ARE_BUILT && self.targets.own.moves.is_some() && self.is_turn_based()
    }

    /// A parameter whose name a plugin may have taken.
    pub(super) fn ours(&self, name: &str) -> &'a str {
        self.params.ours(name)
    }

    pub fn info(&self) -> &'a GameInfo {
        self.rules.game.info()
    }

    pub fn tiles(&self) -> usize {
        self.size.0 * self.size.1
    }

    pub(super) fn is_side_view(&self) -> bool {
        self.info().view == View::Side
    }

    /// The most inputs in a proof: about one for each open tile, and a game of pushing needs more.
    pub fn max_inputs(&self) -> usize {
        let asked = Self::asked(self.params);
        let most = asked
            .actions
            .aim
            .max(2 * asked.toggles.aim)
            .max(asked.own.most_actions(self))
            .max(asked.path_px.aim / 32) as usize;
        (2 * most)
            .min(2 * self.tiles())
            .max(self.tiles() / 6)
            .clamp(32, 4096)
    }

    /// The inputs that a [`super::Gauge`] of a candidate works in.
    pub(super) fn gauge_inputs(&self) -> usize {
        usize::from(!self.ours("difficulty").is_empty()) * self.max_inputs()
    }

    /// A workbench for such a level.
    pub fn workbench<'m>(&self, arena: &mut Arena<'m>) -> Workbench<'m> {
        let capacity = Capacity {
            size: self.size,
            states: self.coarse.max_states,
            inputs: self.max_inputs(),
        };
        Workbench::layout(arena, self.rules.game, capacity).with_twins(
            arena,
            self.rules.game,
            self.kinds,
        )
    }

    /// Each thing that the level must need.
    pub fn lacks(&self) -> impl Iterator<Item = Lack> + Clone + use<> {
        let (requires, is_gated) = (self.requires, self.section.is_gated());
        let buttons = (0..Buttons::BITS as u8).filter(move |bit| requires >> bit & 1 == 1);
        (self.rules.mechanic.map(|_| Lack::Mechanic).into_iter())
            .chain(buttons.map(Lack::Button))
            .chain(self.kinds.into_iter().flatten().filter(move |_| is_gated))
    }

    /// Whether the whole level must need this tile.
    pub(super) fn needs_tile(&self, glyph: u8) -> bool {
        (self.kinds.iter().flatten()).any(|lack| lack.erases(self.info(), glyph))
    }

    /// Anywhere inside the border.
    pub(super) fn anywhere(&self, random: &mut Random) -> (i32, i32) {
        let (width, height) = self.size;
        (
            random.between(1, width as i32 - 2),
            random.between(1, height as i32 - 2),
        )
    }

    /// The fewest and most entities of a kind in the whole level.
    pub fn count(&self, kind: &EntityKind) -> Result<(u32, u32)> {
        let name = self.entity_name(kind);
        let least = u32::from(self.needs_tile(kind.glyph));
        // Examples show how many there should be.
        let most = if self.is_styled { MAX_COUNT } else { least };
        let mut count = (kind.count.0, kind.count.1.max(most));
        for item in self.params.list("counts") {
            let (named, range) = item.split_once(':').unwrap_or((item, ""));
            let names = self
                .info()
                .entities
                .iter()
                .map(|kind| self.entity_name(kind));
            if names.clone().all(|other| other != named.trim()) {
                return Err(unknown_name("entity", named, names).within("counts"));
            }
            let (low, high) = range.split_once('-').unwrap_or((range, range));
            match (low.trim().parse(), high.trim().parse()) {
                (Ok(low), Ok(high)) if low <= high && high <= MAX_COUNT => {
                    count = if named.trim() == name {
                        (low, high)
                    } else {
                        count
                    };
                }
                _ => fail!(
                    BadValue,
                    "counts: write `{item:.48}` as NAME:N or NAME:LOW-HIGH, up to {MAX_COUNT}"
                ),
            }
        }
        if count.1 < least {
            fail!(
                BadValue,
                "`requires` names `{name}`, but `counts` allows none"
            );
        }
        Ok((
            count.0.max(least).min(MAX_COUNT),
            count.1.min(MAX_COUNT).max(count.0.min(MAX_COUNT)),
        ))
    }

    /// This section's share of [`Brief::count`], less those that are kept.
    pub(super) fn share(&self, kind: &EntityKind) -> (usize, usize) {
        let (low, high) = self.count(kind).unwrap_or(kind.count);
        let Section { index, of } = self.section;
        let kept = self.keep.map_or(0, |keep| {
            keep.tiles()
                .iter()
                .filter(|tile| **tile == kind.glyph)
                .count()
        });
        // The first section has the gate, so it is served first.
        let lead = if self.kinds[0].is_some() {
            of - 1
        } else {
            of / 2
        };
        let share =
            |all: u32| ((all * (index + 1) + lead) / of - (all * index + lead) / of) as usize;
        // Sections share out the middle of the range, since their own bounds could cross.
        let (low, high) = if of > 1 {
            (low.midpoint(high), low.midpoint(high))
        } else {
            (low, high)
        };
        (
            share(low).saturating_sub(kept),
            share(high).saturating_sub(kept),
        )
    }

    pub fn entity_name(&self, kind: &EntityKind) -> &'static str {
        let tile = self
            .info()
            .tiles
            .iter()
            .find(|tile| tile.glyph == kind.glyph);
        tile.map_or("", |tile| tile.name)
    }

    /// Whether a tile is empty, and not kept so.
    pub(super) fn is_vacant(&self, grid: Grid<'_>, tile: usize) -> bool {
        grid.tiles()[tile] == self.palette.empty
            && self
                .keep
                .is_none_or(|keep| keep.tiles().get(tile) == Some(&self.palette.free))
    }

    pub(super) fn is_kept(&self, tile: usize) -> bool {
        (self.keep).is_some_and(|keep| keep.tiles().get(tile) != Some(&self.palette.free))
    }

    /// Whether the level is to get an exit of this sort, and has none that is kept or is an edge.
    pub(super) fn places_exit(&self, exit: u8) -> bool {
        !self.keeps(exit) && self.exit_side().is_none()
    }

    /// Whether the kept level has this tile drawn.
    pub(super) fn keeps(&self, glyph: u8) -> bool {
        self.keep.is_some_and(|keep| keep.find(glyph).is_some())
    }

    /// Whether evolution may put the exit wherever a search says that it would be best.
    pub fn exit_floats(&self) -> bool {
        self.info().touch_to_win
            && !self.paper
            && self.palette.exit.is_some_and(|exit| self.places_exit(exit))
    }

    /// How different a level is from the world's earlier ones: 1 is enough.
    pub(super) fn novelty(&self, grid: Grid<'_>) -> f64 {
        let free = self.keep.map_or(self.tiles(), |keep| {
            keep.tiles()
                .iter()
                .filter(|tile| **tile == self.palette.free)
                .count()
        });
        // A style may be nearly all sky.
        let drawn = grid
            .tiles()
            .iter()
            .filter(|tile| **tile != self.palette.empty);
        let free = if self.is_styled {
            free.min(2 * drawn.count())
        } else {
            free
        };
        let needed = (free * DIFFERENCE).div_ceil(100).max(1);
        let needed = (self.original).map_or(needed, |it| it.range(self.tiles()).0);
        let alike = (self.earlier()).filter(|other| (other.width(), other.height()) == self.size);
        let least = alike
            .map(|other| other.difference(&grid))
            .min()
            .unwrap_or(needed);
        least.min(needed) as f64 / needed as f64
    }

    /// What is wrong with a level's tiles, if anything.
    pub(super) fn fault_in(&self, grid: Grid<'_>) -> Option<Flaw> {
        let changes = |keep: Grid<'_>| {
            keep.width() != grid.width()
                || keep.height() != grid.height()
                || keep
                    .tiles()
                    .iter()
                    .zip(grid.tiles())
                    .any(|(kept, tile)| *kept != self.palette.free && kept != tile)
        };
        if self.keep.is_some_and(changes) {
            return Some(Flaw::Unkept);
        }
        // Tidying may fill the exit's tile and so move it, but a section's has to stay by its doorway.
        let exit = || self.palette.exit.and_then(|exit| grid.find(exit));
        if (self.onward()).is_some_and(|way| !exit().is_some_and(|at| way.suits(self, grid, at))) {
            return Some(Flaw::NoRoom);
        }
        let is_astray = |it: Original<'_>| {
            it.rows()
                .is_some_and(|old| it.compare_grids(grid, old).is_ne())
        };
        (self.novelty(grid) < 1.0 || self.original.is_some_and(is_astray)).then_some(Flaw::Alike)
    }
}
