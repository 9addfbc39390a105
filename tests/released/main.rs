//! All that a program written against release 0.1.0 may name. Nothing here may change or go; additions pass.
//!
//! `ffi-tests/layout.c` and `ffi-tests/header.c` do the same for the C header.

mod command;
mod library;
