// The three probabilities that the rules threshold. Each is given by its logarithm at the ends of the pieces.
import type { Pieces } from "../fit/pieces/pieces.js";
import { CERTAIN } from "../fit/pieces/ratio.js";
import type { Tail } from "../noise/law.js";
import { LAST_Z } from "../noise/z-map.js";
import { clamp } from "../numeric.js";
import { massesAbove } from "./ranking.js";

const UNDERFLOW = 1e-295;
const NEAR_UNDERFLOW = 1e-260;
/** Orders values whose f̂/f0 is exactly level, per unit of z. */
const TIE_BREAK = 1e-6;

const bounded = (logProbability: number): number => clamp(logProbability, -CERTAIN, CERTAIN);

/** lfdr = p̂·f0/f̂. */
export function logLfdr({ logRatio }: Pieces, share: number): Float64Array {
  const logShare = Math.log(share);
  const ends = new Float64Array(logRatio.length);
  for (let i = 0; i < ends.length; i++) ends[i] = bounded(logShare - logRatio[i]);
  return ends;
}

/** q = p̂·F0(R)/F̂(R), where R holds all the values with at least this f̂/f0: the mean lfdr of those called. */
export function logQValues(pieces: Pieces, share: number): Float64Array {
  const { noiseMass, mass } = massesAbove(pieces.logRatio, pieces);
  const ends = logLfdr(pieces, share);
  let lastOffset = 0;
  for (let i = 0; i < ends.length; i++) {
    if (noiseMass[i] < UNDERFLOW) continue;
    const offset = Math.min(0, Math.log((share * noiseMass[i]) / mass[i]) - ends[i]);
    if (noiseMass[i] < NEAR_UNDERFLOW) lastOffset = Math.min(lastOffset, offset);
    ends[i] = bounded(ends[i] + offset);
  }
  // Where the masses underflow, q keeps its last proportion to lfdr.
  for (let i = 0; i < ends.length; i++) if (noiseMass[i] < UNDERFLOW) ends[i] = bounded(ends[i] + lastOffset);
  return ends;
}

/** The noise's mass among the values that rank at least as high: by f̂/f0 or, where that is level, by `tail` or |z|. */
export function logFalseAlarmRates(pieces: Pieces, share: number, tail: Tail, n: number): Float64Array {
  const rank = pieces.logRatio.map((log, i) => {
    const j = i >> 1;
    const [from, to] = [clamp(pieces.z[j], -LAST_Z, LAST_Z), clamp(pieces.z[j + 1], -LAST_Z, LAST_Z)];
    const z = pieces.atom[j] ? clamp(0, from, to) + (from + to) / 1000 : i & 1 ? to : from;
    const outward = tail === "upper" ? z : tail === "lower" ? -z : Math.abs(z);
    // An excess of f̂/f0 over p̂ below about e^z/√n could be chance.
    const chance = -Math.log(4 + Math.sqrt(n) * Math.exp(-outward));
    const excess = log + Math.log1p(-Math.min(1, share * Math.exp(-log)));
    return Math.max(excess, chance) + TIE_BREAK * outward;
  });
  return massesAbove(rank, pieces).noiseMass.map((rate) => bounded(Math.log(rate)));
}
