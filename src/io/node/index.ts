export type { FileChunk } from "./batch.js";
export type { Format } from "./input.js";
export { type Field, type LabelOptions, labelFile, type OutputFormat } from "./label.js";
export type { ThreadOptions } from "./pool.js";
export { type FileOptions, readValues } from "./read.js";
export { loadModel, loadSummaries } from "./saved.js";
export { summarizeFiles } from "./summarize.js";
export { writeWhole } from "./write.js";
