import { fit, normal, pValues } from "../../src/index.js";
import { draw, laws, mixture, scenes } from "../../src/simulate/index.js";

export const mixed = (n, noiseShare = 0.9) =>
  mixture({ noise: laws.normal(), signal: laws.normal({ mean: 3 }), noiseShare }).sample(n).values;

/** A number as a report writes it. */
export const readNumber = (written) =>
  Number(written.replaceAll(",", "").replaceAll("−", "-").replace("∞", "Infinity"));

const unit = (values, options = {}) => ({ values, model: fit(values, { noise: normal(), ...options }) });

function drawn(noise, signal) {
  const { values } = mixture({ noise, signal, noiseShare: 0.9 }).sample(5000);
  return { values, model: fit(values, { noise: noise.model() }) };
}

function ofPValues(extra) {
  const values = [...scenes.genes.mixture().sample(5000).values, ...extra];
  return { values, model: fit(values, { noise: pValues() }) };
}

/** Fits that strain the charts, each with its values. */
export const cases = {
  ordinary: () => unit(mixed(5000)),
  "pure noise": () => unit(draw(laws.normal(), 5000)),
  "whole numbers": () => unit(mixed(5000).map(Math.round)),
  "wild values": () => unit([...mixed(5000), 400, 1e300, -Infinity, Infinity]),
  "all far away": () => unit(mixed(500).map((x) => x + 1e6)),
  "one value": () => unit([2.5]),
  "a constant": () => unit(Array(100).fill(1)),
  "infinities alone": () => unit([Infinity, -Infinity]),
  calibrated: () =>
    unit(
      mixed(5000).map((x) => 1.4 * x + 0.3),
      { calibrate: true },
    ),
  "the published estimator": () => unit(mixed(5000), { estimator: "variable" }),
  "p-values with piles": () => ofPValues([0, 0, 5e-324, 1e-200, ...Array(900).fill(1)]),
  "heavy tails": () => drawn(laws.studentT({ df: 1 }), laws.normal({ mean: 30, sd: 3 })),
  "signal outside the support": () => drawn(laws.uniform(), laws.normal({ mean: 1, sd: 0.3 })),
  "a pole at zero": () => drawn(laws.chiSquared({ df: 1 }), laws.squaredNormal({ mean: 4 })),
  counts: () => drawn(laws.poisson({ lambda: 3 }), laws.poisson({ lambda: 14 })),
  "rare counts": () => drawn(laws.poisson({ lambda: 0.1 }), laws.poisson({ lambda: 8 })),
  "large counts": () => drawn(laws.poisson({ lambda: 1e6 }), laws.poisson({ lambda: 1.004e6 })),
  "rounded p-values"() {
    const values = ofPValues([]).values.map((p) => Math.ceil(100 * p) / 100);
    return { values, model: fit(values, { noise: pValues() }) };
  },
  "a filtered list"() {
    const values = ofPValues([]).values.filter((p) => p < 0.05);
    return { values, model: fit(values, { noise: pValues(), total: 5000 }), total: 5000 };
  },
  "a hole": () => unit(mixed(5000).filter((x) => Math.abs(x) > 0.3)),
  "an unknown level": () =>
    unit(
      mixed(5000).map((x) => 100 + 7 * x),
      { calibrate: true },
    ),
  "rare signal": () => unit(mixed(300_000, 0.9999)),
  "a large offset": () => drawn(laws.normal({ mean: 1e9, sd: 1e-3 }), laws.normal({ mean: 1e9 + 0.004, sd: 1e-3 })),
  "tiny units": () => drawn(laws.normal({ sd: 1e-30 }), laws.normal({ mean: 4e-30, sd: 1e-30 })),
};

/** Values with a side variable. `at(u)` gives a row's side value, share of signal and noise, from a uniform number. */
function sided(n, at, toValue = Number, noise = normal()) {
  const [places, chances, errors] = [laws.uniform(), laws.uniform(), laws.normal()].map((law, i) =>
    draw(law, n, i + 1),
  );
  const rows = Array.from(places, at);
  const values = Float64Array.from(rows, ({ share, mean = 0, sd = 1 }, i) =>
    toValue(mean + sd * (errors[i] + (chances[i] < share ? 3 : 0))),
  );
  const by = rows.map((row) => row.by);
  return { values, by, model: fit(values, { noise, by }) };
}

export const HOSTILE_NAME = '<i>b</i> & "$&" <script>alert(1)</script>\u0007';

/** Fits with a side variable. */
export const sidedCases = {
  "a trend": () => sided(20_000, (u) => ({ by: u, share: 0.4 * u ** 3 })),
  "skewed numbers, some missing": () =>
    sided(
      20_000,
      (u, i) => ({ by: i % 50 ? Math.floor(Math.exp(40 * u ** 3)) - 1 : null, share: 0.4 * u ** 3 }),
      (z) => 2 * normal().cdf(-Math.abs(z)),
      pValues(),
    ),
  "a useless one": () => sided(5000, (u) => ({ by: u, share: 0.1 })),
  "two numbers": () => sided(5000, (u) => ({ by: u < 0.9 ? -Infinity : 1e300, share: u < 0.9 ? 0.01 : 0.3 })),
  "a few groups": () =>
    sided(6000, (u) => ({
      by: ["", HOSTILE_NAME, "測定装置の名前はとても長い"][Math.floor(3 * u)],
      share: u < 1 / 3 ? 0.4 : 0.02,
    })),
  "thousands of groups": () =>
    sided(100_000, (u) => ({ by: `unit ${Math.floor(3000 * u)}`, share: u < 0.1 ? 0.3 : 0.01 })),
  "groups with their own levels": () =>
    sided(30_000, (u) => {
      const group = Math.floor(20 * u);
      return { by: `sensor ${group}`, share: 0.03, mean: group / 8 - 1, sd: 0.8 + (group % 5) / 8 };
    }),
  "times with a moving level": () =>
    sided(30_000, (u) => ({ by: 1.7e12 + Math.round(864e5 * u), share: 0.05, mean: Math.sin(6 * u) })),
};
