// The commands and their help.
import { createRequire } from "node:module";
import { Command, type Option } from "commander";
import { LABEL_NAMES } from "../io/stream/label.js";
import { noiseForms } from "../noise/parse.js";
import { classifyCommand, fitCommand, summarizeCommand } from "./commands.js";
import {
  analysisOptions,
  fitOptions,
  group,
  inputOptions,
  noiseOptions,
  numeric,
  option,
  outputOptions,
  reportOption,
  rowOptions,
  scanOptions,
} from "./options.js";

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

  add("scan", "find signal in a spectrum, a series or an image whose noise floor is uneven", scanOptions())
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
