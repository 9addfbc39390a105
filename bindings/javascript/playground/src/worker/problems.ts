/** The diagnostics, placed in the editors. */

import type { Diagnostic, Place, Program, WholeFile } from 'shaderlang';

import type { Problem } from './messages';

/** An `#error` may quote a line of any length. */
const LONGEST_MESSAGE = 2000;

export function problems({ vertex, fragment, link }: Program): Problem[] {
  return [
    ...[...vertex.diagnostics, ...fragment.diagnostics].map(problem),
    ...link.diagnostics.slice(0, 100).map(({ severity, message, places }) => ({
      severity,
      message,
      notes: [],
      places: places.flatMap(inEditor),
    })),
  ];
}

function problem(diagnostic: Diagnostic): Problem {
  const { severity, message, notes, related, fix, lacks, macro } = diagnostic;
  const [target] = fix?.replacement ? inEditor(fix.replacement) : [];
  return {
    severity,
    message: message.slice(0, LONGEST_MESSAGE),
    notes: [
      ...(macro === null ? [] : [`in this use of the macro '${macro}'`]),
      // This page has none of the package's options.
      ...notes.filter((note) => !note.startsWith('the option ')),
      ...related.map((other) => `${inEditor(other).length ? `line ${other.line}` : other.file}: ${other.message}`),
      ...(fix && !target ? [fix.description] : []),
    ],
    places: inEditor(diagnostic),
    fix:
      target && fix?.replacement ? { ...target, description: fix.description, text: fix.replacement.text } : undefined,
    wantsShadertoy: lacks === 'shadertoy',
  };
}

function inEditor(place: Place | WholeFile): Problem['places'] {
  if (place.start === null || (place.file !== 'vertex' && place.file !== 'fragment')) return [];
  return [{ stage: place.file, start: place.start, end: place.end, line: place.line, column: place.column }];
}
