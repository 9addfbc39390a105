//! Shaders that are mostly valid, through every stage and to every output.

#![no_main]

use libfuzzer_sys::{fuzz_crossover, fuzz_mutator, fuzz_target, fuzzer_mutate};
use shaderlang_fuzz::mutate::mutate;
use shaderlang_fuzz::oracle::check_compile;
use shaderlang_fuzz::settings::{OUTPUTS, Settings};

fuzz_target!(|input: &[u8]| {
    for output in OUTPUTS {
        if !check_compile(Settings::of(input), output, &[input]) {
            break;
        }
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

fn store(mutant: &str, out: &mut [u8]) -> usize {
    let len = mutant.len().min(out.len());
    out[..len].copy_from_slice(&mutant.as_bytes()[..len]);
    len
}
