//! Indexing, fields and swizzles.

use super::Sema;
use super::error::SemaError;
use super::expression::Inherited;
use crate::base::arena::List;
use crate::front::preprocess::Token;
use crate::ir::*;

/// For each letter: its set of names, times four, plus its component. 0 for other bytes.
static SWIZZLE_LETTERS: [u8; 256] = {
    let (mut table, mut index) = ([0; 256], 0);
    while index < 12 {
        table[b"xyzwrgbastpq"[index] as usize] = index as u8 + 4;
        index += 1;
    }
    table
};

impl Sema<'_> {
    pub fn index(&mut self, base_id: ExprId, bracket: &Token, index_id: ExprId) -> ExprId {
        let (pos, index_id) = (bracket.pos, self.close(index_id));
        let (base, index) = (self.shader.exprs[base_id], self.shader.exprs[index_id]);
        let Some((ty, length)) = self.shader.types.indexed(base.ty) else {
            return self.reject_types(pos, [base.ty; 2], &|ty, _| SemaError::NotIndexable(ty));
        };
        if index.ty != TypeId::INT {
            return self.reject_types(pos, [index.ty; 2], &|ty, _| SemaError::IndexType(ty));
        }
        let inherited = Inherited::of(&base).and(&index).with_precision(base.precision);
        let Some(&[place]) = self.shader.constant_value(index_id) else {
            let id = self.add(ExprKind::Index(base_id, index_id), ty, pos, inherited);
            self.shader.dynamic_indices.push(id);
            if self.shader.is_frag_data(base_id)
                && self.unit.extensions.behaviour_at(Extension::DrawBuffers, pos) != Behaviour::Disable
            {
                // The code must keep the extension even if a later directive disables it.
                self.shader.summary.extensions[Extension::DrawBuffers as usize].used = true;
            }
            return id;
        };
        let place = place.int();
        if place < 0 || place as u32 >= length {
            return self.reject(pos, SemaError::IndexOutOfRange(place, self.shader.type_name(base.ty)));
        }
        if let Some(value) = self.value_of(base_id) {
            let components = &value.components()[place as usize * ty.components()..][..ty.components()];
            return self.add_constant(ty, components, pos, base.precision);
        }
        if place > 0 && self.shader.is_frag_data(base_id) {
            self.use_extension(Extension::DrawBuffers, "gl_FragData", pos);
        }
        self.add(ExprKind::Index(base_id, index_id), ty, pos, inherited)
    }

    /// `base.name`
    pub fn select(&mut self, base_id: ExprId, name: &Token) -> ExprId {
        let base = &self.shader.exprs[base_id];
        let (base_type, inherited) = (base.ty, Inherited::of(base));
        let Some(scalar) = base_type.scalar_kind().filter(|_| base_type.is_vector()) else {
            return self.select_field(base_id, name);
        };
        let letters = self.shader.names.first_bytes(name.symbol());
        let set = SWIZZLE_LETTERS[usize::from(letters[0])] / 4;
        let mut swizzle = Swizzle::default();
        for (index, &letter) in letters[..5].iter().take_while(|&&letter| letter != 0).enumerate() {
            let code = SWIZZLE_LETTERS[usize::from(letter)];
            if index == 4 || code == 0 || code / 4 != set {
                return self.reject(name.pos, SemaError::BadSwizzle(self.text(name.symbol())));
            }
            if usize::from(code % 4) >= base_type.rows() {
                return self.reject(
                    name.pos,
                    SemaError::NoSuchComponent(self.text(name.symbol()), self.shader.type_name(base_type)),
                );
            }
            swizzle.push(code % 4);
        }
        let ty = TypeId::vector(scalar, swizzle.components().len());
        if inherited.is_constant() {
            return self.fold_swizzle(base_id, swizzle, ty, name.pos);
        }
        self.add(ExprKind::Swizzle(base_id, swizzle), ty, name.pos, inherited)
    }

    #[inline(never)]
    fn select_field(&mut self, base_id: ExprId, name: &Token) -> ExprId {
        let base = self.shader.exprs[base_id];
        let fields =
            self.shader.types.as_struct(base.ty).map_or(List::EMPTY, |id| self.shader.types.structs[id].fields);
        let Some(id) = self.find_field(fields, name.symbol()) else {
            if base.ty != TypeId::ERROR && !self.log.is_full() {
                let notes = self
                    .did_you_mean(name.symbol(), &mut self.shader.types.fields[fields].iter().map(|field| field.name));
                let error = SemaError::NoSuchField(self.text(name.symbol()), self.shader.type_name(base.ty));
                self.log.error_with_notes(name.pos, &error, notes);
            }
            return self.poisoned(name.pos);
        };
        let Field { ty, precision, .. } = self.shader.types.fields[id];
        let inherited = Inherited::of(&base).with_precision(precision);
        if base.is_constant() {
            return self.fold_field(base_id, id, name.pos, inherited);
        }
        self.add(ExprKind::Field(base_id, id), ty, name.pos, inherited)
    }
}
