// Stage 3: a fitted model, and every question that it answers.
import type { Calibration } from "../axis/axis.js";
import { checkNumber, checkOptions, PROBABILITY, show } from "../check.js";
import { isFar } from "../density/piece.js";
import type { Tail } from "../noise/law.js";
import { type Noise, P_VALUE_RANGE, refuseNonPValues } from "../noise/noise.js";
import { clamp, countAtMost } from "../numeric.js";
import { intervalOf } from "../share/interval.js";
import { lagFor, shareCurve } from "../share/share.js";
import type { Summary } from "../summary/summary.js";
import { type Curve, evaluateCurve, type Input, type Interval, intervalsBelow, labelBelow } from "../wasm/curve.js";
import type { ShareCurve } from "../wasm/share.js";
import { checkValues, typeName, type Values } from "../wasm/values.js";
import { logFalseAlarmRates, logLfdr, logQValues } from "./curves.js";
import { type Regions, regionsOf } from "./regions.js";
import { type Measure, type Rule, readRule } from "./rule.js";
import { openModel, saveModel } from "./saved.js";
import type { Estimator, ModelState } from "./state.js";
import type { Warning } from "./warnings.js";

/** The fitted values in uneven bins that respect rounding. `edges` and `z` have one entry more than the rest. */
export interface Histogram {
  edges: Float64Array;
  z: Float64Array;
  count: Float64Array;
  /** The probability of each bin under f0 and under f̂. */
  noiseMass: Float64Array;
  mass: Float64Array;
}

function outputFor<Out extends Uint8Array | Float64Array>(
  where: string,
  Type: new (length: number) => Out,
  values: Values,
  out?: Out,
): Out {
  checkValues(where, values);
  if (out === undefined) return new Type(values.length);
  if (typeName(out) !== Type.name)
    throw new TypeError(`${where}: out must be a ${Type.name}, got ${typeName(out) ?? show(out)}`);
  if (out.length !== values.length)
    throw new RangeError(`${where}: out has length ${out.length}, for ${values.length} values`);
  return out;
}

/** What `fit` returns. Its answers hold for new values as for the fitted ones. */
export class Model {
  /** p̂, the estimated share of the values that is noise. */
  readonly noiseShare: number;
  /** The values fitted, and those left out as missing. */
  readonly count: number;
  readonly missing: number;
  readonly warnings: readonly Warning[];
  readonly noise: Noise;
  readonly estimator: Estimator;
  readonly tail: Tail;
  /** The bandwidth of a `"fixed"` or `"variable"` estimate, in noise z units. */
  readonly bandwidth: number | undefined;
  /** The noise's fitted shift and scale in its own z units, if `calibrate` was set. */
  readonly calibration: Calibration | undefined;

  readonly #state: ModelState;
  readonly #curves: Partial<Record<Measure, Curve>> = {};
  #decided: { measure: Measure; level: number; intervals: Interval[] } | undefined;

  /** @internal */
  constructor(state: ModelState) {
    this.noiseShare = state.noiseShare;
    this.count = state.summary.count;
    this.missing = state.summary.missing;
    this.warnings = state.warnings;
    this.noise = state.summary.noise;
    this.estimator = state.estimator;
    this.tail = state.tail;
    this.bandwidth = state.bandwidth;
    this.calibration = state.calibration;
    this.#state = state;
  }

  /** A copy of the summary that was fitted. */
  get summary(): Summary {
    return this.#state.summary.clone();
  }

