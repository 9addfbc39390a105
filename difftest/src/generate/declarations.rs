//! Variables.

use super::names::Meaning;
use super::{Generator, Reach, Role};
use crate::program::{
    Base, Declaration, Declarator, Expr, Field, Scalar, Stmt, StmtKind, Storage, Struct, StructId, Type, VariableId,
};

impl Generator {
    fn declarator(&mut self, variable: VariableId, initialiser: Option<Expr>) -> Declarator {
        let length = self.program.variables[variable].ty.length.map(|length| {
            let scalar = self.integer();
            self.known(scalar, length as f64)
        });
        Declarator { variable, length, initialiser }
    }

    /// The declaration of one variable that is made already.
    pub(super) fn declare(&mut self, id: VariableId, initialiser: Option<Expr>) -> Stmt {
        let declarators = vec![self.declarator(id, initialiser)];
        let (storage, base) = (self.program.variables[id].storage, self.program.variables[id].ty.base);
        let precision = self.precision(base);
        self.stmt(StmtKind::Declaration(Declaration { precision, ..Declaration::new(storage, base, declarators) }))
    }

    /// Defines a global struct with two fields, whose name the other shader does not have yet.
    pub(super) fn define_pair(&mut self, [first, second]: [Type; 2]) -> (StructId, Stmt) {
        let (id, name) = (self.program.structs.len(), self.new_linked_name());
        let fields =
            [("first", first), ("second", second)].map(|(name, ty)| Field { name: name.into(), ty, precision: "" });
        self.bind(&name, Meaning::Struct(id));
        self.program.structs.push(Struct { name, fields: fields.into() });
        let definition =
            Declaration { defines: true, ..Declaration::new(Storage::Global, Base::Struct(id), Vec::new()) };
        (id, self.stmt(StmtKind::Declaration(definition)))
    }

    /// A random declaration, and the variables that it leaves unset.
    pub(super) fn declaration(&mut self, storage: Storage) -> (Stmt, Vec<VariableId>) {
        let is_uniform = storage == Storage::Uniform;
        let defines = storage != Storage::Const && self.chance(if storage == Storage::Local { 8 } else { 35 });
        let is_named = self.chance(85);
        let mut base = if defines { self.new_struct(is_named, is_uniform) } else { self.named_type(is_uniform).base };
        if storage == Storage::Const
            && (self.chance(30) || !self.within(Reach::Constant, |this| this.can_initialise(Type::of(base))))
        {
            base = Type::INT.base;
        }
        let count =
            if defines && is_named && !is_uniform && self.chance(50) { 0 } else { self.pick(&[1, 1, 1, 1, 2, 3]) };
        let count = if self.program.holds(Type::of(base), &Type::is_sampler) { 1 } else { count };
        let (mut declarators, mut unset) = (Vec::new(), Vec::new());
        for _ in 0..count {
            let ty = if storage == Storage::Const && !self.is_300() {
                Type::of(base)
            } else {
                self.maybe_array(Type::of(base), 22)
            };
            let (role, initialiser) = self.initialiser(ty, storage);
            if storage == Storage::Const && initialiser.is_none() {
                break;
            }
            let name = if is_uniform { self.new_linked_name() } else { self.new_name() };
            let id = self.variable(&name, ty, storage, role);
            if is_uniform {
                self.program.variables[id].input = self.input(ty);
            } else if initialiser.is_none() {
                unset.push(id);
            }
            declarators.push(self.declarator(id, initialiser));
            self.show(id);
        }
        let declaration =
            Declaration { precision: self.precision(base), defines, ..Declaration::new(storage, base, declarators) };
        (self.stmt(StmtKind::Declaration(declaration)), unset)
    }

    pub(super) fn can_initialise(&self, ty: Type) -> bool {
        self.is_assignable(ty) && self.can_make(ty)
    }

    fn initialiser(&mut self, ty: Type, storage: Storage) -> (Role, Option<Expr>) {
        let (role, reach, percent) = match storage {
            Storage::Uniform => return (Role::ReadOnly, None),
            Storage::Const if ty == Type::INT && self.chance(70) => {
                let value = self.rng.i32(0..=4);
                return (Role::Known(value), Some(self.known(Scalar::Int, value as f64)));
            }
            Storage::Const => (Role::ReadOnly, Reach::Constant, 100),
            Storage::Global if !self.late_initialisers => (Role::Writable, Reach::Constant, 75),
            Storage::Global if self.program.settings.is_web() => (Role::Writable, Reach::Globals, 85),
            _ => (Role::Writable, Reach::Anything, 85),
        };
        let depth = self.rng.u32(1..=3);
        (
            role,
            self.within(reach, |this| (this.chance(percent) && this.can_initialise(ty)).then(|| this.expr(ty, depth))),
        )
    }

    /// Gives a value to each part of these variables, unless the program leaves that to the library.
    pub(super) fn set(&mut self, variables: &[VariableId]) -> Vec<Stmt> {
        let mut stmts = Vec::new();
        for &id in variables {
            let whole = self.name_of(id);
            let is_whole = !whole.ty.is_basic() && self.can_initialise(whole.ty) && self.chance(30);
            let leaves = if is_whole { vec![whole] } else { self.leaves(whole) };
            let depth = u32::from(leaves.len() < 3);
            for leaf in leaves {
                if self.program.starts_at(id).is_none() || self.chance(25) {
                    let value = self.expr(leaf.ty, depth);
                    stmts.push(self.assignment(leaf, value));
                }
            }
        }
        stmts
    }
}
