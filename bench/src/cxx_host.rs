//! Calls `host.cpp`, which `build.rs` builds on our `sh::` and on ANGLE's.

use std::ffi::{CStr, c_char, c_void};

use crate::engine::{Engine, Handle, Interface, Output};
use crate::shader::{Kind, Shader};

pub static INTERFACE: Interface = Interface {
    name: "sh::",
    engines: &[
        &shaderlang_host,
        #[cfg(feature = "peer")]
        &angle_host,
    ],
};

/// As in `host.h`.
#[derive(Clone, Copy)]
#[repr(C)]
struct Host {
    construct: extern "C" fn(bool, bool, bool) -> *mut c_void,
    compile: unsafe extern "C" fn(*mut c_void, *const c_char) -> usize,
    log: unsafe extern "C" fn(*mut c_void) -> *const c_char,
    destruct: unsafe extern "C" fn(*mut c_void),
}

// SAFETY: each is a constant of that type.
unsafe extern "C" {
    safe static shaderlang_host: Host;
    #[cfg(feature = "peer")]
    safe static angle_host: Host;
}

/// A handle of its host, live until it is dropped.
struct Compiler(Host, *mut c_void);

impl Engine for Host {
    fn construct(&self, kind: Kind, output: Output) -> Box<dyn Handle> {
        Box::new(Compiler(*self, (self.construct)(kind.is_fragment, kind.is_webgl2, output == Output::Essl)))
    }
}

impl Handle for Compiler {
    fn compile(&mut self, shader: &Shader) -> bool {
        // SAFETY: the handle is live, and the source ends in a NUL.
        unsafe { (self.0.compile)(self.1, shader.c_source.as_ptr()) > 0 }
    }

    fn log(&self) -> String {
        // SAFETY: the handle is live, and the log is copied before the next call.
        unsafe { CStr::from_ptr((self.0.log)(self.1)) }.to_string_lossy().into_owned()
    }
}

impl Drop for Compiler {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and nothing uses it again.
        unsafe { (self.0.destruct)(self.1) }
    }
}
