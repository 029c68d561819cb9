// The search for the next component: a dictionary of Gaussians at doubling widths, each tried against the current means.
//
// An entry is | centre | width | first bin, i32 | end bin, i32 | its trusted part | and then, scaled to sum to 1, its
// mass in each bin that it reaches.
import { logLanes } from "../math/elementary";
import { get, get2, set, set2, sumLanes } from "../math/lanes";
import { bins, carve, edges, trust, workspaceTop } from "./axis";
import { difference, endBin, firstBin, gaussianDistribution } from "./component";
import { counts, lastBin, mean, total } from "./likelihood";

const HEADER = 4;
const WIDEST: f64 = 4;
/** Components narrower than this are tried only in bins about as narrow as they are. */
const TRIED_EVERYWHERE: f64 = 0.5;
const NARROWEST: f64 = 1e-4;
/** Entries end this many widths from their centre. */
const REACH: f64 = 3.2;
const MOST_SHARE: f64 = 0.95;

let first: usize = 0;
let end: usize = 0;
let lifts: usize = 0;

/** Scales the masses in the bins reached to sum to 1, and returns their former sum. */
function normalise(mass: usize): f64 {
  let sum: f64 = f64.MIN_NORMAL_VALUE;
  for (let j = firstBin; j < endBin; j++) sum += get(mass, j);
  for (let j = firstBin; j < endBin; j++) set(mass, j, get(mass, j) / sum);
  return sum;
}

/** Lists components one width apart, wherever there are values. */
export function buildDictionary(): void {
  const atEdges = carve(4 * (bins + 2));
  lifts = carve(bins);
  first = workspaceTop();
  for (let width = WIDEST, tried = true; tried && width > NARROWEST; width /= 2) {
    let centre = -Infinity;
    tried = false;
    for (let j = 1; j < lastBin; j++) {
      const from = get(edges, j);
      const to = get(edges, j + 1);
      if (get(counts, j) === 0 || (width < TRIED_EVERYWHERE && to - from > 2.5 * width)) continue;
      tried = true;
      const middle = 0.5 * (max(from, min(to, 0) - 2) + min(to, max(from, 0) + 2)); // a bin may be endless
      if (middle < centre + 0.75 * width) continue;
      centre = middle;
      gaussianDistribution(centre, width, REACH, atEdges, (bins + 2) << 3);
      const entry = carve(HEADER + endBin - firstBin);
      set(entry, 0, centre);
      set(entry, 1, width);
      store<i32>(entry, firstBin, 16);
      store<i32>(entry, endBin, 20);
      const mass = entry + ((HEADER - firstBin) << 3);
      difference(atEdges, 1, mass);
      set(entry, 3, trust ? normalise(mass) : 1);
    }
  }
  end = workspaceTop();
}

let share: f64 = 0;

/**
 * The most log likelihood to be had by giving one entry a share s of all `total` values, roughly:
 * Σ count·log(1 + s·lift), with lift = total·mass/mean − 1. Leaves s in `share`.
 */
function gainOf(mass: usize, from: i32, to: i32): f64 {
  const one = f64x2.splat(1);
  const totals = f64x2.splat(total);
  let slopes = f64x2.splat(0);
  let bends = f64x2.splat(0);
  let nearCounts = f64x2.splat(0);
  for (let j = from; j < to; j += 2) {
    const lift = f64x2.sub(f64x2.div(f64x2.mul(totals, get2(mass, j)), get2(mean, j)), one);
    set2(lifts, j, lift);
    nearCounts = f64x2.add(nearCounts, get2(counts, j));
    slopes = f64x2.add(slopes, f64x2.mul(get2(counts, j), lift));
    bends = f64x2.add(bends, f64x2.mul(get2(mean, j), f64x2.mul(lift, lift)));
  }
  const far = max(0, total - sumLanes(nearCounts)); // their lift is −1
  // One step of Fisher scoring from 0 suits both a faint bump and a lone outlier. Newton's method does the rest.
  share = min((sumLanes(slopes) - far) / (sumLanes(bends) + far), MOST_SHARE);
  if (!(share > 0)) return 0;
  for (let round = 0; round < 2; round++) {
    const shares = f64x2.splat(share);
    slopes = f64x2.splat(0);
    bends = f64x2.splat(0);
    for (let j = from; j < to; j += 2) {
      const term = f64x2.div(get2(lifts, j), f64x2.add(one, f64x2.mul(shares, get2(lifts, j))));
      const slope = f64x2.mul(get2(counts, j), term);
      slopes = f64x2.add(slopes, slope);
      bends = f64x2.add(bends, f64x2.mul(slope, term));
    }
    const step = (sumLanes(slopes) - far / (1 - share)) / (sumLanes(bends) + far / ((1 - share) * (1 - share)));
    share = min(max(share + step, 0.25 * share), MOST_SHARE);
  }
  const shares = f64x2.splat(share);
  let gains = f64x2.splat(0);
  for (let j = from; j < to; j += 2) {
    const logLift = inline.always(logLanes(f64x2.add(one, f64x2.mul(shares, get2(lifts, j)))));
    gains = f64x2.add(gains, f64x2.mul(get2(counts, j), logLift));
  }
  return sumLanes(gains) + far * Math.log(1 - share);
}

/**
 * Writes | gain | share | centre | width | count | for up to `most` entries that would gain at least `leastGain` over the
 * means evaluated last, and returns how many.
 */
export function proposeComponents(leastGain: f64, most: i32, proposals: usize): i32 {
  let found = 0;
  for (let entry = first; entry < end && found < most; ) {
    const from = load<i32>(entry, 16);
    const to = load<i32>(entry, 20);
    const gain = gainOf(entry + ((HEADER - from) << 3), from, to);
    if (gain > leastGain) {
      set2(proposals, 5 * found, f64x2(gain, share));
      set2(proposals, 5 * found + 2, get2(entry, 0));
      set(proposals, 5 * found++ + 4, (share * total) / get(entry, 3));
    }
    entry += (HEADER + to - from) << 3;
  }
  return found;
}
