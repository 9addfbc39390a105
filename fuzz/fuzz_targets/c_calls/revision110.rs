//! Sequences of revision 110's calls on two handles, with any integers and with NULL wherever it is allowed.
//!
//! Each buffer has just the size that the library gave out, and guard bytes after it.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ops::Range;
use std::ptr;

use libfuzzer_sys::arbitrary::{self, Arbitrary, Unstructured};
use shaderlang::{Options, Output, Spec, Stage};
use shaderlang_fuzz::case::Case;
use shaderlang_fuzz::oracle::check_log;

use crate::hash_name;

type Handle = *mut c_void;
type GetActive = unsafe extern "C" fn(Handle, c_int, *mut usize, *mut c_int, *mut u32, *mut c_char, *mut c_char);

#[repr(C)]
#[derive(Default)]
struct Resources {
    counts_and_flags: [c_int; 14],
    hash: Option<extern "C" fn(*const c_char, usize) -> u64>,
    strategy_and_limits: [c_int; 3],
}

// As a host declares them.
unsafe extern "C" {
    safe fn ShInitialize() -> c_int;
    safe fn ShFinalize() -> c_int;
    safe fn ShInitBuiltInResources(resources: Option<&mut Resources>);
    safe fn ShConstructCompiler(stage: u32, spec: u32, output: u32, resources: Option<&Resources>) -> Handle;
    fn ShDestruct(handle: Handle);
    fn ShCompile(handle: Handle, strings: *const *const c_char, count: usize, options: u32) -> c_int;
    fn ShGetInfo(handle: Handle, name: u32, answer: Option<&mut usize>);
    fn ShGetInfoLog(handle: Handle, log: *mut c_char);
    fn ShGetObjectCode(handle: Handle, code: *mut c_char);
    fn ShGetActiveAttrib(
        _: Handle,
        _: c_int,
        _: *mut usize,
        _: *mut c_int,
        _: *mut u32,
        _: *mut c_char,
        _: *mut c_char,
    );
    fn ShGetActiveUniform(
        _: Handle,
        _: c_int,
        _: *mut usize,
        _: *mut c_int,
        _: *mut u32,
        _: *mut c_char,
        _: *mut c_char,
    );
    fn ShGetNameHashingEntry(handle: Handle, index: c_int, name: *mut c_char, hashed: *mut c_char);
    fn ShGetInfoPointer(handle: Handle, name: u32, answer: Option<&mut *const [usize; 3]>);
}

const LOG_LENGTH: u32 = 0x8B84;
const UNIFORMS: u32 = 0x8B86;
const UNIFORM_LENGTH: u32 = 0x8B87;
const CODE_LENGTH: u32 = 0x8B88;
const ATTRIBUTES: u32 = 0x8B89;
const ATTRIBUTE_LENGTH: u32 = 0x8B8A;
const MAPPED_LENGTH: u32 = 0x6000;
const NAME_LENGTH: u32 = 0x6001;
const HASHED_LENGTH: u32 = 0x6002;
const HASHED_NAMES: u32 = 0x6003;
const UNIFORMS_ARRAY: u32 = 0x6004;

/// An integer that is usually one of the values that mean something.
#[derive(Arbitrary, Clone, Copy, Debug)]
struct Choice(u8, Option<Option<u32>>);

impl Choice {
    fn among(self, usual: &[u32]) -> u32 {
        self.1.flatten().unwrap_or(usual[usize::from(self.0) % usual.len()])
    }

    fn index(self) -> c_int {
        self.among(&[0, 1, 2, 3, 5, 8, u32::MAX]).cast_signed()
    }
}

#[derive(Arbitrary, Debug)]
enum Text {
    /// The case's.
    Shader,
    /// A shader whose uniform has a path of two names of these lengths.
    LongPath(u8, u8),
    Bytes(CString),
    Null,
}

impl Text {
    fn spell(self, shader: &[u8]) -> Option<CString> {
        match self {
            Text::Shader => CString::new(shader).ok(),
            Text::LongPath(outer, inner) => {
                let [outer, inner] = [outer, inner].map(|len| "n".repeat(usize::from(len) + 1));
                let uniform = format!("uniform struct S {{ bool {inner}[2]; }} {outer}[2];");
                CString::new(format!("{uniform} void main() {{ if ({outer}[0].{inner}[1]) return; }}")).ok()
            }
            Text::Bytes(bytes) => Some(bytes),
            Text::Null => None,
        }
    }
}

