//! What hosts read: the inputs and outputs, the driver's constants, the uniforms and the flags.

use super::Printer;
use super::declarations::{SAMPLER, TEXTURE};
use super::registers::Allocator;
use crate::analysis::is_written;
use crate::api::{Register, Stage};
use crate::base::arena::Recycled;
use crate::base::diagnostic::{Log, Outcome};
use crate::ir::BuiltInVariable::*;
use crate::ir::{BuiltInVariable, Extension, Storage, TypeId, VariableId};
use crate::plan::Model;

const FLAGS: [(BuiltInVariable, &str); 6] = [
    (FragDepth, "#define GL_USES_FRAG_DEPTH\n"),
    (FragCoord, "#define GL_USES_FRAG_COORD\n"),
    (PointCoord, "#define GL_USES_POINT_COORD\n"),
    (FrontFacing, "#define GL_USES_FRONT_FACING\n"),
    (PointSize, "#define GL_USES_POINT_SIZE\n"),
    (DepthRange, "#define GL_USES_DEPTH_RANGE\n"),
];

/// The built-in variables that are declared only where they are used, in the order that hosts need.
const OPTIONAL_STATICS: [(BuiltInVariable, &str); 7] = [
    (PointSize, "static float gl_PointSize = float(1);\n"),
    (FragDepth, "static float gl_Depth = 0.0;\n"),
    (FragCoord, "static float4 gl_FragCoord = float4(0, 0, 0, 0);\n"),
    (PointCoord, "static float2 gl_PointCoord = float2(0.5, 0.5);\n"),
    (FrontFacing, "static bool gl_FrontFacing = false;\n"),
    (CssMixColor, "static float4 css_MixColor = float4(0, 0, 0, 0);\n"),
    (CssColorMatrix, "static float4x4 css_ColorMatrix = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};\n"),
];

/// The longest list of zeros that is written out.
const ZEROS: &[u8; 47] = b"{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0";

