//! The powerup species (thesis §6.4.1): what each powerup does, and where it should lie.

use bytemuck::{Pod, Zeroable};
use heapless::Vec;

use super::brief::Brief;
use super::fitness::{self, Aspect};
use super::flaw::FLAWS;
use super::gifts::{Menu, PowerupChoice};
use super::plan::{self, StoredSpot};
use crate::evolve::{Context, Judge, Outcome, Sizes, Species, Trial};
use crate::games::metroidvania::{Gift, MAX_POWERUPS};
use crate::ground::{About, Listed, PartsBuf, Random, Result};

/// Room for the text of a mechanic.
pub(super) const MECHANIC_BYTES: usize = 128;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Gene {
    spot: StoredSpot,
    choice: PowerupChoice,
}

/// The random numbers of a new gene. Making the gene lists the menu, so it waits until it is needed.
struct Lot {
    spot: StoredSpot,
    talent: u16,
    choice: u16,
}

impl Lot {
    fn draw(brief: &Brief<'_>, random: &mut Random) -> Self {
        Self {
            spot: StoredSpot::random(brief, random),
            talent: random.bits() as u16,
            choice: random.bits() as u16,
        }
    }

    fn gene(&self, menu: &Menu<'_>) -> Gene {
        Gene {
            spot: self.spot,
            choice: menu.pick(menu.talent(self.talent), self.choice),
        }
    }
}

/// Every gene is filled, whether or not it is in use.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Genome {
    genes: [Gene; MAX_POWERUPS],
    count: u16,
}

impl Genome {
    fn len(&self, brief: &Brief<'_>) -> usize {
        let (least, most) = brief.powerups();
        usize::from(self.count).min(most).max(least)
    }
}

pub(super) struct PowerupSpecies;

impl PowerupSpecies {
    pub const ID: &'static str = "metroidvania.powerups";
}

impl Judge for PowerupSpecies {
    fn about(&self) -> About {
        About {
            id: Self::ID,
            revision: 1,
            help: "A Metroidvania's powerups, which should differ and lie far apart.",
        }
    }

    fn flaws(&self) -> &[&'static str] {
        FLAWS
    }

    fn sizes(&self, context: &Context<'_>) -> Result<Sizes> {
        let brief = Brief::checked(context)?;
        Menu::checked(context, brief.is_paper)?;
        Ok(Sizes {
            genome_bytes: size_of::<Genome>(),
            parts_bytes: 3 * PartsBuf::OVERHEAD
                + MAX_POWERUPS * (MECHANIC_BYTES + 4 * size_of::<f64>()),
            scratch_words: fitness::scratch_words(&brief),
        })
    }

    fn evaluate(&self, trial: &mut Trial<'_, '_>) -> Result<Outcome> {
        fitness::evaluate(Aspect::Powerups, trial)
    }
}

impl Species for PowerupSpecies {
    fn generate(
        &self,
        context: &Context<'_>,
        _: Option<usize>,
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        let brief = Brief::read(context);
        let (menu, (least, most)) = (Menu::read(context, brief.is_paper), brief.powerups());
        *bytemuck::from_bytes_mut(genome) = Genome {
            genes: core::array::from_fn(|_| Lot::draw(&brief, random).gene(&menu)),
            count: random.between(least as i32, most as i32) as u16,
        };
        Ok(())
    }

    fn cross(
        &self,
        context: &Context<'_>,
        other: &[u8],
        random: &mut Random,
        genome: &mut [u8],
    ) -> Result<()> {
        let (genome, other): (&mut Genome, &Genome) = (
            bytemuck::from_bytes_mut(genome),
            bytemuck::from_bytes(other),
        );
        let point = 1 + random.index(genome.len(&Brief::read(context)) - 1);
        genome.genes[point..].copy_from_slice(&other.genes[point..]);
        genome.count = other.count;
        Ok(())
    }

    fn mutate(&self, context: &Context<'_>, random: &mut Random, genome: &mut [u8]) -> Result<()> {
        let (brief, genome): (_, &mut Genome) =
            (Brief::read(context), bytemuck::from_bytes_mut(genome));
        let (len, new) = (genome.len(&brief), Lot::draw(&brief, random));
        let menu = || Menu::read(context, brief.is_paper);
        let (index, genes) = (random.index(len), &mut genome.genes);
        match random.below(if brief.is_paper { 6 } else { 8 }) {
            0 => genes[index].spot = new.spot,
            1 => genes[index].choice = menu().pick(genes[index].choice.talent(), new.choice),
            2 => genes[index].choice = new.gene(&menu()).choice,
            3 if len < brief.powerups().1 => {
                let index = random.index(len + 1);
                genes[index..].rotate_right(1);
                (genes[index], genome.count) = (new.gene(&menu()), len as u16 + 1);
            }
            4 if len > brief.powerups().0 => {
                genes[index..].rotate_left(1);
                genome.count = len as u16 - 1;
            }
            6 => genes.swap(index, random.index(len)),
            7 => genes[index].spot = genes[index].spot.nudged(&brief, random),
            _ => genes[index] = new.gene(&menu()),
        }
        Ok(())
    }

    fn express(&self, context: &Context<'_>, genome: &[u8], out: &mut PartsBuf<'_>) -> Result<()> {
        let (brief, genome): (_, &Genome) = (Brief::read(context), bytemuck::from_bytes(genome));
        let menu = Menu::read(context, brief.is_paper);
        let genes = genome.genes[..genome.len(&brief)].iter();
        let made: Vec<_, MAX_POWERUPS> = genes
            .filter_map(|gene| Some((gene, menu.get(gene.choice)?)))
            .collect();
        let cells = made.iter().flat_map(|(Gene { spot, choice }, mechanic)| {
            let change = Gift::of(choice.talent(), mechanic).shown();
            [spot.x.into(), spot.y.into(), change]
        });
        out.table("plan/powerups", "x,y,change", cells)?;
        out.text(
            "plan/mechanics",
            Listed(made.iter().map(|(_, mechanic)| mechanic)),
        )?;
        out.text(
            "plan/placing",
            if brief.is_paper { "exact" } else { "nearest" },
        )
    }

    fn adopt(&self, context: &Context<'_>, genome: &mut [u8]) -> Result<()> {
        let wished = plan::powerups(&context.design)?;
        let menu = Menu::read(context, Brief::read(context).is_paper);
        let genome: &mut Genome = bytemuck::from_bytes_mut(genome);
        genome.count = wished.len() as u16;
        genome.genes.fill(Gene {
            spot: StoredSpot::default(),
            choice: menu.pick(menu.talent(0), 0),
        });
        for (gene, wish) in genome.genes.iter_mut().zip(wished) {
            (gene.spot, gene.choice) = (wish.spot, menu.nearest(wish.gift));
        }
        Ok(())
    }
}
