//! Why a world is turned down.

/// An index into [`FLAWS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flaw {
    NoGround,
    OpensNothing,
    OutOfReach,
    Needless,
    SequenceBreak,
    SoftLock,
    TooOpen,
    Count,
    NoProof,
    ProofLoses,
    Hasty,
}

pub(super) const FLAWS: &[&str] = &[
    "there is no ground for the player to start on",
    "a powerup opens too little new ground, or the start has too little",
    "a powerup or the exit cannot be reached",
    "the exit can be reached without one of the powerups",
    "a powerup can be reached without the one before it",
    "there is a soft lock: a place to stand from which the exit cannot be reached",
    "too much of the ground is open at the start",
    "the number of powerups is not from `min_powerups` to `max_powerups`",
    "no winning inputs were found within `max_states` and `reaction_frames`",
    "the stored inputs do not win",
    "a stored input is held for less than `reaction_frames`",
];
