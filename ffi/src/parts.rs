//! Reading and building lists of parts.

use core::ffi::c_char;

use ludogen_core::abi::raw::{self, Out};
use ludogen_core::abi::{LudoNewPart, LudoPart, LudoParts, LudoStatus};
use ludogen_core::ground::unknown_name;
use ludogen_core::play::{Tiles, read_level};

use crate::call::{LudoError, call, nth};
use crate::handle;
use crate::registry::LudoRegistry;

/// Gives the part with a name, such as `levels/0/rows`. It lasts as long as the list's bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_parts_find(
    parts: *const LudoParts,
    name: *const c_char,
    part: *mut LudoPart,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let name = raw::text(name, "name")?;
        Out::table(part, "part")?.put(LudoParts::pick(parts, |parts| {
            let names = parts.iter().map(|part| part.name);
            (parts.get(name)).ok_or_else(|| unknown_name("part", name, names))
        })?)
    })
}

/// Gives the part at an index. It lasts as long as the list's bytes. Past the last: `LUDO_END`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_parts_at(
    parts: *const LudoParts,
    index: u32,
    part: *mut LudoPart,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let found = LudoParts::pick(parts, |parts| nth(parts.iter(), index, "part"))?;
        Out::table(part, "part")?.put(found)
    })
}

/// Gives the first part of a view, and moves the view past it: the quick way through a long list.
/// The part lasts as long as the list's bytes. Once the view is empty: `LUDO_END`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_parts_next(
    view: *mut LudoParts,
    part: *mut LudoPart,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let (list, out) = (raw::read(view, "view")?, Out::table(part, "part")?);
        let first = LudoParts::pick(view, |parts| nth(parts.iter(), 0, "part"))?;
        // A stored part ends with its content.
        let taken = first.data.addr() + first.length as usize - list.bytes.addr();
        Out::table(view, "view")?.put(LudoParts {
            bytes: list.bytes.byte_add(taken),
            length: list.length - taken as u64,
            capacity: 0,
            ..list
        })?;
        out.put(first)
    })
}

/// Gives the number under a column of a table, or of a record, whose one row is 0. Past the last
/// row: `LUDO_END`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_part_cell(
    part: *const LudoPart,
    row: u32,
    column: *const c_char,
    number: *mut f64,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        Out::new(number, "number")?.put(LudoPart::cell(part, row, column)?)
    })
}

/// Checks a part, and adds a copy of it to a list in your buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_parts_add(
    parts: *mut LudoParts,
    part: *const LudoNewPart,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        LudoParts::append(parts, |out| LudoNewPart::add(part, out))
    })
}

/// Reads a level as a person would type it, a row a line, and adds it as a grid: `rows` for
/// `solve`, or `keep` for `puzzle`, where `?` marks a tile to generate. A null `game` means the
/// platformer. An error names the line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_parts_add_level(
    parts: *mut LudoParts,
    registry: *const LudoRegistry,
    game: *const c_char,
    name: *const c_char,
    text: *const c_char,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let library = handle::share(registry)?.contents.library();
        let game = match raw::text_or_empty(game, "game")? {
            "" => library.game("platformer")?,
            id => library.game(id)?,
        };
        let (name, text) = (raw::text(name, "name")?, raw::text(text, "text")?);
        LudoParts::append(parts, |out| {
            read_level(text, game.info(), Tiles::Sketch, name, out)
        })
    })
}
