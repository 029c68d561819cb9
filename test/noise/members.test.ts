import { describe, expect, test } from "vitest";
import { Summary } from "../../src/index.js";
import { ENDLESS_Z } from "../../src/noise/edges.js";
import { FAMILIES } from "../../src/noise/families/all.js";
import { lawOf, parametersOf } from "../../src/noise/families/family.js";
import { memberOf } from "../../src/noise/families/members.js";
import * as constructors from "../../src/noise/index.js";
import { cellOf } from "../../src/noise/layout.js";
import { noiseFromLaw } from "../../src/noise/noise.js";
import { recent } from "../../src/noise/recent.js";
import { isSameNoise } from "../../src/noise/saved.js";
import { createRandom } from "../../src/simulate/index.js";
import saved from "../reference/layouts-v1.json";

const models = { ...constructors };
const reopened = (noise) => Summary.fromJSON(JSON.stringify(new Summary(noise))).noise;

// Version 0.1.0 wrote these. Its summaries merge with new ones only while they hold, so never rewrite them.
test.each(saved)(
  "$label has the cells and the z that saved summaries have",
  ({ family, options, label, layout, points }) => {
    const noise = models[family](options);
    expect(noise.label).toBe(label);
    expect(noise.data.layout).toEqual(layout);
    for (const [x, z] of points) expect(Math.abs(noise.z(x) - z)).toBeLessThan(1e-5);
  },
);

const random = createRandom("members");
const size = (decades) => 10 ** (decades * (2 * random() - 1));
const OPTIONS = {
  normal: (unit) => ({ mean: -unit * size(7), sd: unit }),
  laplace: (unit) => ({ location: unit * size(7), scale: unit }),
  studentT: (unit) => ({ df: 3 * size(1), location: unit * size(3), scale: unit }),
  uniform: (unit, min = [0, -unit, unit * size(5)][Math.floor(3 * random())]) => ({ min, max: min + unit }),
  exponential: (unit) => ({ scale: unit }),
  rayleigh: (unit) => ({ sigma: unit }),
  gamma: (unit) => ({ shape: 5 * size(2.5), scale: unit }),
  weibull: (unit) => ({ shape: 1.2 * size(1), scale: unit }),
  logNormal: (unit) => ({ mu: Math.log(unit), sigma: size(1) }),
  rice: (unit) => ({ nu: unit * size(2), sigma: unit }),
};

describe.each(FAMILIES.filter(({ inStandardUnits }) => inStandardUnits))("$name in any units", (family) => {
  const members = Array.from({ length: 12 }, (_, k) => OPTIONS[family.name](size(k % 3 ? 4 : 35)));

  test("is the model that its own tabulation gives", () => {
    for (const options of members) {
      const [shared, own] = [memberOf(family, options), noiseFromLaw(lawOf(family, parametersOf(family, options)))];
      expect(shared.data.layout, own.label).toEqual(own.data.layout);
      expect(isSameNoise(shared, own), own.label).toBe(true);
    }
  });

  test("has the same edges, to the bit, when it is saved and opened", () => {
    for (const noise of members.slice(0, 4).map((options) => memberOf(family, options))) {
      const [made, opened] = [noise.edges.z, reopened(noise).edges.z];
      expect(made.findIndex((z, e) => z !== opened[e])).toBe(-1);
    }
  });

  test("has the z of each of its edges", () => {
    for (const options of members) expectOwnEdges(memberOf(family, options), family.name === "uniform" ? 2e-4 : 1e-7);
  });
});

/** The edges part the cells, ascend, and have the z that the model gives each of them. */
function expectOwnEdges(noise, tolerance) {
  const { x, z } = noise.edges;
  const { layout } = noise.data;
  const isWrong = (edge, e) => {
    const own = Math.max(-ENDLESS_Z, Math.min(noise.z(edge), ENDLESS_Z));
    const middle = edge / 2 + x[e + 1] / 2;
    const isWide =
      x[e + 1] - edge > 1e-14 * Math.max(Math.abs(edge), Math.abs(layout.origin)) && Number.isFinite(middle);
    const off = !(Math.abs(z[e] - own) <= tolerance * Math.max(1, Math.abs(own)));
    return off || z[e] < z[e - 1] || (isWide && cellOf(layout, middle) !== e);
  };
  expect(x.findIndex(isWrong), noise.label).toBe(-1);
}

test("models with units of their own have the z of each of their edges", () => {
  const mirrored = models.custom({ pdf: Math.exp, support: [-Infinity, 0] });
  for (const noise of [
    models.poisson({ lambda: 3.3 }),
    models.pValues(),
    models.beta({ alpha: 2, beta: 0.5 }),
    mirrored,
  ]) {
    expectOwnEdges(noise, 1e-12);
  }
});

test("members of one shape share their knots and their edges' z, whether made, parsed or opened", () => {
  const [a, b] = [models.gamma({ shape: 3, scale: 7.7 }), models.parseNoise("gamma:shape=3,rate=0.31")];
  expect(a.data.map.s).toBe(b.data.map.s);
  expect(reopened(a).data.map.s).toBe(reopened(b).data.map.s);
  expect(models.normal({ mean: 0.1, sd: 3.3 }).edges.z).toBe(models.normal({ mean: -40, sd: 0.7 }).edges.z);
});

test("a cache forgets the key that has gone unused the longest", () => {
  const cache = recent(2);
  const made = [];
  for (const key of "abacab") cache(key, () => made.push(key));
  expect(made.join("")).toBe("abcb");
});
