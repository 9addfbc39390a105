/** The verdict, and the list of what is wrong. */

import type { Stage } from 'shaderlang';

import { counted, find, make } from '../dom';
import type { Analysis, Problem } from '../worker/messages';
import type { Editor } from './editor';

export function showVerdict(kind: 'good' | 'warning' | 'error', text: string): void {
  const verdict = find('#verdict');
  verdict.className = kind;
  // A screen reader says it again whenever it is written.
  if (verdict.textContent !== text) verdict.textContent = text;
}

export function showProblems(
  { problems }: Analysis,
  editors: Record<Stage, Editor>,
  turnOnShadertoy: () => void,
): void {
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  const warnings = problems.length - errors;
  const counts = [errors && counted(errors, 'error'), warnings && counted(warnings, 'warning')].filter(Boolean);
  showVerdict(errors ? 'error' : warnings ? 'warning' : 'good', counts.join(', ') || 'Compiles and links');

  const item = ({ severity, message, notes, places, fix, wantsShadertoy }: Problem) => {
    const jumps = places.map((place) =>
      make(
        'button',
        { className: 'place', onclick: () => editors[place.stage].select(place) },
        `${place.stage} ${place.line}:${place.column}`,
      ),
    );
    const mend = (label: string, onclick: () => void) => make('button', { className: 'fix', onclick }, label);
    return make(
      'li',
      { className: severity },
      make(
        'div',
        {},
        ...jumps,
        make('span', { className: 'unseen' }, `${severity}: `),
        make('span', { className: 'message' }, message),
        ...notes.map((note) => make('small', {}, note)),
      ),
      wantsShadertoy && mend('Treat as Shadertoy', turnOnShadertoy),
      fix && !wantsShadertoy && mend(`Fix: ${fix.description}`, () => editors[fix.stage].apply(fix)),
    );
  };
  find('#problems ul').replaceChildren(...problems.map(item));
}
