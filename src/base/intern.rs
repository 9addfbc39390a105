//! Names as small integers.
//!
//! A fixed table with a cheap hash holds the known words and the first names of a shader. A name
//! that finds no slot within a few probes goes to a map with a random seed, so neither many names
//! nor names chosen to collide cost more than a constant each.

use std::collections::HashMap;

use super::arena::make_room;

/// An interned name. Symbols count up from 0, so they index side tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Symbol(u32);

impl Symbol {
    pub const fn from_index(index: usize) -> Symbol {
        Symbol(index as u32)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

pub(crate) const fn same_bytes(left: &[u8], right: &[u8]) -> bool {
    let mut index = 0;
    while index < left.len() && index < right.len() && left[index] == right[index] {
        index += 1;
    }
    index == left.len() && index == right.len()
}

/// The bytes of a name that are compared as one number.
pub(crate) const HEAD_BYTES: usize = 16;
const SLOT_BITS: u32 = 12;
const SLOTS: usize = 1 << SLOT_BITS;
const PROBES: usize = 8;
/// The symbol of the empty word, which no name matches.
const VACANT: u16 = 0;
const NO_SLOT: u16 = u16::MAX;

#[derive(Clone, Copy)]
struct Entry {
    /// The first bytes, padded with zeros.
    head: [u64; 2],
    start: u32,
    len: u16,
    /// Where the table points here, or `NO_SLOT`.
    slot: u16,
}

const fn head_of(name: &[u8]) -> [u64; 2] {
    let mut head = [0; 2];
    let mut index = 0;
    while index < name.len() && index < HEAD_BYTES {
        head[index / 8] |= (name[index] as u64) << (index % 8 * 8);
        index += 1;
    }
    head
}

/// For each length, the bits of a head that belong to the name.
static HEAD_MASKS: [[u64; 2]; HEAD_BYTES + 1] = {
    let mut masks = [[0; 2]; HEAD_BYTES + 1];
    let mut len = 0;
    while len <= HEAD_BYTES {
        masks[len] = head_of([0xFF; HEAD_BYTES].split_at(len).0);
        len += 1;
    }
    masks
};

#[inline(always)]
fn masked(bytes: &[u8; HEAD_BYTES], len: usize) -> [u64; 2] {
    let (bytes, mask) = (u128::from_le_bytes(*bytes), HEAD_MASKS[len]);
    [bytes as u64 & mask[0], (bytes >> 64) as u64 & mask[1]]
}

const fn first_slot(head: [u64; 2]) -> usize {
    (head[0].wrapping_add(head[1] << 1).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - SLOT_BITS)) as usize
}

pub(crate) const fn text_len(words: &[&str]) -> usize {
    let (mut len, mut index) = (0, 0);
    while index < words.len() {
        len += words[index].len();
        index += 1;
    }
    len
}

/// The words that an interner starts with, interned at build time.
pub(crate) struct Vocabulary<const WORDS: usize, const BYTES: usize> {
    slots: [u16; SLOTS],
    entries: [Entry; WORDS],
    text: [u8; BYTES],
}

impl<const WORDS: usize, const BYTES: usize> Vocabulary<WORDS, BYTES> {
    /// The first word is the empty one.
    pub const fn new(words: &[&str; WORDS]) -> Self {
        let (mut slots, mut text) = ([VACANT; SLOTS], [0; BYTES]);
        let mut entries = [Entry { head: [0; 2], start: 0, len: 0, slot: NO_SLOT }; WORDS];
        let (mut index, mut start) = (1, 0);
        while index < WORDS {
            let word = words[index].as_bytes();
            let mut slot = first_slot(head_of(word));
            while slots[slot % SLOTS] != VACANT {
                assert!(!same_bytes(words[slots[slot % SLOTS] as usize].as_bytes(), word), "a word stands twice");
                slot += 1;
            }
            assert!(slot < first_slot(head_of(word)) + PROBES);
            slots[slot % SLOTS] = index as u16;
            entries[index] =
                Entry { head: head_of(word), start: start as u32, len: word.len() as u16, slot: (slot % SLOTS) as u16 };
            text.split_at_mut(start).1.split_at_mut(word.len()).0.copy_from_slice(word);
            (index, start) = (index + 1, start + word.len());
        }
        Vocabulary { slots, entries, text }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Texts<'a> {
    names: &'a Interner,
    added: &'a str,
}

impl<'a> Texts<'a> {
    #[inline]
    pub fn get(self, symbol: Symbol) -> &'a str {
        let Entry { start, len, .. } = self.names.entries[symbol.index()];
        match (start as usize).checked_sub(self.names.known_bytes) {
            Some(start) => &self.added[start..start + usize::from(len)],
            None => self.names.text(symbol),
        }
    }
}

/// Holds nothing until its first [`reset`](Self::reset), so that a handle is cheap to construct.
#[derive(Default)]
pub(crate) struct Interner {
    slots: Vec<u16>,
    entries: Vec<Entry>,
    text: Vec<u8>,
    overflow: HashMap<Box<[u8]>, Symbol, foldhash::fast::RandomState>,
    /// How much of `entries` and of `text` is the vocabulary's.
    known_words: usize,
    known_bytes: usize,
}

impl Interner {
    /// Forgets all but the words of `known`, which is the same each time.
    pub fn reset<const WORDS: usize, const BYTES: usize>(&mut self, known: &Vocabulary<WORDS, BYTES>) {
        if self.slots.is_empty() {
            self.slots.extend_from_slice(&known.slots);
            self.entries.reserve_exact(WORDS + 96);
            self.entries.extend_from_slice(&known.entries);
            self.text.reserve_exact(BYTES + 1024);
            self.text.extend_from_slice(&known.text);
            (self.known_words, self.known_bytes) = (WORDS, BYTES);
        }
        self.text.truncate(BYTES);
        for entry in self.entries.drain(WORDS..) {
            if let Some(slot) = self.slots.get_mut(usize::from(entry.slot)) {
                *slot = VACANT;
            }
        }
        self.overflow.clear();
    }

