//! Draws a module with wgpu. It knows nothing of the shader but its code and its [`Layout`](shaderlang::Layout).

mod bindings;
mod numbers;
mod pipeline;
mod targets;
mod textures;

use std::collections::HashMap;
use std::error::Error;

pub use pipeline::Pipeline;
pub use textures::Texture;
use wgpu::util::DeviceExt;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The inputs of one draw, by the names that the layout gives. Whatever is missing is zero.
#[derive(Default)]
pub struct Scene {
    /// The width and height of the target.
    pub size: [u32; 2],
    /// What each channel holds where nothing is drawn.
    pub background: f64,
    pub vertices: usize,
    /// The components for each vertex in turn. A matrix goes column by column.
    pub attributes: HashMap<String, Vec<f64>>,
    /// Matrices go column by column. A member of a block is `Block.member`, or just `member`.
    pub uniforms: HashMap<String, Vec<f64>>,
    pub textures: HashMap<String, Texture>,
}

/// The channels of each pixel, from the first row of the target.
pub struct Picture {
    /// One for each output of the layout.
    pub colours: Vec<Vec<[f64; 4]>>,
    pub depths: Vec<f64>,
}

pub struct Gpu {
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Gpu {
    pub fn open() -> Result<Gpu> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            flags: wgpu::InstanceFlags::empty(),
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: adapter.features()
                & (wgpu::Features::PASSTHROUGH_SHADERS | wgpu::Features::FLOAT32_FILTERABLE),
            required_limits: adapter.limits(),
            ..Default::default()
        }))?;
        Ok(Gpu { device, queue })
    }

    pub fn draw(&self, pipeline: &Pipeline, scene: &Scene) -> Result<Picture> {
        let targets = self.checked(|| {
            let targets = targets::Targets::new(self, &pipeline.layout, scene.size);
            let vertices = self.buffer(wgpu::BufferUsages::VERTEX, &pipeline::vertices(&pipeline.layout, scene));
            let mut encoder = self.device.create_command_encoder(&Default::default());
            let mut pass = targets.begin(&mut encoder, scene.background);
            pass.set_pipeline(&pipeline.inner);
            for (index, group) in (0..).zip(bindings::groups(self, pipeline, scene)) {
                pass.set_bind_group(index, &group, &[]);
            }
            pass.set_vertex_buffer(0, vertices.slice(..));
            pass.draw(0..scene.vertices as u32, 0..1);
            drop(pass);
            targets.copy_out(&mut encoder);
            self.queue.submit([encoder.finish()]);
            targets
        })?;
        targets.read(self)
    }

    fn buffer(&self, usage: wgpu::BufferUsages, contents: &[u8]) -> wgpu::Buffer {
        self.device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
    }

    /// Turns what wgpu refuses into an error.
    fn checked<T>(&self, work: impl FnOnce() -> T) -> Result<T> {
        let scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let result = work();
        pollster::block_on(scope.pop()).map_or(Ok(result), |error| Err(error.to_string().into()))
    }
}
