import { Summary } from "../../counts/summary.js";
import type { Noise } from "../../noise/noise.js";
import type { Values, ValuesLike } from "../../values.js";
import { type Chunk, iterate, type Located, located, type Source, toChunk } from "./chunks.js";

/** `Summary.add` has a fixed cost of some thousands of values, so shorter chunks are gathered up to this length. */
const GATHERED = 2 ** 15;

/** Adds chunks to a summary, short ones several at a time. */
class Gatherer {
  readonly #summary: Summary;
  readonly #values = new Float64Array(GATHERED);
  /** Where each gathered chunk starts, and how it names its values. */
  #places: { start: number; locate: Located["locate"] }[] = [];
  #length = 0;

  constructor(summary: Summary) {
    this.#summary = summary;
  }

  add({ values, weights, locate }: Located): void {
    const short = !weights && values.length <= GATHERED / 2 && holdsNumbers(values);
    if (!short || this.#length + values.length > GATHERED) this.flush();
    if (!short) return void located(locate, () => this.#summary.add(values, { weights }));
    if (values.length > 0) this.#places.push({ start: this.#length, locate });
    this.#values.set(values as ArrayLike<number>, this.#length);
    this.#length += values.length;
  }

  flush(): void {
    const [places, values] = [this.#places, this.#values.subarray(0, this.#length)];
    [this.#places, this.#length] = [[], 0];
    const locate = (position: number): string => {
      const place = places.findLast(({ start }) => start <= position) ?? places[0];
      return place.locate(position - place.start);
    };
    if (values.length > 0) located(locate, () => this.#summary.add(values));
  }
}

/** Whether the values can be copied into doubles as they are. */
function holdsNumbers(values: Values): boolean {
  if (ArrayBuffer.isView(values)) return typeof values[0] === "number";
  return Array.isArray(values) && values.every((value) => typeof value === "number");
}

/** Summarises a series that comes in chunks, in constant memory. Pass the result to `fit`. */
export async function summarize(source: Source<ValuesLike | Chunk>, noise: Noise): Promise<Summary> {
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
