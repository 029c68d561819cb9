// A template tag that escapes whatever is put into it, so that a file's or column's name stays text.
import { escape as escapeText } from "html-escaper";

/** Text that is already markup. */
export class Markup {
  constructor(readonly text: string) {}
}

type Fragment = string | Markup | readonly Fragment[];

function write(piece: Fragment): string {
  if (typeof piece === "string") return escapeText(piece);
  return piece instanceof Markup ? piece.text : piece.map(write).join("");
}

export function html(strings: TemplateStringsArray, ...pieces: Fragment[]): Markup {
  return new Markup(String.raw({ raw: strings }, ...pieces.map(write)));
}
