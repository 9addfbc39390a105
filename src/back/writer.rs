//! The text of any output: indentation, names, numbers and the limit on its size.

use std::ops::Range;

use crate::base::arena::clear_for;
use crate::base::diagnostic::{Log, Outcome};
use crate::base::intern::{HEAD_BYTES, Interner, Symbol};
use crate::base::limits;
use crate::base::source::Pos;
use crate::ir::{Scalar, ScalarKind, Shader};

const INDENT: usize = 4;
/// Deeper lines are indented no further, which keeps the code linear in the size of the source.
const MAX_INDENT: usize = 64;

const FIRST_BYTES: usize = 1000;
/// What the code usually has for an expression node, and for a statement at the top level.
const BYTES_PER_NODE: usize = 12;
const BYTES_PER_GLOBAL: usize = 24;
/// The guess counts nodes that were folded away, so it may be far too high.
const LARGEST_GUESS: usize = 256 << 10;

/// Code in the making. It holds bytes, so that a short piece is one move of a fixed size.
#[derive(Default)]
pub(crate) struct Writer {
    bytes: Vec<u8>,
    depth: usize,
}

impl Writer {
    /// Starts empty, in the memory of `code`, with room for what such a shader usually becomes.
    pub fn reusing(code: &mut String, shader: &Shader) -> Writer {
        let bodies = shader.functions.items().iter().filter(|function| function.body.is_some());
        let nodes: usize = bodies.map(|function| function.exprs.len()).sum();
        let guess = FIRST_BYTES + BYTES_PER_NODE * nodes + BYTES_PER_GLOBAL * shader.summary.globals.len();
        let mut bytes = std::mem::take(code).into_bytes();
        clear_for(&mut bytes, guess.min(LARGEST_GUESS));
        Writer { bytes, depth: 0 }
    }

    /// Moves the text to `code`, or fails at `pos` if it is too long.
    pub fn finish(self, code: &mut String, pos: Pos, log: &mut Log) -> Outcome {
        if self.is_full() {
            return Err(log.error(pos, &limits::OUTPUT_BYTES));
        }
        *code = String::from_utf8(self.bytes).expect("only whole strings and ASCII are written");
        Ok(())
    }

    /// Whether [`finish`](Self::finish) will fail. A back end asks often enough to bound its memory.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.bytes.len() > limits::OUTPUT_BYTES.max
    }

    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    /// Deletes `ranges`, which are in order and apart. A full writer stays full.
    pub fn cut(&mut self, mut ranges: impl Iterator<Item = Range<usize>>) {
        let Some(Range { start: mut kept, end: mut next }) = ranges.next().filter(|_| !self.is_full()) else { return };
        for range in ranges {
            self.bytes.copy_within(next..range.start, kept);
            kept += range.start - next;
            next = range.end;
        }
        self.bytes.drain(kept..next);
    }

    /// Moves the text of `first` to the front.
    pub fn prepend(&mut self, first: &mut Writer) {
        let (own, added) = (self.bytes.len(), first.bytes.len());
        if added > 0 {
            self.bytes.extend_from_slice(&first.bytes);
            self.bytes.copy_within(..own, added);
            self.bytes[..added].copy_from_slice(&first.bytes);
            first.bytes.clear();
        }
    }

    #[inline(always)]
    fn room(&self) -> usize {
        self.bytes.capacity() - self.bytes.len()
    }

    /// It does the write as well, so that its callers need keep nothing in registers across a call.
    #[cold]
    #[inline(never)]
    fn grow(&mut self, bytes: &[u8]) {
        self.bytes.reserve_exact(bytes.len() + FIRST_BYTES + self.bytes.len() / 3);
        self.bytes.extend_from_slice(bytes);
    }

    #[inline(always)]
    pub fn text(&mut self, text: &str) {
        if self.room() < text.len() {
            return self.grow(text.as_bytes());
        }
        self.bytes.extend_from_slice(text.as_bytes());
    }

    /// One ASCII character.
    #[inline(always)]
    pub fn byte(&mut self, byte: u8) {
        if self.bytes.len() == self.bytes.capacity() {
            return self.grow(&[byte]);
        }
        self.bytes.push(byte);
    }

    /// The first `len` bytes of `padded`, which are ASCII.
    #[inline(always)]
    pub fn prefix<const N: usize>(&mut self, padded: &[u8; N], len: usize) {
        if self.room() < N {
            return self.grow(&padded[..len]);
        }
        let end = self.bytes.len() + len;
        self.bytes.extend_from_slice(padded);
        self.bytes.truncate(end);
    }

    /// A symbol's text as it is. Pass a name of the shader's through the namer first.
    #[inline(always)]
    pub fn symbol(&mut self, names: &Interner, symbol: Symbol) {
        match names.head(symbol) {
            (head, len @ ..=HEAD_BYTES) if self.room() >= HEAD_BYTES => self.prefix(&head, len),
            _ => self.long_name(names.bytes(symbol)),
        }
    }

    /// Long names can multiply the size of a shader, so they stop at the limit.
    #[inline(never)]
    pub fn long_name(&mut self, name: &[u8]) {
        if !self.is_full() {
            self.bytes.extend_from_slice(name);
        }
    }

    pub fn indent(&mut self) {
        self.depth += INDENT;
    }

    pub fn dedent(&mut self) {
        self.depth -= INDENT;
    }

    /// The indentation that a line starts with.
    #[inline]
    pub fn start_line(&mut self) {
        // Past the limit each line is written over the last.
        self.bytes.truncate(limits::OUTPUT_BYTES.max + 1);
        self.prefix(&[b' '; MAX_INDENT], self.depth.min(MAX_INDENT));
    }

    /// Writes `{`, ends the line and indents.
    pub fn open_brace(&mut self) {
        self.text("{\n");
        self.indent();
    }

    /// Dedents and starts a line with `}`.
    pub fn close_brace(&mut self) {
        self.dedent();
        self.start_line();
        self.byte(b'}');
    }

    pub fn unsigned(&mut self, value: u32) {
        match u8::try_from(value) {
            Ok(digit @ ..10) => self.byte(b'0' + digit),
            _ => self.text(itoa::Buffer::new().format(value)),
        }
    }

    /// A negative value starts with `-`, but for the least, which no literal can spell.
    pub fn int(&mut self, value: i32) {
        if value == i32::MIN {
            return self.text("(-2147483647 - 1)");
        }
        if value < 0 {
            self.byte(b'-');
        }
        self.unsigned(value.unsigned_abs());
    }

    /// The fewest digits that read back as `value`, with a point or an exponent. A value whose sign
    /// bit is set starts with `-`. Infinity has no literal, and becomes the largest float.
    #[inline]
    pub fn float(&mut self, value: f32) {
        match value as u8 {
            digit @ ..10 if f32::from(digit).to_bits() == value.to_bits() => {
                self.prefix(&[b'0' + digit, b'.', b'0', 0], 3)
            }
            _ => self.any_float(value),
        }
    }

    #[inline(never)]
    fn any_float(&mut self, value: f32) {
        if !self.is_full() {
            self.text(zmij::Buffer::new().format_finite(value.clamp(f32::MIN, f32::MAX)));
        }
    }

    #[inline(always)]
    pub fn scalar(&mut self, kind: ScalarKind, value: Scalar) {
        match kind {
            ScalarKind::Float => self.float(value.float()),
            ScalarKind::Int => self.int(value.int()),
            ScalarKind::Uint => {
                self.unsigned(value.uint());
                self.byte(b'u');
            }
            ScalarKind::Bool => self.text(if value.bool() { "true" } else { "false" }),
        }
    }
}
