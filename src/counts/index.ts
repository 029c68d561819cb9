export { sampled } from "./sampled/sampled.js";
export { SlidingSummary } from "./sliding.js";
export type { SideKind, SideValue, SideValues } from "./strata/side.js";
export { type AddOptions, Summary } from "./summary.js";
