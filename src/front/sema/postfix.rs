//! Indexing, fields and swizzles.

use super::Sema;
use super::error::SemaError;
use super::expression::Inherited;
use crate::base::arena::List;
use crate::base::source::Pos;
use crate::front::preprocess::Token;
use crate::ir::*;
use crate::lang::ExtensionSet;

const DRAW_BUFFERS: ExtensionSet = ExtensionSet::of(Extension::DrawBuffers);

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
        if index.ty != TypeId::INT && index.ty != TypeId::UINT {
            return self.reject_types(pos, [index.ty; 2], &|ty, _| SemaError::IndexType(ty));
        }
        let inherited = Inherited::of(&base).and(&index).with_precision(base.precision);
        let Some(&[place]) = self.shader.constant_value(index_id) else {
            self.check_dynamic_index(base_id, ty, pos);
            let id = self.add(ExprKind::Index(base_id, index_id), ty, pos, inherited);
            self.shader.dynamic_indices.push(id);
            return id;
        };
        if place.uint() >= length {
            let place = if index.ty == TypeId::INT { place.int().into() } else { place.uint().into() };
            return self.reject(pos, SemaError::IndexOutOfRange(place, self.shader.type_name(base.ty)));
        }
        if base.is_constant() {
            return self.fold_element(base_id, index_id, place.uint() as usize, ty, pos, inherited);
        }
        if place.uint() > 0 && self.shader.is_frag_data(base_id) {
            self.use_extension(DRAW_BUFFERS, "gl_FragData", pos);
        }
        self.add(ExprKind::Index(base_id, index_id), ty, pos, inherited)
    }

    fn check_dynamic_index(&mut self, base_id: ExprId, element: TypeId, pos: Pos) {
        let (language, base) = (self.shader.language, self.shader.exprs[base_id]);
        let what = match base.kind {
            _ if !base.ty.is_aggregate() => return,
            _ if language.webgl2 && self.shader.is_frag_data(base_id) => "'gl_FragData' under WebGL 2",
            _ if !language.is_300() => {
                if self.shader.is_frag_data(base_id) && self.enabled(DRAW_BUFFERS, pos).is_some() {
                    // The code must keep the extension even if a later directive disables it.
                    self.shader.summary.extensions[Extension::DrawBuffers as usize].used = true;
                }
                return;
            }
            _ if element.is_sampler() => "an array of samplers",
            _ if self.shader.types.is_block(element) => "an array of blocks",
            ExprKind::Variable(variable) if self.shader.variables[variable].storage == Storage::FragmentOutput => {
                "an array of fragment outputs"
            }
            _ => return,
        };
        self.error(pos, SemaError::IndexNotConstant(what));
    }

    /// In GLSL ES 3.00 only constant indices lead to a sampler, even through an array of structs.
    pub(super) fn check_sampler_path(&mut self, mut id: ExprId) {
        let Shader { exprs, types, language, .. } = &self.shader;
        if !language.is_300() || !types.contents(exprs[id].ty).has_sampler {
            return;
        }
        loop {
            match exprs[id].kind {
                ExprKind::Index(_, index) if !exprs[index].is_constant() => break,
                ExprKind::Index(base, _) | ExprKind::Field(base, _) => id = base,
                _ => return,
            }
        }
        self.error(exprs[id].pos, SemaError::IndexNotConstant("an array of structs that leads to a sampler"));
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
            if base.ty != TypeId::ERROR && !self.log.is_full() && !self.is_excused(name.symbol()) {
                let nearest =
                    self.nearest(name.symbol(), &mut self.shader.types.fields[fields].iter().map(|field| field.name));
                let error = SemaError::NoSuchField(self.text(name.symbol()), self.shader.type_name(base.ty));
                self.report_misspelt(name, error, nearest);
            }
            return self.poisoned(name.pos);
        };
        let Field { ty, precision, .. } = self.shader.types.fields[id];
        let inherited = Inherited::of(&base).with_precision(precision);
        if base.is_constant() {
            return self.fold_field(base_id, id, name.pos, inherited);
        }
        if ty.is_sampler() || ty.is_aggregate() && self.shader.types.without_array(ty).is_sampler() {
            self.check_sampler_path(base_id);
        }
        self.add(ExprKind::Field(base_id, id), ty, name.pos, inherited)
    }
}
