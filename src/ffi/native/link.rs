//! Judging two shaders as a program.

use std::ptr;

use super::compiler::shaderlang_compiler;
use super::constants::shaderlang_status::{self, *};
use super::out::fill;
use super::structs::shaderlang_link_fault;
use super::{convert, status};
use crate::ffi::boundary::guard;
use crate::ffi::raw::store;
use crate::{LinkFault, link};

/// Why two shaders do not link.
pub struct shaderlang_link_error {
    faults: Vec<LinkFault>,
}

/// Judges the last results of two compilers as one program, within the resources of the first. Both compiles
/// need `SHADERLANG_OPTION_REFLECT`. If `error` is not NULL, it gets NULL, or with `SHADERLANG_REJECTED` the
/// reasons, which the caller frees with `shaderlang_free_link_error`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderlang_link(
    vertex: Option<&shaderlang_compiler>,
    fragment: Option<&shaderlang_compiler>,
    error: *mut *mut shaderlang_link_error,
) -> shaderlang_status {
    // SAFETY: the pointer is NULL or writable.
    unsafe { store(error, ptr::null_mut()) };
    status(|| {
        let (vertex, fragment) = vertex.zip(fragment).ok_or(SHADERLANG_NULL_ARGUMENT)?;
        let [first, second] = [vertex, fragment].map(|handle| handle.compiler.translation().interface());
        let outcome = guard(|| link(first, second, vertex.compiler.resources())).ok_or(SHADERLANG_INTERNAL_ERROR)?;
        let Err(reasons) = outcome else { return Ok(()) };
        if !error.is_null() {
            let mut faults = reasons.faults;
            faults.iter_mut().for_each(|fault| convert::terminate(&mut fault.message));
            // SAFETY: the pointer is writable.
            unsafe { error.write(Box::into_raw(Box::new(shaderlang_link_error { faults }))) };
        }
        Err(SHADERLANG_REJECTED)
    })
}

/// How many reasons there are. It is 0 only if `error` is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn shaderlang_link_fault_count(error: Option<&shaderlang_link_error>) -> usize {
    error.map_or(0, |error| error.faults.len())
}

/// One of the reasons. Its message holds until `error` is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderlang_get_link_fault(
    error: Option<&shaderlang_link_error>,
    index: usize,
    fault: *mut shaderlang_link_fault,
) -> shaderlang_status {
    // SAFETY: the struct is NULL or writable for its size.
    unsafe { fill(error, fault, |error| error.faults.get(index).map(convert::link_fault)) }
}

/// Does nothing if `error` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderlang_free_link_error(error: *mut shaderlang_link_error) {
    if !error.is_null() {
        // SAFETY: `shaderlang_link` made the box, and the host gives it up.
        drop(unsafe { Box::from_raw(error) });
    }
}
