// Draws docs/picture.svg, the README's picture, from simulated values. Run it after a build.
import { writeFileSync } from "node:fs";
import { fit, normal } from "nullsift";
import { renderChart } from "nullsift/report";
import { laws, mixture, score } from "nullsift/simulate";

const signal = laws.blend([0.8, laws.normal({ mean: 3, sd: 0.8 })], [0.2, laws.normal({ mean: -2, sd: 0.12 })]);
const world = mixture({ noise: laws.normal(), signal, noiseShare: 0.85 });
const { values, truth } = world.sample(20_000);
const model = fit(values, { noise: normal() });

const percent = (share) => `${(100 * share).toFixed(2)}%`;
const wrong = (rule) => percent(score(rule.classify(values), truth).errorRate);
const chart = (name, x) => `<g transform="translate(${x} 92)">${renderChart(model, name)}</g>`;

writeFileSync(
  "docs/picture.svg",
  `<svg xmlns="http://www.w3.org/2000/svg" width="920" height="400" viewBox="0 0 920 400" color="#1f2328" font-family="system-ui, sans-serif">
<title>A histogram split into known noise and two bumps of signal, beside the chance that each value is noise</title>
<rect x="0.5" y="0.5" width="919" height="399" rx="10" fill="#fdfcfa" stroke="#e2dfd9"/>
<text x="28" y="42" font-size="19" font-weight="600" fill="#1f2328">Given only the noise, it finds the signal: ${percent(1 - model.noiseShare)} of the values.</text>
<text x="28" y="66" font-size="13" fill="#5b636d">${values.length.toLocaleString("en")} simulated values, ${percent(truth.filter(Boolean).length / truth.length)} of them signal. Wrong labels: ${wrong(model)}, against ${wrong(world)} for the Bayes rule that knows the signal.</text>
${chart("histogram", 28)}
${chart("lfdr", 482)}
</svg>
`,
);
