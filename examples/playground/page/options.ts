// The fit's options, which are folded away under "More options".
import type { FitOptions } from "nullsift";
import type { Remedy } from "./advice.js";
import { byId, field } from "./dom.js";

const NAMES = ["estimator", "tail", "calibrate"] as const;
type Name = (typeof NAMES)[number];

const select = (name: Name): HTMLSelectElement => field(name);

export function readOptions(): FitOptions {
  const [estimator, tail, calibrate] = NAMES.map((name) => select(name).value || undefined);
  return { estimator, tail, calibrate: calibrate && calibrate === "true" } as FitOptions;
}

/** An option that is given as `undefined` goes back to its default. */
export function setOptions(options: FitOptions): void {
  for (const name of NAMES.filter((name) => name in options)) {
    select(name).value = String(options[name] ?? select(name).options[0].value);
  }
}

/** Whatever differs from the default shows even while the options are folded away. */
export function showOptions(): void {
  const changed = NAMES.map(select).filter(({ selectedIndex }) => selectedIndex > 0);
  byId("options-set").textContent = changed.map(({ selectedOptions }) => selectedOptions[0].dataset.short).join(", ");
}

/** Nothing, if the page has no control for one of the options. */
export function remedyFor(options: FitOptions): Remedy | undefined {
  const actions = Object.entries(options).map(
    ([name, value]) => byId("options").querySelector<HTMLElement>(`[name=${name}] [value="${value}"]`)?.dataset.short,
  );
  if (actions.includes(undefined)) return;
  return { label: `Fit again with ${actions.join(" and ")}`, apply: () => setOptions(options) };
}
