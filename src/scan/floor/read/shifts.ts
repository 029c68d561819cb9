// What the cells are read from, and what comes of it.

/** The arrays of a residual: `(y − level)/exp(logSpread)`. */
export interface Cells {
  y: Float32Array;
  level: Float32Array;
  logSpread?: Float32Array;
}

/** Along `across` there is a reading for each column, and along `down` one for each row. */
export type Axis = "across" | "down";
export type Part = Axis | "blocks";

/** For each block, row or column: how far its cells say that a field is off, and the precision of that. */
export interface Shifts {
  shift: Float32Array;
  weight: Float32Array;
}

/** Takes away the say of these blocks. */
export function without(blocks: readonly number[], part: Part, shifts: Shifts): Shifts {
  if (part === "blocks") for (const i of blocks) shifts.shift[i] = shifts.weight[i] = 0;
  return shifts;
}

/** The log-likelihood of a cell, if a field there had this value. */
export type CellLikelihood = (cell: number, value: number) => number;
