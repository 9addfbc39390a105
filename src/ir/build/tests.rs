//! Every rewrite, stopped by the budget at every node that it adds.

use std::cell::Cell;

use crate::{Compiler, Conventions, Options, Output, Resources, Setting, Settings, Spec, Stage};

thread_local! {
    /// All that the budget is to leave the rewrites.
    pub(super) static ROOM: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Between them, these give each rewrite work. A new rewrite adds its construct to one.
const ES100: &str = include_str!("../../../tests/robustness/shaders/rewritten-100.frag");
const ES300: &str = include_str!("../../../tests/robustness/shaders/rewritten-300.frag");

/// Less than any node but a scalar or an operand, which come with one.
const STEP: usize = 20;

fn starve(source: &str, output: Output, with_settings: bool) {
    let resources =
        Resources { ext_draw_buffers: true, ext_frag_depth: true, max_draw_buffers: 4, ..Resources::default() };
    let mut compiler = Compiler::new(Stage::Fragment, Spec::Gles3, output, resources);
    let mut options = Options::OBJECT_CODE | Options::CLAMP_INDIRECT_ARRAY_BOUNDS;
    let mut settings = Settings { initialize_uninitialized_locals: true, ..Settings::default() };
    if with_settings {
        Setting::all().for_each(|setting| settings.set(setting, !setting.name().starts_with("reject")));
        settings.conventions = Conventions::Version309;
    } else {
        options |= Options::UNROLL_FOR_LOOP_WITH_INTEGER_INDEX | Options::EMULATE_BUILT_IN_FUNCTIONS;
    }
    compiler.set_settings(settings);
    ROOM.set(None);
    let whole = compiler.compile(source, options).unwrap().code().to_owned();

    let mut compiles_within = |bytes: usize| {
        ROOM.set(Some(bytes));
        match compiler.compile(source, options) {
            Ok(translation) => assert_eq!(translation.code(), whole),
            Err(error) => assert!(error.to_string().contains("bytes of nodes"), "{error}"),
        }
        !compiler.translation().code().is_empty()
    };
    let needed = (0..).step_by(STEP).find(|&bytes| compiles_within(bytes)).unwrap();
    assert!(needed > 0);
}

#[test]
fn essl_100() {
    starve(ES100, Output::Essl, false);
    starve(ES100, Output::Glsl150, true);
}

#[test]
fn essl_300() {
    starve(ES300, Output::Essl, false);
    starve(ES300, Output::Glsl330, true);
}

#[test]
fn hlsl() {
    starve(ES100, Output::Hlsl9, false);
    starve(ES100, Output::Hlsl11, false);
}
