// Search scores whose noise has no formula, but can be recorded: the same search against decoys.
import { fit, sampled } from "nullsift";
import { draw, laws, mixture, score } from "nullsift/simulate";

const wrongMatch = laws.gamma({ shape: 6, scale: 0.25 });
const search = mixture({ noise: wrongMatch, signal: laws.normal({ mean: 4.5, sd: 0.9 }), noiseShare: 0.7 });
const { values: scores, truth } = search.sample(30_000, "targets");

// Fewer decoys give a wider interval, rather than more false matches.
for (const size of [300, 3_000, 30_000]) {
  const decoys = draw(wrongMatch, size, "decoys");
  const model = fit(scores, { noise: sampled(decoys), tail: "upper" });
  const [low, high] = model.noiseShareInterval().map((share) => share.toFixed(3));
  const { calls, falseCalls } = score(model.classify(scores, { fdr: 0.01 }), truth);
  const falseShare = ((100 * falseCalls) / calls).toFixed(2);
  console.log(`${size} decoys: noise share ${low} to ${high}; at FDR 0.01, ${calls} matches, ${falseShare}% false`);
}
