//! The ruleset species: limits, motions and collision rules (thesis §5.3.3).

use bytemuck::Zeroable;

use super::brief;
use super::flaw::Flaw;
use super::screen::{screen, tidy};
use super::session::{self, EvaluatedPart};
use super::sort::RulesetStyle;
use crate::design::overhead::{cast_of, graded};
use crate::evolve::{Context, Judge, Outcome, Score, Sizes, Species, Trial};
use crate::games::arcade::{
    Collision, GLYPHS, HIDE, KILL, KINDS, MOST_RULES, Motion, NOTHING, PLAYER, Ruleset, TELEPORT,
    WALL,
};
use crate::ground::{About, Design, PartsBuf, Random, Result};

const PARTS: [&str; 2] = ["plan/ruleset", "plan/collisions"];
pub(super) const LEAST_SECONDS: u8 = 20;
const MOST_POINTS: i32 = 100;
/// How many rulesets are drawn in search of one that is worth playing.
const DRAWS: usize = 1000;

pub(super) struct RulesetSpecies;

impl RulesetSpecies {
    pub const ID: &'static str = "arcade.ruleset";
}

/// A design's ruleset.
pub(super) fn read(design: &Design<'_>) -> Result<Ruleset> {
    Ruleset::read(design, PARTS)
}

/// Draws values as the parameters allow.
struct Draw<'a> {
    random: &'a mut Random,
    max_seconds: i32,
    is_paper: bool,
}

impl<'a> Draw<'a> {
    fn new(context: &Context<'_>, random: &'a mut Random) -> Self {
        let max_seconds = context.params.count("max_seconds") as i32;
        Self {
            random,
            max_seconds,
            is_paper: brief::site(context).is_paper,
        }
    }

    fn up_to(&mut self, most: u8) -> u8 {
        self.random.below(u32::from(most) + 1) as u8
    }

    fn goal(&mut self) -> u8 {
        self.random.between(1, MOST_POINTS) as u8
    }

    fn seconds(&mut self) -> u8 {
        self.random.between(LEAST_SECONDS.into(), self.max_seconds) as u8
    }

    fn motion(&mut self) -> u8 {
        self.random.index(Motion::ALL.len()) as u8
    }

    fn rule(&mut self) -> Collision {
        let last_effect = if self.is_paper { TELEPORT } else { HIDE };
        Collision {
            parties: [(); 2].map(|()| self.up_to(WALL)),
            effects: [(); 2].map(|()| self.up_to(last_effect)),
            score: self.up_to(2) as i8 - 1,
        }
    }

    /// A rule by which the player scores, with this effect if one is wanted.
    fn prize(&mut self, effect: Option<u8>) -> Collision {
        let effects = match effect.unwrap_or_else(|| KILL + self.up_to(HIDE - KILL)) {
            TELEPORT if self.random.percent(40) => [TELEPORT, self.up_to(TELEPORT)],
            effect => [NOTHING, effect],
        };
        Collision {
            parties: [PLAYER, self.random.index(KINDS) as u8],
            effects,
            score: 1,
        }
    }

    /// The thesis draws every rule blindly. Ours begin with a way to score, and a rule of the player's.
    fn ruleset(&mut self, sort: RulesetStyle) -> Ruleset {
        let mut ruleset = Ruleset {
            goal: self.goal(),
            seconds: self.seconds(),
            motions: [(); KINDS].map(|()| self.motion()),
            ..Ruleset::zeroed()
        };
        if !self.is_paper {
            ruleset.push(self.prize(sort.effect));
            let mut rule = self.rule();
            rule.parties[0] = PLAYER;
            ruleset.push(rule);
        }
        (0..=self.random.index(MOST_RULES)).for_each(|_| ruleset.push(self.rule()));
        ruleset
    }

    /// Changes one value of a rule, or a limit or a motion; or adds or drops a rule.
    fn change(&mut self, ruleset: &mut Ruleset) {
        let (fresh, count) = (self.rule(), ruleset.rules().len());
        let (at, side) = (self.random.index(count), self.random.index(2));
        match self.random.below(9) {
            0 => ruleset.goal = self.goal(),
            1 => ruleset.seconds = self.seconds(),
            2 | 3 => ruleset.motions[self.random.index(KINDS)] = self.motion(),
            4 => ruleset.list[at].parties[side] = fresh.parties[side],
            5 => ruleset.list[at].effects[side] = fresh.effects[side],
            6 => ruleset.list[at].score = fresh.score,
            _ if count < MOST_RULES => ruleset.push(fresh),
            _ => (ruleset.list[at], ruleset.count) = (ruleset.list[count - 1], count as u8 - 1),
        }
    }
}