  /** A confidence interval for the noise share. */
  noiseShareInterval(level = 0.95): [number, number] {
    checkNumber("noiseShareInterval", "level", level, { words: "between 0 and 1", holds: (v) => v > 0 && v < 1 });
    return intervalOf(this.#state.spread, level);
  }

  /** 1 for each value that is signal, and 0 for noise and for a missing value. */
  classify(values: Values, options: Rule & { out?: Uint8Array } = {}): Uint8Array {
    const [measure, level] = readRule("classify", options, ["out"]);
    const out = outputFor("classify", Uint8Array, values, options.out);
    labelBelow(this.#curve(measure), level, this.#intervals(measure, level), this.#input("classify", values), out);
    return out;
  }

  /** The probability that each value is noise; NaN for a missing one. */
  lfdr(values: Values, options: { out?: Float64Array } = {}): Float64Array {
    return this.#evaluate("lfdr", "lfdr", values, options);
  }

  /** For each value, the least false discovery rate at which it is called; NaN for a missing one. */
  qValues(values: Values, options: { out?: Float64Array } = {}): Float64Array {
    return this.#evaluate("qValues", "fdr", values, options);
  }

  isSignal(x: number | null | undefined, rule?: Rule): boolean {
    const intervals = rule === undefined ? this.#intervals(...BAYES) : this.#intervals(...readRule("isSignal", rule));
    if (typeof x !== "number" || (this.noise.data.pValues && !(x >= 0 && x <= 1)))
      return this.classify([x], rule)[0] === 1;
    for (const { from, to } of intervals) if (x <= to) return x >= from;
    return false;
  }

  regions(rule: Rule = {}): Regions {
    const intervals = this.#intervals(...readRule("regions", rule));
    return regionsOf(intervals, this.#state.pieces, this.noise.grid.x, this.noiseShare, this.count);
  }

  /** f0 at x, in data units, with the calibration if there is one. */
  noiseDensity(x: number): number {
    if (typeof x !== "number") throw new TypeError(`density: x must be a number, got ${show(x)}`);
    return this.noise.densityOf(x, this.calibration?.shift ?? 0, this.calibration?.scale ?? 1);
  }

  /** f̂ at x, in data units. */
  density(x: number): number {
    const noise = this.noiseDensity(x);
    if (!Number.isFinite(x)) return noise;
    const { pieces } = this.#state;
    const j = countAtMost(pieces.x, x) - 1;
    if (isFar(pieces.z, j) || !noise) {
      const [from, to] = this.#extent(j);
      return !isFar(pieces.z, j) || x < from || x > to || from === to ? 0 : pieces.mass[j] / (to - from);
    }
    // Through lfdr where that is not capped, so that f̂/f0 crosses 2p̂ exactly where the labels change.
    const lfdr = pieces.atom[j] ? 1 : this.lfdr([x])[0];
    if (lfdr > 0 && lfdr < 1) return (this.noiseShare * noise) / lfdr;
    const part = clamp((x - pieces.x[j]) / (pieces.x[j + 1] - pieces.x[j]) || 0, 0, 1);
    return Math.exp((1 - part) * pieces.logRatio[2 * j] + part * pieces.logRatio[2 * j + 1] + Math.log(noise));
  }

  /** f̂1 at x: (f̂ − p̂·f0)⁺, scaled to integrate to 1. It is 0 everywhere if p̂ is 1. */
  signalDensity(x: number): number {
    const excess = Math.max(0, this.density(x) - this.noiseShare * this.noiseDensity(x));
    const { mass, noiseMass } = this.#state.pieces;
    this.#signalMass ??= mass.reduce((sum, f, j) => sum + Math.max(0, f - this.noiseShare * noiseMass[j]), 0);
    return this.noiseShare < 1 && this.#signalMass > 0 ? excess / this.#signalMass : 0 * excess;
  }
  #signalMass: number | undefined;

  /** S(p), its finite differences and its curvature, at 501 shares: by default from 0 to 1. */
  shareCurve(range: { from?: number; to?: number } = {}): ShareCurve {
    checkOptions("shareCurve", range, ["from", "to"]);
    const from = checkNumber("shareCurve", "from", range.from ?? 0, PROBABILITY);
    const to = checkNumber("shareCurve", "to", range.to ?? 1, {
      words: `above ${from}, up to 2`,
      holds: (v) => v > from && v <= 2,
    });
    return shareCurve(this.#state.pieces, lagFor(this.estimator === "mixture", this.#worth()), from, to);
  }

  histogram(): Histogram {
    const { x, z, count, noiseMass, mass } = this.#state.pieces;
    const edges = x.slice();
    [edges[0], edges[count.length]] = [this.#extent(0)[0], this.#extent(count.length - 1)[1]];
    return {
      edges,
      z: z.map((value) => (Math.abs(value) < 1e6 ? value : value * Infinity)),
      count: count.slice(),
      noiseMass: noiseMass.slice(),
      mass: mass.slice(),
    };
  }

  toJSON(): object {
    return saveModel(this.#state);
  }

  /** Opens what `JSON.stringify(model)` wrote, as text or parsed. */
  static fromJSON(json: unknown): Model {
    return new Model(openModel("Model.fromJSON", json));
  }

  /** Piece j in data units. An outer piece that holds values ends where they do. */
  #extent(j: number): [number, number] {
    const {
      pieces: { x, count },
      summary,
    } = this.#state;
    const { min, max } = summary.occupied;
    return [j === 0 && count[j] ? min[0] : x[j], j === count.length - 1 && count[j] ? max[max.length - 1] : x[j + 1]];
  }

  #worth(): number {
    const { sampleSize } = this.noise.data;
    return sampleSize ? (this.count * sampleSize) / (this.count + sampleSize) : this.count;
  }

  #curve(measure: Measure): Curve {
    const { pieces, noiseShare, tail } = this.#state;
    const ends = (): Float64Array => {
      if (measure === "lfdr") return logLfdr(pieces, noiseShare);
      if (measure === "fdr") return logQValues(pieces, noiseShare);
      return logFalseAlarmRates(pieces, noiseShare, tail, this.#worth());
    };
    this.#curves[measure] ??= { layout: this.noise.data.layout, cuts: pieces.cuts, ends: ends() };
    return this.#curves[measure];
  }

  #intervals(measure: Measure, level: number): Interval[] {
    if (this.#decided?.measure !== measure || this.#decided.level !== level) {
      this.#decided = { measure, level, intervals: intervalsBelow(this.#curve(measure), level) };
    }
    return this.#decided.intervals;
  }

  #input(where: string, values: Values): Input {
    const guard = this.noise.data.pValues
      ? { range: P_VALUE_RANGE, refuse: () => refuseNonPValues(where, values, 1) }
      : undefined;
    return { where, values, guard };
  }

  #evaluate(where: string, measure: Measure, values: Values, options: { out?: Float64Array }): Float64Array {
    checkOptions(where, options, ["out"]);
    const out = outputFor(where, Float64Array, values, options.out);
    evaluateCurve(this.#curve(measure), this.#input(where, values), out);
    return out;
  }
}

const BAYES = readRule("", {});
