//! Counts the bytes in use, which the memory's size cannot tell as it never shrinks, and grows the
//! memory in proportion.

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

#[global_allocator]
static HEAP: Heap = Heap { used: AtomicUsize::new(0), grow_at: AtomicUsize::new(256 << 10) };

struct Heap {
    used: AtomicUsize,
    grow_at: AtomicUsize,
}

#[unsafe(no_mangle)]
extern "C" fn heap_used() -> f64 {
    HEAP.used.load(Relaxed) as f64
}

impl Heap {
    /// `System` grows the memory 64 KiB at a time, and each growth can start a garbage collection
    /// in JavaScript, so opening a large tape would take minutes. A block that is taken and given
    /// back leaves room for many allocations.
    fn grow_ahead(&self, used: usize) {
        self.grow_at.store(used.saturating_add(used / 8), Relaxed);
        let Ok(block) = Layout::array::<u8>(used / 4) else { return };
        // SAFETY: `used` is past `grow_at`, so the block is not empty; it is freed as it was made.
        unsafe {
            let start = black_box(System.alloc(block));
            if !start.is_null() {
                System.dealloc(start, block);
            }
        }
    }
}

// SAFETY: each call goes to `System` with its arguments unchanged.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let start = unsafe { System.alloc(layout) };
        if !start.is_null() {
            let used = self.used.fetch_add(layout.size(), Relaxed) + layout.size();
            if used > self.grow_at.load(Relaxed) {
                self.grow_ahead(used);
            }
        }
        start
    }

    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        self.used.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(start, layout) }
    }
}