/// In `nulls`, each bit makes one pointer NULL.
#[derive(Arbitrary, Debug)]
enum Call {
    Initialise,
    Construct { kinds: [Choice; 3], changes: Vec<(u8, Choice)>, hashes: bool, nulls: Option<u8> },
    Destruct,
    Compile { first: Text, more: Option<Vec<Text>>, options: u32, nulls: Option<u8> },
    Info(Choice),
    Active { uniform: bool, index: Choice, nulls: Option<u8> },
    HashingEntry { index: Choice, nulls: Option<u8> },
    InfoPointer(Choice),
}

fn is_null(nulls: Option<u8>, bit: u8) -> bool {
    nulls.is_some_and(|nulls| nulls >> bit & 1 != 0)
}

fn or_null<T>(pointer: *mut T, nulls: Option<u8>, bit: u8) -> *mut T {
    if is_null(nulls, bit) { ptr::null_mut() } else { pointer }
}

struct Buffer(Vec<u8>);

impl Buffer {
    const UNWRITTEN: u8 = 0xAA;
    const GUARD: usize = 1024;

    fn new(size: usize) -> Buffer {
        Buffer(vec![Buffer::UNWRITTEN; size + Buffer::GUARD])
    }

    fn pointer(&mut self) -> *mut c_char {
        self.0.as_mut_ptr().cast()
    }

    /// What was written, which must end in a NUL within the size.
    fn text(&self) -> Option<&str> {
        let written = self.0.iter().rposition(|&byte| byte != Buffer::UNWRITTEN)? + 1;
        assert!(written + Buffer::GUARD <= self.0.len(), "a write past the buffer");
        Some(CStr::from_bytes_with_nul(&self.0[..written]).unwrap().to_str().unwrap())
    }
}

/// A handle that is NULL or live, which is what makes the calls below safe, given buffers of the right size.
struct Slot {
    handle: Handle,
    /// The sizes last given out for an attribute's, a uniform's and a mapped name.
    name_sizes: [usize; 3],
}

impl Slot {
    fn new(handle: Handle) -> Slot {
        Slot { handle, name_sizes: [257; 3] }
    }

    fn info(&mut self, name: u32) -> Option<usize> {
        let mut answer = usize::MAX;
        // SAFETY: see `Slot`.
        unsafe {
            ShGetInfo(self.handle, name, None);
            ShGetInfo(self.handle, name, Some(&mut answer));
        }
        let answer = Some(answer).filter(|&answer| answer != usize::MAX)?;
        if let Some(which) = [ATTRIBUTE_LENGTH, UNIFORM_LENGTH, MAPPED_LENGTH].iter().position(|&known| known == name) {
            self.name_sizes[which] = answer;
        }
        Some(answer)
    }

    fn has_entry(&mut self, list: u32, index: c_int) -> bool {
        usize::try_from(index).is_ok_and(|index| Some(index) < self.info(list))
    }

    fn text(&mut self, length: u32, get: unsafe extern "C" fn(Handle, *mut c_char)) -> Option<String> {
        let size = self.info(length);
        let mut buffer = Buffer::new(size.unwrap_or(0));
        // SAFETY: see `Slot`.
        unsafe {
            get(self.handle, ptr::null_mut());
            get(self.handle, buffer.pointer());
        }
        assert_eq!(buffer.text().map(|text| text.len() + 1), size, "a length is not exact");
        buffer.text().map(str::to_owned)
    }

    fn compile(&mut self, texts: Vec<Option<CString>>, options: u32, nulls: Option<u8>) {
        let mut strings: Vec<*const c_char> =
            texts.iter().map(|text| text.as_deref().map_or(ptr::null(), CStr::as_ptr)).collect();
        let count = if is_null(nulls, 1) { 0 } else { strings.len() };
        // SAFETY: see `Slot`. The array is NULL or has `count` strings.
        let verdict = unsafe { ShCompile(self.handle, or_null(strings.as_mut_ptr(), nulls, 0), count, options) };
        let (log, code) = (self.text(LOG_LENGTH, ShGetInfoLog), self.text(CODE_LENGTH, ShGetObjectCode));
        assert!(verdict == 0 || verdict == 1 && !self.handle.is_null());
        if let Some(log) = log {
            check_log(&log, Options::from_bits_truncate(options), verdict == 1);
            let lists = [ATTRIBUTES, UNIFORMS, HASHED_NAMES].map(|list| self.info(list));
            assert!(verdict == 1 || code.as_deref() == Some("") && lists == [Some(0); 3], "a failure left results");
        }
    }

