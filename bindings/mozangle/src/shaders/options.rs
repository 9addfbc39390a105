//! `CompileOptions`, whose fields are listed in `fields.rs`.

use super::CompileOptions;

macro_rules! options {
    (
        bits: $(($bit:ident $set_bit:ident $option:ident))+
        settings: $(($setting:ident $set_setting:ident $field:ident))+
        idle: $(($idle:ident $set_idle:ident))+
        unsupported: $(($unsupported:ident $set_unsupported:ident))+
    ) => {
        /// The choices of a compile. Each is 0 or 1, and a setter keeps the lowest bit of its argument.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[allow(non_snake_case)]
        pub struct CompileOptions {
            $($bit: bool,)+
            $($setting: bool,)+
            $($idle: bool,)+
            $($unsupported: bool,)+
        }

        #[allow(non_snake_case)]
        impl CompileOptions {
            $(options!($bit $set_bit concat!("See [`shaderlang::Options::", stringify!($option), "`]."));)+
            $(options!($setting $set_setting concat!("See [`shaderlang::Settings::", stringify!($field), "`]."));)+
            $(options!($idle $set_idle "It has no effect.");)+
            $(options!($unsupported $set_unsupported "It is not supported, and fails the compile.");)+

            pub(super) fn native(&self) -> (shaderlang::Options, shaderlang::Settings) {
                let (mut options, mut settings) = (shaderlang::Options::empty(), shaderlang::Settings::default());
                $(options.set(shaderlang::Options::$option, self.$bit);)+
                $(settings.$field = self.$setting;)+
                (options, settings)
            }

            /// The names of those that are set and not supported.
            pub(super) fn unsupported(&self) -> impl Iterator<Item = &'static str> {
                [$(self.$unsupported.then_some(stringify!($unsupported))),+].into_iter().flatten()
            }
        }
    };
    ($get:ident $set:ident $doc:expr) => {
        #[doc = $doc]
        pub fn $get(&self) -> u64 {
            self.$get.into()
        }

        #[doc = $doc]
        pub fn $set(&mut self, value: u64) {
            self.$get = value & 1 == 1;
        }
    };
}

pub(super) use options;

impl CompileOptions {
    /// With none set, a compile only validates.
    pub fn new() -> CompileOptions {
        CompileOptions::default()
    }

    /// The code, the three emulated functions, clamping, a zeroed `gl_Position`, packing and both limits.
    pub fn mozangle() -> CompileOptions {
        let mut options = CompileOptions::new();
        options.set_objectCode(1);
        options.set_variables(1);
        options.set_emulateAbsIntFunction(1);
        options.set_emulateIsnanFloatFunction(1);
        options.set_emulateAtan2FloatFunction(1);
        options.set_clampIndirectArrayBounds(1);
        options.set_initGLPosition(1);
        options.set_enforcePackingRestrictions(1);
        options.set_limitExpressionComplexity(1);
        options.set_limitCallStackDepth(1);
        options
    }
}
