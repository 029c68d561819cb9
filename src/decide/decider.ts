// Stage 3. Every rule is one curve held under one level, so that labels, probabilities and regions always agree.
import type { Fit } from "../fit/fitted.js";
import { type Curve, evaluateCurve, type Interval, intervalsBelow, labelBelow } from "./curve.js";
import { Densities } from "./densities.js";
import { curvesOf } from "./measures.js";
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

/** A measure's curve, and its intervals under the last level that was asked for. */
interface Measured {
  curve: Curve;
  level: number;
  intervals: Interval[];
}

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

  curve(measure: Measure): Curve {
    this.#measured[measure] ??= { curve: curvesOf([this.#fit], measure)[0], level: Number.NaN, intervals: [] };
    return this.#measured[measure].curve;
  }

  intervals(measure: Measure, level: number): readonly Interval[] {
    const known = this.#measured[measure];
    if (known?.level === level) return known.intervals;
    const curve = this.curve(measure);
    this.#measured[measure] = { curve, level, intervals: intervalsBelow(curve, level) };
    return this.#measured[measure].intervals;
  }

  label(input: PassInput, measure: Measure, level: number, out: Labels): void {
    labelBelow(this.curve(measure), level, this.intervals(measure, level), input, out);
  }

  evaluate(input: PassInput, measure: Measure, out: Probabilities): void {
    evaluateCurve(this.curve(measure), input, out);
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
