// scan: ordered values over an uneven floor.
import { fault } from "../check.js";
import type { Rule, Scan, ScanEvent, ScanOptions } from "../index.js";
import type { Batch } from "../io/node/batch.js";
import { type Input, openInput } from "../io/node/input.js";
import { type Labelling, labelBatches, labelInput } from "../io/node/label.js";
import { isBinary, npyHeaderFor } from "../io/node/output.js";
import { type Limit, readWhole, type Whole } from "../io/node/whole.js";
import type { Located } from "../io/stream/chunks.js";
import { type LabelColumn, type Labeller, labellerOf, SCAN_NAMES } from "../io/stream/label.js";
import type { Column } from "../io/table/columns.js";
import { scanFindings } from "../report/scan/findings.js";
import { MOST_CELLS } from "../scan/options.js";
import { scan } from "../scan/scan.js";
import { warn } from "./advice.js";
import { type Flags, fileOptions, misuse, outputOptions, ruleOf } from "./flags.js";
import { noiseOf } from "./noise.js";
import { checkPaths } from "./paths.js";
import { readableTwice, working } from "./reading.js";
import { emit, say } from "./terminal.js";

export interface ScanFlags extends Flags, Pick<ScanOptions, "shape" | "decibels"> {
  /** A number, or a file's name. */
  floor?: string;
  width?: number[];
  events?: boolean;
}

const LIMIT: Limit = { count: MOST_CELLS, words: "a scan takes 50 million cells at most; scan them in parts" };
/** Cells of a grid that are labelled at a time. */
const BATCH_CELLS = 2 ** 16;

const floorPath = ({ floor }: ScanFlags): string | undefined => (Number.isNaN(Number(floor ?? 0)) ? floor : undefined);

async function floorOf(flags: ScanFlags, width?: number): Promise<ScanOptions["floor"]> {
  const path = floorPath(flags);
  if (path === undefined) return flags.floor === undefined ? undefined : Number(flags.floor);
  const input = await readableTwice(await openInput(path), flags);
  return (await readWhole(input, { decimal: flags.decimal }, LIMIT, width)).values;
}

/** Gives each chunk the next cells' labels, which are those of their z-scores. */
function labellerOfScan({ model, z, floor }: Scan, rule: Rule): Labeller {
  const ofScores = labellerOf(model, rule);
  let offset = 0;
  function label({ values, locate }: Located, names: readonly string[] = SCAN_NAMES): LabelColumn[] {
    const from = offset;
    offset += values.length;
    const scores = { values: z.subarray(from, offset), locate };
    return names.flatMap((name) =>
      name === "floor" ? [floor.subarray(from, offset)] : ofScores.label(scores, [name]),
    );
  }
  return { names: SCAN_NAMES, label };
}

/** A grid's cells as the rows of one column. */
function* batchesOf(values: Float64Array): Generator<Batch> {
  const column: Column = { name: "", position: 1, kind: "numbers" };
  for (let from = 0; from < values.length; from += BATCH_CELLS) {
    const some = values.subarray(from, from + BATCH_CELLS);
    yield { values: some, column, columns: [column], locate: String, cellsOf: () => some, matrix: () => some };
  }
}

async function* rowsOf(input: Input, whole: Whole, labeller: Labeller, options: Labelling): AsyncGenerator<Uint8Array> {
  if (!whole.grid) return yield* labelInput(input, labeller, options);
  if (options.output === "npy") yield npyHeaderFor(options, options.shape ?? whole.grid);
  yield* labelBatches(batchesOf(whole.values), labeller, options);
}

/** Each event with the value and the floor at its peak, as CSV or as JSON lines. */
function listEvents(found: Scan, events: ScanEvent[], values: Float64Array, json: boolean): string {
  const records = events.map(({ qValue, ...event }) => {
    const cell = event.peak.reduce((index, at, axis) => index * found.shape[axis] + at, 0);
    const { from, to, peak, size } = event;
    return { from, to, peak, size, value: values[cell], floor: found.floor[cell], q_value: qValue };
  });
  if (json) return records.map((record) => `${JSON.stringify(record)}\n`).join("");
  const axes = found.shape.length > 1 ? ["_row", "_column"] : [""];
  const names = ["from", "to", "peak"].flatMap((name) => axes.map((axis) => name + axis));
  return [[...names, "size", "value", "floor", "q_value"], ...records.map(Object.values)]
    .map((row) => `${row}\n`)
    .join("");
}

function inWords(found: Scan, file: string, column: string | undefined, rule: Rule, events: ScanEvent[]): string {
  const { headline, sureness, calls } = scanFindings(found, rule, events);
  const source = `${file}${column ? `, column ${column}` : ""}${found.shape.length > 1 ? `, ${found.shape.join(" by ")}` : ""}`;
  return [`Values       ${source}`, "", `${headline} ${sureness}`, calls].join("\n");
}

export async function scanCommand(file: string, flags: ScanFlags): Promise<void> {
  const { out = "-", report, quiet, tail, decibels } = flags;
  const rule = ruleOf(flags);
  const options = { ...fileOptions(flags), ...outputOptions(flags, SCAN_NAMES) };
  if (flags.events && isBinary(options.output)) throw misuse("--events are written as CSV or as JSON lines");
  await checkPaths([file, floorPath(flags) ?? []].flat(), flags);
  // Poisson noise has no parameter but its level, which a scan ignores.
  const noise = await noiseOf(flags.noise === "poisson" ? { ...flags, noise: "poisson:lambda=1" } : flags);
  const input = await readableTwice(await openInput(file, options), flags);
  const whole = await working("Reading", [input], !quiet, (onRead) =>
    readWhole(Object.assign(input, { onRead }), options, LIMIT, flags.shape?.[1]),
  );
  const { values } = whole;
  if (values.length === 0) throw fault(RangeError, "too-few-values", `${input.name}: has no values to scan`);
  const shape = flags.shape ?? whole.grid;
  const width = flags.width?.length === 1 ? flags.width[0] : flags.width;
  const found = scan(values, { noise, shape, tail, width, decibels, floor: await floorOf(flags, shape?.[1]) });

  const column = whole.column?.name || undefined;
  if (report !== undefined) {
    const { renderScanReport } = await import("../report/index.js");
    await emit(renderScanReport(found, { file: input.name, column, rule, values }), report);
  }
  const onScreen = out === "-" && process.stdout.isTTY;
  if (!onScreen) warn(found);
  const events = flags.events || !quiet ? found.events(rule) : [];
  if (flags.events) {
    const json = options.output === "jsonl" || (whole.records === true && out === "-" && !flags.outFormat);
    await emit(listEvents(found, events, values, json), out);
  } else {
    await working("Labelling", [input], !quiet && !onScreen, (onProgress) =>
      emit(rowsOf(input, whole, labellerOfScan(found, rule), { ...options, shape: [...found.shape], onProgress }), out),
    );
  }
  if (!quiet) say(inWords(found, input.name, column, rule, events));
  if (onScreen) warn(found);
}
