// The loops of `scan` over the cells. Arrays are raw addresses of floats, in memory that the caller lays out.
export { loadCounts, loadLinear, loadLogarithms } from "./load";
export { medians } from "./medians";
export { paintRow } from "./paint";
export { smooth } from "./pyramid";
export { scoreCounts, scoreRounded, scoreValues } from "./score";
export { tallyCounts, tallyLevel, tallySpread } from "./tally";
export { vote } from "./votes";

/** The first byte past the module's own constants. */
export function heapBase(): usize {
  return __heap_base;
}
