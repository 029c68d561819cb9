// Values pooled from sources that were rounded differently, or of which only some were, show a tooth at every point of
// the coarsest lattice. Unlike the gaps between cells, the teeth go by the counts, so strays do not hide them.
import type { Edges } from "../../noise/noise.js";
import { countAtMost } from "../../numeric.js";
import type { Cells } from "../cells.js";

export interface Teeth {
  origin: number;
  step: number;
  /** Whether there are values between most of them, and not just a few strays. */
  isPooled: boolean;
}

/** Teeth are looked for among the values between the outer z-scores, around the inner ones. */
const CENTRE = [-2.2, -0.5, 0.5, 2.2];
/** Cells are finer towards an edge, so a step that has rounded values onto it may show only there. */
const EDGE = [-5, -3, -2.1, -1.9];
/** Up to this many lattice points on each side are looked at. */
const REACH = 4;
/** At least this many must be teeth, and of the full number all but one. */
const LEAST_TEETH = 3;
/** A tooth is this many times as high as every cell within this part of a step, and a few standard errors more. */
const HEIGHT = 1.3;
const SURROUND = 0.6;
const STANDARD_ERRORS = 2;
/** A decimal step is looked for from this part of the noise's width down, over this many powers of ten. */
const COARSEST = 0.6;
const DECADES = 2;
/** Any other step is read from the cells that have this share of the third greatest count. */
const TALL = 0.4;
/** A lattice point may be stored this much of a step off. */
const SLACK = 1e-4;
/** One that is read from cells may be this much of a step off, for as many steps as its inverse. */
const NEAR_ZERO = 0.03;

/** The teeth of a lattice around `centre`, if it has them. A point is known to within `slack`. */
function teethAt(
  { count, min, max }: Cells,
  centre: number,
  step: number,
  slack: number,
  [low, high]: number[],
): Teeth | undefined {
  let [teeth, misses, crowded, shoulders, beyond] = [0, 0, 0, 0, 0];
  for (let k = -REACH; k <= REACH && misses < 2; k++) {
    const point = centre + k * step;
    if (point < low || point > high) continue;
    let [height, beside, at] = [0, 0, 0];
    for (let i = countAtMost(max, point - SURROUND * step); min[i] <= point + SURROUND * step; i++) {
      const isOnPoint = max[i] >= point - slack && min[i] <= point + slack && count[i] > height;
      beside = Math.max(beside, isOnPoint ? height : count[i]);
      if (isOnPoint) [height, at] = [count[i], i];
    }
    if (!(height > HEIGHT * beside + STANDARD_ERRORS * Math.sqrt(beside + 1))) misses++;
    else teeth++;
    if (min[at + 1] - max[at - 1] >= step) continue;
    crowded++;
    shoulders += count[at - 1] + count[at + 1] || 0;
    beyond += count[at - 3] + count[at + 3] || 0;
  }
  if (teeth < LEAST_TEETH || misses > Number(teeth === 2 * REACH)) return undefined;
  // The cells beside a tooth stand no higher than those further off. A comb of true lines has shoulders.
  const isSheer = shoulders <= HEIGHT * beyond + STANDARD_ERRORS * Math.sqrt(beyond + teeth);
  // Cells are far finer at an edge than the teeth are known, so a lattice that nearly holds 0 must hold it exactly.
  const origin =
    Math.abs(centre - step * Math.round(centre / step)) < NEAR_ZERO * step && Math.abs(centre) < step / NEAR_ZERO
      ? 0
      : centre;
  return isSheer ? { origin, step, isPooled: 2 * crowded > teeth } : undefined;
}

/** The lattice through the tallest of the cells from `first` up to `end`, if those are few. */
function throughTallest(
  { count, min, max }: Cells,
  first: number,
  end: number,
): [centre: number, step: number, slack: number] | undefined {
  let [top, second, third] = [0, 0, 0];
  for (let i = first; i < end; i++) {
    if (count[i] > third)
      [third, second, top] = [
        Math.min(count[i], second),
        Math.min(Math.max(count[i], second), top),
        Math.max(count[i], top),
      ];
  }
  if (third <= STANDARD_ERRORS ** 2 * 2) return undefined;
  const points: number[] = [];
  let slack = 0;
  for (let i = first; i < end; i++) {
    if (count[i] < TALL * third) continue;
    if (count[i - 1] >= TALL * third && min[i] - max[i - 1] < max[i] - min[i]) return undefined; // no gap parts them
    points.push((min[i] + max[i]) / 2);
    slack = Math.max(slack, max[i] - min[i]);
  }
  const gaps = points.slice(1).map((point, i) => point - points[i]);
  const usual = gaps.toSorted((a, b) => a - b)[gaps.length >> 1];
  const step = (points[gaps.length] - points[0]) / gaps.reduce((steps, gap) => steps + Math.round(gap / usual), 0);
  return [points[points.length >> 1], step, slack + SLACK * step];
}

function teethWithin(window: readonly number[], { x, z }: Edges, cells: Cells): Teeth | undefined {
  const [low, from, to, high] = window.map((at) => x[countAtMost(z, at)]);
  const coarsest = Math.floor(Math.log10(COARSEST * (to - from)));
  const tallest = throughTallest(cells, countAtMost(cells.max, low), countAtMost(cells.min, high));
  let teeth = tallest && teethAt(cells, ...tallest, [low, high]);
  for (let power = coarsest; power > coarsest - DECADES; power--) {
    const step = 10 ** power;
    if (teeth && step < (1 - SURROUND / 2) * teeth.step) break;
    teeth = teethAt(cells, step * Math.round((from + to) / 2 / step), step, SLACK * step, [low, high]) ?? teeth;
  }
  return teeth;
}

/** `isAtEdge` says whether some values lie on the lower edge of the noise's support. */
export const findTeeth = (edges: Edges, cells: Cells, isAtEdge: boolean): Teeth | undefined =>
  teethWithin(CENTRE, edges, cells) ?? (isAtEdge ? teethWithin(EDGE, edges, cells) : undefined);
