//! `BuiltInResources`, whose fields are listed in `fields.rs`.

use std::ffi::c_int;

use shaderlang::PointSize;

macro_rules! resources {
    (
        effective: $(($name:ident: $type:ident = $initial:literal => $field:ident))+
        idle: $(($idle:ident = $idle_initial:literal))+
    ) => {
        use std::ffi::{c_char, c_int};

        /// What the host's GPU offers. The defaults are the minimums of OpenGL ES, and no extension.
        #[derive(Clone, Copy, Debug)]
        #[allow(non_snake_case)]
        pub struct BuiltInResources {
            /// If it is set, the code spells each of the shader's names as `webgl_` and its hash.
            /// It gets a name that ends in a NUL, and the name's length, and must be safe to call with any such.
            pub HashFunction: Option<unsafe extern "C" fn(*const c_char, usize) -> u64>,
            $(#[doc = concat!("See [`shaderlang::Resources::", stringify!($field), "`].")] pub $name: $type,)+
            $(#[doc = "It has no effect."] pub $idle: c_int,)+
            /// It has no effect.
            pub MaxComputeWorkGroupCount: [c_int; 3],
            /// It has no effect.
            pub MaxComputeWorkGroupSize: [c_int; 3],
        }

        impl Default for BuiltInResources {
            fn default() -> BuiltInResources {
                BuiltInResources {
                    HashFunction: None,
                    $($name: $initial,)+
                    $($idle: $idle_initial,)+
                    MaxComputeWorkGroupCount: [65535; 3],
                    MaxComputeWorkGroupSize: [128, 128, 64],
                }
            }
        }

        impl BuiltInResources {
            /// Every field is zero.
            pub fn empty() -> BuiltInResources {
                BuiltInResources {
                    HashFunction: None,
                    $($name: Default::default(),)+
                    $($idle: 0,)+
                    MaxComputeWorkGroupCount: [0; 3],
                    MaxComputeWorkGroupSize: [0; 3],
                }
            }

            pub(super) fn native(&self) -> shaderlang::Resources {
                let mut resources = shaderlang::Resources::default();
                $(resources.$field = super::resources::Native::native(self.$name);)+
                resources
            }
        }
    };
}

pub(super) use resources;

/// From the type of a field of ANGLE's to that of shaderlang's.
pub(super) trait Native<T> {
    fn native(self) -> T;
}

impl<T> Native<T> for T {
    fn native(self) -> T {
        self
    }
}

impl Native<bool> for c_int {
    fn native(self) -> bool {
        self != 0
    }
}

impl Native<PointSize> for f32 {
    fn native(self) -> PointSize {
        PointSize(self)
    }
}
