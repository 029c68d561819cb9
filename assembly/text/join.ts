// Writes rows of text.
import { BRACE, byteAt, COMMA, LF, MINUS, POINT, QUOTE, WORD_BYTES } from "./ascii";
import { printNumber } from "./print";

const NAN = memory.data<u8>([3, 78, 97, 78]);
const INFINITY = memory.data<u8>([8, 73, 110, 102, 105, 110, 105, 116, 121]);

function writeWord(at: usize, word: usize): usize {
  v128.store(at, v128.load(word, 1));
  v128.store(at, v128.load(word, 17), 16);
  return at + load<u8>(word);
}

/** Copies in steps of 16 bytes, and so up to 16 too many. For a row, that is far quicker than `memory.copy`. */
function copy(at: usize, from: usize, length: usize): usize {
  for (let i: usize = 0; i < length; i += 16) v128.store(at + i, v128.load(from + i));
  return at + length;
}

/**
 * Copies `text` to `out`, and at each of the offsets `ends` puts in a row's numbers, which lie column by column.
 * `words` holds the word for a missing number, the one that starts the cells right after an opening brace, and then
 * the one that comes before each column. Gives the output's end.
 */
export function appendCells(
  text: usize,
  length: usize,
  ends: usize,
  rows: usize,
  numbers: usize,
  width: usize,
  words: usize,
  mark: u32,
  quoted: bool,
  out: usize,
): usize {
  let at = out;
  let copied: usize = 0;
  for (let i: usize = 0; i < rows; i++) {
    const end = load<u32>(ends + 4 * i) as usize;
    at = inline.always(copy(at, text + copied, end - copied));
    copied = end;
    const opens = byteAt(text + end - 1) === BRACE;
    for (let j: usize = 0; j < width; j++) {
      const x = load<f64>(numbers + 8 * (j * rows + i));
      at = inline.always(writeWord(at, words + WORD_BYTES * (j + 2 - usize(opens && j === 0))));
      if (!(abs(x) < Infinity)) at = writeWord(at, words);
      else if (quoted && (x !== floor(x) || abs(x) >= 1e21)) {
        store<u8>(at, QUOTE);
        at = printNumber(at + 1, x, mark);
        store<u8>(at++, QUOTE);
      } else at = inline.always(printNumber(at, x, mark));
    }
  }
  return copy(at, text + copied, length - copied);
}

/** Prints numbers that lie row by row as CSV, and notes the offset of each line end. Gives the output's end. */
export function printMatrix(numbers: usize, rows: usize, width: usize, ends: usize, out: usize): usize {
  let at = out;
  for (let i: usize = 0; i < rows; i++) {
    for (let j: usize = 0; j < width; j++) {
      const x = load<f64>(numbers + 8 * (i * width + j));
      if (abs(x) < Infinity) at = inline.always(printNumber(at, x, POINT));
      else {
        store<u8>(at, MINUS);
        at = writeWord(at + usize(x < 0), abs(x) === Infinity ? INFINITY : NAN);
      }
      store<u8>(at++, COMMA);
    }
    store<u8>(at - 1, LF);
    store<u32>(ends + 4 * i, (at - 1 - out) as u32);
  }
  return at;
}
