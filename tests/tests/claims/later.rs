//! Later releases, with other defaults and other words, read the packs of earlier ones.

use ludogen_core::design::tuning::Tuner;
use ludogen_core::evolve::{Context, Judge, Outcome, Sizes, Trial};
use ludogen_core::ground::{About, Arena, Code, ParamKind, Parts, Preset, Result};
use ludogen_core::job::{
    Checkpoint, CoevolutionRecipe, Job, Order, Pack, Plant, Recipe, RecipeInfo, Registry, Request,
    Setup,
};
use ludogen_core::play::{Field, Modifier, ModifierInfo};
use ludogen_tests::jobs::{block, make, written};

use crate::forgery::Forgery;
use crate::throw::{self, Throw};
use crate::{REGISTRY, claims, released};

const RECIPES: [&str; 8] = [
    "arcade",
    "dream",
    "lander",
    "maze",
    "metroidvania",
    "mine",
    "puzzle",
    "solve",
];

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

/// Today's registry, with this recipe and modifier in place of those of the same ids.
fn release(
    recipe: &'static dyn Recipe,
    modifier: Option<&'static dyn Modifier>,
) -> Registry<'static> {
    let (mut registry, library) = (Registry::new(), REGISTRY.library());
    registry.add_recipe(recipe).unwrap();
    REGISTRY
        .species()
        .iter()
        .for_each(|it| registry.add_species(*it).unwrap());
    library
        .games
        .iter()
        .for_each(|it| registry.add_game(*it).unwrap());
    // The second of an id is refused.
    modifier
        .iter()
        .chain(library.modifiers)
        .for_each(|it| drop(registry.add_modifier(*it)));
    registry
}

/// A recipe with another description.
struct Revised(&'static dyn Recipe, RecipeInfo);

impl Recipe for Revised {
    fn info(&self) -> &RecipeInfo {
        &self.1
    }

    fn stored_defaults(&self) -> &'static str {
        self.0.stored_defaults()
    }

    fn uses(&self, context: &Context<'_>, name: &mut dyn FnMut(About)) -> Result<()> {
        self.0.uses(context, name)
    }

    fn make<'m>(&'m self, setup: &Setup<'_, 'm>, arena: &mut Arena<'m>) -> Result<Plant<'m>> {
        self.0.make(setup, arena)
    }

    fn audit<'m>(
        &'m self,
        setup: &Setup<'_, 'm>,
        results: Parts<'_>,
        arena: &mut Arena<'m>,
    ) -> Result<Plant<'m>> {
        self.0.audit(setup, results, arena)
    }
}

/// A release in which these lines end the recipe's defaults, and each of its presets.
fn with_defaults(id: &str, lines: &str) -> Registry<'static> {
    let recipe = REGISTRY.recipe(id).unwrap();
    let mut info = *recipe.info();
    let (today, stored) = info
        .defaults
        .split_at(info.defaults.find("[stored]").unwrap());
    info.defaults = format!("{today}\n{lines}\n{stored}").leak();
    let changed = |preset: &Preset| Preset {
        settings: format!("{}\n{lines}", preset.settings).leak(),
        ..*preset
    };
    info.presets = Vec::from_iter(info.presets.iter().map(changed)).leak();
    release(leak(Revised(recipe, info)), None)
}

/// Another default for every number and every choice.
fn all_changed(id: &str) -> String {
    let params = REGISTRY.params(id, "").unwrap();
    let line = |(name, kind)| match kind {
        ParamKind::Int(_, high) => format!("{name}={high}\n"),
        ParamKind::Real(_, high) => format!("{name}={high}\n"),
        ParamKind::Choice(words) => format!("{name}={}\n", words[words.len() - 1]),
        _ => String::new(),
    };
    params.all().map(|it| line((it.name, it.kind))).collect()
}

