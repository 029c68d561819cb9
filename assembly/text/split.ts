// Finds the lines of a block, and reads the wanted cells of those that are plain rows. It judges nothing: any other
// line is listed as hard, for the caller to read.
import { BACKSLASH, byteAt, CR, HASH, isLineEnd, LF, LOWER_CASE, QUOTE, SPACE, skipSpaces, TAB, TILDE } from "./ascii";
import { COLUMN, endLine, FIELD_BYTES, FIELDS, FROM, lastField, TO } from "./fields";

let delimiter: u32 = 0;
let width = 0;
let quotes = true;
let flagged: usize = 0;

/** `starts` points to eight words: a row whose first three letters, in lower case, are one of them is hard. */
export function setDialect(between: u32, columns: i32, quoting: bool, starts: usize): void {
  delimiter = between;
  width = columns;
  quotes = quoting;
  flagged = starts;
}

/** The first line end, or byte equal to either of two others, from `start` on. */
function find(start: usize, one: v128, other: v128, lf: v128, cr: v128): usize {
  let at = start - 16;
  let found = 0;
  do {
    at += 16;
    const bytes = v128.load(at);
    const lineEnds = v128.or(i8x16.eq(bytes, lf), i8x16.eq(bytes, cr));
    found = i8x16.bitmask(v128.or(lineEnds, v128.or(i8x16.eq(bytes, one), i8x16.eq(bytes, other))));
  } while (found === 0);
  return at + ctz(found);
}

/** Whether a row that starts with this cell may be a comment, a total or the start of another file. */
function isFlagged(first: usize): bool {
  const start = i32x4.splat((load<u32>(first) | (LOWER_CASE * 0x010101)) & 0xffffff);
  const matches = v128.or(i32x4.eq(start, v128.load(flagged)), i32x4.eq(start, v128.load(flagged, 16)));
  return v128.any_true(matches) || (delimiter === SPACE && byteAt(first) === HASH);
}

/** Splits the bytes from `text` to `end`, where the caller has put a line feed. */
export function splitRows(text: usize, end: usize): void {
  // Runs of spaces and tabs align the columns, so there an empty cell is none.
  const spaced = delimiter === SPACE;
  const between = i8x16.splat(delimiter as i8);
  const orElse = i8x16.splat((spaced ? TAB : delimiter) as i8);
  const quote = i8x16.splat(QUOTE as i8);
  const lf = i8x16.splat(LF as i8);
  const cr = i8x16.splat(CR as i8);
  const opening = quotes ? QUOTE : u32.MAX_VALUE;
  // The line before ended within quotes.
  let open = false;
  for (let at = text; at < end; ) {
    let plain = !open;
    let mayBeBlank = true;
    let column = 0;
    do {
      let from = at;
      let to = at;
      if (open || byteAt(at) === opening) {
        at -= usize(open);
        from = at + 1;
        // Each turn passes a pair of quotes.
        do {
          to = inline.always(find(at + 1, quote, quote, lf, cr));
          at = to + usize(byteAt(to) === QUOTE);
          open = at === to;
          if (open || byteAt(to - 1) === BACKSLASH) plain = false;
        } while (!open && byteAt(at) === QUOTE);
        const next = inline.always(find(at, between, orElse, lf, cr));
        if (next > at || (spaced && from === to)) plain = false;
        at = next;
      } else {
        at = to = inline.always(find(at, between, orElse, lf, cr));
        if (spaced && from === to) continue;
      }
      if (column === 0) {
        const first = inline.always(skipSpaces(from, to));
        if (inline.always(isFlagged(first))) plain = false;
        mayBeBlank = first === to || byteAt(first) <= SPACE || byteAt(first) > TILDE;
      }
      for (let field = FIELDS; field <= lastField; field += FIELD_BYTES) {
        if (load<i32>(field, COLUMN) !== column) continue;
        store<u32>(field, from as u32, FROM);
        store<u32>(field, to as u32, TO);
      }
      column++;
    } while (!inline.always(isLineEnd(byteAt(at++))));
    at = inline.always(endLine(at - 1, plain && column === width, mayBeBlank));
  }
}
