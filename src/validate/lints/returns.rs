//! Functions that give a value on some paths and not on others.

use super::Lint;
use crate::base::diagnostic::Log;
use crate::ir::*;

pub(super) fn warn(shader: &Shader, log: &mut Log) {
    for function in shader.functions.items().iter().filter(|function| function.return_type != TypeId::VOID) {
        if function.body.is_some_and(|body| exits(shader, body).end) {
            log.warning(function.pos, &Lint::NoReturn(shader.names.text(function.name)));
        }
    }
}

/// The ways out of some code, other than leaving its function.
#[derive(Clone, Copy, Default)]
struct Exits {
    end: bool,
    breaks: bool,
    continues: bool,
}

impl Exits {
    const END: Exits = Exits { end: true, breaks: false, continues: false };

    fn or(self, other: Exits) -> Exits {
        Exits {
            end: self.end || other.end,
            breaks: self.breaks || other.breaks,
            continues: self.continues || other.continues,
        }
    }
}

fn exits(shader: &Shader, block: Block) -> Exits {
    let mut all = Exits::END;
    for stmt in &shader.stmts[block] {
        if all.end || matches!(stmt.kind, StmtKind::Case(_)) {
            all = Exits { end: false, ..all }.or(statement_exits(shader, stmt.kind));
        }
    }
    all
}

fn statement_exits(shader: &Shader, kind: StmtKind) -> Exits {
    let always_holds = |condition: ExprId| shader.constant_value(condition).is_some_and(|value| value[0].bool());
    match kind {
        StmtKind::Return(_) | StmtKind::Discard => Exits::default(),
        StmtKind::Break => Exits { breaks: true, ..Exits::default() },
        StmtKind::Continue => Exits { continues: true, ..Exits::default() },
        StmtKind::Block(inner) | StmtKind::Sequence(inner) => exits(shader, inner),
        StmtKind::If { arms, otherwise } => {
            let mut all = Exits::default();
            for arm in &shader.arms[arms] {
                all = all.or(exits(shader, arm.body));
                if always_holds(arm.condition) {
                    return all;
                }
            }
            all.or(exits(shader, otherwise))
        }
        StmtKind::Loop(id) => {
            let Loop { start_test, body, end_test, .. } = shader.loops[id];
            let (body, can_fail) = (exits(shader, body), |test: Test| !always_holds(test.condition));
            let end = body.breaks
                || start_test.is_some_and(can_fail)
                || (body.end || body.continues) && end_test.is_some_and(can_fail);
            Exits { end, ..Exits::default() }
        }
        StmtKind::Switch { body, .. } => {
            let has_default = shader.stmts[body].iter().any(|stmt| matches!(stmt.kind, StmtKind::Case(None)));
            let body = exits(shader, body);
            Exits { end: body.end || body.breaks || !has_default, breaks: false, continues: body.continues }
        }
        #[expect(unreachable_patterns)]
        simple_statement!() => Exits::END,
    }
}
