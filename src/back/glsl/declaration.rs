//! Types, variables, structs and the heads of functions.

use super::Printer;
use super::header::Needs;
use crate::api::Precision;
use crate::back::operators::Operators;
use crate::base::arena::List;
use crate::ir::{ExprId, Field, FunctionId, Storage, StructId, TypeId, Variable, VariableId};

/// The keyword of each scalar, vector and matrix type, padded, and its length.
static PRIMITIVES: [([u8; 8], u8); TypeId::PRIMITIVE_COUNT] = {
    let mut table = [([0; 8], 0); _];
    let mut index = 0;
    while index < table.len() {
        let keyword = TypeId::from_index(index).keyword().unwrap().as_bytes();
        table[index].0.split_at_mut(keyword.len()).0.copy_from_slice(keyword);
        table[index].1 = keyword.len() as u8;
        index += 1;
    }
    table
};

impl Printer<'_> {
    #[inline(always)]
    pub(super) fn type_name(&mut self, ty: TypeId) {
        match PRIMITIVES.get(ty.index()) {
            Some((padded, len)) => self.out.prefix(padded, usize::from(*len)),
            None => self.other_type_name(ty),
        }
    }

    #[inline(never)]
    fn other_type_name(&mut self, ty: TypeId) {
        let types = &self.shader.types;
        match types.as_struct(ty) {
            None if let Some((element, _)) = types.as_array(ty) => {
                self.type_name(element);
                self.array_length(ty);
            }
            None => self.out.text(ty.keyword().unwrap_or_default()),
            Some(id) => match types.structs[id].name {
                Some(name) => self.name(name),
                None => self.struct_specifier(id),
            },
        }
    }

    /// What stands before a declared name, up to the space.
    #[inline(always)]
    fn precision_and_type(&mut self, precision: Option<Precision>, ty: TypeId) {
        self.precision(precision);
        self.type_name(self.shader.types.without_array(ty));
        self.out.byte(b' ');
    }

    #[inline(always)]
    pub(super) fn precision(&mut self, precision: Option<Precision>) {
        match precision.filter(|_| self.dialect.es) {
            Some(Precision::Low) => self.out.text("lowp "),
            Some(Precision::High) if self.dialect.has_high => self.out.text("highp "),
            Some(Precision::Medium | Precision::High) => self.out.text("mediump "),
            None => {}
        }
    }

    #[inline]
    fn array_length(&mut self, ty: TypeId) {
        if ty.is_aggregate() {
            self.brackets(ty);
        }
    }

    fn brackets(&mut self, ty: TypeId) {
        if let Some((_, length)) = self.shader.types.as_array(ty) {
            self.out.byte(b'[');
            self.out.unsigned(length);
            self.out.byte(b']');
        }
    }

    pub(super) fn struct_specifier(&mut self, id: StructId) {
        let types = &self.shader.types;
        self.out.text("struct ");
        if let Some(name) = types.structs[id].name {
            self.new_name(name);
            self.out.byte(b' ');
        }
        self.fields(types.structs[id].fields);
    }

    /// Those of a struct or a block, in braces.
    pub(super) fn fields(&mut self, fields: List<Field>) {
        let types = &self.shader.types;
        self.out.open_brace();
        for field in &types.fields[fields] {
            self.out.start_line();
            let element = types.without_array(field.ty);
            if field.row_major && (element.is_matrix() || element.is_aggregate()) {
                self.out.text("layout(row_major) ");
            }
            self.precision_and_type(field.precision, field.ty);
            self.new_name(field.name);
            self.array_length(field.ty);
            self.out.text(";\n");
        }
        self.out.close_brace();
    }

    /// A variable or a parameter, without what ends it.
    pub(super) fn declaration(&mut self, id: VariableId, init: Option<ExprId>) {
        let variable = &self.shader.variables[id];
        match variable.storage {
            Storage::Const | Storage::ConstIn => self.out.text("const "),
            Storage::Attribute | Storage::Varying | Storage::FragmentOutput => self.port_qualifiers(variable),
            Storage::Uniform => self.out.text("uniform "),
            Storage::Block => return self.uniform_block(variable),
            Storage::Out => self.out.text("out "),
            Storage::InOut => self.out.text("inout "),
            Storage::Local | Storage::Global | Storage::In | Storage::BuiltIn(_) => {}
        }
        self.precision_and_type(variable.precision, variable.ty);
        self.declarator(variable);
        if let Some(init) = init {
            self.out.text(" = ");
            self.argument(init);
        }
    }

    #[inline(always)]
    pub(super) fn declarator(&mut self, variable: &Variable) {
        if let Some(name) = variable.name {
            // Neither of these is listed: a constant may yet be cut.
            if matches!(variable.storage, Storage::Const | Storage::BuiltIn(_)) {
                self.name(name)
            } else {
                self.new_name(name)
            }
        }
        self.array_length(variable.ty);
    }

    pub(super) fn function_head(&mut self, id: FunctionId) {
        let shader = self.shader;
        let function = &shader.functions[id];
        self.precision(function.return_precision);
        self.type_name(function.return_type);
        self.out.byte(b' ');
        self.function_name(function.name);
        self.out.byte(b'(');
        for (index, &parameter) in shader.parameters[function.parameters].iter().enumerate() {
            if index > 0 {
                self.out.text(", ");
            }
            self.declaration(parameter, None);
            let Variable { storage, ty, .. } = shader.variables[parameter];
            if storage.is_output_parameter() && shader.types.as_array(ty).is_some() {
                self.needs |= Needs::GLSL_120;
            }
        }
        self.out.byte(b')');
    }
}
