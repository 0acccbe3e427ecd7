//! A plugin's species and judges.

use core::ffi::{c_char, c_void};

use super::convert::{self, RegistryArena, needed};
use super::host::Call;
use super::raw;
use super::solver::LentSolver;
use super::{LUDO_PENDING, LudoCall, LudoHost, LudoParam, params};
use crate::evolve::{Context, Judge, MAX_FLAWS, Outcome, Score, Sizes, Species, Trial};
use crate::ground::{About, MAX_SIDE, Param, PartsBuf, Random, Result, Scratch};
use crate::play::Query;
use crate::{fail, table};

/// The memory that a species or judge needs. Every field starts at 0.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoSizes {
    /// `sizeof(LudoSizes)` in the host's release.
    pub size: u32,
    /// A genome, in bytes.
    pub genome: u32,
    /// The parts that it writes, in bytes: their content, and up to 208 more for each.
    pub parts: u32,
    /// The scratch of one evaluation, in bytes.
    pub scratch: u32,
    /// The most states that a search may visit. Unless it is at least 1, `ask` cannot be called.
    pub search_states: u32,
    /// The greatest width of a level to `ask` about. 0 means that of the given `rows` or `keep`, or
    /// else the parameter `width`.
    pub width: u32,
    /// Likewise, its height.
    pub height: u32,
}
table!(LudoSizes);

/// An evaluation's outcome: the design has a fitness.
pub const LUDO_SCORED: u32 = 8;
/// An evaluation's outcome: the design has a flaw that keeps it from being scored, and ranks below
/// all others.
pub const LUDO_INVALID: u32 = 9;
/// No flaw: the design may be delivered.
pub const LUDO_SOUND: i32 = -1;

/// One call of `evaluate`. A long evaluation takes several.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoTrial {
    /// `sizeof(LudoTrial)` in the host's release.
    pub size: u32,
    /// Yours to set: `LUDO_SCORED`, as it starts, `LUDO_INVALID` or `LUDO_PENDING`.
    pub outcome: u32,
    /// Yours to set: from 0 to 1, and more is better.
    pub fitness: f64,
    /// Yours to set: why the design may not be delivered, as an index into your `flaws`. It starts
    /// as `LUDO_SOUND`.
    pub flaw: i32,
    /// Yours to set: of the members that share a niche other than 0, only the best can be an elite.
    pub niche: u32,
    /// The candidate's genome, which you may repair or leave notes in. It is null when a finished
    /// design is examined, so judge the parts.
    pub genome: *mut c_void,
    /// Aligned to 8 bytes, zeroed before the first call, and kept until the last.
    pub scratch: *mut c_void,
    /// The size of the genome.
    pub genome_size: u32,
    /// The size of the scratch.
    pub scratch_size: u32,
}
table!(LudoTrial);

/// Something that scores designs: a species's own criteria, or a recipe's judge or check.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoJudge {
    /// `sizeof(LudoJudge)`.
    pub size: u32,
    /// How many `flaws` there are, up to 24.
    pub flaw_count: u32,
    /// The reasons to reject a design, such as "the exit cannot be reached".
    pub flaws: *const *const c_char,
    /// Says what memory it needs, from the parameters and given parts alone, or refuses them. It
    /// is called often. Null means none.
    pub sizes: Option<
        unsafe extern "C" fn(host: *const LudoHost, call: *mut LudoCall, sizes: *mut LudoSizes),
    >,
    /// Evaluates a design, or goes on with an evaluation that was pending.
    pub evaluate: Option<
        unsafe extern "C" fn(host: *const LudoHost, call: *mut LudoCall, trial: *mut LudoTrial),
    >,
    /// What `host->user` gives in these callbacks, and in those of its species.
    pub user: *mut c_void,
}
table!(LudoJudge, user);

