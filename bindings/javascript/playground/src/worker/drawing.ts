/** What WebGL needs to draw a program, from its reflection. */

import type { Program, UniformBlock, Variable } from 'shaderlang';

import type { Drawing, Slot } from './messages';
import { merge } from './reflection';

const MOST_SLOTS = 128;

interface Parent {
  name: string;
  mappedName: string;
  block?: string;
  /** What the indices so far add to an offset. */
  shift: number;
  isRowMajor: boolean;
}

export function drawing(program: Program): Drawing | undefined {
  const [vertex, fragment] = [program.vertex.interface, program.fragment.interface];
  if (!program.link.linked || !vertex || !fragment) return undefined;
  const slots: Slot[] = [];
  for (const slot of allSlots(
    merge(vertex.uniforms, fragment.uniforms),
    merge(vertex.uniform_blocks, fragment.uniform_blocks),
  )) {
    if (slots.push(slot) > MOST_SLOTS) break;
  }
  return {
    version: vertex.version,
    vertex: program.vertex.code ?? '',
    fragment: program.fragment.code ?? '',
    attributes: vertex.attributes
      .filter(({ name, active }) => active && !name.startsWith('gl_'))
      .map(({ name, mapped_name, type }) => ({ name, mappedName: mapped_name, type: type ?? '' })),
    slots: slots.slice(0, MOST_SLOTS),
    hasMoreSlots: slots.length > MOST_SLOTS,
  };
}

function* allSlots(uniforms: { item: Variable }[], blocks: { item: UniformBlock }[]): Generator<Slot> {
  const top = { name: '', mappedName: '', shift: 0, isRowMajor: false };
  for (const { item } of uniforms) {
    // Shadertoy declares many that a shader never asks for.
    if (!item.name.startsWith('gl_') && (item.active || !item.file.startsWith('<'))) yield* slotsOf(item, top);
  }
  for (const { item } of blocks) {
    for (const index of indices(item.array_size)) {
      const name = item.instance_name ? `${item.instance_name}${index}.` : '';
      for (const field of item.fields) yield* slotsOf(field, { ...top, name, block: item.mapped_name + index });
    }
  }
}

function* slotsOf(variable: Variable, parent: Parent): Generator<Slot> {
  const { type, layout } = variable;
  const { block } = parent;
  const isRowMajor = parent.isRowMajor || variable.row_major;
  let shift = parent.shift;
  for (const index of indices(variable.array_size)) {
    const [name, mappedName] = [parent.name + variable.name + index, parent.mappedName + variable.mapped_name + index];
    if (type !== null) {
      const inBlock = block &&
        layout && { block, offset: layout.offset + shift, matrixStride: layout.matrix_stride, isRowMajor };
      yield { name, mappedName, type, inBlock: inBlock || undefined };
    }
    for (const field of variable.fields) {
      yield* slotsOf(field, { name: `${name}.`, mappedName: `${mappedName}.`, block, shift, isRowMajor });
    }
    shift += layout?.array_stride ?? 0;
  }
}

function* indices(arraySize: number | null): Generator<string> {
  if (!arraySize) yield '';
  for (let index = 0; index < (arraySize ?? 0); index++) yield `[${index}]`;
}
