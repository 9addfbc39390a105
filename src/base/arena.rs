//! Typed arenas with `u32` ids. A compile clears them and keeps their memory.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::hint::black_box;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// The place of one `T` in its [`Arena`].
pub(crate) struct Id<T>(u32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    /// The limits keep every arena far below `u32::MAX` items.
    pub const fn new(index: usize) -> Self {
        Id(index as u32, PhantomData)
    }

    /// For side tables.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

// Derives would ask the same of `T`.
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Id<T> {}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "#{}", self.0)
    }
}

/// Consecutive items of an [`Arena`].
pub(crate) struct List<T> {
    start: Id<T>,
    len: u32,
}

impl<T> List<T> {
    pub const EMPTY: Self = List::new(Id::new(0), 0);

    pub const fn new(start: Id<T>, len: usize) -> Self {
        List { start, len: len as u32 }
    }

    pub fn start(self) -> Id<T> {
        self.start
    }

    pub fn len(self) -> usize {
        self.len as usize
    }

    pub fn is_empty(self) -> bool {
        self.len == 0
    }

    pub fn at(self, index: usize) -> Id<T> {
        debug_assert!(index < self.len());
        Id::new(self.start.index() + index)
    }

    pub fn contains(self, id: Id<T>) -> bool {
        id.0.wrapping_sub(self.start.0) < self.len
    }

    /// Its first `len` items.
    pub fn take(self, len: usize) -> Self {
        List::new(self.start, len.min(self.len()))
    }

    /// Borrows nothing, so the arena may change during the walk.
    pub fn ids(self) -> impl DoubleEndedIterator<Item = Id<T>> + ExactSizeIterator + Clone {
        (self.start.0..self.start.0 + self.len).map(|index| Id(index, PhantomData))
    }
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for List<T> {}

/// The items that a list of the pool has room for at first. Firefox makes a new pool for each shader, and
/// growing from four items would take a tenth of that time.
pub(crate) const FIRST_ROOM: usize = 32;
/// An arena of large items has room for fewer.
const FIRST_BYTES: usize = 640;

pub(crate) struct Arena<T>(Vec<T>);

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Arena(Vec::new())
    }
}

impl<T: Copy> Arena<T> {
    #[inline]
    pub fn push(&mut self, item: T) -> Id<T> {
        Id::new(push(&mut self.0, item))
    }

    #[inline]
    pub fn push_list(&mut self, items: &[T]) -> List<T> {
        let start = self.next_id();
        make_room(&mut self.0, items.len());
        self.0.extend_from_slice(items);
        List::new(start, items.len())
    }

    /// Appends a shallow copy of `list`.
    pub fn duplicate(&mut self, list: List<T>) -> List<T> {
        let start = self.next_id();
        make_room(&mut self.0, list.len());
        self.0.extend_from_within(list.start.index()..list.start.index() + list.len());
        List::new(start, list.len())
    }

    pub fn next_id(&self) -> Id<T> {
        Id::new(self.0.len())
    }

    /// Everything pushed since [`next_id`](Self::next_id) gave `start`.
    pub fn since(&self, start: Id<T>) -> List<T> {
        List::new(start, self.0.len() - start.index())
    }

    pub fn all(&self) -> List<T> {
        self.since(Id::new(0))
    }

    pub fn items(&self) -> &[T] {
        &self.0
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Empties it, with room for `len` items.
    pub fn clear_for(&mut self, len: usize) {
        clear_for(&mut self.0, len);
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

/// Plain indexing would keep the id, the length and a location for each of a thousand call sites.
#[cold]
#[inline(never)]
fn stale_id() -> ! {
    panic!("an id is outside its arena")
}

impl<T> Index<Id<T>> for Arena<T> {
    type Output = T;

    fn index(&self, id: Id<T>) -> &T {
        self.0.get(id.index()).unwrap_or_else(|| stale_id())
    }
}

impl<T> IndexMut<Id<T>> for Arena<T> {
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        self.0.get_mut(id.index()).unwrap_or_else(|| stale_id())
    }
}

impl<T> Index<List<T>> for Arena<T> {
    type Output = [T];

    fn index(&self, list: List<T>) -> &[T] {
        self.0.get(list.start.index()..list.start.index() + list.len()).unwrap_or_else(|| stale_id())
    }
}

/// Grows by a quarter. The large lists start near their final size, so doubling would mostly raise the peak.
#[inline]
pub(crate) fn make_room<T>(items: &mut Vec<T>, more: usize) {
    if items.capacity() - items.len() < more {
        items.reserve_exact(more.max(FIRST_ROOM.min(FIRST_BYTES / size_of::<T>())).max(items.len() / 4));
    }
}

/// Grows as [`make_room`] does, and gives the item's index.
#[inline(always)]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> usize {
    /// It takes the item along, so that the caller need keep nothing in registers across a call.
    #[cold]
    #[inline(never)]
    fn grow_and_push<T>(items: &mut Vec<T>, item: T) -> usize {
        make_room(items, 1);
        items.push(item);
        items.len() - 1
    }
    let index = items.len();
    if index == items.capacity() {
        // A copy for this path alone. Otherwise each item is built on the stack, and the move from there stalls.
        return grow_and_push(items, black_box(item));
    }
    items.push(item);
    index
}

/// Empties a vector, with room for `len` items. `reserve` would copy the stale ones as it grew.
pub(crate) fn clear_for<T>(items: &mut Vec<T>, len: usize) {
    items.clear();
    if items.capacity() < len {
        *items = Vec::with_capacity(len.max(2 * items.capacity()));
    }
}

/// Makes a side table `len` copies of `value`, in the memory that it has.
pub(crate) fn refill<T: Copy>(table: &mut Vec<T>, len: usize, value: T) {
    table.clear();
    table.resize(len, value);
}

/// A list whose items outlive [`clear`](Self::clear), so that their strings are used again.
#[derive(Clone)]
pub(crate) struct Recycled<T> {
    items: Vec<T>,
    len: usize,
}

impl<T> Default for Recycled<T> {
    fn default() -> Self {
        Recycled { items: Vec::new(), len: 0 }
    }
}

impl<T> Recycled<T> {
    /// Appends an item, which holds stale values until the caller has set every field.
    pub fn push_with(&mut self, blank: impl FnOnce() -> T) -> &mut T {
        if self.len == self.items.len() {
            self.items.push(blank());
        }
        self.len += 1;
        &mut self.items[self.len - 1]
    }

    pub fn items(&self) -> &[T] {
        &self.items[..self.len]
    }

    #[cfg(feature = "capi")]
    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.len]
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }
}

impl<T: fmt::Debug> fmt::Debug for Recycled<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.items().fmt(formatter)
    }
}