impl Printer<'_> {
    fn uses(&self, built_in: BuiltInVariable) -> bool {
        self.shader.built_in_variable(built_in).is_some_and(|id| self.scratch.used_variables[id.index()])
    }

    /// How many elements `gl_Color` has.
    fn colour_targets(&self) -> u32 {
        if self.shader.extension(Extension::DrawBuffers).ever_allowed { self.profile.draw_buffers } else { 1 }
    }

    fn lines_for_built_ins(&mut self, lines: &[(BuiltInVariable, &str)]) {
        for &(built_in, line) in lines {
            if self.uses(built_in) {
                self.out.text(line);
            }
        }
    }

    pub(super) fn flags(&mut self) {
        self.start_section();
        // A shader may read both, but it writes only one.
        let writes_data = || self.shader.built_in_variable(FragData).is_some_and(|id| is_written(self.shader, id));
        if self.uses(FragColor) && !(self.uses(FragData) && writes_data()) {
            self.out.text("#define GL_USES_FRAG_COLOR\n");
        } else if self.uses(FragData) {
            self.out.text("#define GL_USES_FRAG_DATA\n");
        }
        self.lines_for_built_ins(&FLAGS);
        if self.stage == Stage::Fragment && self.colour_targets() > 1 {
            self.out.text("#define GL_USES_MRT\n");
        }
        self.end_section();
    }

    pub(super) fn interface(&mut self) {
        self.start_section();
        if self.stage == Stage::Vertex {
            self.list("// Attributes\n", Storage::Attribute);
            self.out.text("static float4 gl_Position = float4(0, 0, 0, 0);\n");
            self.lines_for_built_ins(&OPTIONAL_STATICS);
            self.out.byte(b'\n');
            return self.list("// Varyings\n", Storage::Varying);
        }
        self.list("// Varyings\n", Storage::Varying);
        match self.colour_targets() {
            1 => self.out.text("static float4 gl_Color[1] = {float4(0, 0, 0, 0)};\n"),
            targets => {
                self.out.text("static float4 gl_Color");
                self.subscript(targets);
                self.out.text(" = (float4");
                self.subscript(targets);
                self.out.text(")0;\n");
            }
        }
        self.lines_for_built_ins(&OPTIONAL_STATICS);
        self.out.byte(b'\n');
    }

    fn list(&mut self, marker: &str, storage: Storage) {
        self.out.text(marker);
        self.sort_variables(storage);
        for index in 0..self.scratch.sorted.len() {
            let (_, id) = self.scratch.sorted[index];
            self.out.text("static ");
            self.variable(id, None);
            self.out.text(" = ");
            self.zeros(self.shader.variables[id].ty);
            self.out.text(";\n");
        }
        self.out.byte(b'\n');
    }

    fn zeros(&mut self, ty: TypeId) {
        let len = self.shader.types.contents(ty).size as usize * ", 0".len() - 1;
        if len <= ZEROS.len() {
            self.out.prefix(ZEROS, len);
            self.out.byte(b'}');
        } else {
            self.cast_to(ty);
            self.out.byte(b'0');
        }
    }

    /// Fills `sorted` with the variables of one kind that the code declares.
    fn sort_variables(&mut self, storage: Storage) {
        let (shader, scratch) = (self.shader, &mut *self.scratch);
        // A fragment shader may read any varying, and the link fails if the vertex shader lacks it.
        let lists_all = storage == Storage::Varying && self.stage == Stage::Vertex;
        scratch.sorted.clear();
        for (index, variable) in shader.variables.items().iter().enumerate() {
            let id = VariableId::new(index);
            if variable.storage == storage
                && let Some(name) = variable.name
                && (lists_all || scratch.used_variables[index] || self.samplers.has_moved(id))
            {
                scratch.sorted.push((if storage == Storage::Uniform { name } else { self.namer.written(name) }, id));
            }
        }
        scratch.sorted.sort_unstable_by(|left, right| shader.names.bytes(left.0).cmp(shader.names.bytes(right.0)));
    }

    /// The driver's constants and the shader's uniforms. Fills `table` to match.
    pub(super) fn uniforms(&mut self, table: &mut Recycled<Register>, log: &mut Log) -> Outcome {
        self.sort_variables(Storage::Uniform);
        let mut allocator = Allocator::new(
            self.shader,
            self.profile.model,
            self.namer,
            self.samplers,
            &mut self.scratch.registers,
            table,
        );
        for &(_, id) in &self.scratch.sorted {
            allocator.add(id).map_err(|limit| log.error(self.shader.variables[id].pos, &limit))?;
        }
        self.start_section();
        self.driver_constants();
        for index in 0..self.scratch.registers.declared.len() {
            let (id, register) = self.scratch.registers.declared[index];
            self.uniform(id, register);
        }
        self.end_section();
        Ok(())
    }

    fn uniform(&mut self, id: VariableId, register: u32) {
        let ty = self.shader.variables[id].ty;
        self.out.text("uniform ");
        if self.is_pair(ty) {
            self.half_of_pair(SAMPLER, id);
            self.register(b's', register);
            self.out.text("uniform ");
            self.half_of_pair(TEXTURE, id);
            return self.register(b't', register);
        }
        self.note_uniform_type(ty);
        self.variable(id, None);
        self.register(if self.shader.types.without_array(ty).is_sampler() { b's' } else { b'c' }, register);
    }

    fn register(&mut self, bank: u8, register: u32) {
        self.out.text(" : register(");
        self.out.byte(bank);
        self.out.unsigned(register);
        self.out.text(");\n");
    }

    fn driver_constants(&mut self) {
        let constants = [
            (self.uses(DepthRange), "float3 dx_DepthRange", 0),
            (self.stage == Stage::Vertex && self.profile.model == Model::Three, "float4 dx_ViewAdjust", 1),
            (self.uses(FragCoord), "float4 dx_ViewCoords", 1),
            (self.uses(FragCoord) || self.uses(FrontFacing), "float3 dx_DepthFront", 2),
        ];
        let needed = constants.iter().filter(|(is_needed, ..)| *is_needed);
        if self.profile.model == Model::Three {
            for &(_, declaration, register) in needed {
                self.out.text("uniform ");
                self.out.text(declaration);
                self.register(b'c', register);
            }
        } else if needed.clone().next().is_some() {
            self.out.text("cbuffer DriverConstants : register(b1)\n{\n");
            for &(_, declaration, register) in needed {
                self.out.text("    ");
                self.out.text(declaration);
                self.out.text(" : packoffset(c");
                self.out.unsigned(register);
                self.out.text(");\n");
            }
            self.out.text("};\n");
        }
    }
}
