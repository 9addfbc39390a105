//! Links the functions of `src/ffi` into `libshaderlang.so` and `libshaderlang.a`.
//!
//! It is a crate of its own because Cargo leaves out link-time optimisation for any crate that is also a Rust library.

extern crate shaderlang;
