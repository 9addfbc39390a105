//! Constructors.

use super::Sema;
use super::call::Arguments;
use super::error::SemaError;
use crate::base::source::Pos;
use crate::ir::{ExprId, ExprKind, Operands, ScalarKind, StructId, TypeId};

impl Sema<'_> {
    pub(super) fn construct(
        &mut self,
        ty: TypeId,
        Arguments { operands, mut inherited }: Arguments,
        pos: Pos,
    ) -> ExprId {
        let checked = match self.shader.types.as_struct(ty) {
            _ if ty.is_primitive() => self.check_components(ty, operands),
            Some(id) => self.check_fields(id, operands),
            None => Err(SemaError::NoConstructor(self.shader.type_name(ty))),
        };
        if let Err(error) = checked {
            let has_had_error = ty == TypeId::ERROR || self.types_of(operands).any(|ty| ty == TypeId::ERROR);
            return if has_had_error { self.poisoned(pos) } else { self.reject(pos, error) };
        }
        if matches!(ty.scalar_kind(), None | Some(ScalarKind::Bool)) {
            inherited.precision = None;
        }
        if inherited.is_constant() && ty.is_primitive() {
            return self.fold_constructor(ty, operands, pos, inherited);
        }
        self.add(ExprKind::Construct(operands), ty, pos, inherited)
    }

    #[inline]
    fn check_components(&self, ty: TypeId, operands: Operands) -> Result<(), SemaError> {
        let name = || self.shader.type_name(ty);
        let (needed, mut given) = (ty.components(), 0);
        for argument in self.types_of(operands) {
            if !argument.is_primitive() {
                return Err(SemaError::ConstructorArgument(name(), self.shader.type_name(argument)));
            }
            if ty.is_matrix() && argument.is_matrix() {
                return if operands.len() == 1 { Ok(()) } else { Err(SemaError::MatrixAmongArguments(name())) };
            }
            if given >= needed {
                return Err(SemaError::UnusedArgument(name()));
            }
            given += argument.components();
        }
        // A lone scalar fills a vector, or the diagonal of a matrix.
        if given >= needed || given == 1 {
            Ok(())
        } else {
            Err(SemaError::TooFewComponents { ty: name(), needed, given })
        }
    }

    fn check_fields(&self, id: StructId, operands: Operands) -> Result<(), SemaError> {
        let (shader, definition) = (&self.shader, self.shader.types.structs[id]);
        let name = || shader.type_name(definition.ty);
        if definition.fields.len() != operands.len() {
            return Err(SemaError::FieldCount { ty: name(), needed: definition.fields.len(), given: operands.len() });
        }
        for (field, argument) in shader.types.fields[definition.fields].iter().zip(self.types_of(operands)) {
            if field.ty != argument {
                let (target, value) = (shader.type_name(field.ty), shader.type_name(argument));
                return Err(SemaError::FieldType { name: self.text(field.name), target, value });
            }
            if shader.types.contents(argument).has_sampler {
                return Err(SemaError::ConstructorArgument(name(), shader.type_name(argument)));
            }
        }
        Ok(())
    }
}
