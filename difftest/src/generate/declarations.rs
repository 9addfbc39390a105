//! Types, variables and functions.

use shaderlang::Stage;

use super::names::Meaning;
use super::{Choice, Generator, Reach, Role};
use crate::model::textures::{UNITS_2D, UNITS_CUBE};
use crate::program::{Base, Declaration, Declarator, Expr, Field, Function, FunctionId, Scalar, Stmt, StmtKind};
use crate::program::{Storage, Struct, Type, VariableId};

/// Keeps the code that sets or compares a value short.
const LARGEST_VALUE: usize = 24;

impl Generator {
    pub(super) fn basic_type(&mut self) -> Type {
        let scalar = self.pick(&[Scalar::Float, Scalar::Float, Scalar::Float, Scalar::Int, Scalar::Int, Scalar::Bool]);
        match self.roll(Choice::Type) {
            0..12 => Type::of(Base::Matrix(self.pick(&[2, 2, 2, 3, 3, 4]))),
            12..55 => Type::vector(scalar, 1),
            _ => Type::vector(scalar, self.rng.usize(2..=4)),
        }
    }

    /// A basic type, or a struct that can be named here.
    fn named_type(&mut self, with_samplers: bool) -> Type {
        let as_type =
            |meaning: Meaning| if let Meaning::Struct(id) = meaning { Some(Type::of(Base::Struct(id))) } else { None };
        let fits = |&ty: &Type| with_samplers || !self.program.holds(ty, &Type::is_sampler);
        let structs: Vec<Type> = self.visible().filter_map(as_type).filter(fits).collect();
        let roll = if with_samplers && self.favours_samplers { self.rng.u32(10..60) } else { self.roll(Choice::Type) };
        match (roll, self.pick_late(&structs)) {
            (0..33, Some(ty)) => ty,
            (20..50, _) if with_samplers => Type::of(self.pick(&[Base::Sampler2D, Base::Sampler2D, Base::SamplerCube])),
            _ => self.basic_type(),
        }
    }

    pub(super) fn value_type(&mut self) -> Type {
        self.named_type(false)
    }

    fn maybe_array(&mut self, element: Type, percent: u32) -> Type {
        let samplers = self.program.holds(element, &Type::is_sampler);
        let length = self.rng.usize(1..=if samplers { 2 } else { 4 });
        let fits = length * self.program.size(element) <= LARGEST_VALUE;
        if fits && self.chance(percent) { element.array(length) } else { element }
    }

