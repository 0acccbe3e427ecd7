//! Running a loop on the widest vector unit that the processor has.
#![allow(unsafe_code)]

/// Whether the processor and the operating system support AVX2.
#[cfg(target_arch = "x86_64")]
pub(crate) fn has_avx2() -> bool {
    cpufeatures::new!(avx2, "avx2");
    avx2::get()
}

/// Runs `work`, compiled for AVX2 where the processor has it. Only what is inlined into `work`
/// gains. Results cannot differ: the compiler neither reorders nor fuses floating-point operations.
#[inline(always)]
pub(crate) fn widest<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if has_avx2() {
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: AVX2 was just checked for.
        return unsafe { with_avx2(work) };
    }
    work()
}

/// How many things are worked on side by side. It is the same on every target, since it sets the
/// order in which a search meets its states.
pub(crate) const LANES: usize = 32;

/// An element for each lane.
pub(crate) type Lanes<T> = [T; LANES];

/// Fills the lanes, in a loop that the compiler can vectorise.
#[inline(always)]
pub(crate) fn each<T: Copy + Default>(element: impl Fn(usize) -> T) -> Lanes<T> {
    let mut lanes = [T::default(); LANES];
    for (lane, place) in lanes.iter_mut().enumerate() {
        *place = element(lane);
    }
    lanes
}

/// Copies each lane's entry of a table, if it has one. Inlined, it would be vectorised, and slower.
#[inline(never)]
pub(crate) fn gather<T: Copy>(table: &[T], indices: &Lanes<u16>, entries: &mut Lanes<T>) {
    for (index, place) in indices.iter().zip(entries) {
        if let Some(entry) = table.get(usize::from(*index)) {
            *place = *entry;
        }
    }
}
