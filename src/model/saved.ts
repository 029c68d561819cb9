// A model as JSON. docs/formats.md describes it.
import * as v from "valibot";
import { Summary } from "../counts/summary.js";
import { coversAxis, fitSchema, fitsVersion1, saveFit, warningsSchema } from "../fit/saved.js";
import { fitsStrata, openSide, saveSide, sideSchema } from "../fit/side/saved.js";
import { type Format, parseSaved } from "../schema.js";
import type { ModelState } from "./state.js";

const FORMAT: Format = { name: "nullsift-model", newest: 2 };

/** A file has the lowest version that can hold it. */
export function saveModel({ summary, fit, side, warnings }: ModelState): object {
  const version = fitsVersion1(fit) && !side ? 1 : 2;
  return {
    format: FORMAT.name,
    version,
    ...saveFit(fit),
    ...(side && { by: saveSide(side) }),
    warnings: structuredClone(warnings),
    summary: summary.toJSON(),
  };
}

export function openModel(where: string, json: unknown): ModelState {
  const summary = v.pipe(
    v.unknown(),
    v.transform((saved) => Summary.open(`${where}: in its summary`, saved)),
  );
  const schema = v.pipe(
    v.intersect([fitSchema(), v.object({ warnings: warningsSchema(), summary, by: v.optional(sideSchema()) })]),
    v.check(
      (saved) => coversAxis(saved, saved.summary),
      "Expected pieces that cover the summary's cells and whose masses sum to 1",
    ),
    v.check(
      ({ by, summary }) => fitsStrata(by, summary.strata, summary),
      "Expected a side variable's fit that suits the summary's strata",
    ),
    v.transform(({ summary, warnings, by, ...fit }) => ({
      summary,
      warnings,
      fit: { ...fit, counts: summary },
      side: by && summary.strata && openSide(by, summary.strata, summary),
    })),
  );
  return parseSaved(where, FORMAT, schema, json);
}
