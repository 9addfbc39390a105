//! Sets attributes, uniforms and blocks. The context is current, and the program is in use.

use glow::HasContext;

use super::{data_type, encode};
use crate::program::{Base, Buffer, Leaf, Placement, Scalar, Type};

/// What a buffer holds where nothing is put.
const PADDING: u8 = 0x42;

fn scalar(ty: Type) -> Scalar {
    Type::of(ty.base).scalar().unwrap_or(Scalar::Int)
}

/// Gives the locations that it enabled.
pub fn set_attributes(gl: &glow::Context, program: glow::Program, attributes: &[Leaf<'_>]) -> Vec<u32> {
    let (mut data, mut enabled) = (Vec::new(), Vec::new());
    // SAFETY: the context is current.
    unsafe {
        for &Leaf { ref name, ty, values, location, .. } in attributes {
            let ((columns, rows), stride, kind) = (ty.shape(), 4 * ty.components() as i32, data_type(scalar(ty)));
            let first = location.or_else(|| gl.get_attrib_location(program, name));
            for (column, location) in first.into_iter().flat_map(|first| (0..columns).zip(first..)) {
                let offset = (data.len() + 4 * column * rows) as i32;
                if ty.is_integer() {
                    gl.vertex_attrib_pointer_i32(location, rows as i32, kind, stride, offset);
                } else {
                    gl.vertex_attrib_pointer_f32(location, rows as i32, kind, false, stride, offset);
                }
                gl.enable_vertex_attrib_array(location);
                enabled.push(location);
            }
            data.extend(values.iter().flat_map(|&value| encode(scalar(ty), value)));
        }
        gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, &data, glow::STREAM_DRAW);
    }
    enabled
}

pub fn set_uniform(gl: &glow::Context, program: glow::Program, Leaf { name, ty, values, .. }: &Leaf<'_>) {
    let floats: &[f32] = &Vec::from_iter(values.iter().map(|&value| value as f32));
    let ints: &[i32] = &Vec::from_iter(values.iter().map(|&value| value as i32));
    let uints: &[u32] = &Vec::from_iter(values.iter().map(|&value| value as u32));
    // SAFETY: the context is current, and the program is in use.
    unsafe {
        let location = gl.get_uniform_location(program, name);
        let location = location.as_ref();
        match ty.base {
            Base::Matrix(2, 2) => gl.uniform_matrix_2_f32_slice(location, false, floats),
            Base::Matrix(2, 3) => gl.uniform_matrix_2x3_f32_slice(location, false, floats),
            Base::Matrix(2, _) => gl.uniform_matrix_2x4_f32_slice(location, false, floats),
            Base::Matrix(3, 2) => gl.uniform_matrix_3x2_f32_slice(location, false, floats),
            Base::Matrix(3, 3) => gl.uniform_matrix_3_f32_slice(location, false, floats),
            Base::Matrix(3, _) => gl.uniform_matrix_3x4_f32_slice(location, false, floats),
            Base::Matrix(_, 2) => gl.uniform_matrix_4x2_f32_slice(location, false, floats),
            Base::Matrix(_, 3) => gl.uniform_matrix_4x3_f32_slice(location, false, floats),
            Base::Matrix(..) => gl.uniform_matrix_4_f32_slice(location, false, floats),
            Base::Vector(Scalar::Float, 1) => gl.uniform_1_f32_slice(location, floats),
            Base::Vector(Scalar::Float, 2) => gl.uniform_2_f32_slice(location, floats),
            Base::Vector(Scalar::Float, 3) => gl.uniform_3_f32_slice(location, floats),
            Base::Vector(Scalar::Float, _) => gl.uniform_4_f32_slice(location, floats),
            Base::Vector(Scalar::Uint, 1) => gl.uniform_1_u32_slice(location, uints),
            Base::Vector(Scalar::Uint, 2) => gl.uniform_2_u32_slice(location, uints),
            Base::Vector(Scalar::Uint, 3) => gl.uniform_3_u32_slice(location, uints),
            Base::Vector(Scalar::Uint, _) => gl.uniform_4_u32_slice(location, uints),
            Base::Vector(_, 2) => gl.uniform_2_i32_slice(location, ints),
            Base::Vector(_, 3) => gl.uniform_3_i32_slice(location, ints),
            Base::Vector(_, 4) => gl.uniform_4_i32_slice(location, ints),
            _ => gl.uniform_1_i32_slice(location, ints),
        }
    }
}

/// Binds a buffer to each block that the driver kept, and gives those buffers.
pub fn fill_buffers(
    gl: &glow::Context,
    program: glow::Program,
    buffers: &[Buffer<'_>],
) -> Result<Vec<glow::Buffer>, String> {
    let mut made = Vec::new();
    for (binding, buffer) in (0..).zip(buffers) {
        let name = buffer.element.map_or(buffer.name.clone(), |element| format!("{}[{element}]", buffer.name));
        // SAFETY: the context is current.
        unsafe {
            let Some(block) = gl.get_uniform_block_index(program, &name) else { continue };
            let size =
                gl.get_active_uniform_block_parameter_i32(program, block, glow::UNIFORM_BLOCK_DATA_SIZE) as usize;
            if let Some(reported) = buffer.size.filter(|reported| reported.next_multiple_of(16) != size) {
                return Err(format!("error: '{name}' takes {size} bytes, and reflection says {reported}"));
            }
            let mut data = vec![PADDING; size];
            for leaf in &buffer.leaves {
                if let Some(placement) = leaf.placement.or_else(|| drivers_placement(gl, program, &leaf.name)) {
                    place(&mut data, leaf, placement)
                        .ok_or(format!("error: '{}' lies outside its block", leaf.name))?;
                }
            }
            made.push(gl.create_buffer()?);
            gl.uniform_block_binding(program, block, binding);
            gl.bind_buffer_base(glow::UNIFORM_BUFFER, binding, made.last().copied());
            gl.buffer_data_u8_slice(glow::UNIFORM_BUFFER, &data, glow::STREAM_DRAW);
        }
    }
    Ok(made)
}

fn drivers_placement(gl: &glow::Context, program: glow::Program, name: &str) -> Option<Placement> {
    let properties = [glow::UNIFORM_OFFSET, glow::UNIFORM_ARRAY_STRIDE, glow::UNIFORM_MATRIX_STRIDE];
    // SAFETY: the context is current.
    let [offset, array_stride, matrix_stride] = unsafe {
        let index = gl.get_uniform_indices(program, &[name])[0]?;
        properties.map(|property| gl.get_active_uniforms_parameter(program, &[index], property)[0] as usize)
    };
    Some(Placement { offset, array_stride, matrix_stride })
}

fn place(data: &mut [u8], leaf: &Leaf<'_>, Placement { offset, array_stride, matrix_stride }: Placement) -> Option<()> {
    let (columns, rows) = leaf.ty.shape();
    let (column_stride, row_stride) =
        if leaf.row_major && columns > 1 { (4, matrix_stride) } else { (matrix_stride, 4) };
    for (index, &value) in leaf.values.iter().enumerate() {
        let (element, column, row) = (index / (columns * rows), index / rows % columns, index % rows);
        let start = offset + element * array_stride + column * column_stride + row * row_stride;
        data.get_mut(start..start + 4)?.copy_from_slice(&encode(scalar(leaf.ty), value));
    }
    Some(())
}
