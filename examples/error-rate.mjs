// The published comparison: the error rate beside that of the Bayes rule, which knows the share and the signal.
import { fit, normal } from "nullsift";
import { laws, mixture, score } from "nullsift/simulate";

const problem = mixture({ noise: laws.normal(), signal: laws.normal({ mean: 3 }), noiseShare: 0.8 });
const noise = normal();
const REPEATS = 20;

// Every rule is scored on the same fresh values, which no fit has seen.
const fresh = problem.sample(200_000, "fresh");
const errorOf = (rule) => score(rule.classify(fresh.values), fresh.truth).errorRate;

function meanError(n, estimator) {
  let sum = 0;
  for (let seed = 0; seed < REPEATS; seed++) sum += errorOf(fit(problem.sample(n, seed).values, { noise, estimator }));
  return sum / REPEATS;
}

const print = (cells) => console.log(cells.map((cell) => String(cell).padStart(12)).join(""));
const percent = (rate) => `${(100 * rate).toFixed(2)}%`;
const bayes = errorOf(problem);

print(["n", "published", "default", "Bayes rule"]);
for (const n of [100, 1_000, 10_000, 100_000]) {
  print([n, ...[meanError(n, "variable"), meanError(n, "mixture"), bayes].map(percent)]);
}
