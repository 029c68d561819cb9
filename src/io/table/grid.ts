// A text table in which every cell is a value, as an image or a spectrogram is saved.
import { finishRows, readRows } from "./body.js";
import { cellsOf } from "./convert.js";
import type { TableFormat } from "./format.js";
import { readNumber } from "./numbers.js";
import { ofRecords, type Plan } from "./plan.js";
import type { Table } from "./read.js";
import { cellFault } from "./refusals.js";

/** The cells, row by row, if the table has `width` columns beside any row names. If it has not, nothing. */
export async function* gridRows({ plan, blocks, progress }: Table, width: number): AsyncGenerator<Float64Array, void> {
  const all = plan.format.columns;
  const columns = all.length === width + 1 && all[0].kind === "index" ? all.slice(1) : all;
  if (ofRecords(plan) || columns.length !== width || columns.some(({ kind }) => kind === "text")) return;
  const fields = columns.map((column) => ({ ...plan.fields[0], column }));
  const ofFirst = { ...plan, fields: fields.slice(0, 1) } as Plan<TableFormat>;
  const [notation] = progress.notations;
  for await (const block of blocks) {
    const first = progress.line;
    const rows = cellsOf(ofFirst.format, readRows(ofFirst, progress, block));
    const values = new Float64Array(rows.length * width);
    for (const [i, { cells, line }] of rows.entries()) {
      for (const [j, field] of fields.entries()) {
        const cell = cells[field.column.position - 1];
        const value = readNumber(cell, notation);
        if (value === undefined) throw cellFault(plan, first + line, cell, field, notation);
        values[i * width + j] = value;
      }
    }
    yield values;
  }
  finishRows(plan, progress);
}
