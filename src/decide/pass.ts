// The loop that every answer for many values runs.
import type { Side } from "../counts/strata/side.js";
import type { Values } from "../values.js";
import { CHUNK, forEachChunk } from "../wasm/chunks.js";
import { exported } from "../wasm/instance.js";
import type { Labels, Probabilities } from "./output.js";

/** What a pass reads. `refuse` is called, and must throw, if a value lies outside `range`. */
export interface PassInput {
  where: string;
  values: Values;
  side?: Side;
  guard?: { range: readonly [number, number]; refuse: () => void };
}

interface Exports {
  anyOutside(values: number, length: number, least: number, greatest: number): number;
  labelScores(scores: number, length: number, level: number, labels: number): void;
}

/** Runs `work` on each chunk, and copies to `out` what it left in `labels`, or else in the chunk itself. */
export function pass(
  { where, values, guard }: PassInput,
  out: Labels | Probabilities,
  work: (address: number, length: number, start: number) => void,
  labels?: Uint8Array,
): void {
  forEachChunk(where, values, (address, length, start, chunk) => {
    if (guard && exported<Exports>().anyOutside(address, length, ...guard.range)) guard.refuse();
    work(address, length, start);
    const results = labels ?? chunk;
    out.set(length === CHUNK ? results : results.subarray(0, length), start);
  });
}

/** Labels the doubles at `address` that are at most `level`. `labels` is borrowed scratch. */
export function labelScores(address: number, length: number, level: number, labels: Uint8Array): void {
  exported<Exports>().labelScores(address, length, level, labels.byteOffset);
}
