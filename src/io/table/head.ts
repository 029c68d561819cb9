// A table's first lines, from which its layout is found.
import { checkSource, type Source } from "../stream/chunks.js";
import { concat, readBlocks, toLines } from "./lines.js";

/** The layout is found from this many lines, not counting blank lines and comments, */
const HEAD_LINES = 200;
/** or from fewer, if they hold this many characters. Either way, the stream's chunking has no say. */
const HEAD_CHARACTERS = 2 ** 20;
/** A source that has not given them this long after its first line is live. */
const PATIENCE_MILLISECONDS = 50;

type Next = Promise<IteratorResult<Uint8Array, void>>;

/** The blocks of a source. The next one can be waited for without being taken. */
export class Blocks {
  readonly #blocks: AsyncGenerator<Uint8Array, void>;
  #coming: Next | undefined;

  constructor(source: Source<Uint8Array>, name: string, line: () => number) {
    checkSource(name, source);
    this.#blocks = readBlocks(source, () => `${name}, line ${line()}`);
  }

  peek(): Next {
    this.#coming ??= this.#blocks.next();
    return this.#coming;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Uint8Array, void> {
    for (;;) {
      const next = await this.peek().finally(() => {
        this.#coming = undefined;
      });
      if (next.done) return;
      yield next.value;
    }
  }

  /** A generator can be ended only between its items, and a live source may never give the one that is awaited. */
  async close(): Promise<void> {
    const closing = this.#blocks.return();
    if (this.#coming) Promise.allSettled([this.#coming, closing]);
    else await closing;
  }
}

/** Reads the first lines into `lines`, and gives the blocks that hold them. A live source's may be `enough` sooner. */
export async function readHead(
  blocks: Blocks,
  lines: string[],
  headerLine = 0,
  enough?: () => boolean,
): Promise<Uint8Array> {
  const read: Uint8Array[] = [];
  let [counted, characters] = [0, 0];
  let timer: ReturnType<typeof setTimeout> | undefined;
  let late: Promise<"late"> | undefined;
  try {
    for await (const block of blocks) {
      read.push(block.slice());
      for (const line of toLines(block)) {
        lines.push(line);
        if (lines.length > headerLine && /^\s*[^\s#]/.test(line)) counted++;
        characters += line.length + 1;
        if (counted === HEAD_LINES || (characters > HEAD_CHARACTERS && lines.length > 2)) return concat(read);
      }
      if (!enough) continue;
      late ??= new Promise((resolve) => {
        timer = setTimeout(resolve, PATIENCE_MILLISECONDS, "late");
      });
      if ((await Promise.race([blocks.peek(), late])) === "late" && counted > 0 && enough()) break;
    }
    return concat(read);
  } finally {
    clearTimeout(timer);
  }
}
