//! The words and phrases that mutations put into a shader.

/// Tokens that can often take each other's place.
pub const CLASSES: &[&str] = &[
    "float vec2 vec3 vec4 int ivec2 ivec3 ivec4 bool bvec2 bvec3 bvec4 mat2 mat3 mat4",
    "sampler2D samplerCube sampler2DRect samplerExternalOES",
    "lowp mediump highp",
    "uniform attribute varying const",
    "in out inout",
    "break continue discard return",
    "true false",
    "+ - * / ,",
    "= += -= *= /=",
    "< <= > >= == !=",
    "&& || ^^",
    "++ --",
    "x y z w xy yx xx xyz zyx rgba wzyx",
    "radians degrees sin cos tan asin acos atan exp log exp2 log2 sqrt inversesqrt abs sign floor ceil fract \
     normalize length dFdx dFdy fwidth",
    "pow atan mod min max step reflect distance dot cross matrixCompMult",
    "clamp mix smoothstep faceforward refract",
    "lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual",
    "any all not",
    "texture2D texture2DProj texture2DLod texture2DProjLod textureCube textureCubeLod texture2DRect texture2DRectProj",
    "gl_Position gl_PointSize gl_FragCoord gl_FrontFacing gl_PointCoord gl_FragColor gl_FragData[0] gl_FragDepthEXT \
     gl_DepthRange gl_DepthRange.far gl_MaxDrawBuffers gl_MaxVertexAttribs css_MixColor css_ColorMatrix",
];

pub const INTS: &str = "0 1 2 3 4 254 255 256 1025 65536 2147483647 0x7fffffff 017 (-1) (-2147483647-1) (1/0)";
pub const FLOATS: &str = "0.0 1.0 0.1 .5 2. 300.0 1e10 1e38 1e100 1e-45 16777216.0 (-0.0) (-1.0) (1.0/0.0) (0.0/0.0)";

/// Names that mean something to an output, or to the code that the library generates.
pub const NAMES: &str = "main css_main clamp sin cos dot length texture2D texture2DRect dFdx centroid mat2x3 float4 lerp \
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
    "const $",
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
    "$ float @(out vec2 @, @ @) { return 1.0; }",
    "$ \n#pragma STDGL invariant(all)\n",
    "$ \n#extension all : warn\n",
    "$ \n#line 2147483647 7\n",
];
