// A scan's cells, gathered into as many blocks as a chart can show.
import { extent, median, range } from "d3-array";

/** One number for each block, row by row. A block without any finite number has NaN. */
export interface Blocks {
  rows: number;
  columns: number;
  least: Float64Array;
  mean: Float64Array;
  greatest: Float64Array;
}

export type Cells = (cell: number) => number;

/** At most `most` blocks along each axis of `shape`, each of whole cells. */
export function gather(at: Cells, [height, width]: readonly number[], most: readonly number[]): Blocks {
  const [rows, columns] = [Math.min(height, most[0]), Math.min(width, most[1])];
  const [least, sum, greatest, count] = [Infinity, 0, -Infinity, 0].map((x) =>
    new Float64Array(rows * columns).fill(x),
  );
  for (let row = 0; row < height; row++) {
    const first = Math.floor((row * rows) / height) * columns;
    for (let column = 0; column < width; column++) {
      const x = at(row * width + column);
      if (!Number.isFinite(x)) continue;
      const block = first + Math.floor((column * columns) / width);
      least[block] = Math.min(least[block], x);
      greatest[block] = Math.max(greatest[block], x);
      sum[block] += x;
      count[block]++;
    }
  }
  const orNaN = (x: number, block: number): number => (count[block] ? x : Number.NaN);
  return {
    rows,
    columns,
    least: least.map(orNaN),
    mean: sum.map((x, i) => x / count[i]),
    greatest: greatest.map(orNaN),
  };
}

/** A block's mean is taken over at most this many cells along each axis, which is all that the eye could tell. */
const MEAN_CELLS = 3;

/** The blocks' means, in a time that does not grow with the number of cells. */
export function meansOf(at: Cells, [height, width]: readonly number[], most: readonly number[]): Float64Array {
  const [rows, columns] = [Math.min(height, MEAN_CELLS * most[0]), Math.min(width, MEAN_CELLS * most[1])];
  const middle = (i: number, parts: number, length: number): number => Math.floor(((i + 0.5) * length) / parts);
  const picked: Cells = (i) =>
    at(middle(Math.floor(i / columns), rows, height) * width + middle(i % columns, columns, width));
  return gather(picked, [rows, columns], most).mean;
}

/** How values are turned into heights or colours. */
export interface Gauge {
  isLog: boolean;
  /** The value itself, or its logarithm to base 10. */
  level(x: number): number;
  /** The levels that are shown. Others are drawn at the nearer end. */
  domain: [number, number];
}

const SAMPLE_SIZE = 5000;
/** Positive values get a log scale if they reach this many times the lowest floor. */
const LOG_RATIO = 10;
/** The scale goes at most this many median deviations past the floor, so that one wild value cannot flatten the rest. */
const REACH = { log: [6, 20], even: [40, 40] };

export function gaugeOf(value: Cells, floor: Cells, length: number): Gauge {
  // Steps of the golden ratio fall on no single column of an image.
  const sample = range(Math.min(length, SAMPLE_SIZE)).map((i) =>
    length > SAMPLE_SIZE ? Math.floor(((i * 0.618033988749895) % 1) * length) : i,
  );
  const [values, floors] = [value, floor].map((at) => gather(at, [1, length], [1, 1]));
  const areSmallCounts = values.least[0] === 0 && sample.every((i) => !(value(i) % 1)) && floors.least[0] < LOG_RATIO;
  const isLog =
    values.least[0] >= 0 && floors.least[0] > 0 && values.greatest[0] > LOG_RATIO * floors.least[0] && !areSmallCounts;
  const level = isLog ? Math.log10 : Number;
  const deviation = median(sample, (i) => Math.abs(level(value(i)) - level(floor(i)))) || Infinity;
  const [down, up] = REACH[isLog ? "log" : "even"].map((reach) => reach * deviation);
  const [lowFloor, highFloor] = [level(floors.least[0]), level(floors.greatest[0])];
  const ends = [Math.max(level(values.least[0]), lowFloor - down), Math.min(level(values.greatest[0]), highFloor + up)];
  const [low = 0, high = 0] = extent([...ends, lowFloor, highFloor].filter(Number.isFinite));
  const margin = low < high ? 0 : Math.abs(low) / 10 || 1;
  return { isLog, level, domain: [low - margin, high + margin] };
}
