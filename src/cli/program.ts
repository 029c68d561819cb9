// The commands, their options and their help.
import { createRequire } from "node:module";
import { Command, InvalidArgumentError, Option } from "commander";
import { ESTIMATORS } from "../fit/estimators.js";
import { KERNELS } from "../fit/kde/sums.js";
import { FORMATS } from "../io/node/input.js";
import { OUTPUT_FORMATS } from "../io/node/label.js";
import { LABEL_NAMES, SCAN_NAMES } from "../io/stream/label.js";
import { SIDE_KINDS } from "../io/table/side.js";
import { TAILS } from "../noise/law.js";
import { noiseForms } from "../noise/parse.js";
import { classifyCommand, fitCommand, summarizeCommand } from "./commands.js";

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

const option = (flags: string, description: string): Option => new Option(flags, description);
const numeric = (flags: string, description: string): Option => option(flags, description).argParser(toNumber);
const group = (heading: string, ...options: Option[]): Option[] => options.map((each) => each.helpGroup(`${heading}:`));
const DELIMITER_NAMES = new Map([
  ["tab", "\t"],
  ["\\t", "\t"],
  ["space", " "],
]);

const noiseOptions = (): Option[] =>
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

const inputOptions = (): Option[] => [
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

const fitOptions = (): Option[] =>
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

const outputOptions = (what: string, ...more: Option[]): Option[] =>
  group(
    "Output",
    option("-o, --out <file>", `write ${what} to a file, whole or not at all; .gz compresses it`),
    ...more,
    option("-q, --quiet", "print no progress and no account of the fit; warnings still show"),
  );

const rowOptions = (fields: readonly string[], ...more: Option[]): Option[] =>
  outputOptions(
    "the rows",
    ...more,
    option("--out-format <format>", "if the name of --out does not tell").choices(OUTPUT_FORMATS),
    option("--field <name>", "what binary output holds; by default lfdr in f32 and f64, else signal").choices(fields),
    reportOption(),
  );

const analysisOptions = (): Option[] => [...inputOptions(), ...fitOptions(), ...ruleOptions()];
const reportOption = (): Option => option("--report <file>", "write charts of the fit as one HTML page");
const namesOf = (options: Option[]): string[] => options.map((each) => each.attributeName());

function noiseHelp(): string {
  const forms = noiseForms().map(({ name, parameters }) => {
    const settings = parameters.map((parameter) => `${parameter.name}=${parameter.standard ?? "?"}`);
    return `  ${name}${settings.length > 0 ? ":" : ""}${settings.join()}`;
  });
  return [
    "\nNoise models, with their defaults (? has none):",
    ...forms,
    "  sampled:FILE  a recording of noise alone",
  ].join("\n");
}

const EXAMPLES = {
  classify: [
    "classify scores.csv --noise normal:mean=0,sd=1 > labelled.csv",
    "classify genes.tsv --column pvalue --noise p-values --fdr 0.05 --report fit.html",
    "classify genes.csv --column pvalue --by baseMean --noise p-values --fdr 0.05",
    "classify today.f32 --model model.json --out labels.u8",
  ],
  fit: ["fit run-*.npy --noise rayleigh:sigma=2 --out model.json", "fit --summaries parts.jsonl --json"],
  summarize: ["summarize targets.csv --noise sampled:decoys.csv >> parts.jsonl"],
  scan: [
    "scan spectrum.csv --column power --noise exponential --fdr 0.01 --events",
    "scan image.npy --noise normal --out mask.npy --report scan.html",
    "scan waterfall.f32 --shape 512x1024 --noise exponential --decibels --events",
  ],
  demo: ["demo", "demo radar --size 1e6 --report radar.html"],
};

const examples = (lines: string[]): string => `\nExamples:\n${lines.map((line) => `  nullsift ${line}`).join("\n")}`;

export function createProgram(): Command {
  const program = new Command("nullsift")
    .description("Separate signal from known noise, without labels.")
    .version(createRequire(import.meta.url)("../../package.json").version)
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error/, "nullsift")) })
    .addHelpText("after", examples(Object.values(EXAMPLES).map(([first]) => first)));

  function add(name: keyof typeof EXAMPLES, summary: string, options: Option[]): Command {
    const command = program
      .command(name)
      .description(summary)
      .optionsGroup("Help:")
      .helpOption("-h, --help", "show this help");
    for (const each of options) command.addOption(each);
    if (name !== "demo") command.addHelpText("after", noiseHelp);
    return command.addHelpText("after", examples(EXAMPLES[name]));
  }
  const files =
    "CSV, TSV or spaced text, JSON lines, .npy, Parquet, .f64, .f32 or .i16, gzipped or not; - is standard input";

  add("classify", "append signal, lfdr and q_value to each row", [
    ...noiseOptions(),
    ...group(
      "Noise",
      option("-m, --model <file>", "a model saved by fit, in place of a fit to this file").conflicts(
        namesOf([...noiseOptions(), ...fitOptions()]),
      ),
    ),
    ...analysisOptions(),
    ...rowOptions(LABEL_NAMES),
  ])
    .argument("<file>", files)
    .action(classifyCommand);

  add("fit", "estimate the share of noise, and save the model", [
    ...noiseOptions(),
    ...group(
      "Input",
      option("--summaries", "the files hold lines from summarize, not values").conflicts(
        namesOf([...noiseOptions(), ...inputOptions()]),
      ),
    ),
    ...analysisOptions(),
    ...outputOptions("the model", option("--json", "print the result as JSON"), reportOption()),
  ])
    .argument("<files...>", files)
    .action(fitCommand);

  add("summarize", "reduce values to one JSON line, which fit can merge with others", [
    ...noiseOptions(),
    ...inputOptions(),
    ...outputOptions("the line"),
  ])
    .argument("<files...>", files)
    .action(summarizeCommand);

  add("scan", "find signal in a spectrum, a series or an image whose noise floor is uneven", [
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
  ])
    .argument("<file>", files)
    .action(async (file, flags) => (await import("./scan.js")).scanCommand(file, flags));

  add("demo", "show the method at work on simulated values", [
    ...group(
      "Scene",
      numeric("--size <n>", "how many values to draw").default(100_000),
      numeric("--seed <integer>", "the same seed draws the same values").default(1),
    ),
    ...group("Output", reportOption()),
  ])
    .argument("[scene]", "radar, genes or line", "radar")
    .action(async (scene, flags) => (await import("./demo.js")).demoCommand(scene, flags));

  return program;
}
