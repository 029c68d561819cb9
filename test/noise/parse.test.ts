import fc from "fast-check";
import { expect, test } from "vitest";
import { noiseForms, parseNoise } from "../../src/noise/parse.js";

test.each([
  ["normal", "normal(mean=0, sd=1)"],
  ["normal:mean=-3,sd=1e-2", "normal(mean=-3, sd=0.01)"],
  [" Gaussian : SD = .5 , Mean = +2. ", "normal(mean=2, sd=0.5)"],
  ["student-t:df=5", "studentT(df=5, location=0, scale=1)"],
  ["studentT:df=5", "studentT(df=5, location=0, scale=1)"],
  ["CHI_SQUARED:df=1", "chiSquared(df=1)"],
  ["f:df1=2,df2=9", "fisherF(df1=2, df2=9)"],
  ["gamma:shape=2,scale=4", "gamma(shape=2, rate=0.25)"],
  ["minus-log10-p", "minusLog10P()"],
  ["-log10p", "minusLog10P()"],
  ["neg_log10_p", "minusLog10P()"],
])("%j is %s, which reads back", (text, label) => {
  expect(parseNoise(text).label).toBe(label);
  expect(parseNoise(label).label).toBe(label);
});

test("p-values take a cut-off", () => {
  expect(parseNoise("p-values").cdf(0.1)).toBeCloseTo(0.1, 5);
  expect(parseNoise("pvalues:max=0.2").cdf(0.1)).toBeCloseTo(0.5, 5);
});

test("every listed form parses with its required parameters", () => {
  for (const { name, parameters } of noiseForms()) {
    const settings = parameters.filter(({ standard }) => standard === undefined).map((p) => `${p.name}=3`);
    expect(parseNoise(`${name}:${settings}`).cdf(1e9)).toBeCloseTo(1, 6);
  }
});

test.each([
  ["", /unknown noise model ""; expected normal, .*p-values/],
  ["constructor", /unknown noise model "constructor"/],
  ["normal:0,1", /expected name=number.*got "0"/],
  ["normal:sd=1,5", /expected name=number.*got "5"/],
  ["normal:sigma=1", /unknown parameter "sigma"; expected mean, sd/],
  ["normal:__proto__=1", /unknown parameter/],
  ["normal:sd=", /sd must be a number, got ""/],
  ["normal:sd=0x10", /sd must be a number/],
  ["normal:sd=1,SD=2", /sd is given twice/],
  ["normal:sd=-1", /sd must be a positive/],
  ["minus-log10-p:max=1", /takes no parameters/],
  ["student-t", /df is required/],
])("%j is refused with its cause", (text, message) => {
  expect(() => parseNoise(text)).toThrow(message);
});

test("any text gives a sound model, or an error that names the model", () => {
  const number = fc.oneof(
    fc.double(),
    fc.integer({ min: -3, max: 2000 }),
    fc.integer({ min: -320, max: 308 }).map((power) => `1e${power}`),
    fc.integer({ min: -12, max: 16 }).map((power) => `3e${power}`),
  );
  const wellFormed = fc
    .constantFrom(...noiseForms())
    .chain(({ name, parameters }) =>
      fc
        .tuple(...parameters.map(() => number))
        .map((values) => `${name}:${parameters.map((p, i) => `${p.name}=${values[i]}`)}`),
    );
  const damaged = fc
    .tuple(wellFormed, fc.nat(30), fc.string({ maxLength: 3 }))
    .map(([text, at, insert]) => text.slice(0, at) + insert + text.slice(at + 1));
  const property = fc.property(fc.oneof(wellFormed, wellFormed, damaged), (text) => {
    let noise: ReturnType<typeof parseNoise>;
    try {
      noise = parseNoise(text);
    } catch (error) {
      expect(error.message).toMatch(/^(unknown noise model|[\w-]+(\(.*\))?: )/);
      return;
    }
    const quantiles = [-1, 0, 1].map((z) => noise.fromZ(z));
    expect(quantiles[0]).toBeLessThanOrEqual(quantiles[1]);
    expect(quantiles[1]).toBeLessThanOrEqual(quantiles[2]);
    expect(noise.z(quantiles[1])).toBeCloseTo(0, 1);
  });
  fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 500) });
});
