import assert from 'node:assert/strict';
import { test } from 'node:test';

import { VERTEX, draws, editor, flat, hashOf, open, settled, shows, write } from './page.js';

/** Links like this one are out there. Never change it. */
const FROZEN =
  '#v1.eJxtjjFuwkAQRa8ymgqklTEYpdiIComaPiC0CWNnpfUOmh07gOUufU6Qe3AeLpArRAakNKn_03-vw5ZE6YgWnar410YJWnqbw4GTV8_xeRNb9nuonY-jMXRQhd36scHiD4MeDZbiqpqiosXJBFbCZ4pw_f78uXxtYhN9yVJD4I_D4ChAfdT__lfiqiUHFljcYkYDaGA6vlvSu9uTKJ_Qli4kMhj84FRpyKAyWqxCCkWRo8HWhYYS2g71Br3k2czk2dzk2dO2738BY7hYWg';

const follow = (page, hash) => page.evaluate((given) => (location.hash = given), hash);
const run = (page) => page.getByRole('button', { name: 'Run this shader' }).click();

test('a link of version 1 opens, and draws only when asked', async (context) => {
  const page = await open(context, FROZEN);
  await shows(page, '#fragment', '// Frozen ❄️');
  await shows(page, '#code', '#version 330');
  await page.reload();
  await shows(page, '#cover', 'waits for you');
  assert.equal(await page.locator('canvas').count(), 0);
  assert.ok(await page.isChecked('#lint'));
  await run(page);
  await draws(page, [51, 102, 153]);
});

test('the work survives a reload, and goes into the link', async (context) => {
  const page = await open(context);
  await write(page, VERTEX, flat('vec4(level)', 'uniform float level;'));
  await page.selectOption('#output', 'hlsl11');
  await page.getByLabel('level', { exact: true }).fill('0.8');
  await editor(page, 'fragment').press('ControlOrMeta+End');
  await page.keyboard.type(' // last');
  await page.reload();
  await shows(page, '#fragment', '// last');
  await draws(page, [204, 204, 204]);

  await page.click('#share');
  await shows(page, '#share', 'Copied');
  const url = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(url, await page.evaluate(() => location.href));
  const other = await open(context, new URL(url).hash);
  await shows(other, '#fragment', '// last');
  assert.equal(await other.inputValue('#output'), 'hlsl11');
  await run(other);
  await draws(other, [204, 204, 204]);
});

test('no link loses what the user wrote', async (context) => {
  const page = await open(context);
  await write(page, VERTEX, flat('vec4(1)', '// mine'));
  const bad = [
    [FROZEN.slice(0, -9), 'damaged'],
    [`${FROZEN.slice(0, -4)}AAAA`, 'damaged'],
    ['#v1.%%%', 'damaged'],
    ['#section', 'damaged'],
    [hashOf('null'), 'damaged'],
    [hashOf({ vertex: 1, fragment: [] }), 'damaged'],
    [FROZEN.replace('v1', 'v2'), 'needs a newer playground'],
    [hashOf(' '.repeat(100 << 20)), 'more than 1 MiB'],
  ];
  for (const [hash, message] of bad) {
    await follow(page, hash);
    await shows(page, '#notice', message);
    await page.getByRole('button', { name: 'Dismiss' }).click();
    await shows(page, '#fragment', '// mine');
  }
  await page.reload();
  await shows(page, '#notice', 'more than 1 MiB');
  await shows(page, '#fragment', '// mine');

  await follow(page, FROZEN);
  await shows(page, '#fragment', 'Frozen');
  await page.getByRole('button', { name: 'Bring my text back' }).click();
  await shows(page, '#fragment', '// mine');
  await draws(page, [255, 255, 255]);
});

test('odd fields take their defaults, an include fetches nothing, and many lines are not laid out', async (context) => {
  const values = JSON.parse('{ "__proto__": [1], "constructor": "x", "toString": [1, null] }');
  const fragment = flat('vec4(constructor, toString, 0, 1)', 'uniform float constructor, toString;');
  const page = await open(context, hashOf({ vertex: VERTEX, fragment, to: 'constructor', values, later: 1 }));
  await run(page);
  await draws(page, [128, 128, 0]);
  assert.equal(await page.inputValue('#output'), 'essl');
  await follow(page, hashOf({ vertex: VERTEX, fragment: '#include "other.glsl"' }));
  await settled(page);
  await shows(page, '#problems li', "'include' : no such directive");

  for (const vertex of ['', '\n'.repeat(400_000)]) {
    await follow(page, hashOf({ vertex, fragment: `// ${vertex.length} lines`, shadertoy: true }));
    await shows(page, '#fragment', `// ${vertex.length} lines`);
  }
  assert.ok((await page.locator('.cm-line').count()) < 1000);
});
