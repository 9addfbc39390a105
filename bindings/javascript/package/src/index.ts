/** Validates WebGL 1 and WebGL 2 shaders, and translates them. */

import { type Extras, addExtras, perform } from './call.js';
import type { CompileOptions, LinkOptions, Source } from './options.js';
import type { LinkReport, Program, Report } from './results.js';

export { type Extension, outputs } from './generated/flags.js';
export type * from './options.js';
export type * from './results.js';

type Printed<Result> = [Result, Extras[]];

/**
 * Validates one shader and translates it. A shader that is rejected is a result too.
 *
 * @throws {TypeError} If an option is wrong. The message names it.
 */
export function compile(source: Source, options: CompileOptions = {}): Report {
  return perform(options, (call, files) => {
    const { name, text } = files.give(source, '<shader>', 'the source');
    return files.locate(addExtras(...(JSON.parse(call.compile(name, text)) as Printed<Report>)));
  });
}

/**
 * Compiles two shaders, and checks that they make a program. For `spirv`, `wgsl`, `msl` and `hlsl` they become one
 * module, which is in `link`.
 *
 * @throws {TypeError} If an option is wrong. The message names it.
 */
export function link(vertex: Source, fragment: Source, options: LinkOptions = {}): Program {
  return perform(options, (call, files) => {
    const one = files.give(vertex, '<vertex>', 'the vertex shader');
    const other = files.give(fragment, '<fragment>', 'the fragment shader');
    const json = call.link(one.name, one.text, other.name, other.text);
    const [first, second, both] = JSON.parse(json) as [Printed<Report>, Printed<Report>, Printed<LinkReport>];
    return files.locate({ vertex: addExtras(...first), fragment: addExtras(...second), link: addExtras(...both) });
  });
}
