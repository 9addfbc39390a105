//! The handle.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::c_char;
use std::mem::MaybeUninit;

use memchr::memchr;
use shaderlang::{Compiler, Conventions, DataType, ShaderVariable, Stage, Translation};

use super::{BuiltInResources, CompileOptions, Output, ShaderSpec};

const FRAGMENT_SHADER: u32 = 0x8B30;
const VERTEX_SHADER: u32 = 0x8B31;

/// Validates and translates shaders of one stage, one after another, and holds the results of the last.
#[derive(Debug)]
pub struct ShaderValidator {
    compiler: RefCell<Compiler>,
    /// The log of a call that never reached the compiler, whose results then do not count.
    own_log: RefCell<Option<String>>,
}

impl ShaderValidator {
    /// `shader_type` is `GL_VERTEX_SHADER` or `GL_FRAGMENT_SHADER`. There is no validator for any other, for
    /// [`ShaderSpec::WebGL3`], or for resources that have no draw buffer.
    pub fn new(shader_type: u32, spec: ShaderSpec, output: Output, resources: &BuiltInResources) -> Option<Self> {
        let stage = match shader_type {
            VERTEX_SHADER => Stage::Vertex,
            FRAGMENT_SHADER => Stage::Fragment,
            _ => return None,
        };
        let lacks_second_source = resources.EXT_blend_func_extended != 0 && resources.MaxDualSourceDrawBuffers < 1;
        if resources.MaxDrawBuffers < 1 || lacks_second_source {
            return None;
        }
        let mut compiler = Compiler::new(stage, spec.native()?, output.native(), resources.native());
        if let Some(function) = resources.HashFunction {
            compiler.set_name_hasher(move |name| hash(function, name));
        }
        Some(ShaderValidator { compiler: RefCell::new(compiler), own_log: RefCell::new(None) })
    }

    /// As [`new`](Self::new), for WebGL 1.0.
    pub fn for_webgl(shader_type: u32, output: Output, resources: &BuiltInResources) -> Option<Self> {
        Self::new(shader_type, ShaderSpec::WebGL, output, resources)
    }

    /// As [`new`](Self::new), for WebGL 2.0.
    pub fn for_webgl2(shader_type: u32, output: Output, resources: &BuiltInResources) -> Option<Self> {
        Self::new(shader_type, ShaderSpec::WebGL2, output, resources)
    }

    /// Compiles one shader, whose text is the strings joined.
    ///
    /// # Errors
    ///
    /// If the shader is rejected, a string holds a NUL, or an option is not supported. The log says more.
    pub fn compile(&self, strings: &[&str], options: CompileOptions) -> Result<(), &'static str> {
        if let Some(number) = strings.iter().position(|string| memchr(0, string.as_bytes()).is_some()) {
            self.own_log.replace(Some(format!("ERROR: {number}:1: this source string holds a NUL\n")));
            return Err("a source string holds a NUL");
        }
        let refuse = |name: &str| format!("ERROR: 0:1: '{name}' : this option is not supported\n");
        let refusals: String = options.unsupported().map(refuse).collect();
        if !refusals.is_empty() {
            self.own_log.replace(Some(refusals));
            return Err("an option is not supported");
        }
        self.own_log.replace(strings.is_empty().then(String::new));
        if strings.is_empty() {
            return Ok(());
        }
        let (options, mut settings) = options.native();
        (settings.conventions, settings.reflect) = (Conventions::Version309, true);
        let mut compiler = self.compiler.borrow_mut();
        compiler.set_settings(settings);
        let outcome = compiler.compile_strings(strings.iter().map(|string| string.as_bytes()), options);
        outcome.map(drop).map_err(|_| "the shader is rejected")
    }

    /// The code of a compile with [`CompileOptions::mozangle`].
    ///
    /// # Errors
    ///
    /// As for [`compile`](Self::compile).
    pub fn compile_and_translate(&self, strings: &[&str]) -> Result<String, &'static str> {
        self.compile(strings, CompileOptions::mozangle())?;
        Ok(self.object_code())
    }

    /// The translated code. It is empty unless the last compile had `objectCode` and succeeded.
    pub fn object_code(&self) -> String {
        self.read(|translation| translation.code().to_owned())
    }

    /// The errors and warnings of the last compile, one to a line.
    pub fn info_log(&self) -> String {
        self.own_log.borrow().clone().unwrap_or_else(|| self.compiler.borrow().log().to_owned())
    }

    /// From the name of each uniform to its spelling in the code.
    pub fn uniform_name_map(&self) -> HashMap<String, String> {
        let names = |uniform: ShaderVariable<'_>| (uniform.name.to_owned(), uniform.mapped_name.to_owned());
        self.read(|translation| translation.interface().uniforms().map(names).collect())
    }

    /// The vectors that the active varyings take if no two share one. Built-ins count, and structs do not.
    pub fn get_num_unpacked_varying_vectors(&self) -> i32 {
        let vectors = |varying: ShaderVariable<'_>| {
            varying.data_type.map_or(0, rows) * u64::from(varying.array_size.unwrap_or(1))
        };
        let sum: u64 = self.read(|translation| {
            let varyings = translation.interface().input_varyings().chain(translation.interface().output_varyings());
            varyings.filter(|varying| varying.active).map(vectors).sum()
        });
        i32::try_from(sum).unwrap_or(i32::MAX)
    }

    fn read<T: Default>(&self, part: impl FnOnce(&Translation) -> T) -> T {
        if self.own_log.borrow().is_some() { T::default() } else { part(self.compiler.borrow().translation()) }
    }
}

fn rows(data_type: DataType) -> u64 {
    match data_type {
        DataType::Mat2 | DataType::Mat3x2 | DataType::Mat4x2 => 2,
        DataType::Mat3 | DataType::Mat2x3 | DataType::Mat4x3 => 3,
        DataType::Mat4 | DataType::Mat2x4 | DataType::Mat3x4 => 4,
        _ => 1,
    }
}

#[allow(unsafe_code)]
fn hash(function: unsafe extern "C" fn(*const c_char, usize) -> u64, name: &str) -> u64 {
    // Room for the longest name and its NUL.
    let mut terminated = [MaybeUninit::<u8>::uninit(); 1025];
    terminated[..name.len()].write_copy_of_slice(name.as_bytes());
    terminated[name.len()].write(0);
    // SAFETY: the function gets what its field promises, a name that ends in a NUL and its length.
    unsafe { function(terminated.as_ptr().cast(), name.len()) }
}
