//! The text of the tree's names, and the name map.

use std::mem;

use crate::api::{Interface, Name, Span};
use crate::back::names::Namer;
use crate::base::arena::clear_for;
use crate::base::intern::{Interner, Symbol};

/// What a new compiler makes room for at once.
const USUAL_NAMES: usize = 16;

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
    pub fn start(&mut self, interner: &Interner, interface: &mut Interface) {
        self.text = mem::take(&mut interface.text).into_bytes();
        self.text.reserve(USUAL_NAMES * 40);
        interface.entries.reserve(USUAL_NAMES);
        clear_for(&mut self.listed, USUAL_NAMES);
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
