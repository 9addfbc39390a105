//! What a compile will do, worked out once from what the caller chose.

mod checks;
mod config;
#[cfg(feature = "naga")]
mod module;
mod reflection;
mod rewrites;
mod target;
mod workarounds;
mod zeroing;

pub(crate) use checks::{Checks, Packing, SizeLimits, Sizes, Timing};
pub(crate) use config::{Config, NameHasher};
#[cfg(feature = "naga")]
pub(crate) use module::{Format, ModuleTarget};
pub(crate) use reflection::Reflection;
pub(crate) use rewrites::{Emulation, FragData, Rewrites, Unfolding, Unrolling};
pub(crate) use target::{Dialect, InvariantAll, LONGEST_MAPPED_NAME, Model, NameStyle, Naming, Profile, Target};
pub(crate) use workarounds::Workarounds;
pub(crate) use zeroing::{Outputs, When, Zeroing};

use crate::api::Options;
use crate::lang::Language;

/// The steps of one compile, with all that each needs to know.
pub(crate) struct Plan {
    pub checks: Checks,
    pub reflection: Option<Reflection>,
    pub lists_variables: bool,
    pub dumps_tree: bool,
    pub writes_code: bool,
    pub target: Target,
    pub naming: Naming,
    pub rewrites: Rewrites,
}

impl Plan {
    pub fn new(config: &Config, language: &Language) -> Plan {
        let checks = Checks::new(config, language);
        let target = Target::new(config, language);
        let naming = Naming::new(config, target);
        Plan {
            target,
            naming,
            rewrites: Rewrites::new(config, language, &checks, target, naming),
            reflection: Reflection::new(config, &checks, target),
            checks,
            lists_variables: config.has(Options::ATTRIBUTES_UNIFORMS),
            dumps_tree: config.has(Options::INTERMEDIATE_TREE),
            writes_code: config.has(Options::OBJECT_CODE),
        }
    }
}
