// What a noise family supplies: its formulas, and nothing else.

/** Which way signal grows more likely. With `"any"` it may lie anywhere. */
export const TAILS = ["any", "upper", "lower", "both"] as const;
export type Tail = (typeof TAILS)[number];

/**
 * A distribution in logarithms, so that both tails keep their relative accuracy.
 * The functions are called only strictly inside `support`, as far out as ±1e300 and as near an edge as 1e-308.
 * They may give -Infinity where a value underflows, but never NaN.
 */
export interface Law {
  /** Names the law and its parameters, as `normal(mean=0, sd=1)`. */
  label: string;
  support: readonly [number, number];
  /** A rough median, strictly inside the support. */
  centre: number;
  /** A rough width of the bulk: the standard deviation, or the quartiles' distance over 1.35. */
  scale: number;
  logPdf(x: number): number;
  /** log P(X ≤ x). */
  logCdf(x: number): number;
  /** log P(X > x). */
  logSf(x: number): number;
  /**
   * For a law on the integers, 1. The functions then describe a smooth law that gives the discrete one when it is
   * rounded: its CDF at k + ½ is P(X ≤ k), and its support reaches half a step past the least and greatest value.
   */
  step?: number;
  /** Values where the density jumps or kinks. */
  breaks?: readonly number[];
  /** For a law estimated from a recording, the recording's length. */
  sampleSize?: number;
}
