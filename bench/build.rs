//! Builds `host.cpp` on our headers, and again on ANGLE's.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=host.cpp");
    println!("cargo::rerun-if-changed=../include");
    println!("cargo::rerun-if-env-changed=ANGLE_INCLUDE");
    let mut ours = host("shaderlang", "../include/cxx");
    // Both hosts are in one program, so what the headers define needs other names here.
    for name in ["sh", "ShBuiltInResources", "ShCompileOptions"] {
        ours.define(name, format!("shaderlang_{name}").as_str());
    }
    ours.compile("shaderlang_host");
    if cfg!(feature = "peer") {
        let include = env::var("ANGLE_INCLUDE").expect("ANGLE_INCLUDE is not set; build with bench/run");
        host("angle", &include).compile("angle_host");
    }
}

fn host(name: &str, include: &str) -> cc::Build {
    let mut build = cc::Build::new();
    build.cpp(true).std("c++17").warnings_into_errors(true).file("host.cpp").include(include);
    build.define("HOST", format!("{name}_host").as_str());
    build
}
