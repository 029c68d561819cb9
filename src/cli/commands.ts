// classify, fit and summarize.
import { fault } from "../check.js";
import { type Input, openInput } from "../io/node/input.js";
import { labelInput } from "../io/node/label.js";
import { loadModel, loadSummaries } from "../io/node/saved.js";
import { openInputs, type Summarized, summarizeInputs } from "../io/node/summarize.js";
import { labellerOf } from "../io/stream/label.js";
import { fit } from "../model/fit.js";
import type { Noise } from "../noise/noise.js";
import { asJson, type Fitted, inWords, writeReport } from "./account.js";
import { warn } from "./advice.js";
import { checkPaths, type Flags, fileOptions, fitOptions, misuse, outputOptions, ruleOf } from "./flags.js";
import { noiseOf } from "./noise.js";
import { readableTwice, working } from "./reading.js";
import { emit, readable, say } from "./terminal.js";

function read(inputs: Input[], noise: Noise, flags: Flags): Promise<Summarized> {
  return working("Reading", inputs, !flags.quiet, (onProgress) =>
    summarizeInputs(inputs, noise, { ...fileOptions(flags), onProgress }),
  );
}

function fitTo({ summary, column }: Omit<Summarized, "sample">, names: string[], flags: Flags): Fitted {
  const file = names.length === 1 ? names[0] : `${names[0]} and ${names.length - 1} more`;
  if (summary.count === 0) {
    throw fault(
      RangeError,
      "too-few-values",
      `${file}: has no values to fit${summary.missing > 0 ? `; all ${summary.missing} are missing` : ""}`,
    );
  }
  return { model: fit(summary, fitOptions(flags)), file, column: column?.name || undefined };
}

export async function summarizeCommand(files: string[], flags: Flags): Promise<void> {
  await checkPaths(files, flags);
  const noise = await noiseOf(flags);
  const { summary } = await read(await openInputs(files, fileOptions(flags)), noise, flags);
  await emit(`${JSON.stringify(summary)}\n`, flags.out);
}

async function fitFiles(files: string[], flags: Flags): Promise<Fitted> {
  if (flags.summaries)
    return fitTo(
      { summary: await loadSummaries(files) },
      files.map((path) => (path === "-" ? "standard input" : path)),
      flags,
    );
  const noise = await noiseOf(flags);
  const inputs = await openInputs(files, fileOptions(flags));
  return fitTo(
    await read(inputs, noise, flags),
    inputs.map(({ name }) => name),
    flags,
  );
}

export async function fitCommand(files: string[], flags: Flags): Promise<void> {
  const rule = ruleOf(flags);
  const streamed = [flags.out === "-", flags.report === "-", flags.json].filter(Boolean).length;
  if (streamed > 1) throw misuse("only one of --json, --out - and --report - can use standard output");
  await checkPaths(files, flags);
  const fitted = await fitFiles(files, flags);
  const account = flags.json ? asJson(fitted, rule) : inWords(fitted, rule);
  await writeReport(fitted, rule, flags.report);
  if (flags.out !== undefined) await emit(`${JSON.stringify(fitted.model)}\n`, flags.out);
  if (flags.json) await emit(`${account}\n`);
  else if (!flags.quiet) await (streamed ? say(account) : emit(readable(account, process.stdout)));
  warn(fitted.model);
}

/** The model, and the input ready to be labelled. */
async function modelFor(file: string, flags: Flags): Promise<[Fitted, Input]> {
  if (flags.model !== undefined) {
    return [
      { model: await loadModel(flags.model), file: flags.model, saved: true },
      await openInput(file, fileOptions(flags)),
    ];
  }
  const noise = await noiseOf(flags);
  const input = await readableTwice(await openInput(file, fileOptions(flags)), flags);
  return [fitTo(await read([input], noise, flags), [input.name], flags), input];
}

export async function classifyCommand(file: string, flags: Flags): Promise<void> {
  const { out = "-", report, quiet } = flags;
  const rule = ruleOf(flags);
  const options = { ...fileOptions(flags), ...outputOptions(flags) };
  await checkPaths([file], flags);
  const [fitted, input] = await modelFor(file, flags);
  // The report and the warnings come before the rows, which `head` may cut short.
  await writeReport(fitted, rule, report);
  const onScreen = out === "-" && process.stdout.isTTY;
  if (!onScreen) warn(fitted.model);
  await working("Labelling", [input], !quiet && !onScreen, (onProgress) =>
    emit(labelInput(input, labellerOf(fitted.model, rule), { ...options, onProgress }), out),
  );
  if (!quiet) say(inWords(fitted, rule));
  if (onScreen) warn(fitted.model);
}
