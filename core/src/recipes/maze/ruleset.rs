//! The ruleset species: one to three behaviours for each kind of thing (thesis §9.4.4).

use bytemuck::Zeroable;

use super::brief::Brief;
use super::visit::{self, EvaluatedPart, Flaw};
use crate::design::overhead::{graded, share};
use crate::error;
use crate::evolve::{Context, Judge, Outcome, Score, Sizes, Species, Trial};
use crate::games::maze::{Act, Behaviour, Behaviours, KINDS, PLAYER};
use crate::ground::{About, Design, PartsBuf, Random, Result};

const BEHAVIOURS: &str = "plan/behaviours";
/// The most behaviours of one kind.
const MOST: usize = 3;
/// How many rulesets are drawn in search of one that is worth playing.
const DRAWS: usize = 32;

type BehaviourList = [Behaviour; Act::ALL.len()];

pub(super) struct RulesetSpecies;

impl RulesetSpecies {
    pub const ID: &'static str = "maze.ruleset";
}

/// A design's behaviours.
pub(super) fn read(design: &Design<'_>) -> Result<Behaviours> {
    let table = design.get(BEHAVIOURS);
    Behaviours::read(table.ok_or_else(|| error!(BadPart, "a table `{BEHAVIOURS}` is needed"))?)
}

/// How a kind moves, as the parameter `danger_motion` names it.
fn motion(behaviours: &Behaviours, kind: usize) -> &'static str {
    match behaviours.get(kind, Act::Chase) {
        Some(chase) if chase.target == PLAYER => "chasing",
        _ if behaviours.moves(kind) => "wandering",
        _ => "still",
    }
}

/// What can be seen to be wrong without playing.
pub(super) fn screen(context: &Context<'_>, behaviours: &Behaviours) -> Option<Flaw> {
    let any = |is: fn(&Behaviours, usize) -> bool| (0..KINDS).any(|kind| is(behaviours, kind));
    let is_both = |behaviours: &Behaviours, kind| {
        behaviours.is_deadly(kind) && behaviours.get(kind, Act::Collectible).is_some()
    };
    // One kind alone cannot both score and kill.
    let is_alone = behaviours.all().all(|(kind, ..)| kind == 0);
    let wanted = Some(context.params.text("danger_motion")).filter(|it| !["", "any"].contains(it));
    let wanted = wanted.or_else(|| context.design.get("theme/rules/danger_motion")?.text());
    let strays = |kind| behaviours.is_deadly(kind) && wanted != Some(motion(behaviours, kind));
    match () {
        () if !any(Behaviours::is_prize) && !is_alone => Some(Flaw::NoScore),
        () if !any(Behaviours::is_deadly) => Some(Flaw::NoDeath),
        () if any(is_both) => Some(Flaw::Idle),
        () if wanted.is_some() && (0..KINDS).any(strays) => Some(Flaw::Motion),
        () => None,
    }
}

/// How much there is to notice: different behaviours, a danger that moves and is not shy, and no kind
/// of thing that makes no difference to the player.
fn character(behaviours: &Behaviours, kinds: usize) -> f64 {
    let acts = behaviours
        .all()
        .fold(0, |acts, (_, act, _)| acts | act.bit(0));
    let is_felt = |kind: usize| behaviours.is_deadly(kind) || behaviours.is_prize(kind);
    let matters = |kind: &usize| {
        let prey = behaviours
            .get(*kind, Act::Kill)
            .map(|kill| usize::from(kill.target));
        is_felt(*kind) || prey.is_some_and(|prey| prey < KINDS && is_felt(prey))
    };
    let minds_player = |kind, act| {
        behaviours
            .get(kind, act)
            .is_some_and(|how| how.target == PLAYER)
    };
    let deadly = (0..KINDS).filter(|kind| behaviours.is_deadly(*kind));
    let menace = match () {
        () if deadly.clone().any(|kind| minds_player(kind, Act::Avoid)) => 0.0,
        () if deadly.clone().any(|kind| minds_player(kind, Act::Chase)) => 1.0,
        () if deadly.clone().any(|kind| behaviours.moves(kind)) => 0.8,
        () => 0.3,
    };
    let variety = share(acts.count_ones(), 2 + kinds.min(2) as u32);
    let purpose = share((0..kinds).filter(matters).count() as u32, kinds as u32);
    0.2 * variety + 0.4 * purpose + 0.4 * menace
}

fn any_behaviour(kinds: usize, random: &mut Random) -> Behaviour {
    Behaviour {
        is_on: 1,
        target: if random.percent(60) {
            PLAYER
        } else {
            random.index(kinds) as u8
        },
        range: random.between(3, 8) as u8,
        clockwise: random.below(2) as u8,
    }
}

