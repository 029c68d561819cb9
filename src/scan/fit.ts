// The ordinary fit, of z-scores.
import type { Summary } from "../counts/summary.js";
import { fit, type Model } from "../model/index.js";
import { normal } from "../noise/families/normal.js";
import type { Tail } from "../noise/law.js";
import type { Noise } from "../noise/noise.js";

let standard: Noise | undefined;

export function standardNormal(): Noise {
  standard ??= normal();
  return standard;
}

export function fitScores(summary: Summary, tail: Tail): Model {
  return fit(summary, { tail, calibrate: false });
}
