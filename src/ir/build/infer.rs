//! The type, precision and flags that a node has, given its operands.

use crate::api::Precision;
use crate::ir::*;

impl Shader {
    /// `None` if the operands do not fit. `stated` is the type of a constant, a constructor or a zero.
    pub(in crate::ir) fn infer_type(&self, kind: ExprKind, stated: TypeId) -> Option<TypeId> {
        let (types, ty) = (&self.types, |id: ExprId| self.exprs[id].ty);
        let is_place = |target: ExprId| self.root_variable(target).is_some();
        match kind {
            ExprKind::Constant { .. } => stated.is_primitive().then_some(stated),
            ExprKind::Variable(variable) => Some(self.variables[variable].ty),
            ExprKind::Unary(op, operand) => {
                (op.takes(ty(operand)) && (!op.writes() || is_place(operand))).then_some(ty(operand))
            }
            ExprKind::Binary(op, left, right) => binary_type(op, ty(left), ty(right)),
            ExprKind::Assign(op, target, value) => op
                .map_or(Some(ty(value)), |op| binary_type(op, ty(target), ty(value)))
                .filter(|&assigned| assigned == ty(target) && is_place(target)),
            ExprKind::Conditional(condition, yes, no) => {
                (ty(condition) == TypeId::BOOL && ty(yes) == ty(no)).then_some(ty(yes))
            }
            ExprKind::Index(base, index) => types
                .indexed(ty(base))
                .filter(|_| [TypeId::INT, TypeId::UINT].contains(&ty(index)))
                .map(|(element, _)| element),
            ExprKind::Field(base, field) => {
                types.structs[types.as_struct(ty(base))?].fields.contains(field).then(|| types.fields[field].ty)
            }
            ExprKind::Swizzle(base, swizzle) => {
                let (base, components) = (ty(base), swizzle.components());
                let fits = base.is_vector() && components.iter().all(|&at| usize::from(at) < base.rows());
                base.scalar_kind().filter(|_| fits).map(|scalar| TypeId::vector(scalar, components.len()))
            }
            ExprKind::Construct(operands) => {
                let mut given = self.types_of(operands);
                let fits = match types.as_struct(stated) {
                    Some(id) => given.eq(types.fields[types.structs[id].fields].iter().map(|field| field.ty)),
                    None if let Some((element, length)) = types.as_array(stated) => {
                        given.len() == length as usize && given.all(|argument| argument == element)
                    }
                    None => stated.is_primitive() && !operands.is_empty() && given.all(TypeId::is_primitive),
                };
                fits.then_some(stated)
            }
            ExprKind::BuiltIn(function, operands) => self.built_in_type(function, operands),
            ExprKind::Call(function, operands) => {
                let function = &self.functions[function];
                let wanted = self.parameters[function.parameters].iter().map(|&id| self.variables[id].ty);
                self.types_of(operands).eq(wanted).then_some(function.return_type)
            }
            ExprKind::Helper(helper, operands) => self.helper_type(helper, operands, stated),
        }
    }

    fn types_of(&self, operands: Operands) -> impl ExactSizeIterator<Item = TypeId> {
        self.operands[operands].iter().map(|&operand| self.exprs[operand].ty)
    }

    fn built_in_type(&self, function: BuiltIn, operands: Operands) -> Option<TypeId> {
        self.language.resolve(function, self.types_of(operands)).map(|overload| overload.result)
    }

    fn helper_type(&self, helper: Helper, operands: Operands, stated: TypeId) -> Option<TypeId> {
        let takes =
            |wanted: &[TypeId], result: TypeId| self.types_of(operands).eq(wanted.iter().copied()).then_some(result);
        match helper {
            Helper::Emulated(function) | Helper::WithoutGradient(function) => self.built_in_type(function, operands),
            Helper::IntClamp => [TypeId::INT, TypeId::UINT].into_iter().find_map(|ty| takes(&[ty; 3], ty)),
            Helper::Zero => takes(&[], stated),
            Helper::Store => {
                let whole = *self.operands[operands].first().filter(|&&whole| self.root_variable(whole).is_some())?;
                let whole = self.exprs[whole].ty;
                takes(&[whole, TypeId::INT, self.types.indexed(whole)?.0], TypeId::VOID)
            }
            Helper::Load => {
                let array = self.types_of(operands).next()?;
                takes(&[array, TypeId::INT], self.types.as_array(array)?.0)
            }
            Helper::NonZero => self.types_of(operands).next().filter(|ty| ty.is_numeric() && operands.len() == 1),
            Helper::Branch => takes(&[TypeId::BOOL], TypeId::BOOL),
            Helper::AsExternal => takes(&[TypeId::SAMPLER_2D], TypeId::SAMPLER_EXTERNAL),
        }
    }

    pub(super) fn infer_precision(&self, kind: ExprKind, ty: TypeId) -> Option<Precision> {
        let of = |id: ExprId| self.exprs[id].precision;
        let precision = match kind {
            ExprKind::Constant { name, .. } => self.variables[name?].precision,
            ExprKind::Variable(variable) => self.variables[variable].precision,
            ExprKind::Field(_, field) => self.types.fields[field].precision,
            ExprKind::Call(function, _) => self.functions[function].return_precision,
            ExprKind::Binary(op, left, right) => binary_precision(op, [of(left), of(right)]),
            ExprKind::Assign(_, only, _) | ExprKind::Index(only, _) => of(only),
            ExprKind::BuiltIn(function, operands)
            | ExprKind::Helper(Helper::Emulated(function) | Helper::WithoutGradient(function), operands) => {
                let highest = self.operands_of(kind).filter_map(of).max();
                built_in_precision(function, ty, of(self.operands[operands.at(0)]), highest)
            }
            ExprKind::Unary(..)
            | ExprKind::Conditional(..)
            | ExprKind::Swizzle(..)
            | ExprKind::Construct(_)
            | ExprKind::Helper(..) => self.operands_of(kind).filter_map(of).max(),
        };
        precision.filter(|_| self.has_precision(ty))
    }

    pub(super) fn infer_flags(&self, kind: ExprKind, ty: TypeId) -> ExprFlags {
        let mut operands = self.operands_of(kind).map(|operand| self.exprs[operand]);
        match kind {
            ExprKind::Constant { .. } => ExprFlags::CONSTANT,
            ExprKind::Variable(variable) if self.variables[variable].storage == Storage::Const => ExprFlags::CONSTANT,
            ExprKind::Construct(_) if ty.is_aggregate() && operands.clone().all(|operand| operand.is_constant()) => {
                ExprFlags::CONSTANT
            }
            ExprKind::Assign(..) | ExprKind::Call(..) | ExprKind::Helper(Helper::Store, _) => ExprFlags::EFFECTS,
            ExprKind::Unary(op, _) if op.writes() => ExprFlags::EFFECTS,
            ExprKind::BuiltIn(function, _) if function.output_position().is_some() => ExprFlags::EFFECTS,
            _ if operands.any(|operand| operand.has_effects()) => ExprFlags::EFFECTS,
            _ => ExprFlags::empty(),
        }
    }

    fn operands_of(&self, kind: ExprKind) -> impl Iterator<Item = ExprId> + Clone {
        (0..).map_while(move |index| self.operand(kind, index))
    }

    /// Whether ESSL asks for a precision where a variable of this type is declared.
    pub(in crate::ir) fn has_precision(&self, ty: TypeId) -> bool {
        let element = self.types.without_array(ty);
        element.is_numeric() || element.is_sampler()
    }
}
