//! Raw bytes, which seldom get past the preprocessor and the parser.

#![no_main]

use fastrand::Rng;
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use shaderlang_fuzz::case::Case;
use shaderlang_fuzz::choices::Habit;
use shaderlang_fuzz::mutate::{change_words, spell, store};
use shaderlang_fuzz::oracle::{check_compile, check_files};

/// The byte that divides a shader into source strings, or into files.
const SEPARATOR: u8 = 1;

fuzz_target!(|input: &[u8]| {
    let case = Case::of(input);
    let (stage, source) = case.shaders()[0];
    let strings: Vec<&[u8]> = source.split(|&byte| byte == SEPARATOR).collect();
    if case.has(Habit::Files) {
        check_files(&case, stage, &strings);
    } else {
        check_compile(&case, stage, &strings);
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    if !seed.is_multiple_of(16) || max_size < size {
        return fuzzer_mutate(data, size, max_size);
    }
    let mut case = Case::of(&data[..size]);
    change_words(&mut case.words, &mut Rng::with_seed(seed.into()));
    let mutant = spell(&case.words, case.text);
    store(&mutant, &mut data[..max_size])
});
