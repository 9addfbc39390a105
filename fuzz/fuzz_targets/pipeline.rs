//! Shaders that are mostly valid, through every stage to the output that the input chooses. A pair is also linked.

#![no_main]

use libfuzzer_sys::{fuzz_crossover, fuzz_mutator, fuzz_target, fuzzer_mutate};
use shaderlang_fuzz::case::Case;
use shaderlang_fuzz::mutate::{mutate, store};
use shaderlang_fuzz::oracle::{check_compile, check_link};

fuzz_target!(|input: &[u8]| {
    let case = Case::of(input);
    let compilers = case.shaders().into_iter().filter_map(|(stage, source)| check_compile(&case, stage, &[source]));
    if let [vertex, fragment] = &compilers.collect::<Vec<_>>()[..] {
        check_link(vertex, fragment);
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    // libFuzzer's own mutations bring in the dictionary, and let it minimise a finding.
    if seed.is_multiple_of(32) || max_size < size {
        return fuzzer_mutate(data, size, max_size);
    }
    let mutant = mutate(&data[..size], &data[..size], seed);
    store(&mutant, &mut data[..max_size])
});

fuzz_crossover!(|input: &[u8], donor: &[u8], out: &mut [u8], seed: u32| { store(&mutate(input, donor, seed), out) });
