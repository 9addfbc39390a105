//! The 13 functions of revision 110's `GLSLANG/ShaderLang.h`.

#![allow(non_snake_case)]

mod convert;
mod handle;
mod types;
mod uniform_vector;

use std::mem::MaybeUninit;
use std::ptr;

use libc::{c_char, c_int, c_void, size_t};

use self::handle::{HASHED_NAME_BUFFER, Handle, NAME_BUFFER};
use self::types::{ShBuiltInResources, ShDataType, ShHandle, ShShaderInfo, ShShaderOutput, ShShaderSpec, ShShaderType};
use super::boundary::{self, Strings};
use super::raw::{store, value, with_terminated};
use crate::{Compiler, Options, Variable};

/// Returns 1. The library has no global state, so the call is optional and may be repeated.
#[unsafe(no_mangle)]
pub extern "C" fn ShInitialize() -> c_int {
    1
}

/// Returns 1. The call is optional, may be repeated, and leaves every handle usable.
#[unsafe(no_mangle)]
pub extern "C" fn ShFinalize() -> c_int {
    1
}

/// Sets every field to its default: the minimums of OpenGL ES 2.0, and no extensions.
/// Does nothing if `resources` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ShInitBuiltInResources(resources: *mut ShBuiltInResources) {
    // SAFETY: the pointer is NULL or writable.
    unsafe { store(resources, convert::default_resources()) }
}

/// Makes a compiler for any number of shaders of one stage, with its own copy of `resources`.
/// Returns NULL if `resources` is NULL or `type`, `spec` or `output` is not one of its constants.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ShConstructCompiler(
    r#type: MaybeUninit<ShShaderType>,
    spec: MaybeUninit<ShShaderSpec>,
    output: MaybeUninit<ShShaderOutput>,
    resources: *const ShBuiltInResources,
) -> ShHandle {
    // SAFETY: C passes each enum as an integer, and the pointer is NULL or readable.
    let arguments = unsafe {
        (
            convert::stage(value(&r#type)),
            convert::spec(value(&spec)),
            convert::output(value(&output)),
            resources.as_ref(),
        )
    };
    let (Some(stage), Some(spec), Some(output), Some(resources)) = arguments else { return ptr::null_mut() };
    // SAFETY: the host has filled the struct.
    let mut compiler = Compiler::for_c(stage, spec, output, unsafe { convert::resources(resources) });
    if let Some(hash) = resources.HashFunction {
        // SAFETY: the function gets what its type promises, a NUL-terminated name and its length.
        compiler.set_name_hasher(move |name| with_terminated(name, |copy| unsafe { hash(copy, name.len()) }));
    }
    Box::into_raw(Box::new(Handle::new(compiler, output, resources.HashFunction.is_some()))).cast()
}

/// Frees a compiler and its results. Does nothing if `handle` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ShDestruct(handle: ShHandle) {
    if !handle.is_null() {
        // SAFETY: `ShConstructCompiler` made the box, and the host gives it up.
        drop(unsafe { Box::from_raw(handle.cast::<Handle>()) });
    }
}

/// Compiles one shader, whose text is the NUL-terminated strings joined. They are not kept.
/// `compileOptions` joins `ShCompileOptions`; other bits are ignored.
///
/// Returns 1 if the shader is accepted, and the log then holds only warnings and the dumps that were
/// asked for. Returns 0 if not, and the log is then the only result. No compile depends on an earlier one.
///
/// With `numStrings` 0 it only clears the results, and returns 1. Otherwise a NULL array or string
/// is an error in the log. Returns 0 if `handle` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ShCompile(
    handle: ShHandle,
    shaderStrings: *const *const c_char,
    numStrings: size_t,
    compileOptions: c_int,
) -> c_int {
    // SAFETY: the handle is NULL or live.
    let Some(handle) = (unsafe { borrow(handle) }) else { return 0 };
    let options = Options::from_bits_truncate(compileOptions.cast_unsigned());
    let strings = Strings { pointers: shaderStrings, lengths: ptr::null(), count: numStrings };
    let accepted = if numStrings == 0 {
        handle.compiler.clear_results();
        true
    } else {
        // SAFETY: the array is NULL or has `numStrings` pointers, and a string that is not NULL ends in a NUL.
        unsafe { boundary::compile(&mut handle.compiler, strings, options) }.is_ok()
    };
    if let Some(vector) = &mut handle.registers {
        vector.fill(handle.compiler.translation().registers());
    }
    accepted.into()
}

