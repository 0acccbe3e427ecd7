//! What the host lends to a callback.

use core::ffi::CStr;
use core::fmt::Display;

use ludogen_core::abi::raw;
use ludogen_core::abi::{self, LudoCall, LudoHost, LudoNewPart, LudoPart, LudoQuery, LudoText};
use ludogen_core::ground::{Grid, Part, Result};
use ludogen_core::play::{Status, Verdict};

use crate::fault::caught;

/// Randomness, parameters, the design's parts, and the solver, for the length of one callback.
///
/// A method that is misused gives zero or nothing, and the callback fails when it returns.
pub struct Host<'a> {
    table: &'a LudoHost,
    call: *mut LudoCall,
}

/// Calls a function that the host lends.
macro_rules! lent {
    ($host:ident.$function:ident($($argument:expr),*)) => {
        // SAFETY: the call is in progress, and every pointer passed is to a live local or slice.
        $host.table.$function.map(|lent| unsafe { lent($host.call, $($argument),*) }).unwrap_or_default()
    };
}

/// Runs the body of a callback, and reports its error or panic to the host.
pub(crate) unsafe fn serve(
    table: *const LudoHost,
    call: *mut LudoCall,
    body: impl FnOnce(&Host<'_>) -> Result<()>,
) {
    let host = Host {
        table: &*table,
        call,
    };
    if let Err(error) = caught("it", || body(&host)).and_then(|result| result) {
        let message = raw::terminated::<328>(error.message());
        lent!(host.fail(error.code().status(), message.as_ptr()))
    }
}

/// How to search or play a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u32)]
pub enum Method {
    /// Search for the fewest actions, at a person's pace.
    #[default]
    Coarse = abi::LUDO_SEARCH_COARSE,
    /// Search frame by frame.
    Exact = abi::LUDO_SEARCH_EXACT,
    /// Search for any way to win, by the game's hint of distance.
    BestFirst = abi::LUDO_SEARCH_BEST_FIRST,
    /// Play a table of inputs.
    Replay = abi::LUDO_REPLAY,
    /// Play at random.
    Playout = abi::LUDO_PLAYOUT,
    /// Search for the fewest actions as level design does: by novelty, unless the game is discrete.
    Fewest = abi::LUDO_SEARCH_FEWEST,
    /// Look ever harder for any win, as level design does before it says that something is needed.
    Thorough = abi::LUDO_SEARCH_THOROUGH,
    /// Search on after a win, so that `touched` has every tile that was found within reach.
    Reach = abi::LUDO_SEARCH_REACH,
    /// Search for traps, whose tiles go in `touched`. There is a verdict only if none is found.
    Traps = abi::LUDO_SEARCH_TRAPS,
}

/// A question about the design's level. See [`LudoQuery`] for each field and its default.
///
/// Later releases add fields, so end a literal with `..Question::default()`.
#[derive(Debug, Default)]
#[allow(missing_docs)]
pub struct Question<'a> {
    pub method: Method,
    pub without_mechanic: bool,
    pub banned: u32,
    pub reaction_frames: u32,
    pub max_frames: u32,
    pub inputs: Option<&'a CStr>,
    pub touched: Option<&'a mut [u8]>,
    pub merge_px: u32,
    #[doc(hidden)]
    pub __non_exhaustive: (),
}

/// What a search or a play came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// A search's verdict.
    pub verdict: Option<Verdict>,
    /// How the game stands after the inputs that were played, or those of the proof.
    pub status: Status,
    /// How many of those inputs there are.
    pub actions: u32,
    /// How many frames they last.
    pub frames: u32,
    /// How fine a `NotFound` or a reach was, from [`Method::Fewest`] on.
    pub fineness: Option<Fineness>,
    /// How many traps were found.
    pub traps: u32,
}

/// How fine a search was.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fineness {
    /// Positions this many pixels apart were not always told apart. It is above 0.
    pub cell_px: f32,
    /// The frames for which each input was held.
    pub hold_frames: u32,
}

// A cell is never NaN.
impl Eq for Fineness {}

impl<'a> Host<'a> {
    /// A random number below `bound`, or 0 if that is 0.
    pub fn below(&self, bound: usize) -> usize {
        lent!(self.below(bound.clamp(1, u32::MAX as usize) as u32)) as usize
    }

    /// A random number from 0 up to, but not including, 1.
    pub fn unit(&self) -> f64 {
        lent!(self.unit())
    }

    /// The value of a numeric parameter, or 0 if it has none.
    pub fn number(&self, name: &CStr) -> f64 {
        lent!(self.number(name.as_ptr()))
    }

