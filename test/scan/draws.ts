// Seeded noise for the tests of scan.
import { randomExponential, randomGamma, randomLcg, randomNormal, randomPoisson } from "d3-random";

export function draws(seed: number) {
  const uniform = randomLcg(seed);
  const normal = randomNormal.source(uniform)();
  const power = randomExponential.source(uniform)(1);
  const gamma = (shape) => randomGamma.source(uniform)(shape)();
  return {
    uniform,
    normal,
    power,
    gamma,
    laplace: () => power() - power(),
    student: (df) => normal() / Math.sqrt((2 * gamma(df / 2)) / df),
    count: (rate) => randomPoisson.source(uniform)(rate)(),
  };
}

export type Draws = ReturnType<typeof draws>;

export const cells = (length: number, valueAt: (i: number) => number) =>
  Float64Array.from({ length }, (_, i) => valueAt(i));

export const sum = (values: ArrayLike<number>) => Array.from(values).reduce((a, b) => a + b, 0);
