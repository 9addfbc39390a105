import assert from 'node:assert/strict';
import { test } from 'node:test';

import { compile, link, outputs } from 'shaderlang';

const VERTEX = 'attribute vec4 place; varying vec2 uv; void main() { uv = place.xy; gl_Position = place; }';
const FRAGMENT =
  'precision mediump float; uniform vec4 tint; varying vec2 uv; void main() { gl_FragColor = tint * uv.x; }';
const vertex = (text, options) => compile(text, { stage: 'vertex', ...options });
const fragment = (text, options) => compile(text, { stage: 'fragment', ...options });

test('every output gives its code and the reflection', () => {
  const marks = { essl: 'mediump', glsl410: '#version 410', hlsl9: 'float4', wgsl: '@fragment', msl: 'metal::' };
  for (const to of outputs) {
    const { accepted, code, spirv, uniforms, interface: tree } = fragment(FRAGMENT, { to });
    assert.ok(accepted, to);
    if (to === 'spirv') assert.deepEqual([code, spirv[0]], [null, 0x07230203]);
    else assert.ok(code.includes(marks[to] ?? 'tint'), to);
    assert.deepEqual([uniforms[0].name, tree.uniforms[0].start], ['tint', FRAGMENT.indexOf('tint')]);
  }
  assert.equal(fragment(FRAGMENT, { check: true }).code, null);
});

test('a rejected shader is a result, with its fix and its quotation', () => {
  const text = 'void main() {\n  float total = 1;\n}';
  const { accepted, code, diagnostics } = compile({ name: 'sky.vert', text });
  const [{ file, line, fix, rendered }] = diagnostics;
  assert.deepEqual([accepted, code, file, line], [false, null, 'sky.vert', 2]);
  assert.match(rendered, /--> sky\.vert:2:\d+\n.*\n2 \| {3}float total = 1;/);
  const { start, end, text: mended } = fix.replacement;
  assert.ok(vertex(text.slice(0, start) + mended + text.slice(end)).accepted);
});

test('places are indices of the string, whatever comes before them', () => {
  const pieces = ['a', 'é', '語', '😀', '\ud800 ', ' \udfff', '\t', '\n', '\r\n', '\r', '\u2028', '\ufeff'];
  let seed = 19;
  const below = (bound) => (seed = (seed * 48271) % 0x7fffffff) % bound;
  const comment = () => `/*${Array.from({ length: below(9) }, () => pieces[below(pieces.length)]).join('')}*/`;
  for (let round = 0; round < 300; round++) {
    const mark = round % 2 ? '\ufeff' : '';
    const good = `${mark}${comment()}uniform float ${comment()}scale; void main() { ${comment()}scale; }`;
    assert.equal(vertex(good).interface.uniforms[0].start, good.indexOf('scale'));

    const bad = good.replace('scale; }', 'scael; }');
    const given = [vertex(bad), vertex('#include "x"', { include: () => bad }), vertex('', { prelude: bad })];
    const lines = bad.slice(mark.length, bad.indexOf('scael')).split(/\r\n|\r|\n/);
    for (const { start, end, line, column, fix } of given.map(({ diagnostics }) => diagnostics[0])) {
      assert.deepEqual([bad.slice(start, end), line, column], ['scael', lines.length, lines.at(-1).length + 1]);
      assert.equal(bad.slice(fix.replacement.start, fix.replacement.end), 'scael');
    }
  }
});

test('a stray character is marked whole', () => {
  for (const stray of ['é', '😀', '\ud800']) {
    const text = `void main() { ${stray} }`;
    const [{ start, end }] = vertex(text).diagnostics;
    assert.equal(text.slice(start, end), stray);
  }
});

test('a byte order mark and CR LF change no code', () => {
  const clean = '#version 300 es\nvoid main() {\n  gl_Position = vec4(__LINE__);\n}\n';
  assert.match(vertex(clean).code, /3\.0/);
  assert.equal(vertex(`\ufeff${clean.replaceAll('\n', '\r\n')}`).code, vertex(clean).code);
});

test("a shader's names cannot be taken for fields", () => {
  const { name_map } = vertex('uniform float byte_start; void main() {}').interface;
  assert.deepEqual(name_map, { byte_start: 'byte_start' });
});

