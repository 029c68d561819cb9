// Cuts a stream of bytes into blocks of whole lines. A block keeps its bytes beside its text, so that rows are
// echoed from the bytes and never re-encoded.
import { iterate, type Source } from "../stream/chunks.js";

/** The longest line, or row with quoted line breaks, that is read. */
export const MAX_LINE_BYTES: number = 2 ** 20;
/** Small enough that a block's cells die in the garbage collector's nursery. */
const BLOCK_BYTES = 2 ** 15;
export const LF = 10;
export const CR = 13;

export interface Block {
  bytes: Uint8Array;
  /** The same lines, each ending in "\n" however it ended in the file. */
  text: string;
  /** The number of the first line, counted from 1. */
  line: number;
  lineCount: number;
}

const decoder = new TextDecoder();

function toBlock(bytes: Uint8Array, line: number): Block {
  let text = decoder.decode(bytes);
  if (text.includes("\r")) text = text.replace(/\r\n?/g, "\n");
  // Files that were joined end to end have byte-order marks in the middle too.
  if (text.includes("\ufeff")) text = text.replace(/^\ufeff+/gm, "");
  if (bytes.length > 0 && !text.endsWith("\n")) text += "\n";
  let lineCount = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lineCount++;
  return { bytes, text, line, lineCount };
}

export function concat(parts: Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let at = 0;
  for (const part of parts) {
    bytes.set(part, at);
    at += part.length;
  }
  return bytes;
}

export function joinBlocks(blocks: Block[]): Block {
  return blocks.length === 1 ? blocks[0] : toBlock(concat(blocks.map(({ bytes }) => bytes)), blocks[0].line);
}

/** The lines of a block before line number `line`, and the rest. */
export function splitBlock({ bytes, line: first }: Block, line: number): [Block, Block] {
  let at = 0;
  for (let left = line - first; left > 0 && at < bytes.length; at++) {
    if (bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF)) left--;
  }
  return [toBlock(bytes.subarray(0, at), first), toBlock(bytes.subarray(at), line)];
}

/** Cuts a stream at line ends. The source may reuse its buffer. */
export async function* readBlocks(
  source: Source<Uint8Array>,
  name: string,
  maxLineBytes: number = MAX_LINE_BYTES,
): AsyncGenerator<Block, void> {
  let unfinished: Uint8Array[] = [];
  let unfinishedBytes = 0;
  let line = 1;
  for await (const chunk of iterate(source)) {
    if (!ArrayBuffer.isView(chunk)) throw new TypeError(`${name}: expected a stream of bytes, got ${typeof chunk}s`);
    for (let at = 0; at < chunk.length; at += BLOCK_BYTES) {
      const piece = chunk.subarray(at, at + BLOCK_BYTES);
      // A CR that ends the piece may be half of a CRLF, so it waits for the next one.
      const end = 1 + piece.findLastIndex((byte, i) => byte === LF || (byte === CR && i + 1 < piece.length));
      const firstEnd = end > 0 ? piece.findIndex((byte) => byte === LF || byte === CR) : piece.length - 1;
      if (unfinishedBytes + firstEnd > maxLineBytes) {
        throw new RangeError(`${name}, line ${line}: is longer than the limit of ${maxLineBytes / 2 ** 20} MiB`);
      }
      if (end > 0) {
        const block = toBlock(concat([...unfinished, piece.subarray(0, end)]), line);
        line += block.lineCount;
        unfinished = [];
        unfinishedBytes = 0;
        yield block;
      }
      unfinished.push(new Uint8Array(piece.subarray(end)));
      unfinishedBytes += piece.length - end;
    }
  }
  if (unfinishedBytes > 0) yield toBlock(concat(unfinished), line);
}
