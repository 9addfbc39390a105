//! What a compile will do, worked out once from what the caller chose.

mod checks;
mod config;

pub(crate) use checks::{Checks, Timing};
pub(crate) use config::{Config, NameHasher};

use crate::api::Options;
use crate::lang::Language;

/// The steps of one compile, with all that each needs to know.
pub(crate) struct Plan {
    pub checks: Checks,
    pub lists_variables: bool,
    pub dumps_tree: bool,
    pub writes_code: bool,
}

impl Plan {
    pub fn new(config: &Config, language: &Language) -> Plan {
        Plan {
            checks: Checks::new(config, language),
            lists_variables: config.has(Options::ATTRIBUTES_UNIFORMS),
            dumps_tree: config.has(Options::INTERMEDIATE_TREE),
            writes_code: config.has(Options::OBJECT_CODE),
        }
    }
}
