//! Leaves each loop only by an `if (condition) break;` right in its body, which the writer has fxc flatten.
//!
//! In shader model 3, fxc can turn any other `break` into one that is never taken, and a `return` into one that
//! leaves only the inner loop. The flags are `int`, since it can refuse a `bool` that crosses several loops.
//! They outlive a trip, or it would test their condition again at the `break`, after the operands have changed.
//!
//! ```text
//! for (...) { if (c) { a; break; } b; }
//! =>
//! int stop = 0; for (...) { if (c) { a; stop = 1; } if (stop == 0) { b; } if (stop > 0) break; }
//!
//! for (...) { if (c) return x; }
//! =>
//! for (...) { if (c) { result = x; returned = 1; break; } } if (returned > 0) return result;
//! ```

use super::Scratch;
use crate::base::source::Pos;
use crate::ir::*;
use crate::plan::Rewrites;

/// What a flag holds after a `break` or a `return`, and after a `continue`.
const LEFT: i32 = 1;
const CONTINUED: i32 = -1;

pub(super) fn simplify_exits(shader: &mut Shader, _: &Rewrites, Scratch { stmts, .. }: &mut Scratch) {
    if shader.loops.len() == 0 {
        return;
    }
    for function in shader.functions.all().ids() {
        let Function { body: Some(body), return_type, pos, .. } = shader.functions[function] else { continue };
        let mut exits = Exits { shader, stmts, return_type, returning: None };
        exits.block(body, false);
        if let Some(Returning { flag, result }) = exits.returning {
            for variable in std::iter::once(flag).chain(result) {
                stmts.push(zeroed(shader, variable, pos));
            }
            shader.prepend_to_function(stmts, function);
            stmts.clear();
        }
    }
}

/// A flag that starts at 0, and its declaration.
pub(super) fn new_flag(shader: &mut Shader, pos: Pos) -> (VariableId, Stmt) {
    let flag = shader.new_variable(None, TypeId::INT, None, Storage::Local, pos);
    (flag, zeroed(shader, flag, pos))
}

/// The statement that makes [`is_raised`] hold.
pub(super) fn raise(shader: &mut Shader, flag: VariableId, pos: Pos) -> Stmt {
    set(shader, flag, LEFT, pos)
}

pub(super) fn is_raised(shader: &mut Shader, flag: VariableId, pos: Pos) -> ExprId {
    compare_with_zero(shader, flag, BinaryOp::Greater, pos)
}

fn compare_with_zero(shader: &mut Shader, flag: VariableId, op: BinaryOp, pos: Pos) -> ExprId {
    let (flag, zero) = (shader.add_mention(flag, pos), shader.add_int(0, pos));
    shader.add_binary(op, flag, zero)
}

fn set(shader: &mut Shader, flag: VariableId, value: i32, pos: Pos) -> Stmt {
    let value = shader.add_int(value, pos);
    shader.set(flag, value, pos)
}

fn zeroed(shader: &mut Shader, variable: VariableId, pos: Pos) -> Stmt {
    let zero = shader.add_cast_zero(shader.variables[variable].ty, pos);
    shader.declaration(variable, Some(zero))
}

/// The variables that carry a `return` out of a function's loops.
#[derive(Clone, Copy)]
struct Returning {
    flag: VariableId,
    result: Option<VariableId>,
}

struct Exits<'a> {
    shader: &'a mut Shader,
    /// The blocks in the making, the innermost last.
    stmts: &'a mut Vec<Stmt>,
    return_type: TypeId,
    returning: Option<Returning>,
}

