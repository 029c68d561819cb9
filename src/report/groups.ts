// The table of the groups that have the most signal.
import { range, rollup, sum } from "d3-array";
import { countCalls } from "./calls.js";
import { describeRegions } from "./cut-offs.js";
import { formatCount, formatPercent } from "./format.js";
import type { Markup } from "./html.js";
import { table } from "./layout.js";
import { sidedOutlineOf } from "./outline.js";
import { bySignal, localsOf, nameOf } from "./strata.js";
import type { Subject } from "./subject.js";

const LISTED_GROUPS = 20;

export function groupTable({ model, rule, by }: Subject): Markup | undefined {
  const { length } = localsOf(model);
  if (model.by?.kind !== "groups" || length === 0) return;
  const { inCell } = countCalls(model, rule);
  const names = sidedOutlineOf(model).by ?? [];
  const calls = rollup(
    range(inCell.length),
    (cells) => sum(cells, (j) => inCell[j]),
    (j) => names[2 * j],
  );
  const rows = bySignal(model)
    .slice(0, LISTED_GROUPS)
    .map((group) => {
      const local = model.at(group.typical);
      const count = calls.get(group.typical) ?? 0;
      const which = count ? describeRegions(model, local.regions(rule)) : "";
      return [nameOf(group), formatCount(group.count), formatPercent(1 - local.noiseShare), formatCount(count), which];
    });
  return table(
    length > LISTED_GROUPS ? `The ${LISTED_GROUPS} groups with the most signal` : "The groups, most signal first",
    [by || "Group", "Values", "Signal", "Calls", "Which"],
    rows,
    "The shares are estimates. So are the calls of a large group, since a model keeps only counts of its values.",
  );
}
