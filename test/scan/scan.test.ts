import { describe, expect, test } from "vitest";
import * as lib from "../../src/index.js";
import { cells, type Draws, draws, sum } from "./draws.js";

const { exponential, gamma, laplace, normal, poisson, rayleigh, scan, studentT } = lib;
const decibels = (db) => 10 ** (db / 10);
const wave = (u, cycles) => Math.sin(2 * Math.PI * cycles * u);
const jagged = (k) => (Math.sin(k * k + 1) + 1) / 2;
const places = (labels) => [...labels.keys()].filter((i) => labels[i]);
const callsOf = (found) => sum(found.classify({ fdr: 0.05 }));
const isSignal = (i) => (i * 0.618034) % 1 < 0.02;

// For each form: its noise, its value with and without signal where the floor is `db`, and that floor.
const gained = (noise, draw, signal) => ({
  noise,
  value: (random: Draws, db, isOn) => decibels(db) * (draw(random) + signal * isOn),
  floor: (db) => decibels(db) * noise.fromZ(0),
});
const offset = (noise, draw, signal) => ({
  noise,
  value: (random: Draws, db, isOn) => 1000 + db + (1 + db / 50) * (draw(random) + signal * isOn),
  floor: (db) => 1000 + db,
});
const FORMS = {
  exponential: gained(exponential(), (random) => random.power(), 16),
  rayleigh: gained(rayleigh(), (random) => Math.sqrt(2 * random.power()), 5),
  gamma: gained(gamma({ shape: 4 }), (random) => random.gamma(4), 20),
  normal: offset(normal(), (random) => random.normal(), -7),
  laplace: offset(laplace(), (random) => random.laplace(), 14),
  t: offset(studentT({ df: 5 }), (random) => random.student(5), 20),
  poisson: {
    noise: poisson({ lambda: 1 }),
    value: (random: Draws, db, isOn) => random.count(4 + 2 * db + 9 * isOn * Math.sqrt(4 + 2 * db)),
    floor: (db) => 4 + 2 * db,
  },
};
const FLOORS = {
  flat: [[20000], () => 5],
  "slope of 40 dB": [[20001], (u) => 40 * u],
  ripple: [[20000], (u) => 5 + 4 * wave(u, 12)],
  steps: [[20000], (u) => 15 * jagged(Math.floor(9 * u))],
  "tilted image": [[130, 157], (u, v) => 20 * u + 10 * v * v],
  cliff: [[150, 150], (u, v) => 8 * Number(v > 0.3 + 0.4 * u)],
  "gain in each column": [[200, 100], (u, v) => 10 * jagged(Math.floor(100 * u)) + 3 * v],
};

function sample(form, floor, seed, hasSignal) {
  const [shape, dbAt] = FLOORS[floor];
  const [width, length, random] = [shape.at(-1), shape.reduce((a, b) => a * b), draws(seed)];
  const db = cells(length, (i) => dbAt(((i % width) + 0.5) / width, i / length));
  const values = db.map((level, i) => FORMS[form].value(random, level, Number(hasSignal(i))));
  return { db, values, found: scan(values, { noise: FORMS[form].noise, shape }) };
}

describe.each(Object.keys(FORMS))("%s noise", (form) => {
  test.each(Object.keys(FLOORS))("%s: finds the floor and the signal, and keeps the FDR", (floor) => {
    const { db, values, found } = sample(form, floor, 1, isSignal);
    const calls = places(found.classify({ fdr: 0.05 }));
    const hits = calls.filter(isSignal).length;
    expect(hits).toBeGreaterThan(0.95 * 0.02 * values.length);
    expect(1 - hits / calls.length).toBeLessThan(0.09);
    expect(found.noiseShare).toBeCloseTo(0.98, 1);
    expect(found.warnings).toEqual([]);
    // In units of the noise's own scatter.
    const errors = db.map((level, i) => {
      const truth = FORMS[form].floor(level);
      return Math.abs(found.floor[i] - truth) / Math.abs(values[i] - truth);
    });
    expect(errors.sort()[errors.length >> 1]).toBeLessThan(0.2);
  });

  test("alone gives next to no calls on any floor", () => {
    const calls = Object.keys(FLOORS).map((floor) => callsOf(sample(form, floor, 2, () => false).found));
    expect(sum(calls)).toBeLessThan(4);
  });
});

