// Takes the picture of the playground that the docs show. Build the playground first.

import path from 'node:path';

import { preview } from 'vite';

import { launch } from '../../package/tests/browser.js';

const root = path.join(import.meta.dirname, '..');
const [server, browser] = await Promise.all([preview({ root, preview: { port: 0 } }), launch()]);
const page = await browser.newPage({
  viewport: { width: 1440, height: 880 },
  colorScheme: 'dark',
  reducedMotion: 'reduce',
});
await page.goto(server.resolvedUrls?.local[0] ?? '');
await page.locator('canvas').waitFor();

await page.selectOption('#output', 'glsl410');
await page.getByRole('radio', { name: 'Vertex' }).check();
await page.locator('#fragment .cm-line', { hasText: 'float rim' }).click();
await page.keyboard.press('Home');
await page.keyboard.press('Shift+End');
await page.keyboard.insertText('float rim = pow(1 - abs(n.z), 2.5);');
await page.locator('.fix').waitFor();
await page.locator('.cm-lintRange-error').scrollIntoViewIfNeeded();
await page.screenshot({ path: path.join(root, '../../../docs/playground.png') });
await Promise.all([browser.close(), server.close()]);
