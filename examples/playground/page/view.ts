// What the page shows: progress, a message, or the report.
import type { MethodScore, Progress, Result } from "../messages.js";
import { Missing } from "./controls.js";
import { byId, create, save } from "./dom.js";
import { percent, whole } from "./format.js";

const [status, notice, result] = ["status", "notice", "result"].map(byId);
const bar = byId<HTMLProgressElement>("progress");

export function showProgress({ task, done }: Progress): void {
  // Writing the same text again would make a screen reader repeat it.
  if (status.textContent !== `${task}…`) status.textContent = `${task}…`;
  Object.assign(bar, { hidden: false, value: done });
}

export function hideProgress(): void {
  status.textContent = "";
  bar.hidden = true;
}

/** While the report is out of date, nothing can be downloaded. */
export function setBusy(busy: boolean): void {
  result.ariaBusy = String(busy);
  byId<HTMLFieldSetElement>("downloads").disabled = busy || !result.hasChildNodes();
}

export function showProblem(error: unknown): void {
  notice.textContent = error instanceof Error ? error.message : String(error);
  notice.className = error instanceof Missing ? "" : "failure";
  result.replaceChildren();
  setBusy(false);
}

export function showResult({ html, scores }: Result): void {
  notice.textContent = "";
  result.innerHTML = html;
  if (scores) result.querySelector("[data-chart=logHistogram]")?.after(scoreTable(scores));
  for (const figure of result.querySelectorAll("figure")) offerSvg(figure);
  byId("spoken").textContent = result.querySelector(".headline")?.textContent ?? "";
}

function scoreTable(scores: MethodScore[]): Node {
  const section = document.importNode(byId<HTMLTemplateElement>("scores").content, true);
  const rows = scores.map(({ method, noiseShare, falseCalls, missed }) => {
    const cells = [percent.format(1 - noiseShare), ...[falseCalls, missed, falseCalls + missed].map(whole.format)];
    return create("tr", {}, create("th", { scope: "row" }, method), ...cells.map((text) => create("td", {}, text)));
  });
  section.querySelector("tbody")?.append(...rows);
  return section;
}

function offerSvg(figure: HTMLElement): void {
  const [title, chart] = figure.children;
  const onclick = (): void =>
    save(new Blob([new XMLSerializer().serializeToString(chart)]), `${figure.dataset.chart}.svg`);
  title.after(
    create("button", { type: "button", ariaLabel: `Download “${title.textContent}” as SVG`, onclick }, "SVG"),
  );
}
