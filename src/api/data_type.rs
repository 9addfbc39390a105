//! The types that cross a shader's boundary.

/// Each line is a variant, its OpenGL constant, its keyword, and its columns and rows.
macro_rules! data_types {
    ($($variant:ident $constant:literal $keyword:literal $columns:literal x $rows:literal;)*) => {
        /// A type that is neither a struct nor an array. Each has the value of its OpenGL constant.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[repr(u32)]
        pub enum DataType {
            $(#[doc = concat!("`", $keyword, "`")] $variant = $constant,)*
        }

        impl DataType {
            /// The type that has this OpenGL constant.
            pub fn from_gl(constant: u32) -> Option<DataType> {
                match constant {
                    $($constant => Some(DataType::$variant),)*
                    _ => None,
                }
            }

            /// The type as a shader spells it.
            pub fn keyword(self) -> &'static str {
                match self {
                    $(DataType::$variant => $keyword,)*
                }
            }

            /// Its columns and rows. A vector is one column, and a sampler has none.
            pub(crate) fn shape(self) -> (u8, u8) {
                match self {
                    $(DataType::$variant => ($columns, $rows),)*
                }
            }
        }
    };
}

data_types! {
    Int 0x1404 "int" 1 x 1;
    Float 0x1406 "float" 1 x 1;
    Vec2 0x8B50 "vec2" 1 x 2;
    Vec3 0x8B51 "vec3" 1 x 3;
    Vec4 0x8B52 "vec4" 1 x 4;
    IVec2 0x8B53 "ivec2" 1 x 2;
    IVec3 0x8B54 "ivec3" 1 x 3;
    IVec4 0x8B55 "ivec4" 1 x 4;
    Bool 0x8B56 "bool" 1 x 1;
    BVec2 0x8B57 "bvec2" 1 x 2;
    BVec3 0x8B58 "bvec3" 1 x 3;
    BVec4 0x8B59 "bvec4" 1 x 4;
    Mat2 0x8B5A "mat2" 2 x 2;
    Mat3 0x8B5B "mat3" 3 x 3;
    Mat4 0x8B5C "mat4" 4 x 4;
    Sampler2D 0x8B5E "sampler2D" 0 x 0;
    SamplerCube 0x8B60 "samplerCube" 0 x 0;
    Sampler2DRect 0x8B63 "sampler2DRect" 0 x 0;
    SamplerExternalOes 0x8D66 "samplerExternalOES" 0 x 0;
    UInt 0x1405 "uint" 1 x 1;
    UVec2 0x8DC6 "uvec2" 1 x 2;
    UVec3 0x8DC7 "uvec3" 1 x 3;
    UVec4 0x8DC8 "uvec4" 1 x 4;
    Mat2x3 0x8B65 "mat2x3" 2 x 3;
    Mat2x4 0x8B66 "mat2x4" 2 x 4;
    Mat3x2 0x8B67 "mat3x2" 3 x 2;
    Mat3x4 0x8B68 "mat3x4" 3 x 4;
    Mat4x2 0x8B69 "mat4x2" 4 x 2;
    Mat4x3 0x8B6A "mat4x3" 4 x 3;
    Sampler3D 0x8B5F "sampler3D" 0 x 0;
    Sampler2DArray 0x8DC1 "sampler2DArray" 0 x 0;
    Sampler2DShadow 0x8B62 "sampler2DShadow" 0 x 0;
    SamplerCubeShadow 0x8DC5 "samplerCubeShadow" 0 x 0;
    Sampler2DArrayShadow 0x8DC4 "sampler2DArrayShadow" 0 x 0;
    ISampler2D 0x8DCA "isampler2D" 0 x 0;
    ISampler3D 0x8DCB "isampler3D" 0 x 0;
    ISamplerCube 0x8DCC "isamplerCube" 0 x 0;
    ISampler2DArray 0x8DCF "isampler2DArray" 0 x 0;
    USampler2D 0x8DD2 "usampler2D" 0 x 0;
    USampler3D 0x8DD3 "usampler3D" 0 x 0;
    USamplerCube 0x8DD4 "usamplerCube" 0 x 0;
    USampler2DArray 0x8DD7 "usampler2DArray" 0 x 0;
}

impl DataType {
    /// The OpenGL constant for `precision` on this type, such as `GL_HIGH_FLOAT`. Booleans and samplers have none.
    pub fn gl_precision(self, precision: super::Precision) -> Option<u32> {
        use DataType::*;
        const LOW_FLOAT: u32 = 0x8DF0;
        const LOW_INT: u32 = 0x8DF3;
        let low = match self {
            Bool | BVec2 | BVec3 | BVec4 => return None,
            Int | IVec2 | IVec3 | IVec4 | UInt | UVec2 | UVec3 | UVec4 => LOW_INT,
            _ if self.is_sampler() => return None,
            _ => LOW_FLOAT,
        };
        Some(low + precision as u32 - super::Precision::Low as u32)
    }

    pub(crate) fn is_sampler(self) -> bool {
        self.shape().0 == 0
    }
}
