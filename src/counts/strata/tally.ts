// Counting values into strata.
import { useLayout } from "../../noise/layout.js";
import type { Noise } from "../../noise/noise.js";
import type { Values } from "../../values.js";
import { borrowChunk, CHUNK, chunkFiller, forEachChunk } from "../../wasm/chunks.js";
import { borrow, borrowBytes, exported, whileLocked, withScratch } from "../../wasm/instance.js";
import { type Bands, bandsOf } from "./bands.js";
import { fillRows, MOST_GROUPS, type Side, tooManyGroups } from "./side.js";
import { bitsToDrop, EMPTY_HASH, joinStrata, MOST_BUCKETS, RECORD, type Strata, type Stratum } from "./strata.js";

interface Exports {
  hashBytes(): number;
  openBuckets(
    sides: number,
    values: number,
    weights: number,
    length: number,
    dropped: number,
    hash: number,
    ranges: number,
    used: number,
    most: number,
    rows: number,
  ): number;
  tallyRows(
    values: number,
    weights: number,
    rows: number,
    length: number,
    bandOfSlot: number,
    bands: number,
    index: number,
    free: number,
  ): number;
  gatherRow(index: number, row: number, bands: number, list: number): number;
}

const RECORD_BYTES = 24;
/** With the index of the most groups, this many records fill the scratch memory. */
const MOST_RECORDS = 250_000;
/** A chunk may open this many buckets before more bits are dropped, so that few tries find how many. */
const MOST_OPEN = 2 * MOST_BUCKETS;

/** The counts of a pass, in scratch memory. Row 0 is for missing side values. */
class Table {
  readonly #bands: number;
  readonly #ofSlot: Uint8Array;
  readonly #index: Uint32Array;
  readonly #list: Float64Array;
  readonly #first = borrowBytes(MOST_RECORDS * RECORD_BYTES);
  #free = this.#first;
  #cleared = 0;

  constructor({ count, ofSlot }: Bands, rows: number) {
    this.#bands = count;
    this.#ofSlot = borrow(Uint8Array, ofSlot.length);
    this.#ofSlot.set(ofSlot);
    this.#index = borrow(Uint32Array, rows * (count + 1));
    this.#list = borrow(Float64Array, RECORD * count);
  }

  get #records(): number {
    return (this.#free - this.#first) / RECORD_BYTES;
  }

  get isFull(): boolean {
    return this.#records + CHUNK > MOST_RECORDS;
  }

