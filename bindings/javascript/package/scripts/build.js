// Builds the package from a bare checkout: the tools, the WebAssembly, its glue, the types and the licences.

import { copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { deflateRawSync } from 'node:zlib';

import { thirdPartyLicences } from './licences.js';
import { TARGET, cargo, repository, run, targetFolder } from './rust.js';

/** @param {...string} parts */
const here = (...parts) => path.join(import.meta.dirname, '..', ...parts);
/** @param {string} name */
const generated = (name) => here('src/generated', name);
const tsc = here('../node_modules/typescript/bin/tsc');

async function installTools() {
  if (existsSync(tsc)) return;
  // npm hands its own flags down, such as --dry-run or --workspace.
  const flags = ['--include=dev', '--no-dry-run', '--loglevel=error', '--prefix', '.'];
  await run('npm', ['ci', ...flags], { cwd: here('..'), shell: process.platform === 'win32' });
}

await Promise.all([
  installTools(),
  cargo(['build', '--locked', '--release', '--target', TARGET]),
  cargo(['build', '--locked', '--package', 'shaderlang-bindgen']),
]);
for (const stale of [generated(''), here('dist')]) rmSync(stale, { recursive: true, force: true });
const built = path.join(targetFolder, TARGET, 'release/shaderlang_wasm.wasm');
await run(path.join(targetFolder, 'debug/shaderlang-bindgen'), [built, generated('')]);

const module = readFileSync(generated('glue_bg.wasm'));
const packed = deflateRawSync(module, { level: 9, memLevel: 9 }).toString('base64');
writeFileSync(
  generated('binary.ts'),
  `export const size = ${module.length};\nexport const packed: string = '${packed}';\n`,
);

const glue = await import(pathToFileURL(generated('glue.js')).href);
glue.initSync({ module });
writeFileSync(generated('flags.ts'), glue.declarations());

await run(process.execPath, [tsc, '--project', here()]);
for (const name of ['glue.js', 'glue.d.ts']) copyFileSync(generated(name), here('dist/generated', name));
for (const name of ['LICENSE-MIT', 'LICENSE-APACHE']) copyFileSync(path.join(repository, name), here(name));
writeFileSync(here('LICENSE-THIRD-PARTY'), await thirdPartyLicences());