describe("what is not floor", () => {
  test("targets in a fifth of the cells", () => {
    const { db, found } = sample("exponential", "ripple", 3, (i) => (i * 0.618034) % 1 < 0.2);
    expect(sum(db.map((level, i) => found.floor[i] / FORMS.exponential.floor(level))) / db.length).toBeCloseTo(1, 1);
    expect(found.noiseShare).toBeCloseTo(0.8, 1);
  });

  test.each(["exponential", "normal", "poisson"])("a band of 30 cells of %s noise is one event", (form) => {
    const { found } = sample(form, "slope of 40 dB", 4, (i) => 1.5 * Number(i % 4001 >= 2000 && i % 4001 < 2030));
    const bands = found.events({ fdr: 0.001 }).filter(({ size }) => size > 1);
    expect(bands.map(({ from, to }) => [from[0] % 4001, to[0] % 4001])).toEqual(Array(5).fill([2000, 2029]));
  });

  test("a wide band is floor, unless the width allows for it", () => {
    const { values, found } = sample("exponential", "flat", 5, (i) => i >= 9000 && i < 9200);
    expect(callsOf(found)).toBeLessThan(10);
    const [event] = scan(values, { noise: exponential(), width: 250 }).events({ fdr: 0.001 });
    expect(event).toMatchObject({ from: [9000], to: [9199] });
  });

  test("a carrier that fills its column is floor, unless the floor is known", () => {
    const random = draws(6);
    const power = cells(6400, (i) => (1 + (i % 64)) * (random.power() + 20 * Number(i % 64 === 40)));
    const options = { noise: exponential(), shape: [100, 64] };
    expect(callsOf(scan(power, options))).toBe(0);
    const floor = cells(64, (column) => (1 + column) * Math.LN2);
    const found = scan(power, { ...options, floor });
    expect(found.events({ fdr: 0.001 })).toMatchObject([{ from: [0, 40], to: [99, 40], size: 100 }]);
    expect(found.floor[64 + 9] / floor[9]).toBeCloseTo(1, 5);
  });

  test("but a spectrum's rise towards 0 Hz is", () => {
    const random = draws(19);
    const spectra = Array.from({ length: 100 }, () => cells(1025, (bin) => random.power() / (bin + 1) ** 2));
    expect(spectra.filter((power) => callsOf(scan(power, { noise: exponential() })) > 0).length).toBeLessThan(15);
  });

  test.each([257, 258, 260, 1025])("a spike in the last of %d cells", (length) => {
    const random = draws(length);
    const values = cells(length, (i) => i + random.normal() + 1e6 * Number(i === length - 1));
    expect(places(scan(values, { noise: normal() }).classify({ fdr: 0.001 }))).toEqual([length - 1]);
  });
});

describe("noise that is not quite as stated", () => {
  test.each([
    [16, exponential()],
    [6, gamma({ shape: 8 })],
  ])("the mean of %d powers is judged by its own scatter, with a warning", (looks, noise) => {
    const random = draws(7);
    const power = cells(20000, (i) => (1 + i / 1000) * (random.gamma(looks) + 8 * Math.sqrt(looks) * isSignal(i)));
    const found = scan(power, { noise });
    expect(found.classify().filter((label, i) => label !== Number(isSignal(i))).length).toBeLessThan(10);
    expect(found.floor[10000] / (11 * gamma({ shape: looks }).fromZ(0))).toBeCloseTo(1, 1);
    expect(found.warnings.map(({ code }) => code)).toEqual(["noise-corrected"]);
  });

  test("clutter that is spikier than Rayleigh's keeps its tail out of the calls", () => {
    const random = draws(18);
    const envelope = cells(60000, (i) => (1 + i / 9000) * (random.power() ** (1 / 1.6) + 6 * isSignal(i)));
    const found = scan(envelope, { noise: rayleigh() });
    expect(found.classify().filter((label, i) => label !== Number(isSignal(i))).length).toBeLessThan(20);
    expect(found.warnings.map(({ code }) => code)).toEqual(["noise-corrected"]);
  });

  test.each([0.5, 0.9, 0.99, 1])("a series with a correlation of %d has no signal in its crests", (rho) => {
    const random = draws(8);
    const values = new Float64Array(20000);
    for (let i = 1; i < values.length; i++) values[i] = rho * values[i - 1] + random.normal();
    expect(callsOf(scan(values, { noise: normal() }))).toBeLessThan(10);
  });

  test("a peak that is flatter than the law's is not split into noise and signal", () => {
    for (let seed = 0; seed < 4; seed++) {
      const random = draws(seed);
      const values = cells(60000, (i) => random.normal() + 5 * isSignal(i));
      expect(sum(scan(values, { noise: laplace() }).classify())).toBeLessThan(0.025 * values.length);
    }
  });

  test("clipped noise is not all signal", () => {
    const random = draws(9);
    const found = scan(
      cells(5000, () => Math.min(2.3, random.power())),
      { noise: exponential() },
    );
    expect(callsOf(found)).toBe(0);
  });
});