test('a wrong option is a TypeError that names it', () => {
  const wrong = [
    [{ stage: 'pixel' }, /^option 'stage': 'pixel' is not one of vertex, fragment$/],
    [{ stage: undefined }, /^option 'stage'/],
    [{ to: 'metal' }, /^option 'to': .*msl/],
    [{ to: 3 }, /^option 'to'/],
    [{ lint: 'yes' }, /^option 'lint'/],
    [{ lint: null }, /^option 'lint'/],
    [{ lnit: true }, /^unknown option 'lnit'; did you mean 'lint'/],
    [{ deny_warnings: true }, /did you mean 'denyWarnings'/],
    [{ define: {} }, /did you mean 'defines'/],
    [{ output: 'wgsl' }, /did you mean 'to'/],
    [{ maxDrawBuffers: -1 }, /^option 'maxDrawBuffers'/],
    [{ maxDrawBuffers: 4n }, /^option 'maxDrawBuffers'/],
    [{ defines: ['A'] }, /^option 'defines'/],
    [{ defines: new Map() }, /^option 'defines'/],
    [{ defines: { A: NaN } }, /^option 'defines': 'A'/],
    [{ defines: { '1A': 1 } }, /^option 'defines': '1A'/],
    [{ defines: { A: '1\n#error' } }, /^option 'defines': 'A'/],
    [{ extensions: { EXT_none: true } }, /^option 'extensions': 'EXT_none'/],
    [{ extensions: { EXT_frag_depth: 1 } }, /^option 'extensions'/],
    [{ include: 'lib' }, /^option 'include'/],
    [{ include: async () => '' }, /^option 'include'.*async/],
    [{ vertexPrelude: [7] }, /^option 'vertexPrelude'/],
    [{ prelude: { name: '<shader>', text: '' } }, /has the name '<shader>'/],
  ];
  for (const [options, message] of wrong) {
    assert.throws(() => vertex('#include "a"', options), { name: 'TypeError', message });
  }
  assert.throws(() => compile(Buffer.from(VERTEX)), { name: 'TypeError', message: /^the source must be a string/ });
  assert.throws(() => compile(VERTEX, 'vertex'), { name: 'TypeError', message: /^the options/ });
  assert.throws(() => link(VERTEX, FRAGMENT, { stage: 'vertex' }), { name: 'TypeError', message: /^option 'stage'/ });
});

test('options reach the compiler', () => {
  const defines = { 'TWICE(x)': '(2.0 * (x))', N: 3, ON: true, OFF: false };
  const macros = '#if ON && !defined OFF\nvoid main() { gl_PointSize = TWICE(float(N)); }\n#endif';
  assert.match(vertex(macros, { defines }).code, /= 6\.0;/);
  assert.match(vertex(VERTEX, { conventions: '309' }).code, /_uplace/);
  assert.match(vertex(VERTEX, { hashNames: true }).code, /webgl_[\da-f]+/);
  assert.match(vertex('void main() {}', { initGlPosition: true }).code, /gl_Position = /);
  assert.match(
    vertex('uniform vec4 v; uniform int i; void main() { v[i]; }', { spec: 'gles2', browser: true }).code,
    /clamp/,
  );
  assert.match(vertex('void main() { gl_Position = vec4(gl_MaxDrawBuffers); }', { maxDrawBuffers: 5 }).code, /5\.0/);

  const verdicts = (text, options) => [fragment(text).accepted, fragment(text, options).accepted];
  const highp = 'highp float x; void main() {}';
  assert.deepEqual(verdicts(highp, { highp: false }), [true, false]);
  assert.deepEqual(verdicts(highp, { minimalGpu: true }), [true, false]);
  assert.deepEqual(verdicts('void main() { int unused; }', { lint: true, denyWarnings: true }), [true, false]);
  const lod = '#extension GL_EXT_shader_texture_lod : require\nvoid main() {}';
  assert.deepEqual(verdicts(lod, { extensions: { EXT_shader_texture_lod: true } }), [false, true]);
  assert.match(fragment(lod).diagnostics[0].notes.join(), /EXT_shader_texture_lod: true/);
  const image = 'void mainImage(out vec4 c, vec2 p) { c = vec4(iTime); }';
  assert.deepEqual(verdicts(image, { shadertoy: true }), [false, true]);
  assert.ok(fragment(image).diagnostics.some(({ lacks }) => lacks === 'shadertoy'));
});

test('includes come through the callback', () => {
  const asked = [];
  const files = {
    a: { name: 'lib/a.glsl', text: '#include <b>' },
    b: '\nfloat f() { return oops; }',
    c: { error: 'it is locked' },
  };
  const include = (name, from) => (asked.push([name, from]), files[name]);
  const first = (name) => compile({ name: 'm.vert', text: `#include "${name}"` }, { include }).diagnostics[0];
  assert.deepEqual(
    [first('a').file, asked],
    [
      'b',
      [
        ['a', 'm.vert'],
        ['b', 'lib/a.glsl'],
      ],
    ],
  );
  assert.match(first('c').message, /it is locked/);
  assert.match(first('d').message, /no such file/);
  assert.equal(vertex('#include "a"').diagnostics[0].lacks, 'include');
});

test('link gives the three reports, and one module where the language has them', () => {
  const joined = link(VERTEX, FRAGMENT, { to: 'wgsl' });
  assert.match(joined.link.code, /@vertex[^]*@fragment/);
  assert.deepEqual([joined.link.linked, joined.vertex.code, joined.link.layout.buffers[0].size], [true, null, 16]);

  const texts = { '<vertex>': `/*😀*/${VERTEX}`, '<fragment>': `/*é*/${FRAGMENT.replace('vec2', 'vec3')}` };
  const { linked, diagnostics } = link(...Object.values(texts)).link;
  assert.equal(linked, false);
  assert.deepEqual(
    diagnostics[0].places.map(({ file, start, end }) => texts[file].slice(start, end)),
    ['uv', 'uv'],
  );

  const preludes = { vertexPrelude: 'B x;', prelude: '#define B int', fragmentPrelude: 'B y;' };
  assert.ok(link('void main() { x; int y; }', 'void main() { y; }', preludes).link.linked);
  assert.ok(!link('void main() { y; }', 'void main() {}', preludes).link.linked);
});
