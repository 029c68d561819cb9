// Cells that hold a number but no measurement: padding, a muted stretch, a stuck sensor. They are noise, and they say
// nothing of the floor.

/** No shorter run is idle, whatever the width of signal. */
const LEAST_RUN = 16;
/** A run is out of place if, among this many cells on one side of it, fewer than this share repeat the one before. */
const FLANK = 24;
const MOST_REPEATS = 0.25;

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
    const runs: number[][] = [];
    const [rows, columns] = shape.length > 1 ? shape : [1, shape[0]];
    const byRows = (k: number): number => k;
    const byColumns = (k: number): number => (k % rows) * columns + Math.floor(k / rows);
    this.#findRuns(byRows, columns > 1 ? width : height, runs);
    const alongRows = runs.length;
    if (rows > 1 && columns > 1) this.#findRuns(byColumns, height, runs);
    for (const [i, [from, to]] of runs.entries()) {
      for (let k = from; k < to; k++) this.mark(i < alongRows ? k : byColumns(k));
    }
  }

  #findRuns(cellAt: (k: number) => number, width: number, runs: number[][]): void {
    const y = this.#y;
    const least = Math.max(LEAST_RUN, Math.min(Math.floor(width), y.length) + 1);
    const varies = (from: number): boolean => {
      if (from < 0 || from + FLANK > y.length) return false;
      let changes = 0;
      for (let k = from + 1; k < from + FLANK; k++) changes += Number(Math.abs(y[cellAt(k)] - y[cellAt(k - 1)]) > 0);
      return changes > (1 - MOST_REPEATS) * FLANK;
    };
    // Any run that is long enough holds a probe and the cell after it.
    for (let probe = 0; probe + 1 < y.length; probe += least - 1) {
      const value = y[cellAt(probe)];
      if (value !== y[cellAt(probe + 1)]) continue;
      let [from, to] = [probe, probe + 2];
      while (from > 0 && y[cellAt(from - 1)] === value) from--;
      while (to < y.length && y[cellAt(to)] === value) to++;
      if (to - from >= least && (varies(from - FLANK) || varies(to))) runs.push([from, to]);
      probe = Math.max(probe, to - least + 1);
    }
  }

  /** Gives each idle cell the z-score of plain noise. */
  settle(z: Float32Array): void {
    const marks = this.#marks;
    if (marks) for (let i = 0; i < marks.length; i++) if (marks[i]) z[i] = 0;
  }
}
