//! Turning a plugin's lists into slices in the registry's memory.
//!
//! Every adapter is made by a layout function (see [`Arena`]), so its lists are empty on the pass
//! that only measures.

use core::ffi::c_char;
use core::mem::MaybeUninit;

use super::raw::{self, Table};
use crate::fail;
use crate::ground::{About, Arena, Result};

/// The registry's memory, which the host keeps for as long as anything points into it.
pub(super) type RegistryArena = Arena<'static>;

/// No list is longer, so a larger count was never set.
const LONGEST: u32 = 256;

/// Converts each item of an array.
pub(super) unsafe fn each<C: Copy, T>(
    store: &mut RegistryArena,
    (start, count): (*const C, u32),
    name: &str,
    mut convert: impl FnMut(&mut RegistryArena, C) -> Result<T>,
) -> Result<&'static [T]> {
    if count > LONGEST {
        fail!(
            TooLarge,
            "`{name}` has {count} items; the limit is {LONGEST}"
        );
    }
    let items = raw::slice(start, count.into(), name)?;
    let places = store.each(items.len(), |_, _| MaybeUninit::<T>::uninit());
    for (index, item) in items.iter().enumerate() {
        let value = convert(store, *item).map_err(|e| e.within(format_args!("{name}[{index}]")))?;
        if let Some(place) = places.get_mut(index) {
            place.write(value);
        }
    }
    // The loop has written every place that there is.
    Ok(core::slice::from_raw_parts(
        places.as_ptr().cast(),
        places.len(),
    ))
}

/// Converts each table in an array of pointers.
pub(super) unsafe fn tables<C: Table, T>(
    store: &mut RegistryArena,
    list: (*const *const C, u32),
    name: &str,
    mut convert: impl FnMut(&mut RegistryArena, C) -> Result<T>,
) -> Result<&'static [T]> {
    each(store, list, name, |store, table| {
        convert(store, raw::read(table, C::NAME)?)
    })
}

pub(super) unsafe fn texts(
    store: &mut RegistryArena,
    list: (*const *const c_char, u32),
    name: &str,
) -> Result<&'static [&'static str]> {
    each(store, list, name, |_, text| raw::text(text, name))
}

pub(super) unsafe fn about(id: *const c_char, revision: u32, help: *const c_char) -> Result<About> {
    let id = raw::text(id, "id")?;
    let help = raw::text_or_empty(help, "help")?;
    Ok(About { id, revision, help })
}

/// A function that a table must have.
pub(super) fn needed<F>(function: Option<F>, name: &str) -> Result<F> {
    function.ok_or_else(|| crate::error!(NullPointer, "`{name}` is null"))
}

/// The item that a constant, counted from 0, stands for.
pub(super) fn numbered<T: Copy>(items: &[T], number: u32, name: &str) -> Result<T> {
    let item = items.get(number as usize).copied();
    item.ok_or_else(|| crate::error!(BadValue, "there is no `{name}` numbered {number}"))
}
