// What the page shows: progress, a message, or the report.
import type { MethodScore, Progress, Result } from "../messages.js";
import { inPageWords, Missing, type Remedy } from "./advice.js";
import { byId, create, form, save } from "./dom.js";
import { percent, whole } from "./format.js";
import { remedyFor } from "./options.js";

const [status, notice, result, glance] = ["status", "notice", "result", "glance"].map(byId);
const bar = byId<HTMLProgressElement>("progress");

/** Writing the same text again would make a screen reader repeat it. */
function write(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export const showStatus = (text: string): void => write(status, text);

export function showProgress({ task, done }: Progress): void {
  showStatus(`${task}…`);
  Object.assign(bar, { hidden: false, value: done });
}

export function hideProgress(): void {
  showStatus("");
  bar.hidden = true;
}

/** The downloads stay enabled meanwhile, since a control that is disabled loses the focus. */
export function setBusy(busy: boolean): void {
  result.ariaBusy = String(busy);
  byId<HTMLFieldSetElement>("downloads").disabled = !result.hasChildNodes();
}

/** Runs `replace`. If the focused element is lost, the focus goes to its successor, or else to `heir`. */
function keepingFocus(heir: HTMLElement, replace: () => void): void {
  const focused = document.activeElement;
  replace();
  if (focused && !focused.isConnected) (document.getElementById(focused.id) ?? heir).focus({ preventScroll: true });
}

function buttonsFor(remedies: Remedy[]): HTMLElement[] {
  const buttons = remedies.map(({ label, apply }) => {
    const onclick = (): void => {
      apply();
      form.dispatchEvent(new Event("input"));
    };
    return create("button", { type: "button", onclick }, label);
  });
  return buttons.length > 0 ? [create("span", { className: "remedies" }, ...buttons)] : [];
}

export function clearResult(gist: string): void {
  for (const element of [notice, result]) element.replaceChildren();
  glance.classList.remove("failure");
  write(glance, gist);
  setBusy(false);
}

export function showProblem(error: unknown): void {
  const message = inPageWords(error instanceof Error ? error.message : String(error));
  keepingFocus(notice, () => {
    notice.replaceChildren(create("p", {}, message), ...buttonsFor(error instanceof Missing ? error.remedies : []));
    result.replaceChildren();
  });
  for (const element of [notice, glance]) element.classList.toggle("failure", !(error instanceof Missing));
  write(glance, message);
  setBusy(false);
}

export function showResult({ html, remedies, scores }: Result): void {
  keepingFocus(result, () => {
    notice.replaceChildren();
    result.innerHTML = html;
    for (const [i, warning] of result.querySelectorAll(".warning").entries()) {
      const remedy = remedies[i] && remedyFor(remedies[i]);
      warning.lastChild?.replaceWith(inPageWords(String(warning.lastChild.textContent)));
      warning.append(...buttonsFor(remedy ? [remedy] : []));
    }
    if (scores) result.querySelector("[data-chart=logHistogram]")?.after(scoreTable(scores));
    for (const figure of result.querySelectorAll("figure")) offerSvg(figure);
  });
  const [headline, calls = ""] = [".headline", ".calls"].map((part) => result.querySelector(part)?.textContent);
  const [count] = /(about )?[\d,]+ values? \w+ called/.exec(calls) ?? ["none is called"];
  glance.classList.toggle("failure", remedies.length > 0);
  write(glance, `${headline} By this rule, ${count}.${remedies.length > 0 ? " See the warning." : ""}`);
}

function scoreTable(scores: MethodScore[]): Node {
  const section = document.importNode(byId<HTMLTemplateElement>("scores").content, true);
  const rows = scores.map(({ method, noiseShare, falseCalls, missed, gap, mayBeChance }) => {
    const cells = [
      percent.format(1 - noiseShare),
      ...[falseCalls, missed, falseCalls + missed].map(whole.format),
      gap === 0 ? "best" : `+${whole.format(gap)}${mayBeChance ? ", chance" : ""}`,
    ];
    const heading = create("th", { scope: "row" }, method);
    return create(
      "tr",
      { className: gap === 0 ? "best" : "" },
      heading,
      ...cells.map((text) => create("td", {}, text)),
    );
  });
  section.querySelector("tbody")?.append(...rows);
  return section;
}

function offerSvg(figure: HTMLElement): void {
  const [title, chart] = figure.querySelectorAll("h2, svg");
  const name = `${figure.dataset.chart}.svg`;
  const onclick = (): void => save(new Blob([new XMLSerializer().serializeToString(chart)]), name);
  const ariaLabel = `Download “${title.textContent}” as SVG`;
  title.after(create("button", { type: "button", id: name, ariaLabel, onclick }, "SVG"));
}
