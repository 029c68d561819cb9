// The questions about values that a model answers, as a whole or at one side value.
import { checkNumber, checkOptions, type Domain, fault } from "../check.js";
import { commonKind, readSide, type SideKind, type SideValue, type SideValues } from "../counts/strata/side.js";
import type { Decider } from "../decide/decider.js";
import {
  LABELS,
  type Labels,
  type NewLabels,
  type NewProbabilities,
  PROBABILITIES,
  type Probabilities,
  written,
} from "../decide/output.js";
import type { PassInput } from "../decide/pass.js";
import type { Regions } from "../decide/regions.js";
import { BAYES_LFDR, type Measure, RULE_OPTIONS, type Rule, readRule } from "../decide/rule.js";
import { allowedRange, type NoiseData, P_VALUE_RANGE, refuseNonPValues, refuseOutside } from "../noise/noise.js";
import { readValues, type ValuesLike } from "../values.js";

export interface PassOptions<Out> {
  /** The array to fill, in place of a new one. */
  out?: Out;
  /** Each value's side value. A model that was fitted with `by` needs it. */
  by?: SideValues;
}

const PASS_OPTIONS = ["out", "by"];
const CLASSIFY_OPTIONS = [...RULE_OPTIONS, ...PASS_OPTIONS];
const IS_SIGNAL_OPTIONS = [...RULE_OPTIONS, "by"];
const ANY_NUMBER: Domain = { words: "a number", holds: () => true };

export class Answers {
  readonly #decider: Decider;
  readonly #noise: NoiseData;
  /** New p-values may lie above the cut-off of the fitted ones. */
  readonly #range: readonly [number, number] | undefined;
  readonly #side: { kind: SideKind | undefined } | undefined;

  /** @internal With `side`, every value must come with a side value. */
  constructor(decider: Decider, noise: NoiseData, side?: { kind: SideKind | undefined }) {
    this.#decider = decider;
    this.#noise = noise;
    this.#range = noise.pValues ? P_VALUE_RANGE : allowedRange(noise);
    this.#side = side;
  }

  /** 1 for each value that is signal, and 0 for noise and for a missing value. */
  classify<Out extends Labels = NewLabels>(values: ValuesLike, options: Rule & PassOptions<Out> = {}): NoInfer<Out> {
    const [measure, level] = readRule("classify", options, CLASSIFY_OPTIONS);
    return this.#label(this.#input("classify", values, options.by), measure, level, options.out) as Out;
  }

  /** The probability that each value is noise; NaN for a missing one. */
  lfdr<Out extends Probabilities = NewProbabilities>(values: ValuesLike, options: PassOptions<Out> = {}): NoInfer<Out> {
    return this.#evaluate("lfdr", "lfdr", values, options) as Out;
  }

  /** For each value, the least false discovery rate at which it is called; NaN for a missing one. */
  qValues<Out extends Probabilities = NewProbabilities>(
    values: ValuesLike,
    options: PassOptions<Out> = {},
  ): NoInfer<Out> {
    return this.#evaluate("qValues", "fdr", values, options) as Out;
  }

  isSignal(x: number | null | undefined, options?: Rule & { by?: SideValue }): boolean {
    let measure: Measure = "lfdr";
    let level: number = BAYES_LFDR;
    if (options !== undefined) [measure, level] = readRule("isSignal", options, IS_SIGNAL_OPTIONS);
    const range = this.#range;
    if (
      typeof x !== "number" ||
      this.#side ||
      options?.by !== undefined ||
      (range && !(x >= range[0] && x <= range[1]))
    ) {
      const by = options && "by" in options && (this.#side || options.by !== undefined) ? [options.by] : undefined;
      return this.#label(this.#input("isSignal", [x], by), measure, level)[0] === 1;
    }
    const intervals = this.#decider.intervals(measure, level);
    for (let i = 0; i < intervals.length; i++) if (x <= intervals[i].to) return x >= intervals[i].from;
    return false;
  }

  /** Where a rule calls signal, and what it is expected to get wrong. */
  regions(rule: Rule = {}): Regions {
    return this.#decider.regions(...readRule("regions", rule));
  }

  /** f̂ at x, in data units. */
  density(x: number): number {
    return this.#decider.density("mixture", checkNumber("density", "x", x, ANY_NUMBER));
  }

  /** f0 at x, with the calibration if there is one. */
  noiseDensity(x: number): number {
    return this.#decider.density("noise", checkNumber("noiseDensity", "x", x, ANY_NUMBER));
  }

  /** f̂1 at x: (f̂ − p̂·f0)⁺, scaled to integrate to 1. It is 0 everywhere if p̂ is 1. */
  signalDensity(x: number): number {
    return this.#decider.density("signal", checkNumber("signalDensity", "x", x, ANY_NUMBER));
  }

  #label(input: PassInput, measure: Measure, level: number, given?: Labels): Labels {
    return written(LABELS, input, given, (out) => this.#decider.label(input, measure, level, out));
  }

  #evaluate(where: string, measure: Measure, values: ValuesLike, options: PassOptions<Probabilities>): Probabilities {
    checkOptions(where, options, PASS_OPTIONS);
    const input = this.#input(where, values, options.by);
    return written(PROBABILITIES, input, options.out, (out) => this.#decider.evaluate(input, measure, out));
  }

  #input(where: string, given: unknown, by: unknown): PassInput {
    const values = readValues(where, given);
    if ((by === undefined) !== (this.#side === undefined)) {
      const cause = this.#side
        ? "the model was fitted with a side variable, so give by with the values, or use model.at(c)"
        : "by does not apply: this model was fitted without a side variable, or is already at one value of it";
      throw fault(TypeError, "invalid-argument", `${where}: ${cause}`);
    }
    const side = this.#side && readSide(where, by, values.length);
    commonKind(where, this.#side?.kind, side?.kind);
    const [noise, range] = [this.#noise, this.#range];
    const refuse = (): void =>
      noise.pValues ? refuseNonPValues(where, values, 1) : refuseOutside(where, values, noise);
    return { where, values, side, guard: range && { range, refuse } };
  }
}
