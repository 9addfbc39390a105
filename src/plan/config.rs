//! What the caller chose, as the caller gave it. Only the plan reads it.

use crate::api::{Conventions, Options, Output, Resources, Settings, Spec, Stage};
use crate::lang::{Extension, ExtensionSet, Language, Version};

/// A host's hash of a name.
pub(crate) type NameHasher = Box<dyn Fn(&str) -> u64 + Send + Sync>;

/// Every choice that a compile depends on, apart from its source.
pub(crate) struct Config {
    pub stage: Stage,
    pub spec: Spec,
    pub output: Output,
    pub resources: Resources,
    pub settings: Settings,
    /// The options of the compile in progress.
    pub options: Options,
    pub name_hasher: Option<NameHasher>,
    /// The caller's macros, as names and bodies.
    pub defines: Vec<(String, String)>,
}

impl Config {
    pub fn has(&self, options: Options) -> bool {
        self.options.contains(options)
    }

    /// The language of a shader whose first line declares `version`.
    pub fn language(&self, version: Version) -> Language {
        let Config { stage, resources, settings, .. } = self;
        let is_promoted = settings.either_version && version == Version::Es300;
        let spec = match self.spec {
            Spec::Gles2 if is_promoted => Spec::Gles3,
            Spec::WebGl if is_promoted => Spec::WebGl2,
            spec => spec,
        };
        let (web, is_later) = match spec {
            Spec::Gles2 => (false, false),
            Spec::WebGl | Spec::CssShaders => (true, false),
            Spec::Gles3 => (false, true),
            Spec::WebGl2 => (true, true),
        };
        let version = if is_later { version } else { Version::Es100 };
        let is_309 = settings.conventions == Conventions::Version309;

        let mut extensions = ExtensionSet::offered_by(resources);
        for (extension, is_withheld) in [
            (Extension::MultiDraw, !settings.emulate_gl_draw_id),
            (Extension::BaseVertexBaseInstance, !settings.emulate_gl_base_vertex_base_instance),
            (Extension::TextureRectangle, settings.disable_arb_texture_rectangle),
        ] {
            if is_withheld {
                extensions.remove(extension);
            }
        }
        if is_promoted {
            // The resources describe a context for 1.00. One for 3.00 does not offer what that has built in.
            extensions
                .iter()
                .filter(|extension| !extension.extends(version))
                .for_each(|extension| extensions.remove(extension));
        }
        Language {
            version,
            offers_300: is_later || settings.either_version && spec != Spec::CssShaders,
            stage: *stage,
            web,
            webgl2: web && is_later,
            css: spec == Spec::CssShaders,
            // A host that knows the option no longer sets the resource.
            fragment_has_high: resources.fragment_precision_high
                || version == Version::Es300
                || settings.reject_webgl_shaders_with_large_variables,
            // Hosts such as zenilib never say that they have `highp`.
            tolerates_high: !web || is_309,
            long_tokens: is_later || is_309 && !web,
            samplers_need_directive: is_309 || version == Version::Es300,
            extensions,
        }
    }
}
