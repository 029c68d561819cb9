// A detector for targets of unknown strength: fitted to one scan of a 12-bit receiver, and applied to the next.
import { fit, rayleigh } from "nullsift";
import { laws, mixture, score } from "nullsift/simulate";

const sigma = 40; // the receiver's noise, in converter counts
const sky = mixture({ noise: laws.rayleigh({ sigma }), signal: laws.rice({ nu: 180, sigma }), noiseShare: 0.99 });

function scan(seed) {
  const { values, truth } = sky.sample(500_000, seed);
  return { counts: Uint16Array.from(values, Math.round), truth };
}

const model = fit(scan("first").counts, { noise: rayleigh({ sigma }), tail: "upper" });
console.log(`Cells with a target: ${(100 * (1 - model.noiseShare)).toFixed(2)}%; truly 1%`);

const { counts, truth } = scan("second");
const rules = { "Fewest errors": {}, "One false alarm in 10,000": { falseAlarmRate: 1e-4 } };
for (const [name, rule] of Object.entries(rules)) {
  const threshold = Math.ceil(model.regions(rule).intervals[0].from);
  const { calls, falseCalls, missed } = score(model.classify(counts, rule), truth);
  console.log(`${name}: from ${threshold} counts, ${calls} calls, ${falseCalls} false, ${missed} missed`);
}
