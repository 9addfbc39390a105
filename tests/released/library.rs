//! The Rust API. Most of this passes by compiling.

use std::error::Error;
use std::fmt::{Binary, Debug, Display, LowerHex, Octal, UpperHex};
use std::hash::Hash;
use std::ops::{self, Range};
use std::panic::{RefUnwindSafe, UnwindSafe};

use shaderlang::{
    ClampingStrategy, CompileError, Compiler, DataType, Diagnostic, HashedName, Options, Output, Precision, Register,
    Resources, Severity, Spec, Stage, Translation, Variable,
};

macro_rules! implement {
    ($($ty:ty),+: $($bounds:tt)+) => {{
        fn check<T: 'static + Debug + Send + Sync + Unpin + $($bounds)+>() {}
        $(check::<$ty>();)+
    }};
}

#[test]
fn traits() {
    implement!(Compiler: Sized);
    implement!(Translation: Clone + Default + UnwindSafe + RefUnwindSafe);
    implement!(CompileError, Diagnostic, HashedName, Register, Resources, Variable:
        Clone + Eq + UnwindSafe + RefUnwindSafe);
    implement!(ClampingStrategy, DataType, Options, Output, Precision, Severity, Spec, Stage:
        Copy + Eq + Hash + UnwindSafe + RefUnwindSafe);
    implement!(ClampingStrategy, HashedName, Options, Resources: Default);
    implement!(Precision: Ord);
    implement!(Diagnostic: Display);
    implement!(CompileError: Error);
    implement!(Options: bitflags::Flags<Bits = u32> + Binary + Octal + LowerHex + UpperHex);
    implement!(Options: Extend<T> + FromIterator<T> + IntoIterator<Item = T> + ops::Not<Output = T>);
    implement!(Options: ops::BitOr<Output = T> + ops::BitAnd<Output = T> + ops::BitXor<Output = T> + ops::Sub<Output = T>);
    implement!(Options: ops::BitOrAssign + ops::BitAndAssign + ops::BitXorAssign + ops::SubAssign);
}

#[test]
fn methods() {
    fn _generic<'a, 's>(
        compiler: &'a mut Compiler,
        hasher: impl Fn(&str) -> u64 + Send + Sync + 'static,
        source: impl AsRef<[u8]>,
        strings: impl IntoIterator<Item = &'s [u8]>,
        whole: bool,
    ) -> Result<&'a Translation, CompileError> {
        let () = compiler.set_name_hasher(hasher);
        if whole {
            compiler.compile(source, Options::empty())
        } else {
            compiler.compile_strings(strings, Options::empty())
        }
    }
    let _: fn(Stage, Spec, Output, Resources) -> Compiler = Compiler::new;
    let _: fn(&mut Compiler, &str, &str) = Compiler::define;
    let _: fn(&Compiler) -> &Translation = Compiler::translation;
    let _: fn(&Compiler) -> &[Diagnostic] = Compiler::diagnostics;
    let _: fn(&Compiler) -> &str = Compiler::log;
    let _: fn(&CompileError) -> &[Diagnostic] = CompileError::diagnostics;
    let _: fn(&Translation) -> &str = Translation::code;
    let _: fn(&Translation) -> &[Variable] = Translation::attributes;
    let _: fn(&Translation) -> &[Variable] = Translation::uniforms;
    let _: fn(&Translation) -> &[HashedName] = Translation::hashed_names;
    let _: fn(&Translation) -> &[Register] = Translation::registers;
    let _: fn(DataType) -> &'static str = DataType::keyword;
    let _: fn(Precision) -> &'static str = Precision::keyword;
}

/// Each field is moved out, which a type with a destructor would forbid.
macro_rules! fields {
    ($owner:ty { $($field:ident: $ty:ty),+ }) => {
        $(let _: fn($owner) -> $ty = |owner| owner.$field;)+
    };
}

#[test]
fn fields() {
    fields!(Variable { name: String, mapped_name: String, data_type: DataType, size: u32, precision: Option<Precision> });
    fields!(HashedName { name: String, hashed_name: String });
    fields!(Register { name: String, data_type: DataType, precision: Option<Precision> });
    fields!(Register { array_length: Option<u32>, index: u32 });
    fields!(Diagnostic { severity: Severity, message: String, string: i32, line: i32, source_index: usize });
    fields!(Diagnostic { range: Range<usize>, notes: Vec<String>, macro_name: Option<String> });
}

