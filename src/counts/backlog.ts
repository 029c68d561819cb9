// Values that wait to be counted. A pass costs as much as some thousands of values, so a few at a time are gathered.
import type { Batch } from "./batch.js";
import { isMissing, MOST_GROUPS, type Side, type SideValue } from "./strata/side.js";
import type { Strata } from "./strata/strata.js";

const LONGEST_BATCH = 256;
const FULL = 1024;
const ANY_RANGE = [-Infinity, Infinity] as const;

export class Backlog {
  count = 0;
  missing = 0;
  readonly #range: readonly [number, number];
  #values: number[] = [];
  #side: (Side & { values: SideValue[] }) | undefined;

  /** `range` is the one that values must lie in, if there is one. */
  constructor(range: readonly [number, number] = ANY_RANGE) {
    this.#range = range;
  }

  /** Whether a batch is short, and could fail in no way that `take` does not see. */
  static suits({ values, weights, side }: Batch, strata?: Strata): boolean {
    const hasRoom = strata?.kind !== undefined && strata.list.length + FULL + LONGEST_BATCH <= MOST_GROUPS;
    return values.length > 0 && values.length <= LONGEST_BATCH && !weights && (!side || hasRoom);
  }

  get isFull(): boolean {
    return this.#values.length >= FULL;
  }

  /** Takes a whole batch, or none of it if it holds anything unusual: a pass then judges that. */
  take({ values, side }: Batch): boolean {
    const [held, least, greatest] = [this.#values, this.#range[0], this.#range[1]];
    const before = held.length;
    if (side && !this.#takeSide(side)) return false;
    let missing = 0;
    for (let i = 0; i < values.length; i++) {
      const x = values[i] ?? Number.NaN;
      if (typeof x !== "number" || x < least || x > greatest) {
        held.length = before;
        if (this.#side) this.#side.values.length = before;
        return false;
      }
      if (Number.isNaN(x)) missing++;
      held.push(x);
    }
    this.count += values.length - missing;
    this.missing += missing;
    return true;
  }

  #takeSide({ kind, values }: Side): boolean {
    const type = kind === "groups" ? "string" : "number";
    for (let i = 0; i < values.length; i++) if (typeof values[i] !== type && !isMissing(values[i])) return false;
    this.#side ??= { kind, values: [] };
    this.#side.kind ??= kind;
    for (let i = 0; i < values.length; i++) this.#side.values.push(values[i]);
    return true;
  }

  clone(): Backlog {
    const copy = Object.assign(new Backlog(this.#range), this);
    copy.#values = this.#values.slice();
    copy.#side = this.#side && { kind: this.#side.kind, values: this.#side.values.slice() };
    return copy;
  }

  /** The values of some backlogs as one batch, if there are any. */
  static joined(where: string, some: readonly (Backlog | undefined)[]): Batch | undefined {
    const all = some.filter((backlog) => backlog !== undefined);
    const values = new Float64Array(all.reduce((sum, backlog) => sum + backlog.#values.length, 0));
    for (let i = 0, at = 0; i < all.length; at += all[i++].#values.length) values.set(all[i].#values, at);
    const sides = all.flatMap((backlog) => backlog.#side ?? []);
    const kind = sides.find((side) => side.kind)?.kind;
    const side = sides.length
      ? { kind, values: ([] as SideValue[]).concat(...sides.map((side) => side.values)) }
      : undefined;
    return values.length ? { where, values, side } : undefined;
  }
}