/// Stores the answer to `pname` in `*params`. Before the first compile, every result is empty.
/// Does nothing if `handle` or `params` is NULL, or if it has no answer to `pname`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ShGetInfo(handle: ShHandle, pname: MaybeUninit<ShShaderInfo>, params: *mut size_t) {
    // SAFETY: the handle is NULL or live, C passes the enum as an integer, and `params` is writable unless NULL.
    unsafe {
        if let Some(handle) = borrow(handle)
            && !params.is_null()
            && let Some(answer) = handle.info(value(&pname))
        {
            params.write(answer);
        }
    }
}

/// Copies the log, which takes `SH_INFO_LOG_LENGTH` bytes. Each message is a line of printable ASCII:
/// `ERROR: ` or `WARNING: `, then `string:line: `, then the text. Does nothing if an argument is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ShGetInfoLog(handle: ShHandle, infoLog: *mut c_char) {
    // SAFETY: the handle is NULL or live, and the buffer is NULL or has room for the whole text.
    unsafe {
        if let Some(handle) = borrow(handle) {
            copy_text(handle.compiler.log(), infoLog, usize::MAX);
        }
    }
}

/// Copies the translated code, which takes `SH_OBJECT_CODE_LENGTH` bytes. It is empty unless the last
/// compile had `SH_OBJECT_CODE` and succeeded. Does nothing if an argument is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ShGetObjectCode(handle: ShHandle, objCode: *mut c_char) {
    // SAFETY: the handle is NULL or live, and the buffer is NULL or has room for the whole text.
    unsafe {
        if let Some(handle) = borrow(handle) {
            copy_text(handle.compiler.translation().code(), objCode, usize::MAX);
        }
    }
}

/// Describes one attribute, as `ShGetActiveUniform` describes a uniform.
/// `name` takes `SH_ACTIVE_ATTRIBUTE_MAX_LENGTH` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ShGetActiveAttrib(
    handle: ShHandle,
    index: c_int,
    length: *mut size_t,
    size: *mut c_int,
    r#type: *mut ShDataType,
    name: *mut c_char,
    mappedName: *mut c_char,
) {
    // SAFETY: the handle is NULL or live, and each pointer is NULL or writable for the size given out.
    unsafe {
        if let Some(Handle { compiler, buffers, .. }) = borrow(handle)
            && let Some(attribute) = entry(compiler.translation().attributes(), index)
        {
            describe(attribute, length, size, r#type, (name, buffers.attribute), (mappedName, buffers.mapped));
        }
    }
}

/// Describes one uniform. Under `SH_ATTRIBUTES_UNIFORMS` the list has every declared uniform, used
/// or not, in the order of the source. A struct has an entry for each field, such as `lights[1].colour`.
///
/// - `length`: the characters written to `name`, without the NUL. May be NULL.
/// - `size`: an array's length, or else 1.
/// - `type`: the variable's type, or its elements'.
/// - `name`: its name, ending in `[0]` for an array. Takes `SH_ACTIVE_UNIFORM_MAX_LENGTH` bytes.
/// - `mappedName`: the same as the code spells it. Takes `SH_MAPPED_NAME_MAX_LENGTH` bytes. May be NULL.
///
/// Ask for both sizes after each compile: a name is cut to the size that `ShGetInfo` last gave for its
/// buffer on this handle, or to 257 bytes if it gave none.
/// Does nothing if `index` is out of range, or if `handle`, `size`, `type` or `name` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ShGetActiveUniform(
    handle: ShHandle,
    index: c_int,
    length: *mut size_t,
    size: *mut c_int,
    r#type: *mut ShDataType,
    name: *mut c_char,
    mappedName: *mut c_char,
) {
    // SAFETY: the handle is NULL or live, and each pointer is NULL or writable for the size given out.
    unsafe {
        if let Some(Handle { compiler, buffers, .. }) = borrow(handle)
            && let Some(uniform) = entry(compiler.translation().uniforms(), index)
        {
            describe(uniform, length, size, r#type, (name, buffers.uniform), (mappedName, buffers.mapped));
        }
    }
}

/// Copies one name that `HashFunction` replaced in the code, and its replacement. Entries are sorted by
/// `name`. The buffers take `SH_NAME_MAX_LENGTH` and `SH_HASHED_NAME_MAX_LENGTH` bytes.
/// Does nothing if `index` is out of range or a pointer is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ShGetNameHashingEntry(
    handle: ShHandle,
    index: c_int,
    name: *mut c_char,
    hashedName: *mut c_char,
) {
    // SAFETY: the handle is NULL or live, and each buffer is NULL or has its fixed size.
    unsafe {
        if let Some(handle) = borrow(handle)
            && let Some(entry) = entry(handle.compiler.translation().hashed_names(), index)
            && !name.is_null()
            && !hashedName.is_null()
        {
            copy_text(&entry.name, name, NAME_BUFFER);
            copy_text(&entry.hashed_name, hashedName, HASHED_NAME_BUFFER);
        }
    }
}

