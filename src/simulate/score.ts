import { fault } from "../check.js";

// Labels set beside the truth.

export interface Score {
  /** Values labelled signal. */
  calls: number;
  /** Noise labelled signal. */
  falseCalls: number;
  /** Signal labelled noise. */
  missed: number;
  /** The share of all labels that are wrong. */
  errorRate: number;
}

export function score(labels: ArrayLike<number>, truth: ArrayLike<number>): Score {
  if (labels.length !== truth.length) {
    throw fault(RangeError, "invalid-argument", `score: got ${labels.length} labels for ${truth.length} true ones`);
  }
  let [calls, falseCalls, missed] = [0, 0, 0];
  for (let i = 0; i < labels.length; i++) {
    if (labels[i]) calls++;
    if (labels[i] && !truth[i]) falseCalls++;
    if (!labels[i] && truth[i]) missed++;
  }
  return { calls, falseCalls, missed, errorRate: (falseCalls + missed) / Math.max(1, labels.length) };
}
