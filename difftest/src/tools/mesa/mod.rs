//! Links and draws with Mesa's software rasteriser, through surfaceless EGL.

mod inputs;
mod targets;
mod textures;

use glow::HasContext;
use khronos_egl as egl;
use shaderlang::Output;

use super::Unavailable;
use crate::program::{Attachment, Buffer, Leaf, Scalar};
use targets::Targets;

const PLATFORM_SURFACELESS: egl::Enum = 0x31DD;
const POINT_SPRITE: u32 = 0x8861;
/// What softpipe gives a point of one pixel for `gl_PointCoord` and `gl_FrontFacing`.
pub const POINT_COORD: [f64; 2] = [0.375; 2];
pub const FRONT_FACING: bool = false;

#[derive(Clone, Copy)]
pub enum Api {
    Es,
    Compatibility,
    Core,
}

impl Api {
    pub fn of(output: Output) -> Api {
        match output {
            Output::Essl => Api::Es,
            Output::Glsl => Api::Compatibility,
            _ => Api::Core,
        }
    }
}

/// All that one drawing takes, with names as the sources spell them.
pub struct Scene<'a> {
    pub api: Api,
    pub sources: [String; 2],
    pub attributes: Vec<Leaf<'a>>,
    pub uniforms: Vec<Leaf<'a>>,
    pub buffers: Vec<Buffer<'a>>,
    pub targets: Vec<(Attachment, Scalar)>,
    pub points: usize,
}

/// The channels of each pixel of each target, unless nothing was drawn there.
pub type Drawing = Vec<Vec<Option<[f64; 4]>>>;

pub struct Mesa {
    egl: egl::DynamicInstance<egl::EGL1_5>,
    display: egl::Display,
    /// In the order of [`Api`].
    contexts: Vec<(egl::Context, glow::Context, Targets)>,
}

fn encode(scalar: Scalar, value: f64) -> [u8; 4] {
    if scalar == Scalar::Float { (value as f32).to_ne_bytes() } else { (value as i64 as u32).to_ne_bytes() }
}

fn data_type(scalar: Scalar) -> u32 {
    match scalar {
        Scalar::Int => glow::INT,
        Scalar::Uint => glow::UNSIGNED_INT,
        _ => glow::FLOAT,
    }
}

/// The sized and the plain format of four such channels. `Bool` stands for a depth, as in a shadow sampler.
fn formats(scalar: Scalar) -> (u32, u32) {
    match scalar {
        Scalar::Float => (glow::RGBA32F, glow::RGBA),
        Scalar::Int => (glow::RGBA32I, glow::RGBA_INTEGER),
        Scalar::Uint => (glow::RGBA32UI, glow::RGBA_INTEGER),
        Scalar::Bool => (glow::DEPTH_COMPONENT32F, glow::DEPTH_COMPONENT),
    }
}

impl Mesa {
    /// Must be called before any other thread starts.
    pub fn start() -> Result<Mesa, Unavailable> {
        // softpipe interprets, which is quicker than compiling for a few pixels, and has 32 bits at every precision.
        for (name, value) in [
            ("LIBGL_ALWAYS_SOFTWARE", "1"),
            ("GALLIUM_DRIVER", "softpipe"),
            ("DRAW_USE_LLVM", "0"),
            ("MESA_SHADER_CACHE_DISABLE", "true"),
            ("MESA_DEBUG", "silent"),
            // softpipe stops at 3.3, for want of features that no translation uses.
            ("MESA_GL_VERSION_OVERRIDE", "4.5"),
            ("MESA_GLSL_VERSION_OVERRIDE", "450"),
        ] {
            // SAFETY: there is one thread.
            unsafe { std::env::set_var(name, value) };
        }
        Mesa::connect().map_err(|error| Unavailable {
            reason: format!("Mesa's surfaceless EGL did not start: {error}"),
            packages: "libegl1 libegl-mesa0 libgl1-mesa-dri",
        })
    }

    fn connect() -> Result<Mesa, Box<dyn std::error::Error>> {
        // SAFETY: the library is the system's EGL, and this platform takes no native display.
        let egl = unsafe { egl::DynamicInstance::<egl::EGL1_5>::load_required() }?;
        let display =
            unsafe { egl.get_platform_display(PLATFORM_SURFACELESS, egl::DEFAULT_DISPLAY, &[egl::ATTRIB_NONE]) }?;
        egl.initialize(display)?;
        let config =
            egl.choose_first_config(display, &[egl::SURFACE_TYPE, egl::PBUFFER_BIT, egl::NONE])?.ok_or("no config")?;
        let mut contexts = Vec::new();
        for (kind, api, version) in [
            (Api::Es, egl::OPENGL_ES_API, 3),
            (Api::Compatibility, egl::OPENGL_API, 1),
            (Api::Core, egl::OPENGL_API, 4),
        ] {
            egl.bind_api(api)?;
            let context =
                egl.create_context(display, config, None, &[egl::CONTEXT_MAJOR_VERSION, version, egl::NONE])?;
            egl.make_current(display, None, None, Some(context))?;
            let address =
                |name: &str| egl.get_proc_address(name).map_or(std::ptr::null(), |function| function as *const _);
            // SAFETY: the context is current, and the addresses are its driver's.
            let gl = unsafe { glow::Context::from_loader_function(address) };
            prepare(&gl, kind)?;
            let targets = Targets::new(&gl)?;
            contexts.push((context, gl, targets));
        }
        Ok(Mesa { egl, display, contexts })
    }

