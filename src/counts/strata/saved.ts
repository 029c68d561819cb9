// Strata inside a saved summary. docs/formats.md describes them.
import * as v from "valibot";
import { cellOf } from "../../noise/layout.js";
import type { Noise } from "../../noise/noise.js";
import { doubles, extended, integer, type Schema, saveNumbers } from "../../schema.js";
import { bandsOf, MOST_BANDS } from "./bands.js";
import { MOST_GROUPS } from "./side.js";
import { bucketOf, countOf, MOST_BUCKETS, RECORD, type Records, type Strata } from "./strata.js";

/** Sums of fractional weights depend on their order by less than this part. */
const ROUNDING_ERROR = 1e-9;

export function saveStrata({ kind, dropped, list, unplaced }: Strata): object {
  const strata = list.map(({ name, from, to, records }) => ({
    ...(kind === "groups" ? { name } : { range: saveNumbers([from, to]) }),
    bands: saveNumbers(records),
  }));
  return { kind, dropped, strata, unplaced: saveNumbers(unplaced) };
}

export function strataSchema(): Schema<Strata> {
  const records = doubles(extended(), RECORD * MOST_BANDS);
  const stratum = v.object({
    name: v.optional(v.string()),
    range: v.optional(v.tuple([extended(), extended()])),
    bands: records,
  });
  const few = v.custom<unknown[]>((input) => Array.isArray(input) && input.length <= MOST_GROUPS, "Expected strata");
  return v.pipe(
    v.object({
      kind: v.optional(v.picklist(["numbers", "groups"])),
      dropped: integer(0, 63),
      strata: v.pipe(few, v.array(stratum)),
      unplaced: records,
    }),
    v.transform(({ kind, dropped, strata, unplaced }): Strata => {
      const unset = kind === "groups" ? 0 : Number.NaN;
      const list = strata.map(({ name, range: [from, to] = [unset, unset], bands }) => ({
        name,
        from,
        to,
        records: bands,
      }));
      return { kind, dropped, list, unplaced };
    }),
  );
}

function holdsOwnValues(noise: Noise, records: Records): boolean {
  const bandOf = (x: number): number => bandsOf(noise).ofSlot[1 + cellOf(noise.data.layout, x)];
  for (let at = 0; at < records.length; at += RECORD) {
    const [band, count, min, max] = [records[at], records[at + 1], records[at + 2], records[at + 3]];
    const ascends = at === 0 || band > records[at - RECORD];
    if (!(ascends && count > 0 && min <= max && bandOf(min) === band && bandOf(max) === band)) return false;
  }
  return true;
}

function isOrdered({ kind, dropped, list }: Strata): boolean {
  if (kind === undefined) return list.length === 0;
  if (kind === "groups")
    return list.every(({ name }, i) => name !== undefined && !(name <= (list[i - 1]?.name as string)));
  const inOwnBucket = list.every(({ name, from, to }, i) => {
    const bucket = bucketOf(from, dropped);
    const follows = i === 0 || bucket > bucketOf(list[i - 1].from, dropped);
    return name === undefined && from <= to && bucket === bucketOf(to, dropped) && follows;
  });
  return inOwnBucket && list.length <= MOST_BUCKETS;
}

/** Whether the strata are in order, and hold `count` values in the right bands. */
export function areSound(strata: Strata, noise: Noise, count: number): boolean {
  const all = [strata.unplaced, ...strata.list.map(({ records }) => records)];
  const total = all.reduce((sum, records) => sum + countOf(records), 0);
  return (
    isOrdered(strata) &&
    strata.list.every(({ records }) => records.length > 0) &&
    all.every((records) => holdsOwnValues(noise, records)) &&
    Math.abs(total - count) <= ROUNDING_ERROR * count
  );
}
