//! Starts the shader's outputs at zero, and its depth at the fragment's own.
//!
//! ```text
//! void main() { if (c) gl_FragColor = v; }    =>    void main() { gl_FragColor = vec4(0.0); if (c) gl_FragColor = v; }
//! ```

use super::{Place, Zeroer};
use crate::analysis::Assigned;
use crate::api::Stage;
use crate::base::source::Pos;
use crate::ir::BuiltInVariable::*;
use crate::ir::*;
use crate::plan::{When, Zeroing};
use crate::transform::outputs::in_code;

/// Each proof that an output is set reads `main`, so only this many are tried for those that a shader declares.
const MOST_PROOFS: usize = 8;
/// A longer `gl_FragData` is zeroed by a loop, if nothing rules that out.
const MOST_COLOURS: u32 = 16;

impl Zeroer<'_> {
    pub fn zero_outputs(&mut self, shader: &mut Shader, main: FunctionId) {
        let Zeroing { outputs, position, point_size, depth, adds_position, adds_point_size, .. } = self.plan.zeroing;
        let is_vertex = shader.language.stage == Stage::Vertex;
        let built_ins: &[_] = if is_vertex {
            &[(Position, position, adds_position), (PointSize, point_size, adds_point_size)]
        } else {
            // `css_ColorMatrix` is not among them: its host starts it as the identity, which filters rely on.
            &[FragColor, FragData, SecondaryFragColor, SecondaryFragData, CssMixColor, FragDepth]
                .map(|built_in| (built_in, if built_in == FragDepth { depth } else { outputs }, false))
        };
        for &(built_in, when, is_added) in built_ins {
            if is_added {
                let variable = shader.built_in_or_new(built_in, shader.summary.end);
                self.zero_built_in(shader, built_in, variable, when, main);
            } else if when != When::Never
                && let Some(variable) = in_code(shader, self.plan, &mut self.scratch.usage, built_in)
            {
                self.zero_built_in(shader, built_in, variable, when, main);
            }
        }
        if outputs != When::Never && (is_vertex || shader.language.is_300()) {
            self.zero_declared_outputs(
                shader,
                main,
                if is_vertex { Storage::Varying } else { Storage::FragmentOutput },
            );
        }
    }

    fn zero_declared_outputs(&mut self, shader: &mut Shader, main: FunctionId, storage: Storage) {
        let mut proofs = 0..MOST_PROOFS;
        for id in shader.summary.globals.ids() {
            let Stmt { kind: StmtKind::Declare { variable, .. }, pos } = shader.stmts[id] else { continue };
            let Variable { storage: found, assigned_first, .. } = shader.variables[variable];
            let may_be_left = self.plan.zeroing.outputs == When::IfUnset;
            if found != storage || assigned_first && may_be_left {
                continue;
            }
            if storage == Storage::Varying {
                self.zero_variable(shader, variable, pos);
            } else if may_be_left && proofs.next().is_some() {
                let assigned = Assigned::find(shader, variable, main, &mut self.scratch.walk);
                self.zero_unassigned(shader, variable, u32::MAX, assigned, pos);
            } else {
                self.zero_unassigned(shader, variable, u32::MAX, Assigned::NOTHING, pos);
            }
        }
    }

    fn zero_built_in(
        &mut self,
        shader: &mut Shader,
        which: BuiltInVariable,
        id: VariableId,
        when: When,
        main: FunctionId,
    ) {
        if when == When::IfUnset && shader.variables[id].assigned_first {
            return;
        }
        let (pos, first) = (shader.summary.end, self.scratch.stmts.len());
        let assigned = if when == When::IfUnset {
            Assigned::find(shader, id, main, &mut self.scratch.walk)
        } else {
            Assigned::NOTHING
        };
        match which {
            FragData => self.zero_frag_data(shader, id, assigned, pos),
            FragDepth if when == When::IfUnset && !assigned.has(0) => {
                let coordinates = shader.built_in_or_new(FragCoord, pos);
                let coordinates = shader.add_mention(coordinates, pos);
                let own_depth = shader.add_expr(ExprKind::Swizzle(coordinates, Swizzle::new(&[2])), pos);
                self.scratch.stmts.push(shader.set(id, own_depth, pos));
            }
            _ => self.zero_unassigned(shader, id, u32::MAX, assigned, pos),
        }
        // Firefox learns which colours a shader writes by searching the code for `(gl_FragColor` and the like.
        if when == When::Always && matches!(which, FragColor | FragData) {
            for stmt in &self.scratch.stmts[first..] {
                if let StmtKind::Expr(assignment) = stmt.kind {
                    shader.exprs[assignment].flags |= ExprFlags::PARENTHESISED;
                }
            }
        }
    }

    fn zero_frag_data(&mut self, shader: &mut Shader, id: VariableId, assigned: Assigned, pos: Pos) {
        let length = shader.types.as_array(shader.variables[id].ty).map_or(1, |(_, length)| length);
        let Zeroing { outputs, loops, .. } = self.plan.zeroing;
        let has_buffers = shader.extension(Extension::DrawBuffers).ever_allowed;
        // Without the directive no constant may pick another element, but a loop's index can.
        let are_others_used = length > 1 && (has_buffers || is_used_freely(shader, id));
        let needs_others = are_others_used && (outputs == When::Always || self.scratch.broadcast.is_none());
        let lists_others = has_buffers && (length <= MOST_COLOURS || outputs == When::Always || !loops);
        self.zero_unassigned(shader, id, if needs_others && lists_others { length } else { 1 }, assigned, pos);
        if needs_others && !lists_others && loops {
            self.zero_variable(shader, id, pos);
        }
        shader.summary.extensions[Extension::DrawBuffers as usize].used |= needs_others && has_buffers;
    }

    /// Zeroes up to `most` elements of an array by constant indices, which are all that a fragment's outputs take.
    fn zero_unassigned(&mut self, shader: &mut Shader, id: VariableId, most: u32, assigned: Assigned, pos: Pos) {
        match shader.types.as_array(shader.variables[id].ty) {
            Some((_, length)) => {
                let indices = (0..length.min(most)).filter(|&index| !assigned.has(index));
                self.zero_elements(shader, Place(id, None), indices, pos);
            }
            None if assigned.has(0) => {}
            None => self.zero_variable(shader, id, pos),
        }
    }
}

/// Whether the code names an array other than to take an element by a constant.
fn is_used_freely(shader: &Shader, array: VariableId) -> bool {
    let is_array = |id: ExprId| matches!(shader.exprs[id].kind, ExprKind::Variable(variable) if variable == array);
    let takes_element = |expr: &&Expr| matches!(expr.kind, ExprKind::Index(base, index) if is_array(base) && shader.exprs[index].is_constant());
    shader.exprs.items().iter().filter(takes_element).count() < shader.variables[array].mentions as usize
}