describe("awkward values", () => {
  test.each([0.7, 3])("whole-number pixels with a spread of %d", (sd) => {
    const random = draws(10);
    const pixels = Uint8ClampedArray.from(
      cells(40000, (i) => 50 + (i % 200) / 4 + sd * (random.normal() + 8 * isSignal(i))),
    );
    const labels = scan(pixels, { noise: normal(), shape: [200, 200], tail: "upper" }).classify();
    expect(labels.filter((label, i) => label !== Number(isSignal(i))).length).toBeLessThan(8);
  });

  test("powers in dB get the labels of the powers, and a floor in dB", () => {
    const { values, found } = sample("exponential", "ripple", 11, isSignal);
    const inDb = scan(
      values.map((x) => 10 * Math.log10(x)),
      { noise: exponential(), decibels: true },
    );
    expect(inDb.classify()).toEqual(found.classify());
    expect(inDb.floor[777]).toBeCloseTo(10 * Math.log10(found.floor[777]), 2);
  });

  test("missing cells get no answer, and a gap hides no slope", () => {
    const { values } = sample("exponential", "slope of 40 dB", 12, () => false);
    const holed = Array.from(values, (x, i) => (i % 7 === 0 ? null : i > 5000 && i < 9000 ? Number.NaN : x));
    const found = scan(holed, { noise: exponential() });
    const missing = holed.map((x) => !(x > 0));
    expect(Array.from(found.lfdr(), Number.isNaN)).toEqual(missing);
    expect([found.missing, found.count + found.missing, callsOf(found)]).toEqual([sum(missing), holed.length, 0]);
  });

  test.each(["exponential", "normal"])("a run of zeros in %s noise is noise, and lowers no floor", (form) => {
    const { values } = sample(form, "flat", 13, () => false);
    values[7001] *= 1000;
    const found = scan(values.fill(0, 5000, 7000).fill(0, 19000), { noise: FORMS[form].noise });
    expect([places(found.classify({ fdr: 0.01 })), found.missing]).toEqual([[7001], 0]);
  });

  test("a cell whose known floor is missing is missing", () => {
    const found = scan([1, 50, 2, 60], { noise: exponential(), floor: [1, 1, 1, Number.NaN] });
    expect([places(found.classify()), found.missing]).toEqual([[1], 1]);
  });

  test("a short series with a huge step keeps its spike", () => {
    const random = draws(20);
    for (let length = 120; length < 200; length += 7) {
      const values = cells(length, (i) => random.normal() + 8000 * Number(i > 70) + 12 * Number(i === 30));
      expect(places(scan(values, { noise: normal() }).classify({ fdr: 0.001 }))).toEqual([30]);
    }
  });

  test("a dozen values", () => {
    const found = scan([5.1, 4.9, 5.2, 5, 4.8, 5.1, 90, 5, 4.9, 5.2, 5.1, 4.8], { noise: normal() });
    expect(places(found.classify())).toEqual([6]);
  });

  test.each(Object.keys(FORMS))("constant values are %s noise", (form) => {
    for (const values of [[7], [0, 0, 0], Array(500).fill(7), Array(500).fill(0)]) {
      const found = scan(values, { noise: FORMS[form].noise });
      expect([sum(found.classify()), found.count]).toEqual([0, values.length]);
    }
  });

  test("values that hardly scatter at all are noise", () => {
    const random = draws(21);
    expect(
      callsOf(
        scan(
          cells(500, () => 1 + 1e-4 * random.normal()),
          { noise: exponential() },
        ),
      ),
    ).toBe(0);
  });

  test("one spike in a flat series", () => {
    expect(places(scan(Array(300).fill(0.25).with(99, 4), { noise: normal() }).classify())).toEqual([99]);
  });
});

