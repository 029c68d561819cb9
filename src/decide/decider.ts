// Stage 3. Every rule is one curve held under one level, so that labels, probabilities and regions always agree.
import { fault, show } from "../check.js";
import { type Noise, P_VALUE_RANGE, refuseNonPValues } from "../noise/noise.js";
import { checkValues, typeName, type Values } from "../values.js";
import { type Curve, evaluateCurve, type Interval, intervalsBelow, labelBelow, type PassInput } from "./curve.js";

type Output = Uint8Array | Float64Array;

function outputFor<Out extends Output>(
  where: string,
  Type: new (length: number) => Out,
  values: Values,
  out?: Out,
): Out {
  checkValues(where, values);
  if (out === undefined) return new Type(values.length);
  if (typeName(out) !== Type.name) {
    throw fault(
      TypeError,
      "invalid-argument",
      `${where}: out must be a ${Type.name}, got ${typeName(out) ?? show(out)}`,
    );
  }
  if (out.length !== values.length) {
    throw fault(RangeError, "invalid-argument", `${where}: out has length ${out.length}, for ${values.length} values`);
  }
  return out;
}

/** One measure of a fit: its lfdr, its q-value or its false-alarm rate. */
export class Decider {
  readonly #curve: Curve;
  readonly #pValues: boolean;
  #level = Number.NaN;
  #intervals: Interval[] = [];

  constructor(curve: Curve, noise: Noise) {
    this.#curve = curve;
    this.#pValues = noise.data.pValues === true;
  }

  /** Where the measure is at most `level`. Not to be changed. */
  intervals(level: number): readonly Interval[] {
    if (level !== this.#level) [this.#intervals, this.#level] = [intervalsBelow(this.#curve, level), level];
    return this.#intervals;
  }

  label(where: string, values: Values, level: number, given?: Uint8Array): Uint8Array {
    const out = outputFor(where, Uint8Array, values, given);
    labelBelow(this.#curve, level, this.intervals(level), this.#input(where, values), out);
    return out;
  }

  labelOne(x: number | null | undefined, level: number): boolean {
    if (typeof x !== "number" || (this.#pValues && !(x >= 0 && x <= 1)))
      return this.label("isSignal", [x], level)[0] === 1;
    const intervals = this.intervals(level);
    for (let i = 0; i < intervals.length; i++) if (x <= intervals[i].to) return x >= intervals[i].from;
    return false;
  }

  evaluate(where: string, values: Values, given?: Float64Array): Float64Array {
    const out = outputFor(where, Float64Array, values, given);
    evaluateCurve(this.#curve, this.#input(where, values), out);
    return out;
  }

  #input(where: string, values: Values): PassInput {
    if (!this.#pValues) return { where, values };
    return { where, values, guard: { range: P_VALUE_RANGE, refuse: () => refuseNonPValues(where, values, 1) } };
  }
}
