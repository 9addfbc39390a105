//! The functions, written in ESSL, that the GLSL writer prints for helper calls.

mod table;

pub(super) use table::{STAND_INS, StandIn};

use crate::api::Precision;
use crate::base::intern::Symbol;
use crate::ir::*;

/// The first place in [`STAND_INS`] of one for `helper`.
pub(super) fn row_of(helper: Helper) -> usize {
    STAND_INS.iter().position(|stand_in| stand_in.helper == helper).expect("GLSL is given only helpers that it has")
}

/// Some of the stand-ins, each with all its overloads.
#[derive(Clone, Copy, Default)]
pub(crate) struct StandInSet(u32);

const _: () = assert!(STAND_INS.len() <= u32::BITS as usize);

impl StandInSet {
    pub fn contains(self, overload: Overload) -> bool {
        self.0 & 1 << overload.row != 0
    }
}

/// A stand-in, for one type of first argument.
#[derive(Clone, Copy)]
pub(crate) struct Overload {
    row: usize,
    pub ty: TypeId,
    pub precision: Precision,
}

impl Overload {
    fn definition(self) -> &'static str {
        (STAND_INS[self.row].definition)(self.ty)
    }

    pub fn casts_bits(self) -> bool {
        self.definition().contains(BuiltIn::FloatBitsToUint.name())
    }

    /// Its definition in pieces, each a word or one character between words.
    pub fn pieces(self) -> impl Iterator<Item = &'static str> {
        let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        let mut rest = self.definition();
        std::iter::from_fn(move || {
            let (piece, after) = rest.split_at_checked(rest.bytes().take_while(is_in_word).count().max(1))?;
            rest = after;
            Some(piece)
        })
    }
}

/// The stand-ins that one shader's code defines.
#[derive(Default)]
pub(crate) struct StandIns {
    names: Vec<(&'static str, Symbol)>,
    /// By row, and then as they were asked for.
    overloads: Vec<Overload>,
}

impl StandIns {
    pub(super) fn clear(&mut self) {
        self.names.clear();
        self.overloads.clear();
    }

    /// In the order of the code.
    pub fn overloads(&self) -> impl Iterator<Item = Overload> {
        self.overloads.iter().rev().copied()
    }

    /// What the code writes for a word of a definition, if not the word.
    pub fn spelling(&self, word: &str) -> Option<Symbol> {
        self.names.iter().find(|&&(known, _)| known == word).map(|&(_, name)| name)
    }

    /// The name to call for `helper`, which joins `called`.
    pub fn call(&self, helper: Helper, called: &mut StandInSet) -> Symbol {
        let mut rows = self.overloads.iter().map(|overload| overload.row);
        let row = rows.find(|&row| STAND_INS[row].helper == helper).expect("a stand-in is defined before it is called");
        called.0 |= 1 << row;
        self.spelling(STAND_INS[row].name).expect("a stand-in is named when it is defined")
    }

    pub(super) fn reserve_names(&mut self, shader: &mut Shader, words: &[&'static str]) {
        for &word in words {
            if self.spelling(word).is_none() {
                self.names.push((word, shader.names.fresh(word)));
            }
        }
    }

    pub(super) fn has(&self, row: usize) -> bool {
        self.overloads.iter().any(|overload| overload.row == row)
    }

    /// Has the code define an overload, with the stage's best precision at least. A shader that has
    /// `highp` values runs on a driver that has them, whatever the resources say.
    pub(super) fn require(&mut self, shader: &mut Shader, row: usize, ty: TypeId, precision: Option<Precision>) {
        let best = shader.language.best_precision();
        let precision = precision.map_or(best, |precision| precision.max(best));
        let overload = Overload { row, ty, precision };
        // A definition for vectors may call the one for scalars.
        let calls_scalar = ty.is_vector() && overload.definition().matches(STAND_INS[row].name).count() > 1;
        if calls_scalar {
            self.require(shader, row, TypeId::FLOAT, Some(precision));
        }
        if let Some(known) = self.overloads.iter_mut().find(|known| known.row == row && known.ty == ty) {
            known.precision = known.precision.max(precision);
            return;
        }
        self.reserve_names(shader, STAND_INS[row].variables);
        self.reserve_names(shader, &[STAND_INS[row].name]);
        let place = self.overloads.partition_point(|known| known.row < row || known.row == row && !calls_scalar);
        self.overloads.insert(place, overload);
        for called in overload.pieces().filter_map(|word| BuiltIn::from_symbol(shader.names.get(word)?)) {
            shader.summary.called.insert(called);
        }
    }
}
