// Folders of files for a test.

import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

export function write(root, files) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    writeFileSync(path.join(root, name), text);
  }
}

/** It is removed when the process ends. */
export function makeProject(files = {}) {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), 'shaderlang-')));
  process.on('exit', () => rmSync(root, { recursive: true, force: true }));
  write(root, files);
  return root;
}
