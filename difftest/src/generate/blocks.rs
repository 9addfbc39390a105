//! Uniform blocks.

use shaderlang::Spec;

use super::names::Meaning;
use super::{Generator, Role};
use crate::program::{Field, Member, Stmt, StmtKind, Storage, UniformBlock};

const MEMBER_QUALIFIERS: [&str; 7] =
    ["", "", "", "uniform ", "layout(row_major) ", "layout(row_major) uniform ", "layout(column_major) "];

/// The last word on the order of matrices wins.
fn is_row_major(qualifiers: &str, otherwise: bool) -> bool {
    qualifiers.rfind("_major").map_or(otherwise, |end| qualifiers[..end].ends_with("row"))
}

impl Generator {
    /// Up to two blocks, perhaps after a default for their layout.
    pub(super) fn uniform_blocks(&mut self) -> Vec<Stmt> {
        let (mut stmts, mut row_major) = (Vec::new(), false);
        for _ in 0..self.pick(&[0, 0, 1, 1, 2]) {
            let default = self.layout();
            if !default.is_empty() && self.chance(25) {
                row_major = is_row_major(&default, row_major);
                stmts.push(self.pinned(StmtKind::Text(default + "uniform;")));
            }
            // The order of matrices must reach into a struct.
            if self.chance(40) {
                let types = [self.matrix_type(&[2, 3, 4]), self.basic_type()];
                stmts.push(self.define_pair(types).1);
            }
            let block = self.uniform_block(row_major);
            stmts.push(self.stmt(StmtKind::UniformBlock(Box::new(block))));
        }
        stmts
    }

    fn layout(&mut self) -> String {
        let packings = if self.program.settings.spec == Spec::WebGl2 {
            &["std140"][..]
        } else {
            &["std140", "std140", "std140", "shared", "packed"]
        };
        let mut words = Vec::new();
        for (percent, choices) in [(70, packings), (45, &["row_major"]), (20, &["column_major"]), (10, packings)] {
            if self.chance(percent) {
                words.push(self.pick(choices));
            }
        }
        self.rng.shuffle(&mut words);
        if words.is_empty() { String::new() } else { format!("layout({}) ", words.join(", ")) }
    }

    fn uniform_block(&mut self, default_is_row_major: bool) -> UniformBlock {
        let (layout, name) = (self.layout(), self.new_linked_name());
        self.bind(&name, Meaning::Block);
        let instance = if self.reaches(150) && self.chance(60) { self.new_linked_name() } else { String::new() };
        let length = (!instance.is_empty() && self.chance(35)).then(|| self.rng.usize(1..=2));
        let mut members: Vec<Member> = Vec::new();
        for _ in 0..self.rng.usize(1..=4) {
            let element = if self.chance(35) { self.matrix_type(&[2, 3, 4]) } else { self.named_type(false) };
            let name = if instance.is_empty() { self.new_linked_name() } else { self.any_name() };
            let field = Field { name, ty: self.maybe_array(element, 25), precision: self.precision(element.base) };
            let qualifiers = self.pick(&MEMBER_QUALIFIERS);
            let row_major = is_row_major(&format!("{layout}{qualifiers}"), default_is_row_major);
            if members.iter().all(|member| member.field.name != field.name) {
                members.push(Member { qualifiers, field, row_major });
            }
        }
        let mut variables = Vec::new();
        for element in 0..length.unwrap_or(1) {
            for Member { field, .. } in &members {
                let (first_word, path) = match length {
                    _ if instance.is_empty() => (&field.name, field.name.clone()),
                    None => (&instance, format!("{instance}.{}", field.name)),
                    Some(_) => (&instance, format!("{instance}[{element}].{}", field.name)),
                };
                let id = self.variable(&path, field.ty, Storage::Member, Role::ReadOnly);
                self.program.variables[id].input = self.input(field.ty);
                self.bind(first_word, Meaning::Variable(id));
                variables.push(id);
            }
        }
        UniformBlock { layout, name, instance, length, members, variables }
    }
}
