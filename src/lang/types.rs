//! The built-in types. Two types are the same exactly when their ids are.

use super::language::{ALL, V300};
use super::{Availability, Dimension, Extension, Sampler};
use crate::api::DataType;
use crate::base::intern::Symbol;

/// What a scalar, vector or matrix is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ScalarKind {
    Float,
    Int,
    Uint,
    Bool,
}

/// A built-in type has its row's number; a shader's arrays and structs follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TypeId(u32);

/// `rows` is 0 unless it is a scalar, vector or matrix.
#[derive(Clone, Copy)]
struct Shape {
    scalar: Option<ScalarKind>,
    columns: u8,
    rows: u8,
    components: u8,
}

const OPAQUE: Shape = Shape { scalar: None, columns: 0, rows: 0, components: 0 };

/// A row names its type for the code, for a shader and for reflection.
macro_rules! types {
    (
        vectors { $($vector:ident $vector_word:literal $vector_data:ident $scalar:ident $size:literal $vector_availability:expr;)* }
        matrices { $($matrix:ident $matrix_word:literal $matrix_data:ident $columns:literal $rows:literal $matrix_availability:expr;)* }
        samplers { $($sampler:ident $sampler_word:literal $sampler_data:ident $dimension:ident $texel:ident $shadow:literal $availability:expr;)* }
    ) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms, reason = "named as the constants are")]
        enum Row { $($vector,)* $($matrix,)* $($sampler,)* Void }

        #[allow(dead_code, reason = "most types are named only by their row")]
        impl TypeId {
            $(pub const $vector: TypeId = TypeId(Row::$vector as u32);)*
            $(pub const $matrix: TypeId = TypeId(Row::$matrix as u32);)*
            $(pub const $sampler: TypeId = TypeId(Row::$sampler as u32);)*
            pub(super) const WORDS: &[&str] = &[$($vector_word,)* $($matrix_word,)* $($sampler_word,)* "void"];
        }

        const FIRST_MATRIX: u32 = [$($size),*].len() as u32;
        const FIRST_SAMPLER: u32 = FIRST_MATRIX + [$($rows),*].len() as u32;

        static SHAPES: [Shape; FIRST_SAMPLER as usize + 1] = [
            $(Shape { scalar: Some(ScalarKind::$scalar), columns: 1, rows: $size, components: $size },)*
            $(Shape { scalar: Some(ScalarKind::Float), columns: $columns, rows: $rows, components: $columns * $rows },)*
            OPAQUE,
        ];
        const DATA_TYPES: &[DataType] = &[$(DataType::$vector_data,)* $(DataType::$matrix_data,)* $(DataType::$sampler_data,)*];
        const AVAILABILITY: &[Availability] = &[$($vector_availability,)* $($matrix_availability,)* $($availability,)* ALL];
        const SAMPLERS: &[Sampler] =
            &[$(Sampler { dimension: Dimension::$dimension, texel: ScalarKind::$texel, shadow: $shadow }),*];

        // The vectors' ids are worked out, and not looked up.
        const _: () = { $(assert!(TypeId::vector(ScalarKind::$scalar, $size).0 == TypeId::$vector.0);)* };
    };
}

const EXTERNAL: Availability =
    ALL.with(Extension::ImageExternal).with(Extension::StreamConsumerExternal).with(Extension::ImageExternalEssl3);

types! {
    vectors {
        FLOAT "float" Float Float 1 ALL;
        VEC2 "vec2" Vec2 Float 2 ALL;
        VEC3 "vec3" Vec3 Float 3 ALL;
        VEC4 "vec4" Vec4 Float 4 ALL;
        INT "int" Int Int 1 ALL;
        IVEC2 "ivec2" IVec2 Int 2 ALL;
        IVEC3 "ivec3" IVec3 Int 3 ALL;
        IVEC4 "ivec4" IVec4 Int 4 ALL;
        UINT "uint" UInt Uint 1 V300;
        UVEC2 "uvec2" UVec2 Uint 2 V300;
        UVEC3 "uvec3" UVec3 Uint 3 V300;
        UVEC4 "uvec4" UVec4 Uint 4 V300;
        BOOL "bool" Bool Bool 1 ALL;
        BVEC2 "bvec2" BVec2 Bool 2 ALL;
        BVEC3 "bvec3" BVec3 Bool 3 ALL;
        BVEC4 "bvec4" BVec4 Bool 4 ALL;
    }
    matrices {
        MAT2 "mat2" Mat2 2 2 ALL;
        MAT3 "mat3" Mat3 3 3 ALL;
        MAT4 "mat4" Mat4 4 4 ALL;
        MAT2X3 "mat2x3" Mat2x3 2 3 V300;
        MAT2X4 "mat2x4" Mat2x4 2 4 V300;
        MAT3X2 "mat3x2" Mat3x2 3 2 V300;
        MAT3X4 "mat3x4" Mat3x4 3 4 V300;
        MAT4X2 "mat4x2" Mat4x2 4 2 V300;
        MAT4X3 "mat4x3" Mat4x3 4 3 V300;
    }
    samplers {
        SAMPLER_2D "sampler2D" Sampler2D Flat Float false ALL;
        SAMPLER_CUBE "samplerCube" SamplerCube Cube Float false ALL;
        SAMPLER_EXTERNAL "samplerExternalOES" SamplerExternalOes External Float false EXTERNAL;
        SAMPLER_2D_RECT "sampler2DRect" Sampler2DRect Rectangle Float false ALL.with(Extension::TextureRectangle);
        SAMPLER_3D "sampler3D" Sampler3D Volume Float false V300;
        SAMPLER_2D_ARRAY "sampler2DArray" Sampler2DArray Layers Float false V300;
        SAMPLER_2D_SHADOW "sampler2DShadow" Sampler2DShadow Flat Float true V300;
        SAMPLER_CUBE_SHADOW "samplerCubeShadow" SamplerCubeShadow Cube Float true V300;
        SAMPLER_2D_ARRAY_SHADOW "sampler2DArrayShadow" Sampler2DArrayShadow Layers Float true V300;
        ISAMPLER_2D "isampler2D" ISampler2D Flat Int false V300;
        ISAMPLER_3D "isampler3D" ISampler3D Volume Int false V300;
        ISAMPLER_CUBE "isamplerCube" ISamplerCube Cube Int false V300;
        ISAMPLER_2D_ARRAY "isampler2DArray" ISampler2DArray Layers Int false V300;
        USAMPLER_2D "usampler2D" USampler2D Flat Uint false V300;
        USAMPLER_3D "usampler3D" USampler3D Volume Uint false V300;
        USAMPLER_CUBE "usamplerCube" USamplerCube Cube Uint false V300;
        USAMPLER_2D_ARRAY "usampler2DArray" USampler2DArray Layers Uint false V300;
    }
}

