//! The one namer: how the code and the reflection spell each name.
//!
//! It maps spellings, not declarations, so every scope hides in the code what it hides in the source.
//! No two of the shader's names are written alike.

mod disguise;
mod error;
mod reserved;
mod spelling;

pub(crate) use disguise::Hashing;
pub(crate) use spelling::built_in_spelling;

use crate::api::{HashedName, Translation};
use crate::base::arena::Arena;
use crate::base::diagnostic::{Failed, Log, Outcome};
use crate::base::intern::{Interner, Symbol};
use crate::base::source::Pos;
use crate::ir::{BuiltInVariable, Function, Shader, Storage, Struct, Summary, Types, Variable};
use crate::plan::{Dialect, NameHasher, NameStyle, Naming, Target};
use disguise::{Disguises, LONGEST_PREFIXED, PREFIX};
use error::NameError;
use spelling::Rules;

#[derive(Default)]
pub(crate) struct Namer {
    /// Whether the writer must fill the table of hashed names.
    pub lists_hashes: bool,
    /// Whether `disguises` has the names, and not `replacements`.
    pub is_disguised: bool,
    pub disguises: Disguises,
    /// By symbol. Empty when every name is written as it is.
    replacements: Vec<Symbol>,
    /// By symbol, the name that it replaces.
    originals: Vec<Option<Symbol>>,
    /// By symbol, whether the shader declares it. Empty under hashing, which replaces them all.
    declared: Vec<bool>,
    text: String,
}

impl Namer {
    /// What the code writes for `name`, unless names are disguised. Symbols made after the mapping stand for themselves.
    #[inline]
    pub fn written(&self, name: Symbol) -> Symbol {
        self.replacements.get(name.index()).copied().unwrap_or(name)
    }

    /// What the code writes for a name that reflection shows.
    #[inline]
    pub fn spelling<'a>(&'a self, name: Symbol, names: &'a Interner) -> &'a [u8] {
        if self.is_disguised { self.disguises.get(name) } else { names.bytes(self.written(name)) }
    }

    pub fn spelling_text<'a>(&'a self, name: Symbol, names: &'a Interner) -> &'a str {
        str::from_utf8(self.spelling(name, names)).expect("names are ASCII")
    }

