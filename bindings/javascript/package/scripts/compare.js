// Checks that the package's reports are the native command's, in every output.
//
// Usage: node scripts/compare.js COMMAND CASES.jsonl    Each line of the cases has a `stage` and a `source`.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

import { compile, outputs } from 'shaderlang';

/** Every shader goes to these, and the other outputs take turns. */
const ALWAYS = ['essl', 'glsl410', 'wgsl'];
const ADDED_FIELDS = ['start', 'end', 'rendered', 'lacks'];
const EXTENSIONS = /** @type {const} */ (['ANGLE_multi_draw', 'OVR_multiview', 'OVR_multiview2']);

const [command, cases, every] = process.argv.slice(2);
if (!command || !cases) throw new Error('Usage: node scripts/compare.js COMMAND CASES.jsonl [--every-output]');
const folder = mkdtempSync(path.join(tmpdir(), 'shaderlang-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

const files = readFileSync(cases, 'utf8')
  .trim()
  .split('\n')
  .map((line, index) => {
    const { stage, source } = JSON.parse(line);
    writeFileSync(path.join(folder, `${index}.${stage}`), source);
    return { name: `${index}.${stage}`, text: source };
  });

/**
 * Each names its own flag or option in a note.
 * @param {string} json
 */
const common = (json) =>
  JSON.parse(json, (key, value) => (ADDED_FIELDS.includes(key) || key === 'notes' ? undefined : value));

let [compared, translated] = [0, 0];
for (const [turn, to] of outputs.entries()) {
  const chosen = files.filter((_, index) => every || ALWAYS.includes(to) || index % outputs.length === turn);
  const flags = ['--json', '--to', to, ...EXTENSIONS.map((name) => `--extension=${name}`)];
  /** @type {import('node:child_process').SpawnSyncReturns<string>} */
  const native = spawnSync(path.resolve(command), [...flags, ...chosen.map(({ name }) => name)], {
    cwd: folder,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  assert.ok(native.status === 0 || native.status === 1, native.error ?? native.stderr);
  const lines = native.stdout.trim().split('\n');
  assert.equal(lines.length, chosen.length);
  for (const [index, file] of chosen.entries()) {
    const report = compile(file, { to, extensions: Object.fromEntries(EXTENSIONS.map((name) => [name, true])) });
    assert.deepEqual(common(JSON.stringify(report)), common(lines[index] ?? ''), `${file.name} differs as ${to}`);
    compared++;
    translated += Number(report.accepted);
  }
}
assert.ok(translated >= files.length, 'too few shaders were accepted');
console.log(`${files.length} shaders: all ${compared} reports are the command's, ${translated} of them with code`);
