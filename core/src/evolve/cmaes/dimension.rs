//! One coordinate of a search: its start, spread and bounds.

use bytemuck::{Pod, Zeroable};

use crate::fail;
use crate::ground::{Random, Result};

/// No start, spread or finite bound is larger, which keeps every square finite.
const LARGEST: f64 = 1e100;

/// One coordinate of a search.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Dimension {
    /// The centre of the first generation. Outside the bounds, it is moved to the nearer one.
    pub start: f64,
    /// The first generation's standard deviation: about a quarter of the range to be searched. It
    /// may be 0 if the coordinate is fixed.
    pub spread: f64,
    /// The least value, or minus infinity.
    pub low: f64,
    /// The greatest value, or infinity. If it equals `low`, the coordinate is fixed.
    pub high: f64,
    /// Whether candidates hold only whole numbers.
    pub integer: bool,
}

impl Dimension {
    /// A real coordinate with no bounds.
    pub const fn new(start: f64, spread: f64) -> Self {
        Self {
            start,
            spread,
            low: f64::NEG_INFINITY,
            high: f64::INFINITY,
            integer: false,
        }
    }

    /// The same, from `low` to `high`, both included.
    pub const fn within(self, low: f64, high: f64) -> Self {
        Self { low, high, ..self }
    }

    /// The same, in whole numbers.
    pub const fn whole(self) -> Self {
        Self {
            integer: true,
            ..self
        }
    }

    /// The least and greatest values that a candidate can hold.
    pub(crate) fn ends(&self) -> (f64, f64) {
        if self.integer {
            (libm::ceil(self.low), libm::floor(self.high))
        } else {
            (self.low, self.high)
        }
    }

    pub(crate) fn validate(&self) -> Result<()> {
        let Self { low, high, .. } = *self;
        let moderate = |value: f64| value.abs() <= LARGEST;
        let is_fixed = self.ends().1 - self.ends().0 < 1.0 / LARGEST;
        let least_spread = if is_fixed { 0.0 } else { 1.0 / LARGEST };
        if !moderate(self.start) {
            fail!(
                BadValue,
                "its start, {:?}, is not within ±1e100",
                self.start
            );
        } else if !(least_spread..=LARGEST).contains(&self.spread) {
            fail!(
                BadValue,
                "its spread, {:?}, is not from 1e-100 to 1e100",
                self.spread
            );
        } else if !(low <= high && low <= LARGEST && high >= -LARGEST) {
            fail!(
                BadValue,
                "its bounds, {low:?} to {high:?}, hold no number within ±1e100"
            );
        } else if self.ends().0 > self.ends().1 {
            fail!(
                BadValue,
                "its bounds, {low:?} to {high:?}, hold no whole number"
            );
        }
        Ok(())
    }

    /// The allowed value that is nearest to `value`.
    pub(crate) fn nearest(&self, value: f64) -> f64 {
        let (low, high) = self.ends();
        let value = if self.integer { round(value) } else { value };
        between(value, low, high)
    }
}

/// As `clamp`, in two instructions and with no panic.
#[inline(always)]
fn between(value: f64, low: f64, high: f64) -> f64 {
    let value = if value > low { value } else { low };
    if value < high { value } else { high }
}

/// The nearest whole number. Adding 1.5 × 2⁵² pushes the fraction out of the mantissa.
#[inline(always)]
fn round(value: f64) -> f64 {
    const SHIFT: f64 = (3u64 << 51) as f64;
    if value.abs() < SHIFT / 3.0 {
        value + SHIFT - SHIFT
    } else {
        libm::round(value)
    }
}

/// A dimension as the search sees it: an endless line, folded into the bounds.
///
/// The fold is Hansen's: straight inside, a parabola within `margin` of a bound, and mirrored
/// beyond. So every sample is allowed, and an optimum on a bound is a smooth one.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FoldedAxis {
    start: f64,
    spread: f64,
    low: f64,
    high: f64,
    /// 0.5 for whole numbers, so that those at the ends get as much of the line as the rest.
    overhang: f64,
    margin: f64,
}

