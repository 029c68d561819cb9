// Values pooled from sources that kept different numbers of decimals show a tooth at every point of the coarser step.
import type { Edges } from "../../noise/noise.js";
import { countAtMost } from "../../numeric.js";
import type { Cells } from "../cells.js";

/** This many lattice points on each side of the centre are looked at, and all but one must be teeth. */
const REACH = 4;
/** A tooth is this many times as high as the cells beside it, and a few standard errors more. */
const HEIGHT = 1.3;
const STANDARD_ERRORS = 2;
/** The coarser step is looked for from this part of the noise's width down, over this many powers of ten. */
const COARSEST = 0.6;
const DECADES = 2;
/** A lattice point may be stored this much of a step off. */
const SLACK = 1e-4;

function isTooth({ count, min, max }: Cells, point: number, step: number): boolean {
  const slack = SLACK * step;
  const i = countAtMost(min, point + slack) - 1;
  if (i < 1 || i + 1 >= count.length || max[i] < point - slack) return false;
  const beside = Math.max(count[i - 1], count[i + 1]);
  const neighboursAreNear = min[i + 1] - max[i - 1] < 1.5 * step;
  return neighboursAreNear && count[i] > HEIGHT * beside + STANDARD_ERRORS * Math.sqrt(beside);
}

/** Whether the cells beside the teeth stand no higher than those further off. A comb of true lines has shoulders. */
function areSheer({ count, min }: Cells, points: number[], step: number): boolean {
  let [near, far] = [0, 0];
  for (const point of points) {
    const i = countAtMost(min, point + SLACK * step) - 1;
    near += count[i - 1] + count[i + 1] || 0;
    far += count[i - 3] + count[i + 3] || 0;
  }
  return near < HEIGHT * far + STANDARD_ERRORS * Math.sqrt(far);
}

/** The coarser of the decimal steps that the values were rounded to, if there are two. */
export function pooledStep({ x, z }: Edges, cells: Cells): number | undefined {
  const [from, to] = [x[countAtMost(z, -0.5)], x[countAtMost(z, 0.5)]];
  const coarsest = Math.floor(Math.log10(COARSEST * (to - from)));
  for (let power = coarsest; power > coarsest - DECADES; power--) {
    const step = 10 ** power;
    const centre = Math.round((from + to) / 2 / step);
    let misses = 0;
    for (let k = -REACH; k <= REACH && misses < 2; k++) if (!isTooth(cells, (centre + k) * step, step)) misses++;
    if (misses >= 2) continue;
    const points = Array.from({ length: 2 * REACH + 1 }, (_, k) => (centre + k - REACH) * step);
    if (areSheer(cells, points, step)) return step;
  }
  return undefined;
}
