// Single cells against the floor as it stands: their likelihood, and a sample that shows how the estimate is going.
import type { Tail } from "../../../noise/law.js";
import { clamp } from "../../../numeric.js";
import { countOf, type Units } from "../../cells/units.js";
import { entryOf, type Form, middleOf, SIDE } from "../../form.js";
import { placesIn } from "../../statistics.js";
import { zeros } from "../../wasm.js";
import type { Cuts } from "./pulls.js";
import type { Cells } from "./shifts.js";

const SAMPLE = 4096;
/** Where signal may lie, weights are cut within these z. Elsewhere only strays are cut. */
const CUT = { least: 1.8, most: 3, strays: 4.5 };
/** Noise alone may put this many of the sample past the widest cut. */
const CHANCE_COUNT = 3;
/**
 * The first cut is tight, since dense signal lifts the medians. A spread needs more of the law to be told from a
 * level.
 */
const FIRST_CUT = { gain: 1.3, offset: 1.8, rate: 1.8 };
/** Fewer values than this could huddle by chance, and a tight cut would take the huddle for the noise. */
const LEAST_FOR_TIGHT = 100;
/** Values that are rounded more coarsely than this, in residuals, can bear no tight cut. */
const COARSE = 0.35;
/** Beyond this, a residual's changes say nothing of the floor under the noise. */
const FAR = 3;
/** Signal's density against the noise's peak, and the residual at which it has halved. */
const SIGNAL = { height: 0.004, width: 4 };
const LEAST_RATE = 1e-3;

function logDensityIn(table: Float32Array, entry: number): number {
  const r = middleOf(entry);
  const z = table[entry] + table[entry + 1] * r;
  return Math.log(Math.exp(-0.5 * z * z) * table[entry + 1] + SIGNAL.height / (1 + (r / SIGNAL.width) ** 2));
}

export class Witness {
  readonly #cells: Cells;
  readonly #form: Form;
  readonly #units: Units;
  readonly #places: number[];
  readonly #residuals: Float64Array;
  /** For each entry of the form's table, once it is needed. */
  readonly #logDensities = zeros(2 * SIDE);

  constructor(cells: Cells, form: Form, units: Units) {
    this.#cells = cells;
    this.#form = form;
    this.#units = units;
    this.#places = placesIn(cells.y.length, SAMPLE).filter((cell) => !Number.isNaN(cells.y[cell]));
    this.#residuals = new Float64Array(this.#places.length);
  }

  /** For counts, the signed root of the deviance. */
  #residual(cell: number, level: number, logSpread: number): number {
    const y = this.#cells.y[cell];
    if (this.#form.kind === "gain") return y - level;
    if (this.#form.kind === "offset") return (y - level) * Math.exp(-logSpread);
    const count = Math.round(countOf(y));
    const rate = Math.max(countOf(level), LEAST_RATE);
    const deviance = 2 * ((count && count * Math.log(count / rate)) - count + rate);
    return Math.sign(count - rate) * Math.sqrt(Math.abs(deviance));
  }

  /** The log-density of a cell, as noise on this floor or else as signal; 0 for a missing one. */
  likelihood(cell: number, level: number, logSpread: number): number {
    const r = this.#residual(cell, level, logSpread);
    if (Number.isNaN(r)) return 0;
    const entry = entryOf(r);
    this.#logDensities[entry >> 2] ||= logDensityIn(this.#form.table, entry);
    return this.#logDensities[entry >> 2] - logSpread;
  }

  /** Takes the sample's residuals anew, and returns the root mean square of their changes. */
  look(): number {
    const { level, logSpread } = this.#cells;
    let squares = 0;
    for (let k = 0; k < this.#places.length; k++) {
      const cell = this.#places[k];
      const r = this.#residual(cell, level[cell], logSpread ? logSpread[cell] : 0);
      const change = clamp(r, -FAR, FAR) - clamp(this.#residuals[k], -FAR, FAR);
      squares += change * change || 0;
      this.#residuals[k] = r;
    }
    return Math.sqrt(squares / Math.max(1, this.#places.length));
  }

  /** The width of the residuals that round to a cell's value. */
  #coarseness(cell: number): number {
    const { scale, step, stretch } = this.#units;
    const { level, logSpread } = this.#cells;
    if (scale === "counts") return 2 / Math.abs(level[cell]);
    if (scale === "linear") return step * Math.exp(-(logSpread?.[cell] ?? 0));
    return step * stretch * Math.exp(-level[cell] / stretch);
  }

  #bearsTightCuts(): boolean {
    const places = this.#places;
    if (places.length < LEAST_FOR_TIGHT) return false;
    return !this.#units.step || 2 * places.filter((cell) => this.#coarseness(cell) < COARSE).length > places.length;
  }

  /**
   * Where signal begins on one side: where the noise's density has fallen to twice the share that lies far out there.
   */
  #cutOn(side: 1 | -1): number {
    const { table } = this.#form;
    let count = -CHANCE_COUNT;
    for (const r of this.#residuals) {
      if (side * r > 0 && side * (table[entryOf(r)] + table[entryOf(r) + 1] * r) > CUT.most) count++;
    }
    const density = clamp((2 * count) / this.#residuals.length, 0, 1);
    return clamp(Math.sqrt(-2 * Math.log(density)), CUT.least, CUT.most);
  }

  /** Where to cut the weights: tightly at `first`, and then by the last look. */
  cuts(tail: Tail, first: boolean): Cuts {
    const mayBeTight = this.#bearsTightCuts();
    const cutOn = (side: 1 | -1): number =>
      mayBeTight ? (first ? FIRST_CUT[this.#form.kind] : this.#cutOn(side)) : CUT.most;
    return { lower: tail === "upper" ? CUT.strays : cutOn(-1), upper: tail === "lower" ? CUT.strays : cutOn(1) };
  }
}
