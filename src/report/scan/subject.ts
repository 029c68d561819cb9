// What a scan's report is about.
import { fault, show } from "../../check.js";
import type { Rule } from "../../index.js";
import { Scan } from "../../scan/result.js";
import { readValues, type ValuesLike } from "../../values.js";
import { type ReportOptions, readReportOptions } from "../subject.js";
import { type Cells, type Gauge, gaugeOf } from "./blocks.js";

export interface ScanReportOptions extends Omit<ReportOptions, "by"> {
  /** The values that were scanned, which a scan does not keep. Without them, the floor is drawn alone. */
  values?: ValuesLike;
}

export interface ScanSubject extends ReportOptions {
  found: Scan;
  rule: Rule;
  labels: Uint8Array;
  /** Rows and columns. A series is one row. */
  shape: [number, number];
  value: Cells | undefined;
  floor: Cells;
  gauge: Gauge;
}

export function scanSubjectOf(where: string, found: Scan, options: ScanReportOptions): ScanSubject {
  if (!(found instanceof Scan)) {
    throw fault(TypeError, "invalid-argument", `${where}: expected what scan() returns, got ${show(found)}`);
  }
  const names = readReportOptions(where, options, ["values"]);
  const { length } = found.z;
  const values = options.values === undefined ? undefined : readValues(where, options.values);
  if (values && values.length !== length) {
    throw fault(RangeError, "invalid-argument", `${where}: got ${values.length} values for a scan of ${length} cells`);
  }
  const floors = found.floor;
  const floor: Cells = (cell) => floors[cell];
  const value = values && ((cell: number): number => Number(values[cell] ?? Number.NaN));
  const [rows, columns = 1] = found.shape;
  const shape: [number, number] = rows > 1 && columns > 1 ? [rows, columns] : [1, length];
  const gauge = gaugeOf(value ?? floor, floor, length);
  return { ...names, found, labels: found.classify(names.rule), shape, value, floor, gauge };
}
