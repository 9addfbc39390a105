//! The Rust API's results as the header's structs. Their texts point into the compiler.

use std::ops::Range;

use super::constants::shaderlang_block_layout::*;
use super::constants::shaderlang_interpolation::*;
use super::constants::shaderlang_precision::{self, *};
use super::constants::shaderlang_severity::*;
use super::structs::*;
use crate::{
    BlockLayout, Diagnostic, Interpolation, LinkFault, MemberLayout, Precision, Register, Related, Severity,
    ShaderVariable, ShaderVariables, SourcePosition, Translation, UniformBlock, Variable,
};

/// Leaves a NUL in the byte after a text that is not empty.
pub(super) fn terminate(text: &mut String) {
    if !text.is_empty() {
        text.push('\0');
        text.pop();
    }
}

/// `text` is empty, or of the tree, which stores a NUL after each name, or has been through [`terminate`].
pub(super) fn text(text: &str) -> shaderlang_text {
    let data = if text.is_empty() { c"".as_ptr() } else { text.as_ptr().cast() };
    shaderlang_text { data, length: text.len() }
}

pub(super) fn name((name, mapped_name): (&str, &str)) -> shaderlang_name {
    shaderlang_name { name: text(name), mapped_name: text(mapped_name) }
}

fn variables(list: ShaderVariables<'_>) -> shaderlang_variables {
    shaderlang_variables { first: list.indices.start, count: list.len() }
}

fn position(position: SourcePosition) -> shaderlang_position {
    shaderlang_position { source_index: position.source_index as usize, offset: position.offset as usize }
}

fn place(source_index: usize, range: &Range<usize>) -> shaderlang_place {
    shaderlang_place { start: shaderlang_position { source_index, offset: range.start }, length: range.len() }
}

fn precision(precision: Option<Precision>) -> shaderlang_precision {
    match precision {
        None => SHADERLANG_PRECISION_NONE,
        Some(Precision::Low) => SHADERLANG_PRECISION_LOW,
        Some(Precision::Medium) => SHADERLANG_PRECISION_MEDIUM,
        Some(Precision::High) => SHADERLANG_PRECISION_HIGH,
    }
}

pub(super) fn diagnostic(diagnostic: &Diagnostic) -> shaderlang_diagnostic {
    let replacement = diagnostic.fix.as_ref().and_then(|fix| fix.replacement.as_ref());
    shaderlang_diagnostic {
        struct_size: size_of::<shaderlang_diagnostic>(),
        severity: match diagnostic.severity {
            Severity::Warning => SHADERLANG_SEVERITY_WARNING,
            Severity::Error => SHADERLANG_SEVERITY_ERROR,
        },
        string: diagnostic.string,
        line: diagnostic.line,
        message: text(&diagnostic.message),
        place: place(diagnostic.source_index, &diagnostic.range),
        macro_name: text(diagnostic.macro_name.as_deref().unwrap_or_default()),
        note_count: diagnostic.notes.len(),
        related_count: diagnostic.related.len(),
        fix: text(diagnostic.fix.as_ref().map_or("", |fix| &fix.description)),
        has_replacement: replacement.is_some(),
        replaced: replacement.map_or(place(0, &(0..0)), |it| place(it.place.source_index, &it.place.range)),
        replacement: text(replacement.map_or("", |it| &it.text)),
    }
}

pub(super) fn related(related: &Related) -> shaderlang_related {
    shaderlang_related {
        struct_size: size_of::<shaderlang_related>(),
        message: text(&related.message),
        place: place(related.place.source_index, &related.place.range),
    }
}

pub(super) fn reflection(translation: &Translation) -> shaderlang_reflection {
    let interface = translation.interface();
    shaderlang_reflection {
        struct_size: size_of::<shaderlang_reflection>(),
        version: interface.version(),
        num_views: interface.num_views().unwrap_or(0),
        attributes: variables(interface.attributes()),
        uniforms: variables(interface.uniforms()),
        input_varyings: variables(interface.input_varyings()),
        output_varyings: variables(interface.output_varyings()),
        outputs: variables(interface.outputs()),
        uniform_block_count: interface.uniform_blocks().len(),
        name_count: interface.name_map().len(),
        flat_attribute_count: translation.attributes().len(),
        flat_uniform_count: translation.uniforms().len(),
        hashed_name_count: translation.hashed_names().len(),
        register_count: translation.registers().len(),
    }
}

