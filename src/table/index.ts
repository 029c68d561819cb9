export type { TableChunk } from "./body.js";
export type { Column, ColumnOptions } from "./columns.js";
export { labelTable } from "./label.js";
export type { TableOptions } from "./layout.js";
export { listColumns, readColumn } from "./read.js";
