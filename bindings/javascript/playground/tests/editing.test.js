import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';

import { link, outputs } from 'shaderlang';

import { VERTEX, draws, editor, flat, open, paste, settled, shows, write } from './page.js';

const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

test('a typed mistake is underlined, and its fix mends the picture', async (context) => {
  const page = await open(context);
  await write(page, VERTEX, '');
  await page.keyboard.type('/* é😀 */ void main() { lowp float green = 1.0; gl_FragColor = vec4(0, gren, 0, 1); }');
  await shows(page, '#problems li', "'gren' : no such variable");
  assert.equal(await page.locator('#fragment .cm-lintRange-error').textContent(), 'gren');
  await page.locator('#problems .fix').click();
  await shows(page, '#verdict', 'Compiles and links');
  await draws(page, [0, 255, 0]);

  await paste(page, 'fragment', flat('vec4(0, 0, fract(0.5) * 2, 1)'));
  await page.locator('.cm-lintRange-error').hover();
  await page.locator('.cm-diagnosticAction').click();
  await draws(page, [0, 0, 255]);

  await write(page, `varying vec2 v; ${VERTEX}`, flat('v', 'varying vec4 v;'));
  assert.deepEqual(await page.locator('.cm-lintRange-error').allTextContents(), ['v', 'v']);
});

test('each output is shown, copied and downloaded', async (context) => {
  const [page, fragment] = [await open(context), flat('vec4(0.125)')];
  await write(page, VERTEX, fragment);
  const offered = await page.locator('#output option').evaluateAll((options) => options.map(({ value }) => value));
  assert.deepEqual(offered.toSorted(), outputs.toSorted());
  for (const to of ['essl', 'glsl410', 'hlsl9', 'hlsl11', 'wgsl', 'msl', 'hlsl', 'spirv']) {
    await page.selectOption('#output', to);
    await settled(page);
    const program = link(VERTEX, fragment, { to });
    const { code, spirv } = program.link.layout ? program.link : program.fragment;
    await shows(page, '#code', code?.trim().split('\n')[0] ?? '0x07230203');
    const [download] = await Promise.all([page.waitForEvent('download'), page.click('#download')]);
    assert.deepEqual(readFileSync(await download.path()), Buffer.from(code ?? new Uint32Array(spirv).buffer), to);
    await page.click('#copy');
    assert.ok((await clipboard(page)).startsWith(code ?? '0x07230203'), to);
  }
  await page.selectOption('#output', 'glsl330');
  await page.getByRole('radio', { name: 'Vertex' }).check();
  await page.click('#copy');
  assert.equal(await clipboard(page), link(VERTEX, fragment, { to: 'glsl330' }).vertex.code);

  await page.selectOption('#example', { index: 1 });
  await page.selectOption('#output', 'hlsl9');
  await shows(page, '#remark', /3\.00|300/);
  assert.ok(await page.isDisabled('#download'));
  await shows(page, '#verdict', 'Compiles and links');
});

test('the table has the offsets of a block, and controls set the picture through them', async (context) => {
  const page = await open(context);
  await write(
    page,
    '#version 300 es\nin vec4 position; void main() { gl_Position = position; }',
    `#version 300 es
    precision highp float; struct Lamp { float idle; float power; };
    layout(std140) uniform Scene { vec3 pad; Lamp lamps[2]; layout(row_major) mat2x3 turn; } scene;
    uniform bool on; uniform uint count; uniform sampler2D image; uniform highp isampler2D whole; out vec4 c;
    void main() { c = vec4(scene.lamps[1].power, scene.turn[1][2], on ? 0.2 * float(count) : texture(image, vec2(0.01)).r, texture(whole, vec2(0)).x); }`,
  );
  await page.click('#reflection-tab');
  await shows(page, '#reflection', 'Block Scene (std140, 96 bytes)');
  const cells = (name) => page.getByRole('row', { name }).locator('td').allTextContents();
  assert.deepEqual(await cells('lamps'), ['Lamp[2]', 'fragment', '', '16', '32', '16']);
  assert.deepEqual(await cells('turn'), ['highp mat2x3', 'fragment', '', '48', '48', '16']);

  const control = (name) => page.getByLabel(name, { exact: true });
  await draws(page, [128, 0, 51]);
  await control('scene.lamps[1].power slider').fill('1');
  await control('scene.turn 6').fill('0.4');
  await control('count').fill('3');
  await draws(page, [255, 102, 153]);
  await control('on').uncheck();
  await control('image').selectOption('White');
  await draws(page, [255, 102, 255]);
});

