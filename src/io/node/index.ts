export type { FileChunk } from "./batch.js";
export type { Format } from "./input.js";
export { type LabelOptions, labelFile } from "./label.js";
export type { Field, OutputFormat } from "./output.js";
export type { ThreadOptions } from "./pool.js";
export { type FileOptions, readValues } from "./read.js";
export { loadModel, loadSummaries } from "./saved.js";
export { summarizeFiles } from "./summarize.js";
export { writeWhole } from "./write.js";
