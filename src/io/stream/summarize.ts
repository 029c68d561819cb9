import type { SideValue } from "../../counts/strata/side.js";
import { Summary } from "../../counts/summary.js";
import type { Noise } from "../../noise/noise.js";
import type { Values, ValuesLike } from "../../values.js";
import { type Chunk, iterate, type Located, located, type Source, toChunk } from "./chunks.js";

/**
 * `Summary.add` has a fixed cost of some thousands of values, and with a side variable of a hundred thousand. Shorter
 * chunks are gathered up to these lengths.
 */
const GATHERED = { plain: 2 ** 15, by: 2 ** 19 };

/** Whether the values can be copied into doubles as they are. */
function holdsNumbers(values: Values): boolean {
  if (ArrayBuffer.isView(values)) return typeof values[0] === "number";
  return Array.isArray(values) && values.every((value) => typeof value === "number");
}

/** Adds chunks to a summary, short ones several at a time. */
class Gatherer {
  readonly #summary: Summary;
  #values = new Float64Array(0);
  #weights: Float64Array | undefined;
  #by: SideValue[] | undefined;
  /** Where each gathered chunk starts, and how it names its values. */
  #places: { start: number; locate: Located["locate"] }[] = [];
  #length = 0;

  constructor(summary: Summary) {
    this.#summary = summary;
  }

  add({ values, weights, by, locate }: Located): void {
    if (values.length === 0) return;
    const most = by ? GATHERED.by : GATHERED.plain;
    const short = values.length <= most / 2 && holdsNumbers(values) && (!weights || holdsNumbers(weights));
    const alike = !weights === !this.#weights && !by === !this.#by;
    if (!short || !alike || this.#length + values.length > most) this.flush();
    if (!short) return void located(locate, () => this.#summary.add(values, { weights, by }));

    const start = this.#length;
    if (start === 0) {
      if (this.#values.length < most) this.#values = new Float64Array(most);
      this.#weights = weights && new Float64Array(most);
      this.#by = by && [];
    }
    this.#places.push({ start, locate });
    this.#values.set(values as ArrayLike<number>, start);
    this.#weights?.set(weights as ArrayLike<number>, start);
    for (let i = 0; by && i < by.length; i++) this.#by?.push(by[i]);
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
    const options = { weights: this.#weights?.subarray(0, length), by: this.#by };
    located(locate, () => this.#summary.add(this.#values.subarray(0, length), options));
  }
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
