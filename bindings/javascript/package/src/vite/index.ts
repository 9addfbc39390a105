/** A Vite plugin: an imported shader is checked, and becomes a string with its includes in it. */

import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';

import type { Plugin, ViteDevServer } from 'vite';

import { withInstance } from '../instance.js';
import type { Diagnostic } from '../results.js';
import { type ShaderOptions, build } from './shader.js';

export type { Prelude, ShaderOptions } from './shader.js';

/** The options of every shader, or a function from a shader's path to its options, or to `false` to leave it alone. */
export type PluginOptions = ShaderOptions | ((file: string) => ShaderOptions | false | undefined);

export default function shaderlang(options: PluginOptions = {}): Plugin {
  if (options === null || Array.isArray(options) || !['object', 'function'].includes(typeof options)) {
    throw new TypeError('the options must be a plain object or a function');
  }
  const optionsOf = (file: string) => (typeof options === 'function' ? (options(file) ?? {}) : options);
  let root = '';
  let server: ViteDevServer | undefined;
  /** For each shader, the files on which it depends. Vite itself forgets those of a shader that fails. */
  const dependencies = new Map<string, { files: Set<string>; isRejected: boolean }>();
  const buildErrors: Diagnostic[] = [];

  return {
    name: 'shaderlang',
    enforce: 'pre',

    configResolved(config) {
      root = config.root;
    },

    configureServer(started) {
      server = started;
      started.watcher.on('all', (_event, changed) => {
        for (const [shader, { files, isRejected }] of dependencies) {
          const isDependent = files.has(path.resolve(changed));
          // Vite then does all that it does when the shader itself is saved.
          if (isDependent) started.watcher.emit('change', shader);
          // That is nothing, for a module that has never loaded.
          const hasLoaded = started.moduleGraph.getModuleById(shader)?.isSelfAccepting !== undefined;
          if (isRejected && !hasLoaded && (isDependent || path.resolve(changed) === path.resolve(shader))) {
            started.ws.send({ type: 'full-reload' });
          }
        }
      });
    },

    // The bundler would refuse a comment in Latin-1. The server reads that, and must be left to guard its own files.
    load(id) {
      const file = server ? undefined : shaderOf(id);
      return file !== undefined && optionsOf(file) && existsSync(file) ? readFileSync(file, 'utf8') : null;
    },

    transform(source, id) {
      const file = shaderOf(id);
      const chosen = file !== undefined && optionsOf(file);
      if (file === undefined || !chosen) return null;

      const { text, diagnostics, disk } = build(root, file, source, chosen);
      disk.consulted.delete(path.resolve(file));
      if (server) {
        dependencies.set(file, { files: disk.consulted, isRejected: text === undefined });
        server.watcher.add([...disk.consulted].filter((other) => !other.startsWith(path.resolve(root) + path.sep)));
      } else {
        [...disk.consulted].filter((other) => existsSync(other)).forEach((other) => this.addWatchFile(other));
      }

      for (const { rendered } of diagnostics.filter(({ severity }) => severity === 'warning')) {
        // A build shows nothing of a warning but its message.
        this.warn(rendered.replace(/^warning: /, ''));
      }
      const errors = diagnostics.filter(({ severity }) => severity === 'error');
      if (server && errors[0]) throw failure(errors[0], errors, root);
      buildErrors.push(...errors);
      return { code: `export default ${JSON.stringify(text ?? '')};\n`, map: { mappings: '' }, moduleType: 'js' };
    },

    // To an error of `transform`, the bundler would give the shader's path with the line of an included file.
    buildEnd() {
      const errors = buildErrors.splice(0);
      if (errors[0]) throw failure(errors[0], errors, root);
    },
  };
}

/** The path of a module that is a shader. With `?raw` or `?url`, it is Vite's to import. */
function shaderOf(id: string): string | undefined {
  const [file = '', query] = id.split('?');
  const extension = path.extname(file).toLowerCase();
  if (id.startsWith('\0') || ['raw', 'url'].some((flag) => new URLSearchParams(query).has(flag))) return undefined;
  const isShader = ['.glsl', '.essl'].includes(extension) || withInstance((glue) => glue.stage_of(extension));
  return isShader ? file : undefined;
}

/** Vite shows one error, so the others follow in its frame. */
function failure(first: Diagnostic, all: Diagnostic[], root: string): Error {
  const { file, line, column, message } = first;
  const id = file.startsWith('<') ? file : path.resolve(root, file);
  // Each shader that includes a file has its errors.
  const quoted = [...new Set(all.map(({ rendered }) => rendered))].join('\n');
  const frame = quoted.slice(quoted.indexOf('\n') + 1);
  const loc = line === null ? undefined : { file: id, line, column };
  return Object.assign(new Error(message), { plugin: 'shaderlang', id, loc, frame, stack: '' });
}
