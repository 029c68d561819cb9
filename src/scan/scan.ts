// Finds the floor, puts each value on the noise's z axis against it, and hands those to the ordinary fit.
import { fault } from "../check.js";
import { Summary } from "../counts/summary.js";
import { readValues, type ValuesLike } from "../values.js";
import { loadFloor, loadValues } from "./cells/load.js";
import { unitsOf, valuesOf } from "./cells/units.js";
import { fitScores, standardNormal } from "./fit.js";
import { Floor } from "./floor/floor.js";
import { gridOf, takeOut } from "./grid.js";
import { readOptions, type ScanOptions } from "./options.js";
import { Scan } from "./result.js";
import { withMemory } from "./wasm.js";

/** The most that a scan borrows: this much for each cell, and this much besides. */
const BYTES = { perCell: 64, fixed: 2 << 20 };

/** Says which of some ordered values are signal, where the noise has a known form but an unknown, uneven level. */
export function scan(input: ValuesLike, options: ScanOptions): Scan {
  const values = readValues("scan", input);
  const settings = readOptions(options, values.length);
  const grid = gridOf(settings.shape, settings.widths);
  const units = unitsOf(values, settings);

  return withMemory(BYTES.perCell * grid.length + BYTES.fixed, () => {
    const { y, idle } = loadValues(values, units, settings, grid);
    const floor = new Floor(y, grid, settings, units, settings.floor && loadFloor(settings.floor, units, grid));
    floor.estimate();
    const level = takeOut(grid, floor.level);

    const { middle, drawn } = floor.score();
    const summary = new Summary(standardNormal()).add(drawn);
    const z = takeOut(grid, middle);
    idle.settle(z);
    if (summary.count + idle.count === 0) {
      throw fault(RangeError, "too-few-values", `scan: no values to scan; all ${values.length} are missing`);
    }
    const model = fitScores(summary.count ? summary : summary.add([0]), settings.tail);
    return new Scan({ shape: settings.shape, z, model, idle: idle.count, floor: () => valuesOf(units, level) });
  });
}
