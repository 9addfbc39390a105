//! `GLSLANG/ShaderLang.h` is current, and is clean in every dialect that hosts use.

use std::{env, fs};

use crate::{compiler, repository, run};

const STANDARDS: [&str; 4] = ["c89", "c11", "c++98", "c++20"];

fn generate() -> String {
    let config = cbindgen::Config::from_file(repository("capi/cbindgen.toml")).unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src(repository("src/ffi/mod.rs")).generate();
    let mut text = Vec::new();
    bindings.unwrap().write(&mut text);
    let text: String = String::from_utf8(text).unwrap().lines().map(|line| with_hex_value(line) + "\n").collect();
    // C89 and C++98 have neither a comma after the last enumerator nor `//` comments.
    text.replace(",\n}", "\n}")
        .replace("  // __cplusplus", "")
        .replace(" // __cplusplus", "")
        .replace("  // extern \"C\"", "")
}

/// cbindgen prints enumerators in decimal, which hides both bits and OpenGL's constants.
fn with_hex_value(line: &str) -> String {
    let enumerator = line.strip_suffix(',').and_then(|line| line.split_once(" = "));
    match enumerator.map(|(name, value)| (name, value.parse::<u32>())) {
        Some((name, Ok(value))) => format!("{name} = {value:#06X},"),
        _ => line.to_owned(),
    }
}

#[test]
fn is_current() {
    let (path, generated) = (repository("include/GLSLANG/ShaderLang.h"), generate());
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    let checked_in = fs::read_to_string(&path).unwrap();
    assert!(checked_in == generated, "the header is stale; run: UPDATE_HEADER=1 cargo test --test ffi header");
}

#[test]
fn documents_every_function_field_and_constant() {
    let text = generate();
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
    run(compiler(standard).arg("-fsyntax-only").args(flags).arg(repository("ffi-tests/header.c")));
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