/// Has `make` try until a ruleset passes the screen, unless the thesis is followed.
fn until_playable(
    context: &Context<'_>,
    genome: &mut [u8],
    mut make: impl FnMut(Ruleset, RulesetStyle) -> Ruleset,
) {
    let (is_paper, wanted) = (
        brief::site(context).is_paper,
        RulesetStyle::leaning(context),
    );
    let ruleset = bytemuck::from_bytes_mut::<Ruleset>(genome);
    let parent = *ruleset;
    for _ in 0..DRAWS {
        *ruleset = make(parent, wanted);
        if is_paper {
            return;
        }
        tidy(ruleset);
        if screen(ruleset, false).is_none() && wanted.fits(ruleset) {
            return;
        }
    }
}

impl Judge for RulesetSpecies {
    fn about(&self) -> About {
        About {
            id: Self::ID,
            revision: 2,
            help: "An arcade game's limits, motions and collision rules.",
        }
    }

    fn flaws(&self) -> &[&'static str] {
        Flaw::WORDS
    }

    fn sizes(&self, context: &Context<'_>) -> Result<Sizes> {
        Ok(Sizes {
            genome_bytes: size_of::<Ruleset>(),
            parts_bytes: Ruleset::BYTES,
            scratch_words: session::scratch_words(context)?,
        })
    }

    fn evaluate(&self, trial: &mut Trial<'_, '_>) -> Result<Outcome> {
        let (context, is_paper) = (&trial.context, brief::site(&trial.context).is_paper);
        let purpose = match trial.genome {
            Some(_) if !is_paper => EvaluatedPart::Calibrate,
            _ => EvaluatedPart::Ruleset,
        };
        let Some((session, buffers)) =
            session::hold(context, trial.scratch, trial.budget, purpose)?
        else {
            return Ok(Outcome::Pending);
        };
        if is_paper {
            let cast = cast_of(buffers.tiles, &GLYPHS);
            let is_absent = |kind| session.ruleset.mentions(kind) && cast >> kind & 1 == 0;
            let discount = if (0..KINDS as u8).any(is_absent) {
                0.5
            } else {
                1.0
            };
            return Ok(Outcome::Scored(Score::sound(
                discount * session.progression(),
            )));
        }
        if let Some(genome) = &mut trial.genome {
            let ruleset = bytemuck::from_bytes_mut::<Ruleset>(genome);
            (ruleset.goal, ruleset.seconds) = (session.ruleset.goal, session.ruleset.seconds);
        }
        let is_of_sort = RulesetStyle::leaning(context).fits(&session.ruleset);
        let merit = session.merit() * if is_of_sort { 1.0 } else { 0.5 };
        Ok(graded(merit, session.flaw().map(|flaw| flaw as u8)))
    }
}

impl Species for RulesetSpecies {
    fn generate(
        &self,
        context: &Context<'_>,
        _index: Option<usize>,
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        let mut draw = Draw::new(context, random);
        until_playable(context, genome, |_, sort| draw.ruleset(sort));
        Ok(())
    }

    /// Some rules of each parent, and each limit and motion from either.
    fn cross(
        &self,
        context: &Context<'_>,
        other: &[u8],
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        let second: &Ruleset = bytemuck::from_bytes(other);
        until_playable(context, genome, |first, _| {
            let mut either = || if random.percent(50) { &first } else { second };
            let mut child = Ruleset {
                goal: either().goal,
                seconds: either().seconds,
                motions: core::array::from_fn(|kind| either().motions[kind]),
                ..Ruleset::zeroed()
            };
            let rules = first.rules().iter().chain(second.rules());
            rules
                .filter(|_| random.percent(50))
                .for_each(|rule| child.push(*rule));
            if child.count == 0 {
                child.push(first.list[0]);
            }
            child
        });
        Ok(())
    }

    fn mutate(&self, context: &Context<'_>, random: &mut Random, genome: &mut [u8]) -> Result<()> {
        let mut draw = Draw::new(context, random);
        until_playable(context, genome, |mut ruleset, _| {
            draw.change(&mut ruleset);
            ruleset
        });
        Ok(())
    }

    fn express(&self, _context: &Context<'_>, genome: &[u8], out: &mut PartsBuf<'_>) -> Result<()> {
        bytemuck::from_bytes::<Ruleset>(genome).write(PARTS, out)
    }

    fn adopt(&self, context: &Context<'_>, genome: &mut [u8]) -> Result<()> {
        *bytemuck::from_bytes_mut(genome) = read(&context.design)?;
        Ok(())
    }
}
