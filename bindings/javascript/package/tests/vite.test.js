import assert from 'node:assert/strict';
import { readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { compile } from 'shaderlang';
import shaderlang from 'shaderlang/vite';
import { build, createLogger } from 'vite';

import { makeProject, write } from './project.js';

/** Builds a module that exports the file `name`, and gives that export. */
async function imported(root, name, options, warnings = []) {
  write(root, { 'entry.js': `export { default } from './${name}';` });
  const customLogger = { ...createLogger('silent'), warn: (text) => warnings.push(text) };
  const lib = { entry: 'entry.js', formats: ['es'] };
  const [{ output }] = await build({
    root,
    configFile: false,
    customLogger,
    logLevel: 'warn',
    plugins: [shaderlang(options)],
    build: { lib, write: false },
  });
  return (await import(`data:text/javascript,${encodeURIComponent(output[0].code)}`)).default;
}

const failure = (promise) => promise.then(assert.fail, (error) => error.errors?.[0] ?? error);

test('an import is the source with its includes and defines, and without its prelude', async () => {
  const root = makeProject({
    'shaders/sky.vert':
      '\ufeff#version 300 es\r\n#include "near.glsl"\r\n#include <far.glsl>\r\n// `${kept}`\r\nvoid main() { gl_Position = view * vec4(near()); }\r\n',
    'shaders/near.glsl': '#include "../lib/far.glsl"\nfloat near() { return FAR; }\n',
    'lib/far.glsl': '#pragma once\nconst float FAR = SCALE;\n',
    'engine.glsl': 'uniform mat4 view;',
  });
  const options = { folders: ['lib'], defines: { SCALE: '2.0' }, vertexPrelude: { path: 'engine.glsl' } };
  const text = await imported(root, 'shaders/sky.vert', options);
  assert.deepEqual(text.split('\n').filter(Boolean), [
    '#version 300 es',
    '#define SCALE 2.0',
    'const float FAR = SCALE;',
    'float near() { return FAR; }',
    '// `${kept}`',
    'void main() { gl_Position = view * vec4(near()); }',
  ]);
  const whole = compile(text, { stage: 'vertex', prelude: 'uniform mat4 view;' }).code;
  assert.equal(await imported(root, 'shaders/sky.vert', { ...options, to: 'essl' }), whole);
});

test("Shadertoy's form, chosen by the file", async () => {
  const image = 'void mainImage(out vec4 c, vec2 p) { c = vec4(iTime); }';
  const root = makeProject({ 'toy.glsl': image });
  assert.equal(await imported(root, 'toy.glsl', (file) => ({ shadertoy: file.endsWith('toy.glsl') })), image);
  assert.match(await imported(root, 'toy.glsl', { shadertoy: true, to: 'essl' }), /^#version 300 es[^]*void main\(/);
  assert.match((await failure(imported(root, 'toy.glsl'))).message, /option 'stage'.*toy\.glsl/);
  assert.equal(await imported(root, 'toy.glsl?raw'), image);
});

test('an error is at its real line, with the others after it', async () => {
  const root = makeProject({
    'a.frag': '\n#include "lib/b.glsl"\nvoid main() { other; }',
    'lib/b.glsl': '\n\nint f() { return oops; }',
  });
  const { loc, frame } = await failure(imported(root, 'a.frag', { prelude: '\n\n\n\n' }));
  assert.deepEqual({ ...loc }, { file: path.join(root, 'lib/b.glsl'), line: 3, column: 18 });
  assert.match(frame, /3 \| int f\(\) \{ return oops; \}[^]*'other'[^]*a\.frag:3:15/);
});

test('a warning is shown, and fails nothing', async () => {
  const [root, warnings] = [makeProject({ 'a.vs': 'void main() {\nint idle; gl_Position = vec4(1); }' }), []];
  assert.match(await imported(root, 'a.vs', { lint: true }, warnings), /idle/);
  assert.match(warnings.join(), /'idle'[^]*a\.vs:2:5/);
});

test('a comment may be in Latin-1, and a file in UTF-16 is named as such', async () => {
  const latin = makeProject({ 'a.vert': Buffer.from('void main() {} // café', 'latin1') });
  assert.match(await imported(latin, 'a.vert'), /^void main/);
  const wide = Buffer.from('\ufeffvoid main() {}', 'utf16le');
  const root = makeProject({ 'wide.vert': wide, 'a.vert': '#include "wide.vert"' });
  for (const name of ['wide.vert', 'a.vert']) assert.match((await failure(imported(root, name))).message, /UTF-16/);
});

test('no include leads out of the project', async () => {
  const outer = makeProject({ 'outside.glsl': 'void main() {}', 'app/lib/a.glsl': '' });
  const root = path.join(outer, 'app');
  symlinkSync(path.join(outer, 'outside.glsl'), path.join(root, 'link.glsl'));
  const reasons = {
    '../outside.glsl': /outside the project/,
    'link.glsl': /outside the project/,
    lib: /not a plain file/,
    none: /no such file in \./,
  };
  for (const [name, reason] of Object.entries(reasons)) {
    write(root, { 'a.vert': `#include "${name}"` });
    assert.match((await failure(imported(root, 'a.vert'))).message, reason);
  }
  write(root, { 'a.vert': '#include "outside.glsl"' });
  assert.equal(await imported(root, 'a.vert', { folders: ['..'] }), 'void main() {}\n');
});

test('a wrong option is named', async () => {
  const root = makeProject({ 'a.vert': 'void main() {}' });
  for (const options of [
    { lnit: true },
    { folders: 'lib' },
    { folders: ['none'] },
    { include: [] },
    { to: 'spirv' },
    { prelude: { path: 'none' } },
  ]) {
    assert.match(
      (await failure(imported(root, 'a.vert', options))).message,
      new RegExp(`option '${Object.keys(options)}'`),
    );
  }
});

test('each extension that has a type declaration is imported', async () => {
  const declared = [...readFileSync(new URL('../client.d.ts', import.meta.url), 'utf8').matchAll(/'\*(\.\w+)'/g)];
  const names = declared.map(([, extension]) => `a.vert${extension}`);
  const root = makeProject(Object.fromEntries(names.map((name) => [name, 'void main() {}'])));
  write(root, {
    'all.js': `${names.map((name, index) => `import s${index} from './${name}';`).join('')} export default [${names.map((_, index) => `s${index}`)}];`,
  });
  assert.deepEqual(await imported(root, 'all.js'), Array(14).fill('void main() {}'));
});
