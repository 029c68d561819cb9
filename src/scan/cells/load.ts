// Brings the caller's values, and a known floor, into the module's memory.
import { ValueError } from "../../check.js";
import type { Values } from "../../values.js";
import { CHUNK, forEachChunk } from "../../wasm/chunks.js";
import { withScratch } from "../../wasm/instance.js";
import { type Grid, layOut } from "../grid.js";
import type { Settings } from "../options.js";
import { address, briefly, doubles, floats, loops } from "../wasm.js";
import { Idle } from "./idle.js";
import type { Units } from "./units.js";

/** Rounding to less than this share of the median hardly ever gives a 0. */
const FINE_STEP = 1e-3;

/** Writes y for each value to the front of `out`. `inspect` sees each chunk that has a value of note for this scale. */
function convert(
  where: string,
  values: Values,
  { scale, origin, gain, stretch, step }: Units,
  out: Float32Array,
  inspect: (x: number, position: number) => void,
): void {
  const { loadLinear, loadLogarithms, loadCounts } = loops();
  const copy = doubles(CHUNK + 4);
  const visit = (_: number, length: number, start: number, chunk: Float64Array): void => {
    copy.set(chunk.subarray(0, length));
    copy.fill(Number.NaN, length, length + 4);
    const [from, to] = [copy.byteOffset, address(out, start)];
    if (scale === "linear") loadLinear(from, length, to, origin, gain);
    else if (
      scale === "counts" ? loadCounts(from, length, to) : loadLogarithms(from, length, to, gain, stretch, step / 4)
    ) {
      for (let i = 0; i < length; i++) inspect(chunk[i], start + i);
    }
  };
  withScratch(() => forEachChunk(where, values, visit));
}

/** The values on the scale y, laid out, with NaN for the missing and for the idle. */
export function loadValues(
  values: Values,
  units: Units,
  settings: Settings,
  grid: Grid,
): { y: Float32Array; idle: Idle } {
  const y = floats(grid.length);
  const idle = new Idle(y.subarray(0, values.length));
  // A power is never exactly 0, unless it was rounded or has dropped out.
  const zeroIsIdle = units.step < FINE_STEP && settings.tail === "upper";
  briefly(() =>
    convert("scan", values, units, y, (x, position) => {
      if (units.scale === "counts" && (x < 0 || x % 1 > 0)) {
        throw new ValueError(
          "scan",
          position,
          `${x} is not a count; for scaled counts the noise is normal() or gamma()`,
        );
      }
      if (x < 0)
        throw new ValueError("scan", position, `${x} is negative, unlike this noise; if it is in dB, set decibels`);
      if (x === 0 && zeroIsIdle) idle.mark(position);
    }),
  );
  idle.markRuns(settings.shape, settings.widths);
  layOut(grid, y);
  return { y, idle };
}

/** A known floor on the scale y, repeated to fill `cells` and laid out. */
export function loadFloor(floor: Values, units: Units, grid: Grid): Float32Array {
  const level = floats(grid.length);
  briefly(() =>
    convert("scan (floor)", floor, { ...units, step: 0 }, level, (x, position) => {
      if (x <= 0) throw new ValueError("scan (floor)", position, `${x} is no floor for this noise: it must be above 0`);
    }),
  );
  const cells = grid.down.cells * grid.across.cells;
  for (let filled = floor.length; filled < cells; filled *= 2)
    level.copyWithin(filled, 0, Math.min(filled, cells - filled));
  layOut(grid, level);
  return level;
}
