//! Reading the results of the last compile.

use super::compiler::shaderlang_compiler;
use super::constants::shaderlang_status::{self, *};
use super::out::{fill, write};
use super::structs::*;
use super::{convert, status};
use crate::ffi::boundary;
use crate::{Compiler, DataType, PackingEntry, fits_in_vectors};

/// The translated code, under `SHADERLANG_OPTION_OBJECT_CODE`. It is empty if `compiler` is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn shaderlang_code(compiler: Option<&shaderlang_compiler>) -> shaderlang_text {
    convert::text(compiler.map_or("", |handle| handle.compiler.translation().code()))
}

/// The errors and warnings, and then the dumps that were asked for. It is empty if `compiler` is NULL.
/// Each message is a line of printable ASCII: `ERROR: ` or `WARNING: `, then `string:line: `, then the text.
#[unsafe(no_mangle)]
pub extern "C" fn shaderlang_log(compiler: Option<&shaderlang_compiler>) -> shaderlang_text {
    convert::text(compiler.map_or("", |handle| handle.compiler.log()))
}

/// How many errors and warnings the shader has. It is 0 if `compiler` is NULL.
#[unsafe(no_mangle)]
pub extern "C" fn shaderlang_diagnostic_count(compiler: Option<&shaderlang_compiler>) -> usize {
    compiler.map_or(0, |handle| handle.compiler.diagnostics().len())
}

/// One error or warning, in the order of the log.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderlang_get_diagnostic(
    compiler: Option<&shaderlang_compiler>,
    index: usize,
    diagnostic: *mut shaderlang_diagnostic,
) -> shaderlang_status {
    // SAFETY: the struct is NULL or writable for its size.
    unsafe { fill(inner(compiler), diagnostic, |compiler| compiler.diagnostics().get(index).map(convert::diagnostic)) }
}

/// One line of further help for a diagnostic, such as a likely spelling.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderlang_get_note(
    compiler: Option<&shaderlang_compiler>,
    diagnostic: usize,
    index: usize,
    note: *mut shaderlang_text,
) -> shaderlang_status {
    let find = |compiler: &Compiler| Some(convert::text(compiler.diagnostics().get(diagnostic)?.notes.get(index)?));
    // SAFETY: the struct is NULL or writable.
    unsafe { write(inner(compiler), note, find) }
}

/// One of the other places of a diagnostic.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderlang_get_related(
    compiler: Option<&shaderlang_compiler>,
    diagnostic: usize,
    index: usize,
    related: *mut shaderlang_related,
) -> shaderlang_status {
    let find = |compiler: &Compiler| compiler.diagnostics().get(diagnostic)?.related.get(index).map(convert::related);
    // SAFETY: the struct is NULL or writable for its size.
    unsafe { fill(inner(compiler), related, find) }
}

/// The lists of the last compile. All are empty if it failed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderlang_get_reflection(
    compiler: Option<&shaderlang_compiler>,
    reflection: *mut shaderlang_reflection,
) -> shaderlang_status {
    // SAFETY: the struct is NULL or writable for its size.
    unsafe { fill(inner(compiler), reflection, |compiler| Some(convert::reflection(compiler.translation()))) }
}

/// One variable of `list`, which is a list of the reflection or the `fields` of a variable or block.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderlang_get_variable(
    compiler: Option<&shaderlang_compiler>,
    list: shaderlang_variables,
    index: usize,
    variable: *mut shaderlang_variable,
) -> shaderlang_status {
    let find = |compiler: &Compiler| {
        let interface = compiler.translation().interface();
        let entry = interface.entries.get(list.first..)?.get(..list.count)?.get(index)?;
        Some(convert::variable(entry.view(interface)))
    };
    // SAFETY: the struct is NULL or writable for its size.
    unsafe { fill(inner(compiler), variable, find) }
}

/// One uniform block, in the order of the source.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderlang_get_uniform_block(
    compiler: Option<&shaderlang_compiler>,
    index: usize,
    block: *mut shaderlang_uniform_block,
) -> shaderlang_status {
    let find = |compiler: &Compiler| {
        let interface = compiler.translation().interface();
        Some(convert::uniform_block(interface.blocks.get(index)?.view(interface)))
    };
    // SAFETY: the struct is NULL or writable for its size.
    unsafe { fill(inner(compiler), block, find) }
}

