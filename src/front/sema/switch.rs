//! `switch` and its labels.

use super::Sema;
use super::error::SemaError;
use super::scope::ScopeKind;
use crate::base::diagnostic::Outcome;
use crate::base::source::Pos;
use crate::front::preprocess::Token;
use crate::ir::{Expr, ExprId, Stmt, StmtKind, TypeId};

pub(super) struct OpenSwitch {
    selector: ExprId,
    /// The error type if the selector has had its error.
    ty: TypeId,
    pos: Pos,
    /// Where its labels start on the stack.
    first_label: usize,
    /// The last label, until a statement follows it.
    bare_label: Option<Pos>,
    is_started: bool,
}

impl Sema<'_> {
    pub fn begin_switch(&mut self, keyword: &Token, selector: ExprId) -> Outcome {
        let Expr { mut ty, pos, .. } = self.shader.exprs[selector];
        if ty != TypeId::INT && ty != TypeId::UINT {
            self.reject_types(pos, [ty; 2], &|ty, _| SemaError::SelectorType(ty));
            ty = TypeId::ERROR;
        }
        let (first_label, pos) = (self.scratch.labels.len(), keyword.pos);
        self.scratch.switches.push(OpenSwitch { selector, ty, pos, first_label, bare_label: None, is_started: false });
        self.enter_scope(ScopeKind::Switch, pos)
    }

    fn open_switch(&mut self) -> &mut OpenSwitch {
        self.scratch.switches.last_mut().expect("the grammar begins a switch first")
    }

    /// `case value:`, or with none `default:`.
    pub fn label(&mut self, keyword: &Token, value: Option<ExprId>) {
        let open = self.open_switch();
        (open.bare_label, open.is_started) = (Some(keyword.pos), true);
        let wanted = open.ty;
        let value = match value.map(|id| (self.shader.exprs[id], self.shader.constant_value(id))) {
            None => None,
            Some((Expr { ty, pos, .. }, _)) if ty != wanted || ty == TypeId::ERROR => {
                self.reject_types(pos, [wanted, ty], &SemaError::LabelType);
                return;
            }
            Some((_, Some(&[value]))) => wanted.scalar_kind().map(|kind| (kind, value)),
            Some((Expr { pos, .. }, _)) => {
                self.error(pos, SemaError::LabelNotConstant);
                return;
            }
        };
        self.scratch.labels.push((value.map(|(_, value)| value.uint()), keyword.pos));
        self.add_statement(StmtKind::Case(value), keyword.pos);
    }

    pub fn end_case_statement(&mut self) {
        let open = self.open_switch();
        open.bare_label = None;
        if !std::mem::replace(&mut open.is_started, true) {
            let pos = open.pos;
            self.error(pos, SemaError::StatementBeforeLabel);
        }
    }

    pub fn end_switch(&mut self) {
        let OpenSwitch { selector, pos, first_label, bare_label, is_started, .. } =
            self.scratch.switches.pop().expect("the grammar pairs the braces");
        if let Some(label) = bare_label {
            self.error(label, SemaError::LabelAtEnd);
        }
        let labels = &mut self.scratch.labels[first_label..];
        labels.sort_unstable();
        for pair in labels.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            self.log.error(pair[1].1, &SemaError::DuplicateLabel(if pair[1].0.is_some() { "case" } else { "default" }));
            self.log.relate(pair[0].1, "first used here");
        }
        self.scratch.labels.truncate(first_label);

        // Drivers refuse an empty switch, and one whose last label is left with no statement in the code.
        let last = self.scratch.statements.last().map(|&Stmt { kind, .. }| kind);
        if is_started
            && !matches!(last, Some(StmtKind::Break | StmtKind::Continue | StmtKind::Return(_) | StmtKind::Discard))
        {
            self.add_statement(StmtKind::Break, pos);
        }
        let body = self.leave_scope();
        self.add_statement(
            if is_started { StmtKind::Switch { selector, body } } else { StmtKind::Expr(selector) },
            pos,
        );
    }
}
