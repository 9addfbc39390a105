import assert from 'node:assert/strict';
import { test } from 'node:test';

import { compile } from 'shaderlang';

import { DEEPEST, OUTPUTS, chain, nested, shader } from './deep.js';

const fragment = (text, options) => compile(text, { stage: 'fragment', ...options });
const assertUsable = () => assert.match(fragment(shader('x = 7.0'), { to: 'wgsl' }).code, /7/);

/** Each output gives code or names a limit. ESSL has no limits of its own. */
function assertTranslated(text, label) {
  for (const to of OUTPUTS) {
    const { accepted, diagnostics } = fragment(text, { to, spec: 'gles2', clampIndirectArrayBounds: true });
    const { message } = diagnostics.at(-1) ?? {};
    assert.ok(accepted || (to !== 'essl' && message.startsWith('limit exceeded')), `${label} as ${to}: ${message}`);
  }
}

/** The greatest depth at which `accepts`. */
function deepest(accepts) {
  let [good, bad] = [0, 300];
  while (bad - good > 1) {
    const middle = (good + bad) >> 1;
    [good, bad] = accepts(middle) ? [middle, bad] : [good, middle];
  }
  return good;
}

test('the deepest nesting fits the stack in every output, and deeper is refused', () => {
  for (const parts of DEEPEST) {
    const at = (depth, options) => fragment(shader(nested(depth, parts)), { spec: 'gles2', ...options });
    const depth = deepest((tried) => at(tried, { check: true }).accepted);
    assert.ok(depth >= 80 && depth <= 256, `${parts} nests ${depth} deep`);
    assertTranslated(shader(nested(depth, parts)), parts);
    assert.match(at(5000).diagnostics[0].message, /^limit exceeded/);

    // A module has a lower limit, and naga is at its deepest just within that.
    if (at(depth, { to: 'wgsl' }).accepted) continue;
    const inModule = deepest((tried) => at(tried, { to: 'wgsl' }).accepted);
    for (const to of ['spirv', 'msl', 'hlsl']) assert.ok(at(inModule, { to }).accepted, `${parts} as ${to}`);
  }
});

test('so do the deepest switches of 3.00', () => {
  const parts = ['switch (k) { case 0: x++; default: do {', 'continue;', '} while (x++ < 1.0); }'];
  const text = (depth) => `#version 300 es\nuniform int k; out lowp float x; void main() { ${nested(depth, parts)} }`;
  for (const to of OUTPUTS.filter((name) => !/^(glsl|hlsl\d+)$/.test(name))) {
    assert.ok(deepest((depth) => fragment(text(depth), { to }).accepted) >= 10, to);
  }
});

test('so do the deepest struct, macro, condition and include together', () => {
  const structs = `struct T0 { float f; }; const T0 c0 = T0(1.0); ${chain(63, 'struct T@ { T$ t; }; const T@ c@ = T@(c$);')}`;
  const core = `T63 a; x = a == c63 ? a${'.t'.repeat(63)}.f : ${nested(256, ['F(', 'u', ')'])};`;
  const statements = structs + nested(180, ['{', core, '}']);
  const text = nested(4096, ['#if 1\n', `#define F(x) x\n${shader(statements)}\n`, '#endif\n']);
  assertTranslated(text, 'structs');
  const include = (name) => (name === '64' ? text : `#include "${Number(name) + 1}"`);
  assert.ok(fragment('#include "1"', { spec: 'gles2', include }).accepted);
  assert.ok(fragment(`#if ${nested(200, ['(', '1', ')'])}\nvoid main() {}\n#endif`).accepted);
});

test('chains have no depth', () => {
  const chains = { 'u * x + ': 'x', 'next() || ': 'true', 'next() ? x++ : ': 'u', 'if (k == @) x++; else ': 'x--' };
  for (const [part, last] of Object.entries(chains)) assertTranslated(shader(chain(3000, part) + last), part);
  assertTranslated(
    `int f0() { return 1; } ${chain(3000, 'int f@() { return f$(); }')} void main() { f3000(); }`,
    'calls',
  );
});

test('a huge source names the limit', () => {
  assert.match(fragment(' '.repeat(100 << 20)).diagnostics[0].message, /^limit exceeded/);
  assertUsable();
});

test('what the include callback throws comes out, and harms nothing', () => {
  for (const thrown of [new RangeError('no'), 'a string', undefined]) {
    const include = () => {
      throw thrown;
    };
    assert.throws(
      () => fragment('#include "a"', { include }),
      (caught) => caught === thrown,
    );
    assertUsable();
  }
});

test('the include callback may compile', () => {
  const include = () => fragment('void main() { discard; }').code;
  assert.match(fragment('#include "a"', { include }).code, /discard/);
});

test('a caller that runs out of stack leaves the module usable', () => {
  const text = shader(nested(200, ['(', 'x', ')']));
  let overflows = 0;
  const descend = (depth) => {
    try {
      return descend(depth + 1);
    } catch (error) {
      if (depth % 16 !== 0) throw error;
      overflows++;
      return fragment(text);
    }
  };
  assertUsable();
  assert.ok(descend(0).accepted);
  assert.ok(overflows > 1);
  assertUsable();
});
