// A summary as JSON. docs/formats.md describes it.
import * as v from "valibot";
import { cellOf, MOST_CELLS } from "../noise/layout.js";
import type { Noise } from "../noise/noise.js";
import { noiseSchema, saveNoise } from "../noise/saved.js";
import { ascends, between, doubles, extended, type Format, integer, parseSaved, saveNumbers } from "../schema.js";
import { type Cells, totalOf } from "./cells.js";
import { areSound, saveStrata, strataSchema } from "./strata/saved.js";
import type { Strata } from "./strata/strata.js";

interface SummaryState {
  noise: Noise;
  missing: number;
  cells: Cells;
  by?: Strata;
}

const FORMAT: Format = { name: "nullsift-summary", newest: 2 };

/** A file has the lowest version that can hold it. */
export function saveSummary({ noise, missing, cells: { cell, count, min, max }, by }: SummaryState): object {
  const cells = { cell: [...cell], count: [...count], min: saveNumbers(min), max: saveNumbers(max) };
  const saved = { format: FORMAT.name, version: 1, noise: saveNoise(noise), missing, cells };
  return by ? { ...saved, version: 2, by: saveStrata(by) } : saved;
}

function fitsLayout({ noise, cells: { cell, count, min, max } }: SummaryState): boolean {
  const { layout } = noise.data;
  const holds = (index: number, i: number): boolean =>
    min[i] <= max[i] && cellOf(layout, min[i]) === index && cellOf(layout, max[i]) === index;
  return [count, min, max].every(({ length }) => length === cell.length) && ascends(cell, true) && cell.every(holds);
}

export function openSummary(where: string, json: unknown): SummaryState {
  const cells = v.object({
    cell: doubles(integer(0, MOST_CELLS), MOST_CELLS),
    count: doubles(between(Number.MIN_VALUE, Number.MAX_SAFE_INTEGER), MOST_CELLS),
    min: doubles(extended(), MOST_CELLS),
    max: doubles(extended(), MOST_CELLS),
  });
  const schema = v.pipe(
    v.object({
      noise: noiseSchema(),
      missing: between(0, Number.MAX_SAFE_INTEGER),
      cells,
      by: v.optional(strataSchema()),
    }),
    v.check((state) => fitsLayout(state), "Expected ascending cells that hold their own values"),
    v.check(
      ({ by, noise, cells }) => !by || areSound(by, noise, totalOf(cells)),
      "Expected ordered strata that hold the values of the cells",
    ),
  );
  return parseSaved(where, FORMAT, schema, json);
}
