//! Expressions of a given type.

use shaderlang::Stage;

use super::names::Meaning;
use super::paths::Use;
use super::{Choice, Generator, Purpose, Reach, Role};
use crate::program::{Base, Expr, FunctionId, Op, Scalar, Storage, Type, VariableId};

impl Generator {
    /// Whether `=`, `==` and `?:` take the type.
    pub(super) fn is_assignable(&self, ty: Type) -> bool {
        !self.program.holds(ty, &|part| part.length.is_some() || part.is_sampler())
    }

    fn can_construct(&self, ty: Type) -> bool {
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
            return self.lookup(depth).map(|colour| self.node(ty, Op::Construct, vec![colour]));
        }
        match self.roll(Choice::Expression) {
            0..30 if ty == Type::BOOL => Some(self.condition(depth)),
            0..30 => self.arithmetic(ty, depth),
            30..48 => self.built_in(ty, depth),
            48..58 => self.can_construct(ty).then(|| self.construct(ty, depth)),
            58..64 if self.is_assignable(ty) => {
                let operands = vec![self.expr(Type::BOOL, depth), self.expr(ty, depth), self.expr(ty, depth)];
                Some(self.node(ty, Op::Select, operands))
            }
            // glslang takes no comma in a constant expression.
            64..67 if self.purpose == Purpose::Mutation && self.reach == Reach::Constant => None,
            64..67 if self.is_assignable(ty) => {
                let (first, second) = (self.effect(depth), self.expr(ty, depth));
                Some(self.binary(ty, first, ",", second))
            }
            67..72 => {
                let operator = match ty.scalar()? {
                    Scalar::Bool => (ty == Type::BOOL).then_some("!")?,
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

    /// An expression whose value is dropped.
    pub(super) fn effect(&mut self, depth: u32) -> Expr {
        let effect = match self.rng.u32(..100) {
            0..25 => self.call(None, depth),
            25..33 if self.reach == Reach::Anything => {
                let (operator, condition) = (self.pick(&["&&", "||"]), self.expr(Type::BOOL, depth));
                let (effect, value) = (self.effect(depth.saturating_sub(1)), self.expr(Type::BOOL, 0));
                let right = self.binary(Type::BOOL, effect, ",", value);
                Some(self.binary(Type::BOOL, condition, operator, right))
            }
            33..40 => {
                let (condition, then) = (self.expr(Type::BOOL, depth), self.effect(depth.saturating_sub(1)));
                let otherwise = match then.ty {
                    Type::VOID => self.call(Some(Type::VOID), depth),
                    ty if self.is_assignable(ty) => {
                        self.path(ty, Use::Write, depth).map(|target| self.update(target, depth))
                    }
                    _ => None,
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

    /// An assignment, increment or decrement.
    fn update(&mut self, target: Expr, depth: u32) -> Expr {
        let ty = target.ty;
        if matches!(ty.scalar(), None | Some(Scalar::Bool)) || self.chance(30) {
            let source = self.expr(ty, depth);
            return self.node(ty, Op::Assign("="), vec![target, source]);
        }
        if self.chance(28) {
            let operator = self.pick(&["++", "--"]);
            let op = if self.rng.bool() { Op::Prefix(operator) } else { Op::Postfix(operator) };
            return self.node(ty, op, vec![target]);
        }
        let operator = self.pick(&["+=", "+=", "-=", "*=", "*=", "/="]);
        let source = self.partner(ty, &operator[..1]);
        let source = self.expr(source, depth);
        self.node(ty, Op::Assign(operator), vec![target, source])
    }

    /// A type that gives `ty` when the operator joins it with `ty`.
    fn partner(&mut self, ty: Type, operator: &str) -> Type {
        match ty.base {
            Base::Vector(Scalar::Float, size @ 2..) if operator == "*" && self.chance(40) => {
                Type::of(Base::Matrix(size))
            }
            Base::Vector(scalar, _) if self.chance(30) => Type::vector(scalar, 1),
            // A matrix often holds a zero.
            Base::Matrix(_) if self.chance(if operator == "/" { 70 } else { 25 }) => Type::FLOAT,
            _ => ty,
        }
    }

    fn arithmetic(&mut self, ty: Type, depth: u32) -> Option<Expr> {
        ty.scalar().filter(|&scalar| scalar != Scalar::Bool)?;
        let operator = self.pick(&["+", "+", "-", "-", "*", "*", "*", "/"]);
        let mut types = [ty, self.partner(ty, operator)];
        self.rng.shuffle(&mut types);
        let [left, right] = types.map(|ty| self.expr(ty, depth));
        Some(self.binary(ty, left, operator, right))
    }

    fn condition(&mut self, depth: u32) -> Expr {
        let (operator, ty) = match self.rng.u32(..10) {
            0..4 => (self.pick(&["<", ">", "<=", ">="]), self.pick(&[Type::FLOAT, Type::INT])),
            4..6 => (self.pick(&["==", "!="]), self.value_type()),
            _ => (self.pick(&["&&", "&&", "||", "||", "^^"]), Type::BOOL),
        };
        let ty = if self.is_assignable(ty) && self.can_make(ty) { ty } else { Type::INT };
        let (left, right) = (self.expr(ty, depth), self.expr(ty, depth));
        self.binary(Type::BOOL, left, operator, right)
    }

    fn construct(&mut self, ty: Type, depth: u32) -> Expr {
        let mut types: Vec<Type> = self.program.fields(ty).iter().map(|field| field.ty).collect();
        let is_matrix = matches!(ty.base, Base::Matrix(_));
        let mut missing = if ty.is_basic() { ty.components() } else { 0 };
        while missing > 0 {
            let scalar = if self.chance(50) { ty.scalar() } else { self.basic_type().scalar() };
            let argument = match self.rng.u32(..10) {
                0 | 1 if is_matrix && types.is_empty() => Type::of(Base::Matrix(self.rng.usize(2..=4))),
                0 if !is_matrix => Type::of(Base::Matrix(self.rng.usize(2..=3))),
                _ => Type::vector(scalar.unwrap_or(Scalar::Float), self.rng.usize(1..=4).max(missing / 3).min(4)),
            };
            let is_alone =
                types.is_empty() && if matches!(argument.base, Base::Matrix(_)) { is_matrix } else { self.chance(15) };
            types.push(if is_alone && !matches!(argument.base, Base::Matrix(_)) {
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

    /// A pinned constant expression of this value, which is whole for an `int`.
    pub(super) fn known(&mut self, scalar: Scalar, value: f32) -> Expr {
        let ty = Type::vector(scalar, 1);
        let known = |id: VariableId| if let Role::Known(known) = self.roles[id] { Some((id, known)) } else { None };
        let constant = self.pick_late(&self.visible_variables().filter_map(known).collect::<Vec<(VariableId, i32)>>());
        let expr = match (self.rng.u32(..24), constant) {
            (0..3, Some((id, known))) if scalar == Scalar::Int => {
                let (name, rest) = (self.name_of(id), self.literal(ty, known as f32 - value));
                if known as f32 == value { name } else { self.binary(ty, name, "-", rest) }
            }
            (3, _) => {
                let (left, right) = (self.known(scalar, value * 2.0), self.literal(ty, 2.0));
                self.binary(ty, left, "/", right)
            }
            (4, _) if scalar == Scalar::Int => {
                let float = self.literal(Type::FLOAT, value + 0.75_f32.copysign(value));
                self.node(ty, Op::Construct, vec![float])
            }
            (5, _) => {
                let components = vec![self.literal(ty, 7.0), self.known(scalar, value)];
                let vector = self.node(Type::vector(scalar, 2), Op::Construct, components);
                self.node(ty, Op::Swizzle(vec![1]), vec![vector])
            }
            (6, _) => {
                let operands = vec![self.literal(Type::BOOL, 0.0), self.literal(ty, 9.0), self.known(scalar, value)];
                self.node(ty, Op::Select, operands)
            }
            (7, _) => {
                let operands = vec![self.literal(Type::FLOAT, value - 1.0), self.literal(Type::FLOAT, value)];
                let lesser = self.node(Type::FLOAT, Op::BuiltIn("min"), operands);
                let (converted, one) = (self.node(ty, Op::Construct, vec![lesser]), self.literal(ty, 1.0));
                self.binary(ty, converted, "+", one)
            }
            _ => self.literal(ty, value),
        };
        expr.pin()
    }

    /// A new uniform, for [`Purpose::Folding`].
    fn operand(&mut self, ty: Type) -> Expr {
        let id = self.variable(&format!("u{}", self.roles.len()), ty, Storage::Uniform, Role::ReadOnly);
        self.program.variables[id].input = self.input(ty);
        let declaration = self.declare(id, None);
        self.operands.push(declaration);
        self.name_of(id)
    }
}
