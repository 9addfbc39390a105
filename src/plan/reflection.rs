//! Whether the tree of variables is built, and what it shows.

use super::{Checks, Config, Packing, Target};
use crate::api::{Conventions, Options};

#[derive(Clone, Copy)]
pub(crate) struct Reflection {
    /// Whether the caller asked for the tree. Packing needs it even if not.
    pub is_kept: bool,
    pub has_name_map: bool,
    /// How many of them `gl_FragColor` may reach.
    pub draw_buffers: i32,
}

impl Reflection {
    pub(super) fn new(config: &Config, checks: &Checks, target: Target) -> Option<Reflection> {
        // Two shaders are linked by their trees before they make one module.
        let is_kept = config.settings.reflect || target.is_module();
        let is_309 = config.settings.conventions == Conventions::Version309;
        (is_kept || matches!(checks.packing, Some(Packing::Tree(_)))).then(|| Reflection {
            is_kept,
            has_name_map: config.has(Options::OBJECT_CODE),
            draw_buffers: if is_309 { config.resources.max_draw_buffers } else { 1 },
        })
    }
}
