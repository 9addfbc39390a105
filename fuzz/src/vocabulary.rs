//! The words and phrases that mutations put into a shader.

use std::collections::HashMap;
use std::sync::LazyLock;

/// Tokens that can often take each other's place.
pub const CLASSES: &[&str] = &[
    "float vec2 vec3 vec4 int ivec2 ivec3 ivec4 bool bvec2 bvec3 bvec4 mat2 mat3 mat4 uint uvec2 uvec3 uvec4 \
     mat2x3 mat2x4 mat3x2 mat3x4 mat4x2 mat4x3",
    "sampler2D samplerCube sampler2DRect samplerExternalOES sampler3D sampler2DArray sampler2DShadow samplerCubeShadow \
     sampler2DArrayShadow isampler2D isampler3D isamplerCube isampler2DArray usampler2D usampler3D usamplerCube \
     usampler2DArray",
    "lowp mediump highp",
    "uniform attribute varying const",
    "in out inout",
    "flat smooth centroid invariant",
    "break continue discard return",
    "true false",
    "if while switch",
    "else do for case default void struct precision layout",
    "+ - * / , % & | ^ << >>",
    "= += -= *= /= %= &= |= ^= <<= >>=",
    "< <= > >= == !=",
    "&& || ^^",
    "++ -- ~ !",
    "std140 shared packed row_major column_major",
    "location index num_views",
    "x y z w xy yx xx xyz zyx rgba wzyx",
    "radians degrees sin cos tan asin acos exp log exp2 log2 sqrt inversesqrt abs sign floor ceil fract normalize \
     length dFdx dFdy fwidth sinh cosh tanh asinh acosh atanh trunc round roundEven",
    "isnan isinf floatBitsToInt floatBitsToUint intBitsToFloat uintBitsToFloat",
    "packSnorm2x16 packUnorm2x16 packHalf2x16",
    "unpackSnorm2x16 unpackUnorm2x16 unpackHalf2x16",
    "transpose inverse determinant",
    "pow atan mod modf min max step reflect distance dot cross matrixCompMult outerProduct",
    "clamp mix smoothstep faceforward refract",
    "lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual",
    "any all not",
    "texture2D texture2DProj texture2DLod texture2DProjLod textureCube textureCubeLod texture2DRect texture2DRectProj \
     texture2DLodEXT texture2DProjLodEXT textureCubeLodEXT texture2DGradEXT texture2DProjGradEXT textureCubeGradEXT",
    "texture textureProj textureLod textureProjLod textureOffset textureProjOffset textureLodOffset \
     textureProjLodOffset textureGrad textureProjGrad textureGradOffset textureProjGradOffset texelFetch \
     texelFetchOffset textureSize",
    "gl_Position gl_PointSize gl_FragCoord gl_FrontFacing gl_PointCoord gl_FragColor gl_FragData[0] gl_FragDepthEXT \
     gl_FragDepth gl_SecondaryFragColorEXT gl_SecondaryFragDataEXT[0] gl_DepthRange gl_DepthRange.far css_MixColor \
     css_ColorMatrix",
    "gl_VertexID gl_InstanceID gl_DrawID gl_BaseVertex gl_BaseInstance gl_ViewID_OVR gl_MaxDrawBuffers \
     gl_MaxVertexAttribs gl_MinProgramTexelOffset",
];

/// So many of the first classes are keywords.
pub const KEYWORD_CLASSES: usize = 10;

/// The token's place in [`CLASSES`].
pub fn class_of(token: &str) -> Option<usize> {
    static PLACES: LazyLock<HashMap<&str, usize>> = LazyLock::new(|| {
        CLASSES.iter().enumerate().flat_map(|(at, class)| class.split(' ').map(move |word| (word, at))).collect()
    });
    PLACES.get(token).copied()
}

pub const INTS: &str = "0 1 2 3 4 31 32 255 256 1025 65536 2147483647 0xffffffff 017 (-1) (-2147483647-1) (1/0)";
pub const UINTS: &str = "0u 1u 2u 3u 31u 32u 65536u 2147483648u 4294967295u (-1u) (1u/0u)";
pub const FLOATS: &str = "0.0 1.0 0.1 .5 2. 300.0 1e10 1e38 1e100 1e-45 16777216.0 (-0.0) (-1.0) (1.0/0.0) (0.0/0.0)";