/// Changes or fills a genome of `size` bytes.
pub type LudoBreed = Option<
    unsafe extern "C" fn(
        host: *const LudoHost,
        call: *mut LudoCall,
        genome: *mut c_void,
        size: u32,
    ),
>;

/// One evolving piece of a design, such as its walls or its rules, with its own population.
///
/// A genome is private bytes, aligned to 8. It is stored in checkpoints, so it holds no pointers,
/// and one that comes back from a checkpoint may hold anything.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct LudoSpecies {
    /// `sizeof(LudoSpecies)`.
    pub size: u32,
    /// Raise it whenever its output for a seed changes.
    pub revision: u32,
    /// Its stable name, with a vendor prefix.
    pub id: *const c_char,
    /// One sentence for a listing.
    pub help: *const c_char,
    /// Its sizes and its own criteria.
    pub judge: *const LudoJudge,
    /// Makes a new genome, which comes zeroed.
    pub generate: LudoBreed,
    /// Changes a genome a little.
    pub mutate: LudoBreed,
    /// Turns a genome into parts. It cannot see the other species.
    pub express: Option<
        unsafe extern "C" fn(
            host: *const LudoHost,
            call: *mut LudoCall,
            genome: *const c_void,
            size: u32,
        ),
    >,
    /// Mixes `other` into `genome`, a copy of the first parent. Null keeps the first parent.
    pub cross: Option<
        unsafe extern "C" fn(
            host: *const LudoHost,
            call: *mut LudoCall,
            genome: *mut c_void,
            other: *const c_void,
            size: u32,
        ),
    >,
    /// Makes a genome, which comes zeroed, from the given parts. Null means it cannot be `seeded`.
    pub adopt: LudoBreed,
    /// The recipe that it joins unless the user lists the `species`, or null.
    pub joins: *const c_char,
    /// Its parameters.
    pub params: *const *const LudoParam,
    /// How many there are.
    pub param_count: u32,
    /// 1 if it evolves only once a design has passed its recipe's check, and so sees what the
    /// check wrote. Its parts must not change how the design plays.
    pub furnishes: u32,
}
table!(LudoSpecies, cross);

/// A judge's table as a [`Judge`] and, if it belongs to a species, that as a [`Species`].
pub(super) struct Foreign {
    about: About,
    judge: LudoJudge,
    flaws: &'static [&'static str],
    /// Empty for a judge.
    species: LudoSpecies,
    params: &'static [Param],
    joins: &'static str,
}

impl Foreign {
    pub unsafe fn judge(
        store: &mut RegistryArena,
        about: About,
        table: *const LudoJudge,
        name: &str,
    ) -> Result<Self> {
        let judge = raw::read(table, name)?;
        needed(judge.evaluate, "evaluate")?;
        if judge.flaw_count as usize > MAX_FLAWS {
            fail!(TooLarge, "`{name}` names over {MAX_FLAWS} flaws");
        }
        Ok(Self {
            about,
            judge,
            flaws: convert::texts(store, (judge.flaws, judge.flaw_count), "flaws")?,
            species: LudoSpecies::EMPTY,
            params: &[],
            joins: "",
        })
    }

    pub unsafe fn species(store: &mut RegistryArena, species: LudoSpecies) -> Result<Self> {
        let about = convert::about(species.id, species.revision, species.help)?;
        needed(species.generate, "generate")?;
        needed(species.mutate, "mutate")?;
        needed(species.express, "express")?;
        Ok(Self {
            species,
            params: params::params(store, (species.params, species.param_count))?,
            joins: raw::text_or_empty(species.joins, "joins")?,
            ..Self::judge(store, about, species.judge, "judge")?
        })
    }

    fn own_sizes(&self, context: &Context<'_>) -> Result<LudoSizes> {
        let mut sizes = LudoSizes::EMPTY;
        if let Some(callback) = self.judge.sizes {
            // SAFETY: whoever registered the table vouched for its functions.
            let ask = |host, call| unsafe { callback(host, call, &mut sizes) };
            Call::new(context, self.judge.user).make(self.about.id, ask)?;
        }
        Ok(sizes)
    }

