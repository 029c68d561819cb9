// Stage 1's result in the form that the later stages read: the axis in a few hundred pieces, with f̂ and f0 in each.
import { FAR_Z } from "../../counts/axis.js";
import type { Masses } from "../share/tracer.js";

export interface Pieces extends Masses {
  /** The pieces' edges: as edges of cells, in data units, and on the z axis. */
  cuts: Uint16Array;
  x: Float64Array;
  z: Float64Array;
  /** 1 for a piece that stands for one interval as a whole: a rounded value, or a pile. */
  atom: Uint8Array;
  /** The values in each piece. */
  count: Float64Array;
  /** log(f̂/f0) at the two ends of each piece. */
  logRatio: Float64Array;
}

/** Whether piece j lies beyond the values that stage 1 models. */
export const isFar = (z: Float64Array, j: number): boolean => z[j] >= FAR_Z || z[j + 1] <= -FAR_Z;

export type PieceMasses = Pick<Pieces, "z" | "atom" | "noiseMass" | "mass">;
