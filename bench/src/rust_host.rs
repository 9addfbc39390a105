//! A host of mozangle's Rust API, built on our crate of that shape and on mozangle. `host.cpp` asks the same.

use std::ffi::c_char;
use std::hint::black_box;

use crate::engine::{Engine, Handle, Interface, Output};
use crate::heap;
use crate::shader::{Kind, Shader};

pub const INTERFACE: Interface = Interface {
    name: "Rust",
    engines: &[
        OURS,
        #[cfg(feature = "peer")]
        PEER,
    ],
};

const FRAGMENT_SHADER: u32 = 0x8B30;
const VERTEX_SHADER: u32 = 0x8B31;

/// FNV-1a.
unsafe extern "C" fn hash(name: *const c_char, length: usize) -> u64 {
    // SAFETY: a translator passes a name and its length.
    let name = unsafe { std::slice::from_raw_parts(name.cast::<u8>(), length) };
    name.iter().fold(14695981039346656037, |state, &byte| (state ^ u64::from(byte)).wrapping_mul(1099511628211))
}

macro_rules! host {
    ($name:ident on $library:ident) => {
        const $name: &dyn Engine = {
            use ::$library::shaders::{self, BuiltInResources, CompileOptions, ShaderSpec, ShaderValidator};

            struct Host;

            struct Validator(ShaderValidator, CompileOptions);

            impl Engine for Host {
                fn construct(&self, kind: Kind, output: Output) -> Box<dyn Handle> {
                    static GPU: std::sync::LazyLock<BuiltInResources> = std::sync::LazyLock::new(desktop_gpu);
                    let stage = if kind.is_fragment { FRAGMENT_SHADER } else { VERTEX_SHADER };
                    let spec = if kind.is_webgl2 { ShaderSpec::WebGL2 } else { ShaderSpec::WebGL };
                    let output =
                        if output == Output::Essl { shaders::Output::Essl } else { shaders::Output::Glsl330Core };
                    let validator = ShaderValidator::new(stage, spec, output, &GPU).expect("the arguments are valid");
                    Box::new(Validator(validator, firefox_options()))
                }
            }

            impl Handle for Validator {
                fn compile(&mut self, shader: &Shader) -> bool {
                    let accepted = self.0.compile(&[&shader.source], self.1).is_ok();
                    heap::aside(|| {
                        black_box(self.0.info_log());
                        accepted && !black_box(self.0.object_code()).is_empty()
                    })
                }

                fn log(&self) -> String {
                    self.0.info_log()
                }
            }

            fn desktop_gpu() -> BuiltInResources {
                shaders::initialize().expect("the translator starts");
                BuiltInResources {
                    HashFunction: Some(hash),
                    MaxVertexUniformVectors: 4096,
                    MaxFragmentUniformVectors: 4096,
                    MaxVaryingVectors: 30,
                    MaxVertexOutputVectors: 30,
                    MaxFragmentInputVectors: 30,
                    MaxVertexAttribs: 16,
                    MaxVertexTextureImageUnits: 16,
                    MaxTextureImageUnits: 16,
                    MaxVertexUniformBlocks: 24,
                    MaxFragmentUniformBlocks: 24,
                    MaxCombinedTextureImageUnits: 32,
                    MaxDrawBuffers: 8,
                    FragmentPrecisionHigh: 1,
                    OES_standard_derivatives: 1,
                    EXT_draw_buffers: 1,
                    EXT_frag_depth: 1,
                    ..BuiltInResources::default()
                }
            }

            #[allow(unused_unsafe, reason = "only mozangle's constructor is unsafe")]
            fn firefox_options() -> CompileOptions {
                // SAFETY: the constructor only turns every option off.
                let mut options = unsafe { CompileOptions::new() };
                options.set_objectCode(1);
                options.set_variables(1);
                options.set_initGLPosition(1);
                options.set_initOutputVariables(1);
                options.set_initializeUninitializedLocals(1);
                options.set_clampIndirectArrayBounds(1);
                options.set_enforcePackingRestrictions(1);
                options.set_limitExpressionComplexity(1);
                options.set_limitCallStackDepth(1);
                options.set_validatePerStageMaxUniformBlocks(1);
                options
            }

            &Host
        };
    };
}

host!(OURS on shaderlang_mozangle);
#[cfg(feature = "peer")]
host!(PEER on mozangle);
