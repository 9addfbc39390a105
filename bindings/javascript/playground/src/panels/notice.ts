/** Tells the user what has happened. */

import { find, make } from '../dom';

export function notify(text: string, action?: { label: string; run: () => void }): void {
  const act = () => {
    dismiss();
    action?.run();
  };
  find('#notice').replaceChildren(
    make(
      'div',
      { className: 'notice' },
      make('p', {}, text),
      action && make('button', { onclick: act }, action.label),
      make('button', { onclick: dismiss }, 'Dismiss'),
    ),
  );
}

export function dismiss(): void {
  find('#notice').replaceChildren();
}

/** Copies a text for a button, which then says so for a moment. */
export async function copy(button: HTMLElement, text: string, otherwise: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    notify(`The browser did not let this page copy. ${otherwise}`);
    return;
  }
  button.dataset.label ??= button.textContent;
  button.textContent = 'Copied';
  setTimeout(() => (button.textContent = button.dataset.label ?? ''), 1500);
}