    pub(super) fn precision(&mut self, base: Base) -> &'static str {
        match base {
            Base::Void | Base::Struct(_) | Base::Vector(Scalar::Bool, _) => "",
            _ => self.pick(&["", "", "", "", "", "lowp ", "mediump ", "highp "]),
        }
    }

    fn new_struct(&mut self, is_named: bool, with_samplers: bool) -> Base {
        let mut fields: Vec<Field> = Vec::new();
        for _ in 0..self.rng.usize(1..=3) {
            let (name, element) = (self.any_name(), self.named_type(with_samplers));
            // WebGL allows four levels of structs.
            let is_shallow = self
                .program
                .fields(element)
                .iter()
                .all(|field| self.program.fields(Type::of(field.ty.base)).is_empty());
            let element =
                if is_shallow && self.program.size(element) <= LARGEST_VALUE / 2 { element } else { Type::FLOAT };
            if fields.iter().all(|field| field.name != name) {
                fields.push(Field { name, ty: self.maybe_array(element, 14), precision: self.precision(element.base) });
            }
        }
        let id = self.program.structs.len();
        let name = if is_named { self.new_name() } else { String::new() };
        let name = if self.names_in_loops.contains(&name) { format!("Struct{id}") } else { name };
        if is_named {
            self.bind(&name, Meaning::Struct(id));
        }
        self.program.structs.push(Struct { name, fields });
        Base::Struct(id)
    }

    /// Random scalars for a uniform or an attribute.
    pub(super) fn input(&mut self, ty: Type) -> Vec<f32> {
        let mut values = Vec::new();
        for _ in 0..ty.length.unwrap_or(1) {
            let element = Type::of(ty.base);
            match ty.base {
                Base::Sampler2D => values.push(self.pick(&UNITS_2D[usize::from(self.stage == Stage::Fragment)]) as f32),
                Base::SamplerCube => values.push(self.pick(&UNITS_CUBE) as f32),
                Base::Struct(id) => {
                    self.program.structs[id].fields.clone().iter().for_each(|field| values.extend(self.input(field.ty)))
                }
                _ => values
                    .extend((0..element.components()).map(|_| self.number(element.scalar().expect("a basic type")))),
            }
        }
        values
    }

    fn declarator(&mut self, variable: VariableId, initialiser: Option<Expr>) -> Declarator {
        let length = self.program.variables[variable].ty.length.map(|length| self.known(Scalar::Int, length as f32));
        Declarator { variable, length, initialiser }
    }

    /// The declaration of one variable that is made already.
    pub(super) fn declare(&mut self, id: VariableId, initialiser: Option<Expr>) -> Stmt {
        let declarators = vec![self.declarator(id, initialiser)];
        let (storage, base) = (self.program.variables[id].storage, self.program.variables[id].ty.base);
        let precision = self.precision(base);
        self.stmt(StmtKind::Declaration(Declaration {
            storage,
            invariant: false,
            precision,
            base,
            defines: false,
            declarators,
        }))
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
            let ty = if storage == Storage::Const { Type::of(base) } else { self.maybe_array(Type::of(base), 22) };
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
        let precision = self.precision(base);
        (
            self.stmt(StmtKind::Declaration(Declaration {
                storage,
                invariant: false,
                precision,
                base,
                defines,
                declarators,
            })),
            unset,
        )
    }

    fn can_initialise(&self, ty: Type) -> bool {
        self.is_assignable(ty) && self.can_make(ty)
    }

    fn initialiser(&mut self, ty: Type, storage: Storage) -> (Role, Option<Expr>) {
        let (role, reach, percent) = match storage {
            Storage::Uniform => return (Role::ReadOnly, None),
            Storage::Const if ty == Type::INT && self.chance(70) => {
                let value = self.rng.i32(0..=4);
                return (Role::Known(value), Some(self.known(Scalar::Int, value as f32)));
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

    /// Gives a value to each part of these variables, unless the program leaves that to WebGL.
    pub(super) fn set(&mut self, variables: &[VariableId]) -> Vec<Stmt> {
        let mut stmts = Vec::new();
        for &id in variables {
            let whole = self.name_of(id);
            let leaves = self.leaves(whole);
            let depth = u32::from(leaves.len() < 3);
            for leaf in leaves {
                if !self.program.reads_unset || self.chance(25) {
                    let value = self.expr(leaf.ty, depth);
                    stmts.push(self.assignment(leaf, value));
                }
            }
        }
        stmts
    }

    fn parameter(&mut self) -> VariableId {
        let qualifiers = self.pick(&["", "", "", "in ", "const ", "const in ", "out ", "inout ", "inout "]);
        let storage = Storage::Parameter(qualifiers);
        // Mostly the type of something that a caller can pass.
        let mut globals: Vec<Type> = self.visible_variables().map(|id| self.program.variables[id].ty).collect();
        let can_be_named = |this: &Self, ty: Type| match ty.base {
            Base::Struct(id) => this.visible().any(|meaning| meaning == Meaning::Struct(id)),
            _ => true,
        };
        let is_opaque = |this: &Self, ty: Type| this.program.holds(ty, &Type::is_sampler);
        if self.favours_samplers && self.chance(60) {
            globals.retain(|&ty| is_opaque(self, ty));
            globals.extend(globals.clone().into_iter().map(|ty| Type::of(ty.base)));
        }
        let ty = match self.pick_late(&globals) {
            Some(ty) if self.chance(60) && can_be_named(self, ty) && !(is_opaque(self, ty) && storage.copies_out()) => {
                ty
            }
            _ => self.value_type(),
        };
        let role = if qualifiers.starts_with("const") || is_opaque(self, ty) { Role::ReadOnly } else { Role::Writable };
        let is_named = storage.copies_out() || ty.length.is_some() || self.chance(98);
        let name = if is_named { self.new_name() } else { String::new() };
        let id = self.variable(&name, ty, storage, role);
        self.program.variables[id].precision = self.precision(ty.base);
        if is_named {
            self.show(id);
        }
        id
    }

    /// A new name, or that of a function that this one can overload.
    fn function_name(&mut self, parameters: &[VariableId]) -> String {
        let types = |this: &Self, ids: &[VariableId]| {
            ids.iter().map(|&id| this.program.variables[id].ty).collect::<Vec<Type>>()
        };
        let own = types(self, parameters);
        let earlier: Vec<FunctionId> = self
            .visible()
            .filter_map(|meaning| if let Meaning::Function(id) = meaning { Some(id) } else { None })
            .collect();
        loop {
            let name = match self.pick_late(&earlier) {
                Some(id) if self.chance(30) => self.program.functions[id].name.clone(),
                _ => self.new_name(),
            };
            let mut others = earlier.iter().map(|&id| &self.program.functions[id]);
            let is_taken = others.any(|other| other.name == name && types(self, &other.parameters) == own);
            let is_unlike_built_ins = own.is_empty() || own.iter().any(|&ty| !ty.is_basic());
            if !is_taken && (is_unlike_built_ins || !Self::is_built_in_name(&name)) {
                return name;
            }
        }
    }

    /// Defines a function. It calls only earlier ones, so nothing recurses.
    pub(super) fn function(&mut self) -> (FunctionId, Stmt) {
        let result = if self.chance(20) { Type::VOID } else { self.value_type() };
        let result = if result == Type::VOID || self.can_initialise(result) { result } else { Type::BOOL };
        let (parameters, body) = loop {
            let (parameters, body) = self.scoped(|this| {
                let parameters: Vec<VariableId> =
                    (0..this.pick(&[0, 1, 1, 2, 2, 3])).map(|_| this.parameter()).collect();
                let outputs: Vec<VariableId> =
                    parameters.iter().copied().filter(|&id| !this.program.variables[id].storage.copies_in()).collect();
                let mut body = this.set(&outputs);
                (this.result, this.budget) = (Some(result), this.rng.usize(0..=4));
                body.extend(this.statements(usize::MAX));
                (parameters, this.last_return().map(|last| [body, last].concat()))
            });
            // Otherwise the body has hidden the struct that it must return.
            if let Some(body) = body {
                break (parameters, body);
            }
        };
        let (id, name, precision) =
            (self.program.functions.len(), self.function_name(&parameters), self.precision(result.base));
        self.bind(&name, Meaning::Function(id));
        self.program.functions.push(Function { name, result, precision, parameters });
        (id, self.stmt(StmtKind::Function(id, body)))
    }
}
