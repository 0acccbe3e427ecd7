//! The design that a job makes variations of, and how far from it they are to be.

use super::{Context, Species};
use crate::fail;
use crate::ground::{Grid, Parts, Result};

const USUAL: (f64, f64) = (0.02, 0.2);

#[derive(Clone, Copy)]
pub(crate) struct Original<'a> {
    pub parts: Parts<'a>,
    /// The least and greatest share of the tiles that differ.
    distance: (f64, f64),
}

fn distance(text: &str) -> Option<(f64, f64)> {
    let share = |text: &str| {
        text.trim()
            .parse()
            .ok()
            .filter(|it| (0.0..=1.0).contains(it))
    };
    let (least, most) = match text.split_once("..").or(text.split_once('-')) {
        _ if text.is_empty() => USUAL,
        Some((least, most)) => (share(least)?, share(most)?),
        None => (share(text)? / 2.0, share(text)?),
    };
    (least <= most && most > 0.0).then_some((least, most))
}

impl<'a> Original<'a> {
    /// The given list whose first group it is.
    pub const LIST: &'static str = "from";

    pub fn read(context: &Context<'a>) -> Option<Self> {
        let given = context
            .design
            .layers()
            .last()
            .filter(|_| cfg!(feature = "gallery"));
        Some(Self {
            parts: given?.groups(Self::LIST).next()?,
            distance: distance(context.params.ours("distance"))?,
        })
    }

    /// Refuses a `distance` that means nothing.
    pub fn validate(context: &Context<'a>) -> Result<()> {
        match context.params.ours("distance") {
            "" => Ok(()),
            _ if !cfg!(feature = "gallery") => {
                fail!(BadValue, "`distance` needs the Cargo feature `gallery`")
            }
            text if distance(text).is_none() => fail!(
                BadValue,
                "`distance` cannot be `{text:.48}`; it is a share of the tiles above 0 and up to 1, or a range LEAST-MOST"
            ),
            _ if Self::read(context).is_none() => {
                fail!(BadValue, "`distance` is set, but nothing is given to vary")
            }
            _ => Ok(()),
        }
    }

    pub fn rows(&self) -> Option<Grid<'a>> {
        self.parts.get("rows")?.grid()
    }

    /// The fewest and most of so many tiles that may differ.
    pub fn range(&self, tiles: usize) -> (usize, usize) {
        let (least, most) = (
            self.distance.0 * tiles as f64,
            self.distance.1 * tiles as f64,
        );
        ((libm::ceil(least) as usize).max(1), (most as usize).max(1))
    }

    /// Whether some grids are too near to its own of the same names, or too far. `None` if it has no such.
    pub fn compare(&self, parts: Parts<'_>) -> Option<core::cmp::Ordering> {
        let pairs = parts
            .iter()
            .filter_map(|part| Some((part.grid()?, self.parts.get(part.name)?.grid()?)));
        let mut orders = pairs.map(|(new, old)| self.compare_grids(new, old));
        orders.clone().find(|order| order.is_gt()).or(orders.next())
    }

    pub fn compare_grids(&self, new: Grid<'_>, old: Grid<'_>) -> core::cmp::Ordering {
        let (least, most) = self.range(old.tiles().len());
        let is_same_size = (new.width(), new.height()) == (old.width(), old.height());
        let apart = if is_same_size {
            new.difference(&old)
        } else {
            usize::MAX
        };
        apart.cmp(&apart.clamp(least.min(most), most))
    }

    /// Makes a species's genome of it.
    pub fn adopt(
        &self,
        species: &dyn Species,
        context: &Context<'_>,
        genome: &mut [u8],
    ) -> Result<()> {
        genome.fill(0);
        species.adopt(&context.with(self.parts), genome)
    }
}
