// nullsift/simulate: seeded mixtures with true labels, and the Bayes rule that knows the signal.
export * as laws from "./laws.js";
export { draw, type Mixture, type MixtureOptions, mixture, type Sample } from "./mixture.js";
export { createRandom, type Random, type Seed } from "./random.js";
export { type Scene, type SceneOptions, scenes } from "./scenes.js";
export { type Score, score } from "./score.js";
export type { NoiseSource, Source } from "./source.js";
