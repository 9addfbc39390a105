//! Links and draws with Mesa's software rasteriser, through surfaceless EGL.

use glow::HasContext;
use khronos_egl as egl;

use super::Unavailable;
use crate::model::Number;
use crate::model::textures::{self, UNITS_2D, UNITS_CUBE};
use crate::program::{Base, Leaf, Scalar, Type, WIDTH};

const PLATFORM_SURFACELESS: egl::Enum = 0x31DD;
const POINT_SPRITE: u32 = 0x8861;
/// What a pixel holds if nothing is drawn on it. The model allows no number so large.
pub const BACKGROUND: [f32; 4] = [-65536.0; 4];
/// What softpipe gives a point of one pixel for `gl_PointCoord` and `gl_FrontFacing`.
pub const POINT_COORD: [f32; 2] = [0.375; 2];
pub const FRONT_FACING: bool = false;

#[derive(Clone, Copy)]
pub enum Api {
    Es,
    Desktop,
}

/// All that one drawing takes, with names as the sources spell them.
pub struct Scene<'a> {
    pub api: Api,
    pub sources: [String; 2],
    pub attributes: Vec<Leaf<'a>>,
    pub uniforms: Vec<Leaf<'a>>,
    pub points: usize,
}

pub type Pixels = Vec<[f32; 4]>;

pub struct Mesa {
    egl: egl::DynamicInstance<egl::EGL1_5>,
    display: egl::Display,
    /// In the order of [`Api`].
    contexts: Vec<(egl::Context, glow::Context)>,
}

fn bytes(numbers: impl IntoIterator<Item = f32>) -> Vec<u8> {
    numbers.into_iter().flat_map(f32::to_ne_bytes).collect()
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
        for (api, version) in [(egl::OPENGL_ES_API, 2), (egl::OPENGL_API, 1)] {
            egl.bind_api(api)?;
            let context =
                egl.create_context(display, config, None, &[egl::CONTEXT_MAJOR_VERSION, version, egl::NONE])?;
            egl.make_current(display, None, None, Some(context))?;
            let address =
                |name: &str| egl.get_proc_address(name).map_or(std::ptr::null(), |function| function as *const _);
            // SAFETY: the context is current, and the addresses are its driver's.
            let gl = unsafe { glow::Context::from_loader_function(address) };
            prepare(&gl, api == egl::OPENGL_API)?;
            contexts.push((context, gl));
        }
        Ok(Mesa { egl, display, contexts })
    }

    fn enter(&self, api: Api) -> &glow::Context {
        let (context, gl) = &self.contexts[api as usize];
        self.egl.make_current(self.display, None, None, Some(*context)).expect("a context that worked before");
        gl
    }

    /// Compiles one shader: the first of [`STAGES`](crate::program::STAGES), or the second. The error is the log.
    pub fn compile(&self, api: Api, shader: usize, source: &str) -> Result<(), String> {
        let gl = self.enter(api);
        // SAFETY: the context is current.
        compile(gl, shader, source).map(|shader| unsafe { gl.delete_shader(shader) })
    }

    /// The colour of each point. The error is the log of a compile or of the link.
    pub fn draw(&self, scene: &Scene<'_>) -> Result<Pixels, String> {
        let gl = self.enter(scene.api);
        // SAFETY: the context is current.
        unsafe {
            let program = gl.create_program()?;
            let pixels = link(gl, program, &scene.sources).and_then(|()| draw(gl, program, scene));
            gl.use_program(None);
            gl.delete_program(program);
            pixels
        }
    }
}

