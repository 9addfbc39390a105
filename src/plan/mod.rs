//! What a compile will do, worked out once from what the caller chose.

use crate::api::{Options, Output, Resources, Settings, Spec, Stage};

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

    pub fn checks_appendix_a(&self) -> bool {
        self.spec.is_web() || self.has(Options::VALIDATE_LOOP_INDEXING)
    }
}
