/** The table of variables. */

import { find, make } from '../dom';
import type { Reflection, Row } from '../worker/messages';

const COLUMNS = ['Name', 'Type', 'Stage', 'Location', 'Offset', 'Size', 'Stride'];

export function showReflection(reflection: Reflection | undefined): void {
  const { groups = [], remark } = reflection ?? { remark: 'The reflection waits until the errors are mended.' };
  const head = make('tr', {}, ...COLUMNS.map((title) => make('th', { scope: 'col' }, title)));
  const bodies = groups.map(({ title, rows }) => {
    const heading = make('th', { scope: 'rowgroup', colSpan: COLUMNS.length }, title);
    return make('tbody', {}, make('tr', { className: 'group' }, heading), ...rows.map(line));
  });
  find('#reflection').replaceChildren(
    ...(groups.length ? [make('table', {}, make('thead', {}, head), ...bodies)] : []),
    ...(remark ? [make('p', { className: 'remark' }, remark)] : []),
  );
}

function line({ depth, name, type, stages, isActive, location, offset, size, stride }: Row): HTMLElement {
  const heading = make('th', { scope: 'row' }, name, !isActive && make('small', {}, 'unused'));
  heading.style.setProperty('--depth', String(depth));
  const cells = [type, stages, location, offset, size, stride].map((value) => make('td', {}, String(value ?? '')));
  return make('tr', {}, heading, ...cells);
}
