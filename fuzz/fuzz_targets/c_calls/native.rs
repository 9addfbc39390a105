//! The API of `shaderlang.h`: sets up the case's compilers, and holds their results to the Rust API's.

use std::ffi::{c_char, c_void};
use std::{ptr, slice};

use shaderlang::{Conventions, Options, Output, Resource, Setting, Spec, Stage};
use shaderlang_fuzz::case::{Case, DEFINES};
use shaderlang_fuzz::choices::Habit;

use crate::hash_name;

type Handle = *mut c_void;
type HashFunction = extern "C" fn(*mut c_void, *const c_char, usize) -> u64;

const FIRST_SETTING: u32 = 32;

#[repr(C)]
struct Text(*const u8, usize);

/// As in `native.c`.
#[repr(C)]
struct Slot {
    compiler: Handle,
    source: Text,
}

unsafe extern "C" {
    safe fn shaderlang_new(stage: u32, spec: u32, output: u32, compiler: &mut Handle) -> u32;
    fn shaderlang_set_option(compiler: Handle, option: u32, on: bool) -> u32;
    fn shaderlang_set_resource(compiler: Handle, resource: u32, value: f64) -> u32;
    fn shaderlang_set_conventions(compiler: Handle, conventions: u32) -> u32;
    fn shaderlang_set_hash_function(compiler: Handle, function: HashFunction, user_data: *mut c_void) -> u32;
    fn shaderlang_define(compiler: Handle, name: *const u8, name_len: usize, body: *const u8, body_len: usize) -> u32;
    fn shaderlang_compile(compiler: Handle, source: *const u8, length: usize) -> u32;
    fn shaderlang_code(compiler: Handle) -> Text;
    fn shaderlang_log(compiler: Handle) -> Text;
    /// It frees the compilers.
    fn play_native_calls(slots: &mut [Slot; 2], calls: *const u8, size: usize);
}

pub fn play(case: &Case<'_>, calls: &[u8]) {
    let mut case = case.clone();
    case.options -= Options::SOURCE_PATH;
    // C has no output that goes through naga.
    if output_constant(case.output).is_none() {
        case.output = Output::Glsl450;
    }
    let shaders = case.shaders();
    let mut slots = [0, 1].map(|at| Slot {
        compiler: shaders.get(at).map_or(ptr::null_mut(), |&(stage, source)| compile(&case, stage, source)),
        source: shaders.get(at).map_or(Text(case.text.as_ptr(), 0), |(_, source)| Text(source.as_ptr(), source.len())),
    });
    // SAFETY: each compiler is NULL or live, and the texts outlive the call.
    unsafe { play_native_calls(&mut slots, calls.as_ptr(), calls.len()) }
}

fn compile(case: &Case<'_>, stage: Stage, source: &[u8]) -> Handle {
    let mut twin = case.compiler(stage);
    let accepted = twin.compile(source, case.options).is_ok();
    let compiler = construct(case, stage);
    // SAFETY: the compiler is live, and each text has its length.
    unsafe {
        assert_eq!(shaderlang_compile(compiler, source.as_ptr(), source.len()), u32::from(!accepted));
        let texts = [shaderlang_log(compiler), shaderlang_code(compiler)];
        let texts = texts.map(|Text(data, length)| str::from_utf8(slice::from_raw_parts(data, length)).unwrap());
        assert_eq!(texts, [twin.log(), twin.translation().code()], "C and Rust differ");
    }
    compiler
}

fn construct(case: &Case<'_>, stage: Stage) -> Handle {
    let specs = [Spec::Gles2, Spec::WebGl, Spec::Gles3, Spec::WebGl2, Spec::CssShaders];
    let spec = (1..).zip(specs).find(|&(_, spec)| spec == case.spec).unwrap().0;
    let stage = 0x8B30 + u32::from(stage == Stage::Vertex);
    let mut compiler = ptr::null_mut();
    let mut statuses = vec![shaderlang_new(stage, spec, output_constant(case.output).unwrap(), &mut compiler)];
    // SAFETY: the compiler is NULL or live, and each text has its length.
    unsafe {
        let options = case.options.iter().map(|option| option.bits().trailing_zeros());
        let settings = Setting::all().filter(|&each| case.settings.get(each)).map(|each| FIRST_SETTING + each.id());
        statuses.extend(options.chain(settings).map(|option| shaderlang_set_option(compiler, option, true)));
        statuses.extend(Resource::all().map(|it| shaderlang_set_resource(compiler, it.id(), case.resources.get(it))));
        if case.settings.conventions == Conventions::Version309 {
            statuses.push(shaderlang_set_conventions(compiler, 309));
        }
        if let Some(mask) = case.hash_mask() {
            let mask = ptr::without_provenance_mut(mask as usize);
            statuses.push(shaderlang_set_hash_function(compiler, masked_hash, mask));
        }
        for (name, body) in DEFINES.into_iter().filter(|_| case.has(Habit::Define)) {
            statuses.push(shaderlang_define(compiler, name.as_ptr(), name.len(), body.as_ptr(), body.len()));
        }
    }
    assert!(statuses.iter().all(|&status| status == 0), "{statuses:?}");
    compiler
}

extern "C" fn masked_hash(mask: *mut c_void, name: *const c_char, length: usize) -> u64 {
    hash_name(name, length) & mask.addr() as u64
}

fn output_constant(output: Output) -> Option<u32> {
    let first = (1..).zip([Output::Essl, Output::Glsl, Output::Hlsl9, Output::Hlsl11]).find(|&(_, it)| it == output);
    first.map(|(constant, _)| constant).or_else(|| output.to_string().strip_prefix("glsl")?.parse().ok())
}
