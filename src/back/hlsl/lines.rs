//! `#line` directives.

use super::Printer;
use crate::base::source::Pos;

/// What hosts search the whole text for. A path that held one would mislead them.
const HOST_WORDS: [&str; 3] = ["GL_USES_", "// Attributes", "// Varyings"];

/// Sets `text` to the rest of a directive after its number: the path in quotes, if there is one.
pub(super) fn end_of_directive(path: &[u8], text: &mut String) {
    text.clear();
    if !path.is_empty() {
        text.push_str(" \"");
        for &byte in path {
            text.push(if matches!(byte, b' '..=b'~') && byte != b'"' { byte.into() } else { '_' });
            if HOST_WORDS.iter().any(|word| text.ends_with(word)) {
                text.pop();
                text.push('-');
            }
        }
        // An odd backslash would escape the quote.
        if path.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1 {
            text.push('\\');
        }
        text.push('"');
    }
    text.push('\n');
}

impl Printer<'_> {
    /// Starts the line of something that the source has at `pos`.
    #[inline]
    pub(super) fn start_line(&mut self, pos: Pos) {
        if self.profile.numbers_lines {
            self.line_directive(pos);
        }
        self.out.start_line();
    }

    #[inline(never)]
    fn line_directive(&mut self, pos: Pos) {
        // A long path on every line would multiply the size of a shader.
        if !self.out.is_full() {
            self.out.text("#line ");
            self.out.int(self.source.locate(pos).line.max(0));
            self.out.text(&self.scratch.line_end);
        }
    }
}
