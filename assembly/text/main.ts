// Text tables: finding cells, reading numbers and printing them. The caller lays out the memory above `heapBase`.
export { appendCells, printMatrix } from "./join";
export { powersOfTen } from "./powers";
export { setDialect, setField, splitLines } from "./split";

export function heapBase(): usize {
  return __heap_base;
}
