// Short runs from all along a series of unknown length: enough to see whether its level drifts.
import type { Values } from "../../values.js";

/** A prime, so that the runs do not line up with an image's rows. */
const RUN = 131;
const MOST_RUNS = 128;

/** Keeps every value at first. Whenever it is full, it drops every other run. */
export class Sampler {
  readonly #kept = new Float64Array(RUN * MOST_RUNS);
  #length = 0;
  #stride = RUN;
  #seen = 0;

  get values(): Float64Array {
    return this.#kept.subarray(0, this.#length);
  }

  add(values: Values): void {
    for (let i = 0; i < values.length; ) {
      const phase = (this.#seen + i) % this.#stride;
      if (phase >= RUN) i += this.#stride - phase;
      else if (this.#length === this.#kept.length) this.#thin();
      else this.#kept[this.#length++] = Number(values[i++] ?? Number.NaN);
    }
    this.#seen += values.length;
  }

  #thin(): void {
    for (let run = 2; run < MOST_RUNS; run += 2) this.#kept.copyWithin((run / 2) * RUN, run * RUN, (run + 1) * RUN);
    this.#length /= 2;
    this.#stride *= 2;
  }
}