/// For `SH_ACTIVE_UNIFORMS_ARRAY` on an HLSL compiler, stores the address of a `std::vector` that has
/// an element for each uniform that the code uses:
/// `struct Uniform { unsigned type, precision; std::string name; unsigned arraySize; int registerIndex; }`.
///
/// The vector is read-only. Its address holds until `ShDestruct`, and its contents until the next compile.
/// It has the layout of libstdc++'s C++11 ABI, and is offered only on 64-bit Linux.
/// In every other case, or if a pointer is NULL, the function does nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ShGetInfoPointer(
    handle: ShHandle,
    pname: MaybeUninit<ShShaderInfo>,
    params: *mut *mut c_void,
) {
    // SAFETY: the handle is NULL or live, C passes the enum as an integer, and `params` is NULL or writable.
    unsafe {
        if let Some(Handle { registers: Some(vector), .. }) = borrow(handle)
            && value(&pname) == ShShaderInfo::SH_ACTIVE_UNIFORMS_ARRAY as u32
        {
            store(params, ptr::from_mut(vector).cast());
        }
    }
}

/// # Safety
///
/// `handle` is NULL, or live and not in use elsewhere.
unsafe fn borrow<'a>(handle: ShHandle) -> Option<&'a mut Handle> {
    // SAFETY: the caller's promise.
    unsafe { handle.cast::<Handle>().as_mut() }
}

fn entry<T>(list: &[T], index: c_int) -> Option<&T> {
    list.get(usize::try_from(index).ok()?)
}

/// Writes as much of `text` as fits with a NUL in `capacity` bytes, and returns how much that is.
///
/// # Safety
///
/// `buffer` is NULL, or has room for `capacity` bytes or for the text and its NUL.
unsafe fn copy_text(text: &str, buffer: *mut c_char, capacity: usize) -> usize {
    let len = text.len().min(capacity - 1);
    if !buffer.is_null() {
        // SAFETY: there is room for `len + 1` bytes, and the host has no pointer into `text`.
        unsafe {
            ptr::copy_nonoverlapping(text.as_ptr().cast(), buffer, len);
            buffer.add(len).write(0);
        }
    }
    len
}

/// # Safety
///
/// Each pointer is NULL or writable, a buffer for the size that is paired with it.
unsafe fn describe(
    variable: &Variable,
    length: *mut size_t,
    size: *mut c_int,
    data_type: *mut ShDataType,
    (name, name_capacity): (*mut c_char, usize),
    (mapped_name, mapped_capacity): (*mut c_char, usize),
) {
    if size.is_null() || data_type.is_null() || name.is_null() {
        return;
    }
    // SAFETY: the caller's promise. `DataType` has the size and the values of `ShDataType`.
    unsafe {
        store(length, copy_text(&variable.name, name, name_capacity));
        copy_text(&variable.mapped_name, mapped_name, mapped_capacity);
        size.write(variable.size.cast_signed());
        data_type.cast::<u32>().write(variable.data_type as u32);
    }
}