    fn active(&mut self, uniform: bool, index: c_int, nulls: Option<u8>) {
        let (list, get): (u32, GetActive) =
            if uniform { (UNIFORMS, ShGetActiveUniform) } else { (ATTRIBUTES, ShGetActiveAttrib) };
        let (mut name, mut mapped) =
            (Buffer::new(self.name_sizes[usize::from(uniform)]), Buffer::new(self.name_sizes[2]));
        let (mut length, mut size, mut data_type) = (0, 0, 0);
        // SAFETY: see `Slot`.
        unsafe {
            let (size, data_type) = (or_null(&raw mut size, nulls, 0), or_null(&raw mut data_type, nulls, 1));
            let (name, mapped) = (or_null(name.pointer(), nulls, 2), or_null(mapped.pointer(), nulls, 3));
            get(self.handle, index, or_null(&raw mut length, nulls, 4), size, data_type, name, mapped);
        }
        let answers = self.has_entry(list, index) && !(0..3).any(|bit| is_null(nulls, bit));
        assert_eq!([name.text().is_some(), size > 0, data_type != 0], [answers; 3]);
        assert_eq!(mapped.text().is_some(), answers && !is_null(nulls, 3));
        assert_eq!(length, name.text().filter(|_| !is_null(nulls, 4)).map_or(0, str::len));
    }

    fn hashing_entry(&mut self, index: c_int, nulls: Option<u8>) {
        let [mut name, mut hashed] =
            [NAME_LENGTH, HASHED_LENGTH].map(|length| Buffer::new(self.info(length).unwrap_or(0)));
        let pointers = (or_null(name.pointer(), nulls, 0), or_null(hashed.pointer(), nulls, 1));
        // SAFETY: see `Slot`.
        unsafe { ShGetNameHashingEntry(self.handle, index, pointers.0, pointers.1) };
        let answers = self.has_entry(HASHED_NAMES, index) && !is_null(nulls, 0) && !is_null(nulls, 1);
        assert_eq!([name.text().is_some(), hashed.text().is_some()], [answers; 2]);
    }

    /// Reads each name of the `std::vector` as C++ would.
    fn info_pointer(&mut self, name: u32) {
        const ELEMENT_BYTES: usize = 48;
        let mut vector = ptr::null();
        // SAFETY: see `Slot`. The vector is three pointers, and an element has a string's pointer and length at 8.
        unsafe {
            ShGetInfoPointer(self.handle, name, None);
            ShGetInfoPointer(self.handle, name, Some(&mut vector));
            let Some(&[first, end, _]) = vector.as_ref() else { return };
            assert!(name == UNIFORMS_ARRAY && (end - first).is_multiple_of(ELEMENT_BYTES));
            for element in (first..end).step_by(ELEMENT_BYTES) {
                let [text, len] = *ptr::with_exposed_provenance::<[usize; 2]>(element + 8);
                assert_eq!(CStr::from_ptr(ptr::with_exposed_provenance(text)).count_bytes(), len);
            }
        }
    }

    /// The first hundred entries of each list, and the one after the last.
    fn read_lists(&mut self) {
        for length in [ATTRIBUTE_LENGTH, UNIFORM_LENGTH, MAPPED_LENGTH] {
            self.info(length);
        }
        let [attributes, uniforms, names] =
            [ATTRIBUTES, UNIFORMS, HASHED_NAMES].map(|list| 0..=self.info(list).unwrap_or(0).min(100) as c_int);
        attributes.for_each(|index| self.active(false, index, None));
        uniforms.for_each(|index| self.active(true, index, None));
        names.for_each(|index| self.hashing_entry(index, None));
        self.info_pointer(UNIFORMS_ARRAY);
    }

