// The worker. All reading, fitting and drawing happens here, so that the page only has to show the result.
import { expose } from "comlink";
import { fit } from "nullsift";
import { renderReport, renderReportBody } from "nullsift/report";
import type { Download, Request, Result } from "../messages.js";
import { columnsOf, labelFile, type SummarizedFile, summarizeFile } from "./file.js";
import { keepLatest, onProgress, pause } from "./jobs.js";
import { compare, type Simulation, simulate } from "./scene.js";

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
  return {
    html: renderReportBody(fit(data.summary, options), { ...data.names, rule }),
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
  columnsOf: typeof columnsOf;
  download: typeof download;
  onProgress: typeof onProgress;
}

expose({ analyse, columnsOf, download, onProgress } satisfies Analyst);
