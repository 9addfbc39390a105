/** From the library's bytes of UTF-8 to the indices of a string. */

export class Units {
  /** For each byte, and for the end, the index of the character that holds it. ASCII needs none. */
  readonly #indices: Uint32Array | undefined;
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
    if (!/[\u0080-\uffff]/.test(text)) return;
    const indices = new Uint32Array(3 * text.length + 1);
    let byte = 0;
    for (let index = 0; index < text.length; index++) {
      // A lone surrogate is passed on as U+FFFD, which has three bytes too.
      const point = text.codePointAt(index) ?? 0;
      for (let left = point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4; left > 0; left--) {
        indices[byte++] = index;
      }
      if (point >= 0x10000) index++;
    }
    indices[byte] = text.length;
    this.#indices = indices.subarray(0, byte + 1);
  }

  start(byte: number): number {
    return this.#indices?.[byte] ?? byte;
  }

  /** An end within a character takes in all of it. */
  end(byte: number): number {
    while (this.#indices && byte > 0 && this.start(byte) === this.start(byte - 1)) byte++;
    return this.start(byte);
  }

  /** `column` is that of `start`, in whole characters. */
  column(start: number, column: number): number {
    if (!this.#indices) return column;
    let index = start;
    for (let left = column - 1; left > 0; left--) index -= (this.#text.codePointAt(index - 2) ?? 0) >= 0x10000 ? 2 : 1;
    return start - index + 1;
  }
}
