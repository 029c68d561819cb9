// The worker. All reading, fitting and drawing happens here, so that the page only has to show the result.
import { expose } from "comlink";
import { fit } from "nullsift";
import { renderReport, renderReportBody } from "nullsift/report";
import type { Download, Request, Result } from "../messages.js";
import { compare } from "./compare.js";
import { exampleFile } from "./example.js";
import { labelFile, listTable, type SummarizedFile, summarizeFile } from "./file.js";
import { keepLatest, onProgress, pause } from "./jobs.js";
import { type Simulation, simulate } from "./scene.js";
import { nextFrame } from "./waterfall.js";

let latest: Request | undefined;

const load = keepLatest<Request["source"], SummarizedFile | Simulation>((source, signal) =>
  "scene" in source ? simulate(source, signal) : summarizeFile(source, signal),
);

/** Gives nothing if a newer request has come in the meantime, so a moving slider builds up no queue. */
async function analyse(request: Request): Promise<Result | undefined> {
  latest = request;
  await pause();
  if (latest !== request) return;
  const data = await load(request.source);
  if (latest !== request) return;
  const { options, rule } = request;
  const model = fit(data.summary, options);
  return {
    html: renderReportBody(model, { ...data.names, rule }),
    remedies: model.warnings.map(({ remedy }) => remedy),
    scores: "samples" in data ? compare(data, options, rule) : undefined,
  };
}

async function download(request: Request, kind: Download): Promise<Blob> {
  const { source, options, rule } = request;
  const { summary, names } = await load(source);
  const model = fit(summary, options);
  if (kind === "labels" && "table" in source) return labelFile(source.table, model, rule);
  return new Blob([kind === "model" ? JSON.stringify(model) : renderReport(model, { ...names, rule })]);
}

export interface Analyst {
  analyse: typeof analyse;
  listTable: typeof listTable;
  exampleFile: typeof exampleFile;
  download: typeof download;
  nextFrame: typeof nextFrame;
  onProgress: typeof onProgress;
}

expose({ analyse, listTable, exampleFile, download, nextFrame, onProgress } satisfies Analyst);
