// Cells that hold a number but no measurement: padding, a muted stretch, a stuck sensor. They are noise, and they say
// nothing of the floor.

/** No shorter run is idle, whatever the width of signal. */
const LEAST_RUN = 16;
/** A run is out of place if, among this many cells on one side of it, fewer than this share repeat the one before. */
const FLANK = 24;
const MOST_REPEATS = 0.25;

/** An order of all the cells: line after line, each of `length` cells that lie `pitch` apart. */
interface Order {
  length: number;
  pitch: number;
}

const cellAt = ({ length, pitch }: Order, k: number): number => (k % length) * pitch + Math.floor(k / length);

function varies(y: Float32Array, order: Order, from: number): boolean {
  if (from < 0 || from + FLANK > y.length) return false;
  let changes = 0;
  for (let k = from + 1; k < from + FLANK; k++)
    changes += Number(Math.abs(y[cellAt(order, k)] - y[cellAt(order, k - 1)]) > 0);
  return changes > (1 - MOST_REPEATS) * FLANK;
}

/** The idle runs, each as its first place in the order and the place after its last. */
function findRuns(y: Float32Array, order: Order, width: number): number[][] {
  const { length, pitch } = order;
  const least = Math.max(LEAST_RUN, Math.min(Math.floor(width), y.length) + 1);
  const runs: number[][] = [];
  // Any run that is long enough holds a probe and the two cells after it. Lines are probed side by side, for the cache.
  const reached = new Int32Array(pitch);
  for (let along = 0; along + 2 < length; along += least - 2) {
    for (let line = 0, cell = along * pitch; line < pitch; line++, cell++) {
      const value = y[cell];
      if (value !== y[cell + pitch] || value !== y[cell + 2 * pitch] || line * length + along < reached[line]) continue;
      let from = line * length + along;
      let to = from + 3;
      while (from > 0 && y[cellAt(order, from - 1)] === value) from--;
      while (to < y.length && y[cellAt(order, to)] === value) to++;
      if (to - from >= least && (varies(y, order, from - FLANK) || varies(y, order, to))) runs.push([from, to]);
      for (let j = Math.ceil(from / length); j * length < to; j++) reached[j] = to;
      reached[line] = to;
    }
  }
  return runs;
}

export class Idle {
  count = 0;
  readonly #y: Float32Array;
  #marks: Uint8Array | undefined;

  /** `y` is in the caller's order. Marking a cell turns it to NaN there. */
  constructor(y: Float32Array) {
    this.#y = y;
  }

  mark(cell: number): void {
    this.#marks ??= new Uint8Array(this.#y.length);
    this.count += 1 - this.#marks[cell];
    this.#marks[cell] = 1;
    this.#y[cell] = Number.NaN;
  }

  /** Marks each run of one value, along rows or down columns, that is wider than signal and unlike its surroundings. */
  markRuns(shape: readonly number[], [height, width]: readonly [number, number]): void {
    const [rows, columns] = shape.length > 1 ? shape : [1, shape[0]];
    const along: Order = { length: this.#y.length, pitch: 1 };
    const down: Order = { length: rows, pitch: columns };
    const found = [{ order: along, runs: findRuns(this.#y, along, columns > 1 ? width : height) }];
    if (rows > 1 && columns > 1) found.push({ order: down, runs: findRuns(this.#y, down, height) });
    for (const { order, runs } of found) {
      for (const [from, to] of runs) for (let k = from; k < to; k++) this.mark(cellAt(order, k));
    }
  }

  /** Gives each idle cell the z-score of plain noise. */
  settle(z: Float32Array): void {
    const marks = this.#marks;
    if (marks) for (let i = 0; i < marks.length; i++) if (marks[i]) z[i] = 0;
  }
}
