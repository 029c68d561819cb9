// A noise model as plain data. Merging, saving and fitting need nothing else, so they need no family's formulas.
import { fault, show, ValueError } from "../check.js";
import type { Values } from "../values.js";
import { findValue } from "../wasm/chunks.js";
import { upperTail } from "../wasm/normal.js";
import { chooseLayout } from "./choose-layout.js";
import { type Edges, ENDLESS_Z, edgesOf } from "./edges.js";
import type { Law } from "./law.js";
import type { Layout } from "./layout.js";
import { type Recent, recent } from "./recent.js";
import { LOG_ROOT_2PI, logSlopeAt, tabulate, valueAt, type ZMap, zAt } from "./z-map.js";

/** @internal */
export { type Edges, ENDLESS_Z };

/** @internal */
export interface NoiseData {
  label: string;
  map: ZMap;
  layout: Layout;
  step?: number;
  sampleSize?: number;
  /** Whether the values are p-values: signal is low, and nothing may lie outside 0 to 1. */
  pValues?: boolean;
  /** Set, in place of `pValues`, for p-values given as −log10 p: signal is high, and nothing may lie below 0. */
  minusLog10?: true;
}

/** Arithmetic can leave a p-value a hair outside its range: a few steps of a double below, or of a float above. */
export const P_VALUE_RANGE: readonly [number, number] = [-1e-15, 1 + 1e-6];
const MINUS_LOG10_RANGE: readonly [number, number] = [-Math.log10(P_VALUE_RANGE[1]), Infinity];

/** What the noise looks like. Make one with `normal`, `pValues`, `sampled`, `custom` or another family. */
export class Noise {
  /** The law and its parameters, as `normal(mean=0, sd=1)`. */
  readonly label: string;
  readonly support: readonly [number, number];
  /** @internal */
  readonly data: NoiseData;

  /** @internal */
  constructor(data: NoiseData) {
    this.label = data.label;
    this.support = data.map.support;
    this.data = data;
  }

  /** The noise's own z-score of x: Φ⁻¹(F0(x)). */
  z(x: number): number {
    return zAt(this.data.map, x);
  }

  /** The value whose z-score is z. */
  fromZ(z: number): number {
    return valueAt(this.data.map, z);
  }

  /** P(X ≤ x). */
  cdf(x: number): number {
    const { step } = this.data;
    return upperTail(-this.z(step ? (Math.floor(x / step) + 0.5) * step : x));
  }

  /** The density. For a law on the integers, that of the smooth law which rounds to it. */
  pdf(x: number): number {
    const z = this.z(x);
    return Math.abs(z) > ENDLESS_Z ? 0 : Math.exp(logSlopeAt(this.data.map, x) - 0.5 * z * z - LOG_ROOT_2PI);
  }

  /** @internal */
  get edges(): Edges {
    return edgesOf(this.data);
  }
}

/** @internal */
export function noiseFromLaw(law: Law, traits?: Pick<NoiseData, "pValues" | "minusLog10">): Noise {
  const map = tabulate(law);
  const { label, step, sampleSize } = law;
  return new Noise({ label, map, layout: chooseLayout(law, map), step, sampleSize, ...traits });
}

/** @internal The noise of this label, made only if it is not among the latest. A noise model never changes. */
export const remembered: Recent<string, Noise> = recent(16);

export function checkNoise(where: string, noise: unknown): asserts noise is Noise {
  if (noise instanceof Noise) return;
  throw fault(
    TypeError,
    "invalid-argument",
    `${where}: noise must be a noise model such as normal({ mean: 0, sd: 1 }), got ${show(noise)}`,
  );
}

/** @internal The closed range that values must lie in, if there is one. `refuseOutside` names a value that does not. */
export function allowedRange({ pValues, minusLog10, map }: NoiseData): readonly [number, number] | undefined {
  if (minusLog10) return MINUS_LOG10_RANGE;
  return pValues ? [P_VALUE_RANGE[0], map.support[1] * P_VALUE_RANGE[1]] : undefined;
}

/** @internal Throws for the first value outside `allowedRange`, leaving out those of weight 0. */
export function refuseOutside(where: string, values: Values, noise: NoiseData, weights?: Values): void {
  if (noise.pValues) refuseNonPValues(where, values, noise.map.support[1], weights);
  const bad = noise.minusLog10 ? firstOutside(where, values, MINUS_LOG10_RANGE, weights) : -1;
  if (bad < 0) return;
  throw new ValueError(
    where,
    bad,
    `${values[bad]} is not a −log10 p: it must be 0 or more; change the sign of log10 p`,
  );
}

function firstOutside(where: string, values: Values, range: readonly [number, number], weights?: Values): number {
  return findValue(where, values, (x, i) => (x < range[0] || x > range[1]) && !(weights && Number(weights[i]) === 0));
}

/** Throws for the first value that is no p-value, or that is above the cut-off `max`. */
export function refuseNonPValues(where: string, values: Values, max: number, weights?: Values): void {
  const bad = firstOutside(where, values, [P_VALUE_RANGE[0], max * P_VALUE_RANGE[1]], weights);
  if (bad < 0) return;
  const value = Number(values[bad]);
  if (value > 0 && value <= P_VALUE_RANGE[1]) {
    throw new ValueError(where, bad, `${value} is above the stated cut-off, ${max}`);
  }
  const mayBeLogs = firstOutside(where, values, MINUS_LOG10_RANGE, weights) < 0;
  const advice = mayBeLogs ? "; for −log10 p the noise is minusLog10P(), or minus-log10-p" : "";
  throw new ValueError(where, bad, `${value} is not a p-value: it must lie from 0 to 1${advice}`);
}
