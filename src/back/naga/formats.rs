//! Has naga validate the module, and write it.

use std::fmt;

use naga::back::{hlsl, msl, spv, wgsl};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Expression, ResourceBinding, TypeInner};

use super::error::Error;
use super::program::{ENTRY_POINTS, Program};
use super::resources::resource;
use crate::api::{Slots, Translation};
use crate::base::limits;
use crate::plan::Format;

/// The rewrites have clamped every index. WebGL 2 wants zero from a `texelFetch` that is out of range.
const BOUNDS: BoundsCheckPolicies = BoundsCheckPolicies {
    index: BoundsCheckPolicy::Unchecked,
    buffer: BoundsCheckPolicy::Unchecked,
    image_load: BoundsCheckPolicy::ReadZeroSkipWrite,
    binding_array: BoundsCheckPolicy::Unchecked,
};

/// GLSL ES lets a lookup stand in a branch, and browsers would refuse that in WGSL.
const ALLOW_BRANCHES: &str = "diagnostic(off, derivative_uniformity);\n\n";

/// Text that stops at the limit on output.
#[derive(Default)]
struct Bounded {
    text: String,
    is_full: bool,
}

impl fmt::Write for Bounded {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        self.is_full |= self.text.len() + more.len() > limits::OUTPUT_BYTES.max;
        if self.is_full { Err(fmt::Error) } else { self.text.write_str(more) }
    }
}

fn internal(error: &dyn std::error::Error) -> Error {
    let causes = std::iter::successors(error.source(), |&cause| cause.source());
    Error::Internal(causes.fold(error.to_string(), |text, cause| format!("{text}: {cause}")))
}

pub(super) fn write(program: &Program, out: &mut Translation) -> Result<(), Error> {
    let capabilities = Capabilities::DUAL_SOURCE_BLENDING | Capabilities::MULTIVIEW;
    let validated = Validator::new(ValidationFlags::all(), capabilities).validate(&program.module);
    let info = validated.map_err(|error| internal(error.as_inner()))?;
    let (mut code, mut words) = (Bounded::default(), Vec::new());
    let written = match program.target.format {
        Format::SpirV => write_spirv(program, &info).map(|written| words = written),
        Format::Wgsl => write_wgsl(program, &info, &mut code),
        Format::Msl => write_msl(program, &info, &mut code),
        Format::Hlsl => write_hlsl(program, &info, &mut code),
    };
    if code.is_full || size_of_val(&words[..]) > limits::OUTPUT_BYTES.max {
        return Err(limits::OUTPUT_BYTES.into());
    }
    (out.code, out.spirv) = (code.text, words);
    written
}

fn write_spirv(program: &Program, info: &ModuleInfo) -> Result<Vec<u32>, Error> {
    let options = spv::Options {
        flags: spv::WriterFlags::DEBUG | spv::WriterFlags::LABEL_VARYINGS | spv::WriterFlags::CLAMP_FRAG_DEPTH,
        lang_version: (1, 3),
        bounds_check_policies: BOUNDS,
        force_loop_bounding: false,
        ..spv::Options::default()
    };
    let mut words = spv::write_vec(&program.module, info, &options, None).map_err(|error| internal(&error))?;
    sort_variables(&mut words);
    Ok(words)
}

/// naga lists a function's variables in the order of a hash table, which differs between 32 and 64 bits.
fn sort_variables(words: &mut [u32]) {
    const HEADER_WORDS: usize = 5;
    const OP_VARIABLE: u32 = 59;
    const FUNCTION_STORAGE: u32 = 7;
    let (mut next, mut run) = (HEADER_WORDS, Vec::<Vec<u32>>::new());
    while let Some(&first) = words.get(next) {
        let instruction = next..next + (first >> 16) as usize;
        next = instruction.end;
        if first & 0xFFFF == OP_VARIABLE && words[instruction.start + 3] == FUNCTION_STORAGE {
            run.push(words[instruction].to_vec());
        } else if !run.is_empty() {
            run.sort_unstable_by_key(|variable| variable[2]);
            let sorted = std::mem::take(&mut run).concat();
            words[instruction.start - sorted.len()..instruction.start].copy_from_slice(&sorted);
        }
    }
}

