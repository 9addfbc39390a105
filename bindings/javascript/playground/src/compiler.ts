/** The page's side of the worker. Only the latest request gets an answer. */

import type { Analysis, Request } from './worker/messages';

/** Starting a new worker is quicker than waiting longer for an answer that nobody wants. */
const PATIENCE_MS = 3000;

export class Compiler {
  #worker: Worker | undefined;
  #busySince: number | undefined;
  #hasAnswered = false;
  #isWanted = false;
  #next: Request | undefined;

  constructor(
    private readonly onAnalysis: (analysis: Analysis) => void,
    private readonly onFailure: (reason: string) => void,
  ) {}

  /** The text has changed, so no answer that is under way would fit it. */
  forget(): void {
    this.#isWanted = false;
    this.#next = undefined;
  }

  analyse(request: Request): void {
    this.forget();
    if (this.#hasAnswered && performance.now() - (this.#busySince ?? Infinity) > PATIENCE_MS) this.#stop();
    if (this.#busySince !== undefined) {
      this.#next = request;
      return;
    }
    [this.#busySince, this.#isWanted] = [performance.now(), true];
    (this.#worker ??= this.#start()).postMessage(request);
  }

  #start(): Worker {
    const worker = new Worker(new URL('./worker/index.ts', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<Analysis>) => {
      [this.#busySince, this.#hasAnswered] = [undefined, true];
      if (this.#next) this.analyse(this.#next);
      else if (this.#isWanted) this.onAnalysis(data);
    };
    worker.onerror = (event) => {
      this.#stop();
      if (this.#next) this.analyse(this.#next);
      else this.onFailure(event.message || 'it could not be loaded');
    };
    return worker;
  }

  #stop(): void {
    this.#worker?.terminate();
    [this.#worker, this.#busySince, this.#hasAnswered] = [undefined, undefined, false];
  }
}
