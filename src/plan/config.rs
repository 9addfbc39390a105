//! What the caller chose, as the caller gave it. Only the plan reads it.

use crate::api::{Options, Output, Resources, Settings, Spec, Stage};
use crate::lang::{ExtensionSet, Language};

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

    pub fn language(&self) -> Language {
        let (web, css) = match self.spec {
            Spec::Gles2 | Spec::Gles3 => (false, false),
            Spec::WebGl | Spec::WebGl2 => (true, false),
            Spec::CssShaders => (true, true),
        };
        let (stage, fragment_has_high) = (self.stage, self.resources.fragment_precision_high);
        Language { stage, web, css, fragment_has_high, extensions: ExtensionSet::offered_by(&self.resources) }
    }
}
