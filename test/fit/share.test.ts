import { expect, test } from "vitest";
import { massesAbove } from "../../src/decide/ranking.js";
import { withShareTracer } from "../../src/fit/share/tracer.js";
import { createRandom } from "../../src/simulate/index.js";
import { slices } from "../naive.js";

const random = createRandom("pieces");
const PIECES = 41;
const SLICES = 2000;
const noiseMass = Float64Array.from({ length: PIECES }, () => (0.5 + random()) / PIECES);
const ratio = noiseMass.map(() => 0.6 + random() ** 3);
const mass = ratio.map((r, j) => r * noiseMass[j]);
/** Every third piece is level. */
const logRatio = Float64Array.from(
  { length: 2 * PIECES },
  (_, i) => Math.log(ratio[i >> 1]) + ((i >> 1) % 3 ? (i & 1 ? 1 : -1) * 0.05 * Math.sin(i >> 1) : 0),
);

const ratioEnds = logRatio.map((log, i) => ratio[i >> 1] * (1 + log - Math.log(ratio[i >> 1])));
const S = (p) =>
  noiseMass.reduce(
    (sum, m, j) => sum + (m / SLICES) * slices(ratioEnds, j, SLICES).reduce((s, r) => s + Math.max(0, p - r), 0),
    0,
  );

test.each([1, 4])("S, its differences and its curvature agree with the oracle at a lag of %i", (lag) => {
  const grid = { from: 0.5, step: 0.0125, points: 41, lag };
  const h = lag * grid.step;
  const { curve, sharpest } = withShareTracer({ mass, noiseMass }, logRatio, (tracer) => ({
    curve: tracer.trace(grid),
    sharpest: tracer.sharpest(grid),
  }));
  for (const [i, p] of curve.share.entries()) {
    const [before, here, after] = [S(p - h), S(p), S(p + h)];
    const [slope, bend] = [(after - before) / (2 * h), (after - 2 * here + before) / h ** 2];
    expect(curve.excess[i]).toBeCloseTo(here, 8);
    expect(curve.slope[i]).toBeCloseTo(slope, 6);
    expect(curve.bend[i]).toBeCloseTo(bend, 4);
    expect(curve.curvature[i]).toBeCloseTo(Math.abs(bend) / (1 + slope ** 2) ** 1.5, 4);
  }
  expect(sharpest).toBe(curve.share[curve.curvature.indexOf(Math.max(...curve.curvature))]);
});

test("the masses that rank at least as high agree with the oracle", () => {
  const above = massesAbove(logRatio, { mass, noiseMass });
  const ranks = Array.from(mass, (_, j) => slices(logRatio, j, SLICES));
  for (const [i, threshold] of logRatio.entries()) {
    const part = (j, weight) =>
      ranks[j].reduce((s, rank) => s + (rank >= threshold ? weight(rank) : 0), 0) /
      ranks[j].reduce((s, rank) => s + weight(rank), 0);
    if (threshold === Math.max(...logRatio)) continue; // nothing ranks higher, and f̂ is left to taper
    expect(above.mass[i]).toBeCloseTo(
      mass.reduce((sum, f, j) => sum + f * part(j, () => 1), 0),
      3,
    );
    expect(above.noiseMass[i]).toBeCloseTo(
      noiseMass.reduce((sum, f, j) => sum + f * part(j, (rank) => Math.exp(-rank)), 0),
      3,
    );
  }
});
