//! What is particular to one recipe that evolves. The [`Driver`] does the rest.

use core::fmt::{self, Display};

use super::Driver;
use crate::evolve::{Context, Slot};
use crate::ground::{Budget, Error, Parts, PartsBuf, Reader, Result, Stream, Writer};
use crate::job::{Flow, Progress, Tick};

/// An examiner, and the index of the flaw that it found.
pub(crate) type ExamFailure = (u8, u8);

/// A design's score, or what is wrong with it.
pub(crate) type Judgement = core::result::Result<f64, ExamFailure>;

/// What the attempts in hand are to make. Displayed, it is the prefix of its parts' names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DesignTarget {
    /// All of the results.
    Whole,
    /// One of the list `levels`.
    Level(u32),
    /// A step towards a level, which is not in the results. The first that passes is taken.
    Draft,
}

impl DesignTarget {
    /// Its parts, without their prefix.
    pub(super) fn within(self, results: Parts<'_>) -> Parts<'_> {
        match self {
            Self::Level(index) => results.groups("levels").nth(index as usize),
            _ => Some(results),
        }
        .unwrap_or_default()
    }
}

impl Display for DesignTarget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(index) => write!(f, "levels/{index}/"),
            _ => Ok(()),
        }
    }
}

/// The parts that species see in front of the user's, from the back.
#[derive(Clone, Copy, Default)]
pub(crate) struct Briefing<'a> {
    /// The finished results that the piece must go with.
    pub earlier: Parts<'a>,
    /// What the piece is to be.
    pub whole: Parts<'a>,
    /// Where a draft differs from that.
    pub draft: Parts<'a>,
}

impl Briefing<'_> {
    #[inline]
    pub fn over<T>(&self, context: &Context<'_>, work: impl FnOnce(&Context<'_>) -> T) -> T {
        let earlier = context.with(self.earlier);
        work(&earlier.with(self.whole).with(self.draft))
    }
}

/// A complete design that is to be examined.
pub(crate) struct Candidate<'a> {
    /// The parameters, and the parts that the user gave.
    pub context: Context<'a>,
    pub briefing: Briefing<'a>,
    pub design: Parts<'a>,
    pub stream: Stream,
    /// The examination may give 0 as soon as the score cannot pass this.
    pub to_beat: Option<f64>,
}

/// What follows a generation.
pub(crate) enum Next {
    Evolve,
    /// Examine the best design, if this is the last phase.
    Examine,
    /// End the attempt.
    GiveUp,
}

/// A recipe's own part in making its pieces, one after another.
pub(crate) trait Designer: Send + Sync {
    /// Is called before each slice of an attempt, for any work that must come first. It gives
    /// nothing once that is done, and leaves the slots released.
    fn prepare(&mut self, _: &mut Driver<'_>, _: &mut Tick<'_, '_, '_>) -> Result<Option<Flow>> {
        Ok(None)
    }

    /// The progress of work that comes before every attempt, for as long as nothing else is to be
    /// saved.
    fn prelude(&self) -> Option<Progress> {
        None
    }

    fn piece(&self) -> DesignTarget;

    /// The random stream of an attempt at the piece in hand.
    fn stream(&self, attempt: u32) -> Stream;

    /// Drops what it knew of the attempt before.
    fn begin_attempt(&mut self) {}

    fn briefing<'a>(&'a self, results: Parts<'a>) -> Briefing<'a>;

    /// Decides what follows a generation. It may rest species, and change the brief.
    fn pace(&mut self, _: &mut Driver<'_>, _: &Context<'_>, _results: Parts<'_>) -> Result<Next> {
        Ok(Next::Examine)
    }

    /// Does a slice of an examination, which keeps its state in `slot` and `total`. A design that
    /// passes has its `metrics`, if it has any, among its own parts or the slot's. Until the slot
    /// is released, another call gives the same judgement.
    fn examine(
        &self,
        candidate: &Candidate<'_>,
        total: &mut f64,
        slot: &mut Slot<'_>,
        budget: &mut Budget,
    ) -> Result<Option<Judgement>>;

    /// Makes the design that has just passed the piece in hand, in place of any earlier choice.
    fn deliver(
        &mut self,
        driver: &mut Driver<'_>,
        context: &Context<'_>,
        results: &mut PartsBuf<'_>,
    ) -> Result<()>;

    /// Goes on from a piece that is final. Says whether it was the last.
    fn advance(&mut self, _: &Context<'_>, _results: &mut PartsBuf<'_>) -> Result<bool> {
        Ok(true)
    }

    /// Once no attempt at a piece has passed, goes back to an earlier one, or says why the job
    /// must fail.
    fn retreat(&mut self, driver: &mut Driver<'_>, tick: &mut Tick<'_, '_, '_>) -> Result<()>;

    /// Whether the job can go on when a game's own code fails, by [`Designer::recover`].
    fn can_recover(&self) -> bool {
        false
    }

    /// Goes back to an earlier piece after such a failure.
    fn recover(&mut self, fault: Error, _results: &mut PartsBuf<'_>) -> Result<()> {
        Err(fault)
    }

    /// Adds what only it knows to the driver's progress.
    fn describe(&self, _: &Driver<'_>, _progress: &mut Progress) {}

    /// Says what has stood in the way, in words that follow a reason for giving up.
    fn explain(&self, driver: &Driver<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result;

    fn save(&self, _out: &mut Writer<'_>) {}

    /// As [`Run::restore`](crate::job::Run::restore). The driver's count of attempts is restored
    /// already, and its populations are next.
    fn restore(
        &mut self,
        _: &Driver<'_>,
        _: &Context<'_>,
        _results: Parts<'_>,
        _state: Option<&mut Reader<'_>>,
    ) -> Result<()> {
        Ok(())
    }
}
