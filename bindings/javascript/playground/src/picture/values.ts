/** The numbers of a uniform. */

import type { Slot } from '../worker/messages';

export type Values = Record<string, number[]>;

export interface Shape {
  scalar: 'float' | 'int' | 'uint' | 'bool' | 'sampler';
  columns: number;
  rows: number;
}

export function shapeOf(type: string): Shape {
  if (type.includes('sampler')) return { scalar: 'sampler', columns: 1, rows: 1 };
  const scalar = type.startsWith('i') ? 'int' : type.startsWith('u') ? 'uint' : type.startsWith('b') ? 'bool' : 'float';
  const [first = 1, second = first] = (type.match(/\d/g) ?? []).map(Number);
  return { scalar, columns: type.startsWith('mat') ? first : 1, rows: second };
}

export function isColour({ name, type }: Slot): boolean {
  return /^vec[34]$/.test(type) && /colou?r|tint|albedo/i.test(name);
}

/** What the user has chosen, or else something that shows. */
export function valueOf(slot: Slot, values: Values): number[] {
  const { scalar, columns, rows } = shapeOf(slot.type);
  const chosen = Object.hasOwn(values, slot.name) ? values[slot.name] : undefined;
  if (chosen?.length === columns * rows) return chosen;
  if (isColour(slot)) return [1, 0.5, 0.25, 1].slice(0, rows);
  const identity = (index: number) => Number(index % rows === Math.floor(index / rows));
  const plain = { float: 0.5, int: 1, uint: 1, bool: 1, sampler: 0 }[scalar];
  return Array.from({ length: columns * rows }, (_, index) => (columns > 1 ? identity(index) : plain));
}
