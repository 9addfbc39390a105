//! The structs of `shaderlang.h`. One that starts with `struct_size` may gain fields at its end; no other may change.

use std::ffi::c_char;

use super::constants::{shaderlang_block_layout, shaderlang_interpolation, shaderlang_precision, shaderlang_severity};

/// A text that the library owns. `data` is never NULL, and a NUL follows its `length` bytes.
#[repr(C)]
pub struct shaderlang_text {
    pub data: *const c_char,
    pub length: usize,
}

/// A point in the source.
#[repr(C)]
pub struct shaderlang_position {
    /// Which of the source strings holds it, whatever `#line` says. A path is not counted.
    pub source_index: usize,
    /// The bytes of that string before it.
    pub offset: usize,
}

/// A stretch of the source.
#[repr(C)]
pub struct shaderlang_place {
    pub start: shaderlang_position,
    /// In bytes.
    pub length: usize,
}

/// One error or warning.
#[repr(C)]
pub struct shaderlang_diagnostic {
    pub struct_size: usize,
    pub severity: shaderlang_severity,
    /// The string's number as the log gives it, which `#line` can change.
    pub string: i32,
    /// The line's number as the log gives it, which `#line` can change.
    pub line: i32,
    /// What is wrong, on one line of printable ASCII.
    pub message: shaderlang_text,
    /// The text at fault. It is empty at the end of the input.
    pub place: shaderlang_place,
    /// The macro whose use gave the text at fault, or empty.
    pub macro_name: shaderlang_text,
    /// For `shaderlang_get_note`.
    pub note_count: usize,
    /// For `shaderlang_get_related`.
    pub related_count: usize,
    /// What most likely mends it, such as `write '1.0'`, or empty.
    pub fix: shaderlang_text,
    /// Whether the fix is one change: to put `replacement` where `replaced` is.
    pub has_replacement: bool,
    pub replaced: shaderlang_place,
    pub replacement: shaderlang_text,
}

/// Another place that explains a diagnostic, such as the first declaration of a name that is declared twice.
#[repr(C)]
pub struct shaderlang_related {
    pub struct_size: usize,
    /// What it has to do with the diagnostic.
    pub message: shaderlang_text,
    pub place: shaderlang_place,
}

/// The variables of one list, or the fields of one variable, for `shaderlang_get_variable`.
#[repr(C)]
pub struct shaderlang_variables {
    /// Of meaning only to the library.
    pub first: usize,
    pub count: usize,
}

/// What a shader shares with its host and with the other stage.
///
/// The tree, from `version` to `name_count`, needs `SHADERLANG_OPTION_REFLECT`. Each of its lists has every declared
/// variable of its kind, used or not, in the order of the source, and each built-in variable that is active.
#[repr(C)]
pub struct shaderlang_reflection {
    pub struct_size: usize,
    /// The source's version of GLSL ES: 100 or 300. It is 0 if there is no tree.
    pub version: u32,
    /// What `layout(num_views = n) in;` says, or 0.
    pub num_views: u32,
    /// A vertex shader's inputs.
    pub attributes: shaderlang_variables,
    /// The uniforms that are in no block.
    pub uniforms: shaderlang_variables,
    /// A fragment shader's inputs.
    pub input_varyings: shaderlang_variables,
    /// A vertex shader's outputs.
    pub output_varyings: shaderlang_variables,
    /// A fragment shader's outputs.
    pub outputs: shaderlang_variables,
    /// For `shaderlang_get_uniform_block`.
    pub uniform_block_count: usize,
    /// For `shaderlang_get_name`.
    pub name_count: usize,
    /// For `shaderlang_get_flat_attribute`.
    pub flat_attribute_count: usize,
    /// For `shaderlang_get_flat_uniform`.
    pub flat_uniform_count: usize,
    /// For `shaderlang_get_hashed_name`.
    pub hashed_name_count: usize,
    /// For `shaderlang_get_register`.
    pub register_count: usize,
}

