/** The texts of one call, and the places in them. */

import type { Include, SourceFile } from './options.js';
import type { Place } from './results.js';
import { Units } from './units.js';

/** Well above what the library accepts, so it still names its limit. The rest would only fill WebAssembly's memory. */
const LONGEST_TEXT = 16 << 20;

function asFile(source: unknown, defaultName: string): SourceFile | undefined {
  const { name, text } = (typeof source === 'string' ? { name: defaultName, text: source } : (source ?? {})) as {
    [Key in keyof SourceFile]?: unknown;
  };
  if (typeof name !== 'string' || typeof text !== 'string') return undefined;
  // Results spell a name as UTF-8 can.
  return { name: name.replace(/\p{Surrogate}/gu, '\ufffd'), text: text.slice(0, LONGEST_TEXT) };
}

export class Files {
  readonly #texts = new Map<string, string>();
  readonly #units = new Map<string, Units>();
  /** What the include callback threw. It waits until Rust has returned. */
  failure: { thrown: unknown } | undefined;

  /** Notes a shader or a prelude, which errors call `what`. */
  give(source: unknown, defaultName: string, what: string): SourceFile {
    const file = asFile(source, defaultName);
    if (!file) throw new TypeError(`${what} must be a string, or a name and a text that are strings`);
    if ((this.#texts.get(file.name) ?? file.text) !== file.text) {
      throw new TypeError(`${what} has the name '${file.name}', and so has another text`);
    }
    this.#texts.set(file.name, file.text);
    return file;
  }

  /** A file's name and text, or only why there is none. */
  find(include: Include, name: string, from: string): string[] {
    try {
      const found = this.failure ? undefined : include(name, from);
      if (found === undefined || found === null) return ['no such file'];
      if (typeof found === 'object' && 'error' in found) return [String(found.error)];
      const file = asFile(found, name);
      if (!file) throw new TypeError("option 'include': it must return a text or nothing, and cannot be async");
      // Files of one name are one file.
      if (!this.#texts.has(file.name)) this.#texts.set(file.name, file.text);
      return [file.name, this.#texts.get(file.name) ?? file.text];
    } catch (thrown) {
      this.failure = { thrown };
      return ['the callback failed'];
    }
  }

  /** Gives each place within `result` its `start` and `end`, and counts its column likewise. */
  locate<Result extends object>(result: Result): Result {
    for (const [key, value] of Object.entries(result) as [string, unknown][]) {
      // The keys of `name_map` are the shader's, and may be anything.
      if (typeof value === 'object' && value !== null && key !== 'name_map' && key !== 'spirv') this.locate(value);
    }
    if ('byte_start' in result) this.#place(result as unknown as Place);
    return result;
  }

  #place(place: Place): void {
    if (place.byte_start === null) {
      Object.assign(place, { start: null, end: null });
      return;
    }
    // Any other file is the library's own, and ASCII.
    const units = this.#units.get(place.file) ?? new Units(this.#texts.get(place.file) ?? '');
    this.#units.set(place.file, units);
    place.start = units.start(place.byte_start);
    if ('byte_end' in place) {
      place.end = place.byte_end === place.byte_start ? place.start : units.end(place.byte_end);
      place.column = units.column(place.start, place.column);
    }
  }
}
