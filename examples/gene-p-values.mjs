// Which of 20,000 genes respond? All that is known is one p-value for each.
import { fit, pValues } from "nullsift";
import { scenes, score } from "nullsift/simulate";

const { values: p, truth } = scenes.genes.mixture({ noiseShare: 0.85 }).sample(20_000);

const model = fit(p, { noise: pValues() });
const [low, high] = model.noiseShareInterval().map((share) => share.toFixed(3));
console.log(`Share of genes that do not respond: ${model.noiseShare.toFixed(3)} (${low} to ${high}); truly 0.85`);

const { calls, falseCalls } = score(model.classify(p, { fdr: 0.05 }), truth);
console.log(`At FDR 0.05: ${calls} genes, of which ${((100 * falseCalls) / calls).toFixed(1)}% are false`);

const examples = [1e-8, 1e-4, 0.01, 0.05];
const [q, lfdr] = [model.qValues(examples), model.lfdr(examples)];
examples.forEach((value, i) => {
  console.log(`p = ${value}: q-value ${q[i].toPrecision(2)}, chance that it is noise ${lfdr[i].toPrecision(2)}`);
});
