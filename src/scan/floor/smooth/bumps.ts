// A bump or a dip no wider than signal can be is not floor. A running median finds the suspects, and leaves slopes and
// steps alone. A suspect must then stand out from where the floor is heading on both sides: a crest or a tooth does not.
import { clamp } from "../../../numeric.js";
import { median } from "../../statistics.js";
import { briefly, copyOf } from "../../wasm.js";
import { dispersionOf, type Readings } from "./readings.js";

/** A row or a column of blocks. A bump spans at most `reach` of them. */
interface Line {
  first: number;
  pitch: number;
  length: number;
  reach: number;
}

/** Blocks, and what each would read without its bump. */
interface Found {
  blocks: number[];
  values: number[];
}

/** In standard errors: a block this far from the mean of its window's ends is looked at. */
const SUSPECT = 3;
/** In standard errors: a bump holds the adjacent blocks this far from their medians, and their mean is this far out. */
const SKIRT = 1.5;
const BUMP = { alone: 4, eachMore: 0.3 };
/** In standard errors: the blocks beside a bump have a slope if it is this steep, and the bump clears them by this. */
const SLOPE = 1.5;
const CLEARANCE = 2;
/** A sloping floor may also bend away from its heading by this share of its rise. */
const BENDING = 0.5;
/** Wider windows are sampled; and this many blocks on each side say where the floor is heading. */
const MOST_REACH = 7;
const FLANK = 5;
/** A bump's reading is replaced by its neighbours', which are already counted. */
const BORROWED_WEIGHT = 0.25;

const scratch = new Float64Array(2 * MOST_REACH + 1);

/** How many standard errors block k lies from the median around it. */
function scoreOf({ value, weight }: Readings, { first, pitch, length, reach }: Line, k: number): number {
  const gap = Math.ceil(reach / MOST_REACH);
  const taps = 2 * Math.min(Math.ceil(reach / gap), Math.floor((length - 1) / gap / 2)) + 1;
  const start = clamp(k - (taps >> 1) * gap, 0, length - 1 - (taps - 1) * gap);
  for (let tap = 0; tap < taps; tap++) scratch[tap] = value[first + (start + tap * gap) * pitch];
  return (value[first + k * pitch] - median(scratch, taps)) * Math.sqrt(weight[first + k * pitch]);
}

/** The line of medians through the blocks from `edge` outwards, as its value at `edge` and its slope along the line. */
function heading(value: Float32Array, line: Line, edge: number, outwards: 1 | -1, error: number): [number, number] {
  const count = Math.min(FLANK, outwards > 0 ? line.length - edge : edge + 1);
  const [start, pitch] = [line.first + edge * line.pitch, outwards * line.pitch];
  for (let k = 1; k < count; k++) scratch[k - 1] = value[start + k * pitch] - value[start + (k - 1) * pitch];
  const rise = median(scratch, count - 1);
  const slope = Math.abs(rise) > SLOPE * error ? rise : 0;
  for (let k = 0; k < count; k++) scratch[k] = value[start + k * pitch] - k * slope;
  return [median(scratch, count), outwards * slope];
}