    /// The value of any parameter, as text.
    pub fn text(&self, name: &CStr) -> &'a str {
        let mut value = LudoText::from("");
        let () = lent!(self.text(name.as_ptr(), &mut value));
        // SAFETY: the host's text lasts for the callback.
        unsafe { value.get("value") }.unwrap_or_default()
    }

    /// `None` if there is no such part, and `Some(None)` for a kind from a later release.
    fn found(ask: impl FnOnce(&mut LudoPart) -> u32) -> Option<Option<Part<'a>>> {
        let mut part = LudoPart::EMPTY;
        // SAFETY: the host's parts last for the callback.
        (ask(&mut part) != 0).then(|| unsafe { part.get() }.ok())
    }

    /// The design's part with this name.
    pub fn part(&self, name: &CStr) -> Option<Part<'a>> {
        Self::found(|part| lent!(self.find(name.as_ptr(), part)))?
    }

    /// The design's grid with this name.
    pub fn grid(&self, name: &CStr) -> Option<Grid<'a>> {
        self.part(name)?.grid()
    }

    /// Every part of the design.
    pub fn parts(&self) -> impl Iterator<Item = Part<'a>> {
        (0..)
            .map_while(|index| Self::found(|part| lent!(self.at(index, part))))
            .flatten()
    }

    fn put<T>(&self, name: &dyn Display, kind: u32, (columns, width): (&CStr, usize), data: &[T]) {
        let name = raw::terminated::<128>(name);
        let part = LudoNewPart {
            kind,
            name: name.as_ptr(),
            columns: columns.as_ptr(),
            data: data.as_ptr().cast(),
            count: data.len().try_into().unwrap_or(u32::MAX),
            width: width as u32,
            ..LudoNewPart::EMPTY
        };
        lent!(self.put(&part))
    }

    /// Writes a grid.
    pub fn put_grid(&self, name: impl Display, grid: Grid<'_>) {
        self.put(&name, abi::LUDO_GRID, (c"", grid.width()), grid.tiles());
    }

    /// Writes a table, row by row, under columns such as `x,y,lit:bool`.
    pub fn put_table(&self, name: impl Display, columns: &CStr, cells: &[f64]) {
        self.put(&name, abi::LUDO_TABLE, (columns, 0), cells);
    }

    /// Writes a record: a table of one row.
    pub fn put_record(&self, name: impl Display, columns: &CStr, values: &[f64]) {
        self.put(&name, abi::LUDO_RECORD, (columns, 0), values);
    }

    /// Writes a text.
    pub fn put_text(&self, name: impl Display, text: &str) {
        self.put(&name, abi::LUDO_TEXT, (c"", 0), text.as_bytes());
    }

    /// Writes a blob.
    pub fn put_blob(&self, name: impl Display, bytes: &[u8]) {
        self.put(&name, abi::LUDO_BLOB, (c"", 0), bytes);
    }

    /// Records work, in units of about one simulated frame. Says whether the slice goes on.
    pub fn charge(&self, work: u32) -> bool {
        lent!(self.charge(work)) != 0
    }

    /// Searches or plays the design's level. On `None`, report `Outcome::Pending`, and ask the
    /// same again in the next slice.
    pub fn ask(&self, question: Question<'_>) -> Option<Answer> {
        let mut query = LudoQuery {
            method: question.method as u32,
            without_mechanic: question.without_mechanic.into(),
            banned: question.banned,
            reaction_frames: question.reaction_frames,
            max_frames: question.max_frames,
            merge_px: question.merge_px,
            inputs: question.inputs.map_or(core::ptr::null(), CStr::as_ptr),
            ..LudoQuery::EMPTY
        };
        if let Some(touched) = question.touched {
            query.touched_size = touched.len().try_into().unwrap_or(u32::MAX);
            query.touched = touched.as_mut_ptr();
        }
        let (verdict, status) = match lent!(self.ask(&mut query)) {
            abi::LUDO_PENDING => return None,
            abi::LUDO_PLAYING | abi::LUDO_TRAPPED => (None, Status::Playing),
            abi::LUDO_WON => (None, Status::Won),
            abi::LUDO_LOST => (None, Status::Lost),
            abi::LUDO_SOLVABLE => (Some(Verdict::Solvable), Status::Won),
            abi::LUDO_UNSOLVABLE => (Some(Verdict::Unsolvable), Status::Playing),
            abi::LUDO_NOT_FOUND => (Some(Verdict::NotFound), Status::Playing),
            _ => (Some(Verdict::Unknown), Status::Playing),
        };
        let fineness = Fineness {
            cell_px: query.cell_px,
            hold_frames: query.hold_frames,
        };
        Some(Answer {
            verdict,
            status,
            actions: query.actions,
            frames: query.frames,
            fineness: (fineness.cell_px > 0.0).then_some(fineness),
            traps: query.traps,
        })
    }
}
