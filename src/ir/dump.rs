//! The IR as text: a node to a line, after its string and line, indented by its depth.

use std::fmt::{Arguments, Write};

use super::*;
use crate::api::Precision;
use crate::base::limits::{self, Limit};
use crate::base::source::{Location, Source};

/// A deeper node gives its depth as a number, so that a long chain takes linear space.
const DEEPEST_INDENT: usize = 64;

/// Adds a line about `pos` to a dump, unless that makes the dump too long.
pub(crate) fn dump_line(out: &mut String, source: &Source, pos: Pos, text: Arguments<'_>) -> Result<(), Limit> {
    let Location { string, line } = source.locate(pos);
    // Writing to a `String` cannot fail.
    let _ = writeln!(out, "{string}:{line}: {text}");
    if out.len() > limits::OUTPUT_BYTES.max { Err(limits::OUTPUT_BYTES) } else { Ok(()) }
}

impl Shader {
    /// Adds the whole tree to `out`.
    pub fn dump(&self, source: &Source, out: &mut String) -> Result<(), Limit> {
        let (stmt_roles, expr_roles) = (vec![""; self.stmts.len()], vec![""; self.exprs.len()]);
        let mut dump = Dump { shader: self, source, out, stmt_roles, expr_roles };
        let mut walk = Walk::default();
        walk.start_block(self.summary.globals);
        while let Some(visit) = walk.next(self) {
            match visit {
                Visit::Enter(Node::Stmt(id)) => dump.stmt(id, walk.depth() - 1)?,
                Visit::Enter(Node::Expr(id)) => dump.expr(id, walk.depth() - 1)?,
                Visit::Leave(_) => {}
            }
        }
        Ok(())
    }
}

struct Dump<'a> {
    shader: &'a Shader,
    source: &'a Source,
    out: &'a mut String,
    /// What each part of an `if` or a loop is to it.
    stmt_roles: Vec<&'static str>,
    expr_roles: Vec<&'static str>,
}

impl Dump<'_> {
    fn line(&mut self, pos: Pos, depth: usize, role: &str, text: &str) -> Result<(), Limit> {
        let indent = "  ".repeat(depth.min(DEEPEST_INDENT));
        let number = if depth > DEEPEST_INDENT { format!("[{depth}] ") } else { String::new() };
        dump_line(self.out, self.source, pos, format_args!("{indent}{number}{role}{text}"))
    }

    fn stmt(&mut self, id: StmtId, depth: usize) -> Result<(), Limit> {
        let (shader, Stmt { kind, pos }) = (self.shader, self.shader.stmts[id]);
        self.line(pos, depth, self.stmt_roles[id.index()], &describe_stmt(shader, kind))?;
        match kind {
            StmtKind::Struct(id) => {
                for field in &shader.types.fields[shader.types.structs[id].fields] {
                    let text = typed(shader, shader.names.text(field.name), field.precision, field.ty);
                    self.line(field.pos, depth + 1, "field ", &text)?;
                }
            }
            StmtKind::Function(id) => {
                for &parameter in &shader.parameters[shader.functions[id].parameters] {
                    self.line(shader.variables[parameter].pos, depth + 1, "", &describe_variable(shader, parameter))?;
                }
            }
            StmtKind::If { arms, otherwise } => {
                for (index, arm) in shader.arms[arms].iter().enumerate() {
                    self.expr_roles[arm.condition.index()] = if index == 0 { "test: " } else { "else test: " };
                    self.set_role(arm.body, "then: ");
                }
                self.set_role(otherwise, "else: ");
            }
            StmtKind::Loop(id) => {
                let Loop { init, start_test, body, step, end_test, .. } = shader.loops[id];
                for test in [start_test, end_test].into_iter().flatten() {
                    self.set_role(test.before, "test: ");
                    self.expr_roles[test.condition.index()] = "test: ";
                }
                self.set_role(init, "init: ");
                self.set_role(step, "step: ");
                self.set_role(body, "body: ");
            }
            _ => {}
        }
        Ok(())
    }

    fn set_role(&mut self, block: Block, role: &'static str) {
        block.ids().for_each(|id| self.stmt_roles[id.index()] = role);
    }

    fn expr(&mut self, id: ExprId, depth: usize) -> Result<(), Limit> {
        let Expr { ty, precision, pos, .. } = self.shader.exprs[id];
        let text = typed(self.shader, &describe_expr(self.shader, id), precision, ty);
        self.line(pos, depth, self.expr_roles[id.index()], &text)
    }
}

fn typed(shader: &Shader, text: &str, precision: Option<Precision>, ty: TypeId) -> String {
    match precision {
        Some(precision) => format!("{text} : {} {}", precision.keyword(), shader.type_name(ty)),
        None => format!("{text} : {}", shader.type_name(ty)),
    }
}

