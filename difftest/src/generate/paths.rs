//! Variables and their parts: fields, elements, columns and swizzles.

use shaderlang::Stage;

use super::{Generator, Purpose, Reach, Role};
use crate::program::{Base, Expr, Op, Program, Storage, Type, VariableId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Read,
    Write,
}

/// Whether selectors can get a `part` from a `whole`.
fn yields(program: &Program, whole: Type, part: Type, purpose: Use) -> bool {
    match (whole.base, part.base) {
        _ if whole == part => true,
        (Base::Vector(scalar, size @ 2..), Base::Vector(wanted, count)) if whole.is_basic() && part.is_basic() => {
            scalar == wanted && (count <= size || purpose == Use::Read)
        }
        _ => match whole.indexed() {
            Some((element, _)) => yields(program, element, part, purpose),
            None => program.fields(whole).iter().any(|field| yields(program, field.ty, part, purpose)),
        },
    }
}

impl Generator {
    fn is_usable(&self, id: VariableId, purpose: Use) -> bool {
        let (storage, role) = (self.program.variables[id].storage, self.roles[id]);
        let is_local = matches!(storage, Storage::Local | Storage::Parameter(_));
        match (purpose, self.reach) {
            (Use::Write, reach) => reach == Reach::Anything && role == Role::Writable && (is_local || self.has_effects),
            (_, Reach::Anything) => true,
            _ if storage == Storage::Const => true,
            (_, Reach::Constant) => false,
            (_, Reach::LoopIndices) => matches!(role, Role::LoopIndex(..)),
            (_, Reach::Globals) => matches!(storage, Storage::Uniform | Storage::Global),
        }
    }

    /// The variables that have a part of this type.
    pub(super) fn holders(&self, ty: Type, purpose: Use) -> Vec<VariableId> {
        let holds = |&id: &VariableId| yields(&self.program, self.program.variables[id].ty, ty, purpose);
        self.visible_variables().filter(|&id| self.is_usable(id, purpose)).filter(holds).collect()
    }

    pub(super) fn path(&mut self, ty: Type, purpose: Use, depth: u32) -> Option<Expr> {
        let id = self.pick_late(&self.holders(ty, purpose))?;
        let is_free = self.stage == Stage::Vertex && self.program.variables[id].storage == Storage::Uniform;
        let whole = self.name_of(id);
        Some(self.select(whole, ty, purpose, depth, is_free))
    }

    /// Some part of a variable that can be assigned.
    pub(super) fn target(&mut self, depth: u32) -> Option<Expr> {
        let writable: Vec<VariableId> = self.visible_variables().filter(|&id| self.is_usable(id, Use::Write)).collect();
        let id = self.pick_late(&writable)?;
        let mut ty = self.program.variables[id].ty;
        while !self.is_assignable(ty) || !self.can_make(ty) || self.chance(40) {
            ty = match (ty.base, ty.indexed()) {
                (Base::Vector(scalar, size), _) if ty.is_basic() => Type::vector(scalar, self.rng.usize(1..=size)),
                (_, Some((element, _))) => element,
                _ => self.any_field(ty).1,
            };
        }
        let whole = self.name_of(id);
        Some(self.select(whole, ty, Use::Write, depth, false))
    }

    pub(super) fn any_field(&mut self, ty: Type) -> (usize, Type) {
        let index = self.rng.usize(..self.program.fields(ty).len());
        (index, self.program.fields(ty)[index].ty)
    }

    /// A part of a value that may not be a variable's.
    pub(super) fn part_of_value(&mut self, ty: Type, depth: u32) -> Option<Expr> {
        let whole = (0..6).find_map(|_| {
            let whole = self.value_type();
            (whole != ty && yields(&self.program, whole, ty, Use::Read) && self.can_make(whole)).then_some(whole)
        })?;
        let whole = self.expr(whole, depth);
        Some(self.select(whole, ty, Use::Read, depth, false))
    }

    /// `is_free` lifts Appendix A's rule on indices.
    fn select(&mut self, mut whole: Expr, ty: Type, purpose: Use, depth: u32, is_free: bool) -> Expr {
        while whole.ty != ty
            || (matches!(ty.indexed(), Some((Type { base: Base::Vector(_, 1), .. }, _)))
                && ty.is_basic()
                && self.chance(15))
        {
            whole = match (whole.ty.base, whole.ty.indexed()) {
                // On the way to a scalar, so that swizzles get indexed.
                (Base::Vector(_, size), _) if whole.ty.is_basic() && ty.components() == 1 && self.chance(25) => {
                    let count = self.rng.usize(2..=size);
                    self.swizzle(whole, count, purpose)
                }
                (Base::Vector(..), _)
                    if whole.ty.is_basic()
                        && (ty.components() > 1 || self.chance(50) || self.is_swizzled_member(&whole)) =>
                {
                    self.swizzle(whole, ty.components(), purpose)
                }
                (_, Some((element, length))) => {
                    let is_output =
                        matches!(whole.op, Op::Variable(id) if self.program.variables[id].storage == Storage::Output);
                    let is_fixed = is_output && whole.ty.is_array()
                        || self.is_300() && self.program.holds(element, &Type::is_sampler);
                    let index =
                        if is_fixed { self.known_index(length) } else { self.index(length, element, depth, is_free) };
                    self.node(element, Op::Index, vec![whole, index])
                }
                _ => match self.any_field(whole.ty) {
                    (index, field) if yields(&self.program, field, ty, purpose) => {
                        self.node(field, Op::Field(index), vec![whole])
                    }
                    _ => whole,
                },
            };
        }
        whole
    }

