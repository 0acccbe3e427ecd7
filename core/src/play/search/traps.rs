//! Finding traps: states that can be reached, and from which the player can neither win nor die.
//!
//! One search maps the level. Letting go of the buttons in its states gives the resting places.
//! Each is then given one edge, by a small search that ends at a win, a death, or a place that is
//! known to lead to one. The furthest places go first, so the next is usually a step away. A place
//! with no edge is searched from again, more and more finely, before it is called a trap.

use super::places::{Address, Fate, Places, Rest};
use super::{Query, Search, SearchMemory, Verdict, state_for};
use crate::ground::Budget;
use crate::play::{Body, Course, Status, Switch};

/// A body that has not come to rest in this long is left where it is.
const SETTLING_SECONDS: u32 = 2;

/// The searches that traps are looked for with. The first map's limit also sizes the places.
#[derive(Clone, Copy)]
pub struct TrapSearches {
    /// To map the level, each if the one before passes its limit.
    pub maps: [Query; 3],
    /// To get out of a place, each if the one before finds no way.
    pub escapes: [Query; 3],
}

/// A trap that has been found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trap {
    /// The index of the resting place that it was found from, which its others name.
    pub place: u32,
    /// That place's tile.
    pub tile: usize,
    /// The body at rest there.
    pub(crate) body: Body,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TrapStep {
    Mapping,
    Clearing,
    Gathering,
    /// Between places.
    Choosing,
    Escaping,
    /// Finding the other places of a trap.
    Marking,
}

/// A search for traps in progress.
#[derive(Clone, Copy)]
pub struct Traps {
    stage: TrapStep,
    search: Search,
    /// Which of the maps, or of the escapes, the search is.
    round: u8,
    /// The search's nodes that have been looked at, or the entries that have been cleared.
    cursor: u32,
    places: u32,
    /// The places before this one have yet to be judged.
    place: u32,
    has_profile: bool,
    is_whole: bool,
    /// Whether a death is a way out of a place.
    may_die: bool,
}

/// One slice's view of the level and the memory.
struct TrapSlice<'a, 'm> {
    course: &'a Course<'a>,
    memory: &'a mut SearchMemory<'m>,
    state: &'a mut [u64],
    max_states: u32,
}

impl TrapSlice<'_, '_> {
    fn places(&mut self) -> Places<'_> {
        places(self.memory, self.course, self.max_states)
    }

    fn address(&mut self, on: bool) -> Address {
        let body = self.course.game.body(self.course.level, self.state);
        places(self.memory, self.course, self.max_states).address(self.course, body, self.state, on)
    }

    /// Makes a node the state, perhaps toggled. Gives its switch, if the rules can go on from it.
    fn load(&mut self, search: &Search, node: u32, toggled: bool) -> Option<Switch> {
        let (game, level) = (self.course.game, self.course.level);
        let (key, saved) =
            (self.memory.store.key(node, search.key_words)).split_at(game.info().key_words);
        let mut switch = Switch {
            on: self.memory.store.node(node, search.key_words).route.is_on(),
            saved: f64::from_bits(saved.first().copied().unwrap_or(0)),
        };
        let mechanic = self.course.mechanic.filter(|_| toggled);
        let is_setting = mechanic.is_some_and(|mechanic| mechanic.field().setting);
        switch.on ^= is_setting;
        (self.state).copy_from_slice(state_for(self.memory.states, game.info(), switch.on));
        game.unpack(key, self.state);
        let goes_on = match mechanic {
            None => return (!toggled).then_some(switch),
            Some(_) if is_setting => search.can_switch,
            Some(mechanic) => mechanic.toggle(self.state, &mut switch),
        };
        (goes_on && game.is_legal(level, self.state)).then_some(switch)
    }

    /// Holds no button until the body is still. Gives where that is, unless the game ends first.
    fn settle(&mut self, on: bool, budget: &mut Budget) -> Option<Address> {
        let (game, level) = (self.course.game, self.course.level);
        let (mut body, leg) = (
            game.body(level, self.state),
            game.info().frame_rate.div_ceil(8),
        );
        // One leg may take a body over the top of a jump, and back to where it was.
        let mut still_legs = 0;
        for _ in 0..8 * SETTLING_SECONDS {
            let (status, frames) = game.advance(level, self.state, 0, leg);
            budget.charge(u64::from(frames) + 1);
            if status != Status::Playing {
                return None;
            }
            let is_still = core::mem::replace(&mut body, game.body(level, self.state)) == body;
            still_legs = if is_still { still_legs + 1 } else { 0 };
            if still_legs == 2 {
                break;
            }
        }
        // Only what the key holds can tell two places apart.
        let key = &mut self.memory.keys[game.info().key_words + 1..][..game.info().key_words];
        game.pack(self.state, key);
        game.unpack(key, self.state);
        Some(self.address(on))
    }

    /// The place that a node comes to rest in, if the place that it is over has a fate that suits.
    fn place_of(
        &mut self,
        (search, node): (&Search, u32),
        suits: fn(Fate) -> bool,
        budget: &mut Budget,
    ) -> Option<u32> {
        let suitable = |site: &mut Self, at: Address| {
            let places = site.places();
            (places.find(at).ok()).filter(|index| suits(places.head(*index).rest().fate))
        };
        budget.charge(2);
        let on = self.load(search, node, false)?.on;
        let over = self.address(on);
        suitable(self, over)?;
        let at = self.settle(on, budget)?;
        suitable(self, at)
    }
}

