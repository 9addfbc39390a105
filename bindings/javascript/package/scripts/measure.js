// Prints the size of the package in a bundle, and its time for a shader.
//
// Usage: node scripts/measure.js CASES.jsonl    Each line of the cases has a `stage` and a `source`.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';

import { compile } from 'shaderlang';
import { build } from 'vite';

/** @type {{ stage: import('shaderlang').Stage, source: string }[]} */
const cases = readFileSync(process.argv[2] ?? 0, 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

/** @param {() => unknown} work */
function milliseconds(work) {
  const started = performance.now();
  work();
  return performance.now() - started;
}

/** @param {number[]} numbers */
const median = (numbers) => numbers.toSorted((one, other) => one - other)[numbers.length >> 1] ?? NaN;

const before = process.cpuUsage();
compile('void main() {}', { stage: 'vertex' });
const { user, system } = process.cpuUsage(before);
console.log(`The first call: ${((user + system) / 1000).toFixed(0)} ms of CPU time`);
console.log(`${cases.length} shaders, with a median of ${median(cases.map(({ source }) => source.length))} characters`);
for (const to of /** @type {const} */ (['essl', 'wgsl'])) {
  const rounds = Array.from({ length: 7 }, () =>
    cases.map(({ stage, source }) => milliseconds(() => compile(source, { stage, to }))),
  );
  const best = cases.map((_, index) => Math.min(...rounds.map((round) => round[index] ?? NaN)));
  const mean = best.reduce((sum, time) => sum + time) / best.length;
  console.log(`${to}: median ${median(best).toFixed(2)} ms, mean ${mean.toFixed(2)} ms`);
}

const input = path.join(import.meta.dirname, '../dist/index.js');
const bundle = await build({
  logLevel: 'silent',
  build: { write: false, rolldownOptions: { input, preserveEntrySignatures: 'strict' } },
});
const code = 'output' in bundle ? bundle.output[0].code : '';
console.log(
  `In a bundle: ${(code.length / 1000).toFixed(0)} KB, or ${(gzipSync(code).length / 1000).toFixed(0)} KB with gzip`,
);