/// Makes the target, the vertex buffer and the textures.
fn prepare(gl: &glow::Context, is_desktop: bool) -> Result<(), String> {
    let image = |target: u32, level: i32, side: i32, unit: usize, steps: &[[u32; 4]]| {
        let texels = steps.iter().flat_map(|steps| textures::texel(unit, steps.map(Number::new)));
        let data = bytes(texels.map(|channel| channel.value as f32));
        let data = glow::PixelUnpackData::Slice(Some(&data));
        // SAFETY: the context is current, and there are `side * side` texels.
        unsafe { gl.tex_image_2d(target, level, glow::RGBA32F as i32, side, side, 0, glow::RGBA, glow::FLOAT, data) };
    };
    // SAFETY: the context is current.
    unsafe {
        let target = Some(gl.create_renderbuffer()?);
        gl.bind_renderbuffer(glow::RENDERBUFFER, target);
        gl.renderbuffer_storage(glow::RENDERBUFFER, glow::RGBA32F, WIDTH as i32, 1);
        gl.bind_framebuffer(glow::FRAMEBUFFER, Some(gl.create_framebuffer()?));
        gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, glow::COLOR_ATTACHMENT0, glow::RENDERBUFFER, target);
        gl.viewport(0, 0, WIDTH as i32, 1);
        gl.bind_buffer(glow::ARRAY_BUFFER, Some(gl.create_buffer()?));
        if is_desktop {
            gl.enable(glow::PROGRAM_POINT_SIZE);
            gl.enable(POINT_SPRITE);
        }
        let bind = |unit: usize, target: u32, filters: [u32; 2]| -> Result<(), String> {
            gl.active_texture(glow::TEXTURE0 + unit as u32);
            gl.bind_texture(target, Some(gl.create_texture()?));
            gl.tex_parameter_i32(target, glow::TEXTURE_MIN_FILTER, filters[0] as i32);
            gl.tex_parameter_i32(target, glow::TEXTURE_MAG_FILTER, filters[1] as i32);
            gl.tex_parameter_i32(target, glow::TEXTURE_WRAP_S, glow::CLAMP_TO_EDGE as i32);
            gl.tex_parameter_i32(target, glow::TEXTURE_WRAP_T, glow::CLAMP_TO_EDGE as i32);
            Ok(())
        };
        for (units, filter) in UNITS_2D.into_iter().zip([glow::LINEAR_MIPMAP_LINEAR, glow::LINEAR]) {
            for unit in units {
                bind(unit, glow::TEXTURE_2D, [filter, glow::LINEAR])?;
                image(glow::TEXTURE_2D, 0, 2, unit, &[[0, 0, 0, 0], [1, 0, 0, 0], [0, 1, 0, 0], [1, 1, 0, 0]]);
                image(glow::TEXTURE_2D, 1, 1, unit, &[[0, 0, 1, 0]]);
            }
        }
        for unit in UNITS_CUBE {
            bind(unit, glow::TEXTURE_CUBE_MAP, [glow::NEAREST; 2])?;
            (0..6).for_each(|face| image(glow::TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, 1, unit, &[[0, 0, 0, face]]));
        }
    }
    Ok(())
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

fn set_uniform(gl: &glow::Context, program: glow::Program, Leaf { name, ty, values }: &Leaf<'_>) {
    let whole: Vec<i32> = values.iter().map(|&value| value as i32).collect();
    // SAFETY: the context is current, and the program is in use.
    unsafe {
        let location = gl.get_uniform_location(program, name);
        let location = location.as_ref();
        match ty.base {
            Base::Matrix(2) => gl.uniform_matrix_2_f32_slice(location, false, values),
            Base::Matrix(3) => gl.uniform_matrix_3_f32_slice(location, false, values),
            Base::Matrix(_) => gl.uniform_matrix_4_f32_slice(location, false, values),
            Base::Vector(Scalar::Float, 1) => gl.uniform_1_f32_slice(location, values),
            Base::Vector(Scalar::Float, 2) => gl.uniform_2_f32_slice(location, values),
            Base::Vector(Scalar::Float, 3) => gl.uniform_3_f32_slice(location, values),
            Base::Vector(Scalar::Float, _) => gl.uniform_4_f32_slice(location, values),
            Base::Vector(_, 2) => gl.uniform_2_i32_slice(location, &whole),
            Base::Vector(_, 3) => gl.uniform_3_i32_slice(location, &whole),
            Base::Vector(_, 4) => gl.uniform_4_i32_slice(location, &whole),
            _ => gl.uniform_1_i32_slice(location, &whole),
        }
    }
}

fn draw(gl: &glow::Context, program: glow::Program, scene: &Scene<'_>) -> Result<Pixels, String> {
    let mut read = [0; 16 * WIDTH];
    // SAFETY: the context is current, the buffer has each attribute for each point, and `read` holds the target.
    unsafe {
        gl.use_program(Some(program));
        scene.uniforms.iter().for_each(|uniform| set_uniform(gl, program, uniform));
        let (mut data, mut enabled) = (Vec::new(), Vec::new());
        for Leaf { name, ty, values } in &scene.attributes {
            let ((columns, rows), stride) = (ty.shape(), 4 * Type::components(*ty) as i32);
            for (column, location) in
                gl.get_attrib_location(program, name).into_iter().flat_map(|first| (0..columns).zip(first..))
            {
                let offset = (data.len() + 4 * column * rows) as i32;
                gl.vertex_attrib_pointer_f32(location, rows as i32, glow::FLOAT, false, stride, offset);
                gl.enable_vertex_attrib_array(location);
                enabled.push(location);
            }
            data.extend(bytes(values.iter().copied()));
        }
        gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, &data, glow::STREAM_DRAW);
        gl.clear_buffer_f32_slice(glow::COLOR, 0, &BACKGROUND);
        (0..scene.points).for_each(|point| gl.draw_arrays(glow::POINTS, point as i32, 1));
        gl.read_pixels(0, 0, WIDTH as i32, 1, glow::RGBA, glow::FLOAT, glow::PixelPackData::Slice(Some(&mut read)));
        enabled.into_iter().for_each(|location| gl.disable_vertex_attrib_array(location));
        if let error @ 1.. = gl.get_error() {
            return Err(format!("GL error {error:#06x}"));
        }
    }
    let channels: Vec<f32> = read.as_chunks().0.iter().copied().map(f32::from_ne_bytes).collect();
    Ok(channels.as_chunks().0.iter().copied().step_by(2).take(scene.points).collect())
}
