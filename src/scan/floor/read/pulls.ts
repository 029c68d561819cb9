// How hard a residual pulls on the floor, and how much it counts: a redescending M-estimator for any form of law.
//
// The pull on the level is w·(z·z′ − c), and on the spread's logarithm w·(r·z·z′ − c). The weight w falls from 1 to 0
// around a cut in z, and each c makes the pull of pure noise 0 on average. Both are then scaled so that, over any
// cells, Σ pull / Σ weight is Newton's step and Σ weight is its precision.
import { LOG_ROOT_2PI } from "../../../noise/z-map.js";
import { edgeOf, type Form, SIDE } from "../../form.js";

/** The sizes of z, below and above, past which a value is more likely signal than a witness of the floor. */
export interface Cuts {
  lower: number;
  upper: number;
}

/** Where an entry of the table has each field's pull, which its weight follows. */
export const COLUMNS = { level: 0, spread: 2 };

/** The weight falls as a logistic curve of this scale, and is 0 past this z. */
const SOFTNESS = 0.2;
const LAST_Z = 6.5;

interface Entry {
  start: number;
  r: number;
  /** Its noise mass, the noise's density there, its weight, and z·z′. */
  mass: number;
  density: number;
  weight: number;
  score: number;
}

/** The entries that have any weight, in ascending order of r. */
function entriesOf({ table }: Form, { lower, upper }: Cuts): Entry[] {
  const sides = [-1, 1].map((sign) => {
    const entries: Entry[] = [];
    for (let k = 0, inner = 0; k < SIDE; k++) {
      const outer = edgeOf(k + 1);
      const start = 4 * (sign > 0 ? k : k + SIDE);
      const r = (sign * (inner + outer)) / 2;
      const z = table[start] + table[start + 1] * r;
      if (Math.abs(z) > LAST_Z) break;
      const density = Math.exp(-0.5 * z * z - LOG_ROOT_2PI) * table[start + 1];
      const weight = 1 / (1 + Math.exp((z - upper) / SOFTNESS) + Math.exp((-z - lower) / SOFTNESS));
      entries.push({ start, r, mass: density * (outer - inner), density, weight, score: z * table[start + 1] });
      inner = outer;
    }
    return entries;
  });
  return [...sides[0].reverse(), ...sides[1]];
}

/** Fills one pair of columns, for a parameter that moves each residual by `lever(r)`. */
function fillColumns(out: Float32Array, column: number, entries: Entry[], lever: (r: number) => number): void {
  let [kept, centre] = [0, 0];
  for (const { r, mass, weight, score } of entries) {
    kept += mass * weight;
    centre += mass * weight * score * lever(r);
  }
  const pulls = entries.map(({ r, weight, score }) => weight * (score * lever(r) - centre / kept));
  let [slope, variance] = [0, 0];
  for (let i = 1; i + 1 < entries.length; i++) {
    slope += (entries[i].density * lever(entries[i].r) * (pulls[i + 1] - pulls[i - 1])) / 2;
    variance += entries[i].mass * pulls[i] ** 2;
  }
  for (let i = 0; i < entries.length; i++) {
    out[entries[i].start + column] = (pulls[i] * slope) / variance;
    out[entries[i].start + column + 1] = (entries[i].weight * slope ** 2) / (variance * kept);
  }
}

/** Fills the table that assembly/scan/tally.ts reads. */
export function tabulatePulls(form: Form, cuts: Cuts, out: Float32Array): void {
  const entries = entriesOf(form, cuts);
  out.fill(0);
  fillColumns(out, COLUMNS.level, entries, () => 1);
  if (form.kind === "offset") fillColumns(out, COLUMNS.spread, entries, (r) => r);
}
