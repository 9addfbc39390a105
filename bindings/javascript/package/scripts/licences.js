// The licences of the crates that are linked into the WebAssembly.

import { readFileSync, readdirSync } from 'node:fs';
import path from 'node:path';

import { TARGET, cargo } from './rust.js';

/** @returns {Promise<string>} */
export async function thirdPartyLicences() {
  const tree = ['tree', '--locked', '--target', TARGET, '--edges', 'normal,no-proc-macro', '--prefix', 'none'];
  const linked = new Set((await cargo(tree, { capture: true })).split('\n'));
  const metadata = ['metadata', '--locked', '--format-version', '1', '--filter-platform', TARGET];
  /** @type {{ packages: Record<'name' | 'version' | 'license' | 'manifest_path', string>[] }} */
  const { packages } = JSON.parse(await cargo(metadata, { capture: true }));

  /** @type {Map<string, string[]>} The crates of each text. */
  const texts = new Map();
  for (const { name, version, license, manifest_path } of packages) {
    if (!linked.has(`${name} v${version}`)) continue;
    const folder = path.dirname(manifest_path);
    const all = readdirSync(folder).filter((file) => /^(licen[cs]e|copying)/i.test(file));
    // Where there is a choice, MIT is taken.
    const mit = license.includes('AND') ? [] : all.filter((file) => /mit/i.test(file));
    const text = (mit.length ? mit : all).map((file) => readFileSync(path.join(folder, file), 'utf8').trim());
    const key = text.join('\n\n') || 'The crate has no text of its own for its licence.';
    texts.set(key, [...(texts.get(key) ?? []), `${name} ${version} (${license})`]);
  }
  const sections = [...texts].map(([text, crates]) => `${crates.join('\n')}\n\n${text}\n`);
  const head = "The WebAssembly holds Rust's standard library (MIT OR Apache-2.0) and these crates.\n";
  return [head, ...sections].join(`\n${'-'.repeat(79)}\n`);
}
