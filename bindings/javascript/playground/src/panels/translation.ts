/** The translation, to read, copy and download. */

import { standardKeymap } from '@codemirror/commands';
import { searchKeymap } from '@codemirror/search';
import { EditorState } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';

import { find, make } from '../dom';
import { OUTPUTS } from '../state/project';
import type { Listing, Translation } from '../worker/messages';
import { copy } from './notice';
import { syntax } from './syntax';
import { View } from './view';

export class TranslationPanel {
  readonly #view = new View(find('#code'), [
    lineNumbers(),
    syntax,
    keymap.of([...standardKeymap, ...searchKeymap]),
    EditorState.readOnly.of(true),
    EditorView.contentAttributes.of({ 'aria-label': 'Translated code', inputmode: 'none' }),
  ]);
  #translation: Translation | undefined;

  constructor() {
    find('#shown').onchange = () => this.#translation && this.show(this.#translation);
  }

  show(translation: Translation): void {
    const stage = find<HTMLInputElement>('#shown :checked').value === 'vertex' ? 'vertex' : 'fragment';
    const { to, module, remarks } = translation;
    const listing = module ?? translation[stage];
    // While a mistake is being typed, the last code stays, dimmed.
    if (listing || remarks.length > 0 || to !== this.#translation?.to) this.#write(listing?.shown ?? '');
    this.#translation = translation;
    find('#code').classList.toggle('stale', !listing);
    if (listing) find('#shown').hidden = module !== undefined;

    const said = [...remarks];
    if (!listing && remarks.length === 0) said.push('The translation waits until the errors are mended.');
    if (listing?.isCut) said.push('Only the start is shown. Copy and Download give all of it.');
    Object.assign(find('#remark'), { textContent: said.join('\n'), hidden: said.length === 0 });
    this.#offer(listing, `shader${module ? '' : `.${stage.slice(0, 4)}`}.${OUTPUTS[to].extension}`);
  }

  /** Takes away code that belongs to other shaders. */
  clear(): void {
    this.#translation = undefined;
    this.#write('');
    this.#offer(undefined, '');
  }

  #write(text: string): void {
    if (text !== this.#view.state.doc.toString()) this.#view.replaceText(text);
  }

  #offer(listing: Listing | undefined, fileName: string): void {
    const [copier, saver] = [find<HTMLButtonElement>('#copy'), find<HTMLButtonElement>('#download')];
    copier.disabled = saver.disabled = !listing;
    if (!listing) return;
    copier.onclick = async () => {
      const text = listing.isCut ? await (listing.words ?? listing.whole).text() : listing.shown;
      await copy(copier, text, 'Use Download.');
    };
    saver.onclick = () => {
      // With a type of text, a browser may add .txt to the name.
      const href = URL.createObjectURL(new Blob([listing.whole], { type: 'application/octet-stream' }));
      make('a', { href, download: fileName }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    };
  }
}