impl FoldedAxis {
    pub fn new(dimension: &Dimension) -> Self {
        let (low, high) = dimension.ends();
        let low = if low < -LARGEST {
            f64::NEG_INFINITY
        } else {
            low
        };
        let high = if high > LARGEST { f64::INFINITY } else { high };
        // Only a fixed coordinate can have no spread, and any will do for it.
        let spread = if dimension.spread < 1.0 / LARGEST {
            1.0
        } else {
            dimension.spread
        };
        Self {
            start: between(dimension.start, low, high),
            spread,
            low,
            high,
            overhang: if dimension.integer { 0.5 } else { 0.0 },
            margin: ((high - low) / 20.0).min(spread),
        }
    }

    pub fn spread(&self) -> f64 {
        self.spread
    }

    pub fn is_integer(&self) -> bool {
        self.overhang > 0.0
    }

    /// Whether it holds more than one value.
    pub fn is_free(&self) -> bool {
        self.high - self.low >= 1.0 / LARGEST
    }

    fn width(&self) -> f64 {
        self.high - self.low + 2.0 * self.overhang
    }

    /// The nearest useful standard deviation. A wider one would wrap around the fold; with one
    /// under `least`, a whole number would stop changing.
    #[inline]
    pub fn temper(&self, deviation: f64, least: f64) -> f64 {
        match self.is_free() {
            true => between(deviation, 2.0 * self.overhang * least, self.width() / 3.0),
            false => self.spread,
        }
    }

    /// The point of the line at which a run starts: the start, or given `random`, anywhere
    /// between finite bounds.
    pub fn origin(&self, random: Option<&mut Random>) -> f64 {
        let (low, high) = (self.low - self.overhang, self.high + self.overhang);
        let value = match random.filter(|_| self.width().is_finite()) {
            Some(random) => low + random.unit() * self.width(),
            None => self.start,
        };
        let unbend = |gap: f64| 2.0 * libm::sqrt(self.margin * gap.max(0.0)) - self.margin;
        if value < low + self.margin {
            low + unbend(value - low)
        } else if value > high - self.margin {
            high - unbend(high - value)
        } else {
            value
        }
    }

    /// Whether [`FoldedAxis::fold`] changes anything.
    pub fn folds(&self) -> bool {
        self.is_integer() || self.low.is_finite() || self.high.is_finite()
    }

    /// The value that a point of the line stands for.
    #[inline(always)]
    pub fn fold(&self, point: f64) -> f64 {
        if !self.is_free() {
            return self.low;
        }
        let (low, high) = (self.low - self.overhang, self.high + self.overhang);
        let (first, last) = (low - self.margin, high + self.margin);
        let mut point = point;
        if !(first - self.width()..=last + self.width()).contains(&point) {
            let period = 2.0 * (last - first);
            point -= period * round((point - first) / period);
        }
        let point = between(point, 2.0 * first - point, f64::INFINITY);
        let point = between(point, f64::NEG_INFINITY, 2.0 * last - point);
        let value = if point < low + self.margin {
            low + (point - first) * (point - first) / (4.0 * self.margin)
        } else if point > high - self.margin {
            high - (last - point) * (last - point) / (4.0 * self.margin)
        } else {
            point
        };
        let value = if self.is_integer() {
            round(value)
        } else {
            value
        };
        between(value, self.low, self.high)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fold_has_no_jump_and_reaches_both_bounds() {
        let axis = FoldedAxis::new(&Dimension::new(0.0, 1.0).within(-1.0, 3.0));
        let values: Vec<f64> = (-4000..4000)
            .map(|i| axis.fold(f64::from(i) / 100.0))
            .collect();
        assert!(
            values
                .windows(2)
                .all(|pair| (pair[0] - pair[1]).abs() < 0.0101)
        );
        assert!(values.contains(&-1.0) && values.contains(&3.0));
    }

    #[test]
    fn a_run_starts_at_the_start_even_beside_a_bound() {
        for start in [-1.0, -0.95, 0.5, 2.9, 3.0] {
            let axis = FoldedAxis::new(&Dimension::new(start, 1.0).within(-1.0, 3.0));
            assert!((axis.fold(axis.origin(None)) - start).abs() < 1e-12);
        }
    }
}
