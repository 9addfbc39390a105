//! Writing a result to a host's struct.

use std::ptr;

use super::constants::shaderlang_status::{self, *};
use super::{Outcome, status};

fn found<Owner, T>(owner: Option<&Owner>, place: *mut T, find: impl Fn(&Owner) -> Option<T>) -> Outcome<T> {
    let owner = owner.filter(|_| !place.is_null()).ok_or(SHADERLANG_NULL_ARGUMENT)?;
    find(owner).ok_or(SHADERLANG_OUT_OF_RANGE)
}

/// Writes what `find` gives to a struct that never grows.
///
/// # Safety
///
/// `place` is NULL or writable.
pub(super) unsafe fn write<Owner, T>(
    owner: Option<&Owner>,
    place: *mut T,
    find: impl Fn(&Owner) -> Option<T>,
) -> shaderlang_status {
    // SAFETY: the caller's promise.
    status(|| found(owner, place, find).map(|value| unsafe { place.write(value) }))
}

/// Writes what `find` gives to a struct that starts with its size. A host with an older header gets the fields
/// that it knows, and one with a newer header gets zeros for those that we do not.
///
/// # Safety
///
/// `T` starts with a `usize`. `place` is NULL, or writable for as many bytes as that says.
pub(super) unsafe fn fill<Owner, T>(
    owner: Option<&Owner>,
    place: *mut T,
    find: impl Fn(&Owner) -> Option<T>,
) -> shaderlang_status {
    status(|| {
        let value = found(owner, place, find)?;
        // SAFETY: the caller's promise. No more than `size` bytes are written.
        unsafe {
            let size = place.cast::<usize>().read();
            if size == size_of::<T>() {
                place.write(value);
            } else if size > size_of::<usize>() {
                place.cast::<u8>().write_bytes(0, size);
                place.cast::<u8>().copy_from_nonoverlapping(ptr::from_ref(&value).cast(), size.min(size_of::<T>()));
                place.cast::<usize>().write(size);
            } else {
                return Err(SHADERLANG_INVALID_VALUE);
            }
        }
        Ok(())
    })
}
