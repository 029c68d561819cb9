// A fitted model, and every question that it answers.

import { checkNumber, checkOptions, type Domain, PROBABILITY } from "../check.js";
import { evidenceCount } from "../counts/counts.js";
import type { Summary } from "../counts/summary.js";
import { Decider } from "../decide/decider.js";
import { Densities, dataEdges } from "../decide/densities.js";
import { curvesOf } from "../decide/measures.js";
import { type Regions, regionsOf } from "../decide/regions.js";
import { BAYES_LFDR, type Measure, RULE_OPTIONS, type Rule, readRule } from "../decide/rule.js";
import type { Calibration } from "../fit/calibration/correction.js";
import type { Estimator } from "../fit/estimators.js";
import { calibrationIn } from "../fit/fitted.js";
import { intervalOf } from "../fit/share/interval.js";
import { lagFor, shareCurve } from "../fit/share/share.js";
import type { ShareCurve } from "../fit/share/tracer.js";
import type { Warning } from "../fit/warnings.js";
import type { Tail } from "../noise/law.js";
import { ENDLESS_Z, type Noise } from "../noise/noise.js";
import type { Values } from "../values.js";
import { openModel, saveModel } from "./saved.js";
import type { ModelState } from "./state.js";

/** The fitted values in uneven bins that respect rounding. `edges` and `z` have one entry more than the rest. */
export interface Histogram {
  edges: Float64Array;
  z: Float64Array;
  count: Float64Array;
  /** The probability of each bin under f0 and under f̂. */
  noiseMass: Float64Array;
  mass: Float64Array;
}

const CLASSIFY_OPTIONS = [...RULE_OPTIONS, "out"];
const ANY_NUMBER: Domain = { words: "a number", holds: () => true };
const LEVEL: Domain = { words: "between 0 and 1", holds: (v) => v > 0 && v < 1 };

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
  /** The noise's fitted shift and scale in its own z units, if its level was corrected or `calibrate` is true. */
  readonly calibration: Calibration | undefined;

  readonly #state: ModelState;
  readonly #deciders: Record<Measure, Decider | undefined> = {
    lfdr: undefined,
    fdr: undefined,
    falseAlarmRate: undefined,
  };
  #densities: Densities | undefined;

  /** @internal */
  constructor(state: ModelState) {
    const { fit } = state;
    this.noiseShare = fit.noiseShare;
    this.count = state.summary.count;
    this.missing = state.summary.missing;
    this.warnings = state.warnings.map((warning) => structuredClone(warning));
    this.noise = fit.stated ?? state.summary.noise;
    this.estimator = fit.estimator;
    this.tail = fit.tail;
    this.bandwidth = fit.bandwidth;
    this.calibration = calibrationIn(fit);
    this.#state = state;
  }

  /** A copy of the summary that was fitted. */
  get summary(): Summary {
    return this.#state.summary.clone();
  }

  /** A confidence interval for the noise share. */
  noiseShareInterval(level = 0.95): [number, number] {
    return intervalOf(this.#state.fit.spread, checkNumber("noiseShareInterval", "level", level, LEVEL));
  }

  /** 1 for each value that is signal, and 0 for noise and for a missing value. */
  classify(values: Values, options: Rule & { out?: Uint8Array } = {}): Uint8Array {
    const [measure, level] = readRule("classify", options, CLASSIFY_OPTIONS);
    return this.#decider(measure).label("classify", values, level, options.out);
  }

  /** The probability that each value is noise; NaN for a missing one. */
  lfdr(values: Values, options: { out?: Float64Array } = {}): Float64Array {
    checkOptions("lfdr", options, ["out"]);
    return this.#decider("lfdr").evaluate("lfdr", values, options.out);
  }

  /** For each value, the least false discovery rate at which it is called; NaN for a missing one. */
  qValues(values: Values, options: { out?: Float64Array } = {}): Float64Array {
    checkOptions("qValues", options, ["out"]);
    return this.#decider("fdr").evaluate("qValues", values, options.out);
  }

  isSignal(x: number | null | undefined, rule?: Rule): boolean {
    if (rule === undefined) return (this.#deciders.lfdr ?? this.#decider("lfdr")).labelOne(x, BAYES_LFDR);
    const [measure, level] = readRule("isSignal", rule);
    return this.#decider(measure).labelOne(x, level);
  }

  /** Where a rule calls signal, and what it is expected to get wrong. */
  regions(rule: Rule = {}): Regions {
    const [measure, level] = readRule("regions", rule);
    return regionsOf(this.#decider(measure).intervals(level), this.#state.fit);
  }

  /** f̂ at x, in data units. */
  density(x: number): number {
    return this.#density().mixture(checkNumber("density", "x", x, ANY_NUMBER));
  }

  /** f0 at x, with the calibration if there is one. */
  noiseDensity(x: number): number {
    return this.#density().noise(checkNumber("noiseDensity", "x", x, ANY_NUMBER));
  }

  /** f̂1 at x: (f̂ − p̂·f0)⁺, scaled to integrate to 1. It is 0 everywhere if p̂ is 1. */
  signalDensity(x: number): number {
    return this.#density().signal(checkNumber("signalDensity", "x", x, ANY_NUMBER));
  }

  /** S(p), its finite differences and its curvature, at 501 shares: by default from 0 to 1. */
  shareCurve(range: { from?: number; to?: number } = {}): ShareCurve {
    checkOptions("shareCurve", range, ["from", "to"]);
    const from = checkNumber("shareCurve", "from", range.from ?? 0, PROBABILITY);
    const to = checkNumber("shareCurve", "to", range.to ?? 1, {
      words: `above ${from}, up to 2`,
      holds: (v) => v > from && v <= 2,
    });
    return shareCurve(
      this.#state.fit.pieces,
      lagFor(this.estimator === "mixture", evidenceCount(this.#state.summary)),
      from,
      to,
    );
  }

  histogram(): Histogram {
    const { z, count, noiseMass, mass } = this.#state.fit.pieces;
    return {
      edges: dataEdges(this.#state.fit),
      z: z.map((value) => (Math.abs(value) < ENDLESS_Z ? value : value * Infinity)),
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

  #decider(measure: Measure): Decider {
    this.#deciders[measure] ??= new Decider(curvesOf([this.#state.fit], measure)[0], this.noise);
    return this.#deciders[measure];
  }

  #density(): Densities {
    this.#densities ??= new Densities(this.#state.fit, (x) => this.lfdr([x])[0]);
    return this.#densities;
  }
}
