//! Making a level that has passed look designed.

use super::{Sitting, Studio, rows};
use crate::design::levels::assay::Assay;
use crate::design::levels::genome::{self, GenomeMut};
use crate::design::levels::variation::Breeder;
use crate::ground::{CRC, Code, Result};
use crate::play::Status;

/// How many changes tidying draws, and on how many of them it spends an assay.
const TIDY_DRAWS: u32 = 120;
const TIDY_ASSAYS: u32 = 10;
/// The work that it may spend on assays, for each tile. A larger level has more shapes to try, and
/// each assay of it is dearer too.
const TIDY_WORK: u64 = 3000;

#[derive(Clone, Copy)]
pub(crate) struct Tidy {
    /// The changes tried so far, and those that were assayed.
    tried: u32,
    assayed: u32,
    /// What those assays have cost.
    work: u64,
    looks: f64,
    /// The shapes before this one have yet to be tried for removal.
    unremoved: usize,
    unsealed: bool,
    /// The hash of the level as it stands.
    drawn: u64,
    /// The assay of the change in hand, and the looks that it would give.
    trial: Option<(Assay, f64, u64)>,
}

impl Sitting<'_, '_> {
    fn drawn_hash(&self) -> u64 {
        CRC.checksum(&self.studio.drawn[..self.studio.drawn_len[0] as usize])
    }

    pub(super) fn begin_tidying(&mut self, looks: f64) -> Tidy {
        Tidy {
            tried: 0,
            assayed: 0,
            work: 0,
            looks,
            unremoved: GenomeMut::of(self.genome).view().shapes().len(),
            unsealed: true,
            drawn: self.drawn_hash(),
            trial: None,
        }
    }

    /// Tries to remove each shape, then to straighten edges and fill idle space. A change stays if
    /// the level looks no worse, the same proof wins it, and it passes its assay again. Says
    /// whether it is done.
    #[inline(never)]
    pub(super) fn tidy(&mut self, tidy: &mut Tidy) -> Result<bool> {
        let brief = self.brief;
        if let Some((assay, looks, drawn)) = &mut tidy.trial {
            let Studio {
                bench,
                proof,
                backup,
                ..
            } = &mut self.studio;
            let before = self.budget.used();
            let grade = assay.run(brief, bench, proof, self.budget);
            tidy.work += self.budget.used() - before;
            let Some(grade) = grade else {
                return Ok(false);
            };
            if grade.flaw.is_none() {
                (tidy.looks, tidy.drawn) = (*looks, *drawn);
                GenomeMut::of(self.genome).set_proof(proof.get());
            } else {
                self.genome.copy_from_slice(backup);
            }
            tidy.trial = None;
            return Ok(false);
        }
        let Studio { proof, backup, .. } = &mut self.studio;
        proof.set(GenomeMut::of(self.genome).view().proof());
        let allowed = TIDY_WORK * brief.tiles().max(300) as u64;
        if 2 * tidy.work > allowed {
            tidy.unremoved = 0;
        }
        let is_tired =
            tidy.tried >= TIDY_DRAWS || tidy.assayed >= TIDY_ASSAYS || tidy.work > allowed;
        if tidy.unremoved == 0 && is_tired {
            return Ok(true);
        }
        backup.copy_from_slice(self.genome);
        let mut genome = GenomeMut::of(self.genome);
        let mut random = self.stream.child(tidy.tried.into()).random();
        let mut breeder = Breeder::new(brief, self.design, &mut random);
        let removes = tidy.unremoved > 0;
        let chosen = breeder.random.index(genome.view().shapes().len());
        // Space that nobody can get to is filled first, whatever that does to the share of solid.
        let seals = core::mem::take(&mut tidy.unsealed);
        match breeder.random.below(7) {
            _ if seals => genome.head.hollow = 0,
            _ if removes => {
                tidy.unremoved -= 1;
                genome.retain(|index, shape| {
                    index != tidy.unremoved || shape.kind() == genome::Kind::Entity
                });
            }
            0 => genome.push(breeder.corner_block()),
            _ => breeder.adjust(&mut genome, chosen),
        }
        tidy.tried += u32::from(!removes);

        let mut gain = None;
        if self.genome != self.studio.backup && self.draw(true)? {
            if self.drawn_hash() == tidy.drawn {
                if !removes && !seals {
                    self.genome.copy_from_slice(self.studio.backup);
                }
                return Ok(false);
            }
            match self.load() {
                Err(error) if error.code() == Code::BadLevel => {
                    self.genome.copy_from_slice(self.studio.backup);
                    return Ok(false);
                }
                loaded => loaded?,
            }
            let wins = self.follow_proof().0 == Status::Won;
            let fits = brief
                .fault_in(rows(self.studio.drawn, self.studio.drawn_len[0])?)
                .is_none();
            let margin = if seals {
                -1.0
            } else if removes {
                0.0
            } else {
                0.004
            };
            gain = self
                .appeal()?
                .filter(|looks| wins && fits && *looks >= tidy.looks + margin);
        }
        self.budget.charge(8);
        match gain {
            Some(looks) => {
                tidy.assayed += u32::from(!removes);
                let assay = Assay::after_tidying(brief, removes);
                tidy.trial = Some((assay, looks, self.drawn_hash()));
            }
            None => self.genome.copy_from_slice(self.studio.backup),
        }
        Ok(false)
    }
}
