//! Counts the bytes in use. The memory's size cannot tell, as it never shrinks.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

#[global_allocator]
static HEAP: Heap = Heap { used: AtomicUsize::new(0) };

struct Heap {
    used: AtomicUsize,
}

#[unsafe(no_mangle)]
extern "C" fn heap_used() -> f64 {
    HEAP.used.load(Relaxed) as f64
}

// SAFETY: each call goes to `System` with its arguments unchanged.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.used.fetch_add(layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        self.used.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(start, layout) }
    }
}
