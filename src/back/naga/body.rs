//! The function in the making: its expressions, variables and blocks.

use naga::{
    BinaryOperator, Expression, Function, Literal, LocalVariable, MathFunction, Span, Statement, SwizzleComponent,
    UnaryOperator,
};

use super::types::{scalar, vector_size};
use super::{Lowering, Value};
use crate::base::limits;
use crate::ir::{ScalarKind, TypeId};

/// An expression whose text would have more nodes gets a name, which bounds how deep naga's writers recurse.
const HEAVIEST: u32 = 48;

#[derive(Default)]
pub(super) struct Body {
    pub function: Function,
    /// The innermost block.
    pub statements: Vec<Statement>,
    /// By expression, the nodes in its text.
    weights: Vec<u32>,
    /// The blocks, loops, switches and tests of loops around the innermost block.
    pub depth: usize,
    pub loops: usize,
    pub switches: usize,
    pub tests: usize,
    /// The loops so far, wherever they are.
    pub all_loops: usize,
}

impl Body {
    pub fn finish(self) -> Function {
        Function { body: naga::Block::from_vec(self.statements), ..self.function }
    }
}

pub(super) fn ends_in_jump(statements: &[Statement]) -> bool {
    use Statement::{Break, Continue, Kill, Return};
    matches!(statements.last(), Some(Break | Continue | Kill | Return { .. }))
}

