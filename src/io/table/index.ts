export type { Column, ColumnOptions } from "./columns.js";
export type { TableOptions } from "./format.js";
export { labelTable } from "./label.js";
export type { TableChunk } from "./progress.js";
export { listColumns, readColumn } from "./read.js";
