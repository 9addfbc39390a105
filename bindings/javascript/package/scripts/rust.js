// Cargo, with the WebAssembly target. As a command, it passes its arguments on.

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, realpathSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';

export const TARGET = 'wasm32-unknown-unknown';
export const crate = path.join(import.meta.dirname, '../wasm');
export const repository = path.join(crate, '../../../..');
export const targetFolder = path.resolve(process.env.CARGO_TARGET_DIR ?? path.join(repository, 'target'));

/** conda-forge has the target's library for this version, and not for every one. */
const CONDA_RUST = '1.96.0';

/**
 * Runs a program, and gives what it printed if that is asked for.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions & { capture?: boolean }} options
 * @returns {Promise<string>}
 */
export async function run(program, args, { capture = false, ...options } = {}) {
  // Standard output is left to `npm pack`, which prints the tarball's name there.
  const child = spawn(program, args, { stdio: ['ignore', capture ? 'pipe' : 2, 2], ...options });
  let printed = '';
  child.stdout?.setEncoding('utf8').on('data', (text) => (printed += text));
  const [status] = await once(child, 'close');
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed`);
  return printed;
}

/** @returns {Promise<string | undefined>} The folder of a toolchain that has the target, if it is not the usual one. */
async function findToolchain() {
  const own = spawnSync('rustc', ['--print', 'target-libdir', '--target', TARGET], { encoding: 'utf8' });
  if (own.status === 0 && existsSync(own.stdout.trim())) return undefined;

  const prefix = path.join(targetFolder, `rust-${CONDA_RUST}`);
  if (!existsSync(prefix)) {
    if (own.error || spawnSync('micromamba', ['--version']).error) {
      throw new Error(`The package needs Rust and its WebAssembly target: rustup target add ${TARGET}`);
    }
    console.error(`Rust lacks ${TARGET}, so a toolchain that has it goes from conda-forge into ${prefix}`);
    const host = spawnSync('rustc', ['--print', 'host-tuple'], { encoding: 'utf8' }).stdout.trim();
    const packages = ['rust', `rust-std-${host}`, `rust-std-${TARGET}`].map((name) => `${name}=${CONDA_RUST}`);
    const flags = ['--quiet', '--yes', '--no-deps', '--override-channels', '--channel', 'conda-forge'];
    const partial = `${prefix}.partial`;
    rmSync(partial, { recursive: true, force: true });
    await run('micromamba', ['create', ...flags, '--prefix', partial, ...packages]);
    renameSync(partial, prefix);
  }
  return path.join(prefix, 'bin');
}

/** @type {Promise<string | undefined> | undefined} */
let toolchain;

/**
 * @param {string[]} args
 * @param {{ capture?: boolean }} options
 */
export async function cargo(args, options = {}) {
  const PATH = [await (toolchain ??= findToolchain()), process.env.PATH].filter(Boolean).join(path.delimiter);
  return run('cargo', args, { ...options, cwd: crate, env: { ...process.env, PATH, CARGO_TARGET_DIR: targetFolder } });
}

if (realpathSync(process.argv[1] ?? '.') === import.meta.filename) await cargo(process.argv.slice(2));
