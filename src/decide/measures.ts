// The three probabilities that the rules threshold, for a list of fits that are decided together: one rule is one
// threshold of lfdr in them all. Each probability is given by its logarithm at the ends of each fit's pieces.
import { evidenceCount } from "../counts/counts.js";
import { type Fit, populationOf } from "../fit/fitted.js";
import { CERTAIN } from "../fit/pieces/ratio.js";
import { LAST_Z } from "../noise/z-map.js";
import { clamp } from "../numeric.js";
import { boundedByRanks } from "./benjamini-hochberg.js";
import type { Curve } from "./curve.js";
import { massesAbove } from "./ranking.js";
import type { Measure } from "./rule.js";

/**
 * Where less of the noise than this ranks higher, f̂ is a histogram that ends abruptly, and its tail says nothing.
 * There q keeps its last proportion to lfdr, so that both fall in the order that ../fit/pieces/ratio.ts gives.
 */
const PAST_THE_NOISE = 1e-12;
/** A share of 0 is taken as this, so that its logarithm can be subtracted. */
const LEAST_SHARE = 1e-300;
/** Orders values whose f̂/f0 is exactly level, per unit of z. */
const TIE_BREAK = 1e-6;
/** Of two atoms that reach equally near the centre, the one whose middle is further out ranks higher by this part. */
const ATOM_TIE_BREAK = 1e-3;
/** However few values there are, an excess of f̂/f0 over p̂ of one over this is no chance. */
const PLAIN_EXCESS = 4;

const bounded = (logProbability: number): number => clamp(logProbability, -CERTAIN, CERTAIN);

/** lfdr = p̂·f0/f̂. */
function logLfdr({ pieces: { logRatio }, noiseShare }: Fit): Float64Array {
  const logShare = Math.log(noiseShare);
  const ends = new Float64Array(logRatio.length);
  for (let i = 0; i < ends.length; i++) ends[i] = bounded(logShare - logRatio[i]);
  return ends;
}

/** How far out, in z and in the directions of `tail`, end i of the pieces lies. */
export function outwardAt({ pieces: { z, atom, logRatio }, tail }: Fit, i: number): number {
  const j = i >> 1;
  // The summit of a line is ranked whole, and ahead of its shoulders: the rules would jump within it.
  if (tail === "any" && logRatio[2 * j] > Math.max(logRatio[2 * j - 2], logRatio[2 * j + 3]) + TIE_BREAK) {
    return Math.max(Math.abs(z[j - 1]), Math.abs(z[j + 2]));
  }
  const from = clamp(z[j], -LAST_Z, LAST_Z);
  const to = clamp(z[j + 1], -LAST_Z, LAST_Z);
  const end = i & 1 ? to : from;
  if (tail === "upper") return atom[j] ? from : end;
  if (tail === "lower") return -(atom[j] ? to : end);
  return Math.abs(atom[j] ? clamp(0, from, to) + ATOM_TIE_BREAK * (from + to) : end);
}

const ratioRanks = (fit: Fit): Float64Array => fit.pieces.logRatio.map((log, i) => log + TIE_BREAK * outwardAt(fit, i));

interface Above {
  /** The share of all the noise, and of all the values, that ranks at least as high as each end of each piece. */
  noiseMass: Float64Array;
  mass: Float64Array;
}

/** Pools the fits. `rankOf` gives a logarithm in the units of f̂/f0, which the fit's own share then divides. */
function pooledAbove(fits: readonly Fit[], rankOf: (fit: Fit) => Float64Array): { above: Above[]; share: number } {
  const shareOf = (fit: Fit): number => Math.max(fit.noiseShare, LEAST_SHARE);
  const all = fits.reduce((sum, fit) => sum + populationOf(fit), 0);
  const share = fits.reduce((sum, fit) => sum + (populationOf(fit) / all) * shareOf(fit), 0);
  const size = fits.reduce((sum, { pieces }) => sum + pieces.mass.length, 0);
  const [ranks, mass, noiseMass] = [new Float64Array(2 * size), new Float64Array(size), new Float64Array(size)];
  let start = 0;
  const ranges = fits.map((fit) => {
    const [rank, weight, relative] = [rankOf(fit), populationOf(fit) / all, shareOf(fit) / share];
    const offset = Math.log(relative);
    for (let j = 0; j < rank.length / 2; j++, start++) {
      ranks[2 * start] = rank[2 * j] - offset;
      ranks[2 * start + 1] = rank[2 * j + 1] - offset;
      mass[start] = weight * fit.pieces.mass[j];
      noiseMass[start] = weight * relative * fit.pieces.noiseMass[j];
    }
    return [2 * start - rank.length, 2 * start];
  });
  const sums = massesAbove(ranks, { mass, noiseMass });
  const above = ranges.map((at) => ({ mass: sums.mass.subarray(...at), noiseMass: sums.noiseMass.subarray(...at) }));
  return { above, share };
}

/** q = p̂·F0(R)/F̂(R), where R holds all the values with at most this lfdr: the mean lfdr of those called. */
function logQValues(fits: readonly Fit[]): Float64Array[] {
  const { above, share } = pooledAbove(fits, ratioRanks);
  const all = fits.map(logLfdr);
  let last = { noiseMass: Infinity, offset: 0 };
  for (const [k, ends] of all.entries()) {
    const { noiseMass, mass } = above[k];
    for (let i = 0; i < ends.length; i++) {
      if (noiseMass[i] < PAST_THE_NOISE) continue;
      const offset = Math.min(0, Math.log((share * noiseMass[i]) / mass[i]) - ends[i]);
      if (noiseMass[i] < last.noiseMass) last = { noiseMass: noiseMass[i], offset };
      ends[i] = bounded(ends[i] + offset);
    }
  }
  return all.map((ends, k) =>
    ends.map((log, i) => (above[k].noiseMass[i] < PAST_THE_NOISE ? bounded(log + last.offset) : log)),
  );
}

/** The log excess of f̂/f0 over p̂ or, where chance could give that, an order by `tail` or |z|. */
function alarmRanks(fit: Fit): Float64Array {
  const { pieces, noiseShare, counts } = fit;
  const root = Math.sqrt(evidenceCount(counts));
  return pieces.logRatio.map((log, i) => {
    const outward = outwardAt(fit, i);
    // An excess below about e^z/√n could be chance.
    const chance = -Math.log(PLAIN_EXCESS + root * Math.exp(-outward));
    const excess = log + Math.log1p(-Math.min(1, noiseShare * Math.exp(-log)));
    return Math.max(excess, chance) + TIE_BREAK * outward;
  });
}

/** The noise's mass among the values that rank at least as high: a p-value along the model's own ranking. */
const logFalseAlarmRates = (fits: readonly Fit[]): Float64Array[] =>
  pooledAbove(fits, alarmRanks).above.map(({ noiseMass }) => noiseMass.map((rate) => bounded(Math.log(rate))));

/** One measure as a function of the value, for each of the fits. */
export function curvesOf(fits: readonly Fit[], measure: Measure): Curve[] {
  const curves = (all: Float64Array[]): Curve[] =>
    fits.map(({ counts, pieces }, k) => ({ layout: counts.noise.data.layout, cuts: pieces.cuts, ends: all[k] }));
  if (measure === "lfdr") return curves(fits.map(logLfdr));
  if (measure === "falseAlarmRate") return curves(logFalseAlarmRates(fits));
  const q = curves(logQValues(fits));
  return fits.every(({ tests }) => tests) ? boundedByRanks(fits, q, logFalseAlarmRates(fits)) : q;
}