    /// The memory of the lent solver, for the game and size of level that the job has.
    fn solver_words(&self, context: &Context<'_>, sizes: &LudoSizes) -> Result<usize> {
        if sizes.search_states == 0 {
            return Ok(0);
        }
        let Context {
            params,
            design,
            library,
        } = context;
        let game = library.game(design.text("game").unwrap_or(params.text("game")));
        let given = design.grid("rows").or_else(|_| design.grid("keep")).ok();
        let side = |asked: u32, name, given: Option<usize>| match asked {
            0 => given.unwrap_or(0).max(params.count(name) as usize),
            _ => asked as usize,
        };
        let width = side(sizes.width, "width", given.map(|grid| grid.width()));
        let height = side(sizes.height, "height", given.map(|grid| grid.height()));
        if sizes.search_states > Query::MAX_STATES || width.max(height) > MAX_SIDE {
            fail!(
                TooLarge,
                "`{}` asks to search over {} states or {MAX_SIDE} x {MAX_SIDE} tiles",
                self.about.id,
                Query::MAX_STATES
            );
        }
        let game = game.map_err(|error| error.within(format_args!("`{}`", self.about.id)))?;
        Ok(LentSolver::words(
            game,
            (width, height),
            sizes.search_states,
        ))
    }

    fn breed(
        &self,
        callback: LudoBreed,
        context: &Context<'_>,
        random: Option<&mut Random>,
        genome: &mut [u8],
    ) -> Result<()> {
        let Some(callback) = callback else {
            fail!(
                BadValue,
                "`{}` cannot be started from given parts",
                self.about.id
            );
        };
        let mut call = Call::new(context, self.judge.user);
        call.random = random;
        // SAFETY: whoever registered the table vouched for its functions.
        call.make(self.about.id, |host, call| unsafe {
            callback(host, call, genome.as_mut_ptr().cast(), genome.len() as u32)
        })
    }

    fn outcome(&self, trial: &LudoTrial) -> Result<Outcome> {
        // A flaw outside the list is refused by whoever asked for the evaluation.
        let flaw = (trial.flaw != LUDO_SOUND).then(|| trial.flaw.try_into().unwrap_or(u8::MAX));
        let (id, LudoTrial { fitness, niche, .. }) = (self.about.id, *trial);
        Ok(match (trial.outcome, flaw) {
            (LUDO_PENDING, _) => Outcome::Pending,
            (LUDO_SCORED, _) => Outcome::Scored(Score {
                fitness,
                flaw,
                niche,
            }),
            (LUDO_INVALID, Some(flaw)) => Outcome::Invalid(flaw),
            (LUDO_INVALID, None) => fail!(BadFitness, "`{id}` gave LUDO_INVALID with no flaw"),
            (other, _) => fail!(BadFitness, "`{id}` gave {other}, which is not an outcome"),
        })
    }
}

/// What an evaluation keeps between slices, ahead of the plugin's scratch and the solver's.
struct ForeignEvaluation {
    random: Random,
    /// `None` before the first slice.
    sizes: Option<(u32, Option<LentSolver>)>,
}

impl Judge for Foreign {
    fn about(&self) -> About {
        self.about
    }

    fn params(&self) -> &[Param] {
        self.params
    }

    fn flaws(&self) -> &[&'static str] {
        self.flaws
    }

    fn sizes(&self, context: &Context<'_>) -> Result<Sizes> {
        let sizes = self.own_sizes(context)?;
        let own = sizes.scratch.div_ceil(8) as usize;
        Ok(Sizes {
            genome_bytes: sizes.genome as usize,
            parts_bytes: sizes.parts as usize,
            scratch_words: Scratch::words_for::<ForeignEvaluation>(
                own.saturating_add(self.solver_words(context, &sizes)?),
            ),
        })
    }

