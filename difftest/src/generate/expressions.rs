//! Expressions of a given type.

use shaderlang::{Spec, Stage};

use super::names::Meaning;
use super::paths::Use;
use super::{Choice, Generator, Purpose, Reach};
use crate::program::{Base, Expr, FunctionId, Op, Scalar, Type};

impl Generator {
    /// Whether `=` and `==` take the type.
    pub(super) fn is_assignable(&self, ty: Type) -> bool {
        !self.program.holds(ty, &|part| part.is_sampler() || part.is_array() && !self.is_300())
    }

    /// Whether `?:` and the comma take the type.
    fn is_selectable(&self, ty: Type) -> bool {
        let is_forbidden =
            self.program.settings.spec == Spec::WebGl2 && (ty == Type::VOID || self.program.holds(ty, &Type::is_array));
        self.is_assignable(ty) && !is_forbidden
    }

    fn can_construct(&self, ty: Type) -> bool {
        if ty.is_array() {
            return self.is_300() && self.can_construct(Type::of(ty.base));
        }
        let Base::Struct(id) = ty.base else { return ty.is_basic() };
        self.is_assignable(ty)
            && self.visible().any(|meaning| meaning == Meaning::Struct(id))
            && self.program.fields(ty).iter().all(|field| self.can_make(field.ty))
    }

    pub(super) fn can_make(&self, ty: Type) -> bool {
        self.can_construct(ty) || !self.holders(ty, Use::Read).is_empty()
    }

    /// `can_make` must hold for the type.
    pub(super) fn expr(&mut self, ty: Type, depth: u32) -> Expr {
        let tries = if depth > 0 && self.chance(88) { 4 } else { 0 };
        (0..tries).find_map(|_| self.operation(ty, depth - 1)).unwrap_or_else(|| self.leaf(ty))
    }

    fn leaf(&mut self, ty: Type) -> Expr {
        if self.purpose == Purpose::Folding && self.stage == Stage::Fragment {
            return self.operand(ty);
        }
        if (!self.can_construct(ty) || self.chance(78))
            && let Some(path) = self.path(ty, Use::Read, 1)
        {
            return path;
        }
        let Some(scalar) = ty.scalar() else { return self.construct(ty, 0) };
        let count = if self.chance(70) && ty.components() <= 4 { ty.components() } else { 1 };
        let mut literals: Vec<Expr> = Vec::new();
        for _ in 0..count {
            let value = self.number(scalar);
            literals.push(self.literal(Type::vector(scalar, 1), value));
        }
        if ty.components() == 1 { literals.remove(0) } else { self.node(ty, Op::Construct, literals) }
    }

    /// One try at an operation on operands of that depth.
    pub(super) fn operation(&mut self, ty: Type, depth: u32) -> Option<Expr> {
        if self.favours_samplers && matches!(ty.base, Base::Vector(..)) && ty.is_basic() && self.chance(20) {
            return self.lookup_as(ty, depth);
        }
        match self.roll(Choice::Expression) {
            0..30 if ty == Type::BOOL => Some(self.condition(depth)),
            0..30 => self.arithmetic(ty, depth),
            30..34 if ty == Type::INT && self.is_300() => self.length(depth),
            30..48 if ty.is_basic() => self.built_in(ty, depth),
            30..58 => self.can_construct(ty).then(|| self.construct(ty, depth)),
            58..64 if self.is_selectable(ty) => {
                let operands = vec![self.expr(Type::BOOL, depth), self.expr(ty, depth), self.expr(ty, depth)];
                Some(self.node(ty, Op::Select, operands))
            }
            // Neither GLSL ES 3.00 nor glslang takes a comma in a constant expression.
            64..67 if self.is_300() && (self.reach != Reach::Anything || self.purpose == Purpose::Folding) => None,
            64..67 if self.purpose == Purpose::Mutation && self.reach == Reach::Constant => None,
            64..67 if self.is_selectable(ty) => {
                let (first, second) = (self.left_of_comma(depth), self.expr(ty, depth));
                Some(self.binary(ty, first, ",", second))
            }
            67..72 => {
                let operator = match ty.scalar()? {
                    Scalar::Bool => (ty == Type::BOOL).then_some("!")?,
                    _ if self.has_bit_operators(ty) && self.rng.bool() => "~",
                    _ => self.pick(&["-", "-", "-", "+"]),
                };
                let operand = self.expr(ty, depth);
                Some(self.node(ty, Op::Prefix(operator), vec![operand]))
            }
            72..78 if self.is_assignable(ty) => self.part_of_value(ty, depth),
            78..82 => self.path(ty, Use::Read, depth),
            82..89 if self.is_assignable(ty) => {
                self.path(ty, Use::Write, depth).map(|target| self.update(target, depth))
            }
            _ => self.call(Some(ty), depth),
        }
    }

