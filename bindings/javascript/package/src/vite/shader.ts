/** From one imported file to its string, or to what is wrong with it. */

import { statSync } from 'node:fs';
import path from 'node:path';

import { perform } from '../call.js';
import { compile } from '../index.js';
import type { CompileOptions, Output, Source } from '../options.js';
import type { Diagnostic } from '../results.js';
import { Disk } from './disk.js';

/** A text, or the `path` of a file from the project's root. */
export type Prelude = Source | { path: string };

const PRELUDES = ['prelude', 'vertexPrelude', 'fragmentPrelude'] as const;

export interface ShaderOptions extends Omit<CompileOptions, 'include' | 'to' | 'check' | (typeof PRELUDES)[number]> {
  /** Where else `#include` looks, from the project's root. */
  folders?: readonly string[] | undefined;
  /** Gives the whole translation, with the preludes, in place of the source. */
  to?: Exclude<Output, 'spirv'> | undefined;
  /** What your engine puts before each shader. It is checked with the shader, and left out of the string. */
  prelude?: Prelude | readonly Prelude[] | undefined;
  /** The same for vertex shaders alone. */
  vertexPrelude?: Prelude | readonly Prelude[] | undefined;
  /** The same for fragment shaders alone. */
  fragmentPrelude?: Prelude | readonly Prelude[] | undefined;
}

export interface Outcome {
  /** There is none if the shader is rejected. */
  text: string | undefined;
  diagnostics: Diagnostic[];
  disk: Disk;
}

export function build(root: string, file: string, text: string, { folders = [], ...given }: ShaderOptions): Outcome {
  for (const option of ['include', 'check']) {
    const hint = option === 'include' ? "; 'folders' says where #include looks" : '';
    if (option in given) throw new TypeError(`unknown option '${option}'${hint}`);
  }
  const disk = new Disk(root, [path.dirname(file), ...findFolders(root, folders)]);
  const preludes = PRELUDES.map((option) => [option, readPreludes(disk, option, given[option])]);
  const options = { ...given, ...Object.fromEntries(preludes), include: disk.include } as CompileOptions;
  const shader = { name: disk.nameOf(file), text };

  const { accepted, code, spirv, diagnostics } = compile(shader, options);
  if (spirv) throw new TypeError("option 'to': an import is a string, and SPIR-V is binary");
  const flatten = () => perform(options, (call) => call.flatten(shader.name, shader.text));
  return { text: !accepted ? undefined : given.to ? (code ?? '') : flatten(), diagnostics, disk };
}

function findFolders(root: string, folders: unknown): string[] {
  if (!Array.isArray(folders) || !folders.every((folder) => typeof folder === 'string')) {
    throw new TypeError("option 'folders': it takes an array of strings");
  }
  return folders.map((name) => {
    const folder = path.resolve(root, name);
    if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return folder;
    throw new TypeError(`option 'folders': ${folder} is no folder`);
  });
}

function readPreludes(disk: Disk, option: string, preludes: ShaderOptions['prelude'] = []): Source[] {
  return [preludes].flat().map((prelude) => {
    if (typeof prelude !== 'object' || prelude === null || !('path' in prelude)) return prelude;
    try {
      return disk.read(disk.pathOf(prelude.path));
    } catch (cause) {
      throw new TypeError(`option '${option}': ${(cause as Error).message}`, { cause });
    }
  });
}
