export type { Chunk, Source } from "./chunks.js";
export { type Labels, labelStream } from "./label.js";
export { summarize } from "./summarize.js";
