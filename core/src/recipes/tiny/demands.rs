//! What the parameters ask of the level.

use crate::design::ruleset::{PlayRules, buttons, check_used};
use crate::evolve::Context;
use crate::fail;
use crate::ground::Result;
use crate::play::{Buttons, GameInfo, ReplayQuery, Role, View};

pub(super) struct Demands<'a> {
    pub rules: PlayRules<'a>,
    /// The button that it must need, if any.
    pub requires: Buttons,
    pub size: (usize, usize),
    pub actions: u32,
    pub slack: u32,
    pub reaction_frames: u32,
    /// The game's first tile of each role.
    pub empty: u8,
    pub solid: u8,
    pub start: u8,
    pub exit: u8,
    pub hazard: Option<u8>,
}

impl<'a> Demands<'a> {
    pub fn read(context: &Context<'a>) -> Result<Self> {
        let (params, library) = (context.params, context.library);
        let game = library.game(params.text("game"))?;
        let info = game.info();
        let mechanic = library.mechanic(params.text("mechanic"), info)?;
        let requires = buttons(params.list("requires"), info)?;
        check_used(requires, info)?;
        if requires.count_ones() + u32::from(mechanic.is_some()) > 1 {
            fail!(
                BadValue,
                "`tiny` can require one mechanic or one button; use `puzzle` to require more"
            );
        } else if let Some(part) = context.design.iter().next() {
            fail!(
                BadPart,
                "`tiny` takes no input levels, such as `{}`; use `puzzle`",
                part.name
            );
        }
        let [Some(empty), Some(solid), Some(start), Some(exit)] =
            [Role::Empty, Role::Solid, Role::Start, Role::Exit].map(|role| info.glyph(role))
        else {
            fail!(
                BadValue,
                "`tiny` needs an empty, a solid, a start and an exit tile, and `{}` lacks one",
                info.about.id
            );
        };
        let side = |name| params.count(name) as usize;
        Ok(Self {
            rules: PlayRules { game, mechanic },
            requires,
            size: (side("width"), side("height")),
            actions: params.count("min_actions"),
            slack: params.count("min_slack"),
            reaction_frames: params.count("reaction_frames"),
            empty,
            solid,
            start,
            exit,
            hazard: info.glyph(Role::Hazard),
        })
    }

    pub fn info(&self) -> &'a GameInfo {
        self.rules.game.info()
    }

    pub fn tiles(&self) -> usize {
        self.size.0 * self.size.1
    }

    /// The most inputs in a proof.
    pub fn max_inputs(&self) -> usize {
        (self.tiles() / 8).max(32)
    }

    pub fn is_side_view(&self) -> bool {
        self.info().view == View::Side
    }

    /// Whether it must need anything.
    pub fn is_gated(&self) -> bool {
        self.requires != 0 || self.rules.mechanic.is_some()
    }

    /// What is claimed about soft locks. Only floors are searched from, and a mechanic may leave
    /// the player inside a wall.
    pub fn traps_claim(&self) -> &'static str {
        match self.rules.mechanic {
            Some(_) => "A search found no soft lock, but did not look inside walls.",
            None => "A search found no soft lock.",
        }
    }

    /// The search for a proof.
    pub fn with(&self) -> ReplayQuery {
        ReplayQuery {
            leg_frames: self.reaction_frames,
            cells_per_tile: 1,
            banned: 0,
        }
    }

    /// The search that bears out a need. It has inputs that are quicker than a proof's may be.
    pub fn without(&self) -> ReplayQuery {
        ReplayQuery {
            leg_frames: (self.info().frame_rate / 20).clamp(1, self.reaction_frames),
            cells_per_tile: 2,
            banned: self.requires,
        }
    }
}
