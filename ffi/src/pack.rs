//! Reading a pack. It needs no registry, and never loads a plugin.

use core::ffi::c_void;

use ludogen_core::abi::raw::{self, Out, Table};
use ludogen_core::abi::{LudoParts, LudoStatus, LudoText};
use ludogen_core::ground::Result;
use ludogen_core::job::Pack;
use ludogen_core::table;

use crate::call::{LudoError, call, nth};
use crate::listing::LudoAbout;

/// A pack's header. Its text points into the pack's bytes.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct LudoPack {
    /// `sizeof(LudoPack)`.
    pub size: u32,
    /// 1 if its job had finished; 0 if it holds what had been certified so far.
    pub complete: u32,
    /// The seed.
    pub seed: u64,
    /// The hash of its whole content.
    pub hash: u64,
    /// The id of the recipe.
    pub recipe: LudoText,
    /// The parameters that were not at their defaults, as lines of `key=value`.
    pub settings: LudoText,
}
table!(LudoPack);

unsafe fn open<'a>(bytes: *const c_void, size: u64) -> Result<Pack<'a>> {
    Pack::read(raw::slice(bytes.cast(), size, "bytes")?)
}

/// Checks a pack's bytes, and gives its description, its results, and the parts that its job was
/// given. Any of the three may be null. They point into `bytes`, and last as long.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_pack_read(
    bytes: *const c_void,
    size: u64,
    pack: *mut LudoPack,
    results: *mut LudoParts,
    given: *mut LudoParts,
    error: *mut LudoError,
) -> LudoStatus {
    unsafe fn wanted<T: Table>(place: *mut T, name: &str) -> Result<Option<Out<T>>> {
        (!place.is_null())
            .then(|| Out::table(place, name))
            .transpose()
    }
    call(error, || {
        let (about, results) = (wanted(pack, "pack")?, wanted(results, "results")?);
        let (given, pack) = (wanted(given, "given")?, open(bytes, size)?);
        results.map_or(Ok(()), |out| out.put(pack.parts().into()))?;
        given.map_or(Ok(()), |out| out.put(pack.given().into()))?;
        about.map_or(Ok(()), |out| {
            out.put(LudoPack {
                complete: pack.is_complete().into(),
                seed: pack.seed(),
                hash: pack.hash(),
                recipe: pack.recipe().into(),
                settings: pack.settings().into(),
                ..LudoPack::EMPTY
            })
        })
    })
}

/// Gives one of the recipes, species, games and modifiers that made a pack, all of which
/// verifying it needs. Past the last: `LUDO_END`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ludo_pack_maker(
    bytes: *const c_void,
    size: u64,
    index: u32,
    about: *mut LudoAbout,
    error: *mut LudoError,
) -> LudoStatus {
    call(error, || {
        let maker = nth(open(bytes, size)?.makers(), index, "maker")?;
        Out::table(about, "about")?.put(LudoAbout::new(maker.id, maker.revision, ""))
    })
}
