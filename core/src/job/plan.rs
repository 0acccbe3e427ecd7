//! From what the host asks for to the code and parameters that will do it.

use core::fmt::{self, Display};

use heapless::Vec;

use super::pack::MAX_MAKERS;
use super::{Checkpoint, Maker, Pack, Recipe, Registry};
use crate::evolve::{Context, MAX_SPECIES, Species};
use crate::fail;
use crate::ground::{About, Listed, Param, ParamKind, Params, Parts, Result, Writer};

/// Something to make.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Request<'a> {
    /// The id of a recipe.
    pub recipe: &'a str,
    /// The seed.
    pub seed: u64,
    /// Parameters, as lines of `key=value`. A later line wins.
    pub settings: &'a str,
    /// Content to work from, such as a level to solve.
    pub given: Parts<'a>,
    /// If set, a recipe of any other revision is refused.
    pub revision: Option<u32>,
}

impl<'a> Request<'a> {
    /// A request with no given parts, for any revision.
    pub fn new(recipe: &'a str, seed: u64, settings: &'a str) -> Self {
        Self {
            recipe,
            seed,
            settings,
            given: Parts::default(),
            revision: None,
        }
    }

    /// The same request with these given parts.
    pub fn given(self, given: Parts<'a>) -> Self {
        Self { given, ..self }
    }
}

/// What a job is to do.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Order<'a> {
    /// Make something.
    Make(Request<'a>),
    /// Go on from a checkpoint.
    Resume(Checkpoint<'a>),
    /// Check every claim of a pack again.
    Verify(Pack<'a>),
}

impl<'a> Order<'a> {
    pub(super) fn stored(&self) -> Option<&Pack<'a>> {
        match self {
            Self::Make(_) => None,
            Self::Resume(checkpoint) => Some(checkpoint.so_far()),
            Self::Verify(pack) => Some(pack),
        }
    }

    pub(super) fn request(&self) -> Request<'a> {
        match self {
            Self::Make(request) => *request,
            Self::Resume(Checkpoint { pack, .. }) | Self::Verify(pack) => {
                Request::new(pack.recipe(), pack.seed(), pack.settings()).given(pack.given())
            }
        }
    }
}

/// The parameters of every job.
#[rustfmt::skip]
const PARAMS: &[Param] = &[
    Param::new("preset", ParamKind::Text, "",
        "A named set of defaults."),
    Param::new("max_work", ParamKind::Int(1, i64::MAX), "200000000000",
        "The job gives up after this many units of work. A unit is about one simulated frame."),
];

/// And of every job that evolves species.
#[rustfmt::skip]
const SPECIES: &[Param] = &[
    Param::new("species", ParamKind::Text, "",
        "The species to evolve. Unless set: the recipe's own, and those that ask to join it."),
];

/// Where settings come from.
#[derive(Clone, Copy)]
pub(super) enum SettingsOrigin {
    /// From a request, which lets species join.
    Asked,
    /// From a request, as its pack will spell them. They name all of their species.
    Spelt,
    /// From a pack or checkpoint, with the first and last revisions that had a hand in it.
    Stored(u32, u32),
}

impl SettingsOrigin {
    pub fn of(order: &Order<'_>, registry: &Registry<'_>) -> Result<Self> {
        let Some(pack) = order.stored() else {
            return Ok(Self::Asked);
        };
        let today = registry.recipe(pack.recipe())?.info().about;
        let listed = || {
            let makers = pack.makers().filter(|maker| maker.id == today.id);
            makers.map(|maker| maker.revision.clamp(today.revision.min(1), today.revision))
        };
        let last = listed().max().unwrap_or(today.revision);
        // A genre's game has its recipe's id, and a revision of its own.
        let first = match registry.library().game(today.id) {
            Ok(_) => last,
            Err(_) => listed().min().unwrap_or(last),
        };
        Ok(match order {
            Order::Resume(_) if pack.parts().bytes().is_empty() => {
                Self::Stored(today.revision, today.revision)
            }
            Order::Resume(_) => Self::Stored(first, today.revision),
            _ => Self::Stored(first, last),
        })
    }
}

/// A recipe with its species and valid parameters.
pub(super) struct JobPlan<'a, 'r> {
    pub recipe: &'r dyn Recipe,
    /// The one whose defaults, presets and species it has: its [`Recipe::inner`], or itself.
    model: &'r dyn Recipe,
    pub species: Vec<&'r dyn Species, MAX_SPECIES>,
    pub params: Params<'a>,
    /// Whether species joined unasked, so that the settings do not name them yet.
    joined: bool,
}