    /// One more than the highest symbol's index.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Checks the bytes each time, so a hot path takes [`bytes`](Self::bytes), [`head`](Self::head) or `texts`.
    pub fn text(&self, symbol: Symbol) -> &str {
        str::from_utf8(self.bytes(symbol)).expect("names are ASCII")
    }

    /// Checks all the names at once, for a caller that needs the text of many.
    pub fn texts(&self) -> Texts<'_> {
        Texts { names: self, added: str::from_utf8(self.added_text()).expect("names are ASCII") }
    }

    /// Every name but the known words, end to end.
    pub fn added_text(&self) -> &[u8] {
        &self.text[self.known_bytes..]
    }

    #[inline]
    pub fn bytes(&self, symbol: Symbol) -> &[u8] {
        let entry = &self.entries[symbol.index()];
        &self.text[entry.start as usize..entry.start as usize + usize::from(entry.len)]
    }

    /// A symbol's first bytes, padded with zeros, and its whole length.
    #[inline]
    pub fn head(&self, symbol: Symbol) -> ([u8; HEAD_BYTES], usize) {
        let Entry { head: [low, high], len, .. } = self.entries[symbol.index()];
        ((u128::from(high) << 64 | u128::from(low)).to_le_bytes(), len.into())
    }

    /// The first eight bytes of a name, padded with zeros.
    #[inline]
    pub fn first_bytes(&self, symbol: Symbol) -> [u8; 8] {
        self.entries[symbol.index()].head[0].to_le_bytes()
    }

    pub fn get(&self, name: &str) -> Option<Symbol> {
        self.find(name.as_bytes(), head_of(name.as_bytes())).ok()
    }

    /// `name` is ASCII and shorter than 64 KiB.
    pub fn intern(&mut self, name: &str) -> Symbol {
        self.find_or_add(name.as_bytes(), head_of(name.as_bytes()))
    }