    fn enter(&self, api: Api) -> &glow::Context {
        let (context, gl, _) = &self.contexts[api as usize];
        self.egl.make_current(self.display, None, None, Some(*context)).expect("a context that worked before");
        gl
    }

    /// Compiles one shader: the first of [`STAGES`](crate::program::STAGES), or the second. The error is the log.
    pub fn compile(&self, api: Api, shader: usize, source: &str) -> Result<(), String> {
        let gl = self.enter(api);
        // SAFETY: the context is current.
        compile(gl, shader, source).map(|shader| unsafe { gl.delete_shader(shader) })
    }

    /// The error is the log of a compile or of the link.
    pub fn draw(&self, scene: &Scene<'_>) -> Result<Drawing, String> {
        let gl = self.enter(scene.api);
        // SAFETY: the context is current.
        unsafe {
            let program = gl.create_program()?;
            let pixels = link(gl, program, &scene.sources)
                .and_then(|()| draw(gl, &self.contexts[scene.api as usize].2, program, scene));
            gl.use_program(None);
            gl.delete_program(program);
            pixels
        }
    }
}

fn prepare(gl: &glow::Context, api: Api) -> Result<(), String> {
    // What ES always has.
    let features: &[u32] = match api {
        Api::Es => &[],
        Api::Compatibility => &[glow::PROGRAM_POINT_SIZE, POINT_SPRITE],
        Api::Core => &[glow::PROGRAM_POINT_SIZE],
    };
    // SAFETY: the context is current.
    unsafe {
        features.iter().for_each(|&feature| gl.enable(feature));
        gl.bind_vertex_array(Some(gl.create_vertex_array()?));
        gl.bind_buffer(glow::ARRAY_BUFFER, Some(gl.create_buffer()?));
    }
    textures::upload(gl)
}

fn compile(gl: &glow::Context, shader: usize, source: &str) -> Result<glow::Shader, String> {
    // SAFETY: the context is current.
    unsafe {
        let shader = gl.create_shader([glow::VERTEX_SHADER, glow::FRAGMENT_SHADER][shader])?;
        gl.shader_source(shader, source);
        gl.compile_shader(shader);
        if gl.get_shader_compile_status(shader) {
            return Ok(shader);
        }
        let log = gl.get_shader_info_log(shader);
        gl.delete_shader(shader);
        Err(log)
    }
}

fn link(gl: &glow::Context, program: glow::Program, sources: &[String; 2]) -> Result<(), String> {
    // SAFETY: the context is current.
    unsafe {
        for (index, source) in sources.iter().enumerate() {
            let shader = compile(gl, index, source)?;
            gl.attach_shader(program, shader);
            gl.delete_shader(shader);
        }
        gl.link_program(program);
        if gl.get_program_link_status(program) { Ok(()) } else { Err(gl.get_program_info_log(program)) }
    }
}

fn draw(gl: &glow::Context, targets: &Targets, program: glow::Program, scene: &Scene<'_>) -> Result<Drawing, String> {
    // SAFETY: the context is current, and the buffer has each attribute for each point.
    unsafe {
        gl.use_program(Some(program));
        scene.uniforms.iter().for_each(|uniform| inputs::set_uniform(gl, program, uniform));
        let buffers = inputs::fill_buffers(gl, program, &scene.buffers)?;
        let enabled = inputs::set_attributes(gl, program, &scene.attributes);
        targets.clear(gl, &scene.targets);
        (0..scene.points).for_each(|point| gl.draw_arrays(glow::POINTS, point as i32, 1));
        let drawing = scene.targets.iter().map(|&(attachment, scalar)| targets::read(gl, attachment, scalar)).collect();
        enabled.into_iter().for_each(|location| gl.disable_vertex_attrib_array(location));
        buffers.into_iter().for_each(|buffer| gl.delete_buffer(buffer));
        match gl.get_error() {
            0 => Ok(drawing),
            error => Err(format!("GL error {error:#06x}")),
        }
    }
}
