// The page: whenever the form changes, it asks the worker for a new report.
import { proxy, wrap } from "comlink";
import { REPORT_STYLE } from "nullsift/report";
import { scenes } from "nullsift/simulate";
import type { Download, FileSource, Request } from "../messages.js";
import type { Analyst } from "../worker/main.js";
import { readRule, readScene, readWaterfall, refreshControls, setUpControls } from "./controls.js";
import { byId, field, form, save } from "./dom.js";
import { acceptFiles } from "./intake.js";
import { chooseNoise, readFamily, setUpNoises } from "./noises.js";
import { readOptions, resetOptions, showOptions } from "./options.js";
import { TablePicker, type Wanted } from "./picker.js";
import { clearResult, hideProgress, setBusy, showProblem, showProgress, showResult } from "./view.js";
import { Waterfall } from "./waterfall.js";

const worker = new Worker(new URL("../worker/main.ts", import.meta.url), { type: "module" });
const analyst = wrap<Analyst>(worker);
const listTable: Analyst["listTable"] = (file, options) => analyst.listTable(file, options);
const data = new TablePicker("data", listTable, "Drop a file anywhere on this page, or paste a column of numbers.");
const recording = new TablePicker(
  "recording",
  listTable,
  "Now drop or paste the recording: 100 values or more, all noise.",
);

const waterfall = new Waterfall((newRows) => analyst.nextFrame(readWaterfall(), readRule(), newRows));

async function readFile(): Promise<FileSource> {
  return {
    table: await data.read(),
    noise: field("noise").value === "recording" ? await recording.read() : readFamily(),
  };
}

async function readRequest(): Promise<Request> {
  const source = field("source").value === "scene" ? readScene() : await readFile();
  return { source, options: readOptions(), rule: readRule() };
}

/** Updates are numbered. While a slider moves, each result is shown as long as no later one has been. */
const turns = { asked: 0, shown: 0 };

async function update(): Promise<void> {
  const turn = ++turns.asked;
  refreshControls();
  showOptions();
  if (field("source").value === "waterfall") {
    turns.shown = turn;
    clearResult("The waterfall is labelled in each frame.");
    return waterfall.play().catch(showProblem);
  }
  setBusy(true);
  try {
    const request = await readRequest();
    // Opening a file takes a moment, and an older request must not reach the worker after a newer one.
    if (turn < turns.asked) return;
    const result = await analyst.analyse(request);
    if (!result || turn < turns.shown) return;
    showResult(result);
  } catch (error) {
    if (turn < turns.asked) return;
    showProblem(error);
  } finally {
    hideProgress();
  }
  turns.shown = turn;
  setBusy(turn < turns.asked);
}

function fileName({ source }: Request, kind: Download): string {
  const name = "scene" in source ? source.scene : source.table.file.name.replace(/\.gz$/i, "");
  const [, stem, own = ".csv"] = /^(.*?)(\.[^.]*)?$/s.exec(name) ?? [];
  return `${stem}-${kind}${{ labels: own, model: ".json", report: ".html" }[kind]}`;
}

async function download(kind: Download): Promise<void> {
  const request = await readRequest();
  save(await analyst.download(request, kind), fileName(request, kind));
}

/** What was set for one set of values must not change the answer for the next. */
function startAfresh(): void {
  resetOptions(field("source").value === "scene" ? scenes[readScene().scene].fitOptions : {});
}

function take(picker: TablePicker, file: File, wanted?: Wanted): void {
  picker.open(file, wanted);
  field("source").value = "file";
  if (picker === data) startAfresh();
  update();
}

const sheet = new CSSStyleSheet();
sheet.replaceSync(REPORT_STYLE);
document.adoptedStyleSheets = [sheet];

setUpControls();
setUpNoises();
acceptFiles(data, recording, take);
worker.addEventListener("error", () => showProblem("The playground could not start. Reload the page to try again."));
analyst.onProgress(proxy(showProgress));
form.addEventListener("input", ({ target }) => {
  if (["source", "scene"].includes((target as HTMLInputElement).name)) startAfresh();
  update();
});
form.addEventListener("submit", (event) => event.preventDefault());
byId("redraw").addEventListener("click", () => {
  field("seed").value = String(Number(field("seed").value) + 1);
  update();
});
byId("example").addEventListener("click", async () => {
  chooseNoise("p-values");
  take(data, await analyst.exampleFile(), { column: "p_value", by: "mean_count" });
});
for (const button of byId("downloads").querySelectorAll("button")) {
  button.addEventListener("click", () =>
    download(button.value as Download)
      .catch(showProblem)
      .finally(hideProgress),
  );
}
update();
