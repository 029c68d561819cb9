// The form of a noise's law, without its level: its z-score against the residual r, which has a median of 0 and the
// quartiles' distance of a standard normal law. For positive noise r is a logarithm, so that a gain is an offset.
import { fault } from "../check.js";
import type { Noise } from "../noise/noise.js";

export interface Form {
  /** What is unknown: a gain; an offset and a spread; or the rate of Poisson counts. */
  kind: "gain" | "offset" | "rate";
  /** For a gain, r is this times the logarithm of a value over its floor. */
  stretch: number;
  /** How many times as widely as its stated law the noise is taken to scatter. */
  scatter: number;
  /** For each entry, | intercept, slope, 0, 0 | of z against r. assembly/scan/table.ts has the layout. */
  table: Float32Array;
}

/** The entries on each side of 0, and in each octave of |r| + 2. */
export const SIDE = 2048;
const OCTAVE = 64;
export const TABLE_LENGTH: number = 4 * (2 * SIDE + 1);
export const QUARTILE_Z = 0.6744897501960817;
/** Past this z the table goes on straight. */
const LAST_Z = 30;
/** Counts are taken for Poisson's if their variance is within this factor of their mean. */
const MOST_DISPERSION = 1.15;

/** |r| at the inner edge of entry k of a side. */
export const edgeOf = (k: number): number => 2 ** Math.floor(k / OCTAVE + 1) * (1 + (k % OCTAVE) / OCTAVE) - 2;

/** The r in the middle of the entry that starts here. */
export function middleOf(entry: number): number {
  const k = (entry / 4) % SIDE;
  return ((entry < 4 * SIDE ? 1 : -1) * (edgeOf(k) + edgeOf(k + 1))) / 2;
}

/** Where the entry for r starts. */
export function entryOf(r: number): number {
  const size = Math.min(Math.abs(r) + 2, 2 ** 32 - 1);
  const octave = 31 - Math.clz32(size);
  return 4 * (OCTAVE * (octave - 2) + Math.floor((size * OCTAVE) / ((1 << octave) >>> 0)) + (r < 0 ? SIDE : 0));
}

function tabulate(zOf: (r: number) => number): Float32Array {
  const table = new Float32Array(TABLE_LENGTH);
  for (const sign of [1, -1]) {
    let [r, z, intercept, slope] = [0, 0, 0, 1];
    for (let k = 0, entry = sign > 0 ? 0 : 4 * SIDE; k < SIDE; k++, entry += 4) {
      if (Math.abs(z) < LAST_Z) {
        const next = sign * edgeOf(k + 1);
        const nextZ = zOf(next);
        if (Number.isFinite(nextZ)) slope = (nextZ - z) / (next - r);
        intercept = z - slope * r;
        r = next;
        z = nextZ;
      }
      table[entry] = intercept;
      table[entry + 1] = slope;
    }
  }
  return table;
}

function isPoisson(noise: Noise): boolean {
  if (noise.label.startsWith("poisson(")) return true;
  if (noise.data.step !== 1 || noise.cdf(-1) > 1e-3 || noise.support[1] < Infinity) return false;
  // Moments of the counts, from even steps of z.
  let [total, sum, squares] = [0, 0, 0];
  for (let z = -5; z <= 5; z += 0.02) {
    const [count, mass] = [Math.round(noise.fromZ(z)), Math.exp(-0.5 * z * z)];
    [total, sum, squares] = [total + mass, sum + mass * count, squares + mass * count * count];
  }
  return Math.abs(Math.log(squares / sum - sum / total)) < Math.log(MOST_DISPERSION);
}

const quartilesOf = (noise: Noise): number[] => [-QUARTILE_Z, 0, QUARTILE_Z].map((z) => noise.fromZ(z));

/**
 * Positive noise that scatters less than its law is taken for a mean of several values, whose z-scores shrink alike.
 * Noise that scatters more is taken for a power of the law, as spiky clutter is. Each is the cautious one of the two.
 */
export function gainForm(noise: Noise, scatter: number): Form {
  const [lower, median, upper] = quartilesOf(noise);
  const stretch = (2 * QUARTILE_Z) / Math.log(upper / lower);
  const shrink = Math.min(1, scatter);
  const table = tabulate((r) => noise.z(median * Math.exp((r * shrink) / stretch)) / shrink);
  return { kind: "gain", stretch: stretch / scatter, scatter, table };
}

function describe(noise: Noise): Form {
  if (isPoisson(noise)) return { kind: "rate", stretch: 1, scatter: 1, table: tabulate((r) => r) };
  const [least, greatest] = noise.support;
  const areP = noise.data.pValues || noise.data.minusLog10;
  if (areP || (Number.isFinite(least) && Number.isFinite(greatest))) {
    const reason = areP ? "p-values have" : `${noise.label} lies between two edges, and so has`;
    throw fault(RangeError, "invalid-argument", `scan: ${reason} no level that could vary; use fit`);
  }
  if (least === 0) return gainForm(noise, 1);
  const [lower, median, upper] = quartilesOf(noise);
  const spread = (upper - lower) / (2 * QUARTILE_Z);
  return { kind: "offset", stretch: 1, scatter: 1, table: tabulate((r) => noise.z(median + spread * r)) };
}

const known = new WeakMap<Noise, Form>();

export function formOf(noise: Noise): Form {
  const form = known.get(noise) ?? describe(noise);
  known.set(noise, form);
  return form;
}
