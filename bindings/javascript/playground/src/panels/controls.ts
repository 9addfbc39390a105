/** A control for each uniform. */

import { find, make } from '../dom';
import { automaticSource } from '../picture/automatic';
import { PATTERNS, hasPattern } from '../picture/textures';
import { type Values, isColour, shapeOf, valueOf } from '../picture/values';
import type { Drawing, Slot } from '../worker/messages';

let shown: { slots: string; values: Values } | undefined;

/** The controls write into `values`. */
export function showControls({ slots, hasMoreSlots }: Drawing, values: Values, onChange: () => void): void {
  const signature = JSON.stringify([hasMoreSlots, slots.map(({ name, type }) => [name, type])]);
  // Making them anew would take one from under the pointer.
  if (shown?.slots === signature && shown.values === values) return;
  shown = { slots: signature, values };

  const [automatic, chosen] = [slots.filter(automaticSource), slots.filter((slot) => !automaticSource(slot))];
  const rows = chosen.map((slot) => {
    const numbers = [...valueOf(slot, values)];
    const changed = () => {
      values[slot.name] = numbers;
      onChange();
    };
    return row(slot, ...inputs(slot, numbers, changed));
  });
  find('#uniforms').replaceChildren(
    ...rows,
    ...automatic.map((slot) => row(slot, make('span', { className: 'source' }, automaticSource(slot)?.label))),
    ...(slots.length === 0 ? [make('p', {}, 'Declare a uniform, and its control appears here.')] : []),
    ...(hasMoreSlots ? [make('p', {}, 'The other uniforms stay at zero.')] : []),
  );
}

function row({ name, type }: Slot, ...controls: HTMLElement[]): HTMLElement {
  const label = make('span', { className: 'name', title: `${type} ${name}` }, name);
  return make('div', { className: 'uniform' }, label, make('div', { className: 'inputs' }, ...controls));
}

function inputs(slot: Slot, numbers: number[], changed: () => void): HTMLElement[] {
  const { scalar, columns } = shapeOf(slot.type);
  const label = (index: number) => (numbers.length === 1 ? slot.name : `${slot.name} ${index + 1}`);
  const setter = (index: number) => (value: number) => {
    numbers[index] = value;
    changed();
  };
  if (scalar === 'sampler')
    return [
      hasPattern(slot.type)
        ? pattern(slot.name, numbers[0] ?? 0, setter(0))
        : make('span', { className: 'source' }, 'no texture'),
    ];
  if (scalar === 'bool') return numbers.map((value, index) => checkbox(label(index), value, setter(index)));
  const step = scalar === 'float' ? 'any' : '1';
  const fields = numbers.map((value, index) => field(label(index), value, step, setter(index)));
  if (isColour(slot)) return [colour(slot.name, numbers, fields, changed), ...fields];
  if (fields[0] && fields.length === 1) return [slider(slot.name, fields[0], setter(0)), fields[0]];
  if (columns === 1) return fields;
  const matrix = make('div', { className: 'matrix' }, ...fields);
  matrix.style.setProperty('--rows', String(fields.length / columns));
  return [matrix];
}

function field(ariaLabel: string, value: number, step: string, set: (value: number) => void): HTMLInputElement {
  const input = make('input', { type: 'number', ariaLabel, step, value: String(value) });
  input.addEventListener('input', () => Number.isFinite(input.valueAsNumber) && set(input.valueAsNumber));
  return input;
}

/** Its range grows to hold what is typed into `exact`. */
function slider(name: string, exact: HTMLInputElement, set: (value: number) => void): HTMLElement {
  const input = make('input', { type: 'range', ariaLabel: `${name} slider` });
  const follow = () => {
    const value = exact.valueAsNumber || 0;
    const isWhole = exact.step === '1';
    const reach = 10 ** Math.ceil(Math.log10(Math.max(Math.abs(value), isWhole ? 10 : 1)));
    Object.assign(input, { min: value < 0 ? -reach : 0, max: reach, step: isWhole ? 1 : reach / 100, value });
  };
  follow();
  exact.addEventListener('input', follow);
  input.oninput = () => {
    exact.value = input.value;
    set(input.valueAsNumber);
  };
  return input;
}

function colour(name: string, numbers: number[], fields: HTMLInputElement[], changed: () => void): HTMLElement {
  const input = make('input', { type: 'color', ariaLabel: `${name} picker` });
  const byte = (value: number) =>
    Math.round(255 * Math.min(Math.max(value, 0), 1))
      .toString(16)
      .padStart(2, '0');
  const follow = () => (input.value = `#${numbers.slice(0, 3).map(byte).join('')}`);
  follow();
  fields.forEach((exact) => exact.addEventListener('input', follow));
  input.oninput = () => {
    for (const [index, exact] of fields.slice(0, 3).entries()) {
      exact.value = (parseInt(input.value.slice(1 + 2 * index, 3 + 2 * index), 16) / 255).toFixed(3);
      numbers[index] = exact.valueAsNumber;
    }
    changed();
  };
  return input;
}

function checkbox(ariaLabel: string, value: number, set: (value: number) => void): HTMLElement {
  const input = make('input', { type: 'checkbox', ariaLabel, checked: value !== 0 });
  input.oninput = () => set(Number(input.checked));
  return input;
}

function pattern(ariaLabel: string, chosen: number, set: (value: number) => void): HTMLElement {
  const options = PATTERNS.map(({ name }, index) => make('option', { selected: index === chosen }, name));
  const select = make('select', { ariaLabel }, ...options);
  select.onchange = () => set(select.selectedIndex);
  return select;
}
