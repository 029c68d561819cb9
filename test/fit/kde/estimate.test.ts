import { describe, expect, test } from "vitest";
import { KERNELS, kernelEstimate } from "../../../src/fit/kde/estimate.js";
import { ucvBandwidth } from "../../../src/fit/kde/kde.js";
import { naiveKde, SHAPES, sum } from "./naive.js";
import { expectNear, mixed } from "./samples.js";

const edges = Float64Array.from([-Infinity, ...Array.from({ length: 161 }, (_, j) => j / 16 - 4), Infinity]);
const published = { variable: true, bandwidth: "ucv", kernel: "gaussian" } as const;

function cellsOf(values) {
  const z = Float64Array.from({ length: 5121 }, (_, j) => j / 256 - 10);
  const counts = new Float64Array(5120);
  for (const value of values) counts[Math.floor((value + 10) * 256)]++;
  return { z, counts };
}

describe.each(KERNELS)("the %s kernel on cells", (kernel) => {
  const values = mixed(800);

  test.each(["fixed", "variable"])("%s gives the direct sum's mass", (estimator) => {
    const naive = naiveKde(values, { bandwidth: 0.25, kernel, estimator });
    const mass = kernelEstimate(cellsOf(values), { variable: estimator === "variable", bandwidth: 0.25, kernel }).mass(
      edges,
    );
    for (const [j, count] of mass.entries()) expectNear(count, naive.mass(edges[j], edges[j + 1]), 3e-3, 5e-3);
    expectNear(sum(mass), 800, 1e-12);
  });

  test.each([
    ["one value", [0.3, 0.3], [1]],
    ["constant data", [-2, -2], [1e12]],
    ["a fraction of a value", [1, 1.001], [1e-3]],
    ["two piles", [-9, -9, 9, 9], [5, 0, 5]],
  ])("keeps the whole count of %s, at any bandwidth", (_, z, counts) => {
    for (const bandwidth of ["ucv", "silverman", 1e-300, 1e300] as const) {
      const cells = { z: Float64Array.from(z), counts: Float64Array.from(counts) };
      const mass = kernelEstimate(cells, { variable: true, bandwidth, kernel }).mass(edges);
      expect(mass.every((count) => count >= 0)).toBe(true);
      expectNear(sum(mass), sum(counts), 1e-12);
    }
  });
});

test("cells give the values' own UCV bandwidth", () => {
  const values = mixed(20000);
  expectNear(kernelEstimate(cellsOf(values), published).bandwidth, ucvBandwidth(values), 0.02);
});

test("a wide cell's count is spread like the noise", () => {
  const { cdf } = SHAPES.gaussian;
  const z = Float64Array.of(-9, -7, -5, -3, -1, 1, 3, 5, 7, 9);
  const counts = z.slice(1).map((to, j) => 1e10 * (cdf(to) - cdf(z[j])));
  const mass = kernelEstimate({ z, counts }, published).mass(edges);
  for (let j = 1; j < 129; j++)
    expectNear(mass[j], 1e10 * (cdf(edges[j + 1]) - cdf(edges[j])), j > 16 && j < 113 ? 5e-3 : 0.1);
});

test("rounding error in the counts does not move the bandwidth", () => {
  const z = Float64Array.of(3, 3, 4, 4);
  const [exact, short] = [1, 1 - 1e-15].map((count) =>
    kernelEstimate({ z, counts: Float64Array.of(count, 0, 1) }, published),
  );
  expectNear(short.bandwidth, exact.bandwidth, 1e-9);
});