describe("the result", () => {
  const { found } = sample("normal", "tilted image", 14, isSignal);

  test.each([{}, { fdr: 0.01 }, { lfdr: 0.1 }, { falseAlarmRate: 0.01 }])(
    "under the rule %j has the ordinary fit's labels, and events that hold them all",
    (rule) => {
      const labels = found.classify(rule);
      expect(labels).toEqual(found.model.classify(found.z, rule));
      expect(sum(found.events(rule).map(({ size }) => size))).toBe(sum(labels));
    },
  );

  test("joins calls that touch by a side or a corner", () => {
    const random = draws(15);
    const image = cells(2500, random.normal);
    const spots = [
      [10, 10, 20],
      [11, 11, 40],
      [12, 10, 20],
      [12, 9, 20],
      [10, 49, 30],
      [11, 0, -30],
    ];
    for (const [row, column, size] of spots) image[50 * row + column] = size;
    const result = scan(image, { noise: normal(), shape: [50, 50] });
    const q = result.qValues();
    expect(result.events({ fdr: 1e-4 })).toEqual([
      { from: [10, 9], to: [12, 11], peak: [11, 11], size: 4, qValue: q[561] },
      { from: [10, 49], to: [10, 49], peak: [10, 49], size: 1, qValue: q[549] },
      { from: [11, 0], to: [11, 0], peak: [11, 0], size: 1, qValue: q[550] },
    ]);
  });

  test("keeps its floor through later scans", () => {
    const [first, again] = [0, 1].map(() => sample("exponential", "steps", 16, isSignal).found);
    const expected = again.floor;
    sample("normal", "tilted image", 17, isSignal);
    expect(first.floor).toEqual(expected);
  });
});

test.each([
  [[1, 2, 3], { shape: [2, 2] }, "invalid-argument", /shape \[2, 2\] has 4 cells, but there are 3/],
  [[1, 2], { shape: [1, 1, 2] }, "invalid-argument", /shape must be/],
  [[1, 2], { shape: [0.5, 4] }, "invalid-argument", /shape must be/],
  [[1, 2], { noise: lib.pValues() }, "invalid-argument", /p-values have no level/],
  [[1, 2], { noise: lib.uniform() }, "invalid-argument", /between two edges/],
  [[1, 2], { noise: undefined }, "invalid-argument", /noise/],
  [[1, 2], { noise: normal(), decibels: true }, "invalid-argument", /decibels is for positive noise/],
  [[1, 2], { width: 0 }, "invalid-argument", /width/],
  [[1, 2], { width: [4, 4] }, "invalid-argument", /one for each axis/],
  [[1, 2, 3], { floor: [1, 2] }, "invalid-argument", /floor must be/],
  [[1, 2], { floor: 0 }, "invalid-value", /must be above 0/],
  [[1, -2], {}, "invalid-value", /set decibels/],
  [[1, 2.5], { noise: poisson({ lambda: 1 }) }, "invalid-value", /not a count/],
  [[], {}, "too-few-values", /empty/],
  [[Number.NaN, null], {}, "too-few-values", /all 2 are missing/],
])("refusal %#, of %j", (values, options, code, message) => {
  expect(() => scan(values, { noise: exponential(), ...options })).toThrow(
    expect.objectContaining({ code, message: expect.stringMatching(message) }),
  );
});

test("refuses more cells than its limit", () => {
  expect(() => scan(new Uint8Array(5e7 + 1), { noise: normal() })).toThrow(
    expect.objectContaining({ code: "over-limit" }),
  );
});
