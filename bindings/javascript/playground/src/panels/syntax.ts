/** Colours for shaders, in any of the languages. It goes by the shape of a word, and judges nothing. */

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { clike } from '@codemirror/legacy-modes/mode/clike';
import type { Extension } from '@codemirror/state';
import { tags } from '@lezer/highlight';

const KEYWORDS = `attribute break case centroid const continue default discard do else flat for highp if in inout invariant
  layout lowp mediump out precision return smooth struct switch uniform varying while
  cbuffer constant device fn let loop namespace static thread using var`;
const TYPE = /^(void|(bool|u?int|float|half)(\d(x\d)?)?|[biu]?vec\d|mat\d(x\d)?|[iu]?sampler\w*|[fiu]32)$/;

/** A line is coloured in one go, which holds up the page. */
const LONGEST_LINE = 2000;

const words = (text: string) => Object.fromEntries(text.split(/\s+/).map((word) => [word, true]));

const base = clike({
  name: 'glsl',
  keywords: words(KEYWORDS),
  blockKeywords: words('for while do if else struct switch'),
  atoms: words('true false'),
});

const language = StreamLanguage.define({
  ...base,
  token(stream, state) {
    if (stream.string.length > LONGEST_LINE) {
      stream.skipToEnd();
      return null;
    }
    const isFirst = stream.peek() === '#' && stream.string.slice(0, stream.pos).trim() === '';
    if (isFirst && stream.match(/^#(?:(?!\/[/*]).)*/)) return 'meta';
    const style = base.token(stream, state);
    if (style !== 'variable') return style;
    if (TYPE.test(stream.current())) return 'typeName';
    if (stream.current().startsWith('gl_')) return 'atom';
    return stream.peek() === '(' ? 'variableName.function' : null;
  },
});

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: 'var(--keyword)' },
  { tag: tags.typeName, color: 'var(--type)' },
  { tag: [tags.number, tags.atom], color: 'var(--number)' },
  { tag: tags.function(tags.variableName), color: 'var(--function)' },
  { tag: tags.meta, color: 'var(--directive)' },
  { tag: tags.comment, color: 'var(--faint)', fontStyle: 'italic' },
]);

export const syntax: Extension = [language, syntaxHighlighting(colours)];
