// The mixture's likelihood, its refinement and the search for new components.
import { borrow, borrowBytes, exported, withScratch } from "../../wasm/instance.js";

/** The distribution functions of assembly/mixture/component.ts, in its order. */
export const SHAPES = [
  "gaussian",
  "skewed",
  "flatTopped",
  "heavyTailed",
  "powerOfLower",
  "powerOfUpper",
  "noise",
] as const;

export interface Kind {
  shape: number;
  /** Location, scale and degrees of freedom of the priors of centre, log width and form; then the count's pull. */
  priors: readonly number[];
  /** The log of the kind's prior probability, times its priors' constants. */
  logWeight: number;
}

export interface Component {
  kind: Kind;
  logCount: number;
  centre: number;
  logWidth: number;
  form: number;
}

/** The noise and then the signal's components. */
export type Mixture = readonly Component[];

export interface Refined {
  mixture: Mixture;
  /** The log evidence, but for the kinds' weights. */
  evidence: number;
  /** The posterior variance of the noise's log count. */
  noiseVariance: number;
  /** The values that fall to the background: too few, where they lie, to pay for a component. */
  strays: number;
}

/** A Gaussian that would gain this much log likelihood, given this share of all values. */
export interface Proposal {
  gain: number;
  share: number;
  /** Its count, which is more than that share if some of its bins are not wholly trusted. */
  count: number;
  centre: number;
  width: number;
}

/** Counts between edges on the z axis. The first and last bin may hold any excess over a mixture at no cost. */
export interface Bins {
  edges: readonly number[];
  counts: readonly number[];
  /** The part of each bin's values that its count stands for, if not all. */
  trust?: readonly number[];
}

export interface Fitter {
  /** The sum of the counts, and the part of the noise that they stand for. */
  n: number;
  seen: number;
  /** The nearest posterior mode. Gives up on one whose evidence cannot reach `bar`. */
  refine(start: Mixture, bar: number): Refined;
  logLikelihood(mixture: Mixture): number;
  propose(mixture: Mixture, leastGain: number): Proposal[];
}

export type WeightedComponent = readonly [weight: number, component: Component];

interface Exports {
  useAxis(edges: number, bins: number, noiseMass: number, workspace: number): void;
  useCounts(counts: number, background: number, trust: number, last: number): void;
  addComponent(component: number, weight: number, total: number): void;
  refine(model: number, components: number, bar: number, results: number): void;
  evaluate(model: number, components: number): number;
  buildDictionary(): void;
  proposeComponents(leastGain: number, most: number, proposals: number): number;
}

export const MOST_BINS = 1500;
export const MOST_COMPONENTS = 100;
/** Up to this many, the order of the components costs nothing. */
const FEW_COMPONENTS = 8;
const MOST_PROPOSALS = 4096;
/** Doubles in the record of a component, and of a proposal. */
const RECORD = 15;
const PROPOSAL = 5;
/** The Jacobian, two matrices and the dictionary of the largest mixture fit in this. */
const WORKSPACE_BYTES = 11 << 20;
/** The least mean of a bin, which may have no width. */
const LEAST_MEAN = 1e-12;

function writeComponent({ kind, logCount, centre, logWidth, form }: Component, memory: Float64Array, at: number): void {
  memory[at] = kind.shape;
  memory[at + 1] = logCount;
  memory[at + 2] = centre;
  memory[at + 3] = logWidth;
  memory[at + 4] = form;
  for (let i = 5; i < RECORD; i++) memory[at + i] = kind.priors[i - 5];
}

/** Lines seldom overlap. After the noise and the wide components, they leave the information matrix's factor sparse. */
const widestFirst = ([noise, ...signal]: Mixture): Mixture => [
  noise,
  ...signal.sort((a, b) => b.logWidth - a.logWidth),
];