fn write_wgsl(program: &Program, info: &ModuleInfo, code: &mut Bounded) -> Result<(), Error> {
    let expressions = program.module.functions.iter().flat_map(|(_, function)| function.expressions.iter());
    let takes_gradient = |expression: &Expression| {
        matches!(expression, Expression::ImageSample { level, .. } if level.implicit_derivatives())
            || matches!(expression, Expression::Derivative { .. })
    };
    if expressions.map(|(_, expression)| expression).any(takes_gradient) {
        code.text.push_str(ALLOW_BRANCHES);
    }
    wgsl::Writer::new(code, wgsl::WriterFlags::empty()).write(&program.module, info).map_err(|error| internal(&error))
}

fn write_msl(program: &Program, info: &ModuleInfo, code: &mut Bounded) -> Result<(), Error> {
    let resources = |slot: fn(Slots) -> Option<u32>| {
        let slot = |slots: Slots| slot(slots).map(|slot| slot as msl::Slot);
        let (mut resources, none) = (msl::BindingMap::new(), msl::BindTarget::default);
        for buffer in &program.layout.buffers {
            resources.insert(resource(buffer.binding), msl::BindTarget { buffer: slot(buffer.slots), ..none() });
        }
        for texture in &program.layout.textures {
            let sampler = slot(texture.slots).map(msl::BindSamplerTarget::Resource);
            resources.insert(resource(texture.texture), msl::BindTarget { texture: slot(texture.slots), ..none() });
            resources.insert(resource(texture.sampler), msl::BindTarget { sampler, ..none() });
        }
        msl::EntryPointResources { resources, ..Default::default() }
    };
    let by_stage = [resources(|slots| slots.vertex), resources(|slots| slots.fragment)];
    let options = msl::Options {
        lang_version: (2, 2),
        per_entry_point_map: ENTRY_POINTS.map(str::to_owned).into_iter().zip(by_stage).collect(),
        fake_missing_bindings: false,
        bounds_check_policies: BOUNDS,
        // A C++ compiler may take a loop to end, and so drop a clamp.
        force_loop_bounding: true,
        ..msl::Options::default()
    };
    let pipeline = msl::PipelineOptions { allow_and_force_point_size: program.has_point_size, ..Default::default() };
    let written = msl::Writer::new(code).write(&program.module, info, &options, &pipeline);
    let names = written.map_err(|error| internal(&error))?.entry_point_names;
    names.into_iter().try_for_each(|name| name.map(drop).map_err(|error| internal(&error)))
}

fn write_hlsl(program: &Program, info: &ModuleInfo, code: &mut Bounded) -> Result<(), Error> {
    let options = hlsl::Options {
        shader_model: if program.has_views { hlsl::ShaderModel::V6_1 } else { hlsl::ShaderModel::V5_1 },
        // Each register is then the binding, and each space the group.
        fake_missing_bindings: true,
        restrict_indexing: false,
        force_loop_bounding: false,
        ..hlsl::Options::default()
    };
    let pipeline = hlsl::PipelineOptions::default();
    let written = hlsl::Writer::new(&mut *code, &options, &pipeline).write(&program.module, info, None);
    let names = written.map_err(|error| internal(&error))?.entry_point_names;
    code.text = bind_samplers_directly(program, &code.text);
    names.into_iter().try_for_each(|name| name.map(drop).map_err(|error| internal(&error)))
}

/// naga takes each sampler from a heap, through a buffer of indices, as only wgpu would set them up.
fn bind_samplers_directly(program: &Program, code: &str) -> String {
    let module = &program.module;
    let samplers = module.global_variables.iter().map(|(_, global)| global);
    let samplers = samplers.filter(|global| matches!(module.types[global.ty].inner, TypeInner::Sampler { .. }));
    let (mut bindings, mut edited) = (samplers.filter_map(|global| global.binding), String::with_capacity(code.len()));
    let heaps =
        ["SamplerState nagaSamplerHeap[", "SamplerComparisonState nagaComparisonSamplerHeap[", "StructuredBuffer<"];
    for line in code.split_inclusive('\n').filter(|line| !heaps.iter().any(|heap| line.starts_with(heap))) {
        let sampler = line.strip_prefix("static const ").filter(|rest| rest.contains("SamplerHeap["));
        match sampler.and_then(|rest| Some((rest.split_once(" = ")?.0, bindings.next()?))) {
            Some((declaration, ResourceBinding { group, binding })) => {
                edited += &format!("{declaration} : register(s{binding}, space{group});\n");
            }
            None => edited += line,
        }
    }
    edited
}
