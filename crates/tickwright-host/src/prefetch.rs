//! A thousand rooms do not fit a processor's own cache, so a room comes from memory for each tick.
//! Asked for a little early, it arrives while other work is done.

const CACHE_LINE_BYTES: usize = 64;
/// The most of a value that is fetched. A game with a large state may read little of it in a tick.
const MAX_BYTES: usize = 2048;

/// Starts bringing `value` into the cache, on a processor that can be told to.
#[inline]
pub(crate) fn prefetch<T>(value: &T) {
    let start = std::ptr::from_ref(value).addr();
    let first_line = start - start % CACHE_LINE_BYTES;
    let end = start + size_of::<T>().min(MAX_BYTES);
    for address in (first_line..end).step_by(CACHE_LINE_BYTES) {
        prefetch_line(address);
    }
}

#[cfg(target_arch = "x86_64")]
#[inline]
#[allow(unsafe_code)]
fn prefetch_line(address: usize) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: it is only a hint, which faults on no address, and every x86-64 has the SSE it needs.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::without_provenance(address)) }
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch_line(_address: usize) {}