    fn call(&mut self, call: Call, shader: &[u8]) {
        match call {
            Call::Initialise => assert_eq!([ShFinalize(), ShInitialize(), ShFinalize()], [1; 3]),
            Call::Construct { kinds, changes, hashes, nulls } => *self = construct(kinds, &changes, hashes, nulls),
            Call::Destruct => *self = Slot::new(ptr::null_mut()),
            Call::Compile { first, more, options, nulls } => {
                let texts = [first].into_iter().chain(more.unwrap_or_default());
                self.compile(texts.map(|text| text.spell(shader)).collect(), options, nulls);
            }
            Call::Info(name) => {
                self.info(name.among(&[ATTRIBUTE_LENGTH, UNIFORM_LENGTH, MAPPED_LENGTH, UNIFORMS_ARRAY]));
            }
            Call::Active { uniform, index, nulls } => self.active(uniform, index.index(), nulls),
            Call::HashingEntry { index, nulls } => self.hashing_entry(index.index(), nulls),
            Call::InfoPointer(name) => self.info_pointer(name.among(&[UNIFORMS_ARRAY])),
        }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        // SAFETY: see `Slot`.
        unsafe { ShDestruct(self.handle) }
    }
}

fn construct(kinds: [Choice; 3], changes: &[(u8, Choice)], hashes: bool, nulls: Option<u8>) -> Slot {
    let mut resources = Resources::default();
    ShInitBuiltInResources(Some(&mut resources).filter(|_| !is_null(nulls, 0)));
    resources.hash = hashes.then_some(hash_name);
    for &(field, value) in changes {
        let mut fields = resources.counts_and_flags.iter_mut().chain(&mut resources.strategy_and_limits);
        *fields.nth(usize::from(field) % 17).unwrap() = value.among(&[1, 0, 2, 4, u32::MAX, 1 << 31]).cast_signed();
    }
    let known: [&[u32]; 3] = [&[0x8B30, 0x8B31], &[0x8B40, 0x8B41, 0x8B42], &[0x8B45, 0x8B46, 0x8B47, 0x8B48]];
    let values = [0, 1, 2].map(|which| kinds[which].among(known[which]));
    let handle = ShConstructCompiler(values[0], values[1], values[2], Some(&resources).filter(|_| !is_null(nulls, 1)));
    let is_valid = !is_null(nulls, 1) && known.iter().zip(values).all(|(known, value)| known.contains(&value));
    assert_eq!(handle.is_null(), !is_valid);
    Slot::new(handle)
}

/// A handle that is as near to the case as this API comes, and has compiled the shader.
fn start(case: &Case<'_>, stage: Stage, shader: &[u8]) -> Slot {
    /// Those of the extensions and of `highp`, among the resources.
    const SWITCHES: Range<u8> = 8..14;
    let spec = [Spec::Gles2, Spec::WebGl, Spec::CssShaders].iter().position(|&spec| spec == case.spec);
    let output = [Output::Essl, Output::Glsl, Output::Hlsl9, Output::Hlsl11].iter().position(|&it| it == case.output);
    let kinds = [usize::from(stage == Stage::Vertex), spec.unwrap_or(0), output.unwrap_or(shader.len() % 4)];
    let changes: Vec<(u8, Choice)> = SWITCHES.map(|field| (field, Choice(0, None))).collect();
    let mut slot = construct(kinds.map(|kind| Choice(kind as u8, None)), &changes, case.hash_mask().is_some(), None);
    slot.compile(vec![CString::new(shader).ok()], (case.options - Options::SOURCE_PATH).bits(), None);
    slot.read_lists();
    slot
}

pub fn play(case: &Case<'_>, calls: &[u8]) {
    let shaders = case.shaders();
    let mut slots: Vec<Slot> = shaders.iter().map(|&(stage, shader)| start(case, stage, shader)).collect();
    slots.resize_with(2, || Slot::new(ptr::null_mut()));
    let mut calls = Unstructured::new(calls);
    while !calls.is_empty()
        && let Ok((is_second, call)) = calls.arbitrary::<(bool, Call)>()
    {
        let which = usize::from(is_second);
        slots[which].call(call, shaders[which % shaders.len()].1);
    }
}
