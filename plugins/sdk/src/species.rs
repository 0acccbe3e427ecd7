//! Species, judges, recipes and tools.

use core::ffi::{CStr, c_void};

use ludogen_core::abi::raw;
use ludogen_core::abi::{
    self, LudoCall, LudoHost, LudoJudge, LudoPhase, LudoPreset, LudoRecipe, LudoSizes, LudoSpecies,
    LudoTool, LudoTrial,
};
use ludogen_core::evolve::Outcome;
use ludogen_core::fail;
use ludogen_core::ground::Result;

use crate::Row;
use crate::host::{Host, serve};
use crate::table::{Entry, Named, Text, list};

/// The memory that a species or judge needs. See [`LudoSizes`] for each field.
///
/// Later releases add fields, so end a literal with `..Sizes::default()`.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs)]
pub struct Sizes {
    pub genome: u32,
    pub parts: u32,
    pub scratch: u32,
    pub search_states: u32,
    pub width: u32,
    pub height: u32,
    #[doc(hidden)]
    pub __non_exhaustive: (),
}

/// One slice of one evaluation. Its bytes are aligned to 8.
#[non_exhaustive]
pub struct Trial<'a> {
    /// The candidate's genome, to repair or leave notes in. `None` when a finished design is
    /// examined, so judge the parts.
    pub genome: Option<&'a mut [u8]>,
    /// Zeroed before the first slice, and kept until the last.
    pub scratch: &'a mut [u8],
}

/// Something that scores designs: a species's own criteria, or a recipe's judge or check.
pub trait Judge {
    /// The reasons to turn a design down, which a score's flaw is an index into.
    const FLAWS: &'static [Text] = &[];

    /// The memory that it needs, from the parameters and given parts alone.
    fn sizes(host: &Host<'_>) -> Result<Sizes>;

    /// Does a slice of an evaluation.
    fn evaluate(host: &Host<'_>, trial: Trial<'_>) -> Result<Outcome>;
}

/// A kind of thing that evolves. A genome that comes back from a checkpoint may hold any bytes.
pub trait Species: Named + Judge {
    /// The recipe that it joins unless the user lists the `species`, or empty.
    const JOINS: &'static CStr = c"";
    /// Whether it evolves only once a design has passed, and so sees what the check wrote.
    const FURNISHES: bool = false;

    /// Makes a new genome, which comes zeroed.
    fn generate(host: &Host<'_>, genome: &mut [u8]) -> Result<()>;

    /// Changes a genome a little.
    fn mutate(host: &Host<'_>, genome: &mut [u8]) -> Result<()>;

    /// Writes a genome's parts. Its collaborators are not in the design.
    fn express(host: &Host<'_>, genome: &[u8]) -> Result<()>;

    /// Mixes `other` into `genome`, a copy of the first parent.
    fn cross(_host: &Host<'_>, _genome: &mut [u8], _other: &[u8]) -> Result<()> {
        Ok(())
    }

    /// Makes a genome from the given parts, to start a population from.
    fn adopt(_host: &Host<'_>, _genome: &mut [u8]) -> Result<()> {
        fail!(BadValue, "it cannot be started from given parts")
    }
}

/// A description for the shared coevolution recipe, whose [`Judge`] is its check. See
/// [`LudoRecipe`] for each constant.
#[allow(missing_docs)]
pub trait Recipe: Named + Judge {
    const SPECIES: &'static [Text];
    const PHASES: &'static [&'static Row<LudoPhase>] = &[];
    const JUDGE: Option<Entry<LudoJudge>> = None;
    const GAME: &'static CStr = c"";
    const DEFAULTS: &'static CStr = c"";
    const PRESETS: &'static [&'static Row<LudoPreset>] = &[];
}

/// Code that takes parts and gives parts, outside any job. It may allocate and do I/O.
pub trait Tool: Named {
    /// Whether it takes a job's results, rather than preparing the parts that a job is given.
    const AFTER: bool;

