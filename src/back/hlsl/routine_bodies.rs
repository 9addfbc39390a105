//! The definitions of routines.
//!
//! A routine's name ends in its number, so none is overloaded. It has no `_`, so it cannot hold a
//! name of the interface, which one host replaces even inside a longer word.

use super::Printer;
use super::routines::{ArgumentTypes, Routine};
use crate::ir::{ScalarKind, StructId, TypeId};

/// The name that the other outputs give [`Routine::IntClamp`], and the one exception to the rule.
const INT_CLAMP: &str = "webgl_int_clamp";

impl Printer<'_> {
    pub(super) fn routine_name(&mut self, index: usize) {
        let stem = match self.scratch.routines.all()[index] {
            Routine::IntClamp if !self.holds_global_name(INT_CLAMP) => return self.out.text(INT_CLAMP),
            Routine::IntClamp => "bound",
            Routine::Mod(..) => "mod",
            Routine::Quotient(..) => "quotient",
            Routine::NonZero(_) => "nonZero",
            Routine::Angle(_) => "angle",
            Routine::FaceForward(_) => "faceForward",
            Routine::NoDerivative(_) => "noDerivative",
            Routine::Store(_) => "store",
            Routine::Load(_) => "load",
            Routine::Equal(_) => "equal",
            Routine::Make(_) | Routine::Construct(..) => "make",
            Routine::Lookup(_) => "lookup",
        };
        self.out.text(stem);
        self.out.unsigned(index as u32);
    }

    /// Whether some global is written as a part of `word`.
    #[cold]
    fn holds_global_name(&self, word: &str) -> bool {
        let tails = word.match_indices('_').map(|(underscore, _)| &word[underscore + 1..]);
        let mut names = tails.flat_map(|tail| (1..=tail.len()).filter_map(|len| self.shader.names.get(&tail[..len])));
        names.any(|name| self.scratch.names.is_global(name))
    }

    pub(super) fn routines(&mut self) {
        for index in (0..self.scratch.routines.all().len()).rev() {
            self.start_section();
            self.define(index, self.scratch.routines.all()[index]);
            self.out.text("}\n\n");
        }
    }

    /// All of a definition but its last brace.
    fn define(&mut self, index: usize, routine: Routine) {
        match routine {
            Routine::IntClamp => {
                self.signature(index, TypeId::INT, &mut [TypeId::INT; 3].into_iter());
                self.out.text("    return x0 < x1 ? x1 : x0 > x2 ? x2 : x0;\n");
            }
            Routine::Mod(ty, divisor) => {
                self.signature(index, ty, &mut [ty, divisor].into_iter());
                self.out.text("    return x0 - x1 * floor(x0 / x1);\n");
            }
            Routine::Quotient(ty, dividend, divisor) => {
                // The product with a reciprocal can fall just short of a whole number.
                self.signature(index, ty, &mut [dividend, divisor].into_iter());
                self.out.text("    return ");
                self.cast_to(ty);
                self.out.text("((x0 + 0.5 * sign(x0)) / x1);\n");
            }
            Routine::NonZero(ty) => {
                self.signature(index, ty, &mut [ty].into_iter());
                self.out.text("    return x0 + ");
                self.cast_to(ty);
                // The square of the float is still normal.
                let is_int = ty.scalar_kind() == Some(ScalarKind::Int);
                self.out.text(if is_int { "(x0 == 0);\n" } else { "(x0 == 0.0) * 1e-18;\n" });
            }
            Routine::Angle(ty) => {
                // `atan2(0, 0)` is NaN, and `atan2(0, 1)` is the 0 that is wanted.
                self.signature(index, ty, &mut [ty; 2].into_iter());
                self.out.text("    return atan2(x0, x1 + step(abs(x0) + abs(x1), 0.0));\n");
            }
            Routine::FaceForward(ty) => {
                self.signature(index, ty, &mut [ty; 3].into_iter());
                self.out.text("    return dot(x2, x1) < 0.0 ? x0 : -x0;\n");
            }
            Routine::NoDerivative(ty) => {
                self.signature(index, ty, &mut [ty].into_iter());
                self.out.text("    return ");
                self.cast_to(ty);
                self.out.text("0;\n");
            }
            Routine::Store(ty) => self.store(index, ty),
            Routine::Load(ty) => self.load(index, ty),
            Routine::Equal(id) => self.equal(index, id),
            Routine::Make(id) => self.make(index, id),
            Routine::Construct(ty, arguments) => self.construct(index, ty, &arguments),
            Routine::Lookup(lookup) => self.lookup(index, lookup),
        }
    }

    /// A definition up to its body. The parameters are `x0`, `x1` and so on.
    pub(super) fn signature(&mut self, index: usize, result: TypeId, parameters: &mut dyn Iterator<Item = TypeId>) {
        self.declarator(result, |printer| printer.routine_name(index));
        self.out.byte(b'(');
        for (position, ty) in parameters.enumerate() {
            if position > 0 {
                self.out.text(", ");
            }
            self.declarator(ty, |printer| printer.routine_parameter(position));
            if self.is_pair(ty) {
                self.out.text(", SamplerState state");
            }
        }
        self.out.text(")\n{\n");
    }

    fn routine_parameter(&mut self, position: usize) {
        self.out.byte(b'x');
        self.out.unsigned(position as u32);
    }

    fn store(&mut self, index: usize, ty: TypeId) {
        let (element, length) = self.shader.types.indexed(ty).unwrap_or((ty, 0));
        self.out.text("void ");
        self.routine_name(index);
        self.out.text("(inout ");
        self.declarator(ty, |printer| printer.out.text("whole"));
        self.out.text(", int index, ");
        self.type_name(element);
        self.out.text(" part)\n{\n");
        if !ty.is_primitive() {
            return self.for_each_element(length, "if (index == i) whole[i] = part;\n");
        }
        for position in 0..length {
            self.out.text("    if (index == ");
            self.out.unsigned(position);
            self.out.text(") whole");
            self.subscript(position);
            self.out.text(" = part;\n");
        }
    }

    fn load(&mut self, index: usize, ty: TypeId) {
        let (element, length) = self.shader.types.indexed(ty).unwrap_or((ty, 0));
        self.signature(index, element, &mut [ty, TypeId::INT].into_iter());
        self.out.text("    ");
        self.type_name(element);
        self.out.text(" part = x0[0];\n");
        self.for_each_element(length, "if (x1 == i) part = x0[i];\n    return part;\n");
    }

    fn for_each_element(&mut self, length: u32, statement: &str) {
        self.out.text("    [unroll] for (int i = 0; i < ");
        self.out.unsigned(length);
        self.out.text("; i++) ");
        self.out.text(statement);
    }

    fn equal(&mut self, index: usize, id: StructId) {
        let types = &self.shader.types;
        self.signature(index, TypeId::BOOL, &mut [types.structs[id].ty; 2].into_iter());
        for (position, field) in types.fields[types.structs[id].fields].iter().enumerate() {
            self.out.text(if position == 0 { "    return " } else { "\n        && " });
            let inner = types.as_struct(field.ty).map(|inner| self.scratch.routines.request_equality(inner, types));
            match inner {
                Some(routine) => self.routine_name(routine),
                None if field.ty.is_scalar() => {}
                None => self.out.text("all"),
            }
            self.out.text("(x0.");
            self.name(0, field.name);
            self.out.text(if inner.is_some() { ", x1." } else { " == x1." });
            self.name(0, field.name);
            self.out.byte(b')');
        }
        self.out.text(";\n");
    }

    fn make(&mut self, index: usize, id: StructId) {
        let definition = &self.shader.types.structs[id];
        let fields = &self.shader.types.fields[definition.fields];
        self.signature(index, definition.ty, &mut fields.iter().map(|field| field.ty));
        self.out.text("    ");
        self.type_name(definition.ty);
        // The zero is for the padding.
        self.out.text(" made = ");
        self.cast_to(definition.ty);
        self.out.text("0;\n");
        for (position, field) in fields.iter().enumerate() {
            self.out.text("    made.");
            self.name(0, field.name);
            self.out.text(" = ");
            self.routine_parameter(position);
            self.out.text(";\n");
        }
        self.out.text("    return made;\n");
    }

    fn construct(&mut self, index: usize, ty: TypeId, arguments: &ArgumentTypes) {
        self.signature(index, ty, &mut arguments.iter());
        self.out.text("    return ");
        self.type_name(ty);
        let lone = arguments.iter().next().filter(|_| arguments.iter().len() == 1 && ty.is_matrix());
        let mut components = arguments
            .iter()
            .enumerate()
            .flat_map(|(position, from)| (0..from.components()).map(move |component| (position, from, component)));
        for wanted in 0..ty.components() {
            self.out.text(if wanted == 0 { "(" } else { ", " });
            let (column, row) = (wanted / ty.rows(), wanted % ty.rows());
            // A lone scalar is a diagonal, and a lone matrix a corner of the identity.
            let given = match lone {
                Some(from) if from.is_scalar() => (column == row).then_some((0, from, 0)),
                Some(from) if from.is_matrix() => {
                    (column.max(row) < from.rows()).then_some((0, from, column * from.rows() + row))
                }
                _ => components.next(),
            };
            match given {
                Some((position, from, component)) => self.component(position, from, component, ty.scalar_kind()),
                None => self.out.text(if column == row { "1.0" } else { "0.0" }),
            }
        }
        self.out.text(");\n");
    }

    /// One scalar of a parameter, converted to `wanted`.
    fn component(&mut self, position: usize, from: TypeId, component: usize, wanted: Option<ScalarKind>) {
        if let Some(kind) = wanted.filter(|_| wanted != from.scalar_kind()) {
            self.cast_to(TypeId::vector(kind, 1));
        }
        self.routine_parameter(position);
        if from.is_matrix() {
            self.subscript((component / from.rows()) as u32);
        }
        if !from.is_scalar() {
            self.subscript((component % from.rows()) as u32);
        }
    }
}
