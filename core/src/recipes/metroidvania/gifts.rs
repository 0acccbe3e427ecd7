//! The powerups that there are to choose from: a modifier and an operand on a field.

use core::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};
use heapless::Vec;

use crate::evolve::Context;
use crate::fail;
use crate::games::metroidvania::{Gift, Talent};
use crate::ground::{About, Result, unknown_name};
use crate::play::{Arithmetic, Mechanic, Modifier, Operand};

const FACTORS: [f64; 3] = [1.25, 1.5, 1.75];
const MAX_CHOICES: usize = 64;

/// The changes, in stored units, that add at least a tile to a jump and less than a screen.
fn helpful(talent: Talent) -> RangeInclusive<i16> {
    match talent {
        Talent::Jump => 25..=120,
        Talent::Gravity => -6..=-2,
        Talent::Keys => 1..=1,
    }
}

/// The operands to try. The thesis draws any up to 500, or for keys up to their number.
fn operands(
    talent: Talent,
    modifier: &dyn Modifier,
    is_paper: bool,
) -> impl Iterator<Item = Option<f64>> {
    let (field, kind) = (talent.field(), modifier.info().operand);
    let (count, step) = match kind {
        Operand::None => (1, 0.0),
        Operand::Factor => (FACTORS.len(), 0.0),
        _ if is_paper && talent != Talent::Keys => (51, 10.0),
        Operand::Amount if talent == Talent::Keys => (4, 1.0),
        _ if talent == Talent::Keys => (0, 0.0),
        _ => (9, field.step),
    };
    (0..count).map(move |index| match kind {
        Operand::None => None,
        Operand::Factor => Some(FACTORS[index]),
        _ => Some(step * index as f64),
    })
}

/// A powerup, as indices into [`Talent::ALL`], the library's modifiers and their [`operands`].
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PowerupChoice {
    talent: u8,
    modifier: u8,
    operand: u8,
    unused: u8,
}

impl PowerupChoice {
    pub fn talent(self) -> Talent {
        Talent::ALL[usize::from(self.talent) % Talent::ALL.len()]
    }
}

/// The powerups that `fields` and `modifiers` allow.
pub(super) struct Menu<'a> {
    talents: Vec<Talent, 3>,
    modifiers: &'a [&'a dyn Modifier],
    /// The modifiers that are allowed, a bit each. A registry holds fewer than 64.
    allowed: u64,
    is_paper: bool,
}

impl<'a> Menu<'a> {
    pub fn read(context: &Context<'a>, is_paper: bool) -> Self {
        let [fields, listed] = ["fields", "modifiers"].map(|name| context.params.list(name));
        let is_named = |talent: &Talent| fields.clone().any(|name| name == talent.field().name);
        let modifiers = context.library.modifiers;
        let bits = listed.filter_map(|id| modifiers.iter().position(|it| it.info().about.id == id));
        let bits = bits.map(|index| 1 << index);
        Self {
            talents: Talent::ALL.into_iter().filter(is_named).collect(),
            modifiers,
            allowed: bits.reduce(|all, one| all | one).unwrap_or(u64::MAX),
            is_paper,
        }
    }

    /// Reads it, and refuses `fields` and `modifiers` that leave a field with no powerup.
    pub fn checked(context: &Context<'a>, is_paper: bool) -> Result<Self> {
        for name in context.params.list("modifiers") {
            let modifier = context.library.modifier(name);
            modifier.map_err(|error| error.within("modifiers"))?;
        }
        let names = Talent::ALL.map(|talent| talent.field().name);
        let mut fields = context.params.list("fields");
        if let Some(name) = fields.find(|name| !names.contains(name)) {
            return Err(unknown_name("field", name, names.into_iter()).within("fields"));
        }
        let menu = Self::read(context, is_paper);
        let is_barren = |talent: &&Talent| menu.on(**talent).next().is_none();
        if menu.talents.is_empty() {
            fail!(
                BadValue,
                "`fields` names no field; use some of jump_speed, gravity_y and keys"
            );
        } else if let Some(talent) = menu.talents.iter().find(is_barren) {
            let name = talent.field().name;
            fail!(
                BadValue,
                "none of the `modifiers` makes a powerup of `{name}`; leave it out of `fields`"
            );
        }
        Ok(menu)
    }

    /// Names the plugins' modifiers that it offers. Registering one changes what a seed gives.
    pub fn name_guests(&self, name: &mut dyn FnMut(About)) {
        let offered = self.talents.iter().flat_map(|talent| self.on(*talent));
        for modifier in offered.filter_map(|(choice, _)| self.modifier(choice)) {
            let about = modifier.info().about;
            if Arithmetic::ALL
                .iter()
                .all(|own| own.info().about.id != about.id)
            {
                name(about);
            }
        }
    }

    /// The mechanic that a choice stands for, if it is on the menu.
    pub fn get(&self, choice: PowerupChoice) -> Option<Mechanic<'a>> {
        let (talent, modifier) = (choice.talent(), self.modifier(choice)?);
        let operand = operands(talent, modifier, self.is_paper).nth(choice.operand.into())?;
        let mechanic = Mechanic::new(talent.field(), modifier, operand).ok()?;
        let helps = self.is_paper || helpful(talent).contains(&Gift::of(talent, &mechanic).change);
        (helps && self.talents.contains(&talent)).then_some(mechanic)
    }

    fn modifier(&self, choice: PowerupChoice) -> Option<&'a dyn Modifier> {
        let modifier = *self.modifiers.get(usize::from(choice.modifier))?;
        let is_allowed = match (self.is_paper, choice.talent()) {
            (true, Talent::Gravity) => modifier.info().about.id == "subtract",
            (true, _) => modifier.info().about.id == "add",
            (false, _) => self.allowed >> choice.modifier & 1 == 1,
        };
        is_allowed.then_some(modifier)
    }

    /// The choices on one field, each with its change. Listing them tries every operand.
    fn on(&self, talent: Talent) -> impl Iterator<Item = (PowerupChoice, i16)> {
        let choices = (0..self.modifiers.len() as u8).flat_map(move |modifier| {
            let first = PowerupChoice {
                talent: talent as u8,
                modifier,
                ..PowerupChoice::default()
            };
            let count = |modifier| operands(talent, modifier, self.is_paper).count();
            (0..self.modifier(first).map_or(0, count) as u8)
                .map(move |operand| PowerupChoice { operand, ..first })
        });
        choices
            .filter_map(move |choice| Some((choice, Gift::of(talent, &self.get(choice)?).change)))
    }

    /// The field with this index, which wraps round.
    pub fn talent(&self, index: u16) -> Talent {
        let index = usize::from(index).checked_rem(self.talents.len());
        index.map_or(Talent::Jump, |index| self.talents[index])
    }

    /// The choice with this index among those on a field, likewise.
    pub fn pick(&self, talent: Talent, index: u16) -> PowerupChoice {
        let choices = self.on(talent).map(|(choice, _)| choice);
        let choices: Vec<_, MAX_CHOICES> = choices.take(MAX_CHOICES).collect();
        let index = usize::from(index).checked_rem(choices.len());
        index.map_or(PowerupChoice::default(), |index| choices[index])
    }

    /// The choice that is most like a gift, or else the first that there is.
    pub fn nearest(&self, gift: Gift) -> PowerupChoice {
        let choices = self.on(gift.talent());
        let nearest = choices.min_by_key(|(_, change)| change.abs_diff(gift.change));
        nearest.map_or_else(|| self.pick(self.talent(0), 0), |(choice, _)| choice)
    }
}
