//! What a compile will do, worked out once from what the caller chose.

mod checks;
mod config;
mod reflection;

pub(crate) use checks::{Checks, Packing, SizeLimits, Sizes, Timing};
pub(crate) use config::{Config, NameHasher};
pub(crate) use reflection::Reflection;

use crate::api::Options;
use crate::lang::Language;

/// The steps of one compile, with all that each needs to know.
pub(crate) struct Plan {
    pub checks: Checks,
    pub reflection: Option<Reflection>,
    pub lists_variables: bool,
    pub dumps_tree: bool,
    pub writes_code: bool,
}

impl Plan {
    pub fn new(config: &Config, language: &Language) -> Plan {
        let checks = Checks::new(config, language);
        Plan {
            reflection: Reflection::new(config, &checks),
            checks,
            lists_variables: config.has(Options::ATTRIBUTES_UNIFORMS),
            dumps_tree: config.has(Options::INTERMEDIATE_TREE),
            writes_code: config.has(Options::OBJECT_CODE),
        }
    }
}
