/** The variables of both shaders, as the rows of a table. */

import type { Program, Variable } from 'shaderlang';

import type { Reflection, Row } from './messages';

const MOST_ROWS = 400;

/** What both stages declare is one entry. */
export function merge<Item extends { name: string; active: boolean }>(vertex: Item[], fragment: Item[]) {
  const merged = new Map(vertex.map((item) => [item.name, { item, stages: 'vertex' }]));
  for (const item of fragment) {
    const other = merged.get(item.name)?.item;
    merged.set(item.name, { item: other?.active && !item.active ? other : item, stages: other ? 'both' : 'fragment' });
  }
  return [...merged.values()];
}

export function reflection(program: Program): Reflection | undefined {
  const [vertex, fragment] = [program.vertex.interface, program.fragment.interface];
  const leftOut = program.vertex.interface_left_out ?? program.fragment.interface_left_out;
  if (!vertex || !fragment) return leftOut ? { groups: [], remark: leftOut } : undefined;

  const declared = (variables: Variable[]) => variables.filter(({ name }) => !name.startsWith('gl_'));
  const group = (title: string, first: Variable[], second: Variable[]) => ({
    title,
    rows: merge(declared(first), declared(second)).flatMap(({ item, stages }) => rows(item, stages, 0)),
  });
  const members = [vertex, fragment].map((it) => new Map(it.uniform_blocks.map(({ name, fields }) => [name, fields])));
  const blocks = merge(vertex.uniform_blocks, fragment.uniform_blocks).map(({ item }) => {
    const size = item.size === null ? '' : `, ${item.size} bytes`;
    const [first = [], second = []] = members.map((ofStage) => ofStage.get(item.name));
    return group(`Block ${item.name}${brackets(item.array_size)} (${item.layout}${size})`, first, second);
  });
  const all = [
    group('Attributes', vertex.attributes, []),
    ...blocks,
    group('Uniforms', vertex.uniforms, fragment.uniforms),
    group('Varyings', vertex.output_varyings, fragment.input_varyings),
    { title: 'Outputs', rows: fragment.outputs.flatMap((output) => rows(output, 'fragment', 0)) },
  ];

  let room = MOST_ROWS;
  const groups = all.map(({ title, rows }) => {
    const kept = rows.slice(0, Math.max(room, 0));
    room -= rows.length;
    return { title, rows: kept };
  });
  return {
    groups: groups.filter(({ rows }) => rows.length > 0),
    remark: room < 0 ? `${-room} more rows are left out.` : undefined,
  };
}

function rows(variable: Variable, stages: string, depth: number): Row[] {
  const { name, type, precision, struct_name, array_size, active, location, layout, fields } = variable;
  const strides = [layout?.array_stride, layout?.matrix_stride].filter(Boolean);
  const row = {
    depth,
    name,
    type: [precision, type ?? struct_name ?? 'struct'].filter(Boolean).join(' ') + brackets(array_size),
    stages,
    isActive: active,
    location,
    offset: layout?.offset ?? null,
    size: layout?.size ?? null,
    stride: strides.join(' / '),
  };
  return [row, ...fields.flatMap((field) => rows(field, stages, depth + 1))];
}

function brackets(size: number | null): string {
  return size ? `[${size}]` : '';
}
