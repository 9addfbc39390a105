/** What is drawn: a square that fills the picture, in cells that are small enough for a vertex shader to bend. */

import type { Drawing } from '../worker/messages';
import { shapeOf } from './values';

const [COLUMNS, ROWS] = [192, 32];

/** What an attribute gets at a point, by its name. `u` and `v` go from 0 to 1. */
const KINDS: [RegExp, (u: number, v: number) => number[]][] = [
  [/normal/i, () => [0, 0, 1, 0]],
  [/uv|tex_?coord/i, (u, v) => [u, v, 0, 1]],
  [/colou?r/i, (u, v) => [u, v, 1 - u, 1]],
  [/./, (u, v) => [2 * u - 1, 2 * v - 1, 0, 1]],
];

export class Sheet {
  readonly #buffers: WebGLBuffer[];
  #enabled: number[] = [];
  #hasAttributes = false;

  constructor(private readonly gl: WebGL2RenderingContext) {
    const across = COLUMNS + 1;
    const points = Array.from({ length: across * (ROWS + 1) }, (_, index) => index);
    const upload = (target: GLenum, data: BufferSource) => {
      const buffer = gl.createBuffer();
      gl.bindBuffer(target, buffer);
      gl.bufferData(target, data, gl.STATIC_DRAW);
      return buffer;
    };
    this.#buffers = KINDS.map(([, at]) => {
      const numbers = points.flatMap((point) => at((point % across) / COLUMNS, Math.floor(point / across) / ROWS));
      return upload(gl.ARRAY_BUFFER, new Float32Array(numbers));
    });
    const cells = points.filter((point) => point % across < COLUMNS && point < across * ROWS);
    const corners = cells.flatMap((point) => [0, 1, across, across, 1, across + 1].map((step) => point + step));
    upload(gl.ELEMENT_ARRAY_BUFFER, new Uint16Array(corners));
  }

  /** A matrix is the identity, and an integer zero. */
  feed(program: WebGLProgram, attributes: Drawing['attributes']): void {
    const { gl } = this;
    this.#enabled.splice(0).forEach((location) => gl.disableVertexAttribArray(location));
    this.#hasAttributes = attributes.length > 0;
    for (const { name, mappedName, type } of attributes) {
      const [location, { scalar, columns }] = [gl.getAttribLocation(program, mappedName), shapeOf(type)];
      if (location < 0) continue;
      if (scalar === 'int') gl.vertexAttribI4i(location, 0, 0, 0, 0);
      else if (scalar === 'uint') gl.vertexAttribI4ui(location, 0, 0, 0, 0);
      else if (columns > 1) {
        for (let column = 0; column < columns; column++) {
          gl.vertexAttrib4fv(
            location + column,
            [0, 1, 2, 3].map((row) => Number(row === column)),
          );
        }
      } else {
        gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffers[KINDS.findIndex(([pattern]) => pattern.test(name))] ?? null);
        gl.vertexAttribPointer(location, 4, gl.FLOAT, false, 0, 0);
        gl.enableVertexAttribArray(location);
        this.#enabled.push(location);
      }
    }
  }

  /** A shader with no attributes gets one triangle, to place by `gl_VertexID`. */
  draw(): void {
    const { gl } = this;
    if (this.#hasAttributes) gl.drawElements(gl.TRIANGLES, 6 * COLUMNS * ROWS, gl.UNSIGNED_SHORT, 0);
    else gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
}
