//! Names, types, and the definitions of functions, global variables and structs.

use super::names::Number;
use super::{Printer, REFUSED};
use crate::back::operators::Operators;
use crate::base::intern::Symbol;
use crate::ir::*;
use crate::plan::Model;

/// By [`TypeId`]: the scalars, vectors and matrices, padded to one length, and then their own.
#[rustfmt::skip]
const PRIMITIVES: [(&[u8; 8], usize); TypeId::MAT4.index() + 1] = [
    (b"float   ", 5), (b"float2  ", 6), (b"float3  ", 6), (b"float4  ", 6),
    (b"int     ", 3), (b"int2    ", 4), (b"int3    ", 4), (b"int4    ", 4),
    (b"uint    ", 4), (b"uint2   ", 5), (b"uint3   ", 5), (b"uint4   ", 5),
    (b"bool    ", 4), (b"bool2   ", 5), (b"bool3   ", 5), (b"bool4   ", 5),
    (b"float2x2", 8), (b"float3x3", 8), (b"float4x4", 8),
];

/// In model 4 a sampler is two objects, whose names start with these.
pub(super) const TEXTURE: &str = "texture_";
pub(super) const SAMPLER: &str = "sampler_";

impl Printer<'_> {
    /// A name of the shader's.
    #[inline(always)]
    pub(super) fn name(&mut self, number: Number, name: Symbol) {
        self.out.byte(b'_');
        if number != 0 {
            self.out.unsigned(number);
        }
        self.out.symbol(&self.shader.names, self.namer.written(name));
    }

    pub(super) fn variable_name(&mut self, id: VariableId) {
        self.scratch.used_variables[id.index()] = true;
        match self.shader.variables[id] {
            Variable { storage: Storage::BuiltIn(built_in), .. } => self.out.text(match built_in {
                BuiltInVariable::FragColor => "gl_Color[0]",
                BuiltInVariable::FragData => "gl_Color",
                BuiltInVariable::FragDepth => "gl_Depth",
                BuiltInVariable::DepthRange => "dx_DepthRange",
                BuiltInVariable::Position
                | BuiltInVariable::PointSize
                | BuiltInVariable::FragCoord
                | BuiltInVariable::FrontFacing
                | BuiltInVariable::PointCoord
                | BuiltInVariable::CssMixColor
                | BuiltInVariable::CssColorMatrix => built_in.name(),
                BuiltInVariable::SecondaryFragColor
                | BuiltInVariable::SecondaryFragData
                | BuiltInVariable::VertexId
                | BuiltInVariable::InstanceId
                | BuiltInVariable::ViewId
                | BuiltInVariable::DrawId
                | BuiltInVariable::BaseVertex
                | BuiltInVariable::BaseInstance => unreachable!("{REFUSED}"),
            }),
            Variable { name: Some(name), .. } => self.name(self.scratch.names.variable(id), name),
            Variable { storage, .. } => {
                self.out.text(if storage == Storage::Local {
                    "tmp"
                } else if storage == Storage::Uniform {
                    "map"
                } else {
                    "arg"
                });
                self.out.unsigned(id.index() as u32);
            }
        }
    }

    pub(super) fn function_name(&mut self, id: FunctionId) {
        self.scratch.used_functions[id.index()] = true;
        if Some(id) == self.shader.summary.main {
            self.out.text("gl_main");
        } else {
            self.name(self.scratch.names.function(id), self.shader.functions[id].name);
        }
    }

    /// A type that is not an array. In model 4 a sampler's is that of its texture.
    #[inline]
    pub(super) fn type_name(&mut self, ty: TypeId) {
        match PRIMITIVES.get(ty.index()) {
            Some(&(name, len)) => self.out.prefix(name, len),
            None => self.other_type_name(ty),
        }
    }

    fn other_type_name(&mut self, ty: TypeId) {
        let Some(id) = self.shader.types.as_struct(ty) else {
            return self.out.text(match (ty, self.profile.model) {
                (TypeId::VOID, _) => "void",
                (TypeId::SAMPLER_CUBE, Model::Three) => "samplerCUBE",
                (TypeId::SAMPLER_CUBE, Model::Four) => "TextureCube",
                (_, Model::Three) => "sampler2D",
                (_, Model::Four) => "Texture2D",
            });
        };
        self.scratch.used_structs[id.index()] = true;
        let number = id.index() as Number + 1;
        match self.shader.types.structs[id].name {
            Some(name) => self.name(number, name),
            None => {
                self.out.text("Nameless");
                self.out.unsigned(number);
            }
        }
    }

    /// `T name` or `T name[N]`.
    #[inline]
    pub(super) fn declarator(&mut self, ty: TypeId, name: impl FnOnce(&mut Self)) {
        self.type_name(self.shader.types.without_array(ty));
        self.out.byte(b' ');
        name(self);
        self.array_length(ty);
    }

    /// `(T)` or `(T[N])`.
    pub(super) fn cast_to(&mut self, ty: TypeId) {
        self.out.byte(b'(');
        self.type_name(self.shader.types.without_array(ty));
        self.array_length(ty);
        self.out.byte(b')');
    }

    #[inline]
    fn array_length(&mut self, ty: TypeId) {
        if let Some((_, length)) = self.shader.types.as_array(ty) {
            self.subscript(length);
        }
    }

    pub(super) fn subscript(&mut self, index: u32) {
        self.out.byte(b'[');
        self.out.unsigned(index);
        self.out.byte(b']');
    }

    /// A variable with its type, and its initialiser if it has one.
    pub(super) fn variable(&mut self, id: VariableId, init: Option<ExprId>) {
        self.declarator(self.shader.variables[id].ty, |printer| printer.variable_name(id));
        if let Some(init) = init {
            self.out.text(" = ");
            self.argument(init);
        }
    }

    /// Whether a value of this type is a texture and a sampler state.
    #[inline]
    pub(super) fn is_pair(&self, ty: TypeId) -> bool {
        !ty.is_primitive() && self.profile.model == Model::Four && self.shader.types.without_array(ty).is_sampler()
    }

    /// Declares one half of a pair: [`TEXTURE`] or [`SAMPLER`].
    pub(super) fn half_of_pair(&mut self, half: &str, id: VariableId) {
        let ty = self.shader.variables[id].ty;
        match half {
            SAMPLER => self.out.text("SamplerState"),
            _ => self.type_name(self.shader.types.without_array(ty)),
        }
        self.out.byte(b' ');
        self.out.text(half);
        self.variable_name(id);
        self.array_length(ty);
    }

    pub(super) fn functions(&mut self) {
        for position in (0..self.scratch.definitions.len()).rev() {
            let (id, _) = self.scratch.definitions[position];
            let is_main = Some(id) == self.shader.summary.main;
            if is_main || self.scratch.used_functions[id.index()] {
                self.start_section();
                self.function(id);
                self.out.text(if is_main { "\n" } else { "\n\n" });
            }
        }
    }

    fn function(&mut self, id: FunctionId) {
        let function = &self.shader.functions[id];
        self.scratch.names.enter_function();
        self.start_line(function.pos);
        self.declarator(function.return_type, |printer| printer.function_name(id));
        self.out.byte(b'(');
        for (index, &parameter) in self.shader.parameters[function.parameters].iter().enumerate() {
            if index > 0 {
                self.out.text(", ");
            }
            self.parameter(parameter);
        }
        self.out.text(")\n");
        self.braces(function.body.unwrap_or(Block::EMPTY));
    }

    fn parameter(&mut self, id: VariableId) {
        self.scratch.names.declare(self.shader, id);
        let Variable { ty, storage, .. } = self.shader.variables[id];
        if self.is_pair(ty) {
            self.half_of_pair(TEXTURE, id);
            self.out.text(", ");
            return self.half_of_pair(SAMPLER, id);
        }
        if storage.is_output_parameter() {
            self.out.text(if storage == Storage::Out { "out " } else { "inout " });
        }
        self.variable(id, None);
    }

    pub(super) fn global_variables(&mut self) {
        self.start_section();
        for statement in &self.shader.stmts[self.shader.summary.globals] {
            if let StmtKind::Declare { variable, init, .. } = statement.kind
                && self.shader.variables[variable].storage == Storage::Global
                && self.scratch.used_variables[variable.index()]
            {
                self.start_line(statement.pos);
                self.out.text("static ");
                self.variable(variable, init);
                self.out.text(";\n");
            }
        }
        self.end_section();
    }

    /// A struct comes after those that it holds, so going backwards meets every use first.
    pub(super) fn structs(&mut self) {
        let types = &self.shader.types;
        for id in types.structs.all().ids().rev() {
            if !self.scratch.used_structs[id.index()] {
                continue;
            }
            self.start_section();
            self.out.text("struct ");
            self.type_name(types.structs[id].ty);
            self.out.text("\n{\n");
            let is_in_uniform = self.scratch.uniform_structs[id.index()];
            for (index, field) in types.fields[types.structs[id].fields].iter().enumerate() {
                if self.samplers.has_data(types, field.ty) {
                    self.out.text("    ");
                    self.declarator(field.ty, |printer| printer.name(0, field.name));
                    self.out.text(";\n");
                    if is_in_uniform {
                        self.note_uniform_type(field.ty);
                        self.padding(types.without_array(field.ty), index);
                    }
                }
            }
            self.out.text("};\n\n");
        }
    }

    pub(super) fn note_uniform_type(&mut self, ty: TypeId) {
        if let Some(id) = self.shader.types.as_struct(self.shader.types.without_array(ty)) {
            self.scratch.uniform_structs[id.index()] = true;
        }
    }

    /// Fills a field's last register, where model 4 would put the next field and the host does not.
    fn padding(&mut self, ty: TypeId, index: usize) {
        if self.profile.model == Model::Four && (1..4).contains(&ty.rows()) {
            self.out.text("    ");
            self.type_name(TypeId::vector(ScalarKind::Float, 4 - ty.rows()));
            self.out.text(" pad");
            self.out.unsigned(index as u32);
            self.out.text(";\n");
        }
    }
}
