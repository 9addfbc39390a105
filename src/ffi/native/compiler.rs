//! Making a compiler, setting it up, and compiling.

use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::ptr;

use super::constants::shaderlang_status::*;
use super::constants::{
    self, FIRST_SETTING, shaderlang_conventions, shaderlang_option, shaderlang_output, shaderlang_resource,
    shaderlang_spec, shaderlang_stage, shaderlang_status,
};
use super::convert::terminate;
use super::{Outcome, status};
use crate::ffi::boundary::{self, Failure, Strings};
use crate::ffi::raw::{value, with_terminated};
use crate::{Compiler, Options, Resource, Resources, Setting};

/// Validates and translates shaders of one stage, one after another, and holds the results of the last.
pub struct shaderlang_compiler {
    pub(super) compiler: Compiler,
    options: Options,
}

/// A host's hash of a name, which has `length` characters, at most 1,024, and then a NUL.
pub type shaderlang_hash_function =
    Option<unsafe extern "C" fn(user_data: *mut c_void, name: *const c_char, length: usize) -> u64>;

/// The library's version, such as `"0.1.0"`.
#[unsafe(no_mangle)]
pub extern "C" fn shaderlang_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// A few words for any status. The text is never freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderlang_status_text(status: MaybeUninit<shaderlang_status>) -> *const c_char {
    let texts = [
        (SHADERLANG_OK, c"no error"),
        (SHADERLANG_REJECTED, c"the shader is rejected"),
        (SHADERLANG_NULL_ARGUMENT, c"an argument is NULL"),
        (SHADERLANG_UNKNOWN_CONSTANT, c"an argument is not one of its type's constants"),
        (SHADERLANG_INVALID_VALUE, c"an argument has a value that it cannot have"),
        (SHADERLANG_OUT_OF_RANGE, c"the index is out of range"),
        (SHADERLANG_INTERNAL_ERROR, c"a bug in shaderlang"),
    ];
    // SAFETY: C passes the enum as an integer.
    let status = unsafe { value(&status) };
    texts.iter().find(|(known, _)| *known as u32 == status).map_or(c"an unknown status", |(_, text)| text).as_ptr()
}

/// Stores a new compiler in `*compiler`, or NULL on failure. It has the default resources and no option on,
/// so that it only validates. Making one is cheap, but one that is kept reuses its memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderlang_new(
    stage: MaybeUninit<shaderlang_stage>,
    spec: MaybeUninit<shaderlang_spec>,
    output: MaybeUninit<shaderlang_output>,
    compiler: *mut *mut shaderlang_compiler,
) -> shaderlang_status {
    if compiler.is_null() {
        return SHADERLANG_NULL_ARGUMENT;
    }
    // SAFETY: C passes each enum as an integer.
    let (stage, spec, output) = unsafe { (value(&stage), value(&spec), value(&output)) };
    let new = || {
        let (stage, spec, output) = (constants::stage(stage)?, constants::spec(spec)?, constants::output(output)?);
        let compiler = Compiler::for_c(stage, spec, output, Resources::default());
        Some(Box::new(shaderlang_compiler { compiler, options: Options::empty() }))
    };
    let made = new().map_or(ptr::null_mut(), Box::into_raw);
    // SAFETY: the pointer is writable.
    unsafe { compiler.write(made) };
    if made.is_null() { SHADERLANG_UNKNOWN_CONSTANT } else { SHADERLANG_OK }
}

/// Frees a compiler and its results. Does nothing if it is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderlang_free(compiler: *mut shaderlang_compiler) {
    if !compiler.is_null() {
        // SAFETY: `shaderlang_new` made the box, and the host gives it up.
        drop(unsafe { Box::from_raw(compiler) });
    }
}

/// Turns an option on or off, for every later compile.
#[unsafe(no_mangle)]
pub extern "C" fn shaderlang_set_option(
    compiler: Option<&mut shaderlang_compiler>,
    option: shaderlang_option,
    on: bool,
) -> shaderlang_status {
    configure(compiler, |shaderlang_compiler { compiler, options }| {
        match option.checked_sub(FIRST_SETTING) {
            None => options.set(Options::from_bits(1 << option).ok_or(SHADERLANG_UNKNOWN_CONSTANT)?, on),
            Some(id) => {
                compiler.config_mut().settings.set(Setting::from_id(id).ok_or(SHADERLANG_UNKNOWN_CONSTANT)?, on)
            }
        }
        Ok(())
    })
}

