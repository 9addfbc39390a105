/** Hands the options over. Rust checks those that come from the library's tables, and this file the rest. */

import { Files } from './files.js';
import type { Call } from './generated/glue.js';
import { withInstance } from './instance.js';
import type { Include } from './options.js';
import type { Message } from './results.js';

export type Extras = Pick<Message, 'rendered' | 'lacks'>;

/** In the order in which they go before a shader, each with its stage. */
const PRELUDES = { prelude: '', vertexPrelude: 'vertex', fragmentPrelude: 'fragment' };
const OWN_OPTIONS = ['defines', 'extensions', 'include', ...Object.keys(PRELUDES)];
const OWN_NAMES = OWN_OPTIONS.join(' ');

export function perform<Result>(options: unknown, work: (call: Call, files: Files) => Result): Result {
  const files = new Files();
  const result = withInstance(({ Call }) => {
    const call = new Call();
    let isSound = true;
    try {
      configure(call, files, new Map(entries(options, 'the options')));
      return work(call, files);
    } catch (error) {
      isSound = error instanceof TypeError;
      throw error;
    } finally {
      // After a trap it is still borrowed, and goes with its instance.
      if (isSound) call.free();
    }
  });
  if (files.failure) throw files.failure.thrown;
  return result;
}

export function addExtras<Result extends { diagnostics: Message[] }>(result: Result, extras: Extras[]): Result {
  result.diagnostics.forEach((diagnostic, index) => Object.assign(diagnostic, extras[index]));
  return result;
}

function configure(call: Call, files: Files, options: Map<string, unknown>): void {
  for (const [name, value] of options) {
    if (!OWN_OPTIONS.includes(name)) call.set(name, value, OWN_NAMES);
  }
  const table = (option: string) => (options.has(option) ? entries(options.get(option), `option '${option}'`) : []);
  for (const [name, body] of table('defines')) {
    if (typeof body === 'string') call.define(name, body);
    else if (body === true || Number.isFinite(body)) call.define(name, String(Number(body)));
    else if (body !== false) throw wrong('defines', `'${name}' takes a string, a finite number or a boolean`);
  }
  for (const [name, isOffered] of table('extensions')) {
    if (typeof isOffered !== 'boolean') throw wrong('extensions', `'${name}' takes true or false`);
    call.offer(name, isOffered);
  }
  for (const [option, stage] of Object.entries(PRELUDES)) {
    const sources = options.has(option) ? [options.get(option)].flat() : [];
    for (const [index, source] of sources.entries()) {
      const defaultName = sources.length > 1 ? `<${option} ${index + 1}>` : `<${option}>`;
      const { name, text } = files.give(source, defaultName, `option '${option}'`);
      call.prelude(stage, name, text);
    }
  }
  const include = options.get('include');
  if (typeof include === 'function') {
    call.include({ find: (name: string, from: string) => files.find(include as Include, name, from) });
  } else if (include !== undefined) {
    throw wrong('include', 'it takes a function');
  }
}

/** The fields that are not `undefined`. */
function entries(value: unknown, what: string): [string, unknown][] {
  if (typeof value !== 'object' || value === null || Symbol.iterator in value) {
    throw new TypeError(`${what} must be a plain object`);
  }
  return Object.entries(value).filter(([, field]) => field !== undefined);
}

function wrong(option: string, fault: string): TypeError {
  return new TypeError(`option '${option}': ${fault}`);
}
