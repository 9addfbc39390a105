//! All that a program written against release 0.1.0 may name. Nothing here may change or go; additions pass.
//!
//! `layout.c` and `header.c` in `ffi-tests/revision110` do the same for the C header.

mod command;
mod library;
