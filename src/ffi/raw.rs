//! Reading and writing C's values.

use std::ffi::c_char;
use std::mem::MaybeUninit;

/// The longest name of a shader, under any spec.
const LONGEST_NAME: usize = 1024;

/// The integer that a host stored in a C enum. C allows any, so an enum arrives as `MaybeUninit`.
///
/// # Safety
///
/// The host must have stored one.
pub(super) unsafe fn value<Enum>(stored: &MaybeUninit<Enum>) -> u32 {
    const { assert!(size_of::<Enum>() == size_of::<u32>() && align_of::<Enum>() == align_of::<u32>()) };
    // SAFETY: the layouts match, the bytes are initialised, and any bytes make a `u32`.
    unsafe { stored.as_ptr().cast::<u32>().read() }
}

/// What `table` pairs with a constant of a header.
pub(super) fn look_up<T: Copy>(value: u32, table: &[(u32, T)]) -> Option<T> {
    table.iter().find(|(known, _)| *known == value).map(|(_, meaning)| *meaning)
}

/// # Safety
///
/// `place` is NULL or writable.
pub(super) unsafe fn store<T>(place: *mut T, value: T) {
    if !place.is_null() {
        // SAFETY: the caller's promise.
        unsafe { place.write(value) }
    }
}

/// Calls `hash` with a copy of `name` that ends in a NUL.
pub(super) fn with_terminated(name: &str, hash: impl FnOnce(*const c_char) -> u64) -> u64 {
    let mut copy = [MaybeUninit::<u8>::uninit(); LONGEST_NAME + 1];
    copy[..name.len()].write_copy_of_slice(name.as_bytes());
    copy[name.len()].write(0);
    hash(copy.as_ptr().cast())
}
