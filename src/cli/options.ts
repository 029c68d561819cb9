// The options that the commands take, in the groups in which the help shows them.
import { InvalidArgumentError, Option } from "commander";
import { ESTIMATORS } from "../fit/estimators.js";
import { KERNELS } from "../fit/kde/sums.js";
import { FORMATS } from "../io/node/input.js";
import { OUTPUT_FORMATS } from "../io/node/output.js";
import { SCAN_NAMES } from "../io/stream/label.js";
import { SIDE_KINDS } from "../io/table/side.js";
import { TAILS } from "../noise/law.js";

function toNumber(text: string): number {
  if (text.trim() === "" || Number.isNaN(Number(text))) throw new InvalidArgumentError("Expected a number.");
  return Number(text);
}

/** "263x127", or one number. */
function toSizes(text: string): number[] {
  const sizes = text.split(/[x×,]/i).map(Number);
  if (sizes.length <= 2 && sizes.every((size) => size > 0)) return sizes;
  throw new InvalidArgumentError("Expected a number, or rows and columns as in 480x640.");
}

export const option = (flags: string, description: string): Option => new Option(flags, description);
export const numeric = (flags: string, description: string): Option => option(flags, description).argParser(toNumber);
export const group = (heading: string, ...options: Option[]): Option[] =>
  options.map((each) => each.helpGroup(`${heading}:`));
const DELIMITER_NAMES = new Map([
  ["tab", "\t"],
  ["\\t", "\t"],
  ["space", " "],
]);

export const noiseOptions = (): Option[] =>
  group(
    "Noise",
    option("-n, --noise <model>", "what the values are where there is no signal; see below"),
    option("--noise-column <name>", "the column of a sampled:FILE recording"),
  );

const layoutOptions = (...more: Option[]): Option[] =>
  group(
    "Input",
    option("-c, --column <name>", "the column or field of values, by name or by position from 1"),
    ...more,
    option("--format <format>", "if the name does not tell").choices(FORMATS),
    option("--delimiter <character>", 'such as ";", "tab" or "space"; found if not given').argParser(
      (text) => DELIMITER_NAMES.get(text) ?? text,
    ),
    option("--decimal <mark>", "the decimal mark; found if not given").choices([".", ","]),
    numeric("--header <line>", "the header's line number, or 0 for none; found if not given"),
    option("--no-quotes", "take a quote for a character like any other"),
  );

export const inputOptions = (): Option[] => [
  ...layoutOptions(
    option("--by <name>", "the column of a side variable, with which the signal may vary"),
    option("--by-kind <kind>", "what that column holds; found if not given").choices(SIDE_KINDS),
    option("--weights <name>", "a column that says how many times each value occurred"),
  ),
  ...group(
    "Input",
    option("--like <file>", "the input is a part of a table; find the layout in this file of its first lines"),
    numeric("--threads <count>", "the most threads to use; by default, one a core"),
  ),
];

export const fitOptions = (): Option[] =>
  group(
    "Fit",
    option("--tail <side>", "where signal can be; by default, outwards from the noise").choices(TAILS),
    option("--calibrate", "the noise's level is unknown, in any units; by default it may be somewhat off"),
    option("--no-calibrate", "the noise is exactly as stated"),
    numeric("--total <n>", "how many tests were made, if the file holds only the most extreme"),
    numeric("--noise-share <p>", "a known share of noise, in place of the estimate"),
    option("--estimator <name>", "the density estimate; mixture by default").choices(ESTIMATORS),
    option("--bandwidth <h>", 'for variable and fixed: "ucv", "silverman" or a number in noise z units').argParser(
      (text) => Number(text) || text,
    ),
    option("--kernel <name>", "for variable and fixed").choices(KERNELS),
  );

const ruleOptions = (): Option[] =>
  group(
    "Rule (one at most; by default the Bayes rule, which makes the fewest wrong labels)",
    numeric("--fdr <q>", "keep the expected share of false calls under q").conflicts(["lfdr", "falseAlarmRate"]),
    numeric("--lfdr <limit>", "call a value whose chance of being noise is under the limit").conflicts(
      "falseAlarmRate",
    ),
    numeric("--false-alarm-rate <rate>", "call at most this share of the noise"),
  );

export const outputOptions = (what: string, ...more: Option[]): Option[] =>
  group(
    "Output",
    option("-o, --out <file>", `write ${what} to a file, whole or not at all; .gz compresses it`),
    ...more,
    option("-q, --quiet", "print no progress and no account of the fit; warnings still show"),
  );

export const rowOptions = (fields: readonly string[], ...more: Option[]): Option[] =>
  outputOptions(
    "the rows",
    ...more,
    option("--out-format <format>", "if the name of --out does not tell").choices(OUTPUT_FORMATS),
    option("--field <name>", "what binary output holds; by default lfdr in f32 and f64, else signal").choices(fields),
    reportOption(),
  );

export const analysisOptions = (): Option[] => [...inputOptions(), ...fitOptions(), ...ruleOptions()];
export const reportOption = (): Option => option("--report <file>", "write charts of the fit as one HTML page");

export const scanOptions = (): Option[] => [
  ...group("Noise", option("-n, --noise <model>", "the form of the noise; its level is found cell by cell")),
  ...layoutOptions(
    option("--shape <rows>x<columns>", "of values that come row by row; a .npy array has its own").argParser(toSizes),
    option("--decibels", "the values and the floor are powers in dB"),
  ),
  ...group(
    "Floor",
    option("--floor <level|file>", "a known floor: a number, or a file with one for each column or cell"),
    option("--width <cells>", "of the widest thing that is still signal, or one for each axis, as in 4x32").argParser(
      toSizes,
    ),
    option("--tail <side>", "where signal can be; by default upper for positive noise, else both").choices(TAILS),
  ),
  ...ruleOptions(),
  ...rowOptions(
    SCAN_NAMES,
    option("--events", "list each group of adjacent calls, in place of the rows").conflicts("field"),
  ),
];
