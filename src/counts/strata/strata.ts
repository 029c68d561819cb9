// Counts by side value. Groups are kept by name. Numbers are kept in buckets: a double with its last bits dropped, as
// few as leave at most MOST_BUCKETS occupied. That depends on the set of numbers alone, so strata merge exactly.
import { MOST_BANDS } from "./bands.js";
import { commonKind, MOST_GROUPS, type SideKind, tooManyGroups } from "./side.js";

/** For each occupied band, in ascending order, four numbers: its index, count, least value and greatest value. */
export type Records = Float64Array;
export const RECORD = 4;

/** A group has a name. A bucket has the least and greatest side value in it. */
export interface Stratum {
  name?: string;
  from: number;
  to: number;
  records: Records;
}

/** Nothing changes these once they are made. */
export interface Strata {
  kind: SideKind | undefined;
  dropped: number;
  /** In the order of the names, or of the numbers. */
  list: readonly Stratum[];
  /** The values whose side value is missing. */
  unplaced: Records;
}

export const MOST_BUCKETS = 1024;
/** Each byte of an empty hash table of assembly/side/buckets.ts. */
export const EMPTY_HASH = 0xff;
export const NO_STRATA: Strata = { kind: undefined, dropped: 0, list: [], unplaced: new Float64Array(0) };

const bits = new DataView(new ArrayBuffer(8));

/** The number in a bucket that is nearest 0, which stands for the bucket. */
export function bucketOf(side: number, dropped: number): number {
  bits.setFloat64(0, side);
  bits.setInt32(4, dropped < 32 ? bits.getInt32(4) & (-1 << dropped) : 0);
  if (dropped > 32) bits.setInt32(0, bits.getInt32(0) & (-1 << (dropped - 32)));
  return bits.getFloat64(0) + 0;
}

/** The fewest bits, from `least` up, whose dropping leaves some ascending numbers in at most `MOST_BUCKETS` buckets. */
export function bitsToDrop(sides: ArrayLike<number>, least: number): number {
  const fits = (dropped: number): boolean => {
    let buckets = 0;
    for (let i = 0, last = Number.NaN; i < sides.length; i++) {
      const bucket = bucketOf(sides[i], dropped);
      if (bucket !== last) buckets++;
      last = bucket;
    }
    return buckets <= MOST_BUCKETS;
  };
  if (sides.length <= MOST_BUCKETS) return least;
  let [low, high] = [least, 63];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (fits(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function countOf(records: Records): number {
  let count = 0;
  for (let at = 1; at < records.length; at += RECORD) count += records[at];
  return count;
}

const dense = new Float64Array(RECORD * MOST_BANDS);

/** The union of each set of records. They share one new buffer. */
function unionsOf(sets: readonly (readonly Records[])[]): Records[] {
  const sizeOf = (set: readonly Records[]): number => set.reduce((sum, { length }) => sum + length, 0);
  const all = new Float64Array(sets.reduce((sum, set) => sum + Math.min(sizeOf(set), dense.length), 0));
  let end = 0;
  return sets.map((set) => {
    const start = end;
    if (set.length === 1) {
      all.set(set[0], start);
      end += set[0].length;
      return all.subarray(start, end);
    }
    let [first, last] = [dense.length, -1];
    for (const records of set) {
      if (records.length === 0) continue;
      first = Math.min(first, RECORD * records[0]);
      last = Math.max(last, RECORD * records[records.length - RECORD]);
      for (let at = 0; at < records.length; at += RECORD) {
        const to = RECORD * (records[at] | 0);
        const isNew = dense[to + 1] === 0;
        dense[to + 1] += records[at + 1];
        if (isNew || records[at + 2] < dense[to + 2]) dense[to + 2] = records[at + 2];
        if (isNew || records[at + 3] > dense[to + 3]) dense[to + 3] = records[at + 3];
      }
    }
    for (let from = first | 0; from <= last; from += RECORD) {
      if (dense[from + 1] === 0) continue;
      all[end++] = from / RECORD;
      for (let k = 1; k < RECORD; k++) all[end++] = dense[from + k];
      dense[from + 1] = 0;
    }
    return all.subarray(start, end);
  });
}

/** Makes one stratum of each run of neighbours. */
export function fused(runs: readonly (readonly Stratum[])[]): Stratum[] {
  const unions = unionsOf(runs.map((run) => run.map(({ records }) => records)));
  return runs.map((run, i) => {
    const to = run.reduce((most, stratum) => Math.max(most, stratum.to), -Infinity);
    return { name: run[0].name, from: run[0].from, to, records: unions[i] };
  });
}

const compare = (a: number | string, b: number | string): number => (a < b ? -1 : a > b ? 1 : 0);

/** The union of some strata, whose own lists may be in any order. */
export function joinStrata(where: string, parts: readonly Strata[]): Strata {
  const kind = parts.reduce<SideKind | undefined>((held, part) => commonKind(where, held, part.kind), undefined);
  const all = parts.flatMap(({ list }) => list).sort((a, b) => compare(a.name ?? a.from, b.name ?? b.from));
  const least = Math.max(...parts.map((part) => part.dropped));
  const dropped =
    kind === "numbers"
      ? bitsToDrop(
          all.map(({ from }) => from),
          least,
        )
      : 0;
  const runs: Stratum[][] = [];
  let last: number | string | undefined;
  for (const stratum of all) {
    const key = stratum.name ?? bucketOf(stratum.from, dropped);
    if (key === last) runs[runs.length - 1].push(stratum);
    else runs.push([stratum]);
    last = key;
  }
  if (runs.length > MOST_GROUPS) throw tooManyGroups(where);
  return { kind, dropped, list: fused(runs), unplaced: unionsOf([parts.map(({ unplaced }) => unplaced)])[0] };
}
