//! What stands before the shader's own code. It is written last, when it is known what the code needs.

use super::Printer;
use crate::api::Stage;
use crate::back::names::built_in_spelling;
use crate::ir::{Behaviour, BuiltInVariable, Expr, ExprKind, Extension};
use crate::lang::{Language, Version};
use crate::plan::InvariantAll;
use crate::transform::Overload;

bitflags::bitflags! {
    /// What the code has that its version may lack.
    #[derive(Clone, Copy, Default)]
    pub(super) struct Needs: u8 {
        const GLSL_120 = 1;
        const LOCATIONS = 2;
        const BIT_CASTS = 4;
        const VARYING_SAMPLER_INDEX = 8;
        const EXPLICIT_LEVELS = 16;
    }
}

/// For desktop GLSL: a need, the version that meets it, and the directive that does before.
const MAKESHIFTS: [(Needs, u16, &str, Behaviour); 4] = [
    (Needs::EXPLICIT_LEVELS, 130, "GL_ARB_shader_texture_lod", Behaviour::Require),
    (Needs::LOCATIONS, 330, "GL_ARB_explicit_attrib_location", Behaviour::Require),
    (Needs::BIT_CASTS, 330, "GL_ARB_shader_bit_encoding", Behaviour::Require),
    // Many drivers take such an index without it.
    (Needs::VARYING_SAMPLER_INDEX, 400, "GL_ARB_gpu_shader5", Behaviour::Enable),
];

impl Printer<'_> {
    pub(super) fn header(&mut self) {
        let casts_bits = |overload: Overload| self.defines(overload) && overload.casts_bits();
        if self.dialect.is_core() && self.stand_ins.overloads().any(casts_bits) {
            self.needs |= Needs::BIT_CASTS;
        }
        self.version();
        self.directives();
        if self.invariant_all == Some(InvariantAll::Pragma) {
            self.out.text("#pragma STDGL invariant(all)\n");
        }
        if let Some(views) = self.shader.summary.num_views {
            self.out.text("layout(num_views = ");
            self.out.unsigned(views);
            self.out.text(") in;\n");
        }
        self.default_precisions();
        self.declare_built_ins();
        self.define_stand_ins();
    }

    /// An operation whose operands have no precision, such as `int(b) << 20`, takes the default one, which the code
    /// otherwise never states. Every device that takes 3.00 has `highp`.
    fn default_precisions(&mut self) {
        let Language { version: Version::Es300, stage: Stage::Fragment, .. } = self.shader.language else { return };
        let takes_default = |expr: &Expr| {
            matches!(
                expr,
                Expr { precision: None, kind: ExprKind::Binary(..) | ExprKind::BuiltIn(..) | ExprKind::Index(..), .. }
            ) && expr.ty.is_numeric()
        };
        if self.dialect.es && self.shader.exprs.items().iter().any(takes_default) {
            self.out.text("precision highp float;\nprecision highp int;\n");
        }
    }

    fn is_named(&self, variable: BuiltInVariable) -> bool {
        self.shader.built_in_variable(variable).is_some_and(|id| self.scratch.named[id.index()])
    }

    fn version(&mut self) {
        let needs_120 = self.needs.contains(Needs::GLSL_120)
            || self.invariant_all.is_some()
            || self.is_named(BuiltInVariable::PointCoord);
        match (self.dialect.es, self.dialect.version) {
            (true, 100) => {}
            (true, _) => self.out.text("#version 300 es\n"),
            (false, 120) if !needs_120 => {}
            (false, version) => {
                self.out.text("#version ");
                self.out.unsigned(version.into());
                self.out.byte(b'\n');
            }
        }
    }

    fn directives(&mut self) {
        for &extension in Extension::ALL {
            let in_source = self.shader.extension(extension);
            if (in_source.used || in_source.last_behaviour.is_some())
                && let Some(behaviour) = self.behaviour(extension)
            {
                let is_nv = extension == Extension::DrawBuffers && self.dialect.nv_draw_buffers;
                self.directive(if is_nv { "GL_NV_draw_buffers" } else { extension.name() }, behaviour);
            }
        }
        for (need, version, name, behaviour) in MAKESHIFTS {
            if self.needs.contains(need) && self.dialect.is_desktop_below(version) {
                self.directive(name, behaviour);
            }
        }
    }

    fn directive(&mut self, name: &str, behaviour: Behaviour) {
        for text in ["#extension ", name, " : ", behaviour.keyword(), "\n"] {
            self.out.text(text);
        }
    }

    /// What the code's directive for `extension` says, if it has one.
    fn behaviour(&self, extension: Extension) -> Option<Behaviour> {
        use Extension::*;
        // A driver need not know an extension in a version that it adds nothing to.
        if !extension.extends(self.shader.language.version) {
            return None;
        }
        let passed_on = |extension: Extension| {
            let in_source = self.shader.extension(extension);
            match in_source.last_behaviour {
                None | Some(Behaviour::Disable) if in_source.used => Some(Behaviour::Enable),
                behaviour => behaviour,
            }
        };
        let is_on = |behaviour: &Behaviour| *behaviour != Behaviour::Disable;
        match extension {
            MultiDraw | BaseVertexBaseInstance => None,
            Multiview2 => passed_on(extension).filter(is_on),
            Multiview => passed_on(extension).filter(|own| is_on(own) && self.behaviour(Multiview2).is_none()),
            TextureRectangle if !self.dialect.es => {
                let behaviour = if self.dialect.is_core() { Behaviour::Require } else { Behaviour::Enable };
                (self.shader.extension(extension).used && self.dialect.is_desktop_below(140)).then_some(behaviour)
            }
            TextureRectangle
            | DrawBuffers
            | FragDepth
            | ImageExternal
            | StandardDerivatives
            | ShaderTextureLod
            | BlendFuncExtended
            | StreamConsumerExternal
            | ImageExternalEssl3 => passed_on(extension).filter(|_| self.dialect.es),
        }
    }

    /// Declares those that the dialect lacks, and makes outputs invariant in place of the pragma.
    fn declare_built_ins(&mut self) {
        use BuiltInVariable::*;
        let (variables, storage): (&[BuiltInVariable], &str) = match self.shader.language.stage {
            Stage::Vertex => (&[DrawId, BaseVertex, BaseInstance], "uniform "),
            Stage::Fragment => (&[FragColor, FragData, SecondaryFragColor, SecondaryFragData], "out "),
        };
        for &variable in variables {
            if let Some(id) = self.shader.built_in_variable(variable).filter(|_| self.is_named(variable))
                && built_in_spelling(variable, self.dialect).is_some()
            {
                self.out.text(storage);
                self.declaration(id, None);
                self.out.text(";\n");
            }
        }
        if self.invariant_all == Some(InvariantAll::Qualifiers) {
            self.out.text("invariant gl_Position;\n");
            if self.is_named(PointSize) {
                self.out.text("invariant gl_PointSize;\n");
            }
        }
    }

    fn defines(&self, overload: Overload) -> bool {
        !self.dialect.omits_unreached || self.called_stand_ins.contains(overload)
    }

    /// They come first, where no name of the shader's hides anything.
    fn define_stand_ins(&mut self) {
        for overload in self.stand_ins.overloads() {
            if !self.defines(overload) {
                continue;
            }
            for piece in overload.pieces() {
                match self.stand_ins.spelling(piece) {
                    Some(name) => self.out.symbol(&self.shader.names, name),
                    None if piece == "genType" => {
                        self.precision(Some(overload.precision));
                        self.type_name(overload.ty);
                    }
                    None => self.out.text(piece),
                }
            }
        }
    }
}
