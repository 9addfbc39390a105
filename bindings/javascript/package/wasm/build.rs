//! Sizes the stack in WebAssembly's memory.

fn main() {
    // naga runs on it too, as there are no threads. A page of it costs nothing until it is used.
    println!("cargo::rustc-link-arg-cdylib=-zstack-size={}", 8 << 20);
    println!("cargo::rerun-if-changed=build.rs");
}
