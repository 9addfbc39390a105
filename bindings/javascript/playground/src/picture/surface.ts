/** A canvas with WebGL 1 or 2, and the program that it draws. */

import { make } from '../dom';
import type { Drawing } from '../worker/messages';
import type { Moment } from './automatic';
import { Sheet } from './sheet';
import { Textures } from './textures';
import { Uniforms } from './uniforms';
import type { Values } from './values';

/** Those that the compiler offers to GLSL ES 1.00. */
const EXTENSIONS = ['OES_standard_derivatives', 'EXT_frag_depth', 'WEBGL_draw_buffers'];

export class Surface {
  readonly canvas = make('canvas', { role: 'img', ariaLabel: 'What the shaders draw' });
  /** For WebGL 1, only its part of this type is used. */
  readonly #gl: WebGL2RenderingContext;
  readonly #sheet: Sheet;
  readonly #textures: Textures;
  #current: { program: WebGLProgram; uniforms: Uniforms } | undefined;

  constructor(version: Drawing['version']) {
    // A buffer that is kept can be saved from the browser's menu.
    const gl = this.canvas.getContext(version === 300 ? 'webgl2' : 'webgl', {
      alpha: false,
      preserveDrawingBuffer: true,
    });
    if (!gl) throw new Error(`This browser offers no WebGL ${version === 300 ? 2 : 1}. All else on this page works.`);
    this.#gl = gl as WebGL2RenderingContext;
    EXTENSIONS.forEach((name) => void this.#gl.getExtension(name));
    this.#gl.enable(this.#gl.DEPTH_TEST);
    this.#gl.depthFunc(this.#gl.LEQUAL);
    this.#gl.clearColor(0.043, 0.047, 0.078, 1);
    [this.#sheet, this.#textures] = [new Sheet(this.#gl), new Textures(this.#gl)];
  }

  /** The last program is drawn until this one is ready. It is dropped if `isWanted` turns false. */
  async load({ vertex, fragment, attributes, slots }: Drawing, isWanted: () => boolean): Promise<void> {
    const gl = this.#gl;
    const program = gl.createProgram();
    const shaders = [this.#compile(gl.VERTEX_SHADER, vertex), this.#compile(gl.FRAGMENT_SHADER, fragment)];
    shaders.forEach((shader) => gl.attachShader(program, shader));
    gl.linkProgram(program);
    await this.#finished(isWanted, program);
    try {
      if (!isWanted() || gl.isContextLost()) return;
      if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
        const logs = [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(program)];
        throw new Error(`This browser's WebGL refused the program: ${logs.find(Boolean)?.slice(0, 300) ?? ''}`);
      }
      this.#current?.uniforms.delete();
      gl.useProgram(program);
      this.#sheet.feed(program, attributes);
      gl.deleteProgram(this.#current?.program ?? null);
      this.#current = { program, uniforms: new Uniforms(gl, program, slots) };
    } finally {
      shaders.forEach((shader) => gl.deleteShader(shader));
      if (this.#current?.program !== program) gl.deleteProgram(program);
    }
  }

  draw(values: Values, moment: Moment): void {
    const [gl, { width, height }] = [this.#gl, moment];
    if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
    gl.viewport(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    this.#current?.uniforms.set(values, moment, this.#textures);
    if (this.#current) this.#sheet.draw();
  }

  #compile(type: GLenum, code: string): WebGLShader {
    const shader = this.#gl.createShader(type);
    if (!shader) throw new Error('The browser has taken WebGL away.');
    this.#gl.shaderSource(shader, code);
    this.#gl.compileShader(shader);
    return shader;
  }

  /** Asking a program anything else would hold up the page until the driver is done. */
  async #finished(isWanted: () => boolean, program: WebGLProgram): Promise<void> {
    const status = this.#gl.getExtension('KHR_parallel_shader_compile')?.COMPLETION_STATUS_KHR;
    while (status && isWanted() && !this.#gl.getProgramParameter(program, status)) {
      await new Promise((resume) => setTimeout(resume, 10));
    }
  }
}
