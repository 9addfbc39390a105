//! Finds where the tokens start in many bytes at once, so that no token waits for the length of the one before.

use std::hint::cold_path;
use std::num::NonZeroU64;

use wide::u8x16;

use crate::base::intern::HEAD_BYTES;
use crate::base::source::{PADDING, Pos};

pub(super) const WINDOW_BYTES: usize = u64::BITS as usize;
const _: () = assert!(PADDING >= WINDOW_BYTES + HEAD_BYTES);

/// Some text as a bit for each byte, the first one lowest.
pub(super) struct Window<'a> {
    bytes: &'a [u8; PADDING],
    start: usize,
    /// Where a word starts, or any other byte that is no blank, from the next token on.
    starts: u64,
    /// All but the letters, digits and `_`.
    gaps: u64,
    /// It ends before a word that may go on past it, unless that word is all that it has.
    pub len: usize,
}

impl<'a> Window<'a> {
    /// `start` is where `bytes` are in the whole text.
    #[inline(always)]
    pub fn of(bytes: &'a [u8; PADDING], start: usize, breaks_are_blank: bool) -> Self {
        let last_blank = if breaks_are_blank { b'\r' } else { b'\t' };
        let (mut words, mut blanks) = (0, 0);
        for (index, &chunk) in bytes[..WINDOW_BYTES].as_chunks().0.iter().enumerate() {
            let chunk = u8x16::from_array(chunk);
            let is_blank = within(chunk, b'\t', last_blank) | chunk.simd_eq(u8x16::splat(b' '));
            words |= u64::from(word_bytes(chunk)) << (index * HEAD_BYTES);
            blanks |= u64::from(is_blank.to_bitmask()) << (index * HEAD_BYTES);
        }
        // A word at the end is left to the next window. The first byte never is, so that the scan moves on.
        let cut = (!words | 1).leading_zeros();
        let within_words = words & (words << 1);
        let starts = !(blanks | within_words) & (u64::MAX >> cut);
        Window { bytes, start, starts, gaps: !words, len: WINDOW_BYTES - cut as usize }
    }

    #[inline(always)]
    pub fn next_start(&mut self) -> Option<usize> {
        let index = NonZeroU64::new(self.starts)?.trailing_zeros();
        self.starts &= self.starts - 1;
        Some(index as usize)
    }

    /// Passes over a token that ends at `index`: perhaps beyond the window, or as `1e+5` can, within a word.
    #[inline(always)]
    pub fn skip_to(&mut self, index: usize) {
        if index < self.len {
            self.starts = (self.starts | (!self.gaps & (1 << index))) & (u64::MAX << index);
        } else {
            cold_path();
            (self.starts, self.len) = (0, index);
        }
    }

    /// The place in the whole text, and the bytes from there on.
    #[inline(always)]
    pub fn at(&self, index: usize) -> (Pos, &'a [u8; HEAD_BYTES]) {
        (Pos::new(self.start + index), self.bytes[index..].first_chunk().expect("the padding has room for a head"))
    }

    #[inline(always)]
    pub fn is_word(&self, index: usize) -> bool {
        (self.gaps >> index) & 1 == 0
    }

    /// The length of the word at `index`, which is [`WINDOW_BYTES`] if it may go on.
    #[inline(always)]
    pub fn word_len(&self, index: usize) -> usize {
        (self.gaps >> index).trailing_zeros() as usize
    }
}

/// How many of `bytes` belong to the word that they start.
#[inline(always)]
pub(super) fn head_word_len(bytes: &[u8; HEAD_BYTES]) -> usize {
    word_bytes(u8x16::from_array(*bytes)).trailing_ones() as usize
}

/// How many of `bytes` are a line's end and the next one's indentation.
#[inline(always)]
pub(super) fn space_len(bytes: &[u8; HEAD_BYTES]) -> usize {
    let bytes = u8x16::from_array(*bytes);
    (within(bytes, b'\t', b'\r') | bytes.simd_eq(u8x16::splat(b' '))).to_bitmask().trailing_ones() as usize
}

#[inline(always)]
fn word_bytes(bytes: u8x16) -> u32 {
    let letters = within(bytes | u8x16::splat(0x20), b'a', b'z');
    (letters | within(bytes, b'0', b'9') | bytes.simd_eq(u8x16::splat(b'_'))).to_bitmask()
}

/// The range is moved to the top, and then down to start at 128: only its bytes keep the high bit.
#[inline(always)]
fn within(bytes: u8x16, first: u8, last: u8) -> u8x16 {
    (bytes + u8x16::splat(u8::MAX - last)).saturating_sub(u8x16::splat(127 - (last - first)))
}
