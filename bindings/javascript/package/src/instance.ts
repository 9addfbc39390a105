/**
 * The WebAssembly, started by the first call.
 *
 * It lies deflated in a string. A file of its own would need a loader or a top-level `await`, and no one form of those
 * works in every bundler and worker.
 */

import { inflateSync, strToU8 } from 'fflate';

import { packed, size } from './generated/binary.js';
import * as glue from './generated/glue.js';

/** WebAssembly's memory never shrinks, so an instance that has grown past this gives way to a new one. */
const KEPT_BYTES = 64 << 20;

let memory: WebAssembly.Memory | undefined;
let isSpoilt = false;
/** An include callback may make a call of its own. */
let depth = 0;

/** Does `work` on a sound instance, whatever became of earlier work. */
export function withInstance<Result>(work: (exports: typeof glue) => Result): Result {
  memory ??= glue.initSync({ module: inflateSync(strToU8(atob(packed), true), { out: new Uint8Array(size) }) }).memory;
  if (depth === 0 && (isSpoilt || memory.buffer.byteLength > KEPT_BYTES)) {
    glue.__wbg_reset_state();
    // Once started, this only gives the exports.
    memory = glue.initSync({ module: new Uint8Array() }).memory;
    isSpoilt = false;
  }
  depth++;
  try {
    return work(glue);
  } catch (error) {
    // A trap or the engine's stack running out leaves Rust's frames half done.
    isSpoilt ||= !(error instanceof TypeError);
    throw error;
  } finally {
    depth--;
  }
}