impl<'a, 'r: 'a> JobPlan<'a, 'r> {
    pub fn new(
        registry: &Registry<'r>,
        recipe: &str,
        settings: &'a str,
        source: SettingsOrigin,
    ) -> Result<Self> {
        let recipe = registry.recipe(recipe)?;
        let inner = recipe.inner(settings).map(|id| registry.recipe(id));
        let model = inner.transpose()?.unwrap_or(recipe);
        let (info, revision) = (model.info(), recipe.info().about.revision);
        let mut plan = Self {
            recipe,
            model,
            species: Vec::new(),
            params: Params::new(settings, info.presets, info.defaults)?,
            joined: false,
        };
        let (first, last) = match source {
            SettingsOrigin::Stored(first, last) => {
                let sections = (info.defaults, model.stored_defaults());
                plan.params.read_as_stored(sections, info.presets, None);
                (first, last)
            }
            _ => (revision, revision),
        };
        plan.params.set_revisions(first, last);
        let open = matches!(source, SettingsOrigin::Asked);
        let outer = if plan.is_nested() {
            recipe.info().tables
        } else {
            &[]
        };
        for table in outer.iter().chain(info.tables).chain(&[PARAMS]) {
            plan.params.add_table(table)?;
        }
        if let Ok(game) = registry.library().game(plan.params.text("game")) {
            plan.params.suit_game(game.defaults());
        }
        if let Some(game) = registry.library().with_params(plan.params.text("game")) {
            plan.params.add_table(game.params())?;
        }
        if !info.species.is_empty() {
            plan.params.add_table(SPECIES)?;
            let mut listed = plan.params.list("species").peekable();
            if listed.peek().is_some() {
                listed.try_for_each(|id| plan.add(registry.one_species(id)?))?;
            } else {
                info.species
                    .iter()
                    .try_for_each(|id| plan.add(registry.one_species(id)?))?;
                let joins =
                    |species: &&&dyn Species| open && species.joins() == Some(info.about.id);
                for species in registry.species().iter().filter(joins) {
                    plan.add(*species)?;
                    plan.joined = true;
                }
            }
        }
        if !matches!(source, SettingsOrigin::Spelt) {
            plan.params.validate()?;
        }
        Ok(plan)
    }

    fn is_nested(&self) -> bool {
        self.model.info().about.id != self.recipe.info().about.id
    }

    fn add(&mut self, species: &'r dyn Species) -> Result<()> {
        let id = species.about().id;
        if self.species.iter().any(|other| other.about().id == id) {
            fail!(BadValue, "`species` names `{id}` twice");
        } else if self.species.push(species).is_err() {
            fail!(
                TooLarge,
                "at most {MAX_SPECIES} species can evolve together"
            );
        }
        self.params.add_table(species.params())
    }

    /// Writes the [`Maker`]s of a result, in order of id.
    pub fn write_makers(&self, context: &Context<'_>, out: &mut Writer<'_>) -> Result<()> {
        let mut makers = Vec::<Maker<'_>, MAX_MAKERS>::new();
        let mut name = |About { id, revision, .. }| {
            if let Err(place) = makers.binary_search_by_key(&(id, revision), |m| (m.id, m.revision))
            {
                // The registry's limits keep the list short enough.
                let _ = makers.insert(place, Maker { id, revision });
            }
        };
        let about = self.recipe.info().about;
        name(about);
        // The shared recipe replaces an earlier revision's design, where others add to its results.
        if self.recipe.shared().is_none() {
            name(About {
                revision: self.params.first_revision(),
                ..about
            });
        }
        self.species
            .iter()
            .for_each(|species| name(species.about()));
        if self.is_nested() {
            name(self.model.info().about);
        }
        self.model.uses(context, &mut name)?;
        makers.iter().for_each(|maker| out.put(maker));
        Ok(())
    }
}

/// The settings as they are stored.
impl Display for JobPlan<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (info, mut stored) = (self.model.info(), self.params.clone());
        let sections = (info.defaults, self.model.stored_defaults());
        stored.read_as_stored(sections, info.presets, Some(self.params.text("preset")));
        self.params.spell(&stored, f)?;
        if self.joined {
            let ids = self.species.iter().map(|species| species.about().id);
            writeln!(f, "species={}", Listed(ids))?;
        }
        Ok(())
    }
}

impl<'r> Registry<'r> {
    /// The parameters that a recipe would have under these settings.
    pub fn params<'a>(&self, recipe: &str, settings: &'a str) -> Result<Params<'a>>
    where
        'r: 'a,
    {
        Ok(JobPlan::new(self, recipe, settings, SettingsOrigin::Asked)?.params)
    }
}