pub(super) fn variable(variable: ShaderVariable<'_>) -> shaderlang_variable {
    let bytes = |part: fn(MemberLayout) -> u32| variable.layout.map_or(0, part);
    shaderlang_variable {
        struct_size: size_of::<shaderlang_variable>(),
        name: text(variable.name),
        mapped_name: text(variable.mapped_name),
        struct_name: text(variable.struct_name.unwrap_or_default()),
        mapped_struct_name: text(variable.mapped_struct_name.unwrap_or_default()),
        declared_at: position(variable.declared_at),
        gl_type: variable.data_type.map_or(0, |data_type| data_type as u32),
        precision: precision(variable.precision),
        gl_precision: variable.data_type.and_then(|it| it.gl_precision(variable.precision?)).unwrap_or(0),
        array_size: variable.array_size.unwrap_or(0),
        location: variable.location.map_or(-1, u32::cast_signed),
        index: variable.index.map_or(-1, u32::cast_signed),
        interpolation: match variable.interpolation {
            Interpolation::Smooth => SHADERLANG_INTERPOLATION_SMOOTH,
            Interpolation::Centroid => SHADERLANG_INTERPOLATION_CENTROID,
            Interpolation::Flat => SHADERLANG_INTERPOLATION_FLAT,
        },
        offset: bytes(|layout| layout.offset),
        size: bytes(|layout| layout.size),
        array_stride: bytes(|layout| layout.array_stride),
        matrix_stride: bytes(|layout| layout.matrix_stride),
        static_use: variable.static_use,
        active: variable.active,
        invariant: variable.invariant,
        row_major: variable.row_major,
        fields: variables(variable.fields),
    }
}

pub(super) fn uniform_block(block: UniformBlock<'_>) -> shaderlang_uniform_block {
    shaderlang_uniform_block {
        struct_size: size_of::<shaderlang_uniform_block>(),
        name: text(block.name),
        mapped_name: text(block.mapped_name),
        instance_name: text(block.instance_name.unwrap_or_default()),
        fields: variables(block.fields),
        declared_at: position(block.declared_at),
        array_size: block.array_size.unwrap_or(0),
        layout: match block.layout {
            BlockLayout::Std140 => SHADERLANG_BLOCK_LAYOUT_STD140,
            BlockLayout::Shared => SHADERLANG_BLOCK_LAYOUT_SHARED,
            BlockLayout::Packed => SHADERLANG_BLOCK_LAYOUT_PACKED,
        },
        size: block.size.unwrap_or(0),
        static_use: block.static_use,
        active: block.active,
    }
}

pub(super) fn flat_variable(variable: &Variable) -> shaderlang_flat_variable {
    shaderlang_flat_variable {
        struct_size: size_of::<shaderlang_flat_variable>(),
        name: text(&variable.name),
        mapped_name: text(&variable.mapped_name),
        gl_type: variable.data_type as u32,
        precision: precision(variable.precision),
        size: variable.size,
    }
}

pub(super) fn link_fault(fault: &LinkFault) -> shaderlang_link_fault {
    shaderlang_link_fault {
        struct_size: size_of::<shaderlang_link_fault>(),
        message: text(&fault.message),
        vertex: position(fault.vertex.unwrap_or_default()),
        fragment: position(fault.fragment.unwrap_or_default()),
        has_vertex: fault.vertex.is_some(),
        has_fragment: fault.fragment.is_some(),
    }
}

pub(super) fn register(register: &Register) -> shaderlang_register {
    shaderlang_register {
        struct_size: size_of::<shaderlang_register>(),
        name: text(&register.name),
        gl_type: register.data_type as u32,
        precision: precision(register.precision),
        array_size: register.array_length.unwrap_or(0),
        index: register.index,
    }
}
