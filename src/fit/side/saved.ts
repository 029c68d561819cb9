// The fit of a side variable inside a saved model. docs/formats.md describes it.
import * as v from "valibot";
import type { Counts } from "../../counts/counts.js";
import { MOST_GROUPS } from "../../counts/strata/side.js";
import type { Strata } from "../../counts/strata/strata.js";
import { ascends, between, doubles, extended, finite, integer, list, type Schema, saveNumbers } from "../../schema.js";
import { coversAxis, fitSchema, type SavedFit, saveFit } from "../saved.js";
import { type Effect, OFFSET, ROW, type SideFit } from "./effect.js";
import { partsOf } from "./partition.js";

export interface SavedSide {
  starts: number[];
  effect?: Omit<Effect, "shared"> & { shared: SavedFit };
}

/** Products of a few weights and knees within this factor of 1 neither overflow nor vanish. */
const MOST_FACTOR = 1e18;

export function saveSide({ starts, effect }: SideFit): object {
  if (!effect) return { starts: [...starts] };
  const { shared, split, rows, noiseShare, spread } = effect;
  const saved = { knees: [...split.knees], parting: saveNumbers([split.parting])[0] };
  return {
    starts: [...starts],
    effect: { shared: saveFit(shared), split: saved, rows: [...rows], noiseShare, spread: [...spread] },
  };
}

export function sideSchema(): Schema<SavedSide> {
  const [factor, size] = [between(1 / MOST_FACTOR, MOST_FACTOR), between(0, Number.MAX_VALUE)];
  const effect = v.object({
    shared: fitSchema(),
    split: v.object({ knees: v.tuple([factor, factor]), parting: extended() }),
    rows: doubles(finite(), ROW * MOST_GROUPS),
    noiseShare: between(0, 1),
    spread: v.tuple([size, size, size, size]),
  });
  return v.object({ starts: list(integer(0, MOST_GROUPS), MOST_GROUPS), effect: v.optional(effect) });
}

/** Whether a saved fit is one of these strata: both are there, or neither. */
export function fitsStrata(side: SavedSide | undefined, strata: Strata | undefined, counts: Counts): boolean {
  if (!side || !strata) return !side && !strata;
  const { starts, effect } = side;
  const { length } = strata.list;
  const isWhole = strata.kind === "numbers" ? starts[0] === 0 : starts.length === length;
  if (!(isWhole && ascends(starts, true) && starts.every((start) => start < length))) return false;
  if (!effect) return true;
  const { rows, split, shared } = effect;
  const areFactors = rows.every((x, i) => i % ROW === OFFSET || (x >= 1 / MOST_FACTOR && x <= MOST_FACTOR));
  return (
    length > 0 &&
    rows.length === ROW * starts.length &&
    areFactors &&
    ascends(split.knees) &&
    coversAxis(shared, counts)
  );
}

export const openSide = ({ starts, effect }: SavedSide, strata: Strata, counts: Counts): SideFit => ({
  starts,
  parts: partsOf(strata, starts),
  effect: effect && { ...effect, shared: { ...effect.shared, counts } },
});
