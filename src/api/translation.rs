//! What a successful compile gives back.

use crate::api::Precision;
use crate::base::arena::Recycled;

/// The code and reflection of an accepted shader. A part whose option was off is empty.
#[derive(Clone, Debug, Default)]
pub struct Translation {
    pub(crate) code: String,
    pub(crate) attributes: Recycled<Variable>,
    pub(crate) uniforms: Recycled<Variable>,
    pub(crate) hashed_names: Recycled<HashedName>,
    pub(crate) registers: Recycled<Register>,
}

impl Translation {
    /// The translated code, under [`OBJECT_CODE`](crate::Options::OBJECT_CODE).
    pub fn code(&self) -> &str {
        &self.code
    }

    /// Every declared attribute, in order, under
    /// [`ATTRIBUTES_UNIFORMS`](crate::Options::ATTRIBUTES_UNIFORMS).
    pub fn attributes(&self) -> &[Variable] {
        self.attributes.items()
    }

    /// Every declared uniform, in order and with structs flattened, under
    /// [`ATTRIBUTES_UNIFORMS`](crate::Options::ATTRIBUTES_UNIFORMS).
    pub fn uniforms(&self) -> &[Variable] {
        self.uniforms.items()
    }

    /// The names that the [name hasher](crate::Compiler::set_name_hasher) replaced in the code,
    /// sorted by the original.
    pub fn hashed_names(&self) -> &[HashedName] {
        self.hashed_names.items()
    }

    /// Where HLSL code expects each uniform that it uses, sorted by the declared name.
    pub fn registers(&self) -> &[Register] {
        self.registers.items()
    }

    /// A measure of the memory that it holds. Entries keep their strings from one compile to the
    /// next, so each counts as the longest: otherwise a long name at each place in turn would add up.
    pub(crate) fn size(&self) -> usize {
        let mut longest = 0;
        for variable in self.uniforms() {
            longest = longest.max(variable.name.len() + variable.mapped_name.len());
        }
        for register in self.registers() {
            longest = longest.max(register.name.len());
        }
        // The cap keeps the sum within 32 bits.
        self.code.capacity() + longest.min(1 << 14) * (self.uniforms().len() + self.registers().len())
    }

    pub(crate) fn clear(&mut self) {
        self.code.clear();
        self.attributes.clear();
        self.uniforms.clear();
        self.hashed_names.clear();
        self.registers.clear();
    }
}

/// The type of an attribute or uniform. Each has the value of its OpenGL constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[repr(u32)]
pub enum DataType {
    /// `int`
    Int = 0x1404,
    /// `float`
    Float = 0x1406,
    /// `vec2`
    Vec2 = 0x8B50,
    /// `vec3`
    Vec3 = 0x8B51,
    /// `vec4`
    Vec4 = 0x8B52,
    /// `ivec2`
    IVec2 = 0x8B53,
    /// `ivec3`
    IVec3 = 0x8B54,
    /// `ivec4`
    IVec4 = 0x8B55,
    /// `bool`
    Bool = 0x8B56,
    /// `bvec2`
    BVec2 = 0x8B57,
    /// `bvec3`
    BVec3 = 0x8B58,
    /// `bvec4`
    BVec4 = 0x8B59,
    /// `mat2`
    Mat2 = 0x8B5A,
    /// `mat3`
    Mat3 = 0x8B5B,
    /// `mat4`
    Mat4 = 0x8B5C,
    /// `sampler2D`
    Sampler2D = 0x8B5E,
    /// `samplerCube`
    SamplerCube = 0x8B60,
    /// `sampler2DRect`
    Sampler2DRect = 0x8B63,
    /// `samplerExternalOES`
    SamplerExternalOes = 0x8D66,
}

impl DataType {
    /// The type as a shader spells it.
    pub fn keyword(self) -> &'static str {
        match self {
            DataType::Int => "int",
            DataType::Float => "float",
            DataType::Vec2 => "vec2",
            DataType::Vec3 => "vec3",
            DataType::Vec4 => "vec4",
            DataType::IVec2 => "ivec2",
            DataType::IVec3 => "ivec3",
            DataType::IVec4 => "ivec4",
            DataType::Bool => "bool",
            DataType::BVec2 => "bvec2",
            DataType::BVec3 => "bvec3",
            DataType::BVec4 => "bvec4",
            DataType::Mat2 => "mat2",
            DataType::Mat3 => "mat3",
            DataType::Mat4 => "mat4",
            DataType::Sampler2D => "sampler2D",
            DataType::SamplerCube => "samplerCube",
            DataType::Sampler2DRect => "sampler2DRect",
            DataType::SamplerExternalOes => "samplerExternalOES",
        }
    }
}

/// An attribute, a uniform, or one field of a uniform struct.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Variable {
    /// Its path in the source, such as `lights[1].colour`. An array's ends in `[0]`.
    pub name: String,
    /// The same path as the code spells it.
    pub mapped_name: String,
    /// Its type, or its elements' type.
    pub data_type: DataType,
    /// The array's length, or 1.
    pub size: u32,
    /// Its precision. Booleans have none.
    pub precision: Option<Precision>,
}

/// A name of the shader's, and what stands for it in the code.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct HashedName {
    /// The name in the source.
    pub name: String,
    /// The name in the code.
    pub hashed_name: String,
}

/// Where HLSL code expects a uniform, or one field of a uniform struct.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Register {
    /// Its path as [`Variable::mapped_name`] spells it, without a final `[0]`.
    pub name: String,
    /// Its type, or its elements' type.
    pub data_type: DataType,
    /// Its precision. Booleans and samplers have none.
    pub precision: Option<Precision>,
    /// Its length, if it is an array.
    pub array_length: Option<u32>,
    /// Its first register: an `s` register for a sampler, and otherwise a `c` register.
    pub index: u32,
}