/// Says what the GPU offers, for every later compile. A switch is off at 0 and on at any other value.
#[unsafe(no_mangle)]
pub extern "C" fn shaderlang_set_resource(
    compiler: Option<&mut shaderlang_compiler>,
    resource: shaderlang_resource,
    value: f64,
) -> shaderlang_status {
    configure(compiler, |handle| {
        let resource = Resource::from_id(resource).ok_or(SHADERLANG_UNKNOWN_CONSTANT)?;
        handle.compiler.config_mut().resources.set(resource, value).map_err(|_| SHADERLANG_INVALID_VALUE)
    })
}

/// Chooses the conventions of every later compile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderlang_set_conventions(
    compiler: Option<&mut shaderlang_compiler>,
    conventions: MaybeUninit<shaderlang_conventions>,
) -> shaderlang_status {
    // SAFETY: C passes the enum as an integer.
    let conventions = constants::conventions(unsafe { value(&conventions) });
    configure(compiler, |handle| {
        handle.compiler.config_mut().settings.conventions = conventions.ok_or(SHADERLANG_UNKNOWN_CONSTANT)?;
        Ok(())
    })
}

/// Makes ESSL and GLSL code spell each of the shader's names as `webgl_` and its hash; NULL undoes that.
/// The function is called during a compile, on that thread. It must not throw, or use this compiler.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderlang_set_hash_function(
    compiler: Option<&mut shaderlang_compiler>,
    function: shaderlang_hash_function,
    user_data: *mut c_void,
) -> shaderlang_status {
    // As a number it is `Send`. Which thread may use it is the host's affair.
    let address = user_data.expose_provenance();
    configure(compiler, |handle| {
        match function {
            Some(hash) => handle.compiler.set_name_hasher(move |name| {
                let user_data = ptr::with_exposed_provenance_mut(address);
                // SAFETY: the function gets what its type promises.
                with_terminated(name, |copy| unsafe { hash(user_data, copy, name.len()) })
            }),
            None => handle.compiler.config_mut().name_hasher = None,
        }
        Ok(())
    })
}

/// Defines a macro for every later compile, as `#define name body` ahead of the source would.
/// `name` may have a parameter list. A definition that is not valid fails those compiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderlang_define(
    compiler: Option<&mut shaderlang_compiler>,
    name: *const c_char,
    name_length: usize,
    body: *const c_char,
    body_length: usize,
) -> shaderlang_status {
    // SAFETY: each text is NULL or readable for its length.
    let (name, body) = unsafe { (boundary::bytes(name, name_length), boundary::bytes(body, body_length)) };
    configure(compiler, |handle| {
        handle.compiler.define(utf8(name)?, utf8(body)?);
        Ok(())
    })
}

/// Compiles one shader, whose source is not kept. No compile depends on an earlier one.
/// On failure the log has an error, and there is no code or reflection.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderlang_compile(
    compiler: Option<&mut shaderlang_compiler>,
    source: *const c_char,
    length: usize,
) -> shaderlang_status {
    // SAFETY: these are arrays of one element, and the text is NULL or readable for its length.
    unsafe { shaderlang_compile_strings(compiler, &source, &length, 1) }
}

/// Compiles one shader that is given in `count` pieces. If `lengths` is NULL, each piece ends in a NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderlang_compile_strings(
    compiler: Option<&mut shaderlang_compiler>,
    strings: *const *const c_char,
    lengths: *const usize,
    count: usize,
) -> shaderlang_status {
    configure(compiler, |shaderlang_compiler { compiler, options }| {
        // SAFETY: each array is NULL or has `count` elements, and each string is NULL or readable to its end.
        let outcome = unsafe { boundary::compile(compiler, Strings { pointers: strings, lengths, count }, *options) };
        compiler.for_each_text(terminate);
        outcome.map_err(|failure| match failure {
            Failure::Rejected => SHADERLANG_REJECTED,
            Failure::NullArray | Failure::NullString(_) => SHADERLANG_NULL_ARGUMENT,
            Failure::Panic => SHADERLANG_INTERNAL_ERROR,
        })
    })
}

/// Empties the results, and frees them if they were large. Does nothing if `compiler` is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn shaderlang_clear(compiler: Option<&mut shaderlang_compiler>) {
    if let Some(handle) = compiler {
        handle.compiler.clear_results();
    }
}

fn configure(
    compiler: Option<&mut shaderlang_compiler>,
    body: impl FnOnce(&mut shaderlang_compiler) -> Outcome,
) -> shaderlang_status {
    status(|| body(compiler.ok_or(SHADERLANG_NULL_ARGUMENT)?))
}

fn utf8(bytes: Option<&[u8]>) -> Outcome<&str> {
    str::from_utf8(bytes.ok_or(SHADERLANG_NULL_ARGUMENT)?).map_err(|_| SHADERLANG_INVALID_VALUE)
}