  /** Counts a chunk, whose rows are among the first `used`. */
  add(values: number, weights: number, rows: Int32Array, length: number, used: number): void {
    this.#index.fill(0, this.#cleared * (this.#bands + 1), used * (this.#bands + 1));
    this.#cleared = used;
    const table = [this.#ofSlot.byteOffset, this.#bands, this.#index.byteOffset, this.#free] as const;
    this.#free = exported<Exports>().tallyRows(values, weights, rows.byteOffset, length, ...table);
  }

  /** Each row's records. The table is then empty. */
  drain(): Float64Array[] {
    const [wasm, list] = [exported<Exports>(), this.#list];
    const all = new Float64Array(RECORD * this.#records);
    const rows: Float64Array[] = [];
    for (let row = 0, end = 0; row < this.#cleared; row++) {
      const length = RECORD * wasm.gatherRow(this.#index.byteOffset, row, this.#bands, list.byteOffset);
      all.set(list.subarray(0, length), end);
      end += length;
      rows.push(all.subarray(end - length, end));
    }
    [this.#free, this.#cleared] = [this.#first, 0];
    return rows;
  }
}

/** A chunk's values and weights in scratch memory, and where it starts in the caller's arrays. */
interface Chunk {
  values: Float64Array;
  weights?: Float64Array;
  start: number;
  length: number;
}

/** Gives each value of a chunk its row. */
interface Placer {
  readonly mostRows: number;
  /** Returns how many rows are in use. It may first call `flush`, and then number its rows anew. */
  place(chunk: Chunk, rows: Int32Array, flush: () => void): number;
  describe(row: number, records: Float64Array): Stratum;
  dropped(): number;
}

function groupPlacer(where: string, { values: side }: Side): Placer {
  const known = new Map<string, number>();
  const names = [""];
  return {
    mostRows: MOST_GROUPS + 1,
    place({ values, weights, start, length }, rows) {
      const rowOf = (name: string, at: number): number => {
        const row = known.get(name);
        if (row !== undefined || Number.isNaN(values[at]) || weights?.[at] === 0) return row ?? 0;
        if (known.size === MOST_GROUPS) throw tooManyGroups(where);
        known.set(name, names.length);
        return names.push(name) - 1;
      };
      whileLocked(where, (from, to) => fillRows(where, side, [from, to], rowOf, rows), start, start + length);
      return names.length;
    },
    describe: (row, records) => ({ name: names[row], from: 0, to: 0, records }),
    dropped: () => 0,
  };
}

function bucketPlacer(where: string, side: Side, least: number): Placer {
  const wasm = exported<Exports>();
  const [sides, ranges] = [borrowChunk(), borrow(Float64Array, 2 * MOST_OPEN)];
  const hash = borrow(Uint8Array, wasm.hashBytes()).fill(EMPTY_HASH);
  const fill = chunkFiller(`${where} (by)`, side.values as Values, sides);
  let [dropped, used] = [least, 1];
  return {
    mostRows: MOST_BUCKETS + 1,
    place({ values, weights, start, length }, rows, flush) {
      fill(start, start + length);
      for (;;) {
        const chunk = [sides.byteOffset, values.byteOffset, weights?.byteOffset ?? 0, length] as const;
        used = wasm.openBuckets(
          ...chunk,
          dropped,
          hash.byteOffset,
          ranges.byteOffset,
          used,
          MOST_OPEN,
          rows.byteOffset,
        );
        if (used - 1 <= MOST_BUCKETS) return used;
        flush();
        const seen = new Float64Array(used - 1);
        for (let row = 1; row < used; row++) seen[row - 1] = ranges[2 * row + 1];
        [dropped, used] = [bitsToDrop(seen.sort(), dropped), 1];
        hash.fill(EMPTY_HASH);
      }
    },
    describe: (row, records) => ({ name: undefined, from: ranges[2 * row], to: ranges[2 * row + 1], records }),
    dropped: () => dropped,
  };
}

/** The union of some strata and of new values, whose weights have been checked. */
export function countStrata(
  noise: Noise,
  held: readonly Strata[],
  { where, values, weights, side }: { where: string; values: Values; weights?: Values; side: Side },
): Strata {
  const bands = bandsOf(noise);
  return withScratch(() => {
    const least = Math.max(0, ...held.map(({ dropped }) => dropped));
    const placer = side.kind === "groups" ? groupPlacer(where, side) : bucketPlacer(where, side, least);
    const table = new Table(bands, placer.mostRows);
    const [rows, weightChunk] = [borrow(Int32Array, CHUNK), weights && borrow(Float64Array, CHUNK)];
    const fillWeights = weights && weightChunk && chunkFiller(`${where} (weights)`, weights, weightChunk);
    let parts = [...held];
    const flush = (): void => {
      const drained = table.drain();
      if (!drained.length) return;
      const list = drained.flatMap((records, row) => (row && records.length ? placer.describe(row, records) : []));
      const part = { kind: list.length ? side.kind : undefined, dropped: placer.dropped(), list, unplaced: drained[0] };
      parts = [joinStrata(where, [...parts, part])];
    };
    useLayout(noise.data.layout);
    forEachChunk(where, values, (address, length, start, chunk) => {
      fillWeights?.(start, start + length);
      if (table.isFull) flush();
      const used = placer.place({ values: chunk, weights: weightChunk, start, length }, rows, flush);
      table.add(address, weightChunk?.byteOffset ?? 0, rows, length, used);
    });
    flush();
    return parts.length === 1 ? parts[0] : joinStrata(where, parts);
  });
}
