// Reading a kernel estimate at one point or on a grid, in the data's units.
import { checkNumber, checkOptions, type Domain, FINITE, fault, show } from "../../check.js";
import { CLUMP_FIELDS, type Clumps, clumpsBetween, spreadOf } from "./clumps.js";
import { heightsAt, heightsOnGrid, type KernelSum, reachOf } from "./sums.js";

export interface GridOptions {
  /** Default 512. */
  points?: number;
  /** By default the grid reaches three bandwidths past the values, leaving out far outliers. */
  from?: number;
  to?: number;
}

export interface Grid {
  x: Float64Array;
  density: Float64Array;
}

/** Kernels of bandwidth `h` for `count` values, on the axis u = (x − origin)/step. */
export interface Curve {
  sum: KernelSum;
  h: number;
  count: number;
  origin: number;
  step: number;
}

const DEFAULT_POINTS = 512;
const MOST_POINTS = 2 ** 18;
const POINTS: Domain = {
  words: `a whole number from 2 to ${MOST_POINTS}`,
  holds: (v) => Number.isInteger(v) && v >= 2 && v <= MOST_POINTS,
};
const PADDING_BANDWIDTHS = 3;
/** The default grid leaves out values this many quartile distances beyond the quartiles. */
const FAR_OUTLIER = 50;

const onAxis = ({ origin, step }: Curve, x: number): number => (x - origin) * (1 / step);

export function densityOf(curve: Curve): (x: unknown) => number {
  const { kernel, clumps } = curve.sum;
  const reach = reachOf(curve.sum);
  return (x) => {
    if (x === null || x === undefined || Number.isNaN(x)) return Number.NaN;
    if (typeof x !== "number")
      throw fault(TypeError, "invalid-argument", `density: x must be a number, got ${show(x)}`);
    const u = onAxis(curve, x);
    return (
      heightsAt({ kernel, clumps: clumpsBetween(clumps, u - reach, u + reach) }, [u])[0] / curve.count / curve.step
    );
  };
}

export function gridOf(curve: Curve, clumps: Clumps, options: GridOptions): Grid {
  checkOptions("grid", options, ["points", "from", "to"]);
  const range = defaultRange(curve, clumps);
  const points = checkNumber("grid", "points", options.points ?? DEFAULT_POINTS, POINTS);
  const from = checkNumber("grid", "from", options.from ?? range[0], FINITE);
  const to = checkNumber("grid", "to", options.to ?? range[1], FINITE);
  if (from > to) throw fault(RangeError, "invalid-argument", `grid: from must not exceed to, got ${from} and ${to}`);

  const x = new Float64Array(points);
  // In halves, since the whole range may exceed the greatest double.
  const halfSpacing = (to / 2 - from / 2) / (points - 1);
  for (let j = 0; j < points - 1; j++) x[j] = from + j * halfSpacing + j * halfSpacing;
  x[points - 1] = to;
  const first = onAxis(curve, from);
  const spacing = (onAxis(curve, to) - first) / (points - 1);
  const density =
    spacing > 0 && spacing < Infinity
      ? heightsOnGrid(curve.sum, first, spacing, points)
      : heightsAt(
          curve.sum,
          x.map((value) => onAxis(curve, value)),
        );
  for (let j = 0; j < points; j++) density[j] = density[j] / curve.count / curve.step;
  return { x, density };
}

function defaultRange({ h, origin, step }: Curve, clumps: Clumps): [number, number] {
  const { lowerQuartile, upperQuartile } = spreadOf(clumps);
  const fence = FAR_OUTLIER * (upperQuartile - lowerQuartile + h);
  const near = clumpsBetween(clumps, lowerQuartile - fence, upperQuartile + fence);
  return [
    Math.max(origin + step * (near[0] - PADDING_BANDWIDTHS * h), -Number.MAX_VALUE),
    Math.min(origin + step * (near[near.length - CLUMP_FIELDS] + PADDING_BANDWIDTHS * h), Number.MAX_VALUE),
  ];
}
