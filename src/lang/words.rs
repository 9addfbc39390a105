//! The words that every compile knows. A word's place here is its symbol.

/// Keywords and reserved words come first, so that a small table maps them to tokens.
#[rustfmt::skip]
pub(crate) const WORDS: &[&str] = &[
    // What a vacant slot points to.
    "",
    // Keywords.
    "attribute", "const", "uniform", "varying", "break", "continue", "do", "for", "while", "if",
    "else", "in", "out", "inout", "true", "false", "lowp", "mediump", "highp", "precision",
    "invariant", "discard", "return", "struct",
    // The keywords of types, in the order of `TypeId`.
    "float", "vec2", "vec3", "vec4", "int",
    "ivec2", "ivec3", "ivec4", "bool", "bvec2", "bvec3", "bvec4", "mat2", "mat3", "mat4",
    "sampler2D", "samplerCube", "samplerExternalOES", "sampler2DRect", "void",
    // Reserved words, from `asm` to `using`.
    "asm", "class", "union", "enum", "typedef", "template", "this", "packed", "goto", "switch",
    "default", "inline", "noinline", "volatile", "public", "static", "extern", "external",
    "interface", "flat", "long", "short", "double", "half", "fixed", "unsigned", "superp", "input",
    "output", "hvec2", "hvec3", "hvec4", "dvec2", "dvec3", "dvec4", "fvec2", "fvec3", "fvec4",
    "sampler1D", "sampler3D", "sampler1DShadow", "sampler2DShadow", "sampler3DRect",
    "sampler2DRectShadow", "sizeof", "cast", "namespace", "using",
    // The preprocessor's.
    "defined", "__LINE__", "__FILE__", "__VERSION__", "GL_ES",
    "GL_FRAGMENT_PRECISION_HIGH", "GL_ARB_texture_rectangle", "GL_EXT_draw_buffers",
    "GL_EXT_frag_depth", "GL_OES_EGL_image_external", "GL_OES_standard_derivatives",
    // Built-in functions, in the order of `BuiltIn`.
    "radians", "degrees", "sin", "cos", "tan", "asin", "acos", "atan", "pow", "exp", "log", "exp2",
    "log2", "sqrt", "inversesqrt", "abs", "sign", "floor", "ceil", "fract", "mod", "min", "max",
    "clamp", "mix", "step", "smoothstep", "length", "distance", "dot", "cross", "normalize",
    "faceforward", "reflect", "refract", "matrixCompMult", "lessThan", "lessThanEqual",
    "greaterThan", "greaterThanEqual", "equal", "notEqual", "any", "all", "not", "dFdx", "dFdy",
    "fwidth", "texture2D", "texture2DProj", "texture2DLod", "texture2DProjLod", "textureCube",
    "textureCubeLod", "texture2DRect", "texture2DRectProj",
    // Built-in variables, in the order of `BuiltInVariable`.
    "gl_Position", "gl_PointSize", "gl_FragCoord", "gl_FrontFacing", "gl_PointCoord",
    "gl_FragColor", "gl_FragData", "gl_FragDepthEXT", "gl_DepthRange", "css_MixColor",
    "css_ColorMatrix",
    // Built-in constants.
    "gl_MaxVertexAttribs", "gl_MaxVertexUniformVectors", "gl_MaxVaryingVectors",
    "gl_MaxVertexTextureImageUnits", "gl_MaxCombinedTextureImageUnits", "gl_MaxTextureImageUnits",
    "gl_MaxFragmentUniformVectors", "gl_MaxDrawBuffers",
    // Keywords of GLSL 1.20 that GLSL ES leaves free.
    "centroid", "mat2x2", "mat2x3", "mat2x4", "mat3x2", "mat3x3", "mat3x4", "mat4x2", "mat4x3",
    "mat4x4",
    // Others.
    "gl_DepthRangeParameters", "near", "far", "diff", "main",
];
