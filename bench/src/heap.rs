//! Counts what Rust code asks of the allocator. No C++ passes through here, so ANGLE is
//! neither counted nor slowed.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

#[derive(Clone, Copy)]
pub struct Usage {
    /// A reallocation counts as one.
    pub allocations: usize,
    /// The most bytes held at once.
    pub peak: usize,
    held: isize,
}

const UNUSED: Usage = Usage { allocations: 0, peak: 0, held: 0 };

thread_local! {
    // Shared counters would make threads wait for each other.
    static USAGE: Cell<Usage> = const { Cell::new(UNUSED) };
}

/// What this thread allocates during `work`.
pub fn usage(work: impl FnOnce()) -> Usage {
    USAGE.set(UNUSED);
    work();
    USAGE.get()
}

/// Leaves out the host's own copies, which `work` makes and frees.
pub fn aside<T>(work: impl FnOnce() -> T) -> T {
    let before = USAGE.get();
    let result = work();
    USAGE.set(before);
    result
}

fn record(allocations: usize, old_size: usize, new_size: usize) {
    let usage = USAGE.get();
    let held = usage.held + new_size.cast_signed() - old_size.cast_signed();
    let peak = usage.peak.max(held.try_into().unwrap_or(0));
    USAGE.set(Usage { allocations: usage.allocations + allocations, peak, held });
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: each call goes to the system's allocator unchanged, and `record` does not allocate.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(1, 0, layout.size());
        // SAFETY: the caller keeps the same rules.
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        record(1, layout.size(), new_size);
        // SAFETY: as above.
        unsafe { System.realloc(block, layout, new_size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        record(0, layout.size(), 0);
        // SAFETY: as above.
        unsafe { System.dealloc(block, layout) }
    }
}

#[test]
fn counts_allocations_and_the_most_held_at_once() {
    use std::hint::black_box;

    let earlier = black_box(vec![0_u8; 5000]);
    let used = usage(|| {
        let mut grown = black_box(Vec::<u8>::with_capacity(100));
        drop(black_box(vec![0_u8; 1000]));
        grown.reserve_exact(700);
        black_box(grown);
    });
    drop(earlier);
    assert_eq!((used.allocations, used.peak), (3, 1100));
}
