/** The editor of one stage. */

import { defaultKeymap, history, historyKeymap, isolateHistory } from '@codemirror/commands';
import { bracketMatching, indentOnInput, indentUnit } from '@codemirror/language';
import { type Diagnostic, lintKeymap, setDiagnostics } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import type { Text } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import type { Stage } from 'shaderlang';

import { find } from '../dom';
import type { Problem, Stretch } from '../worker/messages';
import { syntax } from './syntax';
import { View } from './view';

export class Editor {
  readonly #view: View;
  #problems: Problem[] = [];
  /** The text that the problems are of. */
  #judged: Text | undefined;

  constructor(
    private readonly stage: Stage,
    onEdit: () => void,
  ) {
    this.#view = new View(find(`#${stage} .body`), [
      lineNumbers(),
      highlightActiveLine(),
      highlightActiveLineGutter(),
      highlightSpecialChars(),
      history(),
      indentUnit.of('    '),
      indentOnInput(),
      bracketMatching(),
      syntax,
      // Tab is not among them, so that it always moves the focus on.
      keymap.of([
        ...['Ctrl-.', 'Mod-.'].map((key) => ({ key, run: () => this.#fixNearest() })),
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
        ...lintKeymap,
      ]),
      EditorView.contentAttributes.of({ 'aria-labelledby': `${stage}-title` }),
      EditorView.updateListener.of(({ transactions }) => {
        if (transactions.some((it) => it.docChanged && !it.isUserEvent('load'))) onEdit();
      }),
    ]);
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** It does not count as an edit. */
  load(text: string): void {
    this.#view.replaceText(text, {
      selection: { anchor: 0 },
      scrollIntoView: true,
      userEvent: 'load',
      annotations: isolateHistory.of('full'),
    });
    this.underline([]);
  }

  describe(text: string): void {
    find(`#${this.stage} .aside`).textContent = text;
  }

  underline(problems: Problem[]): void {
    [this.#problems, this.#judged] = [problems, this.#view.state.doc];
    const marks = problems.flatMap(({ severity, message, notes, places, fix }) =>
      places
        .filter(({ stage }) => stage === this.stage)
        .map(({ start, end }): Diagnostic => ({
          from: start,
          to: end,
          severity,
          message: [message, ...notes.slice(0, 6)].join('\n'),
          actions: fix && [{ name: `Fix: ${fix.description}`, apply: () => this.apply(fix) }],
        })),
    );
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  select({ start, end }: Stretch): void {
    const within = (index: number) => Math.min(index, this.#view.state.doc.length);
    const effects = EditorView.scrollIntoView(within(start), { y: 'center' });
    this.#view.dispatch({ selection: { anchor: within(start), head: within(end) }, effects });
    this.#view.focus();
  }

  /** A fix for an earlier text would land in the wrong place, so it is dropped. */
  apply({ start, end, text }: Stretch & { text: string }): void {
    if (this.#judged !== this.#view.state.doc) return;
    this.#view.dispatch({
      changes: { from: start, to: end, insert: text },
      selection: { anchor: start + text.length },
      scrollIntoView: true,
      annotations: isolateHistory.of('full'),
    });
    this.#view.focus();
  }

  #fixNearest(): boolean {
    const { head } = this.#view.state.selection.main;
    const distance = ({ start, end }: Stretch) => Math.max(start - head, head - end, 0);
    const fixes = this.#problems.flatMap(({ fix }) => (fix?.stage === this.stage ? [fix] : []));
    const [nearest] = fixes.sort((one, other) => distance(one) - distance(other));
    if (nearest) this.apply(nearest);
    return nearest !== undefined;
  }
}
