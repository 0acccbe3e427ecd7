//! Games whose rules are parameters. The registry lists one with every default; a job or a player
//! builds the one that its settings describe in its own block, and finds it under the same id.

use crate::fail;
use crate::ground::{Arena, Code, Params, Parts, PartsBuf, Result};
use crate::play::{Game, Library};

/// The text in which a stage keeps its game's settings.
pub(crate) const GAME_RULES: &str = "game_rules";

/// Measures a block. A described game has to be built meanwhile, so if `measure` finds no room for
/// one it is lent some. Only then is that taken from the stack, which firmware has little of.
pub(super) fn with_spare(measure: impl Fn(&mut [u64]) -> Result<usize>) -> Result<usize> {
    #[inline(never)]
    fn lend(measure: &dyn Fn(&mut [u64]) -> Result<usize>) -> Result<usize> {
        measure(&mut [0; Library::RULES_WORDS])
    }
    match measure(&mut []) {
        Err(error) if error.code() == Code::TooSmall => lend(&measure),
        bytes => bytes,
    }
}

impl<'a> Library<'a> {
    /// The most words that [`Library::with_rules`] needs.
    pub const RULES_WORDS: usize = if cfg!(feature = "custom") { 2048 } else { 0 };

    /// This library, in which the game `id` has the rules that `settings` give it. Other keys are
    /// ignored, and so is a game that has no [`Game::params`].
    pub fn with_rules(self, id: &str, settings: &str, block: &'static mut [u64]) -> Result<Self> {
        let params = Params::bare(settings);
        self.described(id, &params, &mut Arena::new(block), &mut [])
    }

    /// Builds the game `id` in the arena or, if that only measures, in `spare`.
    pub(super) fn described(
        self,
        id: &str,
        params: &Params<'_>,
        arena: &mut Arena<'a>,
        spare: &'a mut [u64],
    ) -> Result<Self> {
        let Some(listed) = self.with_params(id) else {
            return Ok(self);
        };
        let build = |arena: &mut Arena<'a>| {
            let game = listed.describe(params, arena)?;
            let games = arena.each(self.games.len(), |_, index| match self.games[index] {
                other if other.info().about.id != id => other,
                _ => game.unwrap_or(listed),
            });
            Ok(arena.is_real().then_some(Self { games, ..self }))
        };
        match build(arena)? {
            Some(library) => Ok(library),
            None => match build(&mut Arena::new(spare))? {
                Some(library) => Ok(library),
                None => fail!(TooSmall, "there is no room for the rules of `{id}`"),
            },
        }
    }

    /// Likewise for the game of a stage.
    pub(super) fn of_stage(
        self,
        stage: Parts<'_>,
        arena: &mut Arena<'a>,
        spare: &'a mut [u64],
    ) -> Result<Self> {
        let id = stage.text("game").unwrap_or_default();
        let Some(game) = self.with_params(id) else {
            return Ok(self);
        };
        let mut params = Params::bare(stage.text(GAME_RULES).unwrap_or_default());
        params.add_table(game.params())?;
        params.validate()?;
        self.described(id, &params, arena, spare)
    }

    /// The game with this id, if its rules are parameters.
    pub(super) fn with_params(&self, id: &str) -> Option<&'a dyn Game> {
        let games = if cfg!(feature = "custom") {
            self.games
        } else {
            &[]
        };
        let game = games.iter().find(|game| game.info().about.id == id)?;
        (!game.params().is_empty()).then_some(*game)
    }
}

impl dyn Game + '_ {
    /// Adds the parts by which a stage names this game: `game`, and `game_rules` if it has any.
    pub fn write_name(&self, out: &mut PartsBuf<'_>) -> Result<()> {
        out.text("game", self.info().about.id)?;
        match self.rules() {
            "" => Ok(()),
            rules => out.text(GAME_RULES, rules),
        }
    }

    /// The room that its rules take among a stage's parts.
    pub(crate) fn rules_bytes(&self) -> usize {
        match self.rules().len() {
            0 => 0,
            length => length + PartsBuf::OVERHEAD,
        }
    }

    /// Whether a stage names this game, with these rules.
    pub(crate) fn is_named_by(&self, stage: Parts<'_>) -> bool {
        let rules = stage.get(GAME_RULES).map(|part| part.text());
        stage.text("game") == Some(self.info().about.id)
            && rules == Some(Some(self.rules())).filter(|_| !self.rules().is_empty())
    }
}