fn places<'a>(
    memory: &'a mut SearchMemory<'_>,
    course: &Course<'_>,
    max_states: u32,
) -> Places<'a> {
    let tiles = course.size.0 * course.size.1;
    Places::carve(memory.frontier.heap, course.game.info(), tiles, max_states)
}

impl Traps {
    /// A search that has not begun. Every call must be given the same `searches`.
    pub fn new(searches: &TrapSearches) -> Self {
        Self {
            stage: TrapStep::Mapping,
            search: Search::new(searches.maps[0]),
            round: 0,
            cursor: 0,
            places: 0,
            place: 0,
            has_profile: false,
            is_whole: true,
            may_die: true,
        }
    }

    /// One to which a place that can only lead to a death is a trap too.
    #[cfg(feature = "world")]
    pub(crate) fn insisting(searches: &TrapSearches) -> Self {
        Self {
            may_die: false,
            ..Self::new(searches)
        }
    }

    /// Whether no search so far has passed its limit, so that every place has been judged.
    pub fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// Maps the level and finds its resting places, and says whether that is done. The memory then
    /// holds the tiles that were reached, and a level with the same states may take this one's place.
    pub fn map(
        &mut self,
        searches: &TrapSearches,
        course: &Course<'_>,
        (memory, state): (&mut SearchMemory<'_>, &mut [u64]),
        budget: &mut Budget,
    ) -> bool {
        let mut site = TrapSlice {
            course,
            memory,
            state,
            max_states: searches.maps[0].max_states,
        };
        while !budget.is_spent() {
            match self.stage {
                TrapStep::Mapping if self.search.run(course, site.memory, budget).is_none() => {}
                TrapStep::Mapping => match searches.maps.get(usize::from(self.round) + 1) {
                    Some(next) if self.search.is_full() => {
                        (self.search, self.round) = (Search::new(*next), self.round + 1);
                    }
                    _ => (self.stage, self.is_whole) = (TrapStep::Clearing, !self.search.is_full()),
                },
                TrapStep::Clearing => self.clear(&mut site, budget),
                TrapStep::Gathering if self.cursor < self.search.states() => {
                    self.gather(&mut site, budget);
                    self.cursor += 1;
                }
                TrapStep::Gathering => (self.stage, self.place) = (TrapStep::Choosing, self.places),
                _ => return true,
            }
        }
        false
    }

    fn clear(&mut self, site: &mut TrapSlice<'_, '_>, budget: &mut Budget) {
        let table = site.places().table;
        let end = table.len().min(self.cursor as usize + 2048);
        table[self.cursor as usize..end].fill(0);
        budget.charge(32);
        self.cursor = end as u32;
        if end < table.len() {
            return;
        }
        self.has_profile = self.search.query.novelty.is_some() && self.search.states() > 0;
        for word in 0..site.state.len() {
            // With no profile nothing is a gain. The games that are mapped so have none.
            let transient = site.memory.profile.transient()[word];
            let transient = if self.has_profile {
                transient
            } else {
                u64::MAX
            };
            if let Some(place) = site.places().transient.get_mut(word) {
                *place = transient;
            }
        }
        (self.stage, self.cursor) = (TrapStep::Gathering, 0);
    }

    /// Lets the node in hand come to rest, if it is the first on its tile to fly, or to walk.
    fn gather(&mut self, site: &mut TrapSlice<'_, '_>, budget: &mut Budget) {
        let (game, level, search) = (site.course.game, site.course.level, &self.search);
        let parent = (site.memory.store.node(self.cursor, search.key_words).route).parent;
        site.load(search, parent, false);
        let height = game.body(level, site.state).y;
        let on = site
            .load(search, self.cursor, false)
            .is_some_and(|switch| switch.on);
        let (at, walks) = (site.address(on), game.body(level, site.state).y == height);
        let mark = (at.tag as u16) << 2 | u16::from(walks) << 1 | 1;
        let marks = &mut site.memory.frontier.crowds[at.tile];
        budget.charge(2);
        if marks.contains(&mark) {
            return;
        }
        marks.rotate_right(1);
        marks[0] = mark;
        for toggled in [false, true] {
            let Some(switch) = site.load(search, self.cursor, toggled) else {
                continue;
            };
            let Some(at) = site.settle(switch.on, budget) else {
                continue;
            };
            let mut places = places(site.memory, site.course, site.max_states);
            let Err(entry) = places.find(at) else {
                continue;
            };
            let room = entry.and_then(|entry| places.add(entry, self.places, at, switch.on));
            let Some((saved, key)) = room.and_then(|room| room.split_last_mut()) else {
                self.is_whole = false;
                continue;
            };
            game.pack(site.state, key);
            (*saved, self.places) = (switch.saved.to_bits(), self.places + 1);
        }
    }

    /// Works until the budget is spent, the next trap is found, or there is none left to find.
    pub fn next(
        &mut self,
        searches: &TrapSearches,
        course: &Course<'_>,
        (memory, state): (&mut SearchMemory<'_>, &mut [u64]),
        budget: &mut Budget,
    ) -> Option<Option<Trap>> {
        if !self.map(searches, course, (memory, state), budget) {
            return None;
        }
        let site = &mut TrapSlice {
            course,
            memory,
            state,
            max_states: searches.maps[0].max_states,
        };
        while !budget.is_spent() {
            let has_news = self.cursor < self.search.states();
            let node = (&self.search, self.cursor);
            match self.stage {
                TrapStep::Escaping if has_news => {
                    let is_safe = |fate| !matches!(fate, Fate::Unknown | Fate::Trapped(_));
                    match site.place_of(node, is_safe, budget) {
                        Some(other) => self.judge(site, Fate::Reaches(other)),
                        None => self.cursor += 1,
                    }
                }
                TrapStep::Escaping => self.escape(searches, site, budget),
                TrapStep::Marking if has_news => {
                    if let Some(other) = site.place_of(node, |fate| fate == Fate::Unknown, budget) {
                        (site.places().head_mut(other)).set_fate(Fate::Trapped(self.place));
                    }
                    self.cursor += 1;
                }
                TrapStep::Marking => {
                    self.judge(site, Fate::Trapped(self.place));
                    let tile = site.places().head(self.place).rest().tile;
                    site.load(&self.search, 0, false);
                    let (place, body) = (self.place, course.game.body(course.level, site.state));
                    return Some(Some(Trap { place, tile, body }));
                }
                _ if self.place == 0 => return Some(None),
                _ => {
                    self.place -= 1;
                    budget.charge(1);
                    if site.places().head(self.place).rest().fate == Fate::Unknown {
                        self.begin_escape(searches, 0, site);
                    }
                }
            }
        }
        None
    }

    /// Has a finished search judge its places again. A place that can only lead to a death is then
    /// given as a trap too.
    #[cfg(feature = "repair")]
    pub(crate) fn insist_on_wins(
        &mut self,
        searches: &TrapSearches,
        course: &Course<'_>,
        memory: &mut SearchMemory<'_>,
    ) {
        let mut places = places(memory, course, searches.maps[0].max_states);
        for index in 0..self.places {
            if places.head(index).rest().fate != Fate::Wins {
                places.head_mut(index).set_fate(Fate::Unknown);
            }
        }
        (self.stage, self.place, self.may_die) = (TrapStep::Choosing, self.places, false);
    }

    fn begin_escape(&mut self, searches: &TrapSearches, round: u8, site: &mut TrapSlice<'_, '_>) {
        let SearchMemory { frontier, keys, .. } = site.memory;
        let tiles = site.course.size.0 * site.course.size.1;
        let places = Places::carve(
            frontier.heap,
            site.course.game.info(),
            tiles,
            site.max_states,
        );
        let key = places.key(self.place);
        keys[..key.len()].copy_from_slice(key);
        self.search = Search {
            origin: Some(places.head(self.place).on != 0),
            has_profile: self.has_profile,
            ..Search::new(searches.escapes[usize::from(round)])
        };
        self.has_profile |= self.search.query.novelty.is_some();
        (self.stage, self.round, self.cursor) = (TrapStep::Escaping, round, 1);
    }

    /// Does the least piece of the search from the place in hand, or acts on how it ended.
    fn escape(
        &mut self,
        searches: &TrapSearches,
        site: &mut TrapSlice<'_, '_>,
        budget: &mut Budget,
    ) {
        let is_last = usize::from(self.round) + 1 == searches.escapes.len();
        match self.search.verdict {
            _ if self.search.winners().next().is_some() => self.judge(site, Fate::Wins),
            _ if self.search.has_died && self.may_die => self.judge(site, Fate::Dies),
            None => {
                let mut piece = Budget::new(1);
                self.search.run(site.course, site.memory, &mut piece);
                budget.charge(piece.used());
            }
            Some(Verdict::Unknown) if self.round == 0 => {
                self.is_whole = false;
                self.judge(site, Fate::Unknown);
            }
            Some(_) if !is_last => self.begin_escape(searches, self.round + 1, site),
            Some(_) => (self.stage, self.cursor) = (TrapStep::Marking, 0),
        }
    }

    fn judge(&mut self, site: &mut TrapSlice<'_, '_>, fate: Fate) {
        site.places().head_mut(self.place).set_fate(fate);
        self.stage = TrapStep::Choosing;
    }

    /// The resting places, in the order in which they were reached.
    pub fn rests<'a>(
        &self,
        searches: &TrapSearches,
        course: &Course<'_>,
        memory: &'a mut SearchMemory<'_>,
    ) -> impl Iterator<Item = Rest> + use<'a> {
        let places = places(memory, course, searches.maps[0].max_states);
        (0..self.places).map(move |index| places.head(index).rest())
    }
}
