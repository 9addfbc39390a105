/** What a caller gives. */

import type { Extension, Flags } from './generated/flags.js';

export type Stage = NonNullable<Flags['stage']>;
export type Output = NonNullable<Flags['to']>;
export type Spec = NonNullable<Flags['spec']>;

/** A text, and the name that results give as its `file`. */
export interface SourceFile {
  name: string;
  text: string;
}

export type Source = string | SourceFile;

/**
 * Finds the file of `#include "name"` in the file `from`. A plain string is a file of that name. For no file, give
 * nothing, or an `error` that says why. What it throws, the call throws.
 */
export type Include = (name: string, from: string) => Source | { error: string } | null | undefined;

export interface CompileOptions extends Flags {
  /** Macros and their bodies. A name may have parameters. `true` is 1, and `false` leaves the macro undefined. */
  defines?: Readonly<Record<string, string | number | boolean | undefined>> | undefined;
  /** Extensions to offer or withhold. The shader still turns one on with `#extension`. */
  extensions?: { readonly [Name in Extension | `GL_${Extension}`]?: boolean | undefined } | undefined;
  /** Turns on `#include`. */
  include?: Include | undefined;
  /** What goes before the shader but after its `#version`, such as the declarations of an engine. */
  prelude?: Source | readonly Source[] | undefined;
  /** The same for a vertex shader alone, after `prelude`. */
  vertexPrelude?: Source | readonly Source[] | undefined;
  /** The same for a fragment shader alone, after `prelude`. */
  fragmentPrelude?: Source | readonly Source[] | undefined;
}

export type LinkOptions = Omit<CompileOptions, 'stage'>;
