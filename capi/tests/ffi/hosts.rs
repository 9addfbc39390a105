//! Builds each program of `ffi-tests/` against the shared library, and runs it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::{compiler, repository, run};

/// The folder of the shared library, which is built here because `cargo test` builds only Rust libraries.
static LIBRARY_FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    if let Some(folder) = env::var_os("LIBRARY_FOLDER") {
        return folder.into();
    }
    let test = env::current_exe().unwrap();
    let folder = test.ancestors().nth(2).unwrap();
    let profile = folder.file_name().unwrap().to_str().unwrap().replace("debug", "dev");
    let mut cargo = Command::new(env!("CARGO"));
    // Naming a test keeps the dependencies' features as `cargo test` had them, so nothing is built twice.
    cargo
        .args(["build", "--lib", "--test", "ffi", "--profile", &profile, "--target-dir"])
        .arg(folder.parent().unwrap());
    run(cargo.current_dir(repository(".")));
    folder.to_owned()
});

fn build(source: &str) -> PathBuf {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(source.replace(['.', '/'], "-"));
    let mut command = compiler(if source.ends_with(".c") { "c11" } else { "c++17" });
    command.args(["-g1", "-pthread", "-o"]).arg(&program).arg(repository("ffi-tests").join(source));
    command.arg("-L").arg(&*LIBRARY_FOLDER).arg("-lshaderlang").arg(format!("-Wl,-rpath,{}", LIBRARY_FOLDER.display()));
    run(&mut command);
    program
}

fn run_silently(mut command: Command) {
    // Cargo's search path could put another copy of the library first.
    let (_, stderr) = run(command.env_remove("LD_LIBRARY_PATH"));
    // A panic that the library caught has still written its message here.
    assert!(stderr.is_empty(), "{stderr}");
}

fn host(source: &str) {
    let program = build(source);
    if env::var_os("VALGRIND").is_none_or(|value| value.is_empty() || value == "0") {
        return run_silently(Command::new(program));
    }
    let mut valgrind = Command::new("valgrind");
    valgrind.args([
        "-q",
        "--error-exitcode=1",
        "--leak-check=full",
        "--show-leak-kinds=all",
        "--errors-for-leak-kinds=all",
    ]);
    valgrind.arg(program);
    run_silently(valgrind);
}

#[test]
fn layout_and_constants() {
    host("revision110/layout.c");
}

#[test]
fn every_function_with_good_and_bad_arguments() {
    host("revision110/functions.c");
}

#[test]
fn buffers_of_exact_size() {
    host("revision110/buffers.c");
}

#[test]
fn every_resource_and_option() {
    host("revision110/settings.cpp");
}

#[test]
fn zenilib_2013() {
    host("revision110/zenilib_2013.cpp");
}

#[test]
fn webkit_2013() {
    host("revision110/webkit_2013.cpp");
}

#[test]
fn firefox_2013() {
    host("revision110/firefox_2013.cpp");
}

#[test]
fn chromium_2013() {
    host("revision110/chromium_2013.cpp");
}

#[test]
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
fn libglesv2_2013() {
    host("revision110/libglesv2_2013.cpp");
}

#[test]
fn native_arguments() {
    host("native/arguments.c");
}

#[test]
fn native_results() {
    host("native/results.c");
}

#[test]
fn native_webgl2() {
    host("native/webgl2.c");
}

#[test]
fn version_309_functions() {
    host("version309/functions.cpp");
}

#[test]
fn version_309_variables() {
    host("version309/variables.cpp");
}

#[test]
fn firefox_2026() {
    host("version309/firefox_2026.cpp");
}

#[test]
fn chromium_2026() {
    host("version309/chromium_2026.cpp");
}

#[test]
fn threads() {
    host("revision110/threads.cpp");
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[cfg_attr(debug_assertions, ignore = "a debug build checks its IR, which allocates")]
fn a_warm_compile_allocates_nothing() {
    // Never under valgrind, which would replace the program's counting `malloc`.
    run_silently(Command::new(build("revision110/allocations.c")));
}

#[test]
#[cfg(target_os = "linux")]
fn the_library_exports_the_functions_and_nothing_else() {
    let mut nm = Command::new("nm");
    let (symbols, _) = run(nm.args(["-D", "--defined-only", "-j"]).arg(LIBRARY_FOLDER.join("libshaderlang.so")));
    let mut symbols: Vec<&str> = symbols.lines().collect();
    symbols.sort_unstable();
    let functions = "ShCompile ShConstructCompiler ShDestruct ShFinalize ShGetActiveAttrib ShGetActiveUniform ShGetInfo \
        ShGetInfoLog ShGetInfoPointer ShGetNameHashingEntry ShGetObjectCode ShInitBuiltInResources ShInitialize";
    let old: Vec<&str> = symbols.iter().copied().filter(|symbol| !symbol.starts_with("shaderlang_")).collect();
    assert_eq!(old.join(" "), functions);
    let (declared, _) = run(Command::new(repository(".ci/declared")).arg(repository("include")));
    assert_eq!(symbols, Vec::from_iter(declared.lines()));
}
