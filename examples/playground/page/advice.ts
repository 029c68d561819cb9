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
  [/, and name raw numbers .*/, ". For raw numbers, NumPy and Parquet files, use the command line."],
];

export const inPageWords = (message: string): string =>
  PAGE_WORDS.reduce((text, [pattern, words]) => text.replace(pattern, words), message);