/// One entry of the name map, which has each name of the tree but for built-ins, sorted by its bytes.
/// The map needs `SHADERLANG_OPTION_OBJECT_CODE` too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderlang_get_name(
    compiler: Option<&shaderlang_compiler>,
    index: usize,
    name: *mut shaderlang_name,
) -> shaderlang_status {
    let find = |compiler: &Compiler| {
        let interface = compiler.translation().interface();
        let name = interface.name_map.get(index)?;
        Some(convert::name((interface.text(name.source), interface.text(name.mapped))))
    };
    // SAFETY: the struct is NULL or writable.
    unsafe { write(inner(compiler), name, find) }
}

/// One declared attribute, under `SHADERLANG_OPTION_ATTRIBUTES_UNIFORMS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderlang_get_flat_attribute(
    compiler: Option<&shaderlang_compiler>,
    index: usize,
    attribute: *mut shaderlang_flat_variable,
) -> shaderlang_status {
    let find = |compiler: &Compiler| compiler.translation().attributes().get(index).map(convert::flat_variable);
    // SAFETY: the struct is NULL or writable for its size.
    unsafe { fill(inner(compiler), attribute, find) }
}

/// One declared uniform, with structs flattened, under `SHADERLANG_OPTION_ATTRIBUTES_UNIFORMS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderlang_get_flat_uniform(
    compiler: Option<&shaderlang_compiler>,
    index: usize,
    uniform: *mut shaderlang_flat_variable,
) -> shaderlang_status {
    let find = |compiler: &Compiler| compiler.translation().uniforms().get(index).map(convert::flat_variable);
    // SAFETY: the struct is NULL or writable for its size.
    unsafe { fill(inner(compiler), uniform, find) }
}

/// One of the names that the hash function replaced in the code, sorted by the original.
/// Version 309's conventions have the name map instead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderlang_get_hashed_name(
    compiler: Option<&shaderlang_compiler>,
    index: usize,
    name: *mut shaderlang_name,
) -> shaderlang_status {
    let find = |compiler: &Compiler| {
        let entry = compiler.translation().hashed_names().get(index)?;
        Some(convert::name((&entry.name, &entry.hashed_name)))
    };
    // SAFETY: the struct is NULL or writable.
    unsafe { write(inner(compiler), name, find) }
}

/// Where HLSL code expects one of the uniforms that it uses. They are sorted by the declared name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderlang_get_register(
    compiler: Option<&shaderlang_compiler>,
    index: usize,
    place: *mut shaderlang_register,
) -> shaderlang_status {
    let find = |compiler: &Compiler| compiler.translation().registers().get(index).map(convert::register);
    // SAFETY: the struct is NULL or writable for its size.
    unsafe { fill(inner(compiler), place, find) }
}

/// Stores in `*fits` whether the entries pack into `max_vectors` vectors of four components,
/// as WebGL asks of a program's uniforms and of its varyings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn shaderlang_fits_in_vectors(
    max_vectors: i32,
    entries: *const shaderlang_packing_entry,
    count: usize,
    fits: *mut bool,
) -> shaderlang_status {
    status(|| {
        // SAFETY: the array is NULL or has `count` elements.
        let entries = unsafe { boundary::elements(entries, count) };
        let entries = entries.filter(|_| !fits.is_null()).ok_or(SHADERLANG_NULL_ARGUMENT)?;
        let known = |entry: &shaderlang_packing_entry| {
            Some(PackingEntry::new(DataType::from_gl(entry.gl_type)?, entry.length, entry.copies))
        };
        let entries: Option<Vec<PackingEntry>> = entries.iter().map(known).collect();
        let answer = fits_in_vectors(max_vectors, entries.ok_or(SHADERLANG_UNKNOWN_CONSTANT)?);
        // SAFETY: the pointer is writable.
        unsafe { fits.write(answer) };
        Ok(())
    })
}

fn inner(handle: Option<&shaderlang_compiler>) -> Option<&Compiler> {
    Some(&handle?.compiler)
}
