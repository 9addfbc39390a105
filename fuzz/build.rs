//! Compiles the part of `c_calls` that is written against the real header.

fn main() {
    const SOURCE: &str = "fuzz_targets/c_calls/native.c";
    println!("cargo::rerun-if-changed={SOURCE}");
    println!("cargo::rerun-if-changed=../include/shaderlang.h");
    cc::Build::new().file(SOURCE).include("../include").std("c11").warnings_into_errors(true).compile("native");
}
