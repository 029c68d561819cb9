import type { Labels, NewLabels, NewProbabilities, Probabilities } from "../decide/output.js";
import { type Rule, readRule } from "../decide/rule.js";
import type { Model, Warning } from "../model/index.js";
import { eventsOf, type ScanEvent } from "./events.js";

interface Findings {
  shape: readonly number[];
  z: Float32Array;
  model: Model;
  warnings: Warning[];
  idle: number;
  floor: () => Float64Array;
}

/** What `scan` returns. Its arrays have an entry for each cell, in the order of the values. */
export class Scan {
  /** `[n]` or `[rows, columns]`. */
  readonly shape: readonly number[];
  /** The cells that hold a value, and those that are missing. */
  readonly count: number;
  readonly missing: number;
  /** p̂, the estimated share of the measured cells that is noise. */
  readonly noiseShare: number;
  readonly warnings: readonly Warning[];
  /**
   * Each cell's z-score against its floor; NaN for a missing one. Noise is standard normal, but for
   * `model.calibration`.
   */
  readonly z: Float32Array;
  /** The ordinary fit of `z` against normal noise, which gives every label. */
  readonly model: Model;

  #floor: Float64Array | (() => Float64Array);

  /** @internal */
  constructor({ shape, z, model, warnings, idle, floor }: Findings) {
    this.shape = shape;
    this.count = Math.min(z.length, model.count + idle);
    this.missing = z.length - this.count;
    this.noiseShare = model.noiseShare;
    this.warnings = warnings;
    this.z = z;
    this.model = model;
    this.#floor = floor;
  }

  /** The noise's median in each cell, in the values' units. For Poisson counts, their rate. */
  get floor(): Float64Array {
    if (typeof this.#floor === "function") this.#floor = this.#floor();
    return this.#floor;
  }

  /** 1 for each cell that is signal, and 0 for noise and for a missing cell. */
  classify<Out extends Labels = NewLabels>(options: Rule & { out?: Out } = {}): NoInfer<Out> {
    return this.model.classify(this.z, options);
  }

  /** The probability that each cell is noise; NaN for a missing one. */
  lfdr<Out extends Probabilities = NewProbabilities>(options: { out?: Out } = {}): NoInfer<Out> {
    return this.model.lfdr(this.z, options);
  }

  /** For each cell, the least false discovery rate at which it is called; NaN for a missing one. */
  qValues<Out extends Probabilities = NewProbabilities>(options: { out?: Out } = {}): NoInfer<Out> {
    return this.model.qValues(this.z, options);
  }

  /** The calls of a rule, with adjacent ones as one event. The rule's error rate is that of cells, not of events. */
  events(rule: Rule = {}): ScanEvent[] {
    readRule("events", rule);
    return eventsOf(this.classify(rule), this.z, this.shape, (peaks) => this.model.qValues(peaks));
  }
}