impl TypeId {
    pub const VOID: TypeId = TypeId(Row::Void as u32);
    /// The type of whatever has had its error. No pass after sema meets it.
    pub const ERROR: TypeId = TypeId(TypeId::VOID.0 + 1);
    /// How many ids come before those of a shader's own types.
    pub const BUILT_IN_COUNT: usize = TypeId::ERROR.index() + 1;
    /// How many are scalars, vectors and matrices. They come first.
    pub const PRIMITIVE_COUNT: usize = FIRST_SAMPLER as usize;
    pub const SAMPLER_COUNT: usize = SAMPLERS.len();
    /// Other keywords for the square matrices. As words they follow those of the table.
    pub(super) const SQUARE_ALIASES: &[&str] = &["mat2x2", "mat3x3", "mat4x4"];

    /// A vector, or the scalar if `size` is 1.
    pub const fn vector(scalar: ScalarKind, size: usize) -> TypeId {
        TypeId(scalar as u32 * 4 + size as u32 - 1)
    }

    pub const fn matrix(columns: usize, rows: usize) -> TypeId {
        let mut id = FIRST_MATRIX as usize;
        while SHAPES[id].columns as usize != columns || SHAPES[id].rows as usize != rows {
            id += 1;
        }
        TypeId::from_index(id)
    }

    /// The built-in type that a keyword names.
    pub fn from_keyword(word: Symbol) -> Option<TypeId> {
        let index = word.index().wrapping_sub(const { Symbol::known(TypeId::WORDS[0]).index() });
        match index.checked_sub(TypeId::WORDS.len()) {
            None => Some(TypeId::from_index(index)),
            Some(alias) => [TypeId::MAT2, TypeId::MAT3, TypeId::MAT4].get(alias).copied(),
        }
    }

    pub const fn from_index(index: usize) -> TypeId {
        TypeId(index as u32)
    }

    /// For side tables.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The GLSL spelling of a built-in type.
    pub const fn keyword(self) -> Option<&'static str> {
        if self.index() < TypeId::WORDS.len() { Some(TypeId::WORDS[self.index()]) } else { None }
    }

    pub fn data_type(self) -> Option<DataType> {
        DATA_TYPES.get(self.index()).copied()
    }

    pub const fn sampler(self) -> Option<Sampler> {
        let index = self.index().wrapping_sub(FIRST_SAMPLER as usize);
        if index < SAMPLERS.len() { Some(SAMPLERS[index]) } else { None }
    }

    /// Which shaders have the type.
    pub const fn availability(self) -> Availability {
        if self.index() < AVAILABILITY.len() { AVAILABILITY[self.index()] } else { ALL }
    }

    const fn shape(self) -> &'static Shape {
        &SHAPES[if self.0 < FIRST_SAMPLER { self.0 } else { FIRST_SAMPLER } as usize]
    }

    /// What a scalar, vector or matrix is made of.
    pub const fn scalar_kind(self) -> Option<ScalarKind> {
        self.shape().scalar
    }

    /// The size of a vector or of a matrix's column; 1 for a scalar; otherwise 0.
    pub fn rows(self) -> usize {
        self.shape().rows.into()
    }

    /// The columns of a matrix; 1 for a scalar or vector; otherwise 0.
    pub fn columns(self) -> usize {
        self.shape().columns.into()
    }

    /// The scalars in a scalar, vector or matrix; otherwise 0.
    pub fn components(self) -> usize {
        self.shape().components.into()
    }

    /// A scalar, vector or matrix.
    pub fn is_primitive(self) -> bool {
        self.0 < FIRST_SAMPLER
    }

    pub fn is_scalar(self) -> bool {
        self.0 < FIRST_MATRIX && self.0.is_multiple_of(4)
    }

    pub fn is_vector(self) -> bool {
        self.0 < FIRST_MATRIX && !self.0.is_multiple_of(4)
    }

    pub fn is_matrix(self) -> bool {
        (FIRST_MATRIX..FIRST_SAMPLER).contains(&self.0)
    }

    /// A scalar, vector or matrix of numbers.
    pub fn is_numeric(self) -> bool {
        self.is_primitive() && !(TypeId::BOOL.0..=TypeId::BVEC4.0).contains(&self.0)
    }

    /// An `int` or `uint`, or a vector of one.
    pub fn is_integer(self) -> bool {
        (TypeId::INT.0..=TypeId::UVEC4.0).contains(&self.0)
    }

    pub fn is_sampler(self) -> bool {
        (FIRST_SAMPLER..TypeId::VOID.0).contains(&self.0)
    }

    /// An array or a struct.
    pub fn is_aggregate(self) -> bool {
        self.index() >= TypeId::BUILT_IN_COUNT
    }
}
