//! What a host of Vulkan, WebGPU, Metal or Direct3D 12 must bind, and how the picture lies in its target.

use super::DataType;

/// How SPIR-V, WGSL, MSL and modern HLSL convert WebGL's coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Coordinates {
    /// The target's first row is the top of WebGL's picture, as a screen wants it. Depth, `gl_FragCoord` and `dFdy`
    /// are converted, and the host gives [`Layout::TARGET_HEIGHT`].
    #[default]
    Upright,
    /// The target's first row is the bottom of the picture, as in a texture that WebGL has drawn to. Depth and Y are
    /// converted, and the host takes the opposite winding for the front.
    BottomUp,
    /// Nothing is converted.
    Unchanged,
}

/// All that a host needs to draw with a module. It lists only the inputs and uniforms that the code uses.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// The name of the vertex shader's entry point, if the module has one.
    pub vertex_entry_point: Option<String>,
    /// The same for the fragment shader.
    pub fragment_entry_point: Option<String>,
    /// The uniform blocks, and the one that gathers all other uniforms but samplers.
    pub buffers: Vec<BufferBinding>,
    /// Each sampler, be it a uniform, an element or a field.
    pub textures: Vec<TextureBinding>,
    /// The vertex shader's inputs.
    pub attributes: Vec<Location>,
    /// What passes between the stages.
    pub varyings: Vec<Location>,
    /// The fragment shader's colours.
    pub outputs: Vec<Location>,
}

impl Layout {
    /// The name of a `float` that must hold the height of the target in pixels. It is among the gathered uniforms if
    /// the shader reads `gl_FragCoord` under [`Coordinates::Upright`].
    pub const TARGET_HEIGHT: &str = "gl_TargetHeight";
}

/// Where a resource is bound. In SPIR-V the group is the descriptor set; in HLSL these are the space and the register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Binding {
    /// 0 for a buffer, 1 for a texture and 2 for a sampler.
    pub group: u32,
    /// It counts from 0 in each group.
    pub binding: u32,
}

/// Which stages use a resource, and its number among those of its kind that each uses. That is its index in MSL.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Slots {
    /// In the vertex shader.
    pub vertex: Option<u32>,
    /// In the fragment shader.
    pub fragment: Option<u32>,
}

/// A uniform buffer, in the `std140` layout.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BufferBinding {
    /// The block's name, such as `Camera` or `Lights[1]`. The buffer that gathers the other uniforms has none.
    pub block: Option<String>,
    /// Where it is bound.
    pub binding: Binding,
    /// The stages that use it.
    pub slots: Slots,
    /// In bytes.
    pub size: u32,
    /// What it holds, with structs flattened.
    pub members: Vec<BufferMember>,
}

/// A scalar, vector or matrix in a buffer, or an array of them. Each scalar takes four bytes, and `true` is any but 0.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BufferMember {
    /// Its path in the source, such as `lights[1].colour`, without the name of its block or instance.
    pub name: String,
    /// Its type, or its elements' type.
    pub data_type: DataType,
    /// Its length, if it is an array.
    pub array_size: Option<u32>,
    /// In bytes, from the start of the buffer.
    pub offset: u32,
    /// From one element to the next. It is 0 if this is no array.
    pub array_stride: u32,
    /// From one column to the next, or one row. It is 0 if this is no matrix.
    pub matrix_stride: u32,
    /// Whether it is a matrix that is stored row by row.
    pub row_major: bool,
}

/// One of the shader's samplers, which is a texture and a sampler in the module.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextureBinding {
    /// Its path in the source, such as `shadows[1].map`.
    pub name: String,
    /// Its type. A shadow sampler takes a depth texture and a sampler that compares.
    pub data_type: DataType,
    /// Where the texture is bound.
    pub texture: Binding,
    /// Where the sampler is bound.
    pub sampler: Binding,
    /// The stages that use them.
    pub slots: Slots,
}

/// A scalar or vector that is an input or an output. Each column, element and field has its own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// Its path in the source, such as `normal` or `transform[2]`.
    pub name: String,
    /// Its type.
    pub data_type: DataType,
    /// Its location.
    pub location: u32,
    /// 1 for a colour that is the second source of blending, and otherwise 0.
    pub index: u32,
}
