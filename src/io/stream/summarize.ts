import type { SideValue } from "../../counts/strata/side.js";
import { Summary } from "../../counts/summary.js";
import type { Noise } from "../../noise/noise.js";
import type { Values, ValuesLike } from "../../values.js";
import { type Chunk, checkSource, iterate, type Located, located, type Source, toChunk } from "./chunks.js";

/**
 * `Summary.add` has a fixed cost of some thousands of values, and with a side variable of a hundred thousand. Shorter
 * chunks are gathered up to these lengths.
 */
const GATHERED = { plain: 2 ** 15, by: 2 ** 18 };

type Cells = ArrayLike<SideValue>;

/** One column of the gathered chunks. Cells of a typed array go into doubles, and any others stay as they are. */
class Pile {
  readonly #cells: Float64Array | SideValue[];

  constructor(first: Cells, most: number) {
    this.#cells = Pile.#fitsDoubles(first) ? new Float64Array(most) : [];
  }

  static #fitsDoubles(cells: Cells): boolean {
    return ArrayBuffer.isView(cells) && typeof cells[0] === "number";
  }

  takes(cells: Cells): boolean {
    return Pile.#fitsDoubles(cells) !== Array.isArray(this.#cells);
  }

  put(cells: Cells, start: number): void {
    const pile = this.#cells;
    if (Array.isArray(pile)) for (let i = 0; i < cells.length; i++) pile[start + i] = cells[i];
    else pile.set(cells as ArrayLike<number>, start);
  }

  first(length: number): Values {
    return (Array.isArray(this.#cells) ? this.#cells.slice(0, length) : this.#cells.subarray(0, length)) as Values;
  }
}

/** Adds chunks to a summary, short ones several at a time. */
class Gatherer {
  readonly #summary: Summary;
  /** Of the values, the weights and the side variable. */
  #piles: (Pile | undefined)[] = [];
  /** Where each gathered chunk starts, and how it names its values. */
  #places: { start: number; locate: Located["locate"] }[] = [];
  #length = 0;

  constructor(summary: Summary) {
    this.#summary = summary;
  }

  add({ values, weights, by, locate }: Located): void {
    if (values.length === 0) return;
    const most = by ? GATHERED.by : GATHERED.plain;
    const columns = [values, weights, by];
    const alike = columns.every((cells, k) => (cells ? this.#piles[k]?.takes(cells) : !this.#piles[k]));
    const long = values.length > most / 2;
    if (long || !alike || this.#length + values.length > most) this.flush();
    if (long) return void located(locate, () => this.#summary.add(values, { weights, by }));

    if (!alike) this.#piles = columns.map((cells) => cells && new Pile(cells, most));
    for (const [k, cells] of columns.entries()) if (cells) this.#piles[k]?.put(cells, this.#length);
    this.#places.push({ start: this.#length, locate });
    this.#length += values.length;
  }

  flush(): void {
    const [places, length] = [this.#places, this.#length];
    if (length === 0) return;
    [this.#places, this.#length] = [[], 0];
    const locate = (position: number): string => {
      const place = places.findLast(({ start }) => start <= position) ?? places[0];
      return place.locate(position - place.start);
    };
    const [values = [], weights, by] = this.#piles.map((pile) => pile?.first(length));
    located(locate, () => this.#summary.add(values, { weights, by }));
  }
}

/** Summarises a series that comes in chunks, in constant memory. Pass the result to `fit`. */
export async function summarize(source: Source<ValuesLike | Chunk>, noise: Noise): Promise<Summary> {
  checkSource("summarize", source);
  const summary = new Summary(noise);
  const gatherer = new Gatherer(summary);
  let offset = 0;
  try {
    for await (const item of iterate(source)) {
      const chunk = toChunk("summarize", item, offset, "getReader" in source);
      gatherer.add(chunk);
      offset += chunk.values.length;
    }
  } finally {
    // Even if the source failed: a refused value that came before is the first fault.
    gatherer.flush();
  }
  return summary;
}
