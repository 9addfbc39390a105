// The package as a user gets it: packed, and installed in an empty project.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { launch } from './browser.js';
import { DEEPEST, OUTPUTS, nested, shader } from './deep.js';
import { makeProject, write } from './project.js';

const folder = path.join(import.meta.dirname, '..');
const root = makeProject({ 'package.json': '{ "type": "module" }' });
let browser, vite;

function run(program, args, cwd = root) {
  const { status, stdout, stderr } = spawnSync(program, args, {
    cwd,
    encoding: 'utf8',
    env: { ...process.env, NO_COLOR: '1' },
  });
  return { status, printed: stdout + stderr };
}

function succeed(...call) {
  const { status, printed } = run(...call);
  assert.equal(status, 0, printed);
  return printed;
}

const SITE = {
  'index.html': '<script type="module" src="./main.js"></script>',
  'vite.config.js':
    "import shaderlang from 'shaderlang/vite'; export default { plugins: [shaderlang({ folders: ['lib'] })] };",
  'main.js': "import sky from './sky.frag'; document.title = sky;",
  'sky.frag': 'precision mediump float;\n#include "haze.glsl"\nvoid main() { gl_FragColor = haze(); }\n',
  'lib/haze.glsl': '// Haze\n\nvec4 haze() {\n    return vec4(0.25);\n}\n',
};
const BROKEN = { 'lib/haze.glsl': SITE['lib/haze.glsl'].replace('0.25', 'oops') };

before(async () => {
  // The other tests need the package built, so it is not built again.
  succeed('npm', ['pack', '--ignore-scripts', '--pack-destination', root], folder);
  const { packages } = JSON.parse(readFileSync(path.join(folder, '../package-lock.json'), 'utf8'));
  const tools = ['vite', 'typescript', '@types/node'].map(
    (name) => `${name}@${packages[`node_modules/${name}`].version}`,
  );
  succeed('npm', [
    'install',
    '--prefer-offline',
    `./${readdirSync(root).find((name) => name.endsWith('.tgz'))}`,
    ...tools,
  ]);
  vite = await import(pathToFileURL(path.join(root, 'node_modules/vite/dist/node/index.js')));
  browser = await launch();
});
after(() => browser?.close());

test('it holds its README, licences and types', () => {
  const installed = path.join(root, 'node_modules/shaderlang');
  const files = [
    'LICENSE-APACHE',
    'LICENSE-MIT',
    'LICENSE-THIRD-PARTY',
    'README.md',
    'client.d.ts',
    'dist',
    'package.json',
  ];
  assert.deepEqual(readdirSync(installed).sort(), files);
  assert.match(readFileSync(path.join(installed, 'LICENSE-THIRD-PARTY'), 'utf8'), /^naga \d/m);
  const [, version] = /^version = "(.*)"/m.exec(readFileSync(path.join(folder, '../../../Cargo.toml'), 'utf8'));
  assert.equal(JSON.parse(readFileSync(path.join(installed, 'package.json'), 'utf8')).version, version);
});

test("the README's first example translates a shader in Node", () => {
  write(root, { 'readme.js': /```js\n([^]*?)```/.exec(readFileSync(path.join(folder, 'README.md'), 'utf8'))[1] });
  assert.match(succeed('node', ['readme.js']), /@fragment/);
});

test('it type-checks under tsc --strict, and its types fit its results', async () => {
  const { link } = await import(pathToFileURL(path.join(root, 'node_modules/shaderlang/dist/index.js')));
  const head = '#version 300 es\nprecision highp float; precision highp int;';
  const rich = `${head} struct S { mat2 m[2]; }; layout(std140) uniform B { S s; } b[2]; uniform sampler2D t; in vec2 v; out vec4 c; void main() { c = texture(t, v * b[0].s.m[1]); }`;
  const old = 'uniform lowp vec4 u[2]; varying lowp vec2 v; void main() { gl_FragColor = u[0] * v.x; }';
  const results = [
    link(`${head} in vec2 p; out vec2 v; void main() { v = p; }`, rich, { to: 'wgsl' }),
    link('varying vec3 v; void main() {}', old, { to: 'hlsl11' }),
    link('#define M int x = 1.0;\nM void main() { int y, y; float z = 1; }', 'v\0o\0'),
    link('void main() {}', 'uniform int i; void main() {}', { hashNames: true, intermediateTree: true }),
  ];
  write(root, {
    'use.ts': `/// <reference types="shaderlang/client" />
      import { type Program, compile, link } from 'shaderlang';
      import sky from './sky.frag';
      const { code, diagnostics } = compile(sky, { stage: 'fragment', to: 'wgsl', maxDrawBuffers: 4, include: (name) => name });
      export const used: [string | null, number | null, boolean] = [code, diagnostics[0].start, link(sky, sky).link.linked];
      // @ts-expect-error
      compile(sky, { to: 'metal' });
      // @ts-expect-error
      link(sky, sky, { stage: 'vertex' });
      export const results: Program[] = ${JSON.stringify(results, null, 1)};`,
    'config.ts': `import shaderlang from 'shaderlang/vite';
      import { defineConfig } from 'vite';
      export default defineConfig({ plugins: [shaderlang({ prelude: { path: 'a' }, defines: { A: 1 } })] });`,
  });
  succeed('npx', ['tsc', '--strict', '--noEmit', '--module', 'nodenext', '--types', 'node', 'use.ts', 'config.ts']);
});

