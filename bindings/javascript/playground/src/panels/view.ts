/** A view of CodeMirror whose whole text can be replaced. */

import { EditorState, type Extension, type TransactionSpec } from '@codemirror/state';
import { EditorView } from '@codemirror/view';

const MANY_LINES = 2000;

export class View extends EditorView {
  readonly #extensions: Extension;

  constructor(parent: HTMLElement, extensions: Extension) {
    super({ parent, extensions });
    this.#extensions = extensions;
  }

  /** A view that is out of sight lays out all that a change puts in. So a long text starts afresh, with no history. */
  replaceText(text: string, how: TransactionSpec = {}): void {
    if (text.split(/[\r\n]/, MANY_LINES).length === MANY_LINES)
      this.setState(EditorState.create({ doc: text, extensions: this.#extensions }));
    else this.dispatch({ changes: { from: 0, to: this.state.doc.length, insert: text }, ...how });
  }
}
