/** The code, to show and to save. */

import type { Code, Output, Program } from 'shaderlang';

import type { Listing, Translation } from './messages';

const LONGEST_SHOWN = 1 << 19;
const WORDS_IN_LINE = 6;

/** What is said of `essl` too is a problem of the shaders, and not of this language. */
export function translation(to: Output, program: Program, essl: Program): Translation {
  const said = ({ vertex, fragment, link }: Program) =>
    [...vertex.diagnostics, ...fragment.diagnostics, ...link.diagnostics].map(({ message }) => message);
  const common = new Set(said(essl));
  return {
    to,
    vertex: listing(program.vertex),
    fragment: listing(program.fragment),
    module: listing(program.link),
    remarks: essl.link.linked ? [...new Set(said(program))].filter((message) => !common.has(message)).slice(0, 3) : [],
  };
}

function listing({ code, spirv }: Code): Listing | undefined {
  const text = spirv ? spirv.map(hexadecimal).join('') : code;
  if (text === null) return undefined;
  const shown = { shown: text.slice(0, LONGEST_SHOWN), isCut: text.length > LONGEST_SHOWN };
  if (!spirv) return { ...shown, whole: new Blob([text]) };
  return { ...shown, whole: new Blob([new Uint32Array(spirv)]), words: new Blob([text]) };
}

function hexadecimal(word: number, index: number): string {
  return `0x${word.toString(16).padStart(8, '0')},${(index + 1) % WORDS_IN_LINE ? ' ' : '\n'}`;
}
