//! What a type of the layout is made of, and its numbers as bytes.

use shaderlang::DataType;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Float,
    Int,
    Uint,
    Bool,
}

impl Kind {
    /// For a sampler, that of its texels.
    pub fn of(data_type: DataType) -> Kind {
        match data_type.keyword().as_bytes()[0] {
            b'i' => Kind::Int,
            b'u' => Kind::Uint,
            b'b' => Kind::Bool,
            _ => Kind::Float,
        }
    }

    pub fn encode(self, number: f64) -> [u8; 4] {
        match self {
            Kind::Float => (number as f32).to_le_bytes(),
            Kind::Int | Kind::Uint => (number as i64 as u32).to_le_bytes(),
            Kind::Bool => u32::from(number != 0.0).to_le_bytes(),
        }
    }

    pub fn decode(self, bytes: [u8; 4]) -> f64 {
        match self {
            Kind::Float => f32::from_le_bytes(bytes).into(),
            Kind::Int => i32::from_le_bytes(bytes).into(),
            Kind::Uint | Kind::Bool => u32::from_le_bytes(bytes).into(),
        }
    }

    /// Four channels of 32 bits.
    pub fn texture_format(self) -> wgpu::TextureFormat {
        match self {
            Kind::Float => wgpu::TextureFormat::Rgba32Float,
            Kind::Int => wgpu::TextureFormat::Rgba32Sint,
            Kind::Uint | Kind::Bool => wgpu::TextureFormat::Rgba32Uint,
        }
    }

    /// The same for an attribute.
    pub fn vertex_format(self) -> wgpu::VertexFormat {
        match self {
            Kind::Float => wgpu::VertexFormat::Float32x4,
            Kind::Int => wgpu::VertexFormat::Sint32x4,
            Kind::Uint | Kind::Bool => wgpu::VertexFormat::Uint32x4,
        }
    }
}

/// The columns and rows of a scalar, vector or matrix.
pub fn shape(data_type: DataType) -> (usize, usize) {
    let keyword = data_type.keyword();
    let mut sizes = keyword.chars().filter_map(|letter| Some(letter.to_digit(10)? as usize));
    let first = sizes.next().unwrap_or(1);
    if keyword.starts_with("mat") { (first, sizes.next().unwrap_or(first)) } else { (1, first) }
}