impl Exits<'_> {
    /// Says whether the block held a `return` inside a loop.
    fn block(&mut self, block: Block, is_in_loop: bool) -> bool {
        let mut returns = false;
        for id in block.ids() {
            match self.shader.stmts[id].kind {
                StmtKind::Return(value) if is_in_loop => {
                    self.break_for_return(id, value);
                    returns = true;
                }
                StmtKind::Loop(inner) => {
                    if self.block(self.shader.loops[inner].body, true) {
                        self.pass_return_on(id, is_in_loop);
                        returns = true;
                    }
                    self.gather_breaks(id, inner);
                }
                kind => {
                    let mut index = 0;
                    while let Some(inner) = self.shader.inner_block(kind, index) {
                        returns |= self.block(inner, is_in_loop);
                        index += 1;
                    }
                }
            }
        }
        returns
    }

    fn returning(&mut self, pos: Pos) -> Returning {
        let mut new = |ty: TypeId| self.shader.new_variable(None, ty, None, Storage::Local, pos);
        let result_type = Some(self.return_type).filter(|&ty| ty != TypeId::VOID);
        *self.returning.get_or_insert_with(|| Returning { flag: new(TypeId::INT), result: result_type.map(new) })
    }

    #[inline(never)]
    fn break_for_return(&mut self, id: StmtId, value: Option<ExprId>) {
        let pos = self.shader.stmts[id].pos;
        let Returning { flag, result } = self.returning(pos);
        let keep = match (result, value) {
            (Some(result), Some(value)) => self.shader.set(result, value, pos),
            (None, Some(value)) => self.shader.evaluation(value),
            (_, None) => self.shader.sequence(Block::EMPTY, pos),
        };
        let parts = [keep, raise(self.shader, flag, pos), Stmt { kind: StmtKind::Break, pos }];
        self.shader.replace_statement(id, &parts);
    }

    /// After the loop `id`, leaves the loop round it or the function.
    #[inline(never)]
    fn pass_return_on(&mut self, id: StmtId, is_in_loop: bool) {
        let repetition @ Stmt { pos, .. } = self.shader.stmts[id];
        let Returning { flag, result } = self.returning(pos);
        let kind = if is_in_loop {
            StmtKind::Break
        } else {
            StmtKind::Return(result.map(|result| self.shader.add_mention(result, pos)))
        };
        let (returned, leave) = (is_raised(self.shader, flag, pos), self.shader.add_block(&[Stmt { kind, pos }]));
        let leave = self.shader.when(returned, leave, pos);
        self.shader.replace_statement(id, &[repetition, leave]);
    }

    #[inline(never)]
    fn gather_breaks(&mut self, place: StmtId, id: LoopId) {
        let Loop { body, pos, .. } = self.shader.loops[id];
        if !self.has_buried_break(body, &mut false) {
            return;
        }
        let (_, continues) = self.shader.jumps(StmtKind::Block(body));
        let (stop, declaration) = new_flag(self.shader, pos);
        let Some(body) = self.guard(body, stop, true) else { return };
        let stopped = is_raised(self.shader, stop, pos);
        self.stmts.extend([self.shader.sequence(body, pos), self.shader.break_when(stopped, pos)]);
        if continues {
            let continued = compare_with_zero(self.shader, stop, BinaryOp::Less, pos);
            let reset = set(self.shader, stop, 0, pos);
            let reset = self.shader.add_block(&[reset]);
            self.stmts.push(self.shader.when(continued, reset, pos));
        }
        self.shader.loops[id].body = self.shader.add_block(self.stmts);
        self.stmts.clear();
        self.shader.replace_statement(place, &[declaration, self.shader.stmts[place]]);
    }

    /// `is_buried` says whether the code stands in a branch. fxc makes one of all that follows a `continue`.
    fn has_buried_break(&self, block: Block, is_buried: &mut bool) -> bool {
        self.shader.stmts[block].iter().any(|stmt| match stmt.kind {
            kind if self.is_plain_break(kind) => *is_buried,
            StmtKind::Block(inner) | StmtKind::Sequence(inner) => self.has_buried_break(inner, is_buried),
            kind => {
                let (breaks, continues) = self.shader.jumps(kind);
                *is_buried |= continues;
                breaks
            }
        })
    }

    fn is_plain_break(&self, kind: StmtKind) -> bool {
        matches!(kind, StmtKind::Break) || matches!(self.shader.lone_statement(kind), Some((_, StmtKind::Break)))
    }

    /// The block with its jumps setting `stop`, and what follows each under a test of it. `None` if it has no jump.
    fn guard(&mut self, block: Block, stop: VariableId, is_loop_body: bool) -> Option<Block> {
        let start = self.stmts.len();
        self.push_without_scopes(block);
        let end = self.stmts.len();
        // Where the statements since the last jump start.
        let (mut run, mut has_jumped) = (start, false);
        for position in start..end {
            let Stmt { kind, pos } = self.stmts[position];
            let jumps = match kind {
                _ if is_loop_body && !has_jumped && self.is_plain_break(kind) => false,
                StmtKind::Break | StmtKind::Continue => {
                    let value = if matches!(kind, StmtKind::Break) { LEFT } else { CONTINUED };
                    self.stmts[position] = set(self.shader, stop, value, pos);
                    true
                }
                StmtKind::If { arms, otherwise } => {
                    let guarded = self.guard(otherwise, stop, false);
                    self.stmts[position].kind = StmtKind::If { arms, otherwise: guarded.unwrap_or(otherwise) };
                    let mut jumps = guarded.is_some();
                    for arm in arms.ids() {
                        if let Some(body) = self.guard(self.shader.arms[arm].body, stop, false) {
                            (self.shader.arms[arm].body, jumps) = (body, true);
                        }
                    }
                    jumps
                }
                _ => false,
            };
            let is_last = position + 1 == end;
            if jumps || is_last {
                self.push_run(run..position + 1, has_jumped.then_some(stop), is_last);
                (run, has_jumped) = (position + 1, has_jumped || jumps);
            }
        }
        let guarded = has_jumped.then(|| self.shader.add_block(&self.stmts[end..]));
        self.stmts.truncate(start);
        guarded
    }

    /// The writer keeps names apart, so braces can go.
    fn push_without_scopes(&mut self, block: Block) {
        for id in block.ids() {
            match self.shader.stmts[id] {
                Stmt { kind: StmtKind::Block(inner) | StmtKind::Sequence(inner), .. } => {
                    self.push_without_scopes(inner)
                }
                stmt => self.stmts.push(stmt),
            }
        }
    }

    /// Runs stand side by side, so that the code is no deeper for many jumps than for one. What one
    /// declares therefore stands ahead of it.
    #[inline(never)]
    fn push_run(&mut self, run: std::ops::Range<usize>, stop: Option<VariableId>, is_last: bool) {
        let Some(stop) = stop else { return self.stmts.extend_from_within(run) };
        for position in run.clone().filter(|_| !is_last) {
            if let Stmt { kind: StmtKind::Declare { variable, init, .. }, pos } = self.stmts[position]
                && !self.shader.variables[variable].is_folded()
            {
                self.stmts.push(zeroed(self.shader, variable, pos));
                self.stmts[position] = match init {
                    Some(value) => self.shader.set(variable, value, pos),
                    None => self.shader.sequence(Block::EMPTY, pos),
                };
            }
        }
        let pos = self.stmts[run.start].pos;
        let goes_on = compare_with_zero(self.shader, stop, BinaryOp::Equal, pos);
        let body = self.shader.add_block(&self.stmts[run]);
        self.stmts.push(self.shader.when(goes_on, body, pos));
    }
}
