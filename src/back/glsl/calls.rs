//! What each dialect calls a built-in function.

use super::Printer;
use super::header::Needs;
use crate::back::unsupported::Lack;
use crate::base::source::Pos;
use crate::ir::{BuiltIn, Operands, TypeId};
use crate::lang::{Level, Lookup};

impl Printer<'_> {
    #[inline]
    pub(super) fn built_in_name(&mut self, function: BuiltIn, operands: Operands, pos: Pos) {
        if self.dialect.es || function.is_in_every_glsl() {
            self.out.symbol(&self.shader.names, function.symbol());
        } else {
            self.desktop_name(function, operands, pos);
        }
    }

    #[inline(never)]
    fn desktop_name(&mut self, mut function: BuiltIn, operands: Operands, pos: Pos) {
        use BuiltIn::{FloatBitsToInt, FloatBitsToUint, IntBitsToFloat, UintBitsToFloat};
        if let Some(lookup) = function.lookup() {
            let sampler = self.shader.exprs[self.shader.operands[operands.at(0)]].ty;
            if self.dialect.is_desktop_below(if sampler == TypeId::SAMPLER_2D_RECT { 140 } else { 130 }) {
                return self.old_lookup(lookup, sampler);
            }
            if !self.shader.language.is_300() {
                function = lookup.modern_function();
            }
        } else if matches!(function, FloatBitsToInt | FloatBitsToUint | IntBitsToFloat | UintBitsToFloat) {
            self.needs |= Needs::BIT_CASTS;
        } else if function == BuiltIn::Inverse {
            self.require(Lack::Inverse, pos);
        }
        self.out.symbol(&self.shader.names, function.symbol());
    }

    /// A name that tells the kind of sampler.
    fn old_lookup(&mut self, Lookup { projected, level, .. }: Lookup, sampler: TypeId) {
        if sampler == TypeId::SAMPLER_CUBE {
            self.out.text("textureCube");
        } else {
            self.out.text(if sampler == TypeId::SAMPLER_2D_RECT { "texture2DRect" } else { "texture2D" });
        }
        if projected {
            self.out.text("Proj");
        }
        let is_extended = match level {
            Level::Implicit => return,
            Level::Explicit => {
                self.out.text("Lod");
                self.shader.language.stage == crate::api::Stage::Fragment
            }
            Level::Gradients => {
                self.out.text("GradARB");
                true
            }
        };
        if is_extended {
            self.needs |= Needs::EXPLICIT_LEVELS;
        }
    }
}