#[test]
fn resources_and_their_defaults() {
    let gpu = Resources::default();
    let limits: [(i32, i32); 10] = [
        (gpu.max_vertex_attribs, 8),
        (gpu.max_vertex_uniform_vectors, 128),
        (gpu.max_varying_vectors, 8),
        (gpu.max_vertex_texture_image_units, 0),
        (gpu.max_combined_texture_image_units, 8),
        (gpu.max_texture_image_units, 8),
        (gpu.max_fragment_uniform_vectors, 16),
        (gpu.max_draw_buffers, 1),
        (gpu.max_expression_complexity, 256),
        (gpu.max_call_stack_depth, 256),
    ];
    assert_eq!(limits.map(|limit| limit.0), limits.map(|limit| limit.1));
    let offers = [
        gpu.oes_standard_derivatives,
        gpu.oes_egl_image_external,
        gpu.arb_texture_rectangle,
        gpu.ext_draw_buffers,
        gpu.ext_frag_depth,
        gpu.fragment_precision_high,
    ];
    assert_eq!(offers, [false; 6]);
    assert_eq!([gpu.clamping_strategy, ClampingStrategy::default()], [ClampingStrategy::Intrinsic; 2]);
}

/// A cast also fails to compile if any variant gains a field.
#[test]
fn variants() {
    assert_eq!([Stage::Vertex, Stage::Fragment].map(|v| v as u32), [0, 1]);
    assert_eq!([Spec::Gles2, Spec::WebGl, Spec::CssShaders].map(|v| v as u32), [0, 1, 2]);
    assert_eq!([Output::Essl, Output::Glsl, Output::Hlsl9, Output::Hlsl11].map(|v| v as u32), [0, 1, 2, 3]);
    assert_eq!([ClampingStrategy::Intrinsic, ClampingStrategy::Function].map(|v| v as u32), [0, 1]);
    assert_eq!([Severity::Warning, Severity::Error].map(|v| v as u32), [0, 1]);

    let precisions = [Precision::Low, Precision::Medium, Precision::High];
    assert_eq!(precisions.map(|v| (v as u32, v.keyword())), [(1, "lowp"), (2, "mediump"), (3, "highp")]);
    assert!(precisions.is_sorted());
    // The one enum that a caller may match without a wildcard.
    let (Precision::Low | Precision::Medium | Precision::High) = precisions[0];
}

#[test]
fn data_types() {
    assert_eq!(size_of::<DataType>(), 4);
    for (data_type, value, keyword) in [
        (DataType::Int, 0x1404, "int"),
        (DataType::Float, 0x1406, "float"),
        (DataType::Vec2, 0x8B50, "vec2"),
        (DataType::Vec3, 0x8B51, "vec3"),
        (DataType::Vec4, 0x8B52, "vec4"),
        (DataType::IVec2, 0x8B53, "ivec2"),
        (DataType::IVec3, 0x8B54, "ivec3"),
        (DataType::IVec4, 0x8B55, "ivec4"),
        (DataType::Bool, 0x8B56, "bool"),
        (DataType::BVec2, 0x8B57, "bvec2"),
        (DataType::BVec3, 0x8B58, "bvec3"),
        (DataType::BVec4, 0x8B59, "bvec4"),
        (DataType::Mat2, 0x8B5A, "mat2"),
        (DataType::Mat3, 0x8B5B, "mat3"),
        (DataType::Mat4, 0x8B5C, "mat4"),
        (DataType::Sampler2D, 0x8B5E, "sampler2D"),
        (DataType::SamplerCube, 0x8B60, "samplerCube"),
        (DataType::Sampler2DRect, 0x8B63, "sampler2DRect"),
        (DataType::SamplerExternalOes, 0x8D66, "samplerExternalOES"),
    ] {
        assert_eq!((data_type as u32, data_type.keyword()), (value, keyword));
    }
}

#[test]
fn options() {
    const FROM_THE_LOWEST_BIT: [Options; 15] = [
        Options::VALIDATE_LOOP_INDEXING,
        Options::INTERMEDIATE_TREE,
        Options::OBJECT_CODE,
        Options::ATTRIBUTES_UNIFORMS,
        Options::LINE_DIRECTIVES,
        Options::SOURCE_PATH,
        Options::MAP_LONG_VARIABLE_NAMES,
        Options::UNROLL_FOR_LOOP_WITH_INTEGER_INDEX,
        Options::EMULATE_BUILT_IN_FUNCTIONS,
        Options::TIMING_RESTRICTIONS,
        Options::DEPENDENCY_GRAPH,
        Options::ENFORCE_PACKING_RESTRICTIONS,
        Options::CLAMP_INDIRECT_ARRAY_BOUNDS,
        Options::LIMIT_EXPRESSION_COMPLEXITY,
        Options::LIMIT_CALL_STACK_DEPTH,
    ];
    for (bit, option) in FROM_THE_LOWEST_BIT.into_iter().enumerate() {
        assert_eq!(Options::from_bits(1 << bit), Some(option));
    }
    // The other methods come from `bitflags`, with its trait.
    const JOINED: u32 = Options::empty().union(Options::OBJECT_CODE).union(Options::SOURCE_PATH).bits();
    assert_eq!((JOINED, Options::default().bits()), (0x24, 0));
}

#[test]
fn the_capi_feature_links_the_c_functions() {
    unsafe extern "C" {
        safe fn ShInitialize() -> std::ffi::c_int;
    }
    assert_eq!(ShInitialize(), 1);
}
