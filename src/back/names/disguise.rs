//! Today's names: `_u` and the name, or the host's hash of it.
//!
//! A name is spelt when it is first needed, so those that the code leaves out cost nothing.

use std::collections::HashMap;

use super::spelling::{Hash, built_in_spelling};
use crate::base::intern::{Interner, Symbol, Texts};
use crate::ir::BuiltInVariable;
use crate::plan::{Dialect, NameHasher};

pub(super) const PREFIX: &str = "_u";
/// A longer name gets no prefix, since it would then pass what a driver must take.
pub(super) const LONGEST_PREFIXED: usize = 1024 - PREFIX.len();
/// The spare bytes after the last spelling, which make a short one a move of a fixed size.
const PADDING: usize = 32;

/// What a new compiler makes room for at once.
const USUAL_NAMES: usize = 112;
const BYTES_PER_NAME: usize = 20;

#[derive(Clone, Copy, Default)]
struct Span {
    start: u32,
    /// 0 until it is spelt.
    len: u32,
}

/// The host's function, and the names to give it.
pub(crate) struct Hashing<'a> {
    hasher: &'a NameHasher,
    texts: Texts<'a>,
}

impl<'a> Hashing<'a> {
    pub fn new(hasher: Option<&'a NameHasher>, names: &'a Interner) -> Option<Self> {
        hasher.map(|hasher| Hashing { hasher, texts: names.texts() })
    }
}

#[derive(Default)]
pub(crate) struct Disguises {
    /// By symbol.
    spans: Vec<Span>,
    /// The names that have a span. They are few beside the symbols.
    spelt: Vec<Symbol>,
    text: Vec<u8>,
    /// Later symbols are names that we made up.
    source_symbols: usize,
    is_css: bool,
    dialect: Dialect,
    hashed: HashMap<u64, Symbol, foldhash::fast::RandomState>,
    /// The first name that got the hash of another, and that other.
    pub(super) collision: Option<(Symbol, Symbol)>,
}

impl Disguises {
    pub(super) fn start(&mut self, names: &Interner, dialect: Dialect, is_css: bool, is_hashed: bool) {
        (self.source_symbols, self.is_css, self.dialect, self.collision) = (names.len(), is_css, dialect, None);
        self.spelt.drain(..).for_each(|name| self.spans[name.index()] = Span::default());
        self.spelt.reserve(USUAL_NAMES);
        self.text.clear();
        self.text.reserve(USUAL_NAMES * BYTES_PER_NAME);
        self.text.extend_from_slice(&[0; PADDING]);
        self.hashed.clear();
        self.hashed.reserve(if is_hashed { USUAL_NAMES } else { 0 });
    }

    /// Empty unless `name` has been spelt.
    #[inline]
    pub(super) fn get(&self, name: Symbol) -> &[u8] {
        let Span { start, len } = self.spans.get(name.index()).copied().unwrap_or_default();
        &self.text[start as usize..][..len as usize]
    }

    /// A name that has been spelt and is short, with its length.
    #[inline]
    pub fn padded(&self, name: Symbol) -> Option<(&[u8; PADDING], usize)> {
        let span = self.spans.get(name.index()).filter(|span| (1..=PADDING as u32).contains(&span.len))?;
        Some((self.text.get(span.start as usize..)?.first_chunk()?, span.len as usize))
    }

    #[inline(never)]
    pub fn spell(&mut self, name: Symbol, names: &Interner, hashing: Option<&Hashing<'_>>) -> &[u8] {
        if name.index() >= self.spans.len() {
            self.spans.resize(names.len(), Span::default());
        }
        if self.spans[name.index()].len == 0 {
            let start = self.text.len() - PADDING;
            self.text.truncate(start);
            self.push(name, names, hashing);
            self.spelt.push(name);
            self.spans[name.index()] = Span { start: start as u32, len: (self.text.len() - start) as u32 };
            self.text.extend_from_slice(&[0; PADDING]);
        }
        self.get(name)
    }

    #[inline]
    fn push(&mut self, name: Symbol, names: &Interner, hashing: Option<&Hashing<'_>>) {
        let (bytes, first) = (names.bytes(name), names.first_bytes(name));
        let is_built_in = first.starts_with(b"gl_") || self.is_css && first.starts_with(b"css_");
        if is_built_in || name.index() >= self.source_symbols {
            let own = BuiltInVariable::from_symbol(name).and_then(|variable| built_in_spelling(variable, self.dialect));
            self.text.extend_from_slice(own.map_or(bytes, str::as_bytes));
        } else if let Some(Hashing { hasher, texts }) = hashing {
            let hash = hasher(texts.get(name));
            if let Some(other) = self.hashed.insert(hash, name) {
                self.collision.get_or_insert((name, other));
            }
            let Hash { padded, len } = Hash::new(hash);
            let end = self.text.len() + len;
            self.text.extend_from_slice(&padded);
            self.text.truncate(end);
        } else {
            if bytes.len() <= LONGEST_PREFIXED {
                self.text.extend_from_slice(PREFIX.as_bytes());
            }
            self.text.extend_from_slice(bytes);
        }
    }
}
