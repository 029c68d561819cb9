import { randomLcg, randomNormal } from "d3-random";
import { expect } from "vitest";

/** `n` values from N(0, 1), of which every tenth is moved by `shift`. */
export function mixed(n, seed = 0.25, shift = 3) {
  const normal = randomNormal.source(randomLcg(seed))();
  return Array.from({ length: n }, (_, i) => normal() + (i % 10 === 9 ? shift : 0));
}

export function expectNear(actual, expected, relative, floor = 0) {
  expect(Math.abs(actual - expected), `${actual} against ${expected}`).toBeLessThanOrEqual(
    relative * Math.abs(expected) + floor,
  );
}
