//! The dependency graph of `main` and the global initialisers.
//!
//! Its nodes are variables and guarded places. Each mention of a variable is one edge, to the nearest
//! assignment and the nearest guarded place around it. An assignment stands for its target in the
//! expression around it, and a place passes its value to the next place out, so the graph is linear.

use std::iter;

use crate::base::arena::refill;
use crate::base::arena::{Arena, Id};
use crate::base::limits::Limit;
use crate::base::source::{Pos, Source};
use crate::ir::{
    self, BinaryOp, BuiltInVariable, ExprId, ExprKind, Node, Shader, StmtId, StmtKind, Storage, VariableId, Visit, Walk,
};
use crate::lang::{Action, Level};

/// A place where a value decides how long the shader takes.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(in crate::validate) enum Guard {
    #[error("the condition of an 'if'")]
    If,
    #[error("the condition of a '?:'")]
    Conditional,
    #[error("the selector of a 'switch'")]
    Switch,
    #[error("the condition of a loop")]
    Loop,
    #[error("the left operand of '{}'", .0.text())]
    ShortCircuit(BinaryOp),
    #[error("the coordinate of a texture lookup")]
    Coordinate,
    #[error("the bias of a texture lookup")]
    Bias,
    #[error("the level or a gradient of a texture lookup")]
    Level,
}

#[derive(Clone, Copy)]
struct Place {
    guard: Guard,
    pos: Pos,
    outer: Option<Id<Place>>,
    tainted_by: Option<Id<Edge>>,
}

/// Where an expression's value goes.
#[derive(Clone, Copy, Default)]
struct Destination {
    variable: Option<VariableId>,
    place: Option<Id<Place>>,
}

#[derive(Clone, Copy)]
struct Edge {
    from: VariableId,
    to: Destination,
    pos: Pos,
    /// Whether the variable is read for a sampler that it is or holds. Taint starts at such edges.
    carries_sampler: bool,
    /// The edge before this one from the same variable.
    previous: Option<Id<Edge>>,
}

#[derive(Clone, Copy, Default)]
struct VariableNode {
    last_edge: Option<Id<Edge>>,
    tainted_by: Option<Id<Edge>>,
}

/// An expression that is still to be added.
struct Pending {
    expr: ExprId,
    to: Destination,
    /// Whether its user is a sampler, or is read for one.
    for_sampler: bool,
}

#[derive(Default)]
pub(in crate::validate) struct Graph {
    variables: Vec<VariableNode>,
    places: Arena<Place>,
    edges: Arena<Edge>,
    /// The edges that carry taint, nearest to a sampler first.
    tainted: Vec<Id<Edge>>,
    pending: Vec<Pending>,
    walk: Walk,
}

impl Graph {
    pub fn build(&mut self, shader: &Shader) {
        refill(&mut self.variables, shader.variables.len(), VariableNode::default());
        self.places.clear();
        self.edges.clear();
        self.walk.start_block(shader.summary.globals);
        while let Some(visit) = self.walk.next(shader) {
            match visit {
                Visit::Enter(Node::Stmt(id)) => self.add_stmt(shader, id),
                Visit::Enter(Node::Expr(_)) => self.walk.skip_children(),
                Visit::Leave(_) => {}
            }
        }
    }

    /// Adds the statement's own expressions.
    fn add_stmt(&mut self, shader: &Shader, id: StmtId) {
        match shader.stmts[id].kind {
            StmtKind::Function(function) if Some(function) != shader.summary.main => self.walk.skip_children(),
            StmtKind::Expr(expr) | StmtKind::Return(Some(expr)) => self.add_expr(shader, expr, Destination::default()),
            StmtKind::Declare { variable, init: Some(init), .. } => {
                self.add_expr(shader, init, Destination { variable: Some(variable), place: None });
            }
            StmtKind::If { arms, .. } => {
                shader.arms[arms].iter().for_each(|arm| self.add_condition(shader, arm.condition, Guard::If));
            }
            StmtKind::Switch { selector, .. } => self.add_condition(shader, selector, Guard::Switch),
            StmtKind::Loop(id) => {
                for test in [shader.loops[id].start_test, shader.loops[id].end_test].into_iter().flatten() {
                    self.add_condition(shader, test.condition, Guard::Loop);
                }
            }
            _ => {}
        }
    }

    fn add_condition(&mut self, shader: &Shader, condition: ExprId, guard: Guard) {
        let to = self.add_place(guard, shader.exprs[condition].pos, Destination::default());
        self.add_expr(shader, condition, to);
    }

    fn add_place(&mut self, guard: Guard, pos: Pos, outer: Destination) -> Destination {
        Destination {
            place: Some(self.places.push(Place { guard, pos, outer: outer.place, tainted_by: None })),
            ..outer
        }
    }