#[test]
fn every_parameter_and_preset_has_a_stored_default() {
    for id in RECIPES {
        let recipe = REGISTRY.recipe(id).unwrap();
        let (info, params) = (recipe.info(), REGISTRY.params(id, "").unwrap());
        let section = |text: &'static str| text.split("[stored]").nth(1)?.split('[').next();
        let lines = [info.defaults, recipe.stored_defaults()].map(|it| section(it).unwrap_or(""));
        for name in params.all().map(|param| param.name) {
            assert!(
                lines.concat().contains(&format!("\n{name}=")),
                "`{id}` needs `{name}=` under [stored], with the value that earlier packs were made by"
            );
        }
        for Preset { name, .. } in info.presets {
            assert!(
                info.defaults.contains(&format!("[stored {name}]")),
                "`{id}` needs [stored {name}]"
            );
        }
    }
}

#[test]
fn released_packs_verify_alike_when_every_default_has_changed() {
    let others = "arcade-default maze-default metroidvania-default puzzle-worlds puzzle-paper";
    let others = others.split(' ').map(|name| format!("packs/{name}"));
    for name in others.chain(RECIPES.map(String::from)) {
        let bytes = released(&format!("{name}.ludo"));
        let id = Pack::read(&bytes).unwrap().recipe();
        let later = with_defaults(id, &all_changed(id));
        assert_eq!(
            claims(&later, &bytes).expect(&name),
            claims(&REGISTRY, &bytes).unwrap()
        );
    }
}

#[test]
fn a_released_checkpoint_gives_the_same_pack_when_every_default_has_changed() {
    for name in ["dream.2", "maze.2", "puzzle-plain.2", "solve.1"] {
        let bytes = released(&format!("checkpoints/{name}.checkpoint"));
        let checkpoint = Checkpoint::read(&bytes).unwrap();
        let (order, id) = (Order::Resume(checkpoint), checkpoint.so_far().recipe());
        let [today, later] = [&*REGISTRY, &with_defaults(id, &all_changed(id))].map(|registry| {
            let mut block = block(registry, &order, 1).unwrap();
            let mut job = Job::new(registry, &order, 1, &mut block).unwrap();
            while !job.step(u64::MAX, None).unwrap() {}
            written(|out| job.write_pack(out)).unwrap()
        });
        assert!(today == later, "{name}");
    }
}

#[test]
fn a_pack_spells_the_defaults_that_have_changed_and_means_the_same_to_every_release() {
    let later = with_defaults("puzzle", "reaction_frames=9\nwidth=16\nmin_slack=3");
    let settings = "preset=small\nmechanic=gravity_y:negate\nmin_slack=2";
    let bytes = make(&later, Request::new("puzzle", 1, settings)).unwrap();
    let stored = Pack::read(&bytes).unwrap().settings();
    for line in ["reaction_frames=9", "width=16", "min_slack=2"] {
        assert!(stored.lines().any(|it| it == line), "{stored}");
    }
    claims(&REGISTRY, &bytes).unwrap();
    claims(&with_defaults("puzzle", &all_changed("puzzle")), &bytes).unwrap();
}

/// A check of some revision, which gives one of its texts other words, or leaves out its claims.
struct Reworded(&'static dyn Judge, u32, &'static str);

impl Judge for Reworded {
    fn about(&self) -> About {
        About {
            revision: self.1,
            ..self.0.about()
        }
    }

    fn flaws(&self) -> &[&'static str] {
        self.0.flaws()
    }

    fn sizes(&self, context: &Context<'_>) -> Result<Sizes> {
        self.0.sizes(context)
    }

    fn evaluate(&self, trial: &mut Trial<'_, '_>) -> Result<Outcome> {
        let outcome = self.0.evaluate(trial)?;
        if let (Outcome::Scored(_), Some(out)) = (outcome, &mut trial.out) {
            let bytes = out.parts().bytes().to_vec();
            out.rewind(0);
            for part in Parts::read(&bytes)?.iter() {
                match part.name == self.2 {
                    _ if self.2 == "verified/" && part.name.starts_with(self.2) => Ok(()),
                    true => out.text(part.name, "In other words."),
                    false => out.copy(part.name, &part),
                }?;
            }
        }
        Ok(outcome)
    }
}

fn rewording(id: &str, revision: u32, text: &'static str) -> Registry<'static> {
    let mut recipe: CoevolutionRecipe = *REGISTRY.recipe(id).unwrap().shared().unwrap();
    recipe.check = leak(Reworded(recipe.check, revision, text));
    recipe.info.about.revision = recipe.info.about.revision.max(revision);
    release(leak(recipe), None)
}

#[test]
fn a_released_claim_is_still_checked_word_for_word_when_it_has_been_reworded() {
    for id in ["arcade", "dream", "maze", "metroidvania"] {
        let (bytes, later) = (released(&format!("{id}.ludo")), rewording(id, 9, "proved"));
        assert_eq!(
            claims(&later, &bytes).expect(id),
            claims(&REGISTRY, &bytes).unwrap()
        );
        let forged = Forgery::read(&bytes).with_text("proved", "No shorter solution exists.");
        assert_eq!(
            claims(&later, &forged.sealed()).unwrap_err().code(),
            Code::CheckFailed
        );
    }
}

#[test]
fn a_plugin_that_states_no_claims_has_only_its_win_proved() {
    let silent = rewording("example.dungeon", 1, "verified/");
    let shown = claims(&silent, &released("packs/dungeon-default.ludo")).unwrap();
    assert_eq!(shown, ["proved /wins", "searched /check"]);
}

fn is_unchecked(shown: Result<Vec<String>>) -> bool {
    let is_so = |claim: &String| claim.starts_with("unproved") && claim.ends_with("/wording");
    shown.unwrap().iter().any(is_so)
}

#[test]
fn any_other_text_that_a_later_revision_rewords_is_called_unproved() {
    for id in ["arcade", "maze", "metroidvania"] {
        let bytes = released(&format!("{id}.ludo"));
        assert!(
            is_unchecked(claims(&rewording(id, 9, "rules"), &bytes)),
            "{id}"
        );
        assert!(claims(&rewording(id, 1, "rules"), &bytes).is_err(), "{id}");
    }
    let bytes = make(&REGISTRY, Request::new("test.throw", 1, "preset=small")).unwrap();
    let tuning = |revision| release(leak(Tuner::new(throw::info(revision), Throw("hoop"))), None);
    assert!(is_unchecked(claims(&tuning(2), &bytes)));
    assert!(claims(&tuning(1), &bytes).is_err());
}

struct Rephrased(&'static dyn Modifier, ModifierInfo);

impl Modifier for Rephrased {
    fn info(&self) -> &ModifierInfo {
        &self.1
    }

    fn apply(&self, field: &Field, value: f64, operand: f64) -> f64 {
        self.0.apply(field, value, operand)
    }

    fn invert(&self, field: &Field, value: f64, operand: f64) -> Option<f64> {
        self.0.invert(field, value, operand)
    }
}

#[test]
fn so_is_the_description_of_a_mechanic() {
    let flip = REGISTRY.library().modifier("flip").unwrap();
    for id in ["mine", "puzzle"] {
        let verdict = |revision| {
            let mut info = *flip.info();
            (info.phrase, info.about.revision) = ("is toggled", revision);
            let later = release(
                REGISTRY.recipe(id).unwrap(),
                Some(leak(Rephrased(flip, info))),
            );
            claims(&later, &released(&format!("{id}.ludo")))
        };
        assert!(is_unchecked(verdict(2)), "{id}");
        assert!(verdict(1).is_err(), "{id}");
    }
}
