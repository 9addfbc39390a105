//! What is generated is current, and the headers are clean in every dialect that hosts use.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::{compiler, generate, repository, run};

const STANDARDS: [&str; 4] = ["c89", "c11", "c++98", "c++20"];

#[test]
fn is_current() {
    let files = [
        ("include/GLSLANG/ShaderLang.h", generate::revision_110_header()),
        ("include/shaderlang.h", generate::native_header()),
        ("include/cxx/GLSLANG/detail/Fields.h", generate::cxx_fields()),
        ("bindings/mozangle/src/shaders/fields.rs", generate::mozangle_fields()),
    ];
    for (path, generated) in files {
        if env::var_os("UPDATE_HEADER").is_some() {
            fs::write(repository(path), &generated).unwrap();
        }
        let checked_in = fs::read_to_string(repository(path)).unwrap();
        assert!(checked_in == generated, "{path} is stale; run: {}", generate::COMMAND);
    }
}

#[test]
fn documents_every_function_field_and_constant() {
    let text = generate::revision_110_header();
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let starts =
        ["COMPILER_EXPORT", "typedef enum", "typedef struct", "SH_", "int Max", "int OES", "int EXT", "int ARB"];
    let declarations: Vec<_> =
        lines.windows(2).filter(|pair| starts.iter().any(|start| pair[1].starts_with(start))).collect();
    assert!(declarations.len() > 90, "{}", declarations.len());
    for pair in declarations {
        assert_eq!(pair[0], "*/", "no comment on {}", pair[1]);
    }
}

fn check(standard: &str, flags: &[&str]) {
    run(compiler(standard).arg("-fsyntax-only").args(flags).arg(repository("ffi-tests/revision110/header.c")));
}

#[test]
fn compiles_in_every_dialect() {
    for standard in STANDARDS {
        check(standard, &[]);
        check(standard, &["-DCOMPONENT_BUILD"]);
    }
}

#[test]
fn compiles_without_a_khronos_header() {
    for standard in STANDARDS {
        // Only the compiler's own headers, so that an installed `KHR/khrplatform.h` is out of sight.
        let (own_headers, _) = run(compiler(standard).arg("-print-file-name=include"));
        check(standard, &["-ffreestanding", "-nostdinc", "-isystem", own_headers.trim()]);
    }
}

#[test]
#[ignore = "needs the EGL and GLES2 headers"]
fn compiles_before_and_after_the_gl_headers() {
    for standard in STANDARDS {
        check(standard, &["-DGL_HEADERS_FIRST"]);
        check(standard, &["-DGL_HEADERS_LAST"]);
    }
}

#[test]
fn the_native_header_compiles_from_c99_and_cxx11() {
    for standard in ["c99", "c17", "c++11", "c++20"] {
        run(compiler(standard).args(["-fsyntax-only", "-Wconversion"]).arg(repository("include/shaderlang.h")));
    }
}

#[test]
fn the_cxx_header_needs_no_exceptions_rtti_or_static_constructors() {
    let object = Path::new(env!("CARGO_TARGET_TMPDIR")).join("header.o");
    for standard in ["c++17", "c++20"] {
        let mut command = compiler(standard);
        command.args(["-fno-exceptions", "-fno-rtti", "-Wshadow", "-Wconversion", "-Wold-style-cast", "-Wundef"]);
        run(command.arg("-c").arg(repository("ffi-tests/version309/header.cpp")).arg("-o").arg(&object));
        let (symbols, _) = run(Command::new("nm").arg(&object));
        assert!(symbols.contains("shaderlang_new") && !symbols.contains("_GLOBAL__") && !symbols.contains("atexit"));
    }
}