/** Adds the bump that holds block k, if there is one, to `found`. Returns the last block looked at. */
function examine(readings: Readings, line: Line, k: number, found: Found): number {
  let sum = scoreOf(readings, line, k);
  if (Math.abs(sum) < SKIRT) return k;
  const sign = Math.sign(sum);
  const skirtEnd = (outwards: 1 | -1): number => {
    for (let end = k; ; end += outwards) {
      const score = end + outwards >= 0 && end + outwards < line.length ? scoreOf(readings, line, end + outwards) : 0;
      if (!(sign * score > SKIRT)) return end;
      sum += score;
    }
  };
  const [from, to] = [skirtEnd(-1), skirtEnd(1)];
  const count = to - from + 1;
  if (sign * sum < (BUMP.alone + BUMP.eachMore * (count - 1)) * Math.sqrt(count)) return to;
  // What rises into an end of the line may rise on beyond it, as a spectrum does towards 0 Hz.
  if (from === 0 || to === line.length - 1) return to;

  let [mean, precision] = [0, 0];
  for (let i = line.first + from * line.pitch, j = 0; j < count; j++, i += line.pitch) {
    mean += readings.value[i] / count;
    precision = Math.max(precision, readings.weight[i]);
  }
  precision = Math.max(precision, readings.weight[line.first + (from - 1) * line.pitch]);
  const error = 1 / Math.sqrt(precision);
  const [before, after] = [
    heading(readings.value, line, from - 1, -1, error),
    heading(readings.value, line, to + 1, 1, error),
  ];
  const distance = (count + 1) / 2;
  before[0] += before[1] * distance;
  after[0] -= after[1] * distance;
  const clears = ([middle, slope]: number[]): boolean =>
    sign * (mean - middle) > CLEARANCE * error + BENDING * Math.abs(slope) * distance;
  if (!clears(before) || !clears(after)) return to;
  // At a step, the side that is nearer to the bump is the cautious one.
  const agree = Math.abs(before[0] - after[0]) < CLEARANCE * error;
  const nearer = sign * before[0] > sign * after[0] ? before : after;
  const [middle, slope] = agree ? [(before[0] + after[0]) / 2, (before[1] + after[1]) / 2] : nearer;
  for (let j = from; j <= to; j++) {
    found.blocks.push(line.first + j * line.pitch);
    found.values.push(middle + slope * (j - (from + to) / 2));
  }
  return to;
}

function search(readings: Readings, line: Line, found: Found): void {
  const { value, weight } = readings;
  const { first, pitch, length, reach } = line;
  for (let k = 1; k + 1 < length; k++) {
    const i = first + k * pitch;
    const span = Math.min(reach, k, length - 1 - k) * pitch;
    const fromChord = value[i] - (value[i - span] + value[i + span]) / 2;
    if (fromChord * fromChord * weight[i] > SUSPECT * SUSPECT) k = examine(readings, line, k, found);
  }
}

/**
 * Replaces the readings of bumps that span up to `down` blocks down, or up to `across` blocks across. Returns their
 * blocks.
 */
export function flattenBumps(readings: Readings, down: number, across: number): number[] {
  const { rows, columns, value, weight } = readings;
  // A floor that wanders has crests of its own. All the blocks of one share its height, so their errors do not average.
  const roughness = 1 + Math.max(down, across) * (dispersionOf(readings, down, across) - 1);
  const judged = roughness > 1 ? { ...readings, weight: weight.map((w) => w / roughness) } : readings;
  const axes = [
    { lines: rows, apart: columns, pitch: 1, length: columns, reach: Math.min(across, (columns - 1) >> 1) },
    { lines: columns, apart: 1, pitch: columns, length: rows, reach: Math.min(down, (rows - 1) >> 1) },
  ];
  const bumps = axes.map(({ lines, apart, pitch, length, reach }) => {
    const found: Found = { blocks: [], values: [] };
    for (let k = 0; k < lines && reach > 0; k++) search(judged, { first: k * apart, pitch, length, reach }, found);
    return found;
  });
  return briefly(() => {
    const flattened = copyOf(value);
    for (const { blocks, values } of bumps) for (const [k, i] of blocks.entries()) flattened[i] = values[k];
    // The rim of a plateau is a bump along one axis, but along the other the plateau holds it up.
    const confirmed = bumps.flatMap(({ blocks }, axis) => {
      const { pitch, length, reach } = axes[1 - axis];
      return blocks.filter((i) => {
        const at = Math.floor(i / pitch) % length;
        const holdsUp = (to: number): boolean =>
          to !== at && (flattened[i + (to - at) * pitch] - flattened[i]) / (value[i] - flattened[i]) > 0.5;
        return !holdsUp(Math.max(0, at - reach)) && !holdsUp(Math.min(length - 1, at + reach));
      });
    });
    for (const i of confirmed) {
      if (value[i] !== flattened[i]) weight[i] *= BORROWED_WEIGHT;
      value[i] = flattened[i];
    }
    return confirmed;
  });
}
