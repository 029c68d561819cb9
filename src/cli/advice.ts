// The library's messages, with flags in place of the options that they name.
import type { Warning } from "../index.js";
import { say } from "./terminal.js";

const REWORDINGS: [RegExp, string][] = [
  [/\bset (header|decimal|estimator) to /, "set --$1 to "],
  [/\bset quotes to false/, "add --no-quotes"],
  [/\bset byKind to "groups"/, "add --by-kind groups"],
  [/^Summary\.\w+: by\b/, "--by"],
  [/\bpass them as numbers/, "add --by-kind numbers"],
  [/\bset by to its column/, "name its column with --by"],
  [/\b(leave out|cannot be used with|give) by\b/, "$1 --by"],
  [/\bchoose a column/, "choose a --column"],
  [/\bset calibrate: true/, "add --calibrate"],
  [/\bset calibrate: false/, "add --no-calibrate"],
  [/\bset tail: "(\w+)"/, "add --tail $1"],
  [/\bgive the total\b/, "give the --total"],
  [/\bminusLog10P\(\), or minus-log10-p/, "minus-log10-p"],
  [/\bset decibels\b/, "add --decibels"],
  [/\buse scan\b/, "use nullsift scan"],
];

export const withFlags = (message: string): string =>
  REWORDINGS.reduce((text, [words, flag]) => text.replace(words, flag), message);

export function warn({ warnings }: { warnings: readonly Warning[] }): void {
  for (const { code, message } of warnings) say(`nullsift: warning (${code}): ${withFlags(message)}`);
}
