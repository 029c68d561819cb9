// A model as JSON. docs/formats.md describes it.
import * as v from "valibot";
import { Summary } from "../counts/summary.js";
import { ESTIMATORS } from "../fit/estimators.js";
import { CERTAIN } from "../fit/pieces/ratio.js";
import { TAILS } from "../noise/law.js";
import { cellCount, MOST_CELLS } from "../noise/layout.js";
import { ENDLESS_Z } from "../noise/noise.js";
import {
  ascends,
  between,
  doubles,
  extended,
  finite,
  integer,
  parseSaved,
  positive,
  saveNumbers,
  VERSION,
} from "../schema.js";
import type { ModelState } from "./state.js";

const FORMAT = "nullsift-model";

export function saveModel({ summary, pieces, ...rest }: ModelState): object {
  const columns = Object.fromEntries(Object.entries(pieces).map(([name, column]) => [name, saveNumbers(column)]));
  return { format: FORMAT, version: VERSION, ...structuredClone(rest), pieces: columns, summary: summary.toJSON() };
}

function coversAxis({ summary, pieces: { cuts, x, z, logRatio, ...perPiece } }: ModelState): boolean {
  const sized =
    logRatio.length === 2 * (cuts.length - 1) &&
    Object.values(perPiece).every(({ length }) => length === cuts.length - 1);
  const whole = cuts[0] === 0 && cuts.at(-1) === cellCount(summary.noise.data.layout) && ascends(cuts, true);
  const edged = [x, z].every((edges) => edges.length === cuts.length && ascends(edges));
  const sum = (masses: Float64Array): number => masses.reduce((a, b) => a + b, 0);
  return (
    sized &&
    whole &&
    edged &&
    summary.count > 0 &&
    Math.abs(sum(perPiece.mass) - 1) + Math.abs(sum(perPiece.noiseMass) - 1) < 1e-6
  );
}

export function openModel(where: string, json: unknown): ModelState {
  const pieces = v.object({
    cuts: doubles(integer(0, MOST_CELLS), MOST_CELLS),
    x: doubles(extended(), MOST_CELLS),
    z: doubles(between(-ENDLESS_Z, ENDLESS_Z), MOST_CELLS),
    atom: doubles(integer(0, 1), MOST_CELLS),
    count: doubles(between(0, Number.MAX_SAFE_INTEGER), MOST_CELLS),
    noiseMass: doubles(between(0, 1 + 1e-6), MOST_CELLS),
    mass: doubles(between(0, 1 + 1e-6), MOST_CELLS),
    logRatio: doubles(between(-2 * CERTAIN, 2 * CERTAIN), 2 * MOST_CELLS),
  });
  const frame = v.optional(v.object({ centre: finite(), scale: positive() }));
  const size = between(0, Number.MAX_VALUE);
  const schema = v.pipe(
    v.object({
      estimator: v.picklist(ESTIMATORS),
      tail: v.picklist(TAILS),
      bandwidth: v.optional(positive()),
      correction: v.optional(v.object({ frame, shift: finite(), scale: positive() })),
      noiseShare: between(0, 1),
      spread: v.tuple([size, size, size, size]),
      warnings: v.array(v.object({ code: v.string(), message: v.string() })),
      pieces,
      summary: v.pipe(
        v.unknown(),
        v.transform((saved) => Summary.open(`${where}: in its summary`, saved)),
      ),
    }),
    v.check((state) => coversAxis(state), "Expected pieces that cover the summary's cells and whose masses sum to 1"),
  );
  return parseSaved(where, FORMAT, schema, json);
}