/// Adds or drops behaviours at random until there are `count`.
fn resize(list: &mut BehaviourList, count: usize, kinds: usize, random: &mut Random) {
    loop {
        let now = list.iter().filter(|behaviour| behaviour.is_on != 0).count();
        if now == count {
            return;
        }
        let behaviour = &mut list[random.index(Act::ALL.len())];
        if now > count {
            *behaviour = Behaviour::zeroed();
        } else if behaviour.is_on == 0 {
            *behaviour = any_behaviour(kinds, random);
        }
    }
}

fn mend(list: &mut BehaviourList, kinds: usize, random: &mut Random) {
    let count = list.iter().filter(|behaviour| behaviour.is_on != 0).count();
    resize(list, count.clamp(1, MOST), kinds, random);
}

fn any_list(kinds: usize, random: &mut Random) -> BehaviourList {
    let mut list = BehaviourList::zeroed();
    resize(&mut list, 1 + random.index(MOST), kinds, random);
    list
}

impl Judge for RulesetSpecies {
    fn about(&self) -> About {
        About {
            id: Self::ID,
            revision: 1,
            help: "How each kind of thing in a maze behaves.",
        }
    }

    fn flaws(&self) -> &[&'static str] {
        Flaw::WORDS
    }

    fn sizes(&self, context: &Context<'_>) -> Result<Sizes> {
        Ok(Sizes {
            genome_bytes: size_of::<Behaviours>(),
            parts_bytes: Behaviours::BYTES,
            scratch_words: visit::scratch_words(&Brief::checked(context)?.site),
        })
    }

    fn evaluate(&self, trial: &mut Trial<'_, '_>) -> Result<Outcome> {
        let (context, brief) = (&trial.context, Brief::read(&trial.context));
        let Some((visit, _)) =
            visit::pay(context, trial.scratch, trial.budget, EvaluatedPart::Ruleset)?
        else {
            return Ok(Outcome::Pending);
        };
        let behaviours = &visit.behaviours;
        let can = |is: fn(&Behaviours, usize) -> bool| {
            f64::from(u8::from((0..KINDS).any(|kind| is(behaviours, kind))))
        };
        let published = 0.25 * can(Behaviours::is_prize)
            + 0.25 * can(Behaviours::is_deadly)
            + 0.5 * visit.rules_fired();
        if brief.site.is_paper {
            return Ok(Outcome::Scored(Score::sound(published)));
        }
        let character = character(behaviours, brief.kinds(context));
        let merit = 0.4 * published + 0.3 * visit.merit() + 0.3 * character;
        Ok(graded(merit, visit.flaw().map(|flaw| flaw as u8)))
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
        let (brief, behaviours) = (
            Brief::read(context),
            bytemuck::from_bytes_mut::<Behaviours>(genome),
        );
        let kinds = brief.kinds(context);
        for _ in 0..DRAWS {
            behaviours.0[..kinds].fill_with(|| any_list(kinds, random));
            if brief.site.is_paper || screen(context, behaviours).is_none() {
                break;
            }
        }
        Ok(())
    }

    fn cross(
        &self,
        context: &Context<'_>,
        other: &[u8],
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        let (Behaviours(child), Behaviours(other)) = (
            bytemuck::from_bytes_mut(genome),
            bytemuck::from_bytes(other),
        );
        match Brief::read(context).kinds(context) {
            1 => {
                let cut = random.index(Act::ALL.len());
                child[0][cut..].copy_from_slice(&other[0][cut..]);
                mend(&mut child[0], 1, random);
            }
            2 => {
                let kind = random.index(2);
                child[kind] = other[kind];
            }
            kinds => {
                let cut = 1 + random.index(kinds - 1);
                child[cut..].copy_from_slice(&other[cut..]);
            }
        }
        Ok(())
    }

    /// Gives one kind a new list, or adds, drops or redraws one of its behaviours.
    fn mutate(&self, context: &Context<'_>, random: &mut Random, genome: &mut [u8]) -> Result<()> {
        let kinds = Brief::read(context).kinds(context);
        let list = &mut bytemuck::from_bytes_mut::<Behaviours>(genome).0[random.index(kinds)];
        let act = random.index(Act::ALL.len());
        match random.below(4) {
            0 => *list = any_list(kinds, random),
            1 if list[act].is_on != 0 => list[act] = Behaviour::zeroed(),
            _ => list[act] = any_behaviour(kinds, random),
        }
        mend(list, kinds, random);
        Ok(())
    }

    fn express(&self, _context: &Context<'_>, genome: &[u8], out: &mut PartsBuf<'_>) -> Result<()> {
        bytemuck::from_bytes::<Behaviours>(genome).write(BEHAVIOURS, out)
    }

    fn adopt(&self, context: &Context<'_>, genome: &mut [u8]) -> Result<()> {
        *bytemuck::from_bytes_mut(genome) = read(&context.design)?;
        Ok(())
    }
}
