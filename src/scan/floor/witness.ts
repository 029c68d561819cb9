// Single cells against the floor as it stands: their likelihood, and a sample that shows how the estimate is going.
import { Summary } from "../../counts/summary.js";
import type { Tail } from "../../noise/law.js";
import { clamp } from "../../numeric.js";
import { countOf, type Units } from "../cells/units.js";
import { fitScores, standardNormal } from "../fit.js";
import { entryOf, type Form } from "../form.js";
import { GOLDEN, placesIn } from "../statistics.js";
import type { Cells } from "./medians.js";
import type { Cuts } from "./pulls.js";

const SAMPLE = 4096;
/** Where signal may lie, weights are cut at this lfdr, within these z. Elsewhere only strays are cut. */
const CUT = { lfdr: 0.88, least: 1.5, most: 3, strays: 4.5 };
/** The first cut is tight, since dense signal lifts the medians. A spread needs more of the law to be told from a level. */
const FIRST_CUT = { gain: 1.3, offset: 1.8, rate: 1.8 };
/** Values that are rounded more coarsely than this, in residuals, can bear no tight cut. */
const COARSE = 0.35;
/** Beyond this, a residual's changes say nothing of the floor under the noise. */
const FAR = 3;
/** Signal's density against the noise's peak, and the residual at which it has halved. */
const SIGNAL = { height: 0.004, width: 4 };
const LEAST_RATE = 1e-3;

export class Witness {
  readonly #cells: Cells;
  readonly #form: Form;
  readonly #units: Units;
  readonly #places: number[];
  readonly #residuals: Float64Array;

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
    const { table } = this.#form;
    const entry = entryOf(r);
    const z = table[entry] + table[entry + 1] * r;
    return (
      Math.log(Math.exp(-0.5 * z * z) * table[entry + 1] + SIGNAL.height / (1 + (r / SIGNAL.width) ** 2)) - logSpread
    );
  }

  /** Takes the sample's residuals anew, and returns the root mean square of their changes. */
  look(): number {
    const { level, logSpread } = this.#cells;
    let squares = 0;
    for (let k = 0; k < this.#places.length; k++) {
      const cell = this.#places[k];
      const r = this.#residual(cell, level[cell], logSpread ? logSpread[cell] : 0);
      squares += (clamp(r, -FAR, FAR) - clamp(this.#residuals[k], -FAR, FAR)) ** 2 || 0;
      this.#residuals[k] = r;
    }
    return Math.sqrt(squares / Math.max(1, this.#places.length));
  }

  /** The width of the residuals that round to a cell's value. */
  #coarseness(cell: number): number {
    const { scale, step, stretch } = this.#units;
    const { level, logSpread } = this.#cells;
    if (!step) return 0;
    if (scale === "counts") return 2 / level[cell];
    return scale === "linear"
      ? step * Math.exp(-(logSpread?.[cell] ?? 0))
      : step * stretch * Math.exp(-level[cell] / stretch);
  }

  /** Where to cut the weights: tightly at `first`, and then where the last look shows signal to begin. */
  cuts(tail: Tail, first: boolean): Cuts {
    const { table, kind } = this.#form;
    const both = (cut: number): Cuts => ({
      lower: tail === "upper" ? CUT.strays : cut,
      upper: tail === "lower" ? CUT.strays : cut,
    });
    const scores = new Float64Array(this.#places.length);
    let count = 0;
    for (let k = 0; k < scores.length; k++) {
      const width = this.#coarseness(this.#places[k]);
      const r = this.#residuals[k] + width * (((k * GOLDEN) % 1) - 0.5);
      if (Math.abs(width) < COARSE && !Number.isNaN(r)) scores[count++] = table[entryOf(r)] + table[entryOf(r) + 1] * r;
    }
    const cuts = both(CUT.most);
    if (count <= scores.length / 2) return cuts;
    if (first) return both(FIRST_CUT[kind]);
    const model = fitScores(new Summary(standardNormal()).add(scores.subarray(0, count)), tail);
    for (const { from, to } of model.regions({ lfdr: CUT.lfdr }).intervals) {
      if (from === -Infinity && to < 0) cuts.lower = clamp(-to, CUT.least, cuts.lower);
      if (to === Infinity && from > 0) cuts.upper = clamp(from, CUT.least, cuts.upper);
    }
    return cuts;
  }
}
