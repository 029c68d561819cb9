// Finds the floor, puts each value on the noise's z axis against it, and hands those to the ordinary fit.
import type { Model } from "../model/index.js";
import { readValues, type Values, type ValuesLike } from "../values.js";
import { loadFloor, loadValues } from "./cells/load.js";
import { firstSpread } from "./cells/spread.js";
import { type Units, unitsOf, valuesOf } from "./cells/units.js";
import { fitScores } from "./fit.js";
import { type Floor, findFloor } from "./floor/floor.js";
import { keep, paintPicture } from "./floor/picture.js";
import { type Form, gainForm } from "./form.js";
import { type Grid, gridOf, takeOut } from "./grid.js";
import { readOptions, type ScanOptions, type Settings } from "./options.js";
import { Scan } from "./result.js";
import { narrowingOf, wideningOf } from "./scatter.js";
import { score } from "./score.js";
import { floats, withMemory } from "./wasm.js";

/** The most that a scan borrows: this much for each cell, and this much besides. */
const BYTES = { perCell: 64, fixed: 2 << 20 };

const bytesFor = (grid: Grid): number => BYTES.perCell * grid.length + BYTES.fixed;

/**
 * A function that gives the floor, raised by `lift`, in the caller's units. An estimated one is painted again for it.
 */
function floorLater({ level, fields }: Floor, grid: Grid, units: Units, lift: number): () => Float64Array {
  if (!fields.level) {
    const known = takeOut(grid, level);
    return () => valuesOf(units, known);
  }
  const picture = keep(fields.level.picture, lift);
  return () =>
    withMemory(bytesFor(grid), () => {
      const cells = floats(grid.length);
      paintPicture(cells, grid, picture);
      return valuesOf(units, takeOut(grid, cells));
    });
}

/** How far a gain lies below the noise's median, on the scale y, where the fit has found that median off z = 0. */
function liftOf({ calibration }: Model, { kind, table }: Form): number {
  return kind === "gain" && calibration ? calibration.shift / table[1] : 0;
}

function scanWith(values: Values, settings: Settings): Scan {
  const grid = gridOf(settings.shape, settings.widths);
  const units = unitsOf(values, settings);
  return withMemory(bytesFor(grid), () => {
    const { y, idle } = loadValues(values, units, settings, grid);
    const level = settings.floor && loadFloor(settings.floor, units, grid);
    const spread = settings.form.kind === "offset" ? firstSpread(y, grid, units.step) : undefined;
    const floor = findFloor(y, grid, settings, units, { level, spread });
    const { middle, drawn } = score(floor, settings.form, { ...units, step: spread?.step ?? units.step });

    const z = takeOut(grid, middle);
    idle.settle(z);
    const fitted = fitScores(drawn, idle.count, settings);
    const later = floorLater(floor, grid, units, liftOf(fitted.model, settings.form));
    return new Scan({ shape: settings.shape, z, ...fitted, idle: idle.count, floor: later });
  });
}

/** Says which of some ordered values are signal, where the noise has a known form but an unknown, uneven level. */
export function scan(input: ValuesLike, options: ScanOptions): Scan {
  const values = readValues("scan", input);
  const settings = readOptions(options, values.length);
  const scattered = (scatter: number): Scan =>
    scanWith(values, { ...settings, form: gainForm(settings.noise, scatter) });

  const narrowing = narrowingOf(values, settings);
  if (narrowing < 1) return scattered(narrowing);
  const found = scanWith(values, settings);
  const widening = wideningOf(found.model, settings);
  return widening > 1 ? scattered(widening) : found;
}
