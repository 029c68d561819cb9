// From side values to rows: 1 + the index of the stratum, or 0 for one that is missing or a new name.
import { fillRows, type Side, type SideValue } from "../../counts/strata/side.js";
import { bucketOf, EMPTY_HASH, type Strata } from "../../counts/strata/strata.js";
import { countAtMost } from "../../numeric.js";
import type { Values } from "../../values.js";
import { borrowChunk, chunkFiller } from "../../wasm/chunks.js";
import { borrow, copyIn, exported, whileLocked } from "../../wasm/instance.js";

interface Exports {
  hashBytes(): number;
  findRows(
    sides: number,
    length: number,
    dropped: number,
    bounds: number,
    count: number,
    hash: number,
    rows: number,
  ): void;
}

/** Writes the rows of the values from `start` on to the front of `rows`, which is borrowed scratch. */
export type RowFiller = (start: number, length: number, rows: Int32Array) => void;

/** From this many values on, remembering the buckets repays the clearing of a table. */
const HASHED_FROM = 2000;

export class Rows {
  readonly #dropped: number;
  readonly #ofName = new Map<string, number>();
  /** A bucket at most `bounds[s]` lies in stratum s or before it. The last is infinite. */
  readonly #bounds: number[] = [];

  constructor({ kind, dropped, list }: Strata, starts: readonly number[]) {
    this.#dropped = dropped;
    if (kind === "groups") for (const [s, { name }] of list.entries()) this.#ofName.set(name as string, s + 1);
    else if (kind) {
      // A number between two strata goes to the nearer one.
      for (const start of starts.slice(1)) {
        const [below, above] = [list[start - 1].to, list[start].from].map((side) => bucketOf(side, dropped));
        const middle = below / 2 + above / 2;
        this.#bounds.push(middle >= below && middle < above ? middle : below);
      }
      this.#bounds.push(Infinity);
    }
  }

  of(side: SideValue): number {
    if (typeof side === "string") return this.#ofName.get(side) ?? 0;
    const number = Number(side ?? Number.NaN);
    if (Number.isNaN(number) || !this.#bounds.length) return 0;
    const bucket = bucketOf(number, this.#dropped);
    const atMost = countAtMost(this.#bounds, bucket);
    return 1 + atMost - Number(this.#bounds[atMost - 1] === bucket);
  }

  /** Call it inside `withScratch`. */
  filler(where: string, { values }: Side): RowFiller {
    if (!this.#bounds.length) {
      const rowOf = (name: string): number => this.#ofName.get(name) ?? 0;
      return (start, length, rows) =>
        whileLocked(where, (from, to) => fillRows(where, values, [from, to], rowOf, rows), start, start + length);
    }
    const wasm = exported<Exports>();
    const sides = borrowChunk();
    const fill = chunkFiller(`${where} (by)`, values as Values, sides);
    const hash = values.length < HASHED_FROM ? 0 : borrow(Uint8Array, wasm.hashBytes()).fill(EMPTY_HASH).byteOffset;
    const bounds = copyIn(this.#bounds);
    return (start, length, rows) => {
      fill(start, start + length);
      wasm.findRows(sides.byteOffset, length, this.#dropped, bounds, this.#bounds.length, hash, rows.byteOffset);
    };
  }
}
