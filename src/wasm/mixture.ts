// The kernel mixture's likelihood, its refinement and the search for new kernels.
import { borrow, borrowBytes, kernels, withScratch } from "./instance.js";

/** The distribution functions of assembly/mixture/kernel.ts, in its order. */
export const SHAPES = ["gaussian", "skewed", "flatTopped", "heavyTailed", "powerOfLower", "powerOfUpper"] as const;

/** A Student t prior. A scale of 0 fixes the parameter at the location. */
export type Prior = readonly [location: number, scale: number, degreesOfFreedom: number];

export interface KernelKind {
  shape: number;
  /** The priors of centre, log width and form, one after another. */
  priors: readonly number[];
}

export interface MixtureKernel<Kind extends KernelKind = KernelKind> {
  kind: Kind;
  logCount: number;
  centre: number;
  logWidth: number;
  form: number;
}

export interface Mixture<Kind extends KernelKind = KernelKind> {
  logNoiseCount: number;
  kernels: readonly MixtureKernel<Kind>[];
}

/** A Gaussian that would gain this much log likelihood, given this share of all values. */
export interface Proposal {
  gain: number;
  share: number;
  centre: number;
  width: number;
}

/** Counts between edges on the z axis. The first and last bin may hold any excess over a mixture at no cost. */
export interface Bins {
  edges: ArrayLike<number>;
  counts: ArrayLike<number>;
  /** A kernel that every mixture has, so that no bin's mean is 0. */
  background: MixtureKernel;
  /** Leaves out the noise, for a mixture in which a kernel stands for it. */
  noiseless?: boolean;
}

export interface Fitter {
  /** The nearest posterior mode, with its log evidence but for the priors' constants. Gives up short of `bar`. */
  refine<Kind extends KernelKind>(
    start: Mixture<Kind>,
    bar: number,
  ): Mixture<Kind> & { evidence: number; noiseVariance: number };
  logLikelihood(mixture: Mixture): number;
  propose(mixture: Mixture, leastGain: number): Proposal[];
}

interface Exports {
  useAxis(edges: number, bins: number, noiseMass: number, workspace: number): void;
  useCounts(counts: number, noiseMass: number, background: number, last: number): void;
  addKernel(kernel: number, weight: number, total: number): void;
  refine(model: number, kernels: number, bar: number, results: number): void;
  evaluate(model: number, kernels: number): number;
  buildDictionary(): void;
  proposeKernels(leastGain: number, most: number, proposals: number): number;
}

export const MOST_BINS = 1500;
export const MOST_KERNELS = 100;
const MOST_PROPOSALS = 4096;
const RECORD = 14;
/** The Jacobian, two matrices and the dictionary of the largest model fit in this. */
const WORKSPACE_BYTES = 11 << 20;

function writeKernel(
  { kind, logCount, centre, logWidth, form }: MixtureKernel,
  memory: Float64Array,
  at: number,
): void {
  memory[at] = kind.shape;
  memory[at + 1] = logCount;
  memory[at + 2] = centre;
  memory[at + 3] = logWidth;
  memory[at + 4] = form;
  for (let i = 0; i < 9; i++) memory[at + 5 + i] = kind.priors[i];
}

/** Makes `edges` the kernels' axis, padded to an even number of bins. Returns the noise's mass in each. */
function useAxis(edges: ArrayLike<number>): Float64Array {
  const bins = edges.length & ~1;
  const padded = borrow(Float64Array, bins + 2).fill(edges[edges.length - 1]);
  padded.set(edges);
  const noiseMass = borrow(Float64Array, bins);
  kernels<Exports>().useAxis(padded.byteOffset, bins, noiseMass.byteOffset, borrowBytes(WORKSPACE_BYTES));
  return noiseMass;
}

/** The standard normal law's mass between each pair of finite, increasing edges. */
export const normalMasses = (edges: ArrayLike<number>): Float64Array =>
  withScratch(() => useAxis(edges).slice(0, edges.length - 1));

function sumOnAxis(parts: readonly (readonly [number, MixtureKernel])[], bins: number): Float64Array {
  const [record, total] = [borrow(Float64Array, RECORD), borrow(Float64Array, bins).fill(0)];
  for (const [weight, kernel] of parts) {
    writeKernel(kernel, record, 0);
    kernels<Exports>().addKernel(record.byteOffset, weight, total.byteOffset);
  }
  return total;
}

/** The expected counts of some weighted kernels between each pair of edges. */
export function kernelCounts(
  parts: readonly (readonly [number, MixtureKernel])[],
  edges: ArrayLike<number>,
): Float64Array {
  return withScratch(() => sumOnAxis(parts, useAxis(edges).length).slice(0, edges.length - 1));
}

/** Runs `job` with a fitter for these bins. The fitter must not outlive it, nor meet another call of this file. */
export function withFitter<Result>(bins: Bins, job: (fitter: Fitter) => Result): Result {
  return withScratch(() => {
    const wasm = kernels<Exports>();
    const noiseMass = useAxis(bins.edges);
    if (bins.noiseless) noiseMass.fill(0);
    const counts = borrow(Float64Array, noiseMass.length).fill(0);
    counts.set(bins.counts);
    const background = sumOnAxis([[1, bins.background]], noiseMass.length);
    for (let j = 0; j < background.length; j++) background[j] += 1e-12; // a bin may have no width
    wasm.useCounts(counts.byteOffset, noiseMass.byteOffset, background.byteOffset, bins.counts.length - 1);
    wasm.buildDictionary();

    const model = borrow(Float64Array, 1 + RECORD * MOST_KERNELS);
    const results = borrow(Float64Array, 4 * MOST_PROPOSALS);
    const write = (mixture: Mixture): number => {
      model[0] = mixture.logNoiseCount;
      for (let k = 0; k < mixture.kernels.length; k++) writeKernel(mixture.kernels[k], model, 1 + RECORD * k);
      return mixture.kernels.length;
    };
    const logLikelihood = (mixture: Mixture): number => wasm.evaluate(model.byteOffset, write(mixture));
    return job({
      logLikelihood,
      refine(start, bar) {
        wasm.refine(model.byteOffset, write(start), bar, results.byteOffset);
        const refined = start.kernels.map(({ kind }, k) => {
          const at = 1 + RECORD * k;
          return { kind, logCount: model[at + 1], centre: model[at + 2], logWidth: model[at + 3], form: model[at + 4] };
        });
        return { logNoiseCount: model[0], kernels: refined, evidence: results[0], noiseVariance: results[1] };
      },
      propose(mixture, leastGain) {
        logLikelihood(mixture);
        const proposals: Proposal[] = [];
        for (
          let at = 0, end = 4 * wasm.proposeKernels(leastGain, MOST_PROPOSALS, results.byteOffset);
          at < end;
          at += 4
        ) {
          proposals.push({
            gain: results[at],
            share: results[at + 1],
            centre: results[at + 2],
            width: results[at + 3],
          });
        }
        return proposals;
      },
    });
  });
}
