import { checkChoice, checkNumber, checkOptions, type Domain, fault, show } from "../check.js";
import { TAILS, type Tail } from "../noise/law.js";
import { checkNoise, type Noise } from "../noise/noise.js";
import { readValues, type Values, type ValuesLike } from "../values.js";
import { type Form, formOf } from "./form.js";

export interface ScanOptions {
  /** The form of the noise's law. Its level is ignored. */
  noise: Noise;
  /** `[n]`, the default, or `[rows, columns]` for values that come row by row. */
  shape?: readonly number[];
  /** Which way signal lies. Default `"upper"` for positive noise and counts, and otherwise `"both"`. */
  tail?: Tail;
  /** A known floor, in the values' units: one number, one for each column, or one for each cell. */
  floor?: number | ValuesLike;
  /**
   * The width in cells of the widest thing that is still signal, or one for each axis. Default 32, or 16 in an image.
   */
  width?: number | readonly number[];
  /** Whether the values and the floor are powers in dB. `noise` is still the law of the powers themselves. */
  decibels?: boolean;
}

export interface Settings {
  noise: Noise;
  form: Form;
  shape: readonly number[];
  tail: Tail;
  floor: Values | undefined;
  /** Down, and across. */
  widths: readonly [number, number];
  /** If the values are in dB, the natural logarithm of the ratio that 1 dB stands for. */
  decibel: number | undefined;
}

/** The module's memory ends at 4 GB. */
export const MOST_CELLS = 5e7;
const NAMES = ["noise", "shape", "tail", "floor", "width", "decibels"];
const USUAL_WIDTH = [32, 16];
const WIDTH: Domain = { words: "a number of cells, 1 or more", holds: (v) => v >= 1 };
/** The families whose values are amplitudes, so that their dB are 20·log10. */
const ENVELOPE = /^(rayleigh|rice)\(/;

const showList = (list: unknown): string => (Array.isArray(list) ? `[${list.map(show).join(", ")}]` : show(list));

function shapeOf(shape: unknown, length: number): number[] {
  const whole = Array.isArray(shape) && shape.every((size) => Number.isInteger(size) && size > 0);
  if (!whole || shape.length < 1 || shape.length > 2) {
    const message = `scan: shape must be [n] or [rows, columns], in whole numbers above 0, got ${showList(shape)}`;
    throw fault(RangeError, "invalid-argument", message);
  }
  const cells = shape[0] * (shape[1] ?? 1);
  if (cells === length) return [...shape];
  const message = `scan: shape ${showList(shape)} has ${cells} cells, but there are ${length} values`;
  throw fault(RangeError, "invalid-argument", message);
}

function widthsOf(width: unknown, shape: readonly number[]): [number, number] {
  if (Array.isArray(width) && width.length !== shape.length) {
    const message = `scan: width must be a number, or one for each axis of ${showList(shape)}, got ${showList(width)}`;
    throw fault(RangeError, "invalid-argument", message);
  }
  const [down, across] = Array.isArray(width) ? [width[0], width.at(-1)] : [width, width];
  return [checkNumber("scan", "width", down, WIDTH), checkNumber("scan", "width", across, WIDTH)];
}

function floorOf(given: unknown, shape: readonly number[], length: number): Values {
  const floor = typeof given === "number" ? [given] : readValues("scan", given, "floor");
  if ([1, shape.at(-1), length].includes(floor.length)) return floor;
  const choices = `one number, ${shape.length > 1 ? `one for each of the ${shape[1]} columns, ` : ""}or one for each`;
  throw fault(
    RangeError,
    "invalid-argument",
    `scan: floor must be ${choices} of the ${length} cells, got ${floor.length}`,
  );
}

function decibelOf(noise: Noise, form: Form): number {
  if (form.kind === "gain") return Math.LN10 / (ENVELOPE.test(noise.label) ? 20 : 10);
  const message = `scan: decibels is for positive noise, such as exponential(), not for ${noise.label}`;
  throw fault(TypeError, "invalid-argument", message);
}

export function readOptions(options: ScanOptions, length: number): Settings {
  checkOptions("scan", options, NAMES);
  checkNoise("scan", options.noise);
  if (length === 0) throw fault(RangeError, "too-few-values", "scan: no values to scan; the input is empty");
  if (length > MOST_CELLS) {
    throw fault(
      RangeError,
      "over-limit",
      `scan: got ${length} cells, and takes 50 million at most; scan them in parts`,
    );
  }
  const form = formOf(options.noise);
  const shape = shapeOf(options.shape ?? [length], length);
  const isImage = shape.length > 1 && Math.min(...shape) > 1;
  const decibels = checkChoice("scan", "decibels", options.decibels ?? false, [true, false]);
  return {
    noise: options.noise,
    form,
    shape,
    tail: checkChoice("scan", "tail", options.tail ?? (form.kind === "offset" ? "both" : "upper"), TAILS),
    floor: options.floor === undefined ? undefined : floorOf(options.floor, shape, length),
    widths: widthsOf(options.width ?? USUAL_WIDTH[Number(isImage)], shape),
    decibel: decibels ? decibelOf(options.noise, form) : undefined,
  };
}