    fn length(&mut self, depth: u32) -> Option<Expr> {
        let ty = (0..4).find_map(|_| Some(self.value_type()).filter(|&ty| ty.is_array() && self.can_make(ty)))?;
        let array = self.expr(ty, depth);
        Some(self.node(Type::INT, Op::Length, vec![array]))
    }

    fn left_of_comma(&mut self, depth: u32) -> Expr {
        let effect = self.effect(depth);
        if self.is_selectable(effect.ty) { effect } else { self.expr(Type::INT, depth) }
    }

    /// An expression whose value is dropped.
    pub(super) fn effect(&mut self, depth: u32) -> Expr {
        let effect = match self.rng.u32(..100) {
            0..25 => self.call(None, depth),
            25..33 if self.reach == Reach::Anything => {
                let (operator, condition) = (self.pick(&["&&", "||"]), self.expr(Type::BOOL, depth));
                let (effect, value) = (self.left_of_comma(depth.saturating_sub(1)), self.expr(Type::BOOL, 0));
                let right = self.binary(Type::BOOL, effect, ",", value);
                Some(self.binary(Type::BOOL, condition, operator, right))
            }
            33..40 => {
                let (condition, then) = (self.expr(Type::BOOL, depth), self.effect(depth.saturating_sub(1)));
                let otherwise = match then.ty {
                    ty if !self.is_selectable(ty) => None,
                    Type::VOID => self.call(Some(Type::VOID), depth),
                    ty => self.path(ty, Use::Write, depth).map(|target| self.update(target, depth)),
                };
                otherwise.map(|otherwise| self.node(then.ty, Op::Select, vec![condition, then, otherwise]))
            }
            _ => None,
        };
        effect.or_else(|| self.target(depth).map(|target| self.update(target, depth))).unwrap_or_else(|| {
            let ty = self.basic_type();
            self.expr(ty, depth)
        })
    }

    fn construct(&mut self, ty: Type, depth: u32) -> Expr {
        let mut types: Vec<Type> = self.program.fields(ty).iter().map(|field| field.ty).collect();
        types.extend(ty.length.iter().flat_map(|&length| vec![Type::of(ty.base); length]));
        let is_matrix = ty.is_matrix();
        let mut missing = if ty.is_basic() { ty.components() } else { 0 };
        while missing > 0 {
            let scalar = if self.chance(50) { ty.scalar() } else { self.basic_type().scalar() };
            let argument = match self.rng.u32(..10) {
                0 | 1 if is_matrix && types.is_empty() => self.matrix_type(&[2, 3, 4]),
                0 if !is_matrix => self.matrix_type(&[2, 3]),
                _ => Type::vector(scalar.unwrap_or(Scalar::Float), self.rng.usize(1..=4).max(missing / 3).min(4)),
            };
            let is_alone = types.is_empty() && if argument.is_matrix() { is_matrix } else { self.chance(15) };
            types.push(if is_alone && !argument.is_matrix() {
                Type::vector(scalar.unwrap_or(Scalar::Float), 1)
            } else {
                argument
            });
            missing = if is_alone { 0 } else { missing.saturating_sub(argument.components()) };
        }
        let depth = if types.len() > 2 { depth.min(1) } else { depth };
        let arguments = types.into_iter().map(|ty| self.expr(ty, depth)).collect();
        self.node(ty, Op::Construct, arguments)
    }

    /// A call to one of the shader's functions, with that result if one is named.
    fn call(&mut self, result: Option<Type>, depth: u32) -> Option<Expr> {
        let functions =
            self.visible().filter_map(|meaning| if let Meaning::Function(id) = meaning { Some(id) } else { None });
        let fits = |&id: &FunctionId| result.is_none_or(|ty| self.program.functions[id].result == ty);
        let id = self.pick_late(&functions.filter(fits).collect::<Vec<FunctionId>>())?;
        self.call_to(id, depth)
    }

    pub(super) fn call_to(&mut self, id: FunctionId, depth: u32) -> Option<Expr> {
        if self.reach != Reach::Anything {
            return None;
        }
        let mut arguments = Vec::new();
        for parameter in self.program.functions[id].parameters.clone() {
            let (ty, storage) = (self.program.variables[parameter].ty, self.program.variables[parameter].storage);
            arguments.push(match storage.copies_out() {
                true => self.path(ty, Use::Write, depth)?,
                false => self.can_make(ty).then(|| self.expr(ty, depth))?,
            });
        }
        Some(self.node(self.program.functions[id].result, Op::Call(id), arguments))
    }
}
