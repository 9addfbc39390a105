//! The way from C into a compile, and the one panic boundary.

use std::ffi::{CStr, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::slice;

use crate::{Compiler, Options};

/// Why a compile failed. The log says so too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Failure {
    #[error("the shader is rejected")]
    Rejected,
    #[error("the array of source strings is NULL")]
    NullArray,
    #[error("this source string is NULL")]
    NullString(usize),
    #[error("internal compiler error: this is a bug in shaderlang, not in the shader")]
    Panic,
}

/// The source strings, as `glShaderSource` takes them.
#[derive(Clone, Copy)]
pub(super) struct Strings {
    pub pointers: *const *const c_char,
    /// If it is NULL, each string ends in a NUL.
    pub lengths: *const usize,
    pub count: usize,
}

/// What `work` gives, unless it panics. Whatever judges a shader runs in here.
pub(super) fn guard<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

/// Replaces the compiler's results with those of `strings`.
///
/// A compiler survives a panic, because it drops the memory of a compile that did not return.
///
/// # Safety
///
/// Each array is NULL or has `count` elements, and each string is NULL or readable to its end.
pub(super) unsafe fn compile(compiler: &mut Compiler, strings: Strings, options: Options) -> Result<(), Failure> {
    // SAFETY: the caller's promise.
    let outcome = guard(|| unsafe { compile_unguarded(compiler, strings, options) });
    outcome.unwrap_or(Err(Failure::Panic)).inspect_err(|failure| match *failure {
        Failure::Rejected => {}
        Failure::NullString(number) => compiler.reject(number, failure),
        Failure::NullArray | Failure::Panic => compiler.reject(0, failure),
    })
}

/// # Safety
///
/// As for [`compile`].
unsafe fn compile_unguarded(compiler: &mut Compiler, strings: Strings, options: Options) -> Result<(), Failure> {
    let Strings { pointers, lengths, count } = strings;
    if pointers.is_null() && count > 0 {
        return Err(Failure::NullArray);
    }
    // SAFETY: the array has `count` pointers, and a string that is not NULL outlives this call.
    let string = |index: usize| unsafe {
        let (start, length) = (pointers.add(index).read(), (!lengths.is_null()).then(|| lengths.add(index).read()));
        match length {
            Some(length) => bytes(start, length),
            None => (!start.is_null()).then(|| CStr::from_ptr(start).to_bytes()),
        }
    };
    // SAFETY: as above.
    let is_missing = |index: usize| unsafe { pointers.add(index).read().is_null() } && string(index).is_none();
    // A path may be NULL.
    let paths = usize::from(options.contains(Options::SOURCE_PATH));
    if let Some(number) = (paths..count).position(is_missing) {
        return Err(Failure::NullString(number));
    }
    let strings = (0..count).map(|index| string(index).unwrap_or_default());
    compiler.compile_strings(strings, options).map(drop).map_err(|_| Failure::Rejected)
}

/// Text with a length. It is missing if it is NULL and not empty.
///
/// # Safety
///
/// `start` is NULL, or `length` bytes are readable there for `'a`.
pub(super) unsafe fn bytes<'a>(start: *const c_char, length: usize) -> Option<&'a [u8]> {
    // SAFETY: the caller's promise.
    unsafe { elements(start.cast(), length) }
}

/// An array with a length. It is missing if it is NULL and not empty.
///
/// # Safety
///
/// `start` is NULL, or `count` elements are readable there for `'a`.
pub(super) unsafe fn elements<'a, T>(start: *const T, count: usize) -> Option<&'a [T]> {
    if start.is_null() {
        return (count == 0).then_some(&[]);
    }
    // SAFETY: the caller's promise.
    Some(unsafe { slice::from_raw_parts(start, count) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Output, Resources, Spec, Stage};

    #[test]
    fn a_panic_fails_the_compile_and_spares_the_compiler() {
        let mut compiler = Compiler::new(Stage::Vertex, Spec::WebGl, Output::Essl, Resources::default());
        compiler.set_name_hasher(|name| if name == "fatal" { panic!("a stand-in for a bug") } else { 1 });
        let mut run = |source: &CStr| {
            let strings = Strings { pointers: &source.as_ptr(), lengths: std::ptr::null(), count: 1 };
            // SAFETY: there is one string, and it ends in a NUL.
            let outcome = unsafe { compile(&mut compiler, strings, Options::OBJECT_CODE) };
            (outcome, compiler.log().to_owned(), compiler.translation().code().to_owned())
        };
        let before = run(c"uniform float harmless; void main() {}");
        assert_eq!(before.0, Ok(()));
        let log = format!("ERROR: 0:1: {}\n", Failure::Panic);
        assert_eq!(run(c"uniform float fatal; void main() {}"), (Err(Failure::Panic), log, String::new()));
        assert_eq!(run(c"uniform float harmless; void main() {}"), before);
    }
}
