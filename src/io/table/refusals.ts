// Why a row cannot be read.
import { type ErrorCode, fault, show } from "../../check.js";
import { showColumn } from "./columns.js";
import type { TableFormat } from "./format.js";
import { isMissing, looksNumeric, type Notation, whyUnread } from "./numbers.js";
import type { Field, Plan } from "./plan.js";
import { aligned, isBlank } from "./rows.js";
import { isLocalDate, SIDE_ADVICE } from "./side.js";

/** A side variable that began as whole numbers goes on with a word. Read as names from its start, it may be sound. */
export class SideKindError extends SyntaxError {
  readonly code: ErrorCode = "invalid-value";
}

const SHOWN_CHARACTERS = 80;
const QUOTE_ADVICE = "; if quotes are mere characters here, set quotes to false";

export const excerpt = (text: string): string =>
  show(text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS)}…` : text);

export const quoteFault = ({ name }: Plan, line: number, cause: string, code: ErrorCode = "unclear-table"): Error =>
  fault(SyntaxError, code, `${name}, line ${line}: ${cause}${QUOTE_ADVICE}`);

export function cellFault(plan: Plan, line: number, cell: string, field: Field, notation: Notation, hint = ""): Error {
  const isDate = field.role === "by" && isLocalDate(cell);
  const cause = isDate ? "is a date in a local form; write it as in 2024-12-31" : whyUnread(cell, notation);
  const message = `${plan.name}, line ${line}: ${excerpt(cell)} in column ${showColumn(field.column)} ${cause}`;
  if (field.role !== "by" || looksNumeric(cell)) return fault(SyntaxError, "invalid-value", message + hint);
  return plan.doubtful
    ? new SideKindError(message + SIDE_ADVICE)
    : fault(SyntaxError, "invalid-value", message + SIDE_ADVICE);
}

export function widthFault({ name, format }: Plan<TableFormat>, line: number, cells: string[]): Error {
  const found = `${cells.length} ${cells.length === 1 ? "cell" : "cells"}`;
  const row = excerpt(cells.join(format.delimiter));
  return fault(
    SyntaxError,
    "unclear-table",
    `${name}, line ${line}: ${row} has ${found}, not ${format.columns.length}`,
  );
}

/** Refuses a row with quoted line breaks if most of its lines are rows in their own right: two stray quotes met. */
export function checkSwallowing(plan: Plan<TableFormat>, line: number, cells: string[]): void {
  const { delimiter, columns } = plan.format;
  const texts = cells.join(delimiter).split("\n");
  const lines = texts.map((text) => aligned(text.split(delimiter), delimiter, columns.length));
  const values = lines
    .filter((row) => row.length === columns.length && !isBlank(row))
    .map((row) => row[plan.fields[0].column.position - 1])
    .filter((cell) => looksNumeric(cell) || isMissing(cell));
  // The lines of an address end in commas, and so seem to hold empty values.
  const filled = values.filter((cell) => cell.trim() !== "");
  if (lines[0].length !== columns.length || 2 * values.length <= lines.length || filled.length < 2) return;
  throw quoteFault(
    plan,
    line,
    `a quote that closes on line ${line + lines.length - 1} takes the rows between for one cell`,
  );
}
