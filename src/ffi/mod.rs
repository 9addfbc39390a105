//! The C functions: thin callers of the Rust API, and all of the library's `unsafe`.
//!
//! cbindgen makes a header from each of the two interfaces, so their comments speak to a C programmer.
//! Every function trusts the host for the same things: a pointer is NULL or valid for what the header
//! says, and a handle is NULL or live and used by one thread at a time.

mod boundary;
mod native;
mod raw;
mod revision110;
