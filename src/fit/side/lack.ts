// Whether the noise itself depends on the side variable. Signal only adds values, so whatever its shape, a stratum's tail
// holds at least what its own noise puts there. One that holds far less has another noise.
import type { Tail } from "../../noise/law.js";
import { clamp, columns } from "../../numeric.js";
import type { Climb } from "./climb.js";

export interface Lack {
  /** The strata whose tails are too thin. None, unless together they are more than chance. */
  strata: number[];
  /** Their part of all the noise. */
  share: number;
}

/** If thin strata hold this part of the noise, too little is left to go by. */
export const MOST_LACKING = 0.8;
/** A tail is thin if it holds under this part of its noise, by this many nats. */
const THIN = { part: 0.6, nats: 2 };
/** The nats by which strata pass `from` are summed. Chance gives the sum less than `base`, and `each` for a stratum. */
const CHANCE = { from: 3, base: 8, each: 0.1 };

/** Ordered strata are judged in this many blocks of neighbours, as one alone may have too few values in its tail. */
const BLOCKS = 16;

export function lackOf(climb: Climb, tail: Tail): Lack {
  const { counts, shape, sizes } = climb;
  const bins = shape.noise.length;
  const blocks = climb.isOrdered ? Math.min(BLOCKS, sizes.length) : sizes.length;
  const blockOf = (s: number): number => Math.floor((s * blocks) / sizes.length);
  const [noiseCounts, nats, seen] = columns(blocks, blocks, blocks);
  for (const [s, share] of climb.noiseShares().entries()) noiseCounts[blockOf(s)] += share * sizes[s];
  const [allNoise, noiseMass] = [noiseCounts, shape.noise].map((some) => some.reduce((a, b) => a + b));
  for (const inwards of tail === "upper" ? [-1] : tail === "lower" ? [1] : [-1, 1]) {
    seen.fill(0);
    for (let j = inwards > 0 ? 0 : bins - 1, mass = 0, allSeen = 0; mass < noiseMass / 2; j += inwards) {
      mass += shape.noise[j];
      for (let s = 0; s < sizes.length; s++) {
        seen[blockOf(s)] += counts[s * bins + j];
        allSeen += counts[s * bins + j];
      }
      // A tail that is thin in all the strata alike says nothing of the side variable.
      const part = Math.min(mass / noiseMass, allSeen / allNoise);
      for (let b = 0; b < blocks; b++) {
        const due = part * noiseCounts[b];
        if (seen[b] < THIN.part * due)
          nats[b] = Math.max(nats[b], due - seen[b] - (seen[b] && seen[b] * Math.log(due / seen[b])));
      }
    }
  }
  const excess = nats.reduce((sum, some) => sum + Math.max(0, some - CHANCE.from) - CHANCE.each, 0);
  const isThin = (b: number): boolean => excess > CHANCE.base && nats[b] > THIN.nats;
  return {
    strata: [...sizes.keys()].filter((s) => isThin(blockOf(s))),
    share: noiseCounts.reduce((sum, count, b) => (isThin(b) ? sum + count : sum), 0) / allNoise,
  };
}

/** The noise is cut into this many parts. One must hold more than an outer one by this many standard errors. */
const CROWDED = { parts: 6, z: 3.5 };

/**
 * Whether all the values together grow denser inwards anywhere, as those of cautious tests do. If a side variable only
 * sorts sound values by their size, its strata have thin tails too, but together they show nothing amiss.
 */
export function isCrowded({ counts, shape: { noise } }: Climb, tail: Tail): boolean {
  const total = noise.reduce((sum, mass) => sum + mass, 0);
  const [seen, masses] = columns(CROWDED.parts, CROWDED.parts);
  for (let j = 0, below = 0; j < noise.length; below += noise[j++]) {
    const rank = (below + noise[j] / 2) / total;
    const inwards = tail === "lower" ? rank : tail === "upper" ? 1 - rank : 1 - Math.abs(2 * rank - 1);
    const part = clamp(Math.floor(CROWDED.parts * inwards), 0, CROWDED.parts - 1);
    masses[part] += noise[j];
    for (let at = j; at < counts.length; at += noise.length) seen[part] += counts[at];
  }
  const exceeds = (inner: number, outer: number): boolean => {
    const [both, due] = [seen[inner] + seen[outer], masses[inner] / (masses[inner] + masses[outer])];
    return seen[inner] - due * both > CROWDED.z * Math.sqrt(both * due * (1 - due));
  };
  return seen.some((_, inner) => seen.some((_, outer) => outer < inner && exceeds(inner, outer)));
}
