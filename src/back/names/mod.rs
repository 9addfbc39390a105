//! The one namer: how the code and the reflection spell each name.
//!
//! It maps spellings, not declarations, so every scope hides in the code what it hides in the source.
//! No two of the shader's names are written alike.

mod error;
mod spelling;

use crate::api::{HashedName, Translation};
use crate::base::diagnostic::{Log, Outcome};
use crate::base::intern::{Interner, Symbol};
use crate::base::source::Pos;
use crate::ir::{Shader, Storage};
use crate::plan::{NameHasher, NameStyle, Naming};
use error::NameError;
use spelling::Rules;

#[derive(Default)]
pub(crate) struct Namer {
    pub is_hashed: bool,
    /// By symbol. Empty when every name is written as it is.
    replacements: Vec<Symbol>,
    /// By symbol, the name that it replaces.
    originals: Vec<Option<Symbol>>,
    /// By symbol, whether the shader declares it. Empty under hashing, which replaces them all.
    declared: Vec<bool>,
    text: String,
}

impl Namer {
    /// What the code writes for `name`. Symbols made after the mapping stand for themselves.
    #[inline]
    pub fn written(&self, name: Symbol) -> Symbol {
        self.replacements.get(name.index()).copied().unwrap_or(name)
    }

    /// Fills the table of hashed names from `in_code`, which holds each name that the code declares.
    pub fn list_hashed_names(&self, names: &Interner, in_code: &mut Vec<Symbol>, out: &mut Translation) {
        in_code.retain(|&name| self.written(name) != name);
        let head = |name: Symbol| u128::from_be_bytes(names.head(name).0);
        in_code.sort_unstable_by(|&a, &b| head(a).cmp(&head(b)).then_with(|| names.bytes(a).cmp(names.bytes(b))));
        in_code.dedup();
        for &name in in_code.iter() {
            let entry = out.hashed_names.push_with(HashedName::default);
            names.text(name).clone_into(&mut entry.name);
            names.text(self.written(name)).clone_into(&mut entry.hashed_name);
        }
    }

    /// Gives `name` its hash or its replacement, unless it has one.
    fn replace(
        &mut self,
        mut name: Symbol,
        pos: Pos,
        hasher: Option<&NameHasher>,
        names: &mut Interner,
        log: &mut Log,
    ) {
        while self.written(name) == name {
            match hasher {
                Some(hasher) => spelling::spell_hash(hasher(names.text(name)), &mut self.text),
                None => spelling::spell_replacement(names.text(name), &mut self.text),
            }
            let written = names.intern(&self.text);
            self.replacements.extend((self.replacements.len()..=name.index()).map(Symbol::from_index));
            self.replacements[name.index()] = written;
            self.originals.resize(names.len(), None);
            match self.originals[written.index()].replace(name) {
                Some(other) if other != name => {
                    let [name, other, written] = [name, other, written].map(|symbol| names.text(symbol));
                    log.error(pos, &NameError::Collision { name, other, written });
                }
                // The shader has a name of this spelling, which must make way in its turn.
                None if self.declared.get(written.index()) == Some(&true) => name = written,
                _ => return,
            }
        }
    }
}

/// Chooses how each name is written: hashed, or replaced if it is too long or the target reserves it.
pub(crate) fn map_long_variable_names(
    shader: &mut Shader,
    naming: Naming,
    hasher: Option<&NameHasher>,
    namer: &mut Namer,
    log: &mut Log,
) -> Outcome {
    namer.replacements.clear();
    namer.originals.clear();
    namer.declared.clear();
    namer.is_hashed = naming.style == NameStyle::Hashed;
    if namer.is_hashed {
        for_each_declaration(shader, |name, pos, names| {
            if name != Symbol::MAIN {
                namer.replace(name, pos, hasher, names, log);
            }
        });
        return log.status();
    }
    let rules = Rules::new(naming, &shader.names);
    namer.declared.resize(shader.names.len(), false);
    let mut replaces_any = false;
    for_each_declaration(shader, |name, _, names| {
        namer.declared[name.index()] = true;
        replaces_any |= rules.replaces(name, names);
    });
    if replaces_any {
        for_each_declaration(shader, |name, pos, names| {
            if rules.replaces(name, names) {
                namer.replace(name, pos, None, names, log);
            }
        });
    }
    log.status()
}

/// Visits the name of each variable, function, struct and field that is not built in.
fn for_each_declaration(shader: &mut Shader, mut visit: impl FnMut(Symbol, Pos, &mut Interner)) {
    let Shader { names, variables, functions, types, summary, .. } = shader;
    for variable in variables.items().iter().filter(|variable| !matches!(variable.storage, Storage::BuiltIn(_))) {
        if let Some(name) = variable.name {
            visit(name, variable.pos, names);
        }
    }
    for function in functions.items() {
        visit(function.name, function.pos, names);
    }
    for id in types.structs.all().ids().filter(|&id| Some(id) != summary.depth_range_struct) {
        let definition = &types.structs[id];
        if let Some(name) = definition.name {
            visit(name, definition.pos, names);
        }
        for field in &types.fields[definition.fields] {
            visit(field.name, field.pos, names);
        }
    }
}
