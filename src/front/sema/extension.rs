//! Whether the directives allow what an extension adds.

use super::Sema;
use super::error::SemaError;
use crate::base::source::Pos;
use crate::ir::TypeId;
use crate::lang::{Behaviour, Extension, ExtensionSet};

impl Sema<'_> {
    /// Those of `extensions` that could give this shader anything, the supported ones first.
    fn providers(&self, extensions: ExtensionSet) -> impl Iterator<Item = Extension> + use<> {
        let language = self.shader.language;
        let all = extensions.iter().filter(move |extension| extension.extends(language.version));
        all.clone().filter(move |&extension| language.supports(extension)).chain(all)
    }

    /// The first of `extensions` that is allowed at `pos`.
    pub(super) fn enabled(&self, extensions: ExtensionSet, pos: Pos) -> Option<Extension> {
        self.providers(extensions).find(|&extension| {
            self.shader.language.supports(extension)
                && self.unit.extensions.behaviour_at(extension, pos) != Behaviour::Disable
                && !self.is_disabled_throughout(extension)
        })
    }

    /// In WebGL the last directive holds for the whole shader.
    fn is_disabled_throughout(&self, extension: Extension) -> bool {
        self.shader.language.web
            && self.shader.summary.extensions[extension as usize].last_behaviour == Some(Behaviour::Disable)
    }

    /// Notes a use of `feature`, which any of `extensions` adds. Says whether the host supports one.
    #[inline(never)]
    pub(super) fn use_extension(&mut self, extensions: ExtensionSet, feature: &'static str, pos: Pos) -> bool {
        self.use_provider(extensions, feature, true, pos)
    }

    /// The same, for a sampler type.
    #[cold]
    pub(super) fn use_sampler_extension(&mut self, ty: TypeId, pos: Pos) -> bool {
        let needs_directive = self.shader.language.samplers_need_directive;
        self.use_provider(ty.availability().extensions, ty.keyword().unwrap_or_default(), needs_directive, pos)
    }

    fn use_provider(
        &mut self,
        extensions: ExtensionSet,
        feature: &'static str,
        needs_directive: bool,
        pos: Pos,
    ) -> bool {
        let enabled = self.enabled(extensions, pos);
        let Some(extension) = enabled.or(self.providers(extensions).next()) else { return false };
        self.shader.summary.extensions[extension as usize].used = true;
        let is_supported = self.shader.language.supports(extension);
        if !is_supported {
            let error = SemaError::ExtensionUnsupported(feature.to_owned(), extension.name());
            self.error_once(extension.symbol(), pos, error);
        } else if enabled.is_none() && needs_directive {
            let error = match self.unit.extensions.behaviour_at(extension, pos) {
                Behaviour::Disable => SemaError::ExtensionDisabled(feature, extension.name()),
                _ => SemaError::ExtensionDisabledLater(feature, extension.name()),
            };
            self.error_once(extension.symbol(), pos, error);
        } else if self.unit.extensions.behaviour_at(extension, pos) == Behaviour::Warn {
            self.log.warning(pos, &SemaError::ExtensionInUse(feature, extension.name()));
        }
        is_supported
    }
}