    /// A name as the source has it, and as the code does.
    pub fn both_spellings<'a>(&'a self, name: Symbol, names: &'a Interner) -> [&'a str; 2] {
        let text = names.text(name);
        [text, if !self.is_disguised && self.written(name) == name { text } else { self.spelling_text(name, names) }]
    }

    /// Fails if two of the names that have been disguised so far share a hash.
    pub fn check_hashes(&self, shader: &Shader, log: &mut Log) -> Outcome {
        match self.disguises.collision.filter(|_| self.is_disguised) {
            Some((name, other)) => {
                Err(report_collision(shader, name, other, self.spelling_text(name, &shader.names), log))
            }
            None => Ok(()),
        }
    }

    /// Spells the names that reflection may show. The writer asks for the rest.
    fn disguise(&mut self, shader: &Shader, dialect: Dialect, hasher: Option<&NameHasher>, log: &mut Log) -> Outcome {
        let Shader { names, variables, types, summary, .. } = shader;
        self.disguises.start(names, dialect, shader.language.css, hasher.is_some());
        let hashing = Hashing::new(hasher, names);
        let linked = variables.items().iter().filter(|variable| variable.storage.is_interface());
        for name in linked.filter_map(|variable| variable.name) {
            self.disguises.spell(name, names, hashing.as_ref());
        }
        for id in types.structs.all().ids().filter(|&id| Some(id) != summary.depth_range_struct) {
            let definition = &types.structs[id];
            for name in types.fields[definition.fields].iter().map(|field| field.name).chain(definition.name) {
                self.disguises.spell(name, names, hashing.as_ref());
            }
        }
        match hasher {
            Some(_) => self.check_hashes(shader, log),
            None => self.check_unprefixed(shader, log),
        }
    }

    /// Fails if a name that is too long for the prefix is another name with it.
    fn check_unprefixed(&mut self, shader: &Shader, log: &mut Log) -> Outcome {
        let names = &shader.names;
        if names.added_text().len() < 2 * LONGEST_PREFIXED {
            return Ok(());
        }
        let mut long_names = Vec::new();
        self.declared.resize(names.len(), false);
        for (name, _) in declarations(shader) {
            if !std::mem::replace(&mut self.declared[name.index()], true) && names.head(name).1 > LONGEST_PREFIXED {
                long_names.push(name);
            }
        }
        for name in long_names {
            let other = names.text(name).strip_prefix(PREFIX).and_then(|rest| names.get(rest));
            if let Some(other) = other.filter(|other| self.declared[other.index()]) {
                return Err(report_collision(shader, name, other, names.text(name), log));
            }
        }
        Ok(())
    }

    /// Maps each built-in that the code may have to declare.
    fn replace_built_ins(&mut self, shader: &mut Shader, dialect: Dialect) {
        use BuiltInVariable::*;
        for variable in [FragColor, FragData, SecondaryFragColor, SecondaryFragData, DrawId, BaseVertex, BaseInstance] {
            if (dialect.is_core() || shader.built_in_variable(variable).is_some())
                && let Some(spelling) = built_in_spelling(variable, dialect)
            {
                self.set(variable.symbol(), shader.names.intern(spelling));
            }
        }
    }

    fn set(&mut self, name: Symbol, written: Symbol) {
        self.replacements.extend((self.replacements.len()..=name.index()).map(Symbol::from_index));
        self.replacements[name.index()] = written;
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
            self.set(name, written);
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

/// Chooses how each name is written: disguised, hashed, or replaced if it is too long or the target reserves it.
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
    namer.is_disguised = naming.is_disguised;
    namer.lists_hashes = naming.style == NameStyle::Hashed && !naming.is_disguised;
    match naming.target {
        Target::Glsl(dialect) if naming.is_disguised => return namer.disguise(shader, dialect, hasher, log),
        Target::Glsl(dialect) => namer.replace_built_ins(shader, dialect),
        Target::Hlsl(_) => {}
        // naga keeps names apart by itself.
        #[cfg(feature = "naga")]
        Target::Module(_) => return Ok(()),
    }
    if namer.lists_hashes {
        for_each_declaration(shader, |name, pos, names| {
            if name != Symbol::MAIN {
                namer.replace(name, pos, hasher, names, log);
            }
        });
        return log.status();
    }
    let rules = Rules::new(naming, shader.language, &shader.names);
    if declarations(shader).any(|(name, _)| rules.replaces(name, &shader.names)) {
        namer.declared.resize(shader.names.len(), false);
        declarations(shader).for_each(|(name, _)| namer.declared[name.index()] = true);
        for_each_declaration(shader, |name, pos, names| {
            if rules.replaces(name, names) {
                namer.replace(name, pos, None, names, log);
            }
        });
    }
    log.status()
}

#[cold]
fn report_collision(shader: &Shader, name: Symbol, other: Symbol, written: &str, log: &mut Log) -> Failed {
    let pos = declarations(shader).find(|&(declared, _)| declared == name).map_or(shader.summary.end, |(_, pos)| pos);
    let [name, other] = [name, other].map(|symbol| shader.names.text(symbol));
    log.error(pos, &NameError::Collision { name, other, written })
}

/// The name of each variable, function, struct and field that is not built in.
fn declarations(shader: &Shader) -> impl Iterator<Item = (Symbol, Pos)> {
    declarations_in(&shader.variables, &shader.functions, &shader.types, &shader.summary)
}

/// The same, for a visitor that adds names.
fn for_each_declaration(shader: &mut Shader, mut visit: impl FnMut(Symbol, Pos, &mut Interner)) {
    let Shader { names, variables, functions, types, summary, .. } = shader;
    declarations_in(variables, functions, types, summary).for_each(|(name, pos)| visit(name, pos, names));
}

fn declarations_in(
    variables: &Arena<Variable>,
    functions: &Arena<Function>,
    types: &Types,
    summary: &Summary,
) -> impl Iterator<Item = (Symbol, Pos)> {
    let variables = variables.items().iter().filter(|variable| !matches!(variable.storage, Storage::BuiltIn(_)));
    let structs = types.structs.all().ids().filter(|&id| Some(id) != summary.depth_range_struct);
    let of_structs = structs.map(|id| &types.structs[id]).flat_map(|Struct { name, pos, fields, .. }| {
        let fields = types.fields[*fields].iter().map(|field| (field.name, field.pos));
        name.map(|name| (name, *pos)).into_iter().chain(fields)
    });
    variables
        .filter_map(|variable| Some((variable.name?, variable.pos)))
        .chain(functions.items().iter().map(|function| (function.name, function.pos)))
        .chain(of_structs)
}
