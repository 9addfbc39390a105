// Shaders that nest, for Node's stack and for the smaller one of a browser's worker.

/** One for each writer. */
export const OUTPUTS = ['essl', 'glsl', 'glsl410', 'hlsl9', 'hlsl11', 'spirv', 'wgsl', 'msl', 'hlsl'];

export const DEEPEST = [
  ['{', 'x++;', '}'],
  ['if (next()) ', 'x++', ''],
  ['if (next()) x++; else if (next() && next()) {', 'x++;', '}'],
  ['for (int i = 0; i < 1000; i++) { if (next()) break;', 'x++;', '}'],
  ['while (next() || next()) ', 'x++', ''],
  ['do ', 'x++', '; while (next())'],
  ['(', 'x', ')'],
  ['- ', 'x', ''],
  ['x = ', 'u', ''],
  ['x + x * (', 'x++', ')'],
  ['max(x, ', 'x++', ')'],
  ['S(', 'x', ').f'],
  ['table[', 'k', ']'],
  ['v[int(', 'x', ')]++'],
  ['texture2D(image, ', 'v', ').xy'],
  ['next() && (', 'next()', ')'],
  ['next() ? ', 'x++', ' : x--'],
  ['(x++, ', 'x', ')'],
  ['', 'v', '.yx'],
];

export const nested = (depth, [before, core, after]) => before.repeat(depth) + core + after.repeat(depth);

/** Repeats `part`, with each number from 1 for `@` and the one before it for `$`. */
export const chain = (count, part) =>
  Array.from({ length: count }, (_, index) => part.replaceAll('@', index + 1).replaceAll('$', index)).join('');

export const shader = (statements) => `precision mediump float;
  uniform float u; uniform int k, table[4]; uniform sampler2D image;
  struct S { float f; }; float count; bool next() { return ++count < u; }
  void main() { float x = u; vec2 v; ${statements}; gl_FragColor = vec4(x); }`;
