// The fit's options, which are folded away under "More options".
import type { FitOptions } from "nullsift";
import type { Remedy } from "./advice.js";
import { byId, field } from "./dom.js";

const NAMES = ["estimator", "tail", "calibrate"] as const;
type Name = (typeof NAMES)[number];

const select = (name: Name): HTMLSelectElement => field(name);

export function readOptions(): FitOptions {
  const [estimator, tail, calibrate] = NAMES.map((name) => select(name).value || undefined);
  const total = field("total").value ? field("total").valueAsNumber : undefined;
  return { estimator, tail, total, calibrate: calibrate && calibrate === "true" } as FitOptions;
}

function setOptions(options: FitOptions): void {
  for (const name of NAMES.filter((name) => name in options)) select(name).value = String(options[name]);
}

/** Goes back to the defaults, but for `needed`. */
export function resetOptions(needed: FitOptions): void {
  for (const name of NAMES) select(name).selectedIndex = 0;
  field("total").value = "";
  setOptions(needed);
}

/** Whatever differs from the default shows even while the options are folded away. */
export function showOptions(): void {
  const changed = NAMES.map(select).filter(({ selectedIndex }) => selectedIndex > 0);
  const words = changed.map(({ selectedOptions }) => selectedOptions[0].dataset.short);
  if (field("total").value) words.push(`a total of ${field("total").value}`);
  byId("options-set").textContent = words.join(", ");
}

/** Nothing, if the page has no control for one of the options. */
export function remedyFor(options: FitOptions): Remedy | undefined {
  const actions = Object.entries(options).map(
    ([name, value]) => byId("options").querySelector<HTMLElement>(`[name=${name}] [value="${value}"]`)?.dataset.short,
  );
  if (actions.includes(undefined)) return;
  return { label: `Fit again with ${actions.join(" and ")}`, apply: () => setOptions(options) };
}
