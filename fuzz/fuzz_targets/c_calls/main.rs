//! Both C APIs. An input is one of `pipeline`'s, and then perhaps a NUL and bytes that stand for calls.
//!
//! Each API first compiles the shaders and reads every result, and then makes those calls on the same handles.

#![no_main]

mod native;
mod revision110;

use std::ffi::{CStr, c_char};

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use shaderlang_fuzz::case::{Case, hash, split_once};
use shaderlang_fuzz::mutate::{mutate, store};

fn parts(input: &[u8]) -> (&[u8], &[u8]) {
    split_once(input, b"\0").unwrap_or((input, b""))
}

extern "C" fn hash_name(name: *const c_char, len: usize) -> u64 {
    // SAFETY: the library promises a NUL-terminated name.
    let name = unsafe { CStr::from_ptr(name) }.to_bytes();
    assert_eq!(name.len(), len);
    hash(name)
}

fuzz_target!(|input: &[u8]| {
    let (case, calls) = parts(input);
    let case = Case::of(case);
    native::play(&case, calls);
    revision110::play(&case, calls);
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    /// More would only repeat the same calls.
    const CALL_BYTES: usize = 256;
    if max_size < size {
        return fuzzer_mutate(data, size, max_size);
    }
    let (case, calls) = parts(&data[..size]);
    let mutant = if seed.is_multiple_of(16) {
        [&mutate(case, case, seed), &b"\0"[..], calls].concat()
    } else {
        let mut buffer = [0; CALL_BYTES];
        let len = store(calls, &mut buffer);
        let len = fuzzer_mutate(&mut buffer, len, CALL_BYTES);
        [case, b"\0", &buffer[..len]].concat()
    };
    store(&mutant, &mut data[..max_size])
});
