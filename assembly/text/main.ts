// Text tables and JSON lines: finding cells, reading numbers and printing them. The caller lays out the memory above `heapBase`.

export { setField, startBlock } from "./fields";
export { appendCells, printMatrix } from "./join";
export { powersOfTen } from "./powers";
export { splitRecords } from "./records";
export { setDialect, splitRows } from "./split";

export function heapBase(): usize {
  return __heap_base;
}
