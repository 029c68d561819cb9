// The bins that a mixture is fitted to, and how far each is trusted. Signal only adds values, and grows outwards, so a
// hole, a dip or an inner pile is a blemish of the noise: its bins are left out.
import type { Axis } from "../../counts/axis.js";
import type { Tail } from "../../noise/law.js";
import { countAtMost } from "../../numeric.js";
import { type Binning, binsAt, coarseMarks, cutsFrom, withPeaks } from "../mixture/bins.js";
import { integrate } from "../mixture/fitter.js";
import { INNER_Z, outwardZ } from "../tail.js";
import type { Stretch } from "./holes.js";
import { roughnessOf } from "./roughness.js";

export interface Blemishes {
  holes: readonly Stretch[];
  /** Bins that hold plainly more, or fewer, values than those beside them. */
  piles: readonly Stretch[];
  dips: readonly Stretch[];
  /** Values rounded onto the start of the support. Rounding down doubles them, and may not show otherwise. */
  start?: Stretch;
  /** The relative error of the other bins' counts, beyond chance. */
  roughness: number;
}

export const NO_BLEMISHES: Blemishes = { holes: [], piles: [], dips: [], roughness: 0 };

export const leftOut = ({ holes, piles, dips, start }: Blemishes): Stretch[] => [
  ...holes,
  ...piles,
  ...dips,
  ...(start ? [start] : []),
];

function findRoughness(axis: Axis, cuts: readonly number[], whole: readonly Stretch[], tail: Tail): Partial<Blemishes> {
  const { edges, counts } = binsAt(axis, { cuts });
  const ignored = whole.map(([from]) => (from ? cuts.lastIndexOf(from) : 1));
  const { outliers, error } = roughnessOf(edges, counts, integrate(edges, []).noiseMass, ignored, tail);
  const isInner = (bin: number): boolean => outwardZ((edges[bin] + edges[bin + 1]) / 2, tail) < INNER_Z;
  const stretchOf = ({ bin }: { bin: number }): Stretch => [cuts[bin], cuts[bin + 1]];
  return {
    piles: outliers.filter(({ bin, excess }) => excess > 0 && isInner(bin)).map(stretchOf),
    dips: outliers.filter(({ bin, excess }) => excess < 0 && isInner(bin)).map(stretchOf),
    roughness: error,
  };
}

/** The edges between which narrow peaks are signal. */
function peakRanges({ z }: Axis, tail: Tail): Stretch[] {
  const last = z.length - 1;
  if (tail === "any") return [[0, last]];
  const lower: Stretch = [0, countAtMost(z, -INNER_Z)];
  const upper: Stretch = [countAtMost(z, INNER_Z), last];
  return tail === "both" ? [lower, upper] : [tail === "upper" ? upper : lower];
}

export function binningOf(axis: Axis, holes: readonly Stretch[], tail: Tail): Binning & { blemishes: Blemishes } {
  const marks = coarseMarks(axis);
  const end = tail === "upper" ? axis.roundedToStart : undefined;
  const start: Stretch | undefined = end && axis.z[end] < 0 ? [0, end] : undefined;
  const whole = [...holes, axis.omitted, start].filter((stretch) => !!stretch);
  const coarse = cutsFrom(axis, marks, whole);
  const blemishes = { ...NO_BLEMISHES, holes, start, ...(tail !== "any" && findRoughness(axis, coarse, whole, tail)) };
  const { roughness, piles, dips } = blemishes;
  const cuts = roughness ? coarse : withPeaks(axis, marks, peakRanges(axis, tail), [...whole, ...piles, ...dips]);
  const out = leftOut(blemishes);
  if (!roughness && !out.length) return { cuts, blemishes };

  const { edges, counts } = binsAt(axis, { cuts });
  const { noiseMass } = integrate(edges, []);
  const trust = counts.map((count, j) => {
    if (out.some(([from, to]) => cuts[j] >= from && cuts[j + 1] <= to)) return 0;
    // A count of μ with a relative error e is worth as much as an exact one of μ/(1 + e²μ).
    const mean = (count + axis.worth * axis.total * noiseMass[j]) / 2;
    return 1 / (1 + roughness * roughness * mean);
  });
  return { cuts, trust, blemishes };
}
