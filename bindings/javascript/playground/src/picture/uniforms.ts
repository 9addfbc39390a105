/** Hands a program its uniforms. A block is filled at the offsets of our reflection. */

import type { Slot } from '../worker/messages';
import { type Moment, automaticSource } from './automatic';
import type { Textures } from './textures';
import { type Values, shapeOf, valueOf } from './values';

type Size = 1 | 2 | 3 | 4;

export class Uniforms {
  readonly #slots: { slot: Slot; location: WebGLUniformLocation | null; source: ReturnType<typeof automaticSource> }[];
  readonly #blocks = new Map<string, { buffer: WebGLBuffer; bytes: DataView<ArrayBuffer> }>();

  constructor(
    private readonly gl: WebGL2RenderingContext,
    program: WebGLProgram,
    slots: Slot[],
  ) {
    this.#slots = slots.map((slot) => {
      const location = slot.inBlock ? null : gl.getUniformLocation(program, slot.mappedName);
      return { slot, location, source: automaticSource(slot) };
    });
    // WebGL 1 has no blocks.
    const count = gl.ACTIVE_UNIFORM_BLOCKS ? (gl.getProgramParameter(program, gl.ACTIVE_UNIFORM_BLOCKS) as number) : 0;
    for (let index = 0; index < count; index++) {
      const size = gl.getActiveUniformBlockParameter(program, index, gl.UNIFORM_BLOCK_DATA_SIZE) as number;
      const block = { buffer: gl.createBuffer(), bytes: new DataView(new ArrayBuffer(size)) };
      gl.uniformBlockBinding(program, index, index);
      gl.bindBufferBase(gl.UNIFORM_BUFFER, index, block.buffer);
      this.#blocks.set(gl.getActiveUniformBlockName(program, index) ?? '', block);
    }
  }

  set(values: Values, moment: Moment, textures: Textures): void {
    const { gl } = this;
    let unit = 0;
    for (const { slot, location, source } of this.#slots) {
      const { scalar, columns, rows } = shapeOf(slot.type);
      const numbers = source ? source.numbers(moment).slice(0, rows) : valueOf(slot, values);
      if (slot.inBlock) this.#write(slot.inBlock, slot.type, numbers);
      else if (!location) continue;
      else if (scalar === 'sampler') {
        textures.bind(unit, slot.type, numbers[0] ?? 0);
        gl.uniform1i(location, unit++);
      } else if (columns > 1) {
        const size = (columns === rows ? `${rows}` : `${columns}x${rows}`) as '2' | '2x3';
        gl[`uniformMatrix${size}fv`](location, false, numbers);
      } else {
        const suffix = ({ float: 'fv', int: 'iv', bool: 'iv', uint: 'uiv' } as const)[scalar];
        gl[`uniform${rows as Size}${suffix}`](location, numbers);
      }
    }
    for (const { buffer, bytes } of this.#blocks.values()) {
      gl.bindBuffer(gl.UNIFORM_BUFFER, buffer);
      gl.bufferData(gl.UNIFORM_BUFFER, bytes, gl.DYNAMIC_DRAW);
    }
  }

  delete(): void {
    this.#blocks.forEach(({ buffer }) => this.gl.deleteBuffer(buffer));
  }

  #write(
    { block, offset, matrixStride, isRowMajor }: NonNullable<Slot['inBlock']>,
    type: string,
    numbers: number[],
  ): void {
    const [bytes, { scalar, columns, rows }] = [this.#blocks.get(block)?.bytes, shapeOf(type)];
    const [columnStep, rowStep] = isRowMajor && columns > 1 ? [4, matrixStride] : [matrixStride, 4];
    for (const [index, number] of numbers.entries()) {
      const at = offset + Math.floor(index / rows) * columnStep + (index % rows) * rowStep;
      bytes?.[scalar === 'float' ? 'setFloat32' : 'setInt32'](at, number, true);
    }
  }
}
