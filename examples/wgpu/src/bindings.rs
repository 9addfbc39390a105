//! Fills and binds the buffers, textures and samplers that the layout lists.

use shaderlang::{Binding, BufferBinding, BufferMember, Layout, Slots};
use wgpu::{BindGroupEntry, BindGroupLayoutEntry, BindingResource, BindingType, ShaderStages};

use crate::numbers::{Kind, shape};
use crate::{Gpu, Pipeline, Scene, textures};

pub fn group_layouts(gpu: &Gpu, layout: &Layout) -> [wgpu::BindGroupLayout; 3] {
    let mut groups: [Vec<BindGroupLayoutEntry>; 3] = Default::default();
    let mut add = |Binding { group, binding, .. }: Binding, slots: Slots, ty: BindingType| {
        let mut visibility = ShaderStages::NONE;
        visibility.set(ShaderStages::VERTEX, slots.vertex.is_some());
        visibility.set(ShaderStages::FRAGMENT, slots.fragment.is_some());
        groups[group as usize].push(BindGroupLayoutEntry { binding, visibility, ty, count: None });
    };
    for buffer in &layout.buffers {
        let ty = wgpu::BufferBindingType::Uniform;
        add(
            buffer.binding,
            buffer.slots,
            BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None },
        );
    }
    for texture in &layout.textures {
        let [image, sampler] = textures::binding_types(texture.data_type);
        add(texture.texture, texture.slots, image);
        add(texture.sampler, texture.slots, sampler);
    }
    groups.map(|entries| {
        gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
    })
}

pub fn groups(gpu: &Gpu, Pipeline { layout, groups, .. }: &Pipeline, scene: &Scene) -> Vec<wgpu::BindGroup> {
    let buffers = layout.buffers.iter().map(|it| (it, gpu.buffer(wgpu::BufferUsages::UNIFORM, &contents(it, scene))));
    let images =
        layout.textures.iter().map(|it| (it, textures::upload(gpu, it.data_type, scene.textures.get(&it.name))));
    let (buffers, images) = (Vec::from_iter(buffers), Vec::from_iter(images));
    let mut entries: [Vec<BindGroupEntry<'_>>; 3] = Default::default();
    let mut add = |Binding { group, binding, .. }: Binding, resource| {
        entries[group as usize].push(BindGroupEntry { binding, resource })
    };
    for (listed, buffer) in &buffers {
        add(listed.binding, buffer.as_entire_binding());
    }
    for (listed, (view, sampler)) in &images {
        add(listed.texture, BindingResource::TextureView(view));
        add(listed.sampler, BindingResource::Sampler(sampler));
    }
    let create = |(layout, entries): (&wgpu::BindGroupLayout, &Vec<BindGroupEntry<'_>>)| {
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
    };
    groups.iter().zip(&entries).map(create).collect()
}

fn contents(buffer: &BufferBinding, scene: &Scene) -> Vec<u8> {
    let (mut bytes, height) = (vec![0; buffer.size as usize], [f64::from(scene.size[1])]);
    for member in &buffer.members {
        let in_block = buffer.block.as_ref().and_then(|block| scene.uniforms.get(&format!("{block}.{}", member.name)));
        let numbers: &[f64] = match member.name.as_str() {
            Layout::TARGET_HEIGHT => &height,
            "gl_DepthRange.far" | "gl_DepthRange.diff" => &[1.0],
            name => in_block.or(scene.uniforms.get(name)).map_or(&[], Vec::as_slice),
        };
        write_member(&mut bytes, member, numbers);
    }
    bytes
}

fn write_member(bytes: &mut [u8], member: &BufferMember, numbers: &[f64]) {
    let ((columns, rows), between) = (shape(member.data_type), member.matrix_stride as usize);
    let (column_stride, row_stride) = if member.row_major { (4, between) } else { (between, 4) };
    let count = member.array_size.unwrap_or(1) as usize * columns * rows;
    for (index, &number) in numbers.iter().enumerate().take(count) {
        let (element, column, row) = (index / (columns * rows), index / rows % columns, index % rows);
        let start = member.offset as usize + element * member.array_stride as usize;
        bytes[start + column * column_stride + row * row_stride..][..4]
            .copy_from_slice(&Kind::of(member.data_type).encode(number));
    }
}
