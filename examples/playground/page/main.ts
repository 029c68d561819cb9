// The page: whenever the form changes, it asks the worker for a new report.
import { proxy, wrap } from "comlink";
import { REPORT_STYLE } from "nullsift/report";
import type { Download, FileSource, Request } from "../messages.js";
import type { Analyst } from "../worker/main.js";
import { readFamily, readOptions, readRule, readScene, refreshControls, setUpControls } from "./controls.js";
import { byId, field, form, save } from "./dom.js";
import { TablePicker } from "./picker.js";
import { hideProgress, setBusy, showProblem, showProgress, showResult } from "./view.js";

const worker = new Worker(new URL("../worker/main.ts", import.meta.url), { type: "module" });
const analyst = wrap<Analyst>(worker);
const columnsOf: Analyst["columnsOf"] = (file, options) => analyst.columnsOf(file, options);
const data = new TablePicker("data", "Drop a file anywhere on this page, or paste a column of numbers.", columnsOf);
const recording = new TablePicker("recording", "Now give the recording of noise alone.", columnsOf);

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

async function take(picker: TablePicker, file: File | undefined): Promise<void> {
  if (!file) return;
  picker.open(file);
  field("source").value = "file";
  await update();
  // On a phone the message lies below the form.
  document.querySelector(".failure:not(:empty)")?.scrollIntoView({ block: "nearest" });
}

const pastedFile = (text: string): File | undefined => (text ? new File([text], "pasted.txt") : undefined);

function acceptFiles(): void {
  for (const [name, picker] of Object.entries({ data, recording })) {
    const input = field(name);
    byId("layout").addEventListener("input", () => picker.reopen());
    input.addEventListener("change", () => {
      take(picker, input.files?.[0]);
      // Otherwise choosing the same file after editing it would not count as a change.
      input.value = "";
    });
  }
  const pickerAt = ({ target }: Event): TablePicker =>
    byId("recording-drop").contains(target as Node) ? recording : data;
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    document.addEventListener(type, (event) => {
      event.preventDefault();
      form.classList.toggle("dragging", type === "dragover");
      if (type === "drop") take(pickerAt(event), event.dataTransfer?.files[0]);
    });
  }
  document.addEventListener("paste", (event) => {
    if ((event.target as HTMLInputElement).type === "number" || !event.clipboardData) return;
    event.preventDefault();
    // Text comes first, because a spreadsheet also puts a picture of the copied cells on the clipboard.
    take(pickerAt(event), pastedFile(event.clipboardData.getData("text/plain")) ?? event.clipboardData.files[0]);
  });
  field("pasted").addEventListener("change", () => take(data, pastedFile(field("pasted").value)));
}

const sheet = new CSSStyleSheet();
sheet.replaceSync(REPORT_STYLE);
document.adoptedStyleSheets = [sheet];

setUpControls();
acceptFiles();
worker.addEventListener("error", () => showProblem("The playground could not start. Reload the page to try again."));
analyst.onProgress(proxy(showProgress));
form.addEventListener("input", update);
form.addEventListener("submit", (event) => event.preventDefault());
byId("redraw").addEventListener("click", () => {
  field("seed").value = String(Number(field("seed").value) + 1);
  update();
});
for (const button of byId("downloads").querySelectorAll("button")) {
  button.addEventListener("click", () =>
    download(button.value as Download)
      .catch(showProblem)
      .finally(hideProgress),
  );
}
update();