impl Lowering<'_> {
    /// Adds an expression that no statement need emit.
    pub(super) fn leaf(&mut self, expression: Expression) -> Value {
        self.program.charge(1);
        self.body.weights.push(1);
        self.body.function.expressions.append(expression, Span::UNDEFINED)
    }

    /// Evaluates an expression here, and never names it: a pointer must not be named.
    pub(super) fn emit_unnamed(&mut self, expression: Expression, operands: &[Value]) -> Value {
        let value = self.leaf(expression);
        self.program.charge(operands.len() / 4);
        let weight: u32 = operands.iter().map(|operand| self.body.weights[operand.index()]).sum();
        self.body.weights[value.index()] += weight;
        let expressions = &self.body.function.expressions;
        match self.body.statements.last_mut() {
            Some(Statement::Emit(range)) if range.index_range().end as usize == value.index() => {
                *range = expressions.range_from(range.index_range().start as usize);
            }
            _ => self.body.statements.push(Statement::Emit(expressions.range_from(value.index()))),
        }
        value
    }

    pub(super) fn emit(&mut self, expression: Expression, operands: &[Value]) -> Value {
        let value = self.emit_unnamed(expression, operands);
        if self.body.weights[value.index()] > HEAVIEST {
            self.name(value, "part".to_owned());
        }
        value
    }

    pub(super) fn name(&mut self, value: Value, name: String) {
        self.body.weights[value.index()] = 1;
        self.body.function.named_expressions.insert(value, name);
    }

    pub(super) fn push(&mut self, statement: Statement) {
        self.program.charge(1);
        self.body.statements.push(statement);
    }

    /// Gives what `fill` adds as a block of its own.
    pub(super) fn nested<T>(&mut self, fill: impl FnOnce(&mut Self) -> T) -> (Vec<Statement>, T) {
        let outer = std::mem::take(&mut self.body.statements);
        self.body.depth += 1;
        self.program.fits(self.body.depth, limits::module::NESTING);
        let result = fill(self);
        self.body.depth -= 1;
        (std::mem::replace(&mut self.body.statements, outer), result)
    }

    pub(super) fn block(&mut self, fill: impl FnOnce(&mut Self)) -> Vec<Statement> {
        self.nested(fill).0
    }

    pub(super) fn branch(&mut self, condition: Value, accept: Vec<Statement>, reject: Vec<Statement>) {
        let [accept, reject] = [accept, reject].map(naga::Block::from_vec);
        self.push(Statement::If { condition, accept, reject });
    }

    /// `continuing` may use no value that `body` makes: naga's HLSL would evaluate it anew.
    pub(super) fn push_loop(&mut self, body: Vec<Statement>, continuing: Vec<Statement>, break_if: Option<Value>) {
        let [body, continuing] = [body, continuing].map(naga::Block::from_vec);
        self.body.all_loops += 1;
        self.push(Statement::Loop { body, continuing, break_if });
    }

    /// A pointer to a new variable of the function.
    pub(super) fn local(&mut self, name: Option<String>, ty: TypeId) -> Value {
        let ty = self.plain_type(ty);
        let handle = self.body.function.local_variables.append(LocalVariable { name, ty, init: None }, Span::UNDEFINED);
        self.leaf(Expression::LocalVariable(handle))
    }

    pub(super) fn temporary(&mut self, ty: TypeId) -> Value {
        self.local(None, ty)
    }

    pub(super) fn load(&mut self, pointer: Value) -> Value {
        self.emit_unnamed(Expression::Load { pointer }, &[])
    }

    pub(super) fn store(&mut self, pointer: Value, value: Value) {
        self.push(Statement::Store { pointer, value });
    }

    pub(super) fn float(&mut self, value: f32) -> Value {
        self.leaf(Expression::Literal(Literal::F32(value)))
    }

    pub(super) fn int(&mut self, value: i32) -> Value {
        self.leaf(Expression::Literal(Literal::I32(value)))
    }

    pub(super) fn uint(&mut self, value: u32) -> Value {
        self.leaf(Expression::Literal(Literal::U32(value)))
    }

    pub(super) fn bool(&mut self, value: bool) -> Value {
        self.leaf(Expression::Literal(Literal::Bool(value)))
    }

    pub(super) fn zero(&mut self, ty: TypeId) -> Value {
        let ty = self.plain_type(ty);
        self.leaf(Expression::ZeroValue(ty))
    }

    /// A member, element, column or component, of a value or of what a pointer points to.
    pub(super) fn part(&mut self, base: Value, index: usize) -> Value {
        self.emit_unnamed(Expression::AccessIndex { base, index: index as u32 }, &[base])
    }

    /// One component or more of a vector.
    pub(super) fn swizzle(&mut self, vector: Value, components: &[u8]) -> Value {
        if let [only] = components {
            return self.part(vector, usize::from(*only));
        }
        let pattern =
            [0, 1, 2, 3].map(|at| SwizzleComponent::from_index(components.get(at).map_or(0, |&it| it.into())));
        self.emit(Expression::Swizzle { size: vector_size(components.len()), vector, pattern }, &[vector])
    }

    /// The first `size` of a vector's `rows` components.
    pub(super) fn prefix(&mut self, vector: Value, rows: usize, size: usize) -> Value {
        if size == rows { vector } else { self.swizzle(vector, &[0, 1, 2, 3][..size]) }
    }

    pub(super) fn compose(&mut self, ty: TypeId, components: &[Value]) -> Value {
        let ty = self.plain_type(ty);
        self.emit(Expression::Compose { ty, components: components.to_vec() }, components)
    }

    /// A vector of `size` copies of a scalar, or the scalar if that is 1.
    pub(super) fn splat(&mut self, value: Value, size: usize) -> Value {
        if size == 1 { value } else { self.emit(Expression::Splat { size: vector_size(size), value }, &[value]) }
    }

    pub(super) fn floats(&mut self, value: f32, size: usize) -> Value {
        let value = self.float(value);
        self.splat(value, size)
    }

    pub(super) fn convert(&mut self, expr: Value, kind: ScalarKind) -> Value {
        self.emit(Expression::As { expr, target: scalar(kind) }, &[expr])
    }

    pub(super) fn bitcast(&mut self, expr: Value, ty: TypeId) -> Value {
        let ty = self.plain_type(ty);
        self.emit(Expression::Bitcast { expr, ty }, &[expr])
    }

    pub(super) fn unary(&mut self, op: UnaryOperator, expr: Value) -> Value {
        self.emit(Expression::Unary { op, expr }, &[expr])
    }

    pub(super) fn binary(&mut self, op: BinaryOperator, left: Value, right: Value) -> Value {
        self.emit(Expression::Binary { op, left, right }, &[left, right])
    }

    pub(super) fn select(&mut self, condition: Value, accept: Value, reject: Value) -> Value {
        self.emit(Expression::Select { condition, accept, reject }, &[condition, accept, reject])
    }

    pub(super) fn math(&mut self, fun: MathFunction, arguments: &[Value]) -> Value {
        let [arg1, arg2] = [1, 2].map(|index| arguments.get(index).copied());
        self.emit(Expression::Math { fun, arg: arguments[0], arg1, arg2, arg3: None }, arguments)
    }
}
