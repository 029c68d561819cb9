// Argument checks. Each error names the function, the argument, what was expected and what came.

/** What went wrong, for a program to test. Unlike a message, it stays the same from release to release. */
export type ErrorCode =
  | "invalid-argument"
  | "invalid-value"
  | "too-few-values"
  | "different-noise"
  | "over-limit"
  | "damaged-data"
  | "newer-format"
  | "unclear-table"
  | "file-access";

/** An error with its `code`. */
export const fault = (Type: ErrorConstructor, code: ErrorCode, message: string, cause?: unknown): Error =>
  Object.assign(new Type(message, cause === undefined ? undefined : { cause }), { code });

/** A value as an error message shows it. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (Array.isArray(value)) return "an array";
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** Refuses anything but a plain object whose keys are all `known`. */
export function checkOptions(where: string, options: unknown, known: readonly string[]): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw fault(
      TypeError,
      "invalid-argument",
      `${where}: expected an object of options (${known.join(", ")}), got ${show(options)}`,
    );
  }
  for (const key in options) {
    if (!known.includes(key))
      throw fault(TypeError, "invalid-argument", `${where}: unknown option "${key}"; expected ${known.join(", ")}`);
  }
}

export function checkChoice<Choice>(where: string, name: string, value: unknown, choices: readonly Choice[]): Choice {
  if (choices.includes(value as Choice)) return value as Choice;
  throw fault(
    RangeError,
    "invalid-argument",
    `${where}: ${name} must be one of ${choices.map(show).join(", ")}, got ${show(value)}`,
  );
}

/** A set of numbers, with the words for it. */
export interface Domain {
  words: string;
  holds: (value: number) => boolean;
}

export const FINITE: Domain = { words: "a finite number", holds: Number.isFinite };
export const POSITIVE: Domain = { words: "a positive finite number", holds: (v) => v > 0 && v < Infinity };
export const PROBABILITY: Domain = { words: "a number from 0 to 1", holds: (v) => v >= 0 && v <= 1 };

export function checkNumber(where: string, name: string, value: unknown, domain: Domain): number {
  if (typeof value === "number" && domain.holds(value)) return value;
  throw fault(RangeError, "invalid-argument", `${where}: ${name} must be ${domain.words}, got ${show(value)}`);
}

/** One element of an array cannot be used. A reader of files turns `position` into a line. */
export class ValueError extends RangeError {
  override readonly name = "ValueError";
  readonly code: ErrorCode = "invalid-value";
  readonly position: number;
  /** What is wrong, as in `1.7 is not a p-value`. */
  readonly reason: string;

  constructor(where: string, position: number, reason: string) {
    super(`${where}: at position ${position}, ${reason}`);
    this.position = position;
    this.reason = reason;
  }
}
