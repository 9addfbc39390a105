//! What is drawn on, and reading it back.

use shaderlang::{Layout, Location};

use crate::numbers::Kind;
use crate::{Gpu, Picture, Result};

const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub fn format(output: &Location) -> wgpu::TextureFormat {
    Kind::of(output.data_type).texture_format()
}

pub fn depth_state() -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH_FORMAT,
        depth_write_enabled: Some(true),
        depth_compare: Some(wgpu::CompareFunction::Always),
        stencil: Default::default(),
        bias: Default::default(),
    }
}

/// For each location, what `make` gives for the index of its output, if it has one.
pub fn by_location<T>(layout: &Layout, make: impl Fn(usize) -> T) -> Vec<Option<T>> {
    let count = layout.outputs.iter().map(|output| output.location + 1).max().unwrap_or(0);
    (0..count).map(|location| layout.outputs.iter().position(|output| output.location == location).map(&make)).collect()
}

struct Target {
    texture: wgpu::Texture,
    view: wgpu::TextureView,
    copy: wgpu::Buffer,
    pixel_bytes: u32,
    row_bytes: u32,
}

impl Target {
    fn new(gpu: &Gpu, format: wgpu::TextureFormat, [width, height]: [u32; 2]) -> Target {
        let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let pixel_bytes = 4 * u32::from(format.components());
        let row_bytes = (width * pixel_bytes).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let copy = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(row_bytes) * u64::from(height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        Target { view: texture.create_view(&Default::default()), texture, copy, pixel_bytes, row_bytes }
    }

    /// Every channel of every pixel.
    fn read(&self, gpu: &Gpu, kind: Kind) -> Result<Vec<f64>> {
        self.copy.map_async(wgpu::MapMode::Read, .., drop);
        gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
        let (bytes, used) = (self.copy.get_mapped_range(..)?, (self.texture.width() * self.pixel_bytes) as usize);
        let words = bytes.chunks(self.row_bytes as usize).flat_map(|row| row[..used].as_chunks().0);
        Ok(words.map(|&word| kind.decode(word)).collect())
    }
}

pub struct Targets<'a> {
    layout: &'a Layout,
    /// One for each output.
    colours: Vec<Target>,
    depth: Target,
}

impl<'a> Targets<'a> {
    pub fn new(gpu: &Gpu, layout: &'a Layout, size: [u32; 2]) -> Targets<'a> {
        let colours = layout.outputs.iter().map(|output| Target::new(gpu, format(output), size)).collect();
        Targets { layout, colours, depth: Target::new(gpu, DEPTH_FORMAT, size) }
    }

    pub fn begin<'e>(&self, encoder: &'e mut wgpu::CommandEncoder, background: f64) -> wgpu::RenderPass<'e> {
        let (store, [r, g, b, a]) = (wgpu::StoreOp::Store, [background; 4]);
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &by_location(self.layout, |index| wgpu::RenderPassColorAttachment {
                view: &self.colours[index].view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }), store },
            }),
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth.view,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }

    pub fn copy_out(&self, encoder: &mut wgpu::CommandEncoder) {
        for Target { texture, copy, row_bytes, .. } in self.colours.iter().chain([&self.depth]) {
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(*row_bytes), ..Default::default() };
            encoder.copy_texture_to_buffer(
                texture.as_image_copy(),
                wgpu::TexelCopyBufferInfo { buffer: copy, layout },
                texture.size(),
            );
        }
    }

    pub fn read(&self, gpu: &Gpu) -> Result<Picture> {
        let colours = self.colours.iter().zip(&self.layout.outputs);
        let colours =
            colours.map(|(target, output)| Ok(target.read(gpu, Kind::of(output.data_type))?.as_chunks().0.to_vec()));
        Ok(Picture {
            colours: colours.collect::<Result<Vec<Vec<[f64; 4]>>>>()?,
            depths: self.depth.read(gpu, Kind::Float)?,
        })
    }
}