/// Names that mean something to an output, or to the code that the library generates.
pub const NAMES: &str = "main css_main clamp sin cos dot length texture2D texture2DRect dFdx centroid mat2x3 float4 lerp \
    texture inverse isnan sample buffer fn let vs_main kernel _ux angle_DrawID webgl_FragColor \
    a__b _ _a x i S far webgl_int_clamp webgl_cos_emu webgl_dot_emu webgl_0 GL_OES_standard_derivatives defined \
    a_name_that_is_longer_than_thirty_two_characters a_name_that_is_longer_than_thirty_two_characters_too";

// In a template, `$` stands for the text that it wraps and `@` for one of the shader's names.

pub const AROUND_OPERAND: &[&str] = &[
    "($)",
    "(@, $)",
    "($, $)",
    "(@ = $)",
    "($ += $)",
    "($ * @)",
    "($ + $)",
    "(true ? $ : $)",
    "(@ == @ ? $ : @)",
    "($ && @++ > @)",
    "(@ != @ || $)",
    "- $",
    "+ $",
    "! $",
    "$++",
    "--$",
    "$[0]",
    "$[@]",
    "$[int(@)]",
    "$.@",
    "$.x",
    "@($)",
    "@($, @)",
    "cos($)",
    "dot($, $)",
    "float($)",
    "int($)",
    "bool($)",
    "vec4($)",
    "vec3($, @)",
    "mat3($)[@][1]",
    "uint($)",
    "uvec2($)",
    "mat2x3($)",
    "~ $",
    "($ << @)",
    "($ % $)",
    "$.zyx[@]",
    "$.length()",
    "float[]($, $)[@]",
    "@[2]($, $)",
    "modf($, @)",
    "texture(@, $)",
    "$, @",
    "$, ivec2(1)",
];

pub const AROUND_STATEMENT: &[&str] = &[
    "",
    "$ $",
    "{ $ }",
    "if (@ == @) $",
    "if (false) {} else if (@ != @) { $ } else $",
    "for (int i = 0; i < 3; i++) $",
    "for (int i = 300; i > -2; i -= 1) { $ }",
    "for (int k = -1; k != 2; ++k) { $ if (@ == @) continue; }",
    "for (float f = 0.0; f <= 30.0; f += 0.1) { $ break; }",
    "for ($ @ == @; @) {}",
    "while (bool @ = @ == @) { $ }",
    "do { $ } while (@ != @ && @++ > @);",
    "for (;;) { $ }",
    "switch (int(@)) { case 0: $ default: break; }",
    "switch (1u) { default: $ case 1u: { $ } }",
    "for (int k = 0; k < 2; k++) switch (k) { case 1: continue; case 2: $ }",
    "case 7: $",
    "const $",
    "flat $",
    "centroid $",
    "layout(location = 1) $",
    "layout(row_major) $",
    "layout(std140) uniform @ { $ };",
    "uniform Block { $ } @[2];",
    "struct Wrapper { $ }; uniform Wrapper @[2];",
    "uniform $",
    "invariant $",
    "highp $",
    "$ @ = @;",
    "$ @;",
    "$ @();",
    "$ return;",
    "$ return @;",
    "$ discard;",
    "$ @ @;",
    "$ @ @, @[2];",
    "$ @ @ = @, @ = @;",
    "$ const @ @ = @;",
    "$ float @;",
    "$ vec4 @[3], @;",
    "$ const highp float @ = 2.0;",
    "$ struct @ { float @; @ @[2]; } @;",
    "$ struct { int @; } @, @;",
    "$ precision lowp float;",
    "$ invariant @;",
    "$ void @();",
    "$ float[2] @(float[2] @) { return @; }",
    "$ layout(std140, row_major) uniform;",
    "$ flat out ivec2 @[2];",
    "$ in highp mat2x3 @;",
    "$ float @(out vec2 @, @ @) { return 1.0; }",
    "$ \n#pragma STDGL invariant(all)\n",
    "$ \n#extension all : warn\n",
    "$ \n#line 2147483647 7\n",
];
