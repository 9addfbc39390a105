//! The texture and the sampler that suit each of the shader's samplers.

use shaderlang::DataType;
use wgpu::util::DeviceExt;
use wgpu::{BindingType, SamplerBindingType, TextureSampleType, TextureViewDimension};

use crate::Gpu;
use crate::numbers::Kind;

#[derive(Clone)]
pub struct Texture {
    /// The width, the height, and the depth or the number of layers or faces.
    pub size: [u32; 3],
    pub levels: u32,
    /// Four channels for each texel, or one depth, level after level.
    pub texels: Vec<f64>,
    pub is_filtered: bool,
    pub repeats: bool,
}

fn is_shadow(sampler: DataType) -> bool {
    sampler.keyword().ends_with("Shadow")
}

fn view_dimension(sampler: DataType) -> TextureViewDimension {
    match sampler.keyword() {
        keyword if keyword.contains("Cube") => TextureViewDimension::Cube,
        keyword if keyword.contains("3D") => TextureViewDimension::D3,
        keyword if keyword.contains("Array") => TextureViewDimension::D2Array,
        _ => TextureViewDimension::D2,
    }
}

pub fn binding_types(sampler: DataType) -> [BindingType; 2] {
    let (sample_type, sampling) = match Kind::of(sampler) {
        _ if is_shadow(sampler) => (TextureSampleType::Depth, SamplerBindingType::Comparison),
        Kind::Float => (TextureSampleType::Float { filterable: true }, SamplerBindingType::Filtering),
        Kind::Int => (TextureSampleType::Sint, SamplerBindingType::NonFiltering),
        Kind::Uint | Kind::Bool => (TextureSampleType::Uint, SamplerBindingType::NonFiltering),
    };
    let view_dimension = view_dimension(sampler);
    [BindingType::Texture { sample_type, view_dimension, multisampled: false }, BindingType::Sampler(sampling)]
}

/// As in WebGL, a sampler with no texture reads opaque black.
fn black(sampler: DataType) -> Texture {
    let layers = if view_dimension(sampler) == TextureViewDimension::Cube { 6 } else { 1 };
    let texels = if is_shadow(sampler) { vec![0.0; layers] } else { [0.0, 0.0, 0.0, 1.0].repeat(layers) };
    Texture { size: [1, 1, layers as u32], levels: 1, texels, is_filtered: false, repeats: false }
}

pub fn upload(gpu: &Gpu, sampler: DataType, given: Option<&Texture>) -> (wgpu::TextureView, wgpu::Sampler) {
    let Texture { size: [width, height, depth], levels, texels, is_filtered, repeats } =
        given.cloned().unwrap_or_else(|| black(sampler));
    let (kind, view) = (Kind::of(sampler), view_dimension(sampler));
    let (format, bytes): (wgpu::TextureFormat, Vec<u8>) = if is_shadow(sampler) {
        let depths = texels.iter().map(|depth| (depth * f64::from(u16::MAX)).round() as u16);
        (wgpu::TextureFormat::Depth16Unorm, depths.flat_map(u16::to_le_bytes).collect())
    } else {
        (kind.texture_format(), texels.iter().flat_map(|&channel| kind.encode(channel)).collect())
    };
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: depth },
        mip_level_count: levels,
        sample_count: 1,
        dimension: view.compatible_texture_dimension(),
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    let texture =
        gpu.device.create_texture_with_data(&gpu.queue, &descriptor, wgpu::util::TextureDataOrder::MipMajor, &bytes);
    let wrap = if repeats { wgpu::AddressMode::Repeat } else { wgpu::AddressMode::ClampToEdge };
    let (filter, mipmap_filter) = match is_filtered && kind == Kind::Float {
        true => (wgpu::FilterMode::Linear, wgpu::MipmapFilterMode::Linear),
        false => (wgpu::FilterMode::Nearest, wgpu::MipmapFilterMode::Nearest),
    };
    let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: wrap,
        address_mode_v: wrap,
        address_mode_w: wrap,
        mag_filter: filter,
        min_filter: filter,
        mipmap_filter,
        compare: is_shadow(sampler).then_some(wgpu::CompareFunction::LessEqual),
        ..Default::default()
    });
    (texture.create_view(&wgpu::TextureViewDescriptor { dimension: Some(view), ..Default::default() }), sampler)
}
