// The three probabilities that the rules threshold. Each is given by its logarithm at the ends of a fit's pieces.
import { evidenceCount } from "../counts/counts.js";
import type { Fit } from "../fit/fitted.js";
import { CERTAIN } from "../fit/pieces/ratio.js";
import { LAST_Z } from "../noise/z-map.js";
import { clamp } from "../numeric.js";
import { logUpperTail } from "../wasm/normal.js";
import { boundedByRanks } from "./benjamini-hochberg.js";
import type { Curve } from "./curve.js";
import { massesAbove } from "./ranking.js";
import type { Measure } from "./rule.js";

/**
 * Where less of the noise than this ranks higher, f̂ is a histogram that ends abruptly, and its tail says nothing.
 * There q keeps its last proportion to lfdr, so that both fall in the order that ../fit/pieces/ratio.ts gives.
 */
export const PAST_THE_NOISE = 1e-12;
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

/** Values whose f̂/f0 is level share one q-value, unless Benjamini and Hochberg's bound will tell them apart. */
const ratioRanks = (fit: Fit): Float64Array =>
  fit.tests ? fit.pieces.logRatio.map((log, i) => log + TIE_BREAK * outwardAt(fit, i)) : fit.pieces.logRatio;

/** q = p̂·F0(R)/F̂(R), where R holds all the values with at most this lfdr: the mean lfdr of those called. */
function logQValues(fit: Fit): Float64Array {
  const { noiseMass, mass } = massesAbove(ratioRanks(fit), fit.pieces);
  const ends = logLfdr(fit);
  let last = { noiseMass: Infinity, offset: 0 };
  for (let i = 0; i < ends.length; i++) {
    if (noiseMass[i] < PAST_THE_NOISE) continue;
    const offset = Math.min(0, Math.log((fit.noiseShare * noiseMass[i]) / mass[i]) - ends[i]);
    if (noiseMass[i] < last.noiseMass) last = { noiseMass: noiseMass[i], offset };
    ends[i] = bounded(ends[i] + offset);
  }
  return ends.map((log, i) => (noiseMass[i] < PAST_THE_NOISE ? bounded(log + last.offset) : log));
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
const logFalseAlarmRates = (fit: Fit): Float64Array =>
  massesAbove(alarmRanks(fit), fit.pieces).noiseMass.map((rate) => bounded(Math.log(rate)));

/** The same, but never under the law's own tail: the last values before a cut-off are not rare. */
function logPValues(fit: Fit): Float64Array {
  const rates = logFalseAlarmRates(fit);
  return fit.tail === "any" ? rates : rates.map((log, i) => Math.max(log, logUpperTail(outwardAt(fit, i))));
}

/** One measure as a function of the value. */
export function curveOf(fit: Fit, measure: Measure): Curve {
  const through = (ends: Float64Array): Curve => ({
    layout: fit.counts.noise.data.layout,
    cuts: fit.pieces.cuts,
    ends,
  });
  if (measure === "lfdr") return through(logLfdr(fit));
  if (measure === "falseAlarmRate") return through(logFalseAlarmRates(fit));
  const q = through(logQValues(fit));
  return fit.tests ? boundedByRanks(fit, fit.tests, q, logPValues(fit)) : q;
}
