/** The live picture: its clock, its pointer, and when it may run. */

import { find } from '../dom';
import type { Drawing } from '../worker/messages';
import type { Moment } from './automatic';
import { Surface } from './surface';
import type { Values } from './values';

/** In characters of code. A driver may take seconds over more, and hold up the page. */
const LARGE_PROGRAM = 100_000;
/** The clock stops after this many frames in a row that each take over a second. */
const SLOW_FRAMES = 4;

export class Picture {
  readonly #stage = find('#stage');
  readonly #surfaces = new Map<Drawing['version'], Surface>();
  readonly #moment: Moment = { time: 0, delta: 0, frame: 0, width: 1, height: 1, pointer: [0, 0, 0, 0] };
  #surface: Surface | undefined;
  /** What is wanted, and what the surface has. They differ while the driver compiles. */
  #drawing: Drawing | undefined;
  #running: Drawing | undefined;
  #values: Values = {};
  #isPlaying = true;
  #isVisible = true;
  #isScheduled = false;
  #lastFrame: number | undefined;
  #slowFrames = 0;

  /** `onTrust` hears whether the user has agreed to run the shaders, or they have brought the GPU down. */
  constructor(private readonly onTrust: (isTrusted: boolean) => void) {
    find('#play').onclick = () => this.#play(!this.#isPlaying);
    find('#rewind').onclick = () => {
      Object.assign(this.#moment, { time: 0, frame: 0 });
      this.redraw();
    };
    find('#cover button').onclick = () => {
      this.onTrust(true);
      find('#play').focus();
      void this.#run();
    };
    this.#stage.onpointerdown = this.#stage.onpointermove = this.#stage.onpointerup = (event) => this.#point(event);
    new ResizeObserver(() => this.redraw()).observe(this.#stage);
    new IntersectionObserver((entries) => {
      this.#isVisible = entries.at(-1)?.isIntersecting ?? true;
      this.redraw();
    }).observe(this.#stage);
    document.addEventListener('visibilitychange', () => (this.#lastFrame = undefined));
    this.#play(!matchMedia('(prefers-reduced-motion: reduce)').matches);
  }

  /** No limit on the text bounds how long a shader runs, so one from a stranger waits for a click. */
  show(drawing: Drawing, values: Values, isTrusted: boolean): void {
    const isRunning = drawing.vertex === this.#running?.vertex && drawing.fragment === this.#running.fragment;
    [this.#drawing, this.#values] = [drawing, values];
    if (!isTrusted) this.#cover('This shader waits for you, since a heavy one can stall your GPU.', true);
    else if (isRunning) this.redraw();
    else if (drawing.vertex.length + drawing.fragment.length <= LARGE_PROGRAM) void this.#run();
    else this.#cover('This shader is large, and your GPU may take a while to compile it.', true);
  }

  /** Takes away a picture that belongs to other shaders. */
  clear(): void {
    this.#drawing = undefined;
    this.#cover('The picture waits for two shaders that link.', false);
  }

  redraw(): void {
    if (this.#isScheduled) return;
    this.#isScheduled = true;
    requestAnimationFrame((now) => this.#frame(now));
  }

  async #run(): Promise<void> {
    const drawing = this.#drawing;
    if (!drawing) return;
    try {
      const surface = this.#surfaces.get(drawing.version) ?? this.#open(drawing.version);
      await surface.load(drawing, () => this.#drawing === drawing);
      if (this.#drawing !== drawing) return;
      if (this.#surface !== surface) this.#surface?.canvas.remove();
      this.#stage.prepend(surface.canvas);
      [this.#surface, this.#running] = [surface, drawing];
      find('#cover').hidden = true;
      this.redraw();
    } catch (error) {
      this.#cover((error as Error).message, false);
    }
  }

  #open(version: Drawing['version']): Surface {
    const surface = new Surface(version);
    this.#surfaces.set(version, surface);
    surface.canvas.addEventListener('webglcontextlost', () => {
      this.#surfaces.delete(version);
      if (this.#surface !== surface) return;
      this.onTrust(false);
      this.#cover('The browser stopped the GPU, perhaps because the shader took too long.', true);
    });
    return surface;
  }

  #cover(text: string, canRun: boolean): void {
    this.#surface?.canvas.remove();
    this.#surface = this.#running = undefined;
    find('#cover p').textContent = text;
    find('#cover button').hidden = !canRun;
    find('#cover').hidden = false;
  }

  #play(isPlaying: boolean): void {
    [this.#isPlaying, this.#slowFrames, this.#lastFrame] = [isPlaying, 0, undefined];
    find('#play').textContent = isPlaying ? 'Pause' : 'Play';
    this.redraw();
  }

  #frame(now: number): void {
    this.#isScheduled = false;
    const moment = this.#moment;
    const isMoving = this.#isPlaying && this.#isVisible && this.#surface !== undefined;
    moment.delta = isMoving ? (now - (this.#lastFrame ?? now)) / 1000 : 0;
    moment.time += moment.delta;
    this.#lastFrame = isMoving ? now : undefined;
    const scale = Math.min(devicePixelRatio, 2);
    moment.width = Math.max(1, Math.round(this.#stage.clientWidth * scale));
    moment.height = Math.max(1, Math.round(this.#stage.clientHeight * scale));
    this.#surface?.draw(this.#values, moment);
    find('#clock').textContent = `${moment.time.toFixed(1)} s`;
    if (!isMoving) return;
    moment.frame++;
    this.#slowFrames = moment.delta > 1 ? this.#slowFrames + 1 : 0;
    if (this.#slowFrames >= SLOW_FRAMES) this.#play(false);
    else this.redraw();
  }

  /** As in Shadertoy: where the pointer is while it is down, and where it went down, negated once it is up. */
  #point({ type, buttons, clientX, clientY }: PointerEvent): void {
    const box = this.#stage.getBoundingClientRect();
    const scale = this.#moment.width / box.width;
    const [x, y] = [(clientX - box.left) * scale, (box.bottom - clientY) * scale];
    const [, , downX = 0, downY = 0] = this.#moment.pointer.map(Math.abs);
    if (type === 'pointerdown') this.#moment.pointer = [x, y, x, y];
    else if (type === 'pointerup') this.#moment.pointer = [x, y, -downX, -downY];
    else if (buttons) this.#moment.pointer = [x, y, downX, -downY];
    else return;
    this.redraw();
  }
}
