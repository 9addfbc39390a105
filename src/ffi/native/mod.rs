//! The library's own C API, `shaderlang.h`.

#![allow(non_camel_case_types)]

mod compiler;
mod constants;
mod convert;
mod link;
mod out;
mod results;
mod structs;

use self::constants::shaderlang_status::{self, SHADERLANG_OK};

type Outcome<T = ()> = Result<T, shaderlang_status>;

/// Lets the body of a function use `?`.
fn status(body: impl FnOnce() -> Outcome) -> shaderlang_status {
    body().err().unwrap_or(SHADERLANG_OK)
}
