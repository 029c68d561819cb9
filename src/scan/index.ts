export type { ScanEvent } from "./events.js";
export type { ScanOptions } from "./options.js";
export type { Scan } from "./result.js";
export { scan } from "./scan.js";
