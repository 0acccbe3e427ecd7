//! Carving the host's block. This is the only place that puts Rust values into raw memory.
#![allow(unsafe_code)]

use core::any::TypeId;
use core::mem::MaybeUninit;

use bytemuck::Pod;

const WORD: usize = size_of::<u64>();

/// A pointer through which any value may be kept in `piece`, for as long as that is borrowed.
///
/// The words are the caller's, who may read them afterwards, even after forgetting what was built
/// in them. A value's padding would leave them uninitialised. So the pointer comes out of a block
/// of assembly, which to the compiler gives other memory, and leaves some number in each word.
#[inline(always)]
fn detach(piece: &mut [u64]) -> *mut u64 {
    let start = piece.as_mut_ptr();
    #[cfg(any(
        target_arch = "x86",
        target_arch = "x86_64",
        target_arch = "arm",
        target_arch = "aarch64",
        target_arch = "riscv32",
        target_arch = "riscv64"
    ))]
    // SAFETY: it has no instructions.
    let start = unsafe {
        let mut start = start;
        core::arch::asm!("/* {0} */", inout(reg) start, options(nostack, preserves_flags));
        start
    };
    // Where there is no inline assembly, a volatile read hides the pointer's origin as well.
    // SAFETY: it reads a local.
    unsafe { (&raw const start).read_volatile() }
}

/// Hands out pieces of a block of words, or only adds up their sizes.
///
/// A layout function is run twice: on [`Arena::measure`], where every piece comes back empty, to
/// learn the size; then on [`Arena::new`]. It must ask for the same pieces both times, and look
/// inside none of them. A piece holds whatever the block held, so that making a job costs nothing
/// for its size. Nothing in a block is ever dropped.
pub struct Arena<'m> {
    rest: Option<&'m mut [u64]>,
    words: usize,
}

impl<'m> Arena<'m> {
    /// An arena that only measures.
    pub fn measure() -> Self {
        Self {
            rest: None,
            words: 0,
        }
    }

    /// An arena over `block`. If that runs out, the arena goes on by measuring.
    pub fn new(block: &'m mut [u64]) -> Self {
        Self {
            rest: Some(block),
            words: 0,
        }
    }

    /// How many words `layout` asks for.
    pub fn words_of<T>(layout: impl FnOnce(&mut Arena<'m>) -> T) -> usize {
        let mut arena = Self::measure();
        layout(&mut arena);
        arena.words
    }

    /// The bytes asked for so far.
    pub fn bytes(&self) -> usize {
        self.words.saturating_mul(WORD)
    }

    /// Whether every piece so far is real.
    pub fn is_real(&self) -> bool {
        self.rest.is_some()
    }

    fn take<T>(&mut self, count: usize) -> Option<&'m mut [u64]> {
        const { assert!(align_of::<T>() <= align_of::<u64>()) };
        let words = count.saturating_mul(size_of::<T>()).div_ceil(WORD);
        self.words = self.words.saturating_add(words);
        let (piece, rest) = self.rest.take()?.split_at_mut_checked(words)?;
        self.rest = Some(rest);
        Some(piece)
    }

    /// `count` plain values, not cleared.
    #[inline]
    pub fn slice<T: Pod>(&mut self, count: usize) -> &'m mut [T] {
        match self.take::<T>(count) {
            Some(piece) => {
                let bytes: &mut [u8] = bytemuck::cast_slice_mut(piece);
                bytemuck::cast_slice_mut(&mut bytes[..count * size_of::<T>()])
            }
            None => &mut [],
        }
    }

    /// Moves a small value into the block. `None` when measuring.
    pub fn place<T>(&mut self, value: T) -> Option<&'m mut T> {
        self.uninit(1)?.first_mut().map(|place| place.write(value))
    }

    /// `count` values, each of which may carve pieces of its own.
    pub fn each<T>(
        &mut self,
        count: usize,
        mut make: impl FnMut(&mut Self, usize) -> T,
    ) -> &'m mut [T] {
        let places = self.uninit::<T>(count).unwrap_or_default();
        for index in 0..count {
            let value = make(self, index);
            if let Some(place) = places.get_mut(index) {
                place.write(value);
            }
        }
        // SAFETY: `places` has `count` elements or none, and the loop wrote them all.
        unsafe { core::slice::from_raw_parts_mut(places.as_mut_ptr().cast(), places.len()) }
    }

    fn uninit<T>(&mut self, count: usize) -> Option<&'m mut [MaybeUninit<T>]> {
        let piece = self.take::<T>(count)?;
        // SAFETY: `take` checked the alignment, and gave room for `count` values that nothing
        // else borrows for `'m`.
        Some(unsafe { core::slice::from_raw_parts_mut(detach(piece).cast(), count) })
    }
}

/// The memory of one evaluation in progress. It keeps its contents between slices.
pub struct Scratch<'m> {
    words: &'m mut [u64],
    /// The type of the value at the start of `words`, if there is one.
    holds: Option<TypeId>,
}

impl<'m> Scratch<'m> {
    /// Scratch with nothing in progress.
    pub fn new(words: &'m mut [u64]) -> Self {
        Self { words, holds: None }
    }

    /// The size of scratch that holds a `T` and `words` more.
    pub const fn words_for<T>(words: usize) -> usize {
        size_of::<T>().div_ceil(WORD).saturating_add(words)
    }

    /// Drops the work in progress.
    pub fn reset(&mut self) {
        self.holds = None;
    }

    /// The state of the work in progress, made by `start` if there is none, and the other words.
    ///
    /// # Panics
    /// If the scratch is smaller than [`Scratch::words_for`] said.
    pub fn resume<T: Send + 'static>(&mut self, start: impl FnOnce() -> T) -> (&mut T, &mut [u64]) {
        const { assert!(align_of::<T>() <= align_of::<u64>()) };
        let (head, rest) = self.words.split_at_mut(Self::words_for::<T>(0));
        let state = detach(head).cast::<T>();
        if self.holds != Some(TypeId::of::<T>()) {
            // SAFETY: `head` is large enough and aligned for a `T`.
            unsafe { state.write(start()) };
            self.holds = Some(TypeId::of::<T>());
        }
        // SAFETY: `holds` says that a `T` was written there, and only this function reaches it.
        (unsafe { &mut *state }, rest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn layout<'m>(arena: &mut Arena<'m>) -> (&'m mut [u8], &'m mut [&'m mut [u32]]) {
        (arena.slice(9), arena.each(3, |arena, i| arena.slice(i + 1)))
    }

    #[test]
    fn the_measured_size_is_exactly_enough() {
        let words = Arena::words_of(layout);
        let mut block = vec![0; words];
        let mut arena = Arena::new(&mut block);
        let (bytes, lists) = layout(&mut arena);
        assert!(arena.is_real());
        assert_eq!((bytes.len(), lists[2].len()), (9, 3));

        let mut short = Arena::new(&mut block[..words - 1]);
        layout(&mut short);
        assert!(!short.is_real());
        assert_eq!(short.bytes(), words * 8);
    }

    #[test]
    fn scratch_keeps_its_state_until_reset() {
        let mut words = [0; 4];
        let mut scratch = Scratch::new(&mut words);
        *scratch.resume(|| 1u32).0 += 1;
        assert_eq!(*scratch.resume(|| 1u32).0, 2);
        scratch.reset();
        assert_eq!(*scratch.resume(|| 1u32).0, 1);
    }
}
