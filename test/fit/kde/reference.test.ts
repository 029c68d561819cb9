import { describe, test } from "vitest";
import { kde, ucvBandwidth } from "../../../src/fit/kde/kde.js";
import { withUcv } from "../../../src/fit/kde/ucv.js";
import reference from "../../reference/kde.json" with { type: "json" };
import { naiveUcv } from "./naive.js";
import { expectNear } from "./samples.js";

describe.each(Object.entries(reference.datasets))("R's values for %s", (_, { data, n, ucv, bw, kde: fixed, akj }) => {
  test("the UCV objective, naive and binned", () => {
    const clumps = Float64Array.from(data.toSorted((a, b) => a - b).flatMap((x) => [x, 1, 0]));
    for (const [i, h] of ucv.h.entries()) {
      expectNear(naiveUcv(data, h), ucv.value[i], 1e-12);
      const binned = withUcv(clumps, n, (atStep) => atStep(h / 6, h)(h));
      expectNear(binned, ucv.value[i], 1e-4);
    }
  });

  test("the UCV bandwidth is the lowest interior minimum, ties or not", () => {
    expectNear(ucvBandwidth(data), ucv.minimiser.h, 3e-4);
  });

  test("Silverman's bandwidth is bw.nrd0", () => {
    expectNear(kde(data, { bandwidth: "silverman" }).bandwidth, bw.nrd0, 1e-12);
  });

  test("the fixed estimate", () => {
    const { density } = kde(data, { bandwidth: fixed.h });
    for (const [i, x] of fixed.at.entries()) expectNear(density(x), fixed.density[i], 1e-11);
  });

  test("the variable estimate", () => {
    const { density } = kde(data, { bandwidth: akj.h, estimator: "variable" });
    for (const [i, x] of akj.at.entries()) expectNear(density(x), akj.directSum[i], 1e-7);
  });
});