test("time runs, and pasting Shadertoy's form offers to complete it", async (context) => {
  const page = await open(context);
  await paste(
    page,
    'fragment',
    'void mainImage(out vec4 c, vec2 p) { c = vec4(step(0.2, iTime), p / iResolution.xy, 1); }',
  );
  await page.getByRole('button', { name: 'Treat as Shadertoy' }).click();
  await draws(page, [0, 128, 128]);
  await page.click('#play');
  await draws(page, [255, 128, 128]);
  await page.click('#play');
  await page.click('#rewind');
  await draws(page, [0, 128, 128]);
});

test('every example draws, and the keyboard alone mends the one with mistakes', async (context) => {
  const page = await open(context);
  for (const index of [2, 3, 1]) {
    await page.selectOption('#example', { index });
    await settled(page);
    await shows(page, '#verdict', 'Compiles and links');
    await page.waitForFunction(() => document.querySelector('canvas')?.toDataURL().length > 20_000);
  }
  await page.selectOption('#example', { index: 4 });
  await page.focus('#share');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Tab');
  for (const verdict of ['3 errors', '2 errors', '1 error']) {
    await shows(page, '#verdict', verdict);
    await page.keyboard.press('Control+.');
  }
  await shows(page, '#verdict', 'Compiles and links');

  const reached = [];
  while (reached.at(-1) !== 'Translated code' && reached.length < 30) {
    await page.keyboard.press('Tab');
    reached.push(await page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.id));
  }
  assert.deepEqual(reached, [
    'play',
    'rewind',
    'rings slider',
    'rings',
    'translation-tab',
    'Language',
    'copy',
    'download',
    'Translated code',
  ]);
  await page.press('#translation-tab', 'ArrowRight');
  await shows(page, '#reflection', 'rings');
});

test('text is never markup', async (context) => {
  const page = await open(context);
  const markup = '<img src=x onerror=alert(1)><b>bold</b>';
  await write(page, VERTEX, `#error ${markup}`);
  await shows(page, '#problems li', /<\s*img/);
  await page.locator('.cm-lintRange-error').hover();
  await shows(page, '.cm-diagnostic', /<\s*img/);
  assert.equal(await page.locator('main img[src=x], main b').count(), 0);
});

test('a huge paste leaves the page small and answering, and survives a reload', async (context) => {
  const page = await open(context);
  // A view that is out of sight must not lay out all of the translation.
  await page.click('#reflection-tab');
  const uniforms = Array.from({ length: 900 }, (_, index) => `uniform float u${index};\n`).join('');
  const lines = '  gl_FragColor += vec4(u1) * gl_FragCoord; // and some words\n'.repeat(25_000);
  await write(page, VERTEX, `precision mediump float;\n${uniforms}void main() {\n${lines}}`);
  await shows(page, '#verdict', /Compiles|warning/);
  await shows(page, '#cover', 'large');
  assert.equal(page.workers().length, 1);
  assert.ok((await page.locator('*').count()) < 8000);
  await page.click('#share');
  await shows(page, '#notice', 'too large for a link');
  await page.reload();
  assert.match(await editor(page, 'fragment').textContent(), /uniform float u1;/);

  await paste(page, 'fragment', 'x'.repeat(6 << 20));
  await shows(page, '#problems li', 'limit exceeded');
  await paste(page, 'fragment', flat('vec4(1)'));
  await draws(page, [255, 255, 255]);
});

test('it fits a phone, in light and dark', async (context) => {
  const page = await open(context, '', { viewport: { width: 340, height: 700 }, isMobile: true, hasTouch: true });
  await page.selectOption('#example', { index: 4 });
  await page.locator('#problems .fix').first().tap();
  await shows(page, '#verdict', '2 errors');
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340);
  const red = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  assert.ok((await red()) > 200);
  await page.emulateMedia({ colorScheme: 'dark' });
  assert.ok((await red()) < 50);
});