test('a Vite build fails at the right line of an included file', () => {
  write(root, { ...SITE, ...BROKEN });
  const { status, printed } = run('npx', ['vite', 'build']);
  assert.equal(status, 1);
  assert.ok(printed.includes(`${path.join(root, 'lib/haze.glsl')}:4:17`), printed);
  assert.match(printed, /4 \| {5}return vec4\(oops\);/);
  write(root, SITE);
  succeed('npx', ['vite', 'build']);
});

test('the development server shows the overlay, and reloads when an included file changes', async (context) => {
  write(root, { ...SITE, ...BROKEN });
  const logged = [];
  const customLogger = { ...vite.createLogger('silent'), error: (text) => logged.push(text) };
  const server = await (await vite.createServer({ root, customLogger, server: { port: 0 } })).listen();
  const page = await browser.newPage();
  context.after(() => page.close().then(() => server.close()));
  const shows = (text) => page.waitForFunction(`document.title.includes('${text}')`);
  const overlay = (text) => page.locator('vite-error-overlay .file', { hasText: text }).waitFor();

  await page.goto(server.resolvedUrls.local[0]);
  await overlay('lib/haze.glsl:4:17');
  assert.match(logged.join(), /lib\/haze\.glsl:4:17/);
  write(root, { 'lib/haze.glsl': SITE['lib/haze.glsl'] });
  await shows('0.25');
  write(root, { 'lib/haze.glsl': SITE['lib/haze.glsl'].replace('0.25', '0.75') });
  await shows('0.75');
  write(root, { 'lib/haze.glsl': '\n#include "new.glsl"' });
  await overlay('lib/haze.glsl:2:11');
  write(root, { 'lib/new.glsl': SITE['lib/haze.glsl'].replace('0.25', '0.5') });
  await shows('0.5');
});

test("it needs no set-up in a bundle, and a worker's stack holds the deepest nesting", async (context) => {
  const { compile } = await import(pathToFileURL(path.join(root, 'node_modules/shaderlang/dist/index.js')));
  const options = { stage: 'fragment', spec: 'gles2' };
  const depths = Array.from({ length: 256 }, (_, index) => 256 - index);
  const cases = DEEPEST.flatMap((parts) => {
    const texts = depths.map((depth) => shader(nested(depth, parts)));
    return [texts.find((text) => compile(text, { ...options, check: true }).accepted), shader(nested(15, parts))];
  });
  write(root, {
    ...SITE,
    'main.js': `import { compile } from 'shaderlang';
      window.code = compile('void main() {}', { stage: 'vertex', to: 'wgsl' }).code;
      const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
      window.ask = (calls) => new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => reject(message);
        worker.postMessage(calls);
      });`,
    'worker.js': `import { compile } from 'shaderlang';
      onmessage = ({ data }) => postMessage(data.map((call) => compile(...call).accepted));`,
  });
  await vite.build({ root, logLevel: 'silent' });
  const server = await vite.preview({ root, logLevel: 'silent', preview: { port: 0 } });
  const page = await browser.newPage();
  context.after(() => page.close().then(() => server.close()));
  await page.goto(server.resolvedUrls.local[0]);
  assert.match(await page.evaluate('code'), /@vertex/);
  const calls = cases.flatMap((text) => OUTPUTS.map((to) => [text, { ...options, to }]));
  assert.deepEqual(
    await page.evaluate((sent) => globalThis.ask(sent), calls),
    calls.map((call) => compile(...call).accepted),
  );
});
