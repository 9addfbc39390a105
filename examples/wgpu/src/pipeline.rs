//! Makes a pipeline from a module and its layout.

use shaderlang::{Layout, Translation};

use crate::numbers::{Kind, shape};
use crate::{Gpu, Result, Scene, bindings, targets};

/// Each attribute has four components in the one vertex buffer.
const ATTRIBUTE_BYTES: u64 = 16;

pub struct Pipeline {
    pub(crate) inner: wgpu::RenderPipeline,
    pub(crate) groups: [wgpu::BindGroupLayout; 3],
    pub layout: Layout,
}

impl Gpu {
    /// `module` is a linked pair, in WGSL or SPIR-V.
    pub fn pipeline(&self, module: &Translation, primitive: wgpu::PrimitiveState) -> Result<Pipeline> {
        let layout = module.layout().ok_or("only WGSL and SPIR-V can be drawn")?.clone();
        let attributes = (0..).zip(&layout.attributes).map(|(index, attribute)| wgpu::VertexAttribute {
            format: Kind::of(attribute.data_type).vertex_format(),
            offset: index * ATTRIBUTE_BYTES,
            shader_location: attribute.location,
        });
        let attributes: Vec<wgpu::VertexAttribute> = attributes.collect();
        let shader = self.checked(|| self.shader(module, &layout))?;
        self.checked(|| {
            let groups = bindings::group_layouts(self, &layout);
            let pipeline_layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &groups.each_ref().map(Some),
                ..Default::default()
            });
            let inner = self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: None,
                layout: Some(&pipeline_layout),
                vertex: wgpu::VertexState {
                    module: &shader,
                    entry_point: layout.vertex_entry_point.as_deref(),
                    compilation_options: Default::default(),
                    buffers: &[Some(wgpu::VertexBufferLayout {
                        array_stride: attributes.len() as u64 * ATTRIBUTE_BYTES,
                        step_mode: wgpu::VertexStepMode::Vertex,
                        attributes: &attributes,
                    })],
                },
                fragment: Some(wgpu::FragmentState {
                    module: &shader,
                    entry_point: layout.fragment_entry_point.as_deref(),
                    compilation_options: Default::default(),
                    targets: &targets::by_location(&layout, |index| targets::format(&layout.outputs[index]).into()),
                }),
                primitive,
                depth_stencil: Some(targets::depth_state()),
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            });
            Pipeline { inner, groups, layout: layout.clone() }
        })
    }

    fn shader(&self, module: &Translation, layout: &Layout) -> wgpu::ShaderModule {
        if module.spirv().is_empty() {
            let source = wgpu::ShaderSource::Wgsl(module.code().into());
            return self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        }
        let names = layout.vertex_entry_point.iter().chain(&layout.fragment_entry_point);
        let entry_points =
            names.map(|name| wgpu::PassthroughShaderEntryPoint { name: name.into(), workgroup_size: (0, 0, 0) });
        let descriptor = wgpu::ShaderModuleDescriptorPassthrough {
            spirv: Some(module.spirv().into()),
            entry_points: entry_points.collect(),
            ..Default::default()
        };
        // SAFETY: the module is valid, clamps its indices, and uses only the bindings of its layout.
        unsafe { self.device.create_shader_module_passthrough(descriptor) }
    }
}

/// The bytes of the vertex buffer. As in WebGL, a missing component is 0, but for the fourth, which is 1.
pub fn vertices(layout: &Layout, scene: &Scene) -> Vec<u8> {
    let mut bytes = Vec::new();
    for vertex in 0..scene.vertices {
        for attribute in &layout.attributes {
            // A column of a matrix is named like `transform[2]`.
            let (name, column) = attribute.name.trim_end_matches(']').split_once('[').unwrap_or((&attribute.name, "0"));
            let all = scene.attributes.get(name).map_or(&[][..], Vec::as_slice);
            let (size, rows) = (all.len() / scene.vertices, shape(attribute.data_type).1);
            let given = all[vertex * size..][..size].iter().skip(column.parse().unwrap_or(0) * rows).take(rows);
            let missing = &[0.0, 0.0, 0.0, 1.0][given.len()..];
            bytes.extend(given.chain(missing).flat_map(|&number| Kind::of(attribute.data_type).encode(number)));
        }
    }
    // wgpu binds no empty buffer.
    bytes.resize(bytes.len().max(4), 0);
    bytes
}