    /// Reads the host's parts, and writes its own.
    fn run(host: &Host<'_>) -> Result<()>;
}

impl Row<LudoPhase> {
    /// A phase in which these species evolve, for at most a percentage of the generations.
    pub const fn phase(name: &'static CStr, species: &'static [Text], percent: u32) -> Self {
        let (name, (species, species_count)) = (name.as_ptr(), list(species));
        Self(LudoPhase {
            percent,
            name,
            species,
            species_count,
            ..LudoPhase::EMPTY
        })
    }
}

impl Row<LudoPreset> {
    /// A named set of defaults, as lines of `key=value`.
    pub const fn preset(name: &'static CStr, settings: &'static CStr, help: &'static CStr) -> Self {
        let (name, settings, help) = (name.as_ptr(), settings.as_ptr(), help.as_ptr());
        Self(LudoPreset {
            name,
            help,
            settings,
            ..LudoPreset::EMPTY
        })
    }
}

unsafe fn bytes<'a>(start: *mut c_void, size: u32) -> Result<&'a mut [u8]> {
    raw::slice_mut(start.cast(), size.into(), "memory")
}

unsafe extern "C" fn sizes<J: Judge>(
    host: *const LudoHost,
    call: *mut LudoCall,
    out: *mut LudoSizes,
) {
    serve(host, call, |host| {
        let sizes = J::sizes(host)?;
        raw::Out::table(out, "sizes")?.put(LudoSizes {
            genome: sizes.genome,
            parts: sizes.parts,
            scratch: sizes.scratch,
            search_states: sizes.search_states,
            width: sizes.width,
            height: sizes.height,
            ..LudoSizes::EMPTY
        })
    });
}

unsafe extern "C" fn evaluate<J: Judge>(
    host: *const LudoHost,
    call: *mut LudoCall,
    table: *mut LudoTrial,
) {
    serve(host, call, |host| {
        let table = &mut *table;
        let trial = Trial {
            genome: Some(bytes(table.genome, table.genome_size)?)
                .filter(|_| !table.genome.is_null()),
            scratch: bytes(table.scratch, table.scratch_size)?,
        };
        match J::evaluate(host, trial)? {
            Outcome::Pending => table.outcome = abi::LUDO_PENDING,
            Outcome::Invalid(flaw) => {
                (table.outcome, table.flaw) = (abi::LUDO_INVALID, flaw.into())
            }
            Outcome::Scored(score) => {
                (table.fitness, table.niche) = (score.fitness, score.niche);
                table.flaw = score.flaw.map_or(abi::LUDO_SOUND, i32::from);
            }
        }
        Ok(())
    });
}

macro_rules! breeders {
    ($($name:ident)*) => {$(
        unsafe extern "C" fn $name<S: Species>(host: *const LudoHost, call: *mut LudoCall, genome: *mut c_void, size: u32) {
            serve(host, call, |host| S::$name(host, bytes(genome, size)?));
        }
    )*};
}
breeders!(generate mutate adopt);

unsafe extern "C" fn express<S: Species>(
    host: *const LudoHost,
    call: *mut LudoCall,
    genome: *const c_void,
    size: u32,
) {
    serve(host, call, |host| {
        S::express(host, raw::slice(genome.cast(), size.into(), "genome")?)
    });
}

unsafe extern "C" fn cross<S: Species>(
    host: *const LudoHost,
    call: *mut LudoCall,
    genome: *mut c_void,
    other: *const c_void,
    size: u32,
) {
    serve(host, call, |host| {
        S::cross(
            host,
            bytes(genome, size)?,
            raw::slice(other.cast(), size.into(), "other")?,
        )
    });
}

unsafe extern "C" fn run<T: Tool>(host: *const LudoHost, call: *mut LudoCall) {
    serve(host, call, T::run);
}

impl Entry<LudoJudge> {
    /// A judge, for [`Recipe::JUDGE`].
    pub const fn judge<J: Judge>() -> Self {
        Self(
            const {
                &LudoJudge {
                    flaws: list(J::FLAWS).0,
                    flaw_count: J::FLAWS.len() as u32,
                    sizes: Some(sizes::<J>),
                    evaluate: Some(evaluate::<J>),
                    ..LudoJudge::EMPTY
                }
            },
        )
    }
}

/// A static table of a kind that has an id and parameters, with these other fields.
macro_rules! with_params {
    ($table:ident for $named:ident { $($fields:tt)* }) => {
        Entry(const {
            &$table {
                id: $named::ID.as_ptr(),
                help: $named::HELP.as_ptr(),
                revision: $named::REVISION,
                params: list($named::PARAMS).0,
                param_count: $named::PARAMS.len() as u32,
                $($fields)*
                ..$table::EMPTY
            }
        })
    };
}

impl Entry<LudoSpecies> {
    /// A species.
    pub const fn species<S: Species>() -> Self {
        with_params!(LudoSpecies for S {
            judge: Entry::judge::<S>().0,
            generate: Some(generate::<S>),
            mutate: Some(mutate::<S>),
            express: Some(express::<S>),
            cross: Some(cross::<S>),
            adopt: Some(adopt::<S>),
            joins: S::JOINS.as_ptr(),
            furnishes: S::FURNISHES as u32,
        })
    }
}

impl Entry<LudoRecipe> {
    /// A recipe.
    pub const fn recipe<R: Recipe>() -> Self {
        with_params!(LudoRecipe for R {
            check: Entry::judge::<R>().0,
            species: list(R::SPECIES).0,
            species_count: R::SPECIES.len() as u32,
            phases: list(R::PHASES).0,
            phase_count: R::PHASES.len() as u32,
            judge: match R::JUDGE {
                Some(judge) => judge.0,
                None => core::ptr::null(),
            },
            game: R::GAME.as_ptr(),
            defaults: R::DEFAULTS.as_ptr(),
            presets: list(R::PRESETS).0,
            preset_count: R::PRESETS.len() as u32,
        })
    }
}

impl Entry<LudoTool> {
    /// A tool.
    pub const fn tool<T: Tool>() -> Self {
        with_params!(LudoTool for T {
            run: Some(run::<T>),
            after: T::AFTER as u32,
        })
    }
}
