// All that a fit needs to know of the values, in constant space.
import { checkOptions, fault, show } from "../check.js";
import { allowedRange, checkNoise, type Noise, refuseOutside } from "../noise/noise.js";
import { isSameNoise } from "../noise/saved.js";
import type { ValuesLike } from "../values.js";
import { Backlog } from "./backlog.js";
import { type Batch, readBatch } from "./batch.js";
import { type Cells, countCells, totalOf } from "./cells.js";
import { openSummary, saveSummary } from "./saved.js";
import { commonKind, type SideKind, type SideValues } from "./strata/side.js";
import { joinStrata, NO_STRATA, type Strata } from "./strata/strata.js";
import { countStrata } from "./strata/tally.js";

export interface AddOptions {
  /** How many times each value counts. */
  weights?: ValuesLike;
  /** A side variable: a number or a group's name for each value. Give it with all of a summary's values, or none. */
  by?: SideValues;
}

export const ADD_OPTIONS: readonly string[] = ["weights", "by"];
const NONE = new Float64Array(0);
const NO_CELLS: Cells = { cell: NONE, count: NONE, min: NONE, max: NONE };
/** Nearer 2^53 than this, values are counted as they come, so that one too many is refused at once. */
const ROOMY = 2 ** 52;

/** Counts of values in cells that depend on the noise alone, with each cell's least and greatest value. */
export class Summary {
  readonly noise: Noise;
  #cells = NO_CELLS;
  #strata: Strata | undefined;
  #count = 0;
  #missing = 0;
  /** Values that are not yet in the fields above. */
  #backlog: Backlog | undefined;

  constructor(noise: Noise) {
    checkNoise("Summary", noise);
    this.noise = noise;
  }

  /** How many values have been added, leaving out the missing. */
  get count(): number {
    return this.#count + (this.#backlog?.count ?? 0);
  }

  get missing(): number {
    return this.#missing + (this.#backlog?.missing ?? 0);
  }

  /** The kind of the side variable, if there is one. */
  get by(): SideKind | undefined {
    return this.#strata && (this.#strata.kind ?? "numbers");
  }

  /** Adds values, each `weights[i]` times if there are weights. If it throws, the summary is as it was. */
  add(values: ValuesLike, options?: AddOptions): this {
    if (options !== undefined) checkOptions("Summary.add", options, ADD_OPTIONS);
    return this.addAs("Summary.add", values, options);
  }

  /** @internal `add`, with errors that name the caller. */
  addAs(where: string, values: ValuesLike, options?: AddOptions): this {
    return this.addBatch(readBatch(where, values, options?.weights, options?.by));
  }

  /** @internal */
  addBatch(batch: Batch): this {
    const { where, values, side } = batch;
    if (values.length > 0) this.checkSide(where, side !== undefined, side?.kind);
    if (this.#backlog?.isFull) this.#settle();
    if (Backlog.suits(batch, this.#strata) && this.#count + this.#missing < ROOMY) {
      this.#backlog ??= new Backlog(allowedRange(this.noise.data));
      if (this.#backlog.take(batch)) return this;
    }
    return values.length > 0 ? this.#settle().#absorb(where, [this], batch) : this;
  }

  /** @internal Refuses values that have a side variable if those so far have none, or the other way round. */
  checkSide(where: string, hasSide: boolean, kind?: SideKind): void {
    if (hasSide === (this.#strata !== undefined)) commonKind(where, this.#strata?.kind, kind);
    else if (this.count + this.missing > 0) {
      const cause = hasSide
        ? "these values have a side variable, but those before had none"
        : "the values so far had a side variable, but these have none";
      throw fault(TypeError, "invalid-argument", `${where}: ${cause}; give by with all of them, or with none`);
    }
  }

  /** Adds another summary of the same noise. With whole weights the result is exact, in any order. */
  merge(other: Summary): this {
    if (!(other instanceof Summary))
      throw fault(TypeError, "invalid-argument", `Summary.merge: expected a Summary, got ${show(other)}`);
    if (!isSameNoise(this.noise, other.noise)) {
      throw fault(
        RangeError,
        "different-noise",
        `Summary.merge: the summaries are of different noise, ${this.noise.label} and ${other.noise.label}`,
      );
    }
    if (other.count + other.missing > 0) this.checkSide("Summary.merge", other.#strata !== undefined);
    return this.becomeUnion("Summary.merge", [this, other]);
  }

  /** @internal Takes the values of some summaries that agree in noise and side variable, in place of its own. */
  becomeUnion(where: string, parts: readonly Summary[]): this {
    return this.#absorb(
      where,
      parts,
      Backlog.joined(
        where,
        parts.map((part) => part.#backlog),
      ),
    );
  }

  /** An independent copy. */
  clone(): Summary {
    const copy = new Summary(this.noise);
    copy.#cells = this.#cells;
    copy.#strata = this.#strata;
    copy.#count = this.#count;
    copy.#missing = this.#missing;
    copy.#backlog = this.#backlog?.clone();
    return copy;
  }

  /** The occupied cells, in ascending order. */
  cells(): { count: Float64Array; min: Float64Array; max: Float64Array } {
    const { count, min, max } = this.occupied;
    return { count: count.slice(), min: min.slice(), max: max.slice() };
  }

  /** @internal The same, not to be changed. */
  get occupied(): Cells {
    return this.#settle().#cells;
  }

  /** @internal */
  get strata(): Strata | undefined {
    return this.#settle().#strata;
  }

  #settle(): this {
    return this.#backlog ? this.becomeUnion("Summary.add", [this]) : this;
  }

  /** Becomes the union of a batch and of what some summaries have counted. */
  #absorb(where: string, parts: readonly Summary[], batch?: Batch): this {
    const { data } = this.noise;
    const lists = parts.filter((part) => part.#count > 0).map((part) => part.#cells);
    const { cells, missing } = countCells(data.layout, lists, batch);
    const range = allowedRange(data);
    if (batch && range && (cells.min[0] < range[0] || cells.max[cells.max.length - 1] > range[1])) {
      refuseOutside(where, batch.values, data, batch.weights);
    }
    const held = parts.flatMap((part) => part.#strata ?? []);
    let strata: Strata | undefined;
    if (batch?.side) strata = countStrata(this.noise, held.length ? held : [NO_STRATA], { ...batch, side: batch.side });
    else if (held.length) strata = joinStrata(where, held);
    return this.#become(
      where,
      cells,
      parts.reduce((sum, part) => sum + part.#missing, missing),
      strata,
    );
  }

  #become(where: string, cells: Cells, missing: number, strata?: Strata): this {
    const count = totalOf(cells);
    if (count + missing > Number.MAX_SAFE_INTEGER)
      throw fault(RangeError, "over-limit", `${where}: a summary holds at most 2^53 − 1 values`);
    this.#cells = cells;
    this.#strata = strata;
    this.#count = count;
    this.#missing = missing;
    this.#backlog = undefined;
    return this;
  }

  toJSON(): object {
    return saveSummary({ noise: this.noise, cells: this.occupied, missing: this.missing, by: this.strata });
  }

  /** Opens what `JSON.stringify(summary)` wrote, as text or parsed. */
  static fromJSON(json: unknown): Summary {
    return Summary.open("Summary.fromJSON", json);
  }

  /** @internal `fromJSON`, with errors that name the caller. */
  static open(where: string, json: unknown): Summary {
    const { noise, cells, missing, by } = openSummary(where, json);
    return new Summary(noise).#become(where, cells, missing, by);
  }
}