fn describe_variable(shader: &Shader, id: VariableId) -> String {
    let Variable { storage, precision, ty, invariant, .. } = shader.variables[id];
    let storage = match storage {
        Storage::Local => "local",
        Storage::Global | Storage::BuiltIn(_) => "global",
        Storage::Const => "const",
        Storage::Attribute => "attribute",
        Storage::Uniform => "uniform",
        Storage::Block => "block",
        Storage::FragmentOutput => "output",
        Storage::Varying if invariant => "invariant varying",
        Storage::Varying => "varying",
        Storage::In => "in",
        Storage::ConstIn => "const in",
        Storage::Out => "out",
        Storage::InOut => "inout",
    };
    typed(shader, &format!("{storage} {}", shader.variable_name(id)), precision, ty)
}

fn describe_stmt(shader: &Shader, kind: StmtKind) -> String {
    let function = |what: &str, id: FunctionId| {
        let Function { name, return_precision, return_type, .. } = shader.functions[id];
        typed(shader, &format!("{what} {}", shader.names.text(name)), return_precision, return_type)
    };
    let word = match kind {
        StmtKind::Declare { variable, .. } => return describe_variable(shader, variable),
        StmtKind::Struct(id) => return format!("struct {}", shader.type_name(shader.types.structs[id].ty)),
        StmtKind::Invariant(variable) => return format!("invariant {}", shader.variable_name(variable)),
        StmtKind::Prototype(id) => return function("prototype", id),
        StmtKind::Function(id) => return function("function", id),
        StmtKind::Expr(_) => "expression",
        StmtKind::Block(_) | StmtKind::Sequence(_) => "block",
        StmtKind::If { .. } => "if",
        StmtKind::Switch { .. } => "switch",
        StmtKind::Case(Some((kind, value))) => return format!("case {}", describe_scalar(kind, value)),
        StmtKind::Case(None) => "default",
        StmtKind::Loop(id) => shader.loops[id].keyword.text(),
        StmtKind::Return(_) => "return",
        StmtKind::Break => "break",
        StmtKind::Continue => "continue",
        StmtKind::Discard => "discard",
        StmtKind::DefaultPrecision => "precision",
        StmtKind::EmptyDeclaration => "empty declaration",
    };
    word.to_owned()
}

fn describe_expr(shader: &Shader, id: ExprId) -> String {
    match shader.exprs[id].kind {
        ExprKind::Constant { name: None, .. } => describe_constant(shader, id),
        ExprKind::Constant { name: Some(name), .. } => {
            format!("{} = {}", shader.variable_name(name), describe_constant(shader, id))
        }
        ExprKind::Variable(variable) => shader.variable_name(variable).to_owned(),
        ExprKind::Unary(op, _) => format!("{} {}", if op.is_postfix() { "postfix" } else { "prefix" }, op.text()),
        ExprKind::Binary(op, ..) => op.text().to_owned(),
        ExprKind::Assign(op, ..) => format!("{}=", op.map_or("", BinaryOp::text)),
        ExprKind::Conditional(..) => "?:".to_owned(),
        ExprKind::Index(..) => "[]".to_owned(),
        ExprKind::Field(_, field) => format!(".{}", shader.names.text(shader.types.fields[field].name)),
        ExprKind::Swizzle(_, swizzle) => {
            let letters = swizzle.components().iter().map(|&component| ['x', 'y', 'z', 'w'][usize::from(component)]);
            std::iter::once('.').chain(letters).collect()
        }
        ExprKind::Helper(helper, _) => format!("helper {helper:?}"),
        ExprKind::Construct(_) => "construct".to_owned(),
        ExprKind::BuiltIn(function, _) => format!("built-in {}", function.name()),
        ExprKind::Call(function, _) => format!("call {}", shader.names.text(shader.functions[function].name)),
    }
}

fn describe_constant(shader: &Shader, id: ExprId) -> String {
    let kind = shader.exprs[id].ty.scalar_kind().unwrap_or(ScalarKind::Float);
    let spell = |&scalar: &Scalar| describe_scalar(kind, scalar);
    shader.constant_value(id).unwrap_or_default().iter().map(spell).collect::<Vec<String>>().join(", ")
}

fn describe_scalar(kind: ScalarKind, scalar: Scalar) -> String {
    match kind {
        ScalarKind::Float => zmij::Buffer::new().format(scalar.float()).to_owned(),
        ScalarKind::Int => scalar.int().to_string(),
        ScalarKind::Uint => format!("{}u", scalar.uint()),
        ScalarKind::Bool => scalar.bool().to_string(),
    }
}
