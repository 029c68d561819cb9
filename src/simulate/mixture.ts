// A mixture whose parts are known: it draws labelled samples, and gives the Bayes rule that no method can beat.
import { checkNumber, checkOptions, type Domain, fault, PROBABILITY, show } from "../check.js";
import { createRandom, type Seed } from "./random.js";
import type { NoiseSource, Source } from "./source.js";

export interface MixtureOptions<NoisePart extends Source = NoiseSource> {
  noise: NoisePart;
  signal: Source;
  /** p, the chance that a value is noise. */
  noiseShare: number;
}

export interface Sample {
  values: Float64Array;
  /** 1 where the value was drawn from the signal. */
  truth: Uint8Array;
}

export interface Mixture<NoisePart extends Source = NoiseSource> extends MixtureOptions<NoisePart> {
  /** The same seed gives the same values. */
  sample(n: number, seed?: Seed): Sample;
  /** The true probability that each value is noise, p·f0/f. */
  lfdr(values: ArrayLike<number>): Float64Array;
  /** The Bayes rule that knows p and f1: 1 where the true lfdr is below ½. */
  classify(values: ArrayLike<number>): Uint8Array;
}

const DEFAULT_SEED = 1;
const SIZE: Domain = { words: "a whole number, 0 or more", holds: (v) => Number.isSafeInteger(v) && v >= 0 };

function checkSource(where: string, name: string, source: Source): void {
  if (typeof source?.sampler !== "function" || typeof source.logPdf !== "function") {
    throw fault(
      TypeError,
      "invalid-argument",
      `${where}: ${name} must be a law to draw from, such as laws.normal(), got ${show(source)}`,
    );
  }
}

/** `n` draws from one law, such as a noise-only recording. */
export function draw(source: Source, n: number, seed: Seed = DEFAULT_SEED): Float64Array {
  checkSource("draw", "source", source);
  const next = source.sampler(createRandom(seed));
  const values = new Float64Array(checkNumber("draw", "n", n, SIZE));
  for (let i = 0; i < n; i++) values[i] = next();
  return values;
}

export function mixture<NoisePart extends Source>(options: MixtureOptions<NoisePart>): Mixture<NoisePart> {
  checkOptions("mixture", options, ["noise", "signal", "noiseShare"]);
  const { noise, signal, noiseShare } = options;
  checkSource("mixture", "noise", noise);
  checkSource("mixture", "signal", signal);
  checkNumber("mixture", "noiseShare", noiseShare, PROBABILITY);
  const logPriorOdds = Math.log1p(-noiseShare) - Math.log(noiseShare);

  function sample(n: number, seed: Seed = DEFAULT_SEED): Sample {
    const random = createRandom(seed);
    const [drawNoise, drawSignal] = [noise.sampler(random), signal.sampler(random)];
    const values = new Float64Array(checkNumber("sample", "n", n, SIZE));
    const truth = new Uint8Array(n);
    for (let i = 0; i < n; i++) {
      truth[i] = random() < noiseShare ? 0 : 1;
      values[i] = truth[i] ? drawSignal() : drawNoise();
    }
    return { values, truth };
  }

  function lfdrAt(x: number): number {
    if (Number.isNaN(x)) return NaN;
    const logNoise = noise.logPdf(x);
    if (logNoise === -Infinity || noiseShare === 0) return 0;
    return 1 / (1 + Math.exp(logPriorOdds + signal.logPdf(x) - logNoise));
  }

  return {
    noise,
    signal,
    noiseShare,
    sample,
    lfdr: (values) => new Float64Array(values).map(lfdrAt),
    classify: (values) => new Uint8Array(values.length).map((_, i) => (lfdrAt(values[i]) < 0.5 ? 1 : 0)),
  };
}
