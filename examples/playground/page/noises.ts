// The choice of the noise model and of its parameters.
import { noiseForms } from "nullsift";
import { Missing } from "./advice.js";
import { byId, create, field } from "./dom.js";

/** Each model's title, and a line on when to pick it. */
const USUAL: Record<string, [string, string]> = {
  "p-values": ["p-values", "One p-value for each test. Those of noise are spread evenly from 0 to 1."],
  normal: ["normal", "z-scores, or readings that scatter evenly about a known level."],
  "minus-log10-p": ["−log10 p", "p-values saved as −log10 p, as in genetics."],
  "student-t": ["Student's t", "t statistics, or readings with heavy tails. df is the degrees of freedom."],
  poisson: ["Poisson", "Counts of events. lambda is the background's mean count."],
  exponential: ["exponential", "Powers, as in the bins of a spectrum. rate is 1 over the noise's mean."],
  recording: ["a recording of noise alone", "No formula: give blanks, decoys, permutations or an empty channel."],
};
const OTHERS: Record<string, [string, string]> = {
  "chi-squared": ["χ²", "Likelihood-ratio and score tests, with df degrees of freedom."],
  "fisher-f": ["F", "Analysis of variance, and ratios of powers."],
  rayleigh: ["Rayleigh", "The envelope, or magnitude, of complex Gaussian noise."],
  rice: ["Rice", "The envelope of such noise around a steady tone of amplitude nu."],
  gamma: ["gamma", "Powers summed over several looks. shape is their number."],
  weibull: ["Weibull", "Radar clutter, and times to failure."],
  "log-normal": ["log-normal", "Intensities and latencies. mu and sigma are those of the logarithm."],
  laplace: ["Laplace", "Residuals and wavelet coefficients."],
  uniform: ["uniform", "Phases and arrival times."],
  beta: ["beta", "Squared correlations and coherence."],
  binomial: ["binomial", "Successes in n trials, each with a chance of p."],
};

/** The library may know a model that has no line here. */
const about = (name: string): [string, string] => USUAL[name] ?? OTHERS[name] ?? [name, ""];

function offerParameters(): void {
  const noise = field("noise").value;
  const parameters = noiseForms().find(({ name }) => name === noise)?.parameters ?? [];
  const labels = parameters.map(({ name, standard = "" }) => {
    const text = noise === "p-values" ? "Cut-off, if larger p-values were left out" : name;
    return create("label", {}, text, create("input", { type: "number", step: "any", name, value: String(standard) }));
  });
  byId("noise-description").textContent = about(noise)[1];
  byId("parameters").replaceChildren(...labels);
}

export function setUpNoises(): void {
  const others = noiseForms().flatMap(({ name }) => (name in USUAL ? [] : name));
  for (const [label, names] of Object.entries({ Usual: Object.keys(USUAL), Others: others })) {
    field("noise").append(create("optgroup", { label }, ...names.map((name) => new Option(about(name)[0], name))));
  }
  field("noise").addEventListener("input", offerParameters);
}

export function chooseNoise(name: string): void {
  field("noise").value = name;
  offerParameters();
}

/** The chosen family as `parseNoise` takes it. */
export function readFamily(): string {
  const noise = field("noise").value;
  if (!noise) throw new Missing("Now choose the noise: the law that these values would follow if none were signal.");
  const settings = [...byId("parameters").querySelectorAll("input")].map(({ name, value }) => {
    if (!value) throw new Missing(`Give a number for the noise's ${name}.`);
    return `${name}=${value}`;
  });
  return `${noise}:${settings.join(",")}`;
}
