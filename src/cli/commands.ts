// classify, fit and summarize.
import { type Input, openInput, openInputs } from "../io/node/input.js";
import { labelInput } from "../io/node/label.js";
import { loadModel } from "../io/node/saved.js";
import { labellerOf } from "../io/stream/label.js";
import { suitedTo } from "../io/table/label.js";
import { asJson, type Fitted, inWords, writeReport } from "./account.js";
import { warn } from "./advice.js";
import { fitInputs, fitSummaries, summarizeAll } from "./fitting.js";
import { type Flags, fileOptions, misuse, outputOptions, ruleOf } from "./flags.js";
import { noiseOf } from "./noise.js";
import { checkPaths } from "./paths.js";
import { readableTwice, working } from "./reading.js";
import { emit, readable, say } from "./terminal.js";

export async function summarizeCommand(files: string[], flags: Flags): Promise<void> {
  await checkPaths(files, flags);
  const noise = await noiseOf(flags);
  const { summary } = await summarizeAll(await openInputs(files, fileOptions(flags)), noise, flags);
  await emit(`${JSON.stringify(summary)}\n`, flags.out);
}

async function fitFiles(files: string[], flags: Flags): Promise<Fitted> {
  const noise = await noiseOf(flags);
  const inputs = await openInputs(files, fileOptions(flags));
  if (flags.calibrate) for (const [i, input] of inputs.entries()) inputs[i] = await readableTwice(input, flags);
  return fitInputs(inputs, noise, flags);
}

export async function fitCommand(files: string[], flags: Flags): Promise<void> {
  const rule = ruleOf(flags);
  const streamed = [flags.out === "-", flags.report === "-", flags.json].filter(Boolean).length;
  if (streamed > 1) throw misuse("only one of --json, --out - and --report - can use standard output");
  await checkPaths(files, flags);
  const fitted = await (flags.summaries ? fitSummaries : fitFiles)(files, flags);
  await writeReport(fitted, rule, flags.report);
  if (flags.out !== undefined) await emit(`${JSON.stringify(fitted.model)}\n`, flags.out);
  if (flags.json) await emit(`${asJson(fitted, rule)}\n`);
  else if (!flags.quiet) {
    const account = inWords(fitted, rule);
    await (streamed ? say(account) : emit(readable(account, process.stdout)));
  }
  warn(fitted.model);
}

/** The model, and the input ready to be labelled. */
async function modelFor(file: string, flags: Flags): Promise<[Fitted, Input]> {
  if (flags.model !== undefined) {
    const fitted = { model: await loadModel(flags.model), file: flags.model, saved: true };
    return [fitted, await openInput(file, fileOptions(flags))];
  }
  const noise = await noiseOf(flags);
  const input = await readableTwice(await openInput(file, fileOptions(flags)), flags);
  return [await fitInputs([input], noise, flags), input];
}

export async function classifyCommand(file: string, flags: Flags): Promise<void> {
  const { out = "-", report, quiet } = flags;
  const rule = ruleOf(flags);
  const given = { ...fileOptions(flags), ...outputOptions(flags) };
  await checkPaths([file], flags);
  const [fitted, input] = await modelFor(file, flags);
  const options = suitedTo(fitted.model, given);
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
