// All that a fit needs to know of the values, in constant space.
import { checkOptions, fault, show } from "../check.js";
import { checkNoise, type Noise, P_VALUE_RANGE, refuseNonPValues } from "../noise/noise.js";
import { isSameNoise } from "../noise/saved.js";
import { checkValues, type Values } from "../values.js";
import { type Cells, countCells } from "./cells.js";
import { openSummary, saveSummary } from "./saved.js";

const NONE = new Float64Array(0);

/** Counts of values in cells that depend on the noise alone, with each cell's least and greatest value. */
export class Summary {
  readonly noise: Noise;
  #cells: Cells = { cell: NONE, count: NONE, min: NONE, max: NONE };
  #count = 0;
  #missing = 0;

  constructor(noise: Noise) {
    checkNoise("Summary", noise);
    this.noise = noise;
  }

  /** How many values have been added, leaving out the missing. */
  get count(): number {
    return this.#count;
  }

  get missing(): number {
    return this.#missing;
  }

  /** Adds values, each `weights[i]` times if there are weights. If it throws, the summary is as it was. */
  add(values: Values, options: { weights?: Values } = {}): this {
    checkOptions("Summary.add", options, ["weights"]);
    return this.addAs("Summary.add", values, options.weights);
  }

  /** @internal `add`, with errors that name the caller. */
  addAs(where: string, values: Values, weights?: Values): this {
    checkValues(where, values);
    if (weights !== undefined) checkValues(where, weights, "weights");
    if (weights && weights.length !== values.length) {
      throw fault(
        RangeError,
        "invalid-argument",
        `${where}: got ${weights.length} weights for ${values.length} values`,
      );
    }
    const { layout, pValues } = this.noise.data;
    const { cells, missing } = countCells(layout, this.#count ? [this.#cells] : [], { where, values, weights });
    const max = this.noise.support[1];
    if (pValues && (cells.min[0] < P_VALUE_RANGE[0] || cells.max[cells.max.length - 1] > max * P_VALUE_RANGE[1])) {
      refuseNonPValues(where, values, max, weights);
    }
    return this.#become(where, cells, this.#missing + missing);
  }

  /** Adds another summary of the same noise. With whole weights the result is exact, in any order. */
  merge(other: Summary): this {
    if (!(other instanceof Summary))
      throw fault(TypeError, "invalid-argument", `Summary.merge: expected a Summary, got ${show(other)}`);
    if (!isSameNoise(this.noise, other.noise)) {
      throw fault(
        RangeError,
        "different-noise",
        `Summary.merge: the summaries are of different noise, ${this.noise.label} and ${other.noise.label}`,
      );
    }
    const { cells } = countCells(this.noise.data.layout, [this.#cells, other.#cells]);
    return this.#become("Summary.merge", cells, this.#missing + other.#missing);
  }

  /** An independent copy. */
  clone(): Summary {
    const copy = new Summary(this.noise);
    copy.#cells = this.#cells;
    copy.#count = this.#count;
    copy.#missing = this.#missing;
    return copy;
  }

  /** The occupied cells, in ascending order. */
  cells(): { count: Float64Array; min: Float64Array; max: Float64Array } {
    const { count, min, max } = this.#cells;
    return { count: count.slice(), min: min.slice(), max: max.slice() };
  }

  /** @internal The same, not to be changed. */
  get occupied(): Cells {
    return this.#cells;
  }

  #become(where: string, cells: Cells, missing: number): this {
    let total = 0;
    for (let i = 0; i < cells.count.length; i++) total += cells.count[i];
    if (total + missing > Number.MAX_SAFE_INTEGER)
      throw fault(RangeError, "over-limit", `${where}: a summary holds at most 2^53 − 1 values`);
    this.#cells = cells;
    this.#count = total;
    this.#missing = missing;
    return this;
  }

  toJSON(): object {
    return saveSummary({ noise: this.noise, missing: this.#missing, cells: this.#cells });
  }

  /** Opens what `JSON.stringify(summary)` wrote, as text or parsed. */
  static fromJSON(json: unknown): Summary {
    return Summary.open("Summary.fromJSON", json);
  }

  /** @internal `fromJSON`, with errors that name the caller. */
  static open(where: string, json: unknown): Summary {
    const { noise, cells, missing } = openSummary(where, json);
    return new Summary(noise).#become(where, cells, missing);
  }
}
