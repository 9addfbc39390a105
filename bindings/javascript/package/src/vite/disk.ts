/** The files of one shader, on disk. */

import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';

import type { Include, SourceFile } from '../options.js';

export class Disk {
  /** Every file on which the result depends. One that does not exist yet may be about to. */
  readonly consulted = new Set<string>();
  readonly #root: string;
  readonly #folders: string[];

  /** Includes are looked for in `folders`, and must lie under one of them or under `root`. */
  constructor(root: string, folders: string[]) {
    this.#root = root;
    this.#folders = folders;
  }

  /** Messages call a file by its path from the root. */
  nameOf(file: string): string {
    return path.relative(this.#root, file).replaceAll(path.sep, '/');
  }

  pathOf(name: string): string {
    return path.resolve(this.#root, name);
  }

  read(file: string): SourceFile {
    this.consulted.add(file);
    return { name: this.nameOf(file), text: readFileSync(file, 'utf8') };
  }

  readonly include: Include = (name, from) => {
    const folders = [...new Set([path.dirname(this.pathOf(from)), ...this.#folders])];
    let error = `no such file in ${folders.map((folder) => this.nameOf(folder) || '.').join(', ')}`;
    for (const file of folders.map((folder) => path.resolve(folder, name))) {
      // With every link and `..` followed, a path shows where it truly leads.
      const real = existsSync(file) ? realpathSync(file) : undefined;
      if (real === undefined) this.consulted.add(file);
      else if (!this.#allows(real)) error = "it is outside the project's root and the option folders";
      else if (!statSync(real).isFile()) error = 'it is not a plain file';
      else return this.#readIncluded(real);
    }
    return { error };
  };

  #readIncluded(file: string): SourceFile | { error: string } {
    try {
      return this.read(file);
    } catch (error) {
      return { error: (error as Error).message };
    }
  }

  #allows(file: string): boolean {
    const roots = [this.#root, ...this.#folders].map((root) => realpathSync(root));
    return roots
      .map((root) => path.relative(root, file))
      .some((way) => !path.isAbsolute(way) && way.split(path.sep)[0] !== '..');
  }
}
