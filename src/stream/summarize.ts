import type { Noise } from "../noise/noise.js";
import { Summary } from "../summary/summary.js";
import type { Values } from "../wasm/values.js";
import { type Chunk, iterate, located, type Source, toChunk } from "./chunks.js";

/** Summarises a series that comes in chunks, holding one chunk at a time. Pass the result to `fit`. */
export async function summarize(source: Source<Values | Chunk>, noise: Noise): Promise<Summary> {
  const summary = new Summary(noise);
  let offset = 0;
  for await (const item of iterate(source)) {
    const { values, weights, locate } = toChunk("summarize", item, offset);
    located(locate, () => summary.add(values, { weights }));
    offset += values.length;
  }
  return summary;
}