    /// Interns the first `len` bytes of `text`, which runs on for at least [`HEAD_BYTES`].
    pub fn intern_prefix(&mut self, text: &[u8], len: usize) -> Symbol {
        self.find_or_add(&text[..len], text.first_chunk().map_or([0; 2], |head| masked(head, len.min(HEAD_BYTES))))
    }

    /// The same, where `len` is less than [`HEAD_BYTES`].
    #[inline(always)]
    pub fn intern_short(&mut self, text: &[u8; HEAD_BYTES], len: usize) -> Symbol {
        let head = masked(text, len);
        let slot = first_slot(head);
        match self.slots.first_chunk::<SLOTS>().map(|slots| usize::from(slots[slot])) {
            Some(index) if self.entries.get(index).is_some_and(|entry| entry.head == head) => Symbol(index as u32),
            _ => self.probe_short(text, len, slot),
        }
    }

    /// A short name that is new, or not in its first slot.
    #[cold]
    #[inline(never)]
    fn probe_short(&mut self, text: &[u8; HEAD_BYTES], len: usize, first: usize) -> Symbol {
        let head = masked(text, len);
        for slot in [first, (first + 1) % SLOTS] {
            let index = self.slots[slot];
            if index == VACANT && self.overflow.is_empty() && self.entries.len() < NO_SLOT.into() {
                let (symbol, start) = (Symbol(self.entries.len() as u32), self.text.len());
                self.slots[slot] = symbol.0 as u16;
                make_room(&mut self.entries, 1);
                self.entries.push(Entry { head, start: start as u32, len: len as u16, slot: slot as u16 });
                // A move of a fixed size is no call.
                self.text.extend_from_slice(text);
                self.text.truncate(start + len);
                return symbol;
            }
            if self.entries[usize::from(index)].head == head {
                return Symbol(index.into());
            }
        }
        self.find_or_add(&text[..len], head)
    }

    /// A symbol that is neither in the source nor given out before: `stem` itself if that is free,
    /// or else `stem` and a number.
    pub fn fresh(&mut self, stem: &str) -> Symbol {
        let mut name = std::borrow::Cow::Borrowed(stem);
        // Starting from the count of symbols keeps repeated calls from retrying the same numbers.
        let mut number = self.entries.len() - self.known_words;
        while self.get(&name).is_some() {
            name = format!("{stem}{number}").into();
            number = number.wrapping_mul(31).wrapping_add(self.text.len()) % 1_000_000_007;
        }
        self.intern(&name)
    }

    /// The symbol, or else the slot that is free for it.
    #[inline(always)]
    fn find(&self, name: &[u8], head: [u64; 2]) -> Result<Symbol, u16> {
        for probe in 0..PROBES {
            let slot = (first_slot(head) + probe) % SLOTS;
            let index = self.slots[slot];
            if index == VACANT {
                return self.find_in_overflow(name).ok_or(slot as u16);
            }
            let symbol = Symbol(index.into());
            if self.entries[symbol.index()].head == head && (name.len() < HEAD_BYTES || self.bytes(symbol) == name) {
                return Ok(symbol);
            }
        }
        self.find_in_overflow(name).ok_or(NO_SLOT)
    }

    fn find_in_overflow(&self, name: &[u8]) -> Option<Symbol> {
        if self.overflow.is_empty() { None } else { self.overflow.get(name).copied() }
    }

    #[inline(never)]
    fn find_or_add(&mut self, name: &[u8], head: [u64; 2]) -> Symbol {
        let mut slot = match self.find(name, head) {
            Ok(symbol) => return symbol,
            Err(slot) => slot,
        };
        let symbol = Symbol(self.entries.len() as u32);
        if slot != NO_SLOT && symbol.0 <= u16::MAX.into() {
            self.slots[usize::from(slot)] = symbol.0 as u16;
        } else {
            slot = NO_SLOT;
            self.overflow.insert(name.into(), symbol);
        }
        make_room(&mut self.entries, 1);
        self.entries.push(Entry { head, start: self.text.len() as u32, len: name.len() as u16, slot });
        self.text.extend_from_slice(name);
        symbol
    }
}
