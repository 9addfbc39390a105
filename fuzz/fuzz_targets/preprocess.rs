//! Raw bytes, which seldom get past the preprocessor and the parser.

#![no_main]

use libfuzzer_sys::fuzz_target;
use shaderlang::Output;
use shaderlang_fuzz::oracle::check_compile;
use shaderlang_fuzz::settings::Settings;

/// The byte that divides an input into source strings.
const SEPARATOR: u8 = 1;

fuzz_target!(|input: &[u8]| {
    let strings: Vec<&[u8]> = input.split(|&byte| byte == SEPARATOR).collect();
    check_compile(Settings::of(input), Output::Essl, &strings);
});
