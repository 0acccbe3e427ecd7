//! Objects that live at the start of a block, and the guard that lets one call in at a time.

use core::cell::UnsafeCell;
use core::ffi::c_void;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::{Acquire, Release};

use ludogen_core::abi::raw::{self, Out};
use ludogen_core::ground::{Code, Result};
use ludogen_core::{error, fail};

use crate::call::caught;

/// What a handle points to. To C it is opaque. It is never dropped, so it owns only its block.
pub(crate) trait HandleTarget: Sized {
    /// Its name in errors, which is also the name of the argument.
    const NAME: &'static str;
    /// Tells it from other kinds of object, and from rubbish.
    const TAG: [u8; 4];
}

const IDLE: u32 = 0;
const BUSY: u32 = 1;
const POISONED: u32 = 2;

#[repr(C)]
struct HandleHeader<T> {
    tag: [u8; 4],
    state: AtomicU32,
    /// The size of the block if it is ours to free, and otherwise 0.
    owned: usize,
    object: UnsafeCell<T>,
}

/// The size of a block for an object that needs `bytes` after itself.
pub(crate) fn block_size<T: HandleTarget>(bytes: usize) -> usize {
    const { assert!(align_of::<HandleHeader<T>>() <= 8) };
    bytes.saturating_add(size_of::<HandleHeader<T>>().next_multiple_of(8))
}

/// Builds an object that needs `bytes` after itself, in the host's block or else in a new one.
/// `build` gets all of the block after the object, and must let nothing but the object keep it.
pub(crate) unsafe fn create<T: HandleTarget>(
    (block, size): (*mut c_void, u64),
    bytes: usize,
    handle: *mut *mut T,
    build: impl FnOnce(&'static mut [u64]) -> Result<T>,
) -> Result<()> {
    let (out, needed) = (Out::new(handle, T::NAME)?, block_size::<T>(bytes));
    let (start, size, owned) = match block.is_null() && size == 0 {
        true => (heap::allocate(needed)?, needed as u64, needed),
        false => (block.cast::<u64>(), size, 0),
    };
    raw::check(start, "block")?;
    if start.addr() % 8 != 0 {
        fail!(Misaligned, "`block` is not aligned to 8 bytes");
    } else if size < needed as u64 {
        fail!(
            TooSmall,
            "the {} needs a block of {needed} bytes, not {size}",
            T::NAME
        );
    }
    let head_words = block_size::<T>(0) / 8;
    let rest = raw::slice_mut(start.add(head_words), size / 8 - head_words as u64, "block")?;
    // Whatever lived in this block is about to be overwritten.
    start.write(0);
    let object = caught(|| build(rest)).inspect_err(|_| heap::free(start, owned))?;
    start.cast::<HandleHeader<T>>().write(HandleHeader {
        tag: T::TAG,
        state: AtomicU32::new(IDLE),
        owned,
        object: UnsafeCell::new(object),
    });
    out.put(start.cast())
}

unsafe fn head<'a, T: HandleTarget>(handle: *const T) -> Result<&'a HandleHeader<T>> {
    let (head, name) = (handle.cast::<HandleHeader<T>>(), T::NAME);
    raw::check(head, name)?;
    if head.cast::<[u8; 4]>().read() != T::TAG {
        fail!(BadHandle, "`{name}` is not a {name}, or has been destroyed");
    }
    Ok(&*head)
}

fn admit<T: HandleTarget>(state: u32) -> Result<()> {
    match (state, T::NAME) {
        (IDLE, _) => Ok(()),
        (BUSY, name) => Err(error!(
            Busy,
            "the {name} is in the middle of another call; wait until that one returns"
        )),
        (_, name) => Err(error!(Panic, "the {name} panicked earlier; destroy it")),
    }
}

/// Marks an idle object busy, and gives the state that it was in.
fn enter(state: &AtomicU32) -> u32 {
    #[cfg(target_has_atomic = "32")]
    return (state.compare_exchange(IDLE, BUSY, Acquire, Acquire)).unwrap_or_else(|state| state);
    // With no such instruction there are no threads either, only callbacks.
    #[cfg(not(target_has_atomic = "32"))]
    {
        let before = state.load(Acquire);
        state.store(before.max(BUSY), Release);
        before
    }
}

/// Gives `work` the object to itself. A panic poisons the object.
pub(crate) unsafe fn with<T: HandleTarget, R>(
    handle: *const T,
    work: impl FnOnce(&mut T) -> Result<R>,
) -> Result<R> {
    let head = head(handle)?;
    admit::<T>(enter(&head.state))?;
    let result = caught(|| work(&mut *head.object.get()));
    let panicked = matches!(&result, Err(error) if error.code() == Code::Panic);
    (head.state).store(if panicked { POISONED } else { IDLE }, Release);
    result
}

/// The object, to read while others do. The caller must keep [`with`] off it for `'a`.
pub(crate) unsafe fn share<'a, T: HandleTarget>(handle: *const T) -> Result<&'a T> {
    let head = head(handle)?;
    admit::<T>(head.state.load(Acquire))?;
    Ok(&*head.object.get())
}

/// Ends an object, poisoned or not. Null is no object, and no error.
pub(crate) unsafe fn destroy<T: HandleTarget>(handle: *mut T) -> Result<()> {
    if handle.is_null() {
        return Ok(());
    }
    let HandleHeader { state, owned, .. } = head(handle)?;
    let owned = *owned;
    if enter(state) == BUSY {
        return admit::<T>(BUSY);
    }
    handle.cast::<[u8; 4]>().write([0; 4]);
    heap::free(handle.cast(), owned);
    Ok(())
}

#[cfg(feature = "std")]
mod heap {
    use std::alloc::{self, Layout};

    use super::{Result, error};

    pub(super) unsafe fn allocate(bytes: usize) -> Result<*mut u64> {
        let layout = Layout::from_size_align(bytes, 8).ok();
        let block = layout.map(|layout| alloc::alloc_zeroed(layout).cast::<u64>());
        let block = block.filter(|block| !block.is_null());
        block.ok_or_else(|| error!(NoMemory, "the heap has no room for {bytes} bytes"))
    }

    pub(super) unsafe fn free(block: *mut u64, bytes: usize) {
        if bytes > 0 {
            alloc::dealloc(block.cast(), Layout::from_size_align_unchecked(bytes, 8));
        }
    }
}

#[cfg(not(feature = "std"))]
mod heap {
    use super::{Result, error};

    pub(super) unsafe fn allocate(bytes: usize) -> Result<*mut u64> {
        Err(error!(
            NoMemory,
            "this build has no heap; pass a block of {bytes} bytes"
        ))
    }

    pub(super) unsafe fn free(_: *mut u64, _: usize) {}
}
