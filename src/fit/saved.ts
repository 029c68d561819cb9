// A fit and its warnings inside a saved model. docs/formats.md describes them.
import * as v from "valibot";
import type { Counts } from "../counts/counts.js";
import { TAILS } from "../noise/law.js";
import { cellCount, MOST_CELLS } from "../noise/layout.js";
import { ENDLESS_Z } from "../noise/noise.js";
import { noiseSchema, saveNoise } from "../noise/saved.js";
import {
  ascends,
  between,
  doubles,
  extended,
  finite,
  integer,
  list,
  positive,
  type Schema,
  saveNumbers,
} from "../schema.js";
import { ESTIMATORS } from "./estimators.js";
import type { Fit } from "./fitted.js";
import { CERTAIN } from "./pieces/ratio.js";
import type { Warning } from "./warnings.js";

/** A fit but for its counts, which are saved with the summary. */
export type SavedFit = Omit<Fit, "counts" | "components">;

const COLUMNS = ["cuts", "x", "z", "atom", "count", "noiseMass", "mass", "logRatio"] as const;

export function saveFit(fit: Fit): object {
  const { estimator, tail, bandwidth, stated, noiseShare, spread, total, tests } = fit;
  const { frame, inflation, shift, scale } = fit.correction ?? {};
  const correction = fit.correction && structuredClone({ frame, inflation, shift, scale });
  const pieces = Object.fromEntries(COLUMNS.map((name) => [name, saveNumbers(fit.pieces[name])]));
  const level = { stated: stated && saveNoise(stated), correction };
  return { estimator, tail, bandwidth, ...level, noiseShare, spread: [...spread], total, tests, pieces };
}

/** Whether version 1 of the format can hold this fit. */
export const fitsVersion1 = ({ tests, total, stated, correction }: Fit): boolean =>
  !(tests || total || stated || correction?.inflation);

/** Whether the pieces cover the counts' cells, with masses that sum to 1. */
export function coversAxis({ pieces: { cuts, x, z, logRatio, ...perPiece } }: SavedFit, counts: Counts): boolean {
  const sized =
    logRatio.length === 2 * (cuts.length - 1) &&
    Object.values(perPiece).every(({ length }) => length === cuts.length - 1);
  const whole = cuts[0] === 0 && cuts.at(-1) === cellCount(counts.noise.data.layout) && ascends(cuts, true);
  const edged = [x, z].every((edges) => edges.length === cuts.length && ascends(edges));
  const miss = (masses: Float64Array): number => Math.abs(masses.reduce((a, b) => a + b, 0) - 1);
  return sized && whole && edged && counts.count > 0 && miss(perPiece.mass) + miss(perPiece.noiseMass) < 1e-6;
}

export function fitSchema(): Schema<SavedFit> {
  const pieces = v.object({
    cuts: v.pipe(
      list(integer(0, MOST_CELLS), MOST_CELLS),
      v.transform((cuts): Uint16Array => new Uint16Array(cuts)),
    ),
    x: doubles(extended(), MOST_CELLS),
    z: doubles(between(-ENDLESS_Z, ENDLESS_Z), MOST_CELLS),
    atom: v.pipe(
      list(integer(0, 1), MOST_CELLS),
      v.transform((atom): Uint8Array => new Uint8Array(atom)),
    ),
    count: doubles(between(0, Number.MAX_SAFE_INTEGER), MOST_CELLS),
    noiseMass: doubles(between(0, 1 + 1e-6), MOST_CELLS),
    mass: doubles(between(0, 1 + 1e-6), MOST_CELLS),
    logRatio: doubles(between(-2 * CERTAIN, 2 * CERTAIN), 2 * MOST_CELLS),
  });
  const frame = v.optional(v.object({ centre: finite(), scale: positive() }));
  const inflation = v.optional(v.object({ lambda: positive(), side: v.picklist([-1, 1]) }));
  const size = between(0, Number.MAX_VALUE);
  return v.object({
    estimator: v.picklist(ESTIMATORS),
    tail: v.picklist(TAILS),
    bandwidth: v.optional(positive()),
    stated: v.optional(noiseSchema()),
    correction: v.optional(v.object({ frame, inflation, shift: finite(), scale: positive() })),
    noiseShare: between(0, 1),
    spread: v.tuple([size, size, size, size]),
    total: v.optional(positive()),
    tests: v.optional(positive()),
    pieces,
  });
}

export function warningsSchema(): Schema<Warning[]> {
  const remedy = v.object({ tail: v.optional(v.picklist(TAILS)), calibrate: v.optional(v.boolean()) });
  return v.array(v.object({ code: v.string(), message: v.string(), remedy: v.optional(remedy) }));
}
