import { describe, expect, test } from "vitest";
import { kde, ucvBandwidth } from "../../../src/fit/kde/kde.js";
import { KERNELS } from "../../../src/fit/kde/sums.js";
import { naiveKde, naiveSilverman, naiveUcv, sum } from "./naive.js";
import { expectNear, mixed } from "./samples.js";

const values = mixed(1500);
const area = ({ x, density }) => sum(density) * (x[1] - x[0]);

describe.each(KERNELS)("the %s kernel", (kernel) => {
  test.each([
    ["fixed", 200, 1e-7],
    ["variable", 200, 1e-7],
    ["fixed", 1500, 2e-4],
    ["variable", 1500, 1e-3],
  ])("%s on %i values matches the direct sum to %f of the peak", (estimator, n, tolerance) => {
    const options = { bandwidth: 0.2, kernel, estimator };
    const naive = naiveKde(values.slice(0, n), options);
    const estimate = kde(values.slice(0, n), options);
    const { x, density } = estimate.grid({ points: 61 });
    for (const [j, at] of x.entries()) {
      expectNear(density[j], naive.density(at), 0, 0.4 * tolerance);
      expectNear(estimate.density(at), naive.density(at), 0, 0.4 * tolerance);
    }
  });

  test("has the bandwidth as its standard deviation", () => {
    const grid = kde([5], { bandwidth: 2, kernel }).grid({ from: -9, to: 19, points: 4001 });
    expectNear(area(grid), 1, 1e-5);
    expectNear(area({ ...grid, density: grid.density.map((f, j) => f * (grid.x[j] - 5) ** 2) }), 4, 1e-4);
  });

  test("gets nearly the Gaussian's UCV bandwidth", () => {
    expectNear(ucvBandwidth(values, { kernel }), ucvBandwidth(values), 0.011);
  });
});

describe("the bandwidth", () => {
  test.each([
    ["a mixture", values],
    ["clusters a million widths apart", mixed(1000, 0.5, 1e6)],
    ["two equal, distant clusters", mixed(1000, 0.6, 0).map((x, i) => x + 1e4 * (i % 2))],
    ["a heavy tail", mixed(1000, 0.7).map((x) => Math.exp(2 * x))],
  ])("minimises the direct UCV on %s", (_, sample) => {
    const { bandwidth, fellBack } = kde(sample);
    expect(fellBack).toBe(false);
    const least = naiveUcv(sample, bandwidth);
    for (const factor of [0.5, 0.99, 1.01, 2]) expect(naiveUcv(sample, factor * bandwidth)).toBeGreaterThan(least);
  });

  test("is near the optimum for a million normal values", () => {
    expectNear(ucvBandwidth(Float64Array.from(mixed(1e6, 0.3, 0))), 1.06 * 1e6 ** -0.2, 0.3);
  });

  test.each([
    ["a mixture", values],
    ["integers", values.map(Math.round)],
    ["mostly zeros", values.map((x, i) => (i % 100 ? 0 : x))],
    ["a lone non-zero", values.map((_, i) => (i === 700 ? 1e-30 : 0))],
  ])("is Silverman's, when asked, on %s", (_, sample) => {
    expectNear(kde(sample, { bandwidth: "silverman" }).bandwidth, naiveSilverman(sample), 2e-3);
  });

  test("falls back, and says so, where ties leave UCV no minimum", () => {
    const integers = values.map(Math.round);
    expect(kde(integers).fellBack).toBe(true);
    expectNear(ucvBandwidth(integers), naiveSilverman(integers), 1e-9);
  });
});

