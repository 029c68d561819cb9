// What a table's first lines and the options settle: its format, and how to read each wanted column.
import { fault } from "../../check.js";
import type { SideKind } from "../../counts/strata/side.js";
import { type Column, ColumnError, chooseColumns } from "./columns.js";
import { findFormat, type TableFormat, type TableOptions } from "./format.js";
import { findFields, isJsonLines, type RecordFormat } from "./json.js";
import { commonMark, isMissing, isNumber, type Notation, notationOf } from "./numbers.js";
import { checkSwallowing } from "./refusals.js";
import { splitRows } from "./rows.js";
import { mayBeNames, sideKindOf } from "./side.js";

export interface Field {
  role: "values" | "weights" | "by";
  column: Column;
  kind: SideKind;
  notation: Notation;
}

/** Plain data, so that other threads can read parts of the table in just the same way. */
export interface Plan<Format = TableFormat | RecordFormat> {
  name: string;
  format: Format;
  /** The lines above the data: the title and the header. */
  top: string[];
  /** The values, and then the weights and the side variable if there are any. */
  fields: Field[];
  /** The side variable is taken for numbers, but nothing so far rules out names. */
  doubtful: boolean;
}

export const ofRecords = (plan: Plan): plan is Plan<RecordFormat> => "paths" in plan.format;

export function formatOf(name: string, lines: string[], options: TableOptions): TableFormat | RecordFormat {
  if (lines.every((line) => line.trim() === "")) throw fault(RangeError, "too-few-values", `${name}: is empty`);
  if (options.delimiter === undefined && isJsonLines(name, lines)) return findFields(name, lines);
  const format = findFormat(lines, options);
  const regular = format.columns.some(({ kind }) => kind === "numbers") && 2 * format.sample.length >= lines.length;
  if (!regular && lines.some((line) => line.includes("\0"))) {
    const advice = "save a table as CSV in UTF-8, and name raw numbers .f64, .f32 or .i16";
    throw fault(SyntaxError, "unclear-table", `${name}: is UTF-16 or binary; ${advice}`);
  }
  if (options.header && !format.header) {
    throw fault(RangeError, "unclear-table", `${name}: there is no header on line ${options.header}`);
  }
  return format;
}

/** R's header is one name short. A spreadsheet that saves it again pads it at the wrong end. */
function mayBeShifted({ columns }: TableFormat): boolean {
  const last = columns[columns.length - 1];
  return columns[0].kind === "text" && columns[0].name !== "" && last.kind === "numbers" && last.name === "";
}

/** pandas calls an unnamed series 0, and writes each of its floats with a point or an exponent, 0.0 among them. */
function mayBeNamedZero({ header, sample, columns }: TableFormat): boolean {
  if (header || columns.length > 1 || sample[0]?.[0] !== "0") return false;
  const rest = sample.slice(1).filter(([cell]) => !isMissing(cell));
  return rest.length > 0 && !rest.some(([cell]) => /^\s*[+-]?\d+\s*$/.test(cell));
}

/** Refuses a table that can be read in two ways, and gives a hint for the message that asks for a column. */
function checkDoubts(name: string, format: TableFormat, options: TableOptions): string {
  const { sample, delimiter } = format;
  const byName = [options.column, options.weights, options.by].some((wanted) => Number.isNaN(Number(wanted ?? 0)));
  if (byName && mayBeShifted(format)) {
    const cause = "the last column has no name, so the names may be one place to the left, as R writes them";
    throw new ColumnError(`${name}: ${cause}; choose the column by its position`);
  }
  if (options.header === undefined && mayBeNamedZero(format)) {
    const cause = "the 0 on the first line may be a value, or the header that pandas gives an unnamed column";
    throw fault(SyntaxError, "unclear-table", `${name}: ${cause}; set header to 1 if it is a header, or else to 0`);
  }
  const split = delimiter === "," && sample.length > 0 && sample.every((cells) => isNumber(cells.join()));
  return split ? '; or, if the commas are decimal commas, set decimal to ","' : "";
}

function checkTop(plan: Plan<TableFormat>): void {
  const { cells, lines } = splitRows(`${plan.top.join("\n")}\n`, plan.format, 1);
  for (const [i, row] of cells.entries()) if (lines[i + 1] > lines[i] + 1) checkSwallowing(plan, lines[i], row);
}

export function planOf(name: string, lines: string[], options: TableOptions): Plan {
  const format = formatOf(name, lines, options);
  const { columns, sample } = format;
  const json = "paths" in format;
  const choice = chooseColumns(name, columns, options, json ? "" : checkDoubts(name, format, options));
  const cellsOf = ({ position }: Column): string[] => sample.map((cells) => cells[position - 1]);
  const tableMark =
    commonMark(cellsOf(choice.values)) ?? commonMark(columns.filter(({ kind }) => kind === "numbers").flatMap(cellsOf));
  const fields = (["values", "weights", "by"] as const).flatMap((role): Field[] => {
    const column = choice[role];
    if (!column) return [];
    const kind = role === "by" ? (options.byKind ?? sideKindOf(cellsOf(column))) : "numbers";
    return [{ role, column, kind, notation: notationOf(cellsOf(column), tableMark, options.decimal) }];
  });
  const doubtful = choice.by !== undefined && fields.at(-1)?.kind === "numbers" && mayBeNames(cellsOf(choice.by));
  const top = json ? [] : lines.slice(0, format.bodyLine - 1);
  const plan = { name, format: { ...format, sample: sample.slice(0, 1) }, top, fields, doubtful };
  if (!json) checkTop({ ...plan, format });
  return plan;
}

/** The plan for a part of the same table that is read on its own, and so cannot be left to settle a decimal mark. */
export function settled(plan: Plan, name: string): Plan {
  const settle = ({ mark = ".", grouped }: Notation): Notation => ({ mark, grouped });
  return {
    ...plan,
    name,
    doubtful: false,
    fields: plan.fields.map((field) => ({ ...field, notation: settle(field.notation) })),
  };
}

/** Whether so few lines already leave no doubt, so that a live source need not be kept waiting for more. */
export function isPlain(name: string, lines: string[], options: TableOptions): boolean {
  try {
    const { format, fields } = planOf(name, lines, options);
    const named = options.column !== undefined && format.columns.some((column) => column.name);
    const typed = format.columns.every(({ kind, name }) => kind !== "empty" || !name);
    const found = named || (typed && fields[0].column.kind !== "text");
    return found && format.sample.length > 0 && (lines.join() !== "0" || options.header === 0);
  } catch {
    return false; // More lines may settle it. If not, it is thrown then.
  }
}
