import { fit, normal, pValues } from "../../src/index.js";
import { draw, laws, mixture, scenes } from "../../src/simulate/index.js";

export const mixed = (n, noiseShare = 0.9) =>
  mixture({ noise: laws.normal(), signal: laws.normal({ mean: 3 }), noiseShare }).sample(n).values;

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
