// Stage 3. Every rule is one curve held under one level, so that labels, probabilities and regions always agree.
import type { Fit } from "../fit/fitted.js";
import { type Recent, recent } from "../noise/recent.js";
import { type Curve, evaluateCurve, type Interval, intervalsBelow, labelBelow } from "./curve.js";
import { Densities } from "./densities.js";
import { curveOf } from "./measures.js";
import type { Labels, Probabilities } from "./output.js";
import type { PassInput } from "./pass.js";
import { type Regions, regionsOf } from "./regions.js";
import type { Measure } from "./rule.js";

export type Density = "noise" | "mixture" | "signal";

export interface Decider {
  label(input: PassInput, measure: Measure, level: number, out: Labels): void;
  evaluate(input: PassInput, measure: Measure, out: Probabilities): void;
  /** Where the measure is at most `level`. Not to be changed. */
  intervals(measure: Measure, level: number): readonly Interval[];
  regions(measure: Measure, level: number): Regions;
  density(which: Density, x: number): number;
}

/** What is known of one measure: its intervals under the last level that was asked for, and maybe its curve. */
interface Measured {
  level: number;
  intervals: Interval[];
  curve?: Curve;
}

/** A curve takes some kilobytes, and labels by one rule need only its intervals. So the latest few are kept here. */
const latest: Recent<Measured, Curve> = recent(8);

/** The decisions of one fit, which need the value alone. */
export class PlainDecider implements Decider {
  readonly #fit: Fit;
  #measured: Record<Measure, Measured | undefined> = { lfdr: undefined, fdr: undefined, falseAlarmRate: undefined };
  #population: number | undefined;
  #densities: Densities | undefined;

  constructor(fit: Fit) {
    this.#fit = fit;
  }

  /** The same decisions, with regions that count among this many values. */
  among(population: number): PlainDecider {
    const other = new PlainDecider(this.#fit);
    [other.#measured, other.#population] = [this.#measured, population];
    return other;
  }

  #known(measure: Measure): Measured {
    this.#measured[measure] ??= { level: Number.NaN, intervals: [], curve: undefined };
    return this.#measured[measure];
  }

  /** With `keeps`, the curve stays with the model from now on. */
  #curve(measure: Measure, keeps: boolean): Curve {
    const known = this.#known(measure);
    const curve = known.curve ?? latest(known, () => curveOf(this.#fit, measure));
    if (keeps) known.curve = curve;
    return curve;
  }

  intervals(measure: Measure, level: number): readonly Interval[] {
    const known = this.#known(measure);
    if (known.level !== level) {
      known.intervals = intervalsBelow(this.#curve(measure, !Number.isNaN(known.level)), level);
      known.level = level;
    }
    return known.intervals;
  }

  label(input: PassInput, measure: Measure, level: number, out: Labels): void {
    labelBelow(() => this.#curve(measure, true), level, this.intervals(measure, level), input, out);
  }

  evaluate(input: PassInput, measure: Measure, out: Probabilities): void {
    evaluateCurve(this.#curve(measure, true), input, out);
  }

  regions(measure: Measure, level: number): Regions {
    return regionsOf(this.intervals(measure, level), this.#fit, this.#population);
  }

  density(which: Density, x: number): number {
    this.#densities ??= new Densities(this.#fit, (at) => lfdrAt(this, at));
    return this.#densities[which](x);
  }
}

export function lfdrAt(decider: Decider, x: number): number {
  const out = new Float64Array(1);
  decider.evaluate({ where: "density", values: [x] }, "lfdr", out);
  return out[0];
}
