// What the page tells the user to do next, in terms of its own controls.

/** A button that does what a message advises. */
export interface Remedy {
  label: string;
  apply(): void;
}

/** The form is not filled in yet. The message says what to do next. */
export class Missing extends Error {
  constructor(
    message: string,
    readonly remedies: Remedy[] = [],
  ) {
    super(message);
  }
}

/** The library's advice names options, where the page has controls. */
const PAGE_WORDS: [RegExp, string][] = [
  [/set header to (\d+)/, "set “Header's line” to $1 under “How the file is read”"],
  [/set decimal to "\." or ","/, "choose the “Decimal mark” under “How the file is read”"],
  [/set decimal to ","/, "set “Decimal mark” to comma under “How the file is read”"],
  [/set quotes to false/, "say so under “How the file is read”"],
  [/set byKind to "groups"/, "tick “It holds names” under the side variable"],
  [/\bby may name at most (\S+ groups)\..*/, "A side variable may have at most $1. Choose another column."],
  [/set calibrate: false/, "fit again with the noise as stated"],
  [/set calibrate: true/, "fit again with the noise's level unknown"],
  [/set tail: "any"/, "fit again with signal anywhere"],
  [/give the total\b/, "give the total under “More options”"],
  [/use scan\b/, "use nullsift scan on the command line"],
  [/the noise is minusLog10P\(\), or minus-log10-p/, "choose the noise “−log10 p”"],
  [/^(fit|summarize|Summary\.add|sampled): /, ""],
  [/, and name raw numbers .*/, ". For raw numbers, NumPy and Parquet files, use the command line."],
];

export const inPageWords = (message: string): string =>
  PAGE_WORDS.reduce((text, [pattern, words]) => text.replace(pattern, words), message);
