//! The text of the tree's names, and the name map.

use std::mem;

use crate::api::{Interface, Name, Span};
use crate::back::names::Namer;
use crate::base::arena::clear_for;
use crate::base::intern::{Interner, Symbol};

/// No guess at the number of names is trusted beyond this.
const MOST_GUESSED: usize = 256;
const BYTES_PER_NAME: usize = 40;

#[derive(Default)]
pub(super) struct Names {
    /// The interface's own text, while it grows. It is checked for UTF-8 once, at the end.
    text: Vec<u8>,
    /// By symbol, its place in `listed`. A stale place leads to another symbol, or to none.
    places: Vec<u32>,
    listed: Vec<Listed>,
}

struct Listed {
    /// The first bytes, which settle most comparisons.
    order: u64,
    symbol: Symbol,
    name: Name,
}

impl Names {
    /// Makes room for `guess` names at once.
    pub fn start(&mut self, interner: &Interner, guess: usize, interface: &mut Interface) {
        let guess = guess.min(MOST_GUESSED);
        self.text = mem::take(&mut interface.text).into_bytes();
        self.text.reserve(guess * BYTES_PER_NAME);
        interface.entries.reserve(guess);
        clear_for(&mut self.listed, guess);
        if self.places.len() < interner.len() {
            self.places.resize(interner.len(), 0);
        }
    }

    /// A name that the shader declares.
    #[inline]
    pub fn declared(&mut self, symbol: Symbol, interner: &Interner, namer: &Namer) -> Name {
        let place = &mut self.places[symbol.index()];
        if let Some(listed) = self.listed.get(*place as usize).filter(|listed| listed.symbol == symbol) {
            return listed.name;
        }
        *place = self.listed.len() as u32;
        let name = self.spell(interner.bytes(symbol), namer.spelling(symbol, interner));
        self.listed.push(Listed { order: u64::from_be_bytes(interner.first_bytes(symbol)), symbol, name });
        name
    }

    /// A name that the map leaves out.
    #[inline]
    pub fn spell(&mut self, source: &[u8], mapped: &[u8]) -> Name {
        let source = self.push(source);
        Name { source, mapped: self.push(mapped) }
    }

    #[inline]
    fn push(&mut self, bytes: &[u8]) -> Span {
        let start = self.text.len();
        self.text.extend_from_slice(bytes);
        self.text.push(0);
        Span::new(start..start + bytes.len())
    }

    pub fn finish(&mut self, interner: &Interner, has_map: bool, interface: &mut Interface) {
        interface.text = String::from_utf8(mem::take(&mut self.text)).expect("names are ASCII");
        if has_map {
            let bytes = |listed: &Listed| interner.bytes(listed.symbol);
            self.listed.sort_unstable_by(|a, b| a.order.cmp(&b.order).then_with(|| bytes(a).cmp(bytes(b))));
            interface.name_map.extend(self.listed.iter().map(|listed| listed.name));
        }
    }
}