/// A variable of the tree, a field of a struct, or a member of a block.
#[repr(C)]
pub struct shaderlang_variable {
    pub struct_size: usize,
    /// Its name in the source.
    pub name: shaderlang_text,
    /// Its name in the code.
    pub mapped_name: shaderlang_text,
    /// The name of its struct in the source, or empty.
    pub struct_name: shaderlang_text,
    /// The same in the code.
    pub mapped_struct_name: shaderlang_text,
    /// The fields of its struct.
    pub fields: shaderlang_variables,
    /// Its name in its declaration; for a built-in, its first active use.
    pub declared_at: shaderlang_position,
    /// OpenGL's constant for its type or its elements' type, such as `GL_FLOAT_VEC4`. It is 0 for a struct.
    pub gl_type: u32,
    /// As declared, or the default that held there.
    pub precision: shaderlang_precision,
    /// The same as OpenGL's constant, such as `GL_HIGH_INT`. It is 0 for booleans, samplers and structs.
    pub gl_precision: u32,
    /// Its length, or 0 if it is no array.
    pub array_size: u32,
    /// What `layout(location = n)` says, or -1.
    pub location: i32,
    /// What `layout(index = n)` says, or -1.
    pub index: i32,
    pub interpolation: shaderlang_interpolation,
    /// In a `std140` block, the bytes from its start; within an array of structs, to the first element.
    pub offset: u32,
    /// In a `std140` block, the bytes that it takes. Elsewhere it is 0, like the offset and the strides.
    pub size: u32,
    /// The bytes from one element to the next, or 0 if it is no array.
    pub array_stride: u32,
    /// The bytes from one column to the next, or one row if `row_major`; or 0 if it is no matrix.
    pub matrix_stride: u32,
    /// Whether an expression names it, even in a function that nothing calls. A field has its variable's.
    pub static_use: bool,
    /// Whether `main`, a function that it reaches or a global initialiser names it. A field has its variable's.
    pub active: bool,
    /// Whether it is an invariant varying.
    pub invariant: bool,
    /// Whether it is a block's member whose matrices, at any depth, are stored row by row.
    pub row_major: bool,
}

/// A uniform block.
#[repr(C)]
pub struct shaderlang_uniform_block {
    pub struct_size: usize,
    /// The block's name in the source.
    pub name: shaderlang_text,
    /// The same in the code.
    pub mapped_name: shaderlang_text,
    /// The instance's name in the source, or empty.
    pub instance_name: shaderlang_text,
    /// Its members.
    pub fields: shaderlang_variables,
    /// The block's name in its declaration.
    pub declared_at: shaderlang_position,
    /// Its length, or 0 if it is no array.
    pub array_size: u32,
    /// As declared, or the default that held there.
    pub layout: shaderlang_block_layout,
    /// The bytes that the buffer of one block needs, or 0 if its layout is not `std140`.
    pub size: u32,
    /// Whether any member has a static use.
    pub static_use: bool,
    /// Whether any member is active.
    pub active: bool,
}

/// A name of the shader's, and what stands for it in the code.
#[repr(C)]
pub struct shaderlang_name {
    pub name: shaderlang_text,
    pub mapped_name: shaderlang_text,
}

/// An attribute, a uniform, or one field of a uniform struct, as `glGetActiveUniform` would give it.
#[repr(C)]
pub struct shaderlang_flat_variable {
    pub struct_size: usize,
    /// Its path in the source, such as `lights[1].colour`. An array's ends in `[0]`.
    pub name: shaderlang_text,
    /// The same path as the code spells it.
    pub mapped_name: shaderlang_text,
    /// OpenGL's constant for its type, or its elements' type.
    pub gl_type: u32,
    pub precision: shaderlang_precision,
    /// The array's length, or 1.
    pub size: u32,
}

/// Where HLSL code expects a uniform, or one field of a uniform struct.
#[repr(C)]
pub struct shaderlang_register {
    pub struct_size: usize,
    /// Its path as the code spells it, without a final `[0]`.
    pub name: shaderlang_text,
    /// OpenGL's constant for its type, or its elements' type.
    pub gl_type: u32,
    pub precision: shaderlang_precision,
    /// Its length, or 0 if it is no array.
    pub array_size: u32,
    /// Its first register: an `s` register for a sampler, and otherwise a `c` register.
    pub index: u32,
}

/// One reason why two shaders do not link.
#[repr(C)]
pub struct shaderlang_link_fault {
    pub struct_size: usize,
    /// What is wrong, on one line of printable ASCII.
    pub message: shaderlang_text,
    /// The declaration at fault in the vertex shader, if `has_vertex`.
    pub vertex: shaderlang_position,
    /// The same in the fragment shader, if `has_fragment`.
    pub fragment: shaderlang_position,
    pub has_vertex: bool,
    pub has_fragment: bool,
}

/// A variable or a field that is no struct, for `shaderlang_fits_in_vectors`.
#[repr(C)]
pub struct shaderlang_packing_entry {
    /// OpenGL's constant for its type, or its elements' type.
    pub gl_type: u32,
    /// Its own length as an array, or 1.
    pub length: u32,
    /// The product of the lengths of the arrays of structs that it lies in, or 1.
    pub copies: u64,
}
