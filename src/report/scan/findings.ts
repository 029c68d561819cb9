// A scan in plain sentences. The command line prints them, so nothing here may load a chart library.
import { sum } from "d3-array";
import type { Rule, Scan, ScanEvent } from "../../index.js";
import { describeFalseCalls, type Findings, nameRule } from "../findings.js";
import { countOf } from "../format.js";
import { falseShareOf } from "../outline.js";

export function scanFindings(found: Scan, rule: Rule, events: ScanEvent[] = found.events(rule)): Findings {
  const cells = countOf(found.count, "cell");
  const missing = found.missing > 0 ? ` The scan leaves out ${countOf(found.missing, "missing cell")}.` : "";
  const sureness = `Each cell is judged against the floor around it, so signal that is wide enough to be floor is not found.${missing}`;
  if (events.length === 0) {
    return {
      headline: `No event among ${cells}.`,
      sureness,
      calls: `Under ${nameRule(rule)}, no cell is called signal.`,
    };
  }
  const count = sum(events, ({ size }) => size);
  const sentences = [
    `Under ${nameRule(rule)}, ${countOf(count, "cell")} ${count === 1 ? "is" : "are"} called signal.`,
    describeFalseCalls(count, falseShareOf(found.model.regions(rule), count)),
    "An event is a group of adjacent calls. False calls mostly stand alone, so a greater share of the events may be false.",
  ];
  return { headline: `${countOf(events.length, "event")} among ${cells}.`, sureness, calls: sentences.join(" ") };
}
