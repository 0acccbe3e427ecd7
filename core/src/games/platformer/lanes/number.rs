//! Arithmetic in 16 bits with no branches, of which the compiler makes vector code.

use core::num::Wrapping;

/// It wraps, since checks would keep the loops from being vectorised. Idle lanes hold anything.
pub(super) type Number = Wrapping<i16>;
/// All ones, or all zeros.
pub(super) type Flag = u16;

pub(super) const fn number(value: i32) -> Number {
    Wrapping(value as i16)
}

pub(super) const ZERO: Number = number(0);
#[inline(always)]
pub(super) fn flag(holds: bool) -> Flag {
    if holds { Flag::MAX } else { 0 }
}

#[inline(always)]
pub(super) fn pick(flag: Flag, set: Number, clear: Number) -> Number {
    if flag != 0 { set } else { clear }
}

#[inline(always)]
pub(super) fn abs(value: Number) -> Number {
    value.max(-value)
}

#[inline(always)]
pub(super) fn within(limit: Number, value: Number) -> Number {
    value.max(-limit).min(limit)
}
