//! Types, declarations and signatures.

use shaderlang::Stage;

use super::expressions::{ASSIGN, SELECT};
use super::{Dialect, Printer};
use crate::program::{Base, Declaration, Field, FunctionId, Sampler, Storage, Type, UniformBlock, Variable};

fn suffix(length: Option<usize>) -> String {
    length.map(|length| format!("[{length}]")).unwrap_or_default()
}

impl Printer<'_> {
    pub(super) fn base_name(&self, base: Base) -> String {
        match base {
            Base::Void => "void".into(),
            Base::Vector(scalar, 1) => ["float", "int", "bool", "uint"][scalar as usize].into(),
            Base::Vector(scalar, size) => format!("{}vec{size}", scalar.prefix()),
            Base::Matrix(columns, rows) if columns == rows => format!("mat{columns}"),
            Base::Matrix(columns, rows) => format!("mat{columns}x{rows}"),
            Base::Sampler(sampler @ Sampler(image, scalar)) => {
                let (prefix, last) = if sampler.is_shadow() { ("", "Shadow") } else { (scalar.prefix(), "") };
                format!("{prefix}sampler{}{last}", ["2D", "Cube", "3D", "2DArray"][image as usize])
            }
            Base::Struct(id) => self.program.structs[id].name.clone(),
        }
    }

    pub(super) fn type_name(&self, ty: Type) -> String {
        self.base_name(ty.base) + &suffix(ty.length)
    }

    /// In GLSL ES 3.00, some styles put an array's length on its type.
    fn typed_name(&self, ty: Type, name: &str, style: usize) -> String {
        if self.program.settings.is_300() && style % 3 == 1 {
            format!("{} {name}", self.type_name(ty))
        } else {
            format!("{} {name}{}", self.base_name(ty.base), suffix(ty.length))
        }
    }

    fn field(&self, Field { name, ty, precision }: &Field) -> String {
        format!("{precision}{}; ", self.typed_name(*ty, name, name.len()))
    }

    fn qualifiers(&self, declaration: &Declaration) -> String {
        let is_300 = self.program.settings.is_300();
        let storage = match declaration.storage {
            Storage::Const => "const ",
            Storage::Uniform => "uniform ",
            Storage::Attribute if !is_300 => "attribute ",
            Storage::Varying if !is_300 => "varying ",
            Storage::Varying if self.stage == Stage::Vertex => "out ",
            Storage::Attribute | Storage::Varying => "in ",
            Storage::Output => "out ",
            _ => "",
        };
        let location =
            declaration.declarators.first().and_then(|first| self.program.variables[first.variable].location);
        let layout = location.map(|location| format!("layout(location = {location}) ")).unwrap_or_default();
        let invariant = if declaration.invariant { "invariant " } else { "" };
        format!("{layout}{invariant}{}{storage}{}", declaration.interpolation, declaration.precision)
    }

    pub(super) fn declaration(&mut self, declaration: &Declaration, style: u8) -> String {
        let (program, mut ty) = (self.program, self.base_name(declaration.base));
        if declaration.defines {
            let fields = program.fields(Type::of(declaration.base)).iter().map(|field| self.field(field));
            ty = format!("struct {ty} {{ {}}}", fields.collect::<String>());
        }
        let style = if program.settings.is_300() { style % 6 } else { 0 };
        let mut declarators = Vec::new();
        for declarator in &declaration.declarators {
            let mut text = format!(" {}", program.variables[declarator.variable].name);
            if let Some(length) = &declarator.length {
                let is_inferred = style >= 4 && declarator.initialiser.is_some();
                let brackets = if is_inferred { "[]".into() } else { format!("[{}]", self.expr(length, SELECT)) };
                *(if style % 2 == 1 && declaration.declarators.len() == 1 { &mut ty } else { &mut text }) += &brackets;
            }
            if let Some(initialiser) = &declarator.initialiser {
                text += &format!(" = {}", self.expr(initialiser, ASSIGN));
            }
            declarators.push(text);
        }
        format!("{}{ty}{};", self.qualifiers(declaration), declarators.join(","))
    }

    pub(super) fn uniform_block(
        &self,
        UniformBlock { layout, name, instance, length, members, .. }: &UniformBlock,
    ) -> String {
        let members: String =
            members.iter().map(|each| format!("{}{}", each.qualifiers, self.field(&each.field))).collect();
        format!("{layout}uniform {name} {{ {members}}} {instance}{};", suffix(*length))
    }

    pub(super) fn signature(&self, id: FunctionId, style: u8) -> String {
        let function = &self.program.functions[id];
        let parameter = |&id: &usize| {
            let Variable { name, ty, storage, precision, .. } = &self.program.variables[id];
            let qualifiers = if let Storage::Parameter(qualifiers) = storage { qualifiers } else { "" };
            let name = if name.is_empty() && self.dialect != Dialect::Library { &format!("unnamed{id}") } else { name };
            format!("{qualifiers}{precision}{}", self.typed_name(*ty, name, style.into()))
        };
        let parameters: Vec<String> = function.parameters.iter().map(parameter).collect();
        let list = if parameters.is_empty() && style % 4 == 1 { "void".into() } else { parameters.join(", ") };
        format!("{}{} {}({list})", function.precision, self.type_name(function.result), function.name)
    }
}
