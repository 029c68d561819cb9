export { type CustomOptions, custom } from "./custom/custom.js";
export * from "./families/index.js";
export type { Tail } from "./law.js";
export { Noise } from "./noise.js";
export { minusLog10P, type PValuesOptions, pValues } from "./p-values.js";
export { type NoiseForm, noiseForms, parseNoise } from "./parse.js";
