//! Types, variables, structs and the heads of functions.

use super::Printer;
use crate::api::Precision;
use crate::back::operators::Operators;
use crate::ir::{BuiltInVariable, ExprId, FunctionId, Storage, StructId, TypeId, Variable, VariableId};
use crate::transform::GENERIC_TYPE;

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
    /// A type that is not an array.
    #[inline]
    pub(super) fn type_name(&mut self, ty: TypeId) {
        match PRIMITIVES.get(ty.index()) {
            Some((padded, len)) => self.out.prefix(padded, usize::from(*len)),
            None => self.other_type_name(ty),
        }
    }

    fn other_type_name(&mut self, ty: TypeId) {
        let types = &self.shader.types;
        match types.as_struct(ty) {
            None => self.out.text(ty.keyword().unwrap_or_default()),
            Some(id) => match types.structs[id].name {
                Some(name) => self.name(name),
                None => self.struct_specifier(id),
            },
        }
    }

    /// What stands before a declared name, up to the space.
    fn precision_and_type(&mut self, precision: Option<Precision>, ty: TypeId) {
        match precision.filter(|_| self.is_essl) {
            Some(Precision::Low) => self.out.text("lowp "),
            Some(Precision::Medium) => self.out.text("mediump "),
            Some(Precision::High) => self.out.text("highp "),
            None => {}
        }
        self.type_name(self.shader.types.without_array(ty));
        self.out.byte(b' ');
    }

    fn array_length(&mut self, ty: TypeId) {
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
        self.out.open_brace();
        for field in &types.fields[types.structs[id].fields] {
            self.out.start_line();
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
        if variable.invariant {
            self.out.text("invariant ");
            self.needs_120 = true;
        }
        match variable.storage {
            Storage::Const | Storage::ConstIn => self.out.text("const "),
            Storage::Attribute => self.out.text("attribute "),
            Storage::Uniform | Storage::Block => self.out.text("uniform "),
            Storage::Varying => self.out.text("varying "),
            Storage::Out | Storage::FragmentOutput => self.out.text("out "),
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

    pub(super) fn declarator(&mut self, variable: &Variable) {
        match variable.name {
            // Its declaration may yet be cut.
            Some(name) if variable.storage == Storage::Const => self.name(name),
            Some(name) => self.new_name(name),
            None => {}
        }
        self.array_length(variable.ty);
    }

    pub(super) fn invariant(&mut self, id: VariableId) {
        use BuiltInVariable::{FragColor, FragData, FragDepth};
        // GLSL 1.20 allows the qualifier only on what passes between the stages.
        if self.is_essl
            || !matches!(self.shader.variables[id].storage, Storage::BuiltIn(FragColor | FragData | FragDepth))
        {
            self.out.text("invariant ");
            self.mention(id);
            self.out.text(";\n");
            self.needs_120 = true;
        }
    }

    /// They come first, where no name of the shader's hides anything.
    pub(super) fn define_stand_ins(&mut self) {
        for overload in self.stand_ins.overloads() {
            let mut pieces = overload.pieces().peekable();
            while let Some(piece) = pieces.next() {
                match self.stand_ins.spelling(piece) {
                    Some(name) => self.name(name),
                    None if piece != GENERIC_TYPE => self.out.text(piece),
                    None if pieces.next_if_eq(&" ").is_some() => {
                        self.precision_and_type(Some(overload.precision), overload.ty)
                    }
                    None => self.type_name(overload.ty),
                }
            }
        }
    }

    pub(super) fn function_head(&mut self, id: FunctionId) {
        let shader = self.shader;
        let function = &shader.functions[id];
        self.precision_and_type(function.return_precision, function.return_type);
        self.new_name(function.name);
        self.out.byte(b'(');
        for (index, &parameter) in shader.parameters[function.parameters].iter().enumerate() {
            if index > 0 {
                self.out.text(", ");
            }
            self.declaration(parameter, None);
            let Variable { storage, ty, .. } = shader.variables[parameter];
            self.needs_120 |= storage.is_output_parameter() && shader.types.as_array(ty).is_some();
        }
        self.out.byte(b')');
    }
}