    /// Mesa drops the swizzle of a block's member if it is then indexed.
    fn is_swizzled_member(&self, expr: &Expr) -> bool {
        let mut root = expr;
        while let Op::Swizzle(_) | Op::Index | Op::Field(_) = root.op {
            root = &root.operands[0];
        }
        let is_member = matches!(root.op, Op::Variable(id) if self.program.variables[id].storage == Storage::Member);
        is_member && matches!(expr.op, Op::Swizzle(_))
    }

    fn swizzle(&mut self, vector: Expr, count: usize, purpose: Use) -> Expr {
        let (scalar, size) = (vector.ty.scalar().expect("a vector"), vector.ty.components());
        let mut components: Vec<usize> = (0..size).collect();
        self.rng.shuffle(&mut components);
        components.resize(count, 0);
        if purpose == Use::Read {
            components.fill_with(|| self.rng.usize(..size));
        }
        self.node(Type::vector(scalar, count), Op::Swizzle(components), vec![vector])
    }

    fn known_index(&mut self, length: usize) -> Expr {
        let (scalar, value) = (self.integer(), self.rng.usize(..length));
        self.known(scalar, value as f64)
    }

    fn index(&mut self, length: usize, element: Type, depth: u32, is_free: bool) -> Expr {
        let last = length as i32 - 1;
        let fits = |&id: &VariableId| {
            matches!(self.roles[id], Role::LoopIndex(low, high) if low >= 0 && high <= last)
                && self.program.variables[id].ty == Type::INT
                && self.is_usable(id, Use::Read)
        };
        if let Some(id) = self.pick_late(&self.visible_variables().filter(fits).collect::<Vec<VariableId>>())
            && self.chance(60)
        {
            return self.name_of(id);
        }
        let must_be_known = self.program.holds(element, &Type::is_sampler) || self.purpose == Purpose::Folding;
        if must_be_known || self.reach == Reach::Constant || self.chance(40 + 30 * self.index_depth) {
            return self.known_index(length);
        }
        let reach = match self.reach {
            _ if is_free || !self.program.settings.checks_appendix_a() => self.reach,
            Reach::Globals => Reach::Constant,
            _ => Reach::LoopIndices,
        };
        // Out of range, it can crash softpipe even in a branch that is not taken.
        let wild_percent = if self.program.settings.clamps() { 40 } else { 0 };
        let ty = Type::vector(self.integer(), 1);
        self.index_depth += 1;
        let index = self.within(reach, |this| {
            if this.chance(wild_percent) {
                return this.expr(ty, depth.min(2));
            }
            let condition = this.expr(Type::BOOL, depth.min(2));
            if last > 0 && this.chance(40) {
                return this.node(ty, Op::Construct, vec![condition]);
            }
            let [then, otherwise] = [(); 2].map(|()| this.rng.i32(0..=last) as f64);
            let operands = vec![condition, this.literal(ty, then), this.literal(ty, otherwise)];
            this.node(ty, Op::Select, operands)
        });
        self.index_depth -= 1;
        index
    }

    /// Each scalar, vector and matrix in a value.
    pub(super) fn leaves(&mut self, whole: Expr) -> Vec<Expr> {
        if whole.ty.is_basic() {
            return vec![whole];
        }
        let mut parts = Vec::new();
        for index in 0..whole.ty.length.unwrap_or(self.program.fields(whole.ty).len()) {
            let whole = self.renumbered(&whole);
            let part = if whole.ty.length.is_some() {
                let index = self.literal(Type::INT, index as f64).pin();
                self.node(Type::of(whole.ty.base), Op::Index, vec![whole, index])
            } else {
                self.node(self.program.fields(whole.ty)[index].ty, Op::Field(index), vec![whole])
            };
            parts.extend(self.leaves(part));
        }
        parts
    }

    fn renumbered(&mut self, expr: &Expr) -> Expr {
        let operands = expr.operands.iter().map(|operand| self.renumbered(operand)).collect();
        Expr { pinned: expr.pinned, ..self.node(expr.ty, expr.op.clone(), operands) }
    }
}