    fn evaluate(&self, trial: &mut Trial<'_, '_>) -> Result<Outcome> {
        let (evaluation, words) = trial.scratch.resume(|| ForeignEvaluation {
            random: trial.stream.random(),
            sizes: None,
        });
        let is_first = evaluation.sizes.is_none();
        let (bytes, lent) = match &mut evaluation.sizes {
            Some(sizes) => sizes,
            none => {
                let LudoSizes {
                    scratch,
                    search_states,
                    ..
                } = self.own_sizes(&trial.context)?;
                none.insert((
                    scratch,
                    (search_states > 0).then(|| LentSolver::new(search_states)),
                ))
            }
        };
        let Some((own, rest)) = words.split_at_mut_checked(bytes.div_ceil(8) as usize) else {
            fail!(
                TooSmall,
                "`{}` asks for more scratch than it first did",
                self.about.id
            );
        };
        if is_first {
            own.fill(0);
            trial.budget.charge(8 + own.len() as u64 / 32);
        }
        let genome = trial.genome.as_deref_mut();
        let mut table = LudoTrial {
            outcome: LUDO_SCORED,
            flaw: LUDO_SOUND,
            genome_size: genome.as_ref().map_or(0, |genome| genome.len() as u32),
            genome: genome.map_or(core::ptr::null_mut(), |genome| genome.as_mut_ptr().cast()),
            scratch: own.as_mut_ptr().cast(),
            scratch_size: *bytes,
            ..LudoTrial::EMPTY
        };
        let mut call = Call::new(&trial.context, self.judge.user);
        (call.random, call.budget) = (Some(&mut evaluation.random), Some(&mut *trial.budget));
        (call.out, call.solver) = (
            trial.out.as_deref_mut(),
            lent.as_mut().map(|lent| (lent, rest)),
        );
        let callback = needed(self.judge.evaluate, "evaluate")?;
        // SAFETY: whoever registered the table vouched for its functions.
        call.make(self.about.id, |host, call| unsafe {
            callback(host, call, &mut table)
        })?;
        self.outcome(&table)
    }
}

impl Species for Foreign {
    fn furnishes(&self) -> bool {
        self.species.furnishes != 0
    }

    fn joins(&self) -> Option<&str> {
        Some(self.joins).filter(|recipe| !recipe.is_empty())
    }

    fn generate(
        &self,
        context: &Context<'_>,
        _: Option<usize>,
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        self.breed(self.species.generate, context, Some(random), genome)
    }

    fn cross(
        &self,
        context: &Context<'_>,
        other: &[u8],
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        let Some(callback) = self.species.cross else {
            return Ok(());
        };
        let (mut call, size) = (
            Call::new(context, self.judge.user),
            genome.len().min(other.len()),
        );
        call.random = Some(random);
        // SAFETY: whoever registered the table vouched for its functions.
        call.make(self.about.id, |host, call| unsafe {
            callback(
                host,
                call,
                genome.as_mut_ptr().cast(),
                other.as_ptr().cast(),
                size as u32,
            )
        })
    }

    fn mutate(&self, context: &Context<'_>, random: &mut Random, genome: &mut [u8]) -> Result<()> {
        self.breed(self.species.mutate, context, Some(random), genome)
    }

    fn express(&self, context: &Context<'_>, genome: &[u8], out: &mut PartsBuf<'_>) -> Result<()> {
        let callback = needed(self.species.express, "express")?;
        let mut call = Call::new(context, self.judge.user);
        call.out = Some(out);
        // SAFETY: whoever registered the table vouched for its functions.
        call.make(self.about.id, |host, call| unsafe {
            callback(host, call, genome.as_ptr().cast(), genome.len() as u32)
        })
    }

    fn adopt(&self, context: &Context<'_>, genome: &mut [u8]) -> Result<()> {
        self.breed(self.species.adopt, context, None, genome)
    }
}
