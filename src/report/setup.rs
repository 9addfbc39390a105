//! What the user of a tool chooses, and what is assumed otherwise.

use super::gpu::{self, Context};
use crate::api::{ClampingStrategy, Input, Output, Resource, Resources, Settings, Spec, Stage};
use crate::base::source::{BYTE_ORDER_MARK, SourceFile};
use crate::compiler::Compiler;

/// Makes compilers as the command does: by default for a desktop GPU under a browser, and for either version.
///
/// ```
/// use shaderlang::{Input, Options, SourceFile, Stage, report::Setup};
///
/// let input = Input::new(SourceFile::new("sky.frag", "#version 300 es\nout highp vec4 c[8]; void main() {}"));
/// let mut compiler = Setup::default().compiler(Stage::of_file("sky.frag").unwrap(), &input);
/// assert!(compiler.report(input, Options::empty()).is_accepted());
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setup {
    /// With none, a shader of GLSL ES 3.00 is held to WebGL 2, and any other to WebGL.
    pub spec: Option<Spec>,
    /// ESSL by default.
    pub output: Output,
    /// An extension that exists only by emulation turns its setting on.
    pub settings: Settings,
    /// Names and bodies, for [`Compiler::define`].
    pub defines: Vec<(String, String)>,
    /// Whether to spell each name as `webgl_` and its 64-bit FNV-1a hash.
    pub hash_names: bool,
    /// How an index is clamped.
    pub clamping_strategy: ClampingStrategy,
    /// Whether the GPU starts from the least that OpenGL ES allows, and not from a desktop's.
    pub minimal_gpu: bool,
    /// In order. Each value suits its resource.
    changes: Vec<(Resource, f64)>,
}

/// A value that [`Setup::set_resource`] does not take. It displays as `it takes` and what would do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it{0}")]
pub struct RefusedValue(String);

impl Default for Setup {
    fn default() -> Setup {
        Setup {
            spec: None,
            output: Output::Essl,
            settings: Settings::default(),
            defines: Vec::new(),
            hash_names: false,
            clamping_strategy: ClampingStrategy::default(),
            minimal_gpu: false,
            changes: Vec::new(),
        }
    }
}

impl Setup {
    /// Changes the GPU, whichever it starts from.
    ///
    /// # Errors
    ///
    /// If the value is not of the resource's [`kind`](Resource::kind), is not finite, or is a negative amount.
    pub fn set_resource(&mut self, resource: Resource, value: f64) -> Result<(), RefusedValue> {
        let mut resources = Resources::default();
        let is_amount = resources.get(resource) >= 0.0;
        let refusal = match resources.set(resource, value) {
            _ if !value.is_finite() => " takes a number".to_owned(),
            Err(error) => error.to_string().replacen(resource.name(), "", 1),
            Ok(()) if value < 0.0 && is_amount => " takes no negative number".to_owned(),
            Ok(()) => {
                self.changes.push((resource, value));
                return Ok(());
            }
        };
        Err(RefusedValue(refusal))
    }

    /// What the GPU offers to a shader, by whether that starts with `#version 300 es`.
    pub fn resources(&self, is_300: bool) -> Resources {
        let is_raised = self.takes_either_version() && is_300;
        let context = match self.chosen_spec() {
            Spec::WebGl2 => Context::WebGl2,
            Spec::WebGl if is_raised => Context::WebGl2,
            Spec::Gles3 => Context::Es3,
            Spec::Gles2 if is_raised => Context::Es3,
            _ => Context::Es2,
        };
        let mut resources = if self.minimal_gpu { gpu::least(context) } else { gpu::desktop(context) };
        resources.clamping_strategy = self.clamping_strategy;
        for &(resource, value) in &self.changes {
            resources.set(resource, value).expect("the value was checked when it was given");
        }
        resources
    }

    /// A compiler for `input`, whose version decides what the GPU offers.
    pub fn compiler(&self, stage: Stage, input: &Input<'_>) -> Compiler {
        let is_300 = input.shadertoy || input.preludes.iter().chain([&input.shader]).any(asks_for_version_300);
        let (resources, mut settings) = (self.resources(is_300), self.settings.clone());
        settings.either_version = self.takes_either_version();
        settings.emulate_gl_draw_id |= resources.angle_multi_draw;
        settings.emulate_gl_base_vertex_base_instance |= resources.angle_base_vertex_base_instance_shader_builtin;
        let mut compiler = Compiler::new(stage, self.chosen_spec(), self.output, resources);
        compiler.set_settings(settings);
        for (name, body) in &self.defines {
            compiler.define(name, body);
        }
        if self.hash_names {
            compiler.set_name_hasher(fnv1a);
        }
        compiler
    }

    pub(super) fn chosen_spec(&self) -> Spec {
        self.spec.unwrap_or(Spec::WebGl)
    }

    fn takes_either_version(&self) -> bool {
        self.settings.either_version || self.spec.is_none()
    }
}

fn asks_for_version_300(file: &SourceFile) -> bool {
    let text = file.text().strip_prefix(BYTE_ORDER_MARK).unwrap_or(file.text());
    ["#", "version", "300"]
        .iter()
        .try_fold(text, |rest, word| rest.trim_ascii_start().strip_prefix(word.as_bytes()))
        .is_some()
}

/// 64-bit FNV-1a: the same in every run, so that shaders translated apart still link.
fn fnv1a(name: &str) -> u64 {
    name.bytes().fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3))
}
