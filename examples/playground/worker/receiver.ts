// A simulated receiver. Each row of its waterfall is one spectrum, and the newest is at the top.
import { createRandom, laws } from "nullsift/simulate";
import type { WaterfallSettings } from "../messages.js";

export const [ROWS, COLUMNS]: [number, number] = [160, 384];

/** A row before the settings apply, so that a slider changes the whole picture at once. */
interface Row {
  /** The noise's two components, whose squares add up to a mean of 1. */
  inPhase: Float32Array;
  quadrature: Float32Array;
  /** The floor in each bin, from about 0 to 1. */
  relief: Float32Array;
  truth: Uint8Array;
}

/** A tilt, a ripple that drifts, a filter's pass band, and a gain that is switched now and then. */
function reliefAt(time: number, bin: number): number {
  const place = bin / COLUMNS;
  const ripple = Math.sin(14 * place + time / 90);
  return (
    0.5 * place + 0.1 * (1 + ripple) + 0.2 * Number(place > 0.25 && place < 0.45) + 0.1 * (Math.floor(time / 210) % 2)
  );
}

export class Receiver {
  readonly #random = createRandom("waterfall");
  readonly #gaussian = laws.normal({ sd: Math.SQRT1_2 }).sampler(this.#random);
  readonly #rows: Row[] = [];
  #time = 0;
  #hop = 0;

  advance(rows: number): void {
    for (let i = 0; i < rows || this.#rows.length < ROWS; i++) this.#rows.unshift(this.#nextRow());
    this.#rows.length = ROWS;
  }

  picture({ strength, unevenness }: WaterfallSettings): { power: Float32Array; truth: Uint8Array } {
    const [power, truth] = [new Float32Array(ROWS * COLUMNS), new Uint8Array(ROWS * COLUMNS)];
    const amplitude = 10 ** (strength / 20);
    for (const [r, row] of this.#rows.entries()) {
      truth.set(row.truth, r * COLUMNS);
      for (let bin = 0; bin < COLUMNS; bin++) {
        const overFloor = (row.inPhase[bin] + amplitude * row.truth[bin]) ** 2 + row.quadrature[bin] ** 2;
        power[r * COLUMNS + bin] = overFloor * 10 ** ((unevenness * row.relief[bin]) / 10);
      }
    }
    return { power, truth };
  }

  /** The signals are a sweep, a tone that wavers, and a transmitter that hops. */
  #nextRow(): Row {
    const time = this.#time++;
    const truth = new Uint8Array(COLUMNS);
    const send = (bin: number, width: number): unknown => truth.fill(1, Math.round(bin), Math.round(bin) + width);
    if (time % 10 === 0) this.#hop = this.#random() * COLUMNS;
    send((1.7 * time) % COLUMNS, 2);
    send(COLUMNS * (0.7 + 0.2 * Math.sin(time / 35)), 2);
    if (time % 10 < 6) send(this.#hop, 5);
    const each = (at: (bin: number) => number): Float32Array => new Float32Array(COLUMNS).map((_, bin) => at(bin));
    const relief = each((bin) => reliefAt(time, bin));
    return { inPhase: each(this.#gaussian), quadrature: each(this.#gaussian), relief, truth };
  }
}