/** Makes `edges` the components' axis, padded to an even number of bins. Returns the noise's mass in each. */
function useAxis(edges: ArrayLike<number>): Float64Array {
  const bins = edges.length & ~1;
  const padded = borrow(Float64Array, bins + 2);
  padded[bins] = padded[bins + 1] = edges[edges.length - 1];
  padded.set(edges);
  const noiseMass = borrow(Float64Array, bins);
  exported<Exports>().useAxis(padded.byteOffset, bins, noiseMass.byteOffset, borrowBytes(WORKSPACE_BYTES));
  return noiseMass;
}

function sumOnAxis(parts: readonly WeightedComponent[], total: Float64Array): Float64Array {
  const record = borrow(Float64Array, RECORD);
  for (const [weight, component] of parts) {
    writeComponent(component, record, 0);
    exported<Exports>().addComponent(record.byteOffset, weight, total.byteOffset);
  }
  return total;
}

/** Between each pair of finite, increasing edges: the noise's mass, and the expected count of some components. */
export function integrate(
  edges: ArrayLike<number>,
  parts: readonly WeightedComponent[],
): { noiseMass: Float64Array; counts: Float64Array } {
  return withScratch(() => {
    const noiseMass = useAxis(edges);
    const counts = sumOnAxis(parts, borrow(Float64Array, noiseMass.length).fill(0));
    return { noiseMass: noiseMass.slice(0, edges.length - 1), counts: counts.slice(0, edges.length - 1) };
  });
}

/**
 * Runs `job` with a fitter for these bins, whose mixtures all have the `background` component as well.
 * The fitter must not outlive the job, and the job must not call into this file in any other way.
 */
export function withFitter<Result>(bins: Bins, background: Component, job: (fitter: Fitter) => Result): Result {
  return withScratch(() => {
    const wasm = exported<Exports>();
    const noiseMass = useAxis(bins.edges);
    const { length } = noiseMass;
    const padded = (column: readonly number[]): number => {
      const copy = borrow(Float64Array, length);
      copy[length - 1] = 0;
      copy.set(column);
      return copy.byteOffset;
    };
    const floor = borrow(Float64Array, length).fill(LEAST_MEAN);
    wasm.useCounts(padded(bins.counts), floor.byteOffset, bins.trust ? padded(bins.trust) : 0, bins.counts.length - 1);
    sumOnAxis([[1, background]], floor);
    let hasDictionary = false;

    const model = borrow(Float64Array, RECORD * MOST_COMPONENTS);
    const results = borrow(Float64Array, PROPOSAL * MOST_PROPOSALS);
    const write = (mixture: Mixture): number => {
      for (let k = 0; k < mixture.length; k++) writeComponent(mixture[k], model, RECORD * k);
      return mixture.length;
    };
    const read = ({ kind }: Component, k: number): Component => {
      const at = RECORD * k;
      return { kind, logCount: model[at + 1], centre: model[at + 2], logWidth: model[at + 3], form: model[at + 4] };
    };
    const logLikelihood = (mixture: Mixture): number => wasm.evaluate(model.byteOffset, write(mixture));
    return job({
      n: bins.counts.reduce((sum, count) => sum + count),
      seen: bins.trust?.reduce((sum, trust, j) => sum + trust * noiseMass[j], LEAST_MEAN) ?? 1,
      logLikelihood,
      refine(start, bar) {
        const ordered = start.length > FEW_COMPONENTS ? widestFirst(start) : start;
        wasm.refine(model.byteOffset, write(ordered), bar, results.byteOffset);
        return {
          mixture: start.map((one) => read(one, ordered.indexOf(one))),
          evidence: results[0],
          noiseVariance: results[1],
          strays: results[2],
        };
      },
      propose(mixture, leastGain) {
        if (!hasDictionary) wasm.buildDictionary();
        hasDictionary = true;
        logLikelihood(mixture);
        const proposals: Proposal[] = [];
        const end = PROPOSAL * wasm.proposeComponents(leastGain, MOST_PROPOSALS, results.byteOffset);
        for (let at = 0; at < end; at += PROPOSAL) {
          proposals.push({
            gain: results[at],
            share: results[at + 1],
            centre: results[at + 2],
            width: results[at + 3],
            count: results[at + 4],
          });
        }
        return proposals;
      },
    });
  });
}