describe("awkward values", () => {
  const plain = kde(values);

  test("missing values are counted and left out", () => {
    const estimate = kde([Number.NaN, null, ...values, undefined]);
    expect([estimate.count, estimate.missing]).toEqual([1500, 3]);
    expectNear(estimate.density(1), plain.density(1), 1e-3);
    expect([estimate.density(Number.NaN), estimate.density(null)]).toEqual([Number.NaN, Number.NaN]);
  });

  test("a few values among many missing ones are found", () => {
    const sparse = new Float64Array(1e5).fill(Number.NaN);
    sparse.set(values, 777);
    expectNear(ucvBandwidth(sparse), plain.bandwidth, 1e-2);
  });

  test("infinities and far outliers take their share and move nothing else", () => {
    const estimate = kde([1e300, -Infinity, ...values, Infinity, -1e9, 1e20]);
    expectNear(estimate.bandwidth, plain.bandwidth, 1e-2);
    expectNear(estimate.density(0.5), (plain.density(0.5) * 1500) / 1505, 1e-3);
    expectNear(area(estimate.grid()), 1500 / 1505, 1e-4);
    for (const x of [-1e9, 1e20]) {
      expectNear(estimate.density(x), 1 / (1505 * estimate.bandwidth * Math.sqrt(2 * Math.PI)), 1e-5);
    }
    expect([estimate.density(Infinity), estimate.density(-Infinity)]).toEqual([0, 0]);
  });

  test.each([
    [0, 1e-300],
    [1e9, 1e-2],
    [-5, 1e300],
  ])("an offset of %d and a unit of %d change nothing", (offset, unit) => {
    const moved = kde(values.map((x) => offset + unit * x));
    expectNear(moved.bandwidth / unit, plain.bandwidth, 1e-3);
    expectNear(moved.density(offset + unit) * unit, plain.density(1), 1e-3);
    expectNear(area(moved.grid()), 1, 1e-3);
  });

  test.each([[[3]], [[0, 0]], [Array(2000).fill(0.1)]])("constant data give one bump", (constant) => {
    for (const estimator of ["fixed", "variable"]) {
      const estimate = kde(constant, { estimator });
      expectNear(estimate.bandwidth, 0.9 * (constant[0] || 1) * constant.length ** -0.2, 1e-12);
      expectNear(area(estimate.grid()), 0.9973, 1e-3);
    }
  });

  test.each([[[0, 5e-324, 5e-324]], [Array(700).fill(5e-324)], [[-Number.MAX_VALUE, 0, Number.MAX_VALUE]]])(
    "values at the ends of the doubles get a bandwidth and a grid",
    (extreme) => {
      const estimate = kde(extreme);
      expect(estimate.bandwidth).toBeGreaterThan(0);
      expect(estimate.grid().x.every(Number.isFinite)).toBe(true);
      expect(estimate.density(0)).toBeGreaterThan(0);
    },
  );

  test("order and array type change nothing beyond the binning error", () => {
    const counts = values.map((x) => Math.round(1000 * x));
    const expected = kde(counts, { bandwidth: 150 }).density(100);
    for (const same of [
      Int16Array.from(counts),
      Float32Array.from(counts).sort(),
      BigInt64Array.from(counts, BigInt),
    ]) {
      expectNear(kde(same, { bandwidth: 150 }).density(100), expected, 1e-6);
    }
  });

  test("values past the lattice, in many batches, are all summed", () => {
    const spread = mixed(2e5, 0.4, 0).map((x, i) => x + 1e5 * (i % 7));
    const estimate = kde(spread, { bandwidth: 0.1 });
    const naive = naiveKde(spread, { bandwidth: 0.1 });
    for (const x of [0.3, 3e5 - 1, 6e5 + 2]) expectNear(estimate.density(x), naive.density(x), 1e-4);
  });

  test("the most cells and the most points fit in memory together", () => {
    const even = Float64Array.from({ length: 2 ** 16 + 2 ** 17 - 8 }, (_, i) => i);
    const estimate = kde(even, { bandwidth: 4, estimator: "variable" });
    expectNear(estimate.density(1e5), 1 / even.length, 1e-6);
    expectNear(area(kde(even, { bandwidth: 16, kernel: "biweight" }).grid({ points: 2 ** 18 })), 1, 1e-4);
  });

  test("the Gaussian's far tail keeps its relative accuracy", () => {
    expectNear(kde([0], { bandwidth: 1 }).density(30), Math.exp(-450) / Math.sqrt(2 * Math.PI), 1e-10);
  });
});

test("misuse is refused by name", () => {
  expect(() => kde([])).toThrow(/empty/);
  expect(() => kde([Number.NaN, Infinity])).toThrow(/all 2 are missing or infinite/);
  expect(() => ucvBandwidth(["1", "2"])).toThrow(/ucvBandwidth: at position 0/);
  expect(() => kde(values, { bandwith: 1 })).toThrow(/bandwith/);
  expect(() => kde(values, { bandwidth: 0 })).toThrow(/bandwidth must be/);
  expect(() => kde(values, { estimator: "mixture" })).toThrow(/estimator/);
  expect(() => kde(values).grid({ points: 1 })).toThrow(/points/);
  expect(() => kde(values).grid({ from: 2, to: 1 })).toThrow(/from must not exceed to/);
  expect(() => kde(mixed(2e5), { bandwidth: 1e-7 })).toThrow(/too narrow/);
});