    fn add_expr(&mut self, shader: &Shader, expr: ExprId, to: Destination) {
        self.pending.push(Pending { expr, to, for_sampler: false });
        while let Some(Pending { expr, to, for_sampler }) = self.pending.pop() {
            let ir::Expr { kind, ty, pos, .. } = shader.exprs[expr];
            // The other fields of a struct that holds a sampler are clean.
            let for_sampler = ty.is_sampler() || for_sampler && shader.types.contents(ty).has_sampler;
            if let ExprKind::Variable(from) = kind {
                let from = node_of(shader, from);
                let previous = self.variables[from.index()].last_edge.replace(self.edges.next_id());
                self.edges.push(Edge { from, to, pos, carries_sampler: for_sampler, previous });
            }
            let first = self.pending.len();
            for (index, operand) in (0..).map_while(|index| shader.operand(kind, index)).enumerate() {
                let to = match (target_of(shader, kind, index), guard(kind, index)) {
                    (Some(target), _) => Destination {
                        variable: shader.root_variable(target).map(|id| node_of(shader, id)),
                        place: None,
                    },
                    (_, Some(guard)) => self.add_place(guard, shader.exprs[operand].pos, to),
                    _ => to,
                };
                self.pending.push(Pending { expr: operand, to, for_sampler });
            }
            self.pending[first..].reverse();
        }
    }

    /// Marks all that a sampler leads to, breadth first so that each mark lies on a shortest path.
    pub fn spread_taint(&mut self) {
        self.tainted.clear();
        self.tainted.extend(self.edges.all().ids().filter(|&edge| self.edges[edge].carries_sampler));
        let mut done = 0;
        while let Some(&edge) = self.tainted.get(done) {
            done += 1;
            let Destination { variable, mut place } = self.edges[edge].to;
            while let Some(id) = place.filter(|&id| self.places[id].tainted_by.is_none()) {
                self.places[id].tainted_by = Some(edge);
                place = self.places[id].outer;
            }
            if let Some(node) = variable.map(|variable| &mut self.variables[variable.index()])
                && node.tainted_by.is_none()
            {
                node.tainted_by = Some(edge);
                self.tainted.extend(iter::successors(node.last_edge, |&edge| self.edges[edge].previous));
            }
        }
    }

    /// Each tainted place, with the variables that lead to it from a sampler.
    pub fn tainted_places(&self) -> impl Iterator<Item = (Guard, Pos, Vec<VariableId>)> {
        self.places.items().iter().filter_map(|place| {
            let edges = iter::successors(Some(&self.edges[place.tainted_by?]), |edge| {
                let earlier = self.variables[edge.from.index()].tainted_by.filter(|_| !edge.carries_sampler)?;
                Some(&self.edges[earlier])
            });
            let mut variables: Vec<VariableId> = edges.map(|edge| edge.from).collect();
            variables.reverse();
            Some((place.guard, place.pos, variables))
        })
    }

    /// Adds a line for each flow from a variable, to another or to a guarded place.
    pub fn dump(&self, shader: &Shader, source: &Source, out: &mut String) -> Result<(), Limit> {
        for edge in self.edges.items() {
            let from = shader.variable_name(edge.from);
            let is_tainted = edge.carries_sampler || self.variables[edge.from.index()].tainted_by.is_some();
            let note = if is_tainted { " (depends on a sampler)" } else { "" };
            let before = edge.previous.map_or(Destination::default(), |previous| self.edges[previous].to);
            if let Some(variable) = edge.to.variable.filter(|_| edge.to.variable != before.variable) {
                let to = shader.variable_name(variable);
                ir::dump_line(out, source, edge.pos, format_args!("{from} -> {to}{note}"))?;
            }
            if let Some(place) = edge.to.place.filter(|_| edge.to.place != before.place) {
                ir::dump_line(out, source, edge.pos, format_args!("{from} -> {}{note}", self.places[place].guard))?;
            }
        }
        Ok(())
    }
}

/// The variable whose node stands for `variable`: the two ways to name a colour output are one.
fn node_of(shader: &Shader, variable: VariableId) -> VariableId {
    let colour = match shader.variables[variable].storage {
        Storage::BuiltIn(BuiltInVariable::FragData) => BuiltInVariable::FragColor,
        Storage::BuiltIn(BuiltInVariable::SecondaryFragData) => BuiltInVariable::SecondaryFragColor,
        _ => return variable,
    };
    shader.built_in_variable(colour).unwrap_or(variable)
}

/// What an expression writes from its operand, counted from the left.
fn target_of(shader: &Shader, kind: ExprKind, operand: usize) -> Option<ExprId> {
    match kind {
        ExprKind::Assign(_, target, _) if operand == 1 => Some(target),
        ExprKind::BuiltIn(function, _) => shader.operand(kind, function.output_position().filter(|&it| it != operand)?),
        _ => None,
    }
}

/// What guards an expression's operand, counted from the left.
fn guard(kind: ExprKind, operand: usize) -> Option<Guard> {
    match (kind, operand) {
        (ExprKind::Conditional(..), 0) => Some(Guard::Conditional),
        (ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), ..), 0) => Some(Guard::ShortCircuit(op)),
        (ExprKind::BuiltIn(function, _), 1..) => Some(match function.lookup()? {
            lookup if operand == 1 && lookup.action != Action::Size => Guard::Coordinate,
            lookup if lookup.action == Action::Sample && lookup.level == Level::Implicit => Guard::Bias,
            _ => Guard::Level,
        }),
        _ => None,
    }
}
