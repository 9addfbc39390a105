/** Textures that are computed, since the page fetches nothing. */

export const TEXTURE_SIZE = 256;
const VOLUME_SIZE = 32;

/** `x` and `y` go from 0 to 255. A link holds a pattern's index, so a new one goes last. */
export const PATTERNS: { name: string; texel: (x: number, y: number, index: number) => number[] }[] = [
  { name: 'Checks', texel: (x, y) => ((x ^ y) & 32 ? [240, 240, 240, 255] : [40, 40, 40, 255]) },
  { name: 'Noise', texel: (_x, _y, index) => [0, 8, 16, 24].map((shift) => (scramble(index) >>> shift) & 255) },
  { name: 'Gradient', texel: (x, y) => [x, y, 255 - x, 255] },
  { name: 'White', texel: () => [255, 255, 255, 255] },
];

const TARGETS = {
  sampler2D: 'TEXTURE_2D',
  samplerCube: 'TEXTURE_CUBE_MAP',
  sampler3D: 'TEXTURE_3D',
  sampler2DArray: 'TEXTURE_2D_ARRAY',
} as const;

export function hasPattern(type: string): type is keyof typeof TARGETS {
  return Object.hasOwn(TARGETS, type);
}

export class Textures {
  readonly #made = new Map<string, WebGLTexture>();

  constructor(private readonly gl: WebGL2RenderingContext) {}

  /** Gives a unit a pattern for a sampler of `type`, and nothing else, which another type would clash with. */
  bind(unit: number, type: string, pattern: number): void {
    const { gl } = this;
    gl.activeTexture(gl.TEXTURE0 + unit);
    // WebGL 1 lacks two of them.
    for (const target of Object.values(TARGETS)) if (gl[target]) gl.bindTexture(gl[target], null);
    if (!hasPattern(type)) return;
    const [target, key] = [gl[TARGETS[type]], `${type} ${pattern}`];
    const texture = this.#made.get(key) ?? gl.createTexture();
    gl.bindTexture(target, texture);
    if (!this.#made.has(key)) this.#fill(target, pattern);
    this.#made.set(key, texture);
  }

  #fill(target: GLenum, pattern: number): void {
    const { gl } = this;
    const isVolume = target === gl.TEXTURE_3D || target === gl.TEXTURE_2D_ARRAY;
    const size = isVolume ? VOLUME_SIZE : TEXTURE_SIZE;
    const texels = new Uint8Array(4 * size ** (isVolume ? 3 : 2));
    for (let index = 0; index < texels.length / 4; index++) {
      const [x, y] = [index % size, Math.floor(index / size) % size];
      texels.set(PATTERNS[pattern]?.texel((x * 256) / size, (y * 256) / size, index) ?? [], 4 * index);
    }
    const faces =
      target === gl.TEXTURE_CUBE_MAP
        ? [0, 1, 2, 3, 4, 5].map((face) => gl.TEXTURE_CUBE_MAP_POSITIVE_X + face)
        : [target];
    if (isVolume) gl.texImage3D(target, 0, gl.RGBA, size, size, size, 0, gl.RGBA, gl.UNSIGNED_BYTE, texels);
    else faces.forEach((face) => gl.texImage2D(face, 0, gl.RGBA, size, size, 0, gl.RGBA, gl.UNSIGNED_BYTE, texels));
    gl.generateMipmap(target);
  }
}

function scramble(index: number): number {
  let bits = Math.imul(index + 1, 0x9e3779b1);
  for (let round = 0; round < 2; round++) bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  return bits ^ (bits >>> 16);
}
