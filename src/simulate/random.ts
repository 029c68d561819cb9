// Seeded random numbers.
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plusFromState } from "pure-rand/generator/xoroshiro128plus";
import { fault, show } from "../check.js";

export type Seed = number | string;

/** Draws evenly from between 0 and 1, never either end. */
export type Random = () => number;

/** 32-bit FNV-1a. */
function hash(text: string): number {
  let word = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) word = Math.imul(word ^ text.charCodeAt(i), 0x01000193);
  return word;
}

/** A stream that depends on the seed alone. The seed is hashed, since near seeds would otherwise start alike. */
export function createRandom(seed: Seed): Random {
  if (typeof seed !== "number" && typeof seed !== "string") {
    throw fault(TypeError, "invalid-argument", `seed must be a number or a string, got ${show(seed)}`);
  }
  const generator = xoroshiro128plusFromState([0, 1, 2, 3].map((word) => hash(`${word}/${seed}`)));
  generator.jump();
  return () => uniformFloat64(generator) || Number.EPSILON / 4;
}
