// A summary that forgets. A cell's range can be neither subtracted nor decayed, so it is a ring of summaries.
import { checkNumber, checkOptions, type Domain } from "../check.js";
import { checkNoise, type Noise } from "../noise/noise.js";
import type { Values, ValuesLike } from "../values.js";
import { type Batch, readBatch } from "./batch.js";
import { ADD_OPTIONS, type AddOptions, Summary } from "./summary.js";

/** The window moves by one block of this many, so it is within half a block, 1/16, of its size. */
const BLOCKS = 8;
const SIZE: Domain = { words: "a whole number of values, 1 or more", holds: (v) => Number.isSafeInteger(v) && v > 0 };

const lengthOf = ({ count, missing }: Summary): number => count + missing;

function cut<Items extends ArrayLike<unknown>>(items: Items, from: number, to: number): Items {
  if (ArrayBuffer.isView(items)) return (items as unknown as Float64Array).subarray(from, to) as unknown as Items;
  return Array.from({ length: to - from }, (_, i) => items[from + i]) as unknown as Items;
}

const slice = ({ where, values, weights, side }: Batch, from: number, to: number): Batch => ({
  where,
  values: cut<Values>(values, from, to),
  weights: weights && cut<Values>(weights, from, to),
  side: side && { kind: side.kind, values: cut(side.values, from, to) },
});

/** A summary of about the last `size` values. Missing values take their places among those. */
export class SlidingSummary {
  readonly noise: Noise;
  readonly size: number;
  readonly #blockSize: number;
  /** The oldest first. The last is being filled. */
  readonly #blocks: Summary[];
  /** The values in all the blocks but the last. */
  #closed = 0;

  constructor(noise: Noise, options: { size: number }) {
    checkNoise("SlidingSummary", noise);
    checkOptions("SlidingSummary", options, ["size"]);
    this.noise = noise;
    this.size = checkNumber("SlidingSummary", "size", options.size, SIZE);
    this.#blockSize = Math.max(1, Math.floor(this.size / BLOCKS));
    this.#blocks = [new Summary(noise)];
  }

  /** How many values it holds now, leaving out the missing. */
  get count(): number {
    return this.#blocks.reduce((sum, { count }) => sum + count, 0);
  }

  get missing(): number {
    return this.#blocks.reduce((sum, { missing }) => sum + missing, 0);
  }

  /** A summary of the values that it holds now. */
  get summary(): Summary {
    return new Summary(this.noise).becomeUnion("SlidingSummary", this.#blocks);
  }

  /** Adds values, the oldest first, as a summary's `add` does. If it throws, the window is as it was. */
  add(values: ValuesLike, options?: AddOptions): this {
    if (options !== undefined) checkOptions("SlidingSummary.add", options, ADD_OPTIONS);
    const batch = readBatch("SlidingSummary.add", values, options?.weights, options?.by);
    const { length } = batch.values;
    if (length === 0) return this;
    if (batch.side) for (const block of this.#blocks) block.checkSide(batch.where, true, batch.side.kind);
    else this.#blocks[0].checkSide(batch.where, false);
    const last = this.#blocks[this.#blocks.length - 1];
    if (length === 1 || (!batch.weights && lengthOf(last) + length <= this.#blockSize)) this.#fill(batch);
    else {
      new Summary(this.noise).addBatch(batch); // refuses a bad batch before any of it is taken
      this.#spread(batch);
    }
    return this;
  }

  /** Cuts a batch where the blocks end, and skips what would be forgotten at once. */
  #spread(batch: Batch): void {
    const { values, weights } = batch;
    const reach = (from: number, step: 1 | -1, room: number): number => {
      if (!weights) return Math.max(0, Math.min(values.length, from + step * Math.ceil(room)));
      let at = from;
      for (let left = room; left > 0 && (step > 0 ? at < values.length : at > 0); at += step)
        left -= Number(weights[step > 0 ? at : at - 1]);
      return at;
    };
    for (let from = reach(values.length, -1, this.size + 2 * this.#blockSize); from < values.length; ) {
      const to = reach(from, 1, this.#blockSize - lengthOf(this.#blocks[this.#blocks.length - 1]));
      this.#fill(slice(batch, from, to));
      from = to;
    }
  }

  /** Adds a batch to the last block, starts another if that is full, and forgets what leaves the window nearer its size. */
  #fill(batch: Batch): void {
    const blocks = this.#blocks;
    let open = lengthOf(blocks[blocks.length - 1].addBatch(batch));
    if (open >= this.#blockSize) {
      blocks.push(new Summary(this.noise));
      [this.#closed, open] = [this.#closed + open, 0];
    }
    while (blocks.length > 2 && this.#closed + open - lengthOf(blocks[0]) / 2 > this.size) {
      this.#closed -= lengthOf(blocks.shift() as Summary);
    }
  }
}
