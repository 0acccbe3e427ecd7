//! The level that a job is given to assess, and the parameters that say how.

use crate::design::lack::Lack;
use crate::design::ruleset::PlayRules;
use crate::design::searches::Searches;
use crate::design::solver::SolverQuestion;
use crate::design::workbench::{WALLS, walls_hold};
use crate::evolve::Context;
use crate::ground::{About, Design, Param, ParamKind, Result, Stream};

/// Those that [`Subject::read`] takes, besides `requires` and the parameters of play.
#[rustfmt::skip]
pub(crate) const PARAMS: &[Param] = &[
    Param::new("mechanic", ParamKind::Text, "",
        "A mechanic that the player has, as field:modifier[:operand]."),
    WALLS,
    Param::new("max_inputs", ParamKind::Int(1, 1_000_000), "16384",
        "The most inputs in a proof."),
];

/// The level that is assessed, and how.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    /// The rules, the tiles and the searches. No button is banned.
    pub question: SolverQuestion<'a>,
    /// The level's parts, `rows` among them.
    pub design: Design<'a>,
    /// The buttons and kinds of tile that it is meant to need, with commas between them.
    pub requires: &'a str,
    /// The simulated player's errors.
    pub stream: Stream,
}

fn ruleset<'a>(context: &Context<'a>) -> Result<PlayRules<'a>> {
    let game = context.library.game(context.params.text("game"))?;
    let mechanic = (context.library).mechanic(context.params.text("mechanic"), game.info())?;
    Ok(PlayRules { game, mechanic })
}

impl<'a> Subject<'a> {
    pub fn read(context: &Context<'a>, stream: Stream) -> Result<Self> {
        let (rules, params) = (ruleset(context)?, context.params);
        let grid = context.design.grid("rows")?;
        let usual_states = (150 * grid.tiles().len()).max(3_000_000);
        Ok(Self {
            question: SolverQuestion {
                rules,
                grid,
                searches: Searches::read(params, rules.game.info(), usual_states),
                banned: 0,
                may_be_hasty: true,
                walls_hold: walls_hold(rules, params),
            },
            design: context.design,
            requires: params.text("requires"),
            stream,
        })
    }

    /// Names the game, and the mechanic's modifier.
    pub fn uses(context: &Context<'_>, name: &mut dyn FnMut(About)) -> Result<()> {
        let PlayRules { game, mechanic } = ruleset(context)?;
        let modifier = mechanic.map(|mechanic| mechanic.modifier().info().about);
        [game.info().about]
            .into_iter()
            .chain(modifier)
            .for_each(name);
        Ok(())
    }

    /// The names in `requires`.
    pub fn required(&self) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
        let names = self.requires.split(',').map(str::trim);
        names.filter(|name| !name.is_empty())
    }

    /// Refuses a `requires` that names no button or kind of tile.
    pub fn check_required(&self) -> Result<()> {
        let game = self.question.rules.game.info();
        (self.required()).try_for_each(|name| Lack::named(game, name).map(drop))
    }
}
