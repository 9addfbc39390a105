// The built playground in Chromium.

import assert from 'node:assert/strict';
import path from 'node:path';
import { after, before } from 'node:test';
import { deflateSync } from 'node:zlib';

import { preview } from 'vite';

import { launch } from '../../package/tests/browser.js';

let server, browser;
before(async () => {
  // Not at the root, where a wrong path would go unnoticed.
  server = await preview({ root: path.join(import.meta.dirname, '..'), base: '/a/b/', preview: { port: 0 } });
  browser = await launch();
});
after(() => Promise.all([browser.close(), server.close()]));

export const VERTEX = 'attribute vec4 position;\nvoid main() { gl_Position = position; }';
export const flat = (colour, head = '') =>
  `precision mediump float; ${head}\nvoid main() { gl_FragColor = ${colour}; }`;
export const hashOf = (project) =>
  `#v1.${deflateSync(typeof project === 'string' ? project : JSON.stringify(project)).toString('base64url')}`;

/** The test fails if the page throws, logs an error, or asks for anything but its own files. The clock starts paused. */
export async function open(context, hash = '', options = {}) {
  const permissions = ['clipboard-read', 'clipboard-write'];
  const tab = await browser.newContext({
    viewport: { width: 1000, height: 700 },
    reducedMotion: 'reduce',
    permissions,
    ...options,
  });
  const [page, home, faults] = [await tab.newPage(), server.resolvedUrls.local[0], []];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on(
    'console',
    (message) => (message.type() === 'error' || /INVALID_/.test(message.text())) && faults.push(message.text()),
  );
  tab.on('request', (request) => {
    const url = request.url().replace(/#.*/, '');
    if (url !== home && !url.startsWith(`${home}assets/`) && !/^(data|blob):/.test(url)) faults.push(url);
  });
  context.after(async () => {
    await tab.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(home + hash);
  await settled(page);
  return page;
}

export const settled = (page) => page.locator('main[aria-busy=false]').waitFor();
export const editor = (page, stage) => page.locator(`#${stage} .cm-content`);
export const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

export async function paste(page, stage, text) {
  await editor(page, stage).press('ControlOrMeta+a');
  await editor(page, stage).evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

export async function write(page, vertex, fragment) {
  await paste(page, 'vertex', vertex);
  await paste(page, 'fragment', fragment);
  await settled(page);
}

export function pixel(page) {
  return page.locator('canvas').evaluate((canvas) => {
    const copy = new OffscreenCanvas(1, 1).getContext('2d');
    copy.drawImage(canvas, -(canvas.width >> 1), -(canvas.height >> 1));
    return [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  });
}

/** Waits for the pixel in the middle of the picture. */
export async function draws(page, expected) {
  const fits = Array.isArray(expected)
    ? (seen) => seen.every((byte, index) => Math.abs(byte - expected[index]) <= 1)
    : expected;
  for (let tries = 0; !fits(await pixel(page)); tries++) {
    assert.ok(tries < 300, `the pixel is ${await pixel(page)}, not ${expected}`);
    await page.waitForTimeout(50);
  }
}
