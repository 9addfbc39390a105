//! The functions, written in ESSL, that the GLSL writer prints for helper calls.

use crate::api::Precision;
use crate::base::intern::Symbol;
use crate::ir::*;
use crate::plan::Rewrites;

/// In a definition, the type of the first argument, with a precision.
pub(crate) const GENERIC_TYPE: &str = "genType";

pub(super) struct StandIn {
    pub helper: Helper,
    pub is_wanted: fn(&Rewrites, &Shader) -> bool,
    /// Whether calls on vectors are left alone.
    pub scalars_only: bool,
    /// The words of `definition` that are made fresh: the function's name, and those of its variables.
    pub name: &'static str,
    pub variables: &'static [&'static str],
    definition: &'static str,
}

/// One that `EMULATE_BUILT_IN_FUNCTIONS` puts in place of calls on scalars.
const fn on_scalars(function: BuiltIn, name: &'static str, definition: &'static str) -> StandIn {
    let helper = Helper::Emulated(function);
    let is_wanted = |plan: &Rewrites, _: &Shader| plan.emulates_built_ins;
    StandIn { helper, is_wanted, scalars_only: true, name, variables: &["sl_x", "sl_y"], definition }
}

/// The code has them in this order, the last first.
pub(super) const STAND_INS: &[StandIn] = &[
    on_scalars(
        BuiltIn::Reflect,
        "webgl_reflect_emu",
        "genType webgl_reflect_emu(genType sl_x, genType sl_y) {\n    return sl_x - 2.0 * sl_y * sl_x * sl_y;\n}\n",
    ),
    on_scalars(
        BuiltIn::Normalize,
        "webgl_normalize_emu",
        "genType webgl_normalize_emu(genType sl_x) {\n    return sign(sl_x);\n}\n",
    ),
    on_scalars(
        BuiltIn::Length,
        "webgl_length_emu",
        "genType webgl_length_emu(genType sl_x) {\n    return abs(sl_x);\n}\n",
    ),
    on_scalars(
        BuiltIn::Dot,
        "webgl_dot_emu",
        "genType webgl_dot_emu(genType sl_x, genType sl_y) {\n    return sl_x * sl_y;\n}\n",
    ),
    on_scalars(
        BuiltIn::Distance,
        "webgl_distance_emu",
        "genType webgl_distance_emu(genType sl_x, genType sl_y) {\n    return abs(sl_x - sl_y);\n}\n",
    ),
    StandIn {
        is_wanted: |plan, shader| plan.emulates_built_ins && shader.language.stage == crate::api::Stage::Fragment,
        scalars_only: false,
        ..on_scalars(BuiltIn::Cos, "webgl_cos_emu", "genType webgl_cos_emu(genType sl_x) {\n    return cos(sl_x);\n}\n")
    },
    StandIn {
        helper: Helper::IntClamp,
        is_wanted: |_, _| true,
        scalars_only: true,
        name: "webgl_int_clamp",
        variables: &["sl_value", "sl_low", "sl_high"],
        definition: "genType webgl_int_clamp(genType sl_value, genType sl_low, genType sl_high) {\n    \
            return sl_value < sl_low ? sl_low : sl_value > sl_high ? sl_high : sl_value;\n}\n",
    },
];

/// The place in [`STAND_INS`] of the one for `helper`.
pub(super) fn row_of(helper: Helper) -> usize {
    STAND_INS.iter().position(|stand_in| stand_in.helper == helper).expect("GLSL is given only helpers that it has")
}

/// A stand-in, for one type of first argument.
#[derive(Clone, Copy)]
pub(crate) struct Overload {
    row: usize,
    pub ty: TypeId,
    pub precision: Precision,
}

impl Overload {
    /// Its definition in pieces, each a word or one character between words.
    pub fn pieces(self) -> impl Iterator<Item = &'static str> {
        let is_in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
        let mut rest = STAND_INS[self.row].definition;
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

    pub fn name_of(&self, helper: Helper) -> Symbol {
        self.spelling(STAND_INS[row_of(helper)].name).expect("a stand-in is named before it is called")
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
        if let Some(known) = self.overloads.iter_mut().find(|known| known.row == row && known.ty == ty) {
            known.precision = known.precision.max(precision);
            return;
        }
        self.reserve_names(shader, STAND_INS[row].variables);
        self.reserve_names(shader, &[STAND_INS[row].name]);
        let overload = Overload { row, ty, precision };
        self.overloads.insert(self.overloads.partition_point(|known| known.row <= row), overload);
        for called in overload.pieces().filter_map(|word| BuiltIn::from_symbol(shader.names.get(word)?)) {
            shader.summary.called.insert(called);
        }
    }
}
